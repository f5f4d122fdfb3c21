import pytest

from tests.rules.adventures.visit import Visit
from tests.rules.standard import CLASSES

THREAD = "The Horror of the Fourth Wall"


def inside(*args, **sheet):
    return Visit("fourth-wall", *args, **sheet).explore().succeed("Go in")


@pytest.mark.parametrize(("face", "will"), [(4, 2), (3, 1)])
def test_the_eye_costs_one_will_or_two_if_it_is_not_resisted(face, will):
    visit = Visit("fourth-wall").explore().choose("Go in", face)
    assert visit.scores == (3, will)
    assert visit.reported("quest.opened") == [THREAD]


def test_a_torch_clears_the_way_out_and_the_site_is_finished():
    visit = inside("fighter", "torch", "mallet").choose("Keep still").choose("Break").choose("Put a torch")
    visit.succeed("Snatch")
    assert visit.reported("quest.closed") == [THREAD]
    assert (visit.hero.xp, "torch" in visit.kit, visit.finished) == (3, False, True)
    assert visit.leave_treasure().explore().at == "fourth-wall-after"


@pytest.mark.parametrize("class_", CLASSES)
def test_a_spent_hero_without_fire_gets_out_with_no_roll_at_a_price(class_):
    visit = inside(class_, "food")
    visit.hero.wounds, visit.hero.strain = 2, 3
    visit.choose("Shut your eyes").choose("Close your mouth")
    assert (visit.at, visit.hero.vitality, visit.hero.gold, visit.kit) == (None, 1, 10, [])
    assert visit.hero.suffers("crawling")
    assert visit.hero.xp == 0


def test_owning_up_opens_the_door_without_breaking_the_wall():
    visit = inside("priest").succeed("Meet the eye", "Leave it on the floor")
    assert (visit.hero.titles, visit.hero.fate, visit.count("wall-down")) == (("the Unblinking",), 1, 0)


def test_the_eye_is_named_on_the_grave_and_a_successor_finds_the_wall_as_it_was_left():
    visit = inside("bard", wounds=2).choose("Keep still").succeed("Break")
    visit.game.stack.clear()
    visit.hero.strain = 3
    assert visit.explore().button("Follow").perilous
    visit.choose("Follow")
    assert "Killed by an eye in a wall" in visit.game.campaign.forebears[-1].epitaph
    assert visit.play("successor:fighter").explore().choose("Follow").at == "fourth-wall-mass"
