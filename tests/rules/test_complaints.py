import pytest

from rules.engine.moves import IllegalMove
from tests.rules.table import Table


@pytest.mark.parametrize(
    ("move", "fields", "words"),
    [
        ("edit-sheet", {"titles": ["the Bold"] * 201}, "Titles: can have at most 200 entries."),
        ("edit-sheet", {"gold": -1}, "Gold: must be 0 or more."),
        ("edit-sheet", {"gold": "lots"}, "Gold: should be a whole number."),
        ("edit-sheet", {"spells": 3}, "Spells: should be a list."),
        ("edit-sheet", {"luck": 3}, "Luck: is not expected here."),
        ("rule-trap", {}, "Trap: is required."),
        ("house-rules", {"travel": "sea"}, "Travel: must be 'days', 'points' or 'watches'."),
    ],
)
def test_a_refused_field_is_explained_in_plain_words(move, fields, words):
    with pytest.raises(IllegalMove) as refusal:
        Table().play(move, **fields)
    assert str(refusal.value) == words
