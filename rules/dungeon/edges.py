"""Trying for a lair's edges from inside it."""

from collections.abc import Iterator
from itertools import cycle

from rules.campaign.game import Game
from rules.dungeon import alarm
from rules.dungeon.workings import Heists, difficulty_here, master_stands
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.story.quests.edges import EDGES, EdgeId, LairEdge, win, won
from rules.text.phrases import phrase
from rules.world.chance import Chance
from rules.world.plan import Room


def chances(game: Game) -> dict[EdgeId, int]:
    """The room in which each edge that is still to win here can be tried for."""
    if not (game.site and game.site.lair and master_stands(game)):
        return {}
    plan, have = game.plan, won(game, game.campaign.hex)
    rooms = Chance(plan.name, "edges").shuffled(room.id for room in plan.rooms[1:] if not room.master)
    return {edge: room for edge, room in zip(EDGES, cycle(rooms), strict=False) if edge not in have}


def edge_moves(game: Game, room: Room) -> Iterator[Move]:
    """With the alarm full a failure would cost nothing, and nobody is off guard."""
    noise = game.ruleset.one(Heists).edge_noise
    for edge in (edge for edge, at in chances(game).items() if at == room.id):
        rule = game.ruleset[LairEdge][edge]
        purpose = phrase("edge.roll", label=rule.label)
        tests = (Test(ability, difficulty_here(game), purpose) for ability in rule.abilities)
        test = max(tests, key=lambda test: pools.check(game.hero, test).chance)
        yield Move(
            f"edge:{edge}",
            rule.label,
            do(_try, game, edge, test),
            rule.gives,
            rule.icon,
            refusal="" if alarm.clock(game).left else "With the alarm full, they are watching for it.",
            role="study",
            stakes=Stakes(
                check=pools.check(game.hero, test),
                troubles=alarm.trouble(game, noise),
                dangers=alarm.trouble(game, noise + 1),
            ),
        )


def _try(ref: Referee, game: Game, edge: EdgeId, test: Test) -> None:
    rule, passed = game.ruleset[LairEdge][edge], rolls.attempt(ref, game.hero, test)
    if passed:
        ref.tell("edge.worked", words=rule.won)
        win(ref, game, game.campaign.hex, edge)
    else:
        ref.tell("edge.failed", words=rule.failed)
    alarm.make_noise(ref, game, game.ruleset.one(Heists).edge_noise + (not passed))
    game.needs_resume = True
