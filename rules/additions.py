"""Moves that copy a player's monster or dungeon into a campaign. They import none of the readers."""

from dataclasses import replace

from rules.campaign import fog
from rules.campaign.campaign import MOST_ADDED, MOST_ANNEXES, Resident, Source, Tier
from rules.campaign.game import Game
from rules.combat.monsters import Monster
from rules.content.schema import Content
from rules.engine.moves import FormMove, IllegalMove
from rules.engine.records import Name
from rules.engine.referee import Referee
from rules.story import joining
from rules.world.hexes import Hex, code, distance
from rules.world.map import Site
from rules.world.plan import Plan


class NewResident(Content):
    monster: Monster
    tier: Tier = 1
    source: Source = ""


class Departure(Content):
    name: Name
    # Tells namesakes apart. Without it, they all leave.
    source: Source | None = None


class Placement(Content):
    hex: Hex
    plan: Plan


class Joined(Content):
    module: str


def addition_moves() -> dict[str, FormMove]:
    return {
        "add-resident": FormMove(NewResident, _add_resident),
        "remove-resident": FormMove(Departure, _remove_resident),
        "open-module": FormMove(Joined, _open_module),
        "place-dungeon": FormMove(Placement, _place_dungeon),
    }


def vacant_hexes(game: Game) -> list[Hex]:
    """Where a dungeon can go: dry land that has been seen and holds no site. Nearest first."""
    taken = {site.hex for site in game.sites}
    land = (spot for spot in game.campaign.seen if game.world.terrain[spot] != "water" and spot not in taken)
    return sorted(land, key=lambda spot: distance(game.campaign.hex, spot))


def earlier_copies(game: Game, arrival: NewResident) -> list[Resident]:
    """The residents whose place it takes. One with no source can only be known by its name."""
    return [
        each
        for each in game.campaign.residents
        if each.monster == arrival.monster
        or (each.source == arrival.source if each.source else each.monster.name == arrival.monster.name)
    ]


def _open_module(ref: Referee, game: Game, joined: Joined) -> None:
    """For one that is already in the game's ruleset."""
    module = next((each for each in game.ruleset.added if each.id == joined.module), None)
    if module is None or joining.has_joined(game, module):
        raise IllegalMove("That module is not waiting to join this campaign.")
    joining.join(ref, game, module)


def _add_resident(ref: Referee, game: Game, arrival: NewResident) -> None:
    name, replaced = arrival.monster.name, earlier_copies(game, arrival)
    others = [each for each in game.campaign.residents if each not in replaced]
    if len(others) >= MOST_ADDED:
        raise IllegalMove(f"A campaign has room for {MOST_ADDED} of your monsters. Remove one first.")
    game.campaign.residents = (*others, Resident(arrival.monster, arrival.tier, arrival.source))
    ref.note("added.wanderer", danger=fog.DANGER[arrival.tier - 1], monster=name)
    ref.chronicle("added.heard-of", monster=name)


def _remove_resident(ref: Referee, game: Game, departure: Departure) -> None:
    others = tuple(
        each
        for each in game.campaign.residents
        if each.monster.name != departure.name or departure.source not in (None, each.source)
    )
    if others == game.campaign.residents:
        raise IllegalMove(f"Nothing called {departure.name} wanders here.")
    game.campaign.residents = others
    ref.note("added.removed", name=departure.name)


def _place_dungeon(ref: Referee, game: Game, placement: Placement) -> None:
    spot, plan, campaign = placement.hex, placement.plan, game.campaign
    if len(campaign.annexes) >= MOST_ANNEXES:
        raise IllegalMove(f"A campaign has room for {MOST_ANNEXES} places of yours.")
    if spot not in vacant_hexes(game):
        raise IllegalMove(
            f"A dungeon needs an empty land hex that you have seen, and {code(spot)} is not one."
        )
    campaign.annexes += (Site(spot, "dungeon", plan.name, plan.theme, plan.levels),)
    game.atlas.draw(spot, plan)
    # Room numbers from any earlier plan mean nothing in this one.
    place = game.atlas.place(spot)
    outdoors = tuple(heap for heap in place.heaps if heap.room is None)
    game.atlas.put(spot, replace(place, delve=None, heaps=outdoors))
    ref.note("rumour.heard", place=game.name_of(spot), way=fog.directions(game, spot))
    ref.chronicle("rumour.way-learned", place=game.name_of(spot))
