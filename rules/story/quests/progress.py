"""Taking, doing and being paid for side quests."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign import fog
from rules.campaign.activity import Activity, Verdict
from rules.campaign.game import Game
from rules.campaign.things import JobKind, Quest
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.encounters.wanderers import outlaws
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes, Trouble
from rules.hero import growth
from rules.story import people
from rules.story.quests import leads, log
from rules.story.quests.notices import Errand, filled, particulars
from rules.text.grammar import in_turn
from rules.text.phrases import phrase, several
from rules.world.hexes import distance

MOST_QUESTS = 4
QUESTS_FOR_A_TITLE = 3


@dataclass(kw_only=True)
class Quarry(Activity):
    """Waits under a quest's encounter."""

    kind: Literal["quarry"] = "quarry"
    quest: str

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        game.pop()
        quest = log.find_open(game, self.quest)
        if quest and quest.kind == "bounty" and verdict.end == "won":
            _complete(ref, game, quest)
        elif quest and verdict.end == "fled":
            game.put(replace(quest, foes=tuple(foe.id for foe in verdict.survivors), alert=True))
        elif quest and quest.kind == "escort":
            game.put(replace(quest, foes=()))


def accept(ref: Referee, game: Game, quest: Quest) -> None:
    if game.site_at(quest.goal):
        fog.hear_of(game, quest.goal)
    values = particulars(game, quest)
    ref.note("job.accepted", task=task(game, quest), way=fog.directions(game, quest.goal), **values)
    ref.chronicle("job.taken", words=in_turn(_errand(game, quest).taken, game.campaign.turn), **values)
    people.meet_mentioned(ref, game, quest.giver)
    log.begin(ref, game, quest)


def refusal(game: Game, quest: Quest) -> str:
    jobs = game.jobs
    if any((held.kind, held.goal) == (quest.kind, quest.goal) for held in jobs):
        return "You already have this errand."
    return f"You have {MOST_QUESTS} quests already." if len(jobs) >= MOST_QUESTS else ""


def abandon(ref: Referee, game: Game, quest: Quest) -> None:
    ref.note("job.given-up", quest=quest.name)
    ref.chronicle("job.let-down", quest=quest.name, giver=quest.giver)
    log.close(ref, game, quest.id)


def task(game: Game, quest: Quest) -> str:
    if quest.done:
        return game.say("job.collect")
    errand = filled(game, quest, _errand(game, quest).task)
    if room := leads.lead(game, quest):
        return game.say(phrase("job.with-lead", task=errand, room=room.name, level=room.level))
    return errand


def achieve(ref: Referee, game: Game, *kinds: JobKind) -> None:
    """The hero has done, in this hex, what quests of these kinds ask."""
    for quest in open_here(game, *kinds):
        _complete(ref, game, quest)


def open_here(game: Game, *kinds: JobKind) -> list[Quest]:
    here = game.campaign.hex
    return [q for q in game.jobs if q.kind in kinds and q.goal == here and not q.done]


def search_room(ref: Referee, game: Game) -> None:
    for quest in open_here(game, "recovery"):
        if leads.hiding_place(quest, game.plan).id == game.campaign.room:
            _complete(ref, game, quest)


def hunts(game: Game) -> Iterator[Move]:
    for quest in open_here(game, "bounty"):
        text = "The trail ends here, and so does the tracking."
        foes = outlaws(quest.foes, game.ruleset)
        yield Move(
            f"hunt:{quest.id}",
            "Hunt your quarry",
            do(_meet, game, quest, Terms(quest.name, text, treasure=1, guarding=True, wanted=True)),
            f"For “{game.named(quest.name)}”",
            "target",
            role="explore",
            stakes=Stakes(troubles=(Trouble("meeting", several(foes), tuple(foe.ref for foe in foes)),)),
            about=quest.ref,
        )


def waylay(ref: Referee, game: Game) -> bool:
    """Whoever is after the hero's companion waits near the journey's end."""
    for quest in game.jobs:
        if quest.kind == "escort" and quest.foes and distance(game.campaign.hex, quest.goal) == 1:
            text = game.say(phrase("job.waylaid", giver=quest.giver), game.hero.day)
            _meet(ref, game, quest, Terms(quest.name, text, treasure=1, blocking=True))
            return True
    return False


def settle_up(ref: Referee, game: Game) -> None:
    """On reaching a settlement."""
    achieve(ref, game, "delivery", "escort")
    hero, campaign = game.hero, game.campaign
    for quest in (quest for quest in game.jobs if quest.done):
        errand = _errand(game, quest)
        hero.gold += quest.gold
        hero.codewords |= {errand.codeword}
        campaign.quests_done += 1
        campaign.tally(key := f"{quest.kind}-quests-{game.generation}", 1)
        growth.credit(hero, quest.xp)
        ref.note("job.paid", gold=quest.gold, pay=Amounts(gold=quest.gold, xp=quest.xp), quest=quest.name)
        ref.chronicle("job.collected", nth=campaign.quests_done, gold=quest.gold, **particulars(game, quest))
        log.close(ref, game, quest.id)
        if campaign.tallies[key] == QUESTS_FOR_A_TITLE:
            growth.entitle(ref, hero, errand.title)


def collect_pay(ref: Referee, game: Game) -> None:
    """For a hero in a settlement who did not travel there: one who fled to it, or a successor."""
    owed = any(quest.done for quest in game.jobs)
    if owed and game.settlement and game.hero.alive and not game.stack:
        settle_up(ref, game)


def hand_on(ref: Referee, game: Game) -> None:
    """A successor takes up the quests that name a place, and any pay owed, but no parcel or companion."""
    for quest in game.jobs:
        lapsed = quest.kind in ("delivery", "escort") or 0 < quest.deadline < game.hero.day
        if lapsed and not quest.done:
            log.close(ref, game, quest.id)


def _meet(ref: Referee, game: Game, quest: Quest, terms: Terms) -> None:
    game.push(Quarry(quest=quest.id))
    meet(ref, game, outlaws(quest.foes, game.ruleset), replace(terms, alert=quest.alert))


def _complete(ref: Referee, game: Game, quest: Quest) -> None:
    game.put(replace(quest, done=True))
    values = particulars(game, quest)
    ref.chronicle("job.done", words=in_turn(_errand(game, quest).done, game.campaign.quests_done), **values)
    if not game.settlement:
        if quest.kind == "recovery":
            ref.tell("job.found", subject=quest.subject, quest=quest.name)
        ref.tell("job.pay-waits", quest=quest.name, gold=quest.gold)


def _errand(game: Game, quest: Quest) -> Errand:
    return game.ruleset[Errand][quest.kind]
