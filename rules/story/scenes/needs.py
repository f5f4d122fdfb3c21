"""Whether a scene or a choice is open to this hero, and drawing a scene that is."""

from collections.abc import Callable
from functools import lru_cache

from rules.campaign.game import Game
from rules.content.ruleset import Ruleset
from rules.engine.referee import Referee
from rules.story.scenes import counts
from rules.story.scenes.schema import Needs, Scene


def met(game: Game, needs: Needs) -> bool:
    if not needs.model_fields_set:
        return True
    hero = game.hero
    any_of: tuple[tuple[tuple[str, ...], Callable[[str], object]], ...] = (
        (needs.classes, hero.class_.__eq__),
        (needs.abilities, hero.has),
        (needs.items, hero.find),
        (needs.codewords, hero.codewords.__contains__),
        (needs.conditions, hero.suffers),
    )
    return (
        all(any(map(holds, wanted)) for wanted, holds in any_of if wanted)
        and hero.codewords.isdisjoint(needs.lacks)
        and (bool(hero.titles) or not needs.titled)
        and hero.gold >= needs.gold
        and (game.campaign.rules.adventures or not needs.adventures)
        and all(counts.read(game, name) >= least for name, least in needs.at_least.items())
        and all(counts.read(game, name) < limit for name, limit in needs.under.items())
    )


def met_as_another_class(game: Game, needs: Needs) -> bool:
    """For 1 XP, a hero can act as any class on one occasion."""
    return bool(needs.classes or needs.abilities) and met(
        game, needs.model_copy(update={"classes": (), "abilities": ()})
    )


def open_among(game: Game, keys: tuple[str, ...]) -> list[Scene]:
    """A save may name a scene that has since been taken out, which is passed over."""
    return [scene for key in keys if (scene := game.ruleset[Scene].get(key)) and met(game, scene.needs)]


@lru_cache(maxsize=64)
def pool(ruleset: Ruleset, where: str) -> tuple[Scene, ...]:
    return tuple(scene for scene in ruleset[Scene].values() if scene.where == where)


def draw(ref: Referee, game: Game, where: str) -> Scene | None:
    """One not yet played or, once those run out, one of the stalest third."""
    theme = game.plan.theme if game.hero.underground else None
    terrain, tier, district = game.terrain, game.tier, game.campaign.district
    played = {scene: at for at, scene in enumerate(game.campaign.played)}
    # Land scenes that name no terrain would read oddly in a boat.
    any_terrain = where != "wilds" or terrain != "water"
    fitting = [
        scene
        for scene in pool(game.ruleset, where)
        if (terrain in scene.terrain if scene.terrain else any_terrain)
        and (not scene.tiers or tier in scene.tiers)
        and (not scene.themes or theme in scene.themes)
        and (not scene.districts or district in scene.districts)
        and not (scene.once and scene.id in played)
        and met(game, scene.needs)
    ]
    choices = [scene for scene in fitting if scene.id not in played]
    if not choices:
        choices = sorted(fitting, key=lambda scene: played[scene.id])[: len(fitting) // 3 + 1]
    return ref.pick("scene", choices) if choices else None
