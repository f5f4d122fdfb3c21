"""A scene that the player frames, and the tension that decides how it begins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.campaign.activity import Activity, Verdict
from rules.campaign.fog import knows
from rules.campaign.game import Game
from rules.campaign.own_story import HIGHEST_TENSION, MOST_LATELY
from rules.campaign.things import Reference
from rules.content.schema import Content
from rules.engine.events import Roll
from rules.engine.moves import Move, Prompt, do
from rules.engine.records import Count, Prose
from rules.engine.referee import Referee
from rules.story import people
from rules.story.cast import roster
from rules.story.own import events
from rules.story.own.fields import Label, OneLine, without_full_stop
from rules.story.own.tables import deal
from rules.text.mentions import Ref, joined
from rules.text.phrases import phrase
from rules.text.spelling import without_brackets
from rules.world.hexes import hex_of

# A surprise is an interruption on this or less, and otherwise an alteration.
INTERRUPTS_ON = 2
# Each step of tension above the first is one chance in this many, on a quiet hex.
ROAD_CHANCES = 24
TENSIONS = (
    "All is quiet",
    "Surprises are few",
    "Anything might happen",
    "Surprises are likely",
    "Little goes to plan",
    "Nothing goes to plan",
)


class NewScene(Content):
    title: Label = ""
    expected: OneLine = ""
    quest: Reference = ""
    # Those whom the player has lately written about.
    cast: Annotated[tuple[Reference, ...], Field(max_length=MOST_LATELY)] = ()


@dataclass(kw_only=True)
class Framed(Activity):
    kind: Literal["framed"] = "framed"
    calm: ClassVar[bool] = True

    title: Prose
    # The move that framed it.
    since: Count
    expected: Prose = ""
    quest: Prose = ""
    outcome: Literal["expected", "altered", "interrupted"] = "expected"
    twist: Prose = ""
    # What has gone the hero's way, less what has not.
    fortune: int = 0

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        self.fortune += 1 if verdict.end == "won" else -1

    def prompt(self, game: Game) -> Prompt:
        kicker = " · ".join(filter(None, ("Your scene", game.place_name, game.named(self.quest))))
        change = self._tension_after(game) - game.campaign.own.tension
        note = {1: "It went badly: tension rises", -1: "It went well: tension falls"}.get(change, "")
        end = Move("end-scene", "End the scene", do(self._end, game), note, "check", role="back")
        return Prompt("own", kicker, game.named(self.title), game.named(self._opening), [end])

    @property
    def _opening(self) -> str:
        return joined([_expecting(self.expected), self.twist])

    def _tension_after(self, game: Game) -> int:
        change = (self.fortune < 0) - (self.fortune > 0)
        return min(HIGHEST_TENSION, max(1, game.campaign.own.tension + change))

    def _end(self, ref: Referee, game: Game) -> None:
        set_tension(ref, game, self._tension_after(game))
        ref.report("tag", phrase("own-scene.ended", title=self.title))
        game.pop()


def framed(game: Game) -> Framed | None:
    return next((each for each in game.stack if isinstance(each, Framed)), None)


def change_fortune(game: Game, change: int) -> None:
    if scene := framed(game):
        scene.fortune += change


def frame(ref: Referee, game: Game, framing: NewScene) -> None:
    ref.use_spare_dice(game.campaign.turn)
    events.keep_in_mind(game, framing.cast)
    quest = game.thing(Ref(framing.quest)) if framing.quest else None
    for person in list(roster.townsfolk_here(game)):
        people.meet(ref, game, person.id, person.name)
    known = {game.named(name).casefold(): name for name in _names(game, framing.cast)}
    title = without_brackets(framing.title, known)
    scene = _begin(game, title or f"Scene {game.campaign.own.scenes + 1}")
    scene.expected = without_brackets(without_full_stop(framing.expected), known)
    scene.quest = quest.name if quest else ""
    said = phrase("own-scene.as-expected")
    if not _check(ref, "own-scene.check", game.campaign.own.tension + 1):
        if _check(ref, "own-scene.surprise", INTERRUPTS_ON + 1):
            scene.outcome, said = "altered", phrase("own-scene.altered", how=deal(game, "alterations"))
        else:
            event = events.random_event(game, ref.pick, deal(game, "deeds"))
            scene.outcome, said = "interrupted", phrase("own-scene.interrupted", event=event)
    scene.twist = game.say(said)
    ref.chronicle(
        "own-scene.framed",
        title=scene.title,
        opening=scene._opening,
        outcome=scene.outcome,
        quest=scene.quest,
        place=game.place_name,
        # The journal keeps these words if the move is undone.
        typed=" ".join(filter(None, (title and f"“{title}”.", _expecting(scene.expected)))).strip(),
    )


def interrupt_journey(ref: Referee, game: Game) -> None:
    """Only for a player who is telling a story of their own."""
    own = game.campaign.own
    if (own.mode == "own" or own.scenes) and ref.pick("road event", range(ROAD_CHANCES)) < own.tension - 1:
        event = events.random_event(game, ref.pick, deal(game, "deeds"))
        scene = _begin(game, "On the road")
        scene.outcome, scene.twist = "interrupted", game.say(phrase("own-scene.interrupted", event=event))
        ref.chronicle("own-scene.on-the-road", event=event, place=game.place_name)


def set_tension(ref: Referee, game: Game, tension: int) -> None:
    own = game.campaign.own
    if tension != own.tension:
        game.campaign.own = replace(own, tension=tension)
        ref.note("own-scene.tension", tension=tension, meaning=TENSIONS[tension - 1].lower())


def _begin(game: Game, title: str) -> Framed:
    campaign = game.campaign
    campaign.own = replace(campaign.own, scenes=campaign.own.scenes + 1)
    game.push(scene := Framed(title=title, since=campaign.turn))
    return scene


def _names(game: Game, refs: Iterable[str]) -> Iterator[str]:
    for ref in refs:
        if (spot := hex_of(ref)) in game.world.terrain and knows(game, spot):
            yield game.name_of(spot)
        elif thing := game.thing(Ref(ref)):
            yield thing.name


def _expecting(expected: str) -> str:
    return joined(["Expected: ", expected, ". "]) if expected else ""


def _check(ref: Referee, purpose: str, needed: int) -> bool:
    face = ref.die(purpose)
    ref.report("roll", purpose, Roll((face,), face, needed))
    return face >= needed
