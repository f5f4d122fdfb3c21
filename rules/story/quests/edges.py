"""The three edges that can be won over a lair's master, inside the lair or out in the world."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.campaign.game import Game
from rules.content.schema import Definition
from rules.engine.referee import Referee
from rules.hero.classes import AbilityId
from rules.world.hexes import Hex

EdgeId = Literal["lure", "bane", "back-way"]
EDGES: tuple[EdgeId, ...] = get_args(EdgeId)
# The bane is kept among the master's specials, and is no power of theirs.
KNOWN_BANE = "known-bane"


class LairEdge(Definition):
    section, prefix = "edges", "edge"

    id: EdgeId
    name: str
    gives: str
    label: str
    icon: str
    abilities: Annotated[tuple[AbilityId, ...], Field(min_length=1)]
    won: str
    failed: str


def won(game: Game, lair: Hex) -> tuple[EdgeId, ...]:
    done = game.atlas.place(lair).done
    return tuple(edge for edge in EDGES if f"edge:{edge}" in done)


def next_lair(game: Game) -> Hex | None:
    """The unbroken lair where the hero stands, or else the first. An edge won in the world is for this."""
    unbroken = [site.hex for site in game.world.lairs if site.lair not in game.campaign.seals]
    return game.campaign.hex if game.campaign.hex in unbroken else next(iter(unbroken), None)


def win(ref: Referee, game: Game, lair: Hex, edge: EdgeId) -> None:
    """From anywhere, whether or not the lair has been entered. Successors keep it."""
    if edge in won(game, lair):
        return
    game.mark_done(lair, f"edge:{edge}")
    rule, place = game.ruleset[LairEdge][edge], game.name_of(lair)
    ref.note("edge.won", name=rule.name, gives=rule.gives, place=place)
    ref.chronicle("edge.gained", edge=edge, name=rule.name.lower(), place=place)
