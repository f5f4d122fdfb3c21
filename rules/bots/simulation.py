"""Playing whole campaigns with a bot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Literal

from rules.bots.careful import CarefulBot
from rules.bots.measures import Recorder, Result
from rules.bots.random_bot import RandomBot
from rules.bots.sight import Bot, Sight, look
from rules.bots.temper import TEMPERS
from rules.campaign.game import Game
from rules.campaign.house_rules import HouseRules, Travel
from rules.engine.moves import Move
from rules.hero.creation import create_hero, roll_name
from rules.play import Turn, new_game, play
from rules.prompts import legal_moves
from rules.rulesets import ruleset_with
from rules.story.quests.endings import ended
from rules.story.tale.telling import fresh_seed, tale_of
from rules.world.generation import generate_world

BotName = Literal["careful", "bold", "defensive", "sneak", "rest", "farm", "random"]
MOST_MOVES = 10_000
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
    # Campaigns that the same player has already played, each in its own world.
    earlier: int = 0
    # The text of each module to play with.
    modules: tuple[str, ...] = ()


def run_trial(trial: Trial) -> Result:
    result = Result(trial.seed)
    try:
        _measure(trial, result)
    except Exception as error:
        # Counting crashes is part of the job, so one must not end the run.
        result.end, result.cause = "error", f"{type(error).__name__}: {error}"
    return result


def career(game: Game, bot: Bot) -> Iterator[Turn]:
    """Each move of one hero, up to victory or death."""
    return (turn for _, _, turn in _decisions(game, bot))


def autoplay(game: Game, bot: BotName = "careful") -> Iterator[Turn]:
    """Each turn of this game's hero, played by a bot, until victory or death."""
    return career(game, _bot(bot, game.campaign.secret))


def opening(trial: Trial) -> Game:
    """The game as the measured hero finds it."""
    chance, seen = Random(trial.seed), _met_before(trial)
    ruleset, rules = ruleset_with(*trial.modules), HouseRules(travel=trial.travel)
    hero = create_hero(roll_name(chance), trial.class_, ruleset=ruleset)
    world = generate_world(fresh_seed(seen, chance) if seen else trial.seed, ruleset=ruleset)
    game = new_game(hero, world, rules, f"{trial.class_}/{trial.seed}", seen).game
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


def _met_before(trial: Trial) -> frozenset[str]:
    """The scenes and tales of the player's earlier campaigns."""
    if not trial.earlier:
        return frozenset()
    last = replace(trial, seed=f"{trial.seed}/before", earlier=trial.earlier - 1, successor=False)
    game = opening(last)
    for turn in islice(career(game, _bot(last.bot, last.seed)), last.most_moves):
        game = turn.game
    campaign, tale = game.campaign, tale_of(game)
    return campaign.familiar.union((f"scene/{key}" for key in campaign.played), [tale.ref] if tale else ())


def _decisions(game: Game, bot: Bot) -> Iterator[tuple[Sight, Move, Turn]]:
    while not (ended(game) or (game.campaign.won and not game.paused)):
        sight = look(game)
        if not sight.moves:
            raise LookupError(f"There is no legal move at {sight.stage.title!r}.")
        move = bot.choose(sight)
        turn = play(game, move.id)
        game = turn.game
        yield sight, move, turn


def _measure(trial: Trial, result: Result) -> None:
    game = opening(trial)
    watcher = Recorder(game, result)
    for sight, move, turn in islice(_decisions(game, _bot(trial.bot, trial.seed)), trial.most_moves):
        watcher.watch(move, turn, in_town=sight.stage.scene == "town")
    watcher.finish()


def _bot(name: BotName, seed: str) -> Bot:
    return RandomBot(seed) if name == "random" else CarefulBot(TEMPERS[name])
