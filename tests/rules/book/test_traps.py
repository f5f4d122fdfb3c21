import pytest

from tests.rules.standard import TRAPS
from tests.rules.table import Table

# Difficulty, experience, whether Wizards help, and the Vitality, Will and Fate that it costs.
BOOK = {
    "spear": (4, 1, False, 1, 0, 0),
    "swinging-axe": (4, 1, False, 2, 0, 0),
    "arrow": (4, 1, False, 1, 0, 0),
    "pit": (4, 1, False, 1, 0, 0),
    "trapdoor": (4, 1, False, 1, 0, 0),
    "poison-needle": (5, 1, False, 1, 0, 0),
    "alarm": (5, 1, False, 0, 0, 0),
    "rune-of-fear": (5, 1, True, 0, 2, 0),
    "falling-stones": (5, 2, False, 2, 0, 0),
    "rune-of-curse": (5, 2, True, 0, 0, 1),
    "fire-bolt": (5, 2, True, 2, 0, 0),
    "lightning-bolt": (5, 2, True, 2, 0, 0),
    "acid": (5, 2, True, 2, 0, 0),
    "frost-bolt": (5, 2, True, 2, 0, 0),
    "teleport": (5, 2, True, 0, 0, 0),
    "poison-gas": (5, 2, False, 2, 0, 0),
    "hail-of-arrows": (5, 3, False, 3, 0, 0),
}


def sprung(trap, *items, dice=(), **sheet):
    return Table("bard", *items, **sheet).play("rule-trap", 1, *dice, trap=trap)


def test_these_are_all_the_traps():
    assert set(TRAPS) == set(BOOK)


@pytest.mark.parametrize("trap", BOOK)
def test_a_missed_trap_has_its_printed_effect(trap):
    difficulty, _, _, vitality, will, fate = BOOK[trap]
    after = {"spear": (3,), "swinging-axe": (3, 3)}.get(trap, ())
    t = Table("bard", base_vitality=9, fate=1).play("rule-trap", difficulty - 1, *after, trap=trap)
    assert (t.hero.wounds, t.hero.strain, 1 - t.hero.fate, t.hero.xp) == (vitality, will, fate, 0)


@pytest.mark.parametrize("class_", ["trickster", "wizard", "fighter"])
@pytest.mark.parametrize("trap", BOOK)
def test_a_traps_classes_help_to_spot_and_disarm_it_for_its_experience(trap, class_):
    difficulty, xp, magical, *_ = BOOK[trap]
    dice = (1, difficulty) if class_ == "trickster" or (magical and class_ == "wizard") else (difficulty,)
    t = Table(class_).play("rule-trap", *dice, trap=trap).play("disarm", *dice)
    assert (t.hero.xp, t.scores) == (xp, (3, 3))
    assert t.kit == {"spear": ["spear"], "swinging-axe": ["axe"]}.get(trap, [])


def test_a_spotted_trap_can_be_avoided_and_a_botched_one_goes_off():
    assert Table("bard").play("rule-trap", 4, trap="arrow").play("avoid").scores == (3, 3)
    t = Table("bard").play("rule-trap", 4, trap="arrow").play("disarm", 3)
    assert (t.scores, t.hero.xp, t.scene) == ((2, 3), 0, "town")


def test_blades_can_be_dodged_and_the_axe_may_only_graze():
    assert [sprung(trap, dice=[4]).hero.wounds for trap in ("spear", "swinging-axe")] == [0, 0]
    assert sprung("swinging-axe", dice=[3, 4]).hero.wounds == 1


@pytest.mark.parametrize("energy", ["fire", "lightning", "acid", "cold"])
def test_resistance_takes_one_off_its_own_energy_only(energy):
    traps = {"fire": "fire-bolt", "lightning": "lightning-bolt", "acid": "acid", "cold": "frost-bolt"}
    for kind, trap in traps.items():
        for worn in ("ring", "amulet", "light-armour"):
            assert sprung(trap, f"{energy}-resistance {worn}").hero.wounds == 2 - (kind == energy)


@pytest.mark.parametrize("trap", ["poison-needle", "poison-gas"])
def test_poison_is_stopped_by_health_cure_and_a_potion_of_curing(trap):
    assert sprung(trap, "health ring").scores == (3, 3)
    assert sprung(trap, spells=("cure",)).take("cast:cure").scores == (3, 2)
    t = sprung(trap, "potion-of-curing").take("antidote")
    assert (t.scores, t.kit) == ((3, 3), [])


def test_levitate_answers_a_fall_and_dispel_a_rune():
    assert sprung("pit", spells=("levitate",)).take("cast:levitate").scores == (3, 2)
    assert sprung("rune-of-fear", spells=("dispel",)).take("cast:dispel").scores == (3, 2)
    assert sprung("rune-of-curse", spells=("dispel",), fate=1).take("cast:dispel").hero.fate == 1
    assert sprung("arrow", spells=("levitate", "dispel")).offers == []


def test_fate_stops_at_nothing_and_will_lost_below_nothing_comes_off_vitality():
    assert sprung("rune-of-curse").hero.fate == 0
    assert sprung("rune-of-fear", strain=2).scores == (2, 0)


def test_an_alarm_brings_monsters_with_experience_but_no_treasure():
    # From a hardier hero, weak foes would flee.
    t = sprung("alarm", "sharp sword", trained=("melee-combat",))
    assert t.scene == "fight"
    t.finish_fight()
    assert (t.scene, t.hero.gold) == ("town", 25)
    assert t.hero.foes_beaten > 0 and t.hero.xp_earned > 0


def test_a_trapdoor_drops_a_level_and_there_is_always_a_way_out():
    t = Table("bard").delve({"trap": "trapdoor"}, {"level": 2}, doors=("open", "secret")).play("door:0", 1)
    assert (t.game.campaign.room, t.hero.wounds) == (2, 1)
    assert t.play("leave").scene == "wilds"


def test_a_trapdoor_on_the_lowest_level_is_a_pit():
    t = Table("bard").delve({"trap": "trapdoor"}, {}).play("door:0", 1)
    assert (t.game.campaign.room, t.hero.wounds) == (1, 1)


def test_a_teleport_leads_to_another_room_and_there_is_always_a_way_out():
    t = Table("bard").delve({"trap": "teleport"}, {}, doors=("open", "secret")).play("door:0", 1)
    assert t.game.campaign.room != 1
    assert t.play("leave").scene == "wilds"
