import pytest

from rules.engine.moves import IllegalMove
from rules.saves import save_game
from tests.rules.table import Table


def test_a_sheet_edit_takes_effect_and_is_noted_as_the_players_ruling():
    t = Table().play("edit-sheet", gold=90, trained=["lore"], titles=["the Bold"], item="ring", make="luck")
    assert (t.hero.gold, t.hero.has("lore"), t.hero.titles, t.kit) == (90, True, ("the Bold",), ["luck ring"])
    [line] = [event.text for event in t.turn.events if event.kind == "line"]
    assert "ruling" in line
    assert "gold from 25 to 90" in line


@pytest.mark.parametrize(
    ("move", "fields", "says"),
    [
        ("edit-sheet", {"gold": 1, "wounds": 3}, "no Vitality"),
        ("edit-sheet", {"gold": -1}, "Gold"),
        ("edit-sheet", {"spells": ["fireball"]}, "fireball"),
        ("edit-sheet", {"item": "rope", "make": "luck"}, "enchantment"),
        ("rule-fight", {}, "from 1 to 8"),
        ("rule-fight", {"foes": ["orc"] * 9}, "Foes"),
        ("rule-trap", {"trap": "banana"}, "banana"),
        ("rule-treasure", {"rolls": 21}, "Rolls"),
        ("free-test", {"difficulty": 7}, "Difficulty"),
    ],
)
def test_a_bad_ruling_is_explained_and_changes_nothing(move, fields, says):
    t = Table()
    before = save_game(t.game)
    with pytest.raises(IllegalMove, match=says):
        t.play(move, **fields)
    assert save_game(t.game) == before


def test_a_ruled_fight_can_mix_the_books_monsters_and_the_players():
    made = {
        "id": "blob",
        "name": "Blob",
        "types": ["monster"],
        "difficulty": 2,
        "vitality": 8,
        "experience": 1,
    }
    assert Table().play("rule-fight", foes=["orc"], made=[made]).reload().play("fight").foes == [3, 8]


def test_house_rules_change_between_encounters_only():
    assert Table().play("house-rules", always_ask=True).game.campaign.rules.always_ask
    with pytest.raises(IllegalMove):
        Table().fight("orc").play("house-rules", always_ask=True)


def test_ironman_can_give_up_real_dice_but_not_take_them_up():
    t = Table(rules={"ironman": True, "real_dice": True})
    t.play("house-rules", ironman=True, real_dice=True, always_ask=True).play("house-rules", ironman=True)
    assert not t.game.campaign.rules.real_dice
    with pytest.raises(IllegalMove, match="real dice"):
        t.play("house-rules", ironman=True, real_dice=True)


@pytest.mark.parametrize(
    "move", ["edit-sheet", "rule-fight", "rule-trap", "rule-treasure", "add-resident", "house-rules"]
)
def test_ironman_allows_no_edits_or_gifts_and_cannot_be_switched_off(move):
    t = Table().play("house-rules", ironman=True)
    with pytest.raises(IllegalMove, match="Ironman"):
        t.play(move)
