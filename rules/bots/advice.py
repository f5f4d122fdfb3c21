"""What an old hand would say at the player's elbow: one thing at most, and only between dangers."""

from typing import NamedTuple

from rules.bots.delving import battered
from rules.bots.judgement import ready_for
from rules.campaign import fog
from rules.campaign.game import Game
from rules.hero.classes import Ability
from rules.hero.growth import VITALITY_COST
from rules.hero.hero import CAPACITY, MOST_SCORE
from rules.hero.items import ItemKind
from rules.world.hexes import distance
from rules.world.map import SETTLEMENTS

_TO_MARKET = ("market", "district:market")
_RECOVER = ("camp", "forage")
_ALL_TOO_MUCH = "What lives here is probably too much for you yet. More Vitality and armour would help."
_MASTER_TOO_MUCH = (
    "The rooms here should suit you, but the master may not. You can see the odds, and back away."
)


class Advice(NamedTuple):
    text: str = ""
    # Move ids, best first. The first that is on offer becomes the main button.
    moves: tuple[str, ...] = ()
    urgent: bool = False


def advise(game: Game) -> Advice:
    hero = game.hero
    if not game.calm or game.paused:
        return Advice()
    if hero.overloaded:
        remedy = "Sell or store" if game.settlement else "Drop"
        return Advice(f"You are carrying {hero.load} of {CAPACITY}. {remedy} something to move on.", (), True)
    if game.stack and not hero.underground:
        return Advice()
    if hero.xp >= VITALITY_COST and hero.base_vitality < MOST_SCORE and (hero.wounds or not game.settlement):
        heals = ", and heal every wound" if hero.wounds else ""
        pressing = battered(hero) or bool(game.settlement)
        return Advice(
            f"You have the XP to raise your Vitality{heals}.", ("raise:vitality",) if pressing else ()
        )
    if game.settlement:
        return _in_town(game)
    return _below(game) if hero.underground else _on_the_road(game)


def _in_town(game: Game) -> Advice:
    hero, armour = game.hero, game.ruleset[ItemKind]["light-armour"]
    if hero.wounds:
        return Advice(
            "Wounds do not close on the road. A bed is the cheap cure.", ("rest", "inn", "district:gate")
        )
    if hero.gems or any(item.value for item in hero.items):
        return Advice("The market gives full value for gems and art.", _TO_MARKET)
    if hero.day and not hero.gear.vitality and hero.gold >= armour.price:
        return Advice(f"You have no armour. At the market, {armour.price} gold buys +1 Vitality.", _TO_MARKET)
    if not (hero.makes_light or hero.find("torch") or hero.find("oil")):
        return Advice("You have nothing to light a dungeon with. The market sells torches.", _TO_MARKET)
    if not hero.has("melee-combat") and hero.xp >= game.ruleset[Ability]["melee-combat"].cost:
        return Advice("Melee combat would add a die in every fight. Towns and cities have trainers for it.")
    if hero.xp >= VITALITY_COST:
        return Advice("You have XP to spend: on Vitality or Will, on your sheet, or with the trainers.")
    return Advice()


def _below(game: Game) -> Advice:
    if battered(game.hero):
        return Advice(
            f"You are down to {game.hero.vitality} Vitality. The dungeon will keep while you heal.",
            ("leave",),
            True,
        )
    return Advice()


def _on_the_road(game: Game) -> Advice:
    hero, site = game.hero, game.site
    if not hero.will:
        remedy = "Camp to get some back" if hero.gear.sustains or hero.find("food") else "Forage, then camp"
        return Advice(f"With no Will left, a tiring day costs Vitality. {remedy}.", _RECOVER, True)
    if battered(hero):
        spent = " If the road is too much, eat and camp first." if hero.strain else ""
        return Advice(
            f"You are down to {hero.vitality} Vitality. Make for a settlement and a bed.{spent}",
            (*_ways_home(game), *_RECOVER),
            True,
        )
    unbeaten = site and site.kind == "dungeon" and site.hex not in game.campaign.cleared
    # A master is about as hard as a room of the next tier.
    if unbeaten and (ready := ready_for(hero)) <= min(game.tier, len(fog.DANGER) - 1):
        return Advice(_ALL_TOO_MUCH if ready < game.tier else _MASTER_TOO_MUCH)
    return Advice()


def _ways_home(game: Game) -> tuple[str, ...]:
    here = game.campaign.hex
    beds = (site.hex for site in game.sites if site.kind in SETTLEMENTS and fog.knows(game, site.hex))
    return tuple(f"journey:{spot}" for spot in sorted(beds, key=lambda spot: distance(here, spot)))
