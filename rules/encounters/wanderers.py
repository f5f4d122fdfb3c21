"""Who turns up by chance."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.combat.monsters import MONSTERS, Monster, MonsterId, band, describe
from rules.content.ruleset import STANDARD
from rules.content.schema import Settings
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.referee import Referee
from rules.hero.classes import CreatureType
from rules.text.mentions import sentence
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


WANDERING = STANDARD.one(Wandering)
_WANTED = {key: MONSTERS[key].called(name, proper=False) for key, name in WANDERING.wanted.items()}


def outlaws(ids: Sequence[str]) -> tuple[Monster, ...]:
    """A quest's foes, under names that are worth a notice."""
    return tuple(_WANTED.get(key, MONSTERS[key]) for key in ids)


def pick_wanderers(ref: Referee, game: Game) -> tuple[Monster, ...]:
    tier = game.tier
    if game.hero.underground:
        return band(ref.pick("wanderers", wanderers(game.plan.theme, tier)))
    groups = [band(ids) for ids in WANDERING.wilds[game.terrain][tier - 1]]
    if not game.campaign.rules.ironman:
        groups += [(resident.monster,) for resident in game.campaign.residents if resident.tier <= tier]
    return ref.pick("wanderers", groups)


def meet_wanderers(ref: Referee, game: Game) -> None:
    monsters = pick_wanderers(ref, game)
    leader = monsters[0]
    # Animals have no pockets.
    treasure = 0 if leader.is_any(("animal", "plant")) else game.tier
    text = ref.pick("sign", WANDERING.signs[leader.types[0]])
    game.push(Meeting(monsters=monsters, terms=Terms(sentence(describe(monsters)), text, treasure)))
