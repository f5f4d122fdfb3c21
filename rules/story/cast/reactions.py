"""What the cast make of the move that has just been played, and who turns up after it."""

from rules.campaign.game import Game, Snapshot
from rules.campaign.things import Quest
from rules.engine.referee import Referee
from rules.story.cast import bonds, foes, rival, roster, words
from rules.story.codewords import JOB_DONE, JOB_FAILED
from rules.story.quests import log
from rules.story.scenes import drawing
from rules.story.scenes.passage import open_awaited
from rules.text.mentions import ref_of
from rules.text.phrases import phrase


def react(ref: Referee, game: Game) -> None:
    before = game.before
    if before is None or not game.hero.alive:
        return
    if before.stack and before.stack[-1].kind == "ending":
        if not game.stack:
            bonds.pass_to_successor(game)
            drawing.reopen_arcs(game)
        return
    if game.verdict and before.stack:
        foes.notice(ref, game, vars(before.stack[-1]).get("monsters", ()), game.verdict)
    for job in before.campaign.quests:
        if job.is_job and not log.find_open(game, job.id) and (closed := log.find(game, job.id)):
            _close_job(ref, game, closed)
    if game.hero.day != before.hero.day:
        rival.hurry_neglected_jobs(ref, game)
    _give_opinion(ref, game)
    if _has_moved_on(game, before):
        open_awaited(ref, game, "town" if game.settlement else "wilds")


def _has_moved_on(game: Game, before: Snapshot) -> bool:
    """A journey or a night has ended quietly."""
    moved = (game.campaign.hex, game.hero.day) != (before.campaign.hex, before.hero.day)
    return moved and not game.stack and all(each.calm for each in before.stack)


def _close_job(ref: Referee, game: Game, job: Quest) -> None:
    giver = roster.find(game, ref_of(job.giver))
    if giver and giver.part == "rival":
        if job.done:
            rival.lose_race(game, job)
    elif giver and (giver.part or giver.home):
        giver = bonds.change_regard(ref, game, giver, 1 if job.done else -1)
        deed = game.say(phrase("memory.job-done" if job.done else "memory.job-failed", quest=job.name))
        game.put(roster.with_memory(game, giver, JOB_DONE if job.done else JOB_FAILED, deed))
    if not job.done and rival.is_after(game, job):
        rival.take_over(ref, game, job)


def _give_opinion(ref: Referee, game: Game) -> None:
    """Each remark is made once."""
    part = roster.companion_part(game)
    code = part and next((event.code for event in ref.events if event.code in part.opinions), "")
    if part and code and (person := roster.companion(game)):
        made = game.campaign.tallies.get(key := f"remarks/{part.id}/{code}", 0)
        if 0 <= made < len(part.opinions[code]):
            game.campaign.tally(key, 1)
            ref.tell(
                "companion.says", words=words.filled(game, person, part.opinions[code][made]), who=person.name
            )
