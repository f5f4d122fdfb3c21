from dataclasses import replace
from typing import get_args

import pytest

from rules.campaign.things import JobKind
from rules.engine.moves import IllegalMove
from rules.story.quests.notices import BOARD_DAYS, Errand, board, make_quest
from rules.town.board import read_board
from tests.rules.table import Table, plan
from tests.rules.travel.country import Country

MASTER = {"foes": ("orc",), "master": True}


def hired(kind, **changes):
    """A hero who has taken the first notice of this kind to be pinned up at home."""
    t = Table("bard", "bow", base_vitality=20, base_will=20, gold=0)
    while not (notices := [quest for quest in board(t.game) if quest.kind == kind]):
        t.hero.day += BOARD_DAYS
    t.play("board").play(f"accept:{notices[0].id}").play("back")
    t.game.campaign.quests = (quest := replace(notices[0], **changes),)
    return t, quest


def arrive(t, spot):
    """The last step of a journey, with whatever it brings left aside."""
    near = next(near for near in t.game.world.neighbours(spot) if t.game.world.terrain[near] != "water")
    t.game.stack.clear()
    return t.stand_at(near).lucky(f"go:{spot}")


def do_the_job(t, quest):
    if quest.kind in ("recovery", "slaying"):
        t.game.atlas.draw(quest.goal, plan(MASTER if quest.kind == "slaying" else {}))
        t.stand_at(quest.goal).play("enter").play("door:0")
        if quest.kind == "slaying":
            t.play("fight").finish_fight().pocket()
        t.play("leave")
    elif quest.kind == "bounty":
        t.hero.base_vitality = 4
        t.stand_at(quest.goal).use("hunt:").lucky("fight").finish_fight().pocket()
    elif quest.kind == "survey":
        t.stand_at(quest.goal).play("search", 1)


@pytest.mark.parametrize("kind", get_args(JobKind))
def test_each_kind_of_quest_goes_from_the_board_to_its_pay_once(kind):
    t, quest = hired(kind)
    assert quest.id not in [other.id for other in board(t.game)]
    do_the_job(t, quest)
    xp, payer = t.hero.xp, quest.goal if kind in ("delivery", "escort") else t.game.world.home
    for _ in range(2):
        arrive(t.reload(), payer)
        assert (t.hero.gold, t.hero.xp - xp, t.game.jobs) == (quest.gold, quest.xp, ())
    assert t.game.ruleset[Errand][kind].codeword in t.hero.codewords


@pytest.mark.parametrize("kind", get_args(JobKind))
def test_coming_home_with_the_job_undone_pays_nothing(kind):
    t, quest = hired(kind)
    assert (arrive(t, t.game.world.home).hero.gold, t.game.jobs) == (0, (quest,))


@pytest.mark.parametrize(("late", "paid"), [(0, True), (1, False)])
def test_a_delivery_pays_on_its_last_day_and_not_after(late, paid):
    t, quest = hired("delivery")
    t.hero.day = quest.deadline - 1 + late
    assert (arrive(t, quest.goal).hero.gold, t.game.jobs) == (quest.gold * paid, ())


def test_a_job_done_in_time_can_be_paid_for_late():
    t, quest = hired("survey")
    do_the_job(t, quest)
    t.hero.day = quest.deadline + 5
    assert arrive(t, t.game.world.home).hero.gold == quest.gold


def test_pay_that_is_owed_reaches_a_hero_who_flees_to_town_and_a_successor():
    t, quest = hired("survey", done=True)
    owed = t.game
    assert t.retire().play("successor:bard").hero.gold == 25 + quest.gold
    t.game = owed
    t.stand_at(next(spot for spot in owed.world.neighbours(owed.world.home) if not owed.site_at(spot)))
    assert t.fight("orc").play("escape").hero.gold == quest.gold


@pytest.mark.parametrize("kind", ["bounty", "escort"])
def test_fleeing_a_quests_foes_leaves_the_dead_dead_and_the_rest_ready(kind):
    t, quest = hired(kind, foes=("poisonous-snake", "orc"))
    t.hero.base_vitality = 4
    world = t.game.world
    outskirts = next(spot for spot in world.neighbours(quest.goal) if not t.game.site_at(spot))

    def meet():
        return t.stand_at(quest.goal).use("hunt:") if kind == "bounty" else arrive(t, outskirts)

    meet().play("fight").play("attack", 6, 6).play("escape")
    assert (meet().play("fight").foes, "shoot:0" in t.moves, t.hero.xp) == ([3], False, 1)


def break_lair(t, lair):
    t.delve(MASTER, lair=lair).play("door:0").play("fight").finish_fight().pocket()
    t.hero.items = ()
    return t


def test_three_lairs_open_the_last_dungeon_whose_master_is_the_victory():
    t = Table("bard")
    for lair in (1, 2, 3):
        with pytest.raises(IllegalMove, match=f"lack {4 - lair} token"):
            t.delve(MASTER, lair=4)
        break_lair(t, lair).play("leave")
        assert t.game.world.lairs[lair].hex in t.game.campaign.rumoured
    assert not t.game.campaign.won
    assert (break_lair(t, 4).reload().scene, t.game.campaign.won, len(t.hero.titles)) == ("victory", True, 1)
    triumph = t.game
    assert t.play("play-on").play("leave").scene == "wilds"
    t.game = triumph
    [hero] = t.retire().game.campaign.forebears
    assert (hero.end, hero.score) == ("retired", t.hero.xp + 4 + 10 + 4 * 25 + 100)


def test_a_lairs_master_cannot_be_slipped_past_or_bribed():
    t = Table("bard").delve(MASTER, lair=1).play("door:0")
    assert {"fight", "sneak", "talk", "withdraw"} <= set(t.moves) and "bribe" not in t.moves
    assert (t.play("sneak", 6).scene, t.hero.xp) == ("fight", 0)
    assert len(t.play("attack", 1, 6).rolls[0].faces) == 2


def test_the_dead_heros_pack_lies_where_they_fell_for_a_successor_to_find():
    t = Table("bard", "luck ring", "dagger", wounds=2, gems=7).delve({"foes": ("orc",)})
    t.play("door:0").play("fight").use("throw", 1).play("attack", 1)
    [fallen] = t.reload().game.campaign.forebears
    assert (t.scene, fallen.end, "Killed by an orc" in fallen.epitaph) == ("dead", "dead", True)
    t.play("successor", name="Bea", class_="priest", food=0)
    assert (t.scene, t.hero.name, t.scores, t.hero.day, t.hero.underground) == (
        "town",
        "Bea",
        (3, 3),
        1,
        False,
    )
    t.at_dungeon().play("enter").play("door:0").play("fight").finish_fight()
    t.play("take:gold").play("take:gems").play("take:0").play("take:0")
    assert (t.hero.gold, t.hero.gems, t.kit[-2:], t.game.here.heaps) == (50, 7, ["luck ring", "dagger"], ())


def test_the_map_stored_goods_and_the_main_quest_pass_to_a_successor_and_lairs_restock():
    t = break_lair(Table("bard"), 1).play("leave").stand_at(home := Table().game.world.home)
    seen = t.play("edit-sheet", item="rope").handle("drop", "rope").game.campaign.seen
    t.retire().play("successor:priest").play("storehouse").play("take:0").play("back")
    assert (t.kit[-1], t.game.campaign.seen, t.game.campaign.seals) == ("rope", seen, {1})
    assert t.game.campaign.hex == home
    assert "fight" in t.at_dungeon(lair=1).play("enter").play("door:0").moves


@pytest.mark.parametrize("kind", get_args(JobKind))
def test_a_successor_takes_up_any_quest_but_a_parcel_or_a_companion(kind):
    t, quest = hired(kind)
    assert t.retire().play("successor:bard").game.jobs == (() if kind in ("delivery", "escort") else (quest,))


@pytest.mark.parametrize(
    "fields", [{"name": " "}, {"name": "Bea", "weapon": "spoon"}, {"name": "Bea", "food": 4}]
)
def test_a_bad_successor_is_refused(fields):
    with pytest.raises(IllegalMove):
        Table().retire().play("successor", **fields)


def test_no_notice_comes_again_until_all_of_its_kind_have_been_read():
    t, read = Table(), {}
    for fortnight in range(12):
        t.hero.day = fortnight * BOARD_DAYS
        pinned = read_board(t.game).pinned
        assert read_board(t.reload().game).pinned == pinned
        for quest in pinned:
            read.setdefault(quest.kind, []).append(quest.title)
    for kind, titles in read.items():
        first = titles[: len(t.game.ruleset[Errand][kind].notices)]
        assert len(set(first)) == len(first) > 3


def test_a_bounty_and_an_escort_into_like_country_never_have_the_same_foes():
    t = Country("days", "", town=3)
    jobs = [[make_quest(t.game, kind, f"job-{n}").foes for n in range(9)] for kind in ("bounty", "escort")]
    assert not set(jobs[0]) & set(jobs[1])
