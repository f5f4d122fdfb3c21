"""Those who give jobs, the rival, the foe who returns, and companions."""

from dataclasses import replace

from rules.dungeon.court import foes_in
from rules.hero.traits import Condition
from rules.prompts import prompt
from rules.story.cast import roster, words
from rules.story.quests import notices
from rules.story.scenes.passage import Passage
from tests.rules.cast.company import Company


def with_job(kind, **fields):
    t = Company()
    job = replace(notices.make_quest(t.game, kind, "job"), **fields)
    t.game.put(job)
    return t, job, roster.find(t.game, job.giver.parts[0].ref)


def test_jobs_come_from_the_cast_who_remember_how_they_went():
    t, _, giver = with_job("survey", done=True)
    assert (t.wake_on(1).person(giver.part).regard, t.person(giver.part).memories[0].id) == (1, "job-done")
    t, _, giver = with_job("survey")
    assert "rival.took-job" not in t.play("board").play("abandon:job").codes
    assert (t.person(giver.part).regard, t.person(giver.part).memories[0].id) == (-1, "job-failed")


def test_the_rival_gives_warning_and_then_takes_a_neglected_dungeon():
    t, job, _ = with_job("slaying", deadline=0)
    assert t.wake_on(19).game.jobs[0].deadline == 0
    assert t.wake_on(20).game.jobs[0].deadline == 30
    assert job.goal not in t.wake_on(30).game.campaign.cleared
    assert job.goal in t.wake_on(31).reload().game.campaign.cleared
    masters = {room.id for room in t.game.atlas.plan(job.goal).rooms if room.master}
    assert t.game.atlas.place(job.goal).delve.looted == masters != set()
    assert t.wake_on(33).at == "rival-gloats"
    t.game.stack.clear()
    t.stand_at(job.goal)
    assert not any(foes_in(t.game, t.game.plan.rooms[room]) for room in masters)


def test_the_rival_goes_after_one_neglected_job_at_a_time():
    t, job, _ = with_job("slaying", deadline=0)
    t.game.put(replace(job, id="another"))
    assert sorted(job.deadline for job in t.wake_on(100).game.jobs) == [0, 110]
    assert sorted(job.deadline for job in t.wake_on(110).game.jobs) == [0, 110]
    assert [job.deadline for job in t.wake_on(111).game.jobs] == [121]


def test_a_rival_who_has_become_a_friend_leaves_jobs_alone():
    t, _, _ = with_job("slaying", deadline=0)
    assert t.change("rival", regard=3).wake_on(25).game.jobs[0].deadline == 0


def test_winning_a_race_is_remembered():
    t = Company().stage("rival-introduces", "rival").choose("Bet")
    (job,) = t.game.jobs
    assert (job.kind, job.deadline > 0) == ("slaying", True)
    t.game.put(replace(job, done=True))
    assert t.wake_on(1).wake_on(3).at == "rival-sulks"


def flee_from(t, foe):
    t.meet(foe)
    return t.lucky(next(key for key in t.moves if key in ("run", "flee")))


def test_a_foe_who_was_run_from_returns_stronger_and_their_card_says_why():
    t = flee_from(Company("fighter", "sword"), "orc")
    (awaited,) = t.game.campaign.awaited
    foe = roster.find(t.game, awaited.who)
    assert (awaited.scenes, awaited.day, foe.monster) == (("foe-hunts",), 7, "orc")
    assert [person for person, _ in words.epilogue(t.game)] == [foe]
    assert len(flee_from(t, "goblin").game.campaign.awaited) == 1
    t.begin("foe-hunts").game.stack[-1].who = foe.ref
    (card,) = prompt(t.succeed("Stand").reload().game).foes
    assert (card.name, card.max_vitality) == (foe.called, 4)
    assert card.text.startswith("On day 0, you ran from him")


def test_an_animal_bears_no_grudge():
    assert flee_from(Company(), "wolf").game.campaign.awaited == ()


def test_there_is_one_companion_at_a_time_and_each_lends_something():
    t = Company("fighter", "sword", "rope", "shovel", "pick")
    t.stage("linkbearer-for-hire", "linkbearer").choose("Take")
    assert (roster.companion(t.game).part, t.hero.makes_light) == ("linkbearer", True)
    load = t.hero.load
    t.stage("porter-for-hire", "porter").choose("Settle").reload()
    assert (roster.companion(t.game).part, t.hero.makes_light, t.hero.load) == ("porter", False, load - 3)
    assert roster.companion(t.retire().play("successor:bard").game) is None


def test_a_companion_can_be_parted_with_in_a_settlement():
    t = Company()
    assert "part" not in t.moves
    t.stage("linkbearer-for-hire", "linkbearer").choose("Take").play("part")
    assert (roster.companion(t.game), t.hero.makes_light, "part" in t.moves) == (None, False, False)


def test_a_companion_has_opinions():
    t = Company().stage("linkbearer-for-hire", "linkbearer").choose("Take").delve({})
    assert "person/cast-linkbearer" in t.event("companion.says").about


def with_the_linkbearer():
    t = Company()
    t.hero.conditions = (Condition("with-linkbearer"),)
    return t


def test_a_companion_never_makes_the_same_remark_twice():
    t, said = with_the_linkbearer(), []
    for _ in range(8):
        t.game.stack.clear()
        t.game.campaign.room, t.hero.underground = None, False
        t.at_dungeon().game.change_here(delve=None)
        said += [event.text for event in t.lucky("enter").turn.events if event.code == "companion.says"]
    assert len(set(said)) == len(said) == 3


def test_a_link_bearer_has_the_torch_that_a_scene_asks_for():
    for t, open_ in ((Company(), False), (with_the_linkbearer(), True)):
        t.game.push(Passage(scene="afraid-of-the-dark"))
        assert any(move.label == "Give her a torch" for move in t.moves.values()) == open_
    assert t.choose("Give her a torch").hero.xp == 1
