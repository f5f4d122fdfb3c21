"""Bots of each class tour a module, to find what can be reached and where it kills."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random

from rules.authoring import paths
from rules.authoring.staging import set_down, throwaway
from rules.bots.careful import CarefulBot
from rules.bots.delving import battered
from rules.bots.sight import Sight, look
from rules.campaign.game import Game
from rules.content.modules import Module
from rules.content.ruleset import Ruleset
from rules.dungeon.signs import SignedMove
from rules.engine.moves import Move
from rules.hero.classes import HeroClass
from rules.play import play
from rules.story.joining import placings
from rules.story.quests.endings import Curtain, ended
from rules.story.scenes.needs import met
from rules.story.scenes.passage import Passage, Sequel
from rules.story.scenes.schema import Scene
from rules.world.handmade import HandmadeDungeon

TOURS = 5
# Shared equally among the tours, so that the size of a module cannot make a playtest long.
MOST_MOVES = 9_000
_LONGEST_VISIT = 200
# What one visit gave may open a choice in another.
_ROUNDS = 3


@dataclass
class Visits:
    """How a scene or a room went. Visits and deaths are by class."""

    title: str
    visits: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    # How often each choice was taken, with its label.
    choices: list[tuple[str, int]] = field(default_factory=list)


@dataclass
class Playtest:
    module: str
    tours: int
    # Scenes by their ids, and rooms as "dungeon/room".
    places: dict[str, Visits]
    # Tours that came to `the_end`, by class.
    endings: Counter[str] = field(default_factory=Counter)
    moves: int = 0

    @property
    def finished(self) -> int:
        return self.endings.total()

    @property
    def never_reached(self) -> list[str]:
        return [key for key, place in self.places.items() if not place.visits]

    @property
    def never_chosen(self) -> list[tuple[str, str]]:
        """In scenes that were reached."""
        reached = ((key, place) for key, place in self.places.items() if place.visits)
        return [(key, label) for key, place in reached for label, times in place.choices if not times]


def playtest(
    ruleset: Ruleset,
    module: Module,
    classes: Iterable[str] = (),
    tours: int = TOURS,
    seed: str = "",
    between: Callable[[], None] = lambda: None,
) -> Playtest:
    """So many tours for each class, of new heroes. `between` is called after each move."""
    places = {
        key: Visits(scene.title, choices=[(choice.label, 0) for choice in scene.choices])
        for key, scene in paths.scenes_of(ruleset, module).items()
    }
    for dungeon in HandmadeDungeon.defined_in(ruleset, module):
        places |= {f"{dungeon.id}/{key}": Visits(room.name) for key, room in dungeon.rooms.items()}
    found, classes = Playtest(module.id, tours, places), list(classes or ruleset[HeroClass])
    share = MOST_MOVES // min(TOURS * len(ruleset[HeroClass]), tours * len(classes))
    for class_ in classes:
        for number in range(tours):
            _Tour(found, throwaway(ruleset, class_, f"{seed}/{number}"), share, between).run(module)
    return found


class _Tour:
    """One hero, who is set down rested at each way into the module, and keeps whatever they find."""

    def __init__(self, found: Playtest, game: Game, moves: int, between: Callable[[], None]) -> None:
        self._found, self._game, self._moves_left, self._between = found, game, moves, between
        self._chance, self._class, self._over = Random(game.campaign.secret), game.hero.class_, False

    def run(self, module: Module) -> None:
        ruleset = self._game.ruleset
        scenes = paths.scenes_of(ruleset, module)
        sites = [placing.scene for placing in placings(ruleset, module)]
        drawn = [key for key, scene in scenes.items() if paths.by_chance(scene)]
        # A tour breaks no lairs, so these are opened whatever they need.
        of_tales = list(paths.of_tales(ruleset, module))
        self._visit(self._game)
        for _ in range(_ROUNDS):
            stops = sites + drawn
            self._chance.shuffle(stops)
            for key in (*stops, *of_tales):
                if self._moves_left > 0 and not self._over and (key in of_tales or self._is_open(key)):
                    self._visit(set_down(self._game, key))
                while self._game.campaign.awaited and self._moves_left > 0 and not self._over:
                    self._follow_arc()

    def _is_open(self, key: str) -> bool:
        game = self._game
        if scene := game.ruleset[Scene].get(key):
            spent = scene.once and key in game.campaign.played
            return not spent and (scene.needs.personal or met(game, scene.needs))
        return any(site.scene == key for site in game.sites)

    def _follow_arc(self) -> None:
        campaign = self._game.campaign
        awaited, campaign.awaited = campaign.awaited[0], campaign.awaited[1:]
        self._moves_left -= 1
        if key := next(filter(self._is_open, awaited.scenes), ""):
            self._visit(set_down(self._game, key, awaited.who))

    def _visit(self, game: Game) -> None:
        """A hero who dies goes on to the next stop as if they had never come to this one."""
        bot, places = CarefulBot(), self._found.places
        seen: set[str] = set()
        last = ""
        for _ in range(min(_LONGEST_VISIT, self._moves_left)):
            if not game.stack or ended(game) or isinstance(game.stack[-1], Curtain):
                break
            seen |= {_room(game), last := _scene(game) or _room(game)}
            game = play(game, self._choose(game, look(game), bot).id).game
            self._moves_left -= 1
            self._found.moves += 1
            self._between()
        if game.hero.underground and (dungeon := _dungeon(game)):
            seen |= {f"{dungeon.id}/{key}" for at, key in enumerate(dungeon.rooms) if at in game.delve.known}
        # A trap kills in the room that was walked into, and a choice in the scene where it was made.
        last = _room(game) if "/" in last else last
        for key in (seen | {last}) & places.keys():
            places[key].visits[self._class] += 1
        if ended(game):
            if last in places:
                places[last].deaths[self._class] += 1
            return
        self._game = game
        if isinstance(game.top, Curtain):
            self._over = True
            self._found.endings[self._class] += 1

    def _choose(self, game: Game, sight: Sight, bot: CarefulBot) -> Move:
        """In scenes at random, so that every branch is tried. Elsewhere with care."""
        choices = [move for move in sight.moves.values() if move.role == "choice"]
        place = self._found.places.get(_scene(game))
        if not (choices and place and isinstance(game.stack[-1], Passage)):
            return self._explore(sight) or bot.choose(sight)
        move = self._chance.choice(choices)
        label, times = place.choices[move.target or 0]
        place.choices[move.target or 0] = label, times + 1
        return move

    def _explore(self, sight: Sight) -> Move | None:
        """A careful hero would make for the master, and leave the other rooms unseen."""
        signed = (move for move in sight.moves.values() if isinstance(move, SignedMove))
        ways = [move for move in signed if move.sign and move.sign.meaning != "master" and not move.perilous]
        return self._chance.choice(ways) if ways and not battered(sight.hero) else None


def _scene(game: Game) -> str:
    """The one on the stage, or whose fight or trap is."""
    return next((each.scene for each in reversed(game.stack) if isinstance(each, Passage | Sequel)), "")


def _dungeon(game: Game) -> HandmadeDungeon | None:
    return game.ruleset[HandmadeDungeon].get(game.site.scene) if game.site else None


def _room(game: Game) -> str:
    dungeon, room = _dungeon(game), game.campaign.room
    return f"{dungeon.id}/{list(dungeon.rooms)[room]}" if dungeon and room is not None else ""
