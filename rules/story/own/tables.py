"""The tables behind scene checks, random events and Invent."""

from dataclasses import replace
from random import Random
from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.content.schema import Settings

Entries = Annotated[tuple[str, ...], Field(min_length=1)]


class Inventions(Settings):
    section = "inventions"

    alterations: Entries
    # Of a random event.
    deeds: Entries
    matters: Entries
    # Of a person.
    given: Entries
    surnames: Entries
    trades: Entries
    looks: Entries
    wants: Entries
    secrets: Entries
    # Of a place.
    qualities: Entries
    landmarks: Entries
    hamlets: Entries
    depths: Entries
    sights: Entries
    troubles: Entries
    # Of a faction.
    bands: Entries
    badges: Entries
    schemes: Entries
    # Of a new hero.
    pasts: Entries
    vows: Entries


def deal(game: Game, table: str) -> str:
    """The next entry, in an order that is this campaign's own. None comes again until all have come."""
    own = game.campaign.own
    entries: list[str] = list(getattr(game.ruleset.one(Inventions), table))
    dealt = own.dealt.get(table, 0)
    passes, at = divmod(dealt, len(entries))
    Random(f"{game.campaign.secret}/{table}/{passes}").shuffle(entries)
    game.campaign.own = replace(own, dealt={**own.dealt, table: dealt + 1})
    return entries[at]
