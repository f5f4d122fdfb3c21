"""The rival, who takes the jobs that the hero neglects and gets to their dungeons first."""

from dataclasses import replace

from rules.campaign.atlas import Delve
from rules.campaign.game import Game
from rules.campaign.things import MOST_REGARD, Person, Quest
from rules.engine.referee import Referee
from rules.story import people
from rules.story.cast import bonds, roster
from rules.story.cast.parts import CastRules
from rules.story.codewords import BEATEN, OUTDONE
from rules.story.quests import notices, progress
from rules.text.phrases import phrase
from rules.world.dungeons import build_plan
from rules.world.hexes import Hex, distance

_GLOATS, _SULKS = "rival-gloats", "rival-sulks"
_RACE = "race-"
_DAYS_TO_HEAR = 2


def race(ref: Referee, game: Game, rival: Person) -> None:
    job = notices.make_quest(game, "slaying", f"{_RACE}{game.campaign.turn}", rival.name)
    if job is None or progress.refusal(game, job):
        ref.note("rival.no-race", who=rival.name)
        return
    days = 2 * distance(game.campaign.hex, job.goal) + game.ruleset.one(CastRules).grace
    values = {"who": rival.name, "place": game.name_of(job.goal)}
    title, text = game.say(phrase("rival.race", **values)), game.say(phrase("rival.wager", **values))
    progress.accept(ref, game, replace(job, title=title, text=text, deadline=game.hero.day + days))


def hurry_neglected_jobs(ref: Referee, game: Game) -> None:
    """A job that has been left too long gets a deadline, so the hero is warned before losing it.

    One at a time, since nobody could meet the same deadline in four places.
    """
    casting, day = game.ruleset.one(CastRules), game.hero.day
    neglected = [job for job in game.jobs if not job.done and day - job.day >= casting.neglect]
    if any(job.deadline for job in neglected):
        return
    job = next((job for job in neglected if job.goal != game.campaign.hex), None)
    if job and (rival := _rival(game)):
        game.put(replace(job, deadline=day + casting.grace))
        who = people.meet(ref, game, rival.id, rival.called)
        ref.tell("rival.sets-out", who=who, quest=job.name, day=day + casting.grace)


def is_after(game: Game, job: Quest) -> bool:
    """One that is handed straight back is of no interest."""
    day = game.hero.day
    stale = day - job.day >= game.ruleset.one(CastRules).neglect or 0 < job.deadline < day
    return stale or job.id.startswith(_RACE)


def take_over(ref: Referee, game: Game, job: Quest) -> None:
    """A job that was given up or ran out. A parcel or a passenger is past saving."""
    if job.kind in ("delivery", "escort") or not (rival := _rival(game)):
        return
    who, place = people.meet(ref, game, rival.id, rival.called), game.name_of(job.goal)
    ref.note("rival.took-job", who=who, quest=job.name)
    ref.chronicle("rival.got-there", who=who, quest=job.name, place=place)
    wanted = any(other.goal == job.goal for other in game.jobs)
    if job.kind == "slaying" and job.goal != game.campaign.hex and not wanted:
        _plunder(game, job.goal)
        ref.note("rival.plundered", who=who, place=place)
    _hear_later(game, OUTDONE, game.say(phrase("memory.left-to-rival", place=place)), _GLOATS)


def lose_race(game: Game, job: Quest) -> None:
    _hear_later(game, BEATEN, game.say(phrase("memory.won-race", place=game.name_of(job.goal))), _SULKS)


def _hear_later(game: Game, memory: str, deed: str, scene: str) -> None:
    if rival := _rival(game):
        game.put(roster.with_memory(game, rival, memory, deed))
        if scene not in game.campaign.played:
            bonds.expect(game, rival, (scene,), memory, _DAYS_TO_HEAR)


def _rival(game: Game) -> Person | None:
    """One who has become a friend leaves the hero's work alone."""
    return next((p for p in roster.candidates(game, ("rival",)) if p.regard < MOST_REGARD), None)


def _plunder(game: Game, spot: Hex) -> None:
    """The master and the hoard are gone. The other rooms are as they were."""
    site, atlas = game.site_at(spot), game.atlas
    if site is None or site.kind != "dungeon" or site.lair:
        return
    if (plan := atlas.plan(spot)) is None:
        atlas.draw(spot, plan := build_plan(game.world, site, ruleset=game.ruleset))
    place, last = atlas.place(spot), {room.id for room in plan.rooms if room.master}
    delve = place.delve or Delve()
    alert = {room: foes for room, foes in delve.alert.items() if room not in last}
    delve = replace(
        delve, beaten=delve.beaten | last, looted=delve.looted | last, alert=alert, generation=game.generation
    )
    atlas.put(spot, replace(place, delve=delve))
    game.campaign.cleared = game.campaign.cleared.plus([spot])
