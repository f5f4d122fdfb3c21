"""A recovery job in a dungeon that has been explored."""

from rules.story.tale.views import aims
from tests.rules.campaign.test_quests import hired
from tests.rules.table import plan


def test_an_explored_dungeon_gives_the_room_and_a_way_straight_to_it():
    t, quest = hired("recovery")
    assert "Room" not in aims(t.game)[-1].text
    t.game.atlas.draw(quest.goal, plan({}, {}, {}))
    t.game.campaign.quests = ()
    t.stand_at(quest.goal).play("enter").play("door:0").play("leave")
    t.game.campaign.quests = (quest,)
    lead = aims(t.game)[-1].text
    t.play("enter").use("lead:")
    assert t.game.jobs[0].done
    assert f"Room {t.game.campaign.room}, on level 1" in lead
    assert not [move for move in t.moves if move.startswith("lead:")]


def test_a_room_that_has_not_been_found_cannot_be_walked_to():
    t, quest = hired("recovery")
    t.game.atlas.draw(quest.goal, plan({}, {}))
    assert not [move for move in t.stand_at(quest.goal).play("enter").moves if move.startswith("lead:")]
