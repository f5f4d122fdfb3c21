"""What is counted as a bot plays one hero. It reads codes and references, never words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rules.campaign.game import Game
from rules.dungeon.court import is_last_hall
from rules.dungeon.knowledge import room_here
from rules.encounters.battle import Battle
from rules.encounters.meeting import Meeting
from rules.engine.events import Event
from rules.engine.moves import Move
from rules.odds.prospects import stance_odds
from rules.play import Turn
from rules.story.quests.endings import ended, score
from rules.story.scenes.passage import Passage

EARLY_DAYS = 10
SURE_THING = 0.99
# Somebody who turns up on this many days is a regular.
REGULAR_DAYS = 3
_SECOND_THOUGHTS = ("reroll", "answer", "decline")


@dataclass(slots=True)
class Result:
    seed: str
    end: Literal["won", "died", "unfinished", "error"] = "unfinished"
    moves: int = 0
    days: int = 0
    # Having entered a dungeon by then.
    alive_day_10: bool = False
    # What killed the hero, or what went wrong.
    cause: str = ""
    seen: Counter[str] = field(default_factory=Counter)
    score: int = 0
    # In a settlement's streets and at its counters.
    town_moves: int = 0
    fights: int = 0
    sure_fights: int = 0
    # The reference of the leading foe in a fatal fight.
    killer: str = ""
    died_in_last_hall: bool = False
    died_unwarned: bool = False
    vitality: int = 0
    # Gold and gems together.
    earned: int = 0
    unspent: int = 0
    blows: int = 0
    regulars: int = 0
    # Scenes that an earlier choice decided.
    consequences: int = 0
    # Different scenes, and those of them that the player had met in earlier campaigns.
    scenes: int = 0
    repeats: int = 0
    gear: tuple[str, ...] = ()
    training: tuple[str, ...] = ()
    # The tale and its ending, and "gambit" if the class's own way was used on a master.
    ways: tuple[str, ...] = ()


class Recorder:
    """Fills in a result, move by move."""

    def __init__(self, game: Game, result: Result) -> None:
        self._game, self._result = game, result
        self._delved = False
        self._staged = _on_stage(game)
        result.seen.update(self._staged)
        self._blows = _blows(game)
        # The last move that was not an answer or a reroll, and the game in which it was made.
        self._begun: tuple[Move, Game] | None = None
        # By move number, since a reroll plays a move again.
        self._events: dict[int, tuple[Event, ...]] = {}
        self._takings: dict[int, int] = {}
        self._fights: dict[int, list[bool]] = {}

    def watch(self, move: Move, turn: Turn, *, in_town: bool) -> None:
        result, game, hero = self._result, turn.game, turn.game.hero
        if self._begun is None or move.role not in _SECOND_THOUGHTS:
            self._begun = move, self._game
        self._game, before = game, self._begun[1]
        result.moves += 1
        result.town_moves += in_town
        result.days = hero.day - hero.first_day
        self._delved |= hero.underground and result.days <= EARLY_DAYS
        lasted = result.days > EARLY_DAYS or (result.days == EARLY_DAYS and hero.alive)
        result.alive_day_10 |= self._delved and lasted
        if game.paused:
            return
        self._events[turn.number] = turn.events
        self._takings[turn.number] = max(0, _wealth(game) - _wealth(before))
        self._fights[turn.number] = _fights_begun(before, turn)
        if (now := _on_stage(game)) != self._staged:
            self._staged = now
            result.seen.update(now)

    def finish(self) -> None:
        result, game, hero = self._result, self._game, self._game.hero
        events = [event for move in self._events.values() for event in move]
        for move in self._events.values():
            result.seen.update({ref.removeprefix("trap/") for ref in _refs(move, "trap/")})
        fights = [sure for begun in self._fights.values() for sure in begun]
        result.fights, result.sure_fights = len(fights), sum(fights)
        result.score = game.campaign.forebears[-1].score if ended(game) else score(game)
        result.vitality, result.blows = hero.max_vitality, _blows(game) - self._blows
        result.earned, result.unspent = sum(self._takings.values()), _wealth(game)
        result.regulars = regulars(events)
        result.consequences = sum(event.code == "cast.because" for event in events)
        result.scenes = len(game.campaign.played)
        result.repeats = sum(f"scene/{key}" in game.campaign.familiar for key in game.campaign.played)
        if ended(game):
            self._note_death()
        elif game.campaign.won:
            self._note_victory(events)

    def _note_death(self) -> None:
        result = self._result
        result.end, result.cause = "died", self._game.hero.slain_by
        if self._begun:
            move, before = self._begun
            top = before.top
            result.died_unwarned = not move.perilous
            result.died_in_last_hall = before.hero.underground and is_last_hall(before, room_here(before))
            result.killer = top.monsters[0].ref if isinstance(top, Meeting | Battle) else ""

    def _note_victory(self, events: list[Event]) -> None:
        result, hero, plot = self._result, self._game.hero, self._game.campaign.plot
        result.end = "won"
        result.gear = tuple(sorted({item.kind for item in hero.items if item.place == "worn"}))
        result.training = hero.trained
        if plot:
            result.ways = (f"{plot.tale}/{plot.ending or 'fought'}",)
        if any(event.code == "gambit.won" for event in events):
            result.ways += ("gambit",)


def regulars(events: Iterable[Event]) -> int:
    """To be spoken of is not to turn up, so only meetings count."""
    days: defaultdict[str, set[int]] = defaultdict(set)
    for event in events:
        if event.code == "person.met":
            for person in _refs([event], "person/"):
                days[person].add(event.day)
    return sum(len(met) >= REGULAR_DAYS for met in days.values())


def _fights_begun(before: Game, turn: Turn) -> list[bool]:
    """For each, whether it was a sure thing. One that is over in the move that began it could not hurt."""
    over = sum(event.code.startswith(("fight.won-", "fight.fled")) for event in turn.events)
    carried_on = _battle(before) is not None
    begun = [True] * max(0, over - carried_on)
    if (battle := _battle(turn.game)) and (over or not carried_on):
        begun.append(max(odds.chance for odds in stance_odds(turn.game.hero, battle).values()) > SURE_THING)
    return begun


def _battle(game: Game) -> Battle | None:
    return next((each for each in game.stack if isinstance(each, Battle)), None)


def _refs(events: Iterable[Event], prefix: str) -> list[str]:
    return [ref for event in events for ref in event.about if ref.startswith(prefix)]


def _wealth(game: Game) -> int:
    return game.hero.gold + game.hero.gems


def _blows(game: Game) -> int:
    return game.campaign.plot.fallen if game.campaign.plot else 0


def _on_stage(game: Game) -> tuple[str, ...]:
    top = game.top
    if isinstance(top, Meeting | Battle):
        return tuple(monster.id for monster in top.monsters)
    return (top.scene,) if isinstance(top, Passage) else ()
