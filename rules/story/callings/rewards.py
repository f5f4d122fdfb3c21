"""Choosing one reward of two or three: a relic, a knack or a lesson."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.content.schema import Content, Settings
from rules.engine.dice import Dice
from rules.engine.moves import Move, Prompt, do
from rules.engine.records import Prose
from rules.engine.referee import Referee
from rules.hero import health, pack
from rules.hero.hero import Hero
from rules.hero.items import ItemId
from rules.hero.traits import ConditionId, ConditionKind
from rules.text.mentions import sentence

_CLAIMED = "relics-claimed"
_SHOWN = 3


class Rewards(Content):
    items: tuple[ItemId, ...] = ()
    # Conditions that never end.
    knacks: tuple[ConditionId, ...] = ()


class Relics(Settings):
    section = "relics"

    # How many jobs must have been done for each choice.
    after_jobs: tuple[int, ...]
    items: tuple[ItemId, ...]


@dataclass(kw_only=True)
class Rewarding(Activity):
    kind: Literal["rewarding"] = "rewarding"
    giver: Prose
    text: Prose
    items: Annotated[tuple[ItemId, ...], Field(max_length=_SHOWN)] = ()
    knacks: Annotated[tuple[ConditionId, ...], Field(max_length=_SHOWN)] = ()

    def prompt(self, game: Game) -> Prompt:
        return Prompt("scene", game.place_name, "One, and only one", self.text, self._moves(game, game.hero))

    def _moves(self, game: Game, hero: Hero) -> Iterator[Move]:
        for item in map(hero.item, self.items):
            act, note = do(self._take_item, game, item.kind), f"{item.effect}. Weighs {item.weight}"
            yield Move(
                f"reward:{item.kind}", item.name, act, note, item.type.icon, role="take", about=item.ref
            )
        for knack in (hero.ruleset[ConditionKind][key] for key in self.knacks):
            act, note = do(self._take_knack, game, knack), f"{sentence(knack.effect)}, for good"
            yield Move(f"reward:{knack.id}", knack.name, act, note, "sparkles", role="take", about=knack.ref)

    def _take_item(self, ref: Referee, game: Game, kind: str) -> None:
        game.pop()
        item = game.hero.item(kind)
        pack.add(game.hero, item)
        stowed = game.hero.items[-1]
        spare = bool(item.type.worn_as) and stowed.place != "worn"
        if spare and not (game.hero.gear.hampered(item) or pack.fatal(game.hero, stowed, "worn")):
            # It was chosen to be used.
            pack.put(game.hero, stowed, "worn")
            spare = False
        ref.note("reward.packed" if spare else "reward.taken", item=item)
        ref.chronicle("reward.relic", item=item, giver=self.giver, place=game.place_name)

    def _take_knack(self, ref: Referee, game: Game, knack: ConditionKind) -> None:
        game.pop()
        health.afflict(ref, game.hero, knack.id)
        ref.chronicle("reward.knack", knack=knack, giver=self.giver, place=game.place_name)


def jobs_to_relic(game: Game) -> int | None:
    """None once every choice has been made."""
    ahead = game.ruleset.one(Relics).after_jobs[max(0, game.campaign.tallies.get(_CLAIMED, 0)) :]
    return max(0, ahead[0] - game.campaign.quests_done) if ahead and _on_offer(game) else None


def offer_relics(ref: Referee, game: Game) -> None:
    game.push(Rewarding(giver=game.place_name, text=game.say("reward.chest"), items=_on_offer(game)))
    game.campaign.tally(_CLAIMED, 1)


def _on_offer(game: Game) -> tuple[str, ...]:
    """No relic is shown twice in a campaign."""
    dice, start = Dice(game.world.seed), _SHOWN * game.campaign.tallies.get(_CLAIMED, 0)
    dealt = dice.shuffled(game.ruleset.one(Relics).items, "relic ")
    return tuple(dealt[start : start + _SHOWN])
