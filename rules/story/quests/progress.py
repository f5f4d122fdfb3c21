"""Taking, doing and being paid for side quests."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign import fog
from rules.campaign.game import Activity, Game, Verdict
from rules.campaign.tellings import TELLINGS, retell
from rules.campaign.things import JobKind, Quest
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.encounters.wanderers import outlaws
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import growth
from rules.story.quests import leads
from rules.story.quests.notices import ERRANDS, phrase
from rules.text.grammar import in_turn
from rules.world.hexes import distance

MOST_QUESTS = 4
QUESTS_FOR_A_TITLE = 3
_WAYLAID = (
    "{} stops in the middle of a story and points. So the talk was true.",
    "{} has just said that the worst must be over.",
    "You notice that {} is now walking behind you, and very close.",
    "{} asks whether that is a friend of yours. It is not.",
    "Almost in sight of the roofs, {} goes quiet for the first time in days.",
)


@dataclass(kw_only=True)
class Quarry(Activity):
    """Waits under a quest's encounter."""

    kind: Literal["quarry"] = "quarry"
    quest: str

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        game.pop()
        quest = next((quest for quest in game.campaign.quests if quest.id == self.quest), None)
        if quest and quest.kind == "bounty" and verdict.end == "won":
            _complete(ref, game, quest)
        elif quest and verdict.end == "fled":
            _revise(game, quest, replace(quest, foes=tuple(foe.id for foe in verdict.survivors), alert=True))
        elif quest and quest.kind == "escort":
            _revise(game, quest, replace(quest, foes=()))


def accept(ref: Referee, game: Game, quest: Quest) -> None:
    game.campaign.quests += (quest,)
    if game.site_at(quest.goal):
        fog.hear_of(game, quest.goal)
    ref.note(f"New quest: {task(game, quest)}, {fog.directions(game, quest.goal)}.")
    ref.chronicle(phrase(game, quest, in_turn(ERRANDS[quest.kind].taken, game.campaign.turn)))
    ref.report("person", quest.giver)
    ref.report("thread", quest.title)


def refusal(game: Game, quest: Quest) -> str:
    quests = game.campaign.quests
    if any((held.kind, held.goal) == (quest.kind, quest.goal) for held in quests):
        return "You already have this errand."
    return f"You have {MOST_QUESTS} quests already." if len(quests) >= MOST_QUESTS else ""


def abandon(ref: Referee, game: Game, quest: Quest) -> None:
    _revise(game, quest, None)
    ref.note(f"You give up on “{quest.title}”.")
    ref.chronicle(f"Let {quest.giver} down.")
    ref.report("thread-closed", quest.title)


def task(game: Game, quest: Quest) -> str:
    if quest.done:
        return "Collect your pay in any settlement"
    errand, lead = phrase(game, quest, ERRANDS[quest.kind].task), leads.lead(game, quest)
    return f"{errand} ({lead})" if lead else errand


def achieve(ref: Referee, game: Game, *kinds: JobKind) -> None:
    """The hero has done, in this hex, what quests of these kinds ask."""
    for quest in open_here(game, *kinds):
        _complete(ref, game, quest)


def open_here(game: Game, *kinds: JobKind) -> list[Quest]:
    here = game.campaign.hex
    return [q for q in game.campaign.quests if q.kind in kinds and q.goal == here and not q.done]


def search_room(ref: Referee, game: Game) -> None:
    for quest in open_here(game, "recovery"):
        if leads.hiding_place(quest, game.plan).id == game.campaign.room:
            _complete(ref, game, quest)


def hunts(game: Game) -> Iterator[Move]:
    for quest in open_here(game, "bounty"):
        terms = Terms(
            quest.title, "The trail ends here, and so does the tracking.", treasure=1, guarding=True
        )
        yield Move(
            f"hunt:{quest.id}", "Hunt your quarry", do(_meet, game, quest, terms), task(game, quest), "target"
        )


def waylay(ref: Referee, game: Game) -> bool:
    """Whoever is after the hero's companion waits near the journey's end."""
    for quest in game.campaign.quests:
        if quest.kind == "escort" and quest.foes and distance(game.campaign.hex, quest.goal) == 1:
            text = in_turn(_WAYLAID, game.hero.day).format(quest.giver)
            _meet(ref, game, quest, Terms(quest.title, text, treasure=1))
            return True
    return False


def settle_up(ref: Referee, game: Game) -> None:
    """On reaching a settlement."""
    achieve(ref, game, "delivery", "escort")
    hero, campaign = game.hero, game.campaign
    for quest in (quest for quest in campaign.quests if quest.done):
        errand = ERRANDS[quest.kind]
        _revise(game, quest, None)
        hero.gold += quest.gold
        hero.codewords |= {errand.codeword}
        campaign.quests_done += 1
        campaign.tally(key := f"{quest.kind}-quests-{game.generation}", 1)
        ref.note(f"You are paid {quest.gold} gold for “{quest.title}”.")
        growth.earn(ref, hero, quest.xp)
        retell(ref, game, TELLINGS.paid, campaign.quests_done, gold=quest.gold, giver=quest.giver)
        ref.report("thread-closed", quest.title)
        if campaign.tallies[key] == QUESTS_FOR_A_TITLE:
            growth.entitle(ref, hero, errand.title)


def collect_pay(ref: Referee, game: Game) -> None:
    """For a hero in a settlement who did not travel there: one who fled to it, or a successor."""
    owed = any(quest.done for quest in game.campaign.quests)
    if owed and game.settlement and game.hero.alive and not game.stack:
        settle_up(ref, game)


def hand_on(ref: Referee, game: Game) -> None:
    """A successor takes up the quests that name a place, and any pay owed, but no parcel or companion."""
    for quest in game.campaign.quests:
        lapsed = quest.kind in ("delivery", "escort") or 0 < quest.deadline < game.hero.day
        if lapsed and not quest.done:
            _revise(game, quest, None)
            ref.report("thread-closed", quest.title)


def _meet(ref: Referee, game: Game, quest: Quest, terms: Terms) -> None:
    game.push(Quarry(quest=quest.id))
    game.push(Meeting(monsters=outlaws(quest.foes), terms=replace(terms, alert=quest.alert)))


def _complete(ref: Referee, game: Game, quest: Quest) -> None:
    _revise(game, quest, replace(quest, done=True))
    ref.chronicle(phrase(game, quest, in_turn(ERRANDS[quest.kind].done, game.campaign.quests_done)))
    if not game.settlement:
        if quest.kind == "recovery":
            ref.tell(f"And here, of all places, is {quest.subject}.")
        ref.tell(f"“{quest.title}” is done. Any settlement will pay you {quest.gold} gold for it.")


def _revise(game: Game, old: Quest, new: Quest | None) -> None:
    revised = (new if quest.id == old.id else quest for quest in game.campaign.quests)
    game.campaign.quests = tuple(quest for quest in revised if quest)
