"""The main quest: three lairs, and the dungeon that their tokens unlock."""

from dataclasses import dataclass

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.content.schema import Content, Definition
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story.quests import log, progress
from rules.text.mentions import Ref
from rules.text.phrases import Phrase, Phrasebook, Value, phrase
from rules.world.hexes import Hex
from rules.world.map import Site

LAST_LAIR = 4
QUEST_ID = "tale"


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

    quest: Ref
    title: str
    text: str
    goal: Hex | None
    days_left: int | None = None


def tale_of(game: Game) -> Tale:
    return Dice(game.world.seed).choice("tale", list(game.ruleset[Tale].values()))


def main_quest(game: Game) -> Quest:
    return Quest(QUEST_ID, "tale", tale_of(game).title)


def told(game: Game, text: str) -> str:
    return game.named(game.ruleset.one(Phrasebook).fill(text, _places(game)))


def next_lair(game: Game) -> Site | None:
    return next((lair for lair in game.world.lairs if lair.lair not in game.campaign.seals), None)


def sealed(game: Game, site: Site) -> str:
    """The refusal for entering the last dungeon too soon."""
    missing = len({1, 2, 3} - game.campaign.seals)
    if site.lair != LAST_LAIR or not missing:
        return ""
    return game.say(phrase("tale.sealed", why=tale_of(game).sealed, missing=missing))


def begin(ref: Referee, game: Game) -> None:
    ref.tell("tale.premise", words=tale_of(game).premise, **_places(game))
    log.begin(ref, game, main_quest(game))
    _point_onward(ref, game)


def take_seal(ref: Referee, game: Game, lair: int) -> None:
    game.campaign.seals |= {lair}
    if lair == LAST_LAIR:
        log.close(ref, game, QUEST_ID)
        return
    token, quest = tale_of(game).tokens[lair - 1], main_quest(game).name
    ref.tell("tale.token-found", words=token.found, quest=quest)
    # One telling for each token, whatever the day.
    nth = lair - 1 - game.hero.day
    ref.chronicle("tale.token-taken", nth=nth, token=token.name, quest=quest, place=game.place_name)
    _point_onward(ref, game)


def aims(game: Game) -> list[Aim]:
    found = []
    if lair := next_lair(game):
        place = game.name_of(lair.hex)
        if lair.lair == LAST_LAIR:
            task = phrase("aim.end-it", place=place)
        else:
            task = phrase("aim.take-token", token=tale_of(game).tokens[lair.lair - 1].name, place=place)
        found.append(_aim(game, main_quest(game), task, lair.hex))
    found += [_aim(game, job, progress.task(game, job), None if job.done else job.goal) for job in game.jobs]
    return found


def _aim(game: Game, quest: Quest, task: Phrase | str, goal: Hex | None) -> Aim:
    if goal is None:
        text = phrase("aim.anywhere", task=task)
    elif goal == game.campaign.hex:
        text = phrase("aim.here", task=task)
    else:
        text = phrase("aim.away", task=task, way=fog.directions(game, goal))
    days_left = quest.deadline - game.hero.day if goal and quest.deadline else None
    return Aim(quest.ref, game.named(quest.name), game.say(text), goal, days_left)


def _places(game: Game) -> dict[str, Value]:
    world = game.world
    return {"home": game.name_of(world.home), "last": game.name_of(world.lairs[-1].hex), "world": world.name}


def _point_onward(ref: Referee, game: Game) -> None:
    if lair := next_lair(game):
        fog.hear_of(game, lair.hex)
        ref.note("tale.trail", place=game.name_of(lair.hex), way=fog.directions(game, lair.hex))
