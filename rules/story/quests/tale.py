"""The main quest: three lairs, and the dungeon that their tokens unlock."""

from dataclasses import dataclass

from rules.campaign import fog
from rules.campaign.game import Game
from rules.content.ruleset import STANDARD
from rules.content.schema import Content, Definition
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story.quests import progress
from rules.text.grammar import count
from rules.text.mentions import flowing
from rules.world.hexes import Hex
from rules.world.map import Site

LAST_LAIR = 4
_TAKEN = (
    "Took {}, and wrapped it in a spare shirt.",
    "Added {} to the luggage.",
    "Came away with {}, at last.",
)


class Token(Content):
    name: str
    found: str


class Tale(Definition):
    section, prefix = "tales", "tale"

    title: str
    premise: str
    tokens: tuple[Token, Token, Token]
    sealed: str
    epilogue: str
    honour: str


@dataclass(frozen=True, slots=True)
class Aim:
    """A line in the sheet's list of quests."""

    title: str
    text: str
    goal: Hex | None
    days_left: int | None = None


TALES = STANDARD[Tale]


def tale_of(game: Game) -> Tale:
    return Dice(game.world.seed).choice("tale", list(TALES.values()))


def told(game: Game, text: str) -> str:
    return text.format(
        home=game.name_of(game.world.home), last=game.world.lairs[-1].name, world=game.world.name
    )


def next_lair(game: Game) -> Site | None:
    return next((lair for lair in game.world.lairs if lair.lair not in game.campaign.seals), None)


def sealed(game: Game, site: Site) -> str:
    """The refusal for entering the last dungeon too soon."""
    missing = len({1, 2, 3} - game.campaign.seals)
    if site.lair != LAST_LAIR or not missing:
        return ""
    return f"{tale_of(game).sealed} You lack {count(missing, 'token')}."


def begin(ref: Referee, game: Game) -> None:
    tale = tale_of(game)
    ref.tell(told(game, tale.premise))
    ref.report("thread", tale.title)
    _point_onward(ref, game)


def take_seal(ref: Referee, game: Game, lair: int) -> None:
    tale = tale_of(game)
    game.campaign.seals |= {lair}
    if lair == LAST_LAIR:
        ref.report("thread-closed", tale.title)
        return
    token = tale.tokens[lair - 1]
    ref.tell(token.found)
    ref.chronicle(_TAKEN[lair - 1].format(token.name))
    _point_onward(ref, game)


def aims(game: Game) -> list[Aim]:
    found = []
    if lair := next_lair(game):
        tale = tale_of(game)
        task = "End it in" if lair.lair == LAST_LAIR else f"Take {tale.tokens[lair.lair - 1].name} from"
        found.append(Aim(tale.title, _with_way(game, f"{task} {lair.name}", lair.hex), lair.hex))
    for quest in game.campaign.quests:
        text = progress.task(game, quest)
        if quest.done:
            found.append(Aim(quest.title, f"{text}.", None))
        else:
            left = quest.deadline - game.hero.day if quest.deadline else None
            found.append(Aim(quest.title, _with_way(game, text, quest.goal), quest.goal, left))
    return found


def _with_way(game: Game, task: str, goal: Hex) -> str:
    there = goal == game.campaign.hex
    return flowing(f"{task}. You are there." if there else f"{task}, {fog.directions(game, goal)}.")


def _point_onward(ref: Referee, game: Game) -> None:
    if lair := next_lair(game):
        fog.hear_of(game, lair.hex)
        ref.note(f"The trail leads to {lair.name}, {fog.directions(game, lair.hex)}.")
