import pytest

from rules.text.grammar import plural, singular
from rules.text.phrases import several
from tests.rules.standard import MONSTERS

PAIRS = (
    "wolf/wolves; dwarf/dwarves; thief/thieves; knife/knives; goblin/goblins; horse/horses; hyena/hyenas; "
    "sentry/sentries; monkey/monkeys; zombie/zombies; witch/witches; fox/foxes; axe/axes; ox/oxen; "
    "giantess/giantesses; psychopus/psychopuses; cyclops/cyclopes; rhinoceros/rhinoceroses; "
    "lizard man/lizard men; human/humans; shaman/shamans; omen/omens; mouse/mice; child/children; "
    "catfish/catfish; treefolk/treefolk; triceratops/triceratops; flock of bats/flocks of bats; "
    "ape, giant/apes, giant; rat (large)/rats (large)"
)


@pytest.mark.parametrize(("one", "many"), [pair.split("/") for pair in PAIRS.split("; ")])
def test_either_form_of_a_noun_gives_both(one, many):
    assert (plural(one), plural(many), singular(one), singular(many)) == (many, many, one, one)


def test_a_monster_named_in_the_plural_is_counted_like_any_other():
    wolf = MONSTERS["wolf"].called("Wolves", proper=False)
    assert (several([wolf]), several([wolf] * 3), wolf.the) == ("a wolf", "three wolves", "the wolf")


def test_no_name_in_the_book_is_taken_for_a_plural():
    assert [each.name for each in MONSTERS.values() if singular(each.name.lower()) != each.name.lower()] == []
