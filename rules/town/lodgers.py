"""A second living hero, who shares the world and takes turns with the first at an inn.

One joins a campaign, once, on the same loan as a successor. Changing heals nobody and makes nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from rules.campaign import stake
from rules.campaign.activity import Activity
from rules.campaign.campaign import Lodger
from rules.campaign.game import Game
from rules.engine.moves import Move, Prompt, do
from rules.engine.referee import Referee
from rules.hero.classes import HeroClass
from rules.hero.creation import create_hero, roll_name
from rules.hero.hero import Hero
from rules.text.mentions import Ref, hero_ref, mention


@dataclass(kw_only=True)
class Recruiting(Activity):
    kind: Literal["recruiting"] = "recruiting"

    def prompt(self, game: Game) -> Prompt:
        classes = () if game.campaign.lodger or _refusal(game) else game.ruleset[HeroClass].values()
        moves = [
            Move(
                f"join:{c.id}",
                f"A {c.name}",
                do(_join, game, c.id),
                c.text,
                c.icon,
                role="successor",
                about=c.ref,
            )
            for c in classes
        ]
        moves.append(Move("back", "Nobody, today", lambda ref: game.pop(), group="quick", role="back"))
        return Prompt("town", game.place_name, "A second hero", game.say("lodger.offer"), moves)


def moves(game: Game) -> Iterator[Move]:
    lodger, refusal = game.campaign.lodger, _refusal(game)
    if lodger is None and game.settlement and not refusal:
        note = "Two heroes share this world, and you change between them here"
        yield Move(
            "recruit",
            "Find a second hero",
            lambda ref: game.push(Recruiting()),
            note,
            "users",
            "more",
            role="retire",
        )
    elif lodger and lodger.hex == game.campaign.hex:
        label, note = (
            f"Play as {game.named(mention(lodger.ref, lodger.hero.name))}",
            "You wait here meanwhile",
        )
        yield Move(
            "change-hero", label, do(_change, game, lodger), note, "users", "quick", refusal, role="retire"
        )


def _refusal(game: Game) -> str:
    """Nobody waits while in debt, so there is only ever one loan to keep track of."""
    green = game.hero.xp_earned < stake.XP_TO_KEEP
    return f"The inn keeps a room only for those who have earned {stake.XP_TO_KEEP} XP." if green else ""


def _join(ref: Referee, game: Game, class_: str) -> None:
    game.pop()
    name = roll_name(Random(ref.pick("lodger", range(10**9))), game.ruleset)
    hero, waiting = create_hero(name, class_, ruleset=game.ruleset), game.hero_name
    hero.first_day = game.hero.day
    _take_over(game, hero_ref(game.generation + 1), hero)
    stake.lend(ref, game)
    ref.chronicle(
        "lodger.joined", hero=game.hero_name, calling=hero.calling, place=game.place_name, other=waiting
    )


def _change(ref: Referee, game: Game, lodger: Lodger) -> None:
    waiting = game.hero_name
    _take_over(game, lodger.ref, lodger.hero.copy())
    game.campaign.quests += lodger.quests
    ref.chronicle("lodger.changed", hero=game.hero_name, place=game.place_name, other=waiting)


def _take_over(game: Game, ref: Ref, hero: Hero) -> None:
    campaign, last = game.campaign, game.hero
    if shop := campaign.shop:
        # Each hero's deeds bring custom once, however often they change places.
        fresh = shop.new_custom(last.foes_beaten, game.generation)
        campaign.shop = replace(
            shop, custom=shop.custom + fresh, generation=game.generation, deeds=hero.foes_beaten
        )
    personal = tuple(quest for quest in campaign.quests if quest.personal)
    campaign.lodger = Lodger(game.hero_ref, last.copy(), campaign.hex, personal)
    campaign.quests = tuple(quest for quest in campaign.quests if not quest.personal)
    campaign.playing, campaign.inn_nights = ref, 0
    hero.day, game.hero = last.day, hero
