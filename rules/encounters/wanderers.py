"""Who turns up by chance."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.combat.monsters import Monster, MonsterId, band
from rules.content.ruleset import Ruleset
from rules.content.schema import Settings
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.engine.referee import Referee
from rules.hero.classes import CreatureType
from rules.text.grammar import in_turn
from rules.text.mentions import sentence
from rules.text.phrases import several
from rules.world.dungeons import wanderers
from rules.world.map import Terrain

Groups = Annotated[tuple[tuple[MonsterId, ...], ...], Field(min_length=1)]


class Wandering(Settings):
    section = "wanderers"

    # What gives them away, by the leader's type.
    signs: dict[CreatureType, tuple[str, ...]]
    # For each danger tier.
    wilds: dict[Terrain, tuple[Groups, Groups, Groups, Groups]]
    wanted: dict[MonsterId, str]


def outlaws(ids: Sequence[str], ruleset: Ruleset) -> tuple[Monster, ...]:
    """A quest's foes, under names that are worth a notice."""
    wanted = ruleset.one(Wandering).wanted
    return tuple(
        monster.called(wanted[monster.id], proper=False) if monster.id in wanted else monster
        for monster in band(ids, ruleset)
    )


def pick_wanderers(ref: Referee, game: Game, *, attacking: bool = False) -> tuple[Monster, ...]:
    """Those who are `attacking` may do harm at once, so a forecast tries each group."""
    tier, ruleset = game.tier, game.ruleset
    if game.hero.underground:
        return band(
            ref.pick("wanderers", wanderers(ruleset, game.plan.theme, tier), may_harm=attacking), ruleset
        )
    groups = [band(ids, ruleset) for ids in ruleset.one(Wandering).wilds[game.terrain][tier - 1]]
    if not game.campaign.rules.ironman:
        groups += [(resident.monster,) for resident in game.campaign.residents if resident.tier <= tier]
    return ref.pick("wanderers", groups, may_harm=attacking)


def meet_wanderers(ref: Referee, game: Game) -> None:
    monsters = pick_wanderers(ref, game)
    leader = monsters[0]
    # Animals have no pockets.
    treasure = 0 if leader.is_any(("animal", "plant")) else game.tier
    text = in_turn(game.ruleset.one(Wandering).signs[leader.types[0]], game.campaign.dealt)
    meet(ref, game, monsters, Terms(sentence(several(monsters)), text, treasure))
