import pytest

from tests.rules.adventures.visit import Visit


def street(*args, **sheet):
    return Visit("stardust-valley", *args, **sheet).explore().choose("Walk up")


def test_freeing_the_prisoner_brings_the_houses_home_and_bibi_pays_once():
    visit = street().succeed("Number 1", "Show Bernard", "Ask what one says")
    visit.succeed("Number 4", "Look into the avocado", "Back", "Number 3", "Wipe", "Unlock")
    visit.choose("Ask for the houses")
    assert (visit.at, visit.finished, visit.hero.titles) == ("valley-home", True, ("the Good Neighbour",))
    assert visit.reported("quest.closed") == ["Stardust Valley"]
    visit.choose("Call on Bibi").choose("Accept")
    assert visit.kit == ["cybernetic-limb"]
    assert [move.label for move in visit.moves.values()] == ["Back to the street"]


def test_the_limb_is_a_weapon_only_once_it_has_the_eggos_power_pack():
    visit = street("fighter", "food").succeed("Number 2", "Get up", "Lay a trail", "Back")
    visit.succeed("Number 1", "Ask Bibi", "Sound the horn", "Call on Bibi", "Accept")
    assert visit.hero.gear.weapon is None
    visit.choose("Have her wire")
    assert visit.kit == ["powered-limb"]
    assert visit.hero.gear.weapon.kind == "powered-limb"


def test_missing_with_the_tank_empties_the_valley():
    visit = street("priest").choose("Number 1").choose("Ask Bibi").choose("Sound the horn", 4)
    assert (visit.hero.vitality, visit.hero.xp, visit.finished) == (1, 0, True)
    assert visit.explore().at == "valley-empty"


def test_a_prisoner_woken_badly_and_let_run_empties_the_valley():
    visit = street().choose("Number 3").choose("Wipe").choose("Try the dials", 4).choose("Get out of its way")
    assert visit.explore().at == "valley-empty"


@pytest.mark.parametrize(("before", "after"), [(5, 8), (4, 6), (2, 3), (1, 2)])
def test_the_hot_tub_heals_everything_above_half_and_otherwise_half_of_what_is_left(before, after):
    visit = street(base_vitality=8, wounds=8 - before).choose("Number 2").choose("Soak")
    assert (visit.hero.vitality, visit.hero.day) == (after, 1)


def test_the_eleven_eggos_fight_as_one_foe():
    visit = street("priest").succeed("Number 2", "Get up").choose("Ease the brick", 1)
    assert visit.foes == [9]
    assert visit.finish_fight().kit == ["power-pack"]


def test_the_sasquatch_carries_a_light():
    visit = street().choose("Number 2")
    assert not visit.hero.gear.light
    assert visit.succeed("Ask for a go").hero.gear.light


def test_bibi_fits_the_eye_and_the_fourth_house_gives_up_its_gadgets():
    visit = street().succeed("Number 4", "Shake hands", "Catch the plank", "Reach in", "Back")
    visit.succeed("Number 3", "Fish about", "Do as", "Number 1", "Have Bibi fit")
    assert visit.kit == ["extendable-arm", "hoverboard", "plasma-rifle", "plasma-rifle", "cybernetic-eye"]
