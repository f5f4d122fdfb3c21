"""Playing whole campaigns with a bot, and counting how they went."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median
from typing import Literal

from rules.bots.aimless import RandomBot
from rules.bots.careful import CarefulBot
from rules.bots.sight import Bot, look
from rules.campaign.game import Game
from rules.campaign.house_rules import HouseRules, Travel
from rules.encounters.battle import Battle
from rules.encounters.meeting import Meeting
from rules.hero.creation import create_hero, roll_name
from rules.play import Turn, new_game, play
from rules.prompts import legal_moves
from rules.story.quests.endings import ended
from rules.story.scenes.passage import Passage
from rules.world.generation import generate_world

BotName = Literal["careful", "random"]
MOST_MOVES = 10_000
EARLY_DAYS = 10
# A first hero who lives retires at the first settlement after some number of moves in this range.
_FIRST_CAREER = (50, 600)


@dataclass(frozen=True, slots=True)
class Trial:
    class_: str
    seed: str
    bot: BotName = "careful"
    travel: Travel = "days"
    # Measure the second hero in the world, not the first.
    successor: bool = False
    most_moves: int = MOST_MOVES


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


def run_trial(trial: Trial) -> Result:
    result = Result(trial.seed)
    try:
        _measure(trial, result)
    except Exception as error:
        # Counting crashes is part of the job, so one must not end the run.
        result.end, result.cause = "error", f"{type(error).__name__}: {error}"
    return result


def summarise(results: Sequence[Result]) -> dict[str, object]:
    ends = Counter(result.end for result in results)
    wins = [result.moves for result in results if result.end == "won"]
    return {
        "games": len(results),
        "alive_day_10": sum(result.alive_day_10 for result in results),
        "won": ends["won"],
        "died": ends["died"],
        "unfinished": ends["unfinished"],
        "errors": ends["error"],
        "median_moves_to_win": median(wins) if wins else None,
        "seen": dict(sorted(sum((result.seen for result in results), Counter[str]()).items())),
    }


def career(game: Game, bot: Bot) -> Iterator[Turn]:
    """Each move of one hero, up to victory or death."""
    while not (ended(game) or (game.campaign.won and not _waiting(game))):
        sight = look(game)
        if not sight.moves:
            raise LookupError(f"There is no legal move at {sight.stage.title!r}.")
        turn = play(game, bot.choose(sight).id)
        game = turn.game
        yield turn


def autoplay(game: Game, bot: BotName = "careful") -> Iterator[Turn]:
    """Each turn of this game's hero, played by a bot, until victory or death."""
    return career(game, _bot(bot, game.campaign.secret))


def opening(trial: Trial) -> Game:
    """The game as the measured hero finds it."""
    chance = Random(trial.seed)
    hero, rules = create_hero(roll_name(chance), trial.class_), HouseRules(travel=trial.travel)
    game = new_game(hero, generate_world(trial.seed), rules, secret=f"{trial.class_}/{trial.seed}").game
    if not trial.successor:
        return game
    enough, last_chance = chance.randint(*_FIRST_CAREER), game
    for moves, turn in enumerate(career(game, _bot(trial.bot, trial.seed))):
        game = turn.game
        if game.settlement and any(move.id == "retire" for move in legal_moves(game)):
            last_chance = game
            if moves >= enough or len(game.campaign.seals) == 3:
                break
    if not ended(game):
        # A hero who went on to win would leave a successor nothing to do.
        game = play(last_chance, "retire").game
    return play(game, f"successor:{trial.class_}").game


def _measure(trial: Trial, result: Result) -> None:
    game = opening(trial)
    delved, staged = False, _on_stage(game)
    # By move, since a reroll plays a move again.
    traps: dict[int, list[str]] = {}
    for turn in career(game, _bot(trial.bot, trial.seed)):
        game, hero = turn.game, turn.game.hero
        result.moves += 1
        result.days = hero.day - hero.first_day
        delved = delved or (hero.underground and result.days <= EARLY_DAYS)
        result.alive_day_10 |= delved and (
            result.days > EARLY_DAYS or (result.days == EARLY_DAYS and hero.alive)
        )
        traps[turn.number] = [
            ref.removeprefix("trap/")
            for event in turn.events
            for ref in event.about
            if ref.startswith("trap/")
        ]
        if not _waiting(game) and (now := _on_stage(game)) != staged:
            result.seen.update(staged := now)
        if result.moves >= trial.most_moves:
            break
    result.seen.update(trap for met in traps.values() for trap in set(met))
    if ended(game):
        result.end, result.cause = "died", game.hero.slain_by
    elif game.campaign.won:
        result.end = "won"


def _bot(name: BotName, seed: str) -> Bot:
    return CarefulBot() if name == "careful" else RandomBot(seed)


def _waiting(game: Game) -> bool:
    return bool(game.rewind and game.rewind.question)


def _on_stage(game: Game) -> tuple[str, ...]:
    top = game.stack[-1] if game.stack else None
    if isinstance(top, Meeting | Battle):
        return tuple(monster.id for monster in top.monsters)
    return (top.scene,) if isinstance(top, Passage) else ()
