"""Whether a scene or a choice is open to this hero."""

from collections.abc import Callable

from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.content.ruleset import Ruleset, cached_in_ruleset
from rules.story.cast import roster
from rules.story.scenes import counts
from rules.story.scenes.schema import Needs, Scene


def met(game: Game, needs: Needs, who: Person | None = None) -> bool:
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
        and not (needs.alone and roster.companion_part(game))
        and _true_of(game, needs, who)
        and (game.campaign.rules.adventures or not needs.adventures)
        and all(counts.read(game, name) >= least for name, least in needs.at_least.items())
        and all(counts.read(game, name) < limit for name, limit in needs.under.items())
    )


def met_as_another_class(game: Game, needs: Needs, who: Person | None = None) -> bool:
    """For 1 XP, a hero can act as any class on one occasion."""
    return bool(needs.classes or needs.abilities) and met(
        game, needs.model_copy(update={"classes": (), "abilities": ()}), who
    )


def open_among(game: Game, keys: tuple[str, ...], who: Person | None = None) -> list[Scene]:
    """A save may name a scene that has since been taken out, which is passed over."""
    return [scene for key in keys if (scene := game.ruleset[Scene].get(key)) and met(game, scene.needs, who)]


@cached_in_ruleset
def pool(ruleset: Ruleset, where: str) -> tuple[Scene, ...]:
    """A scene that carries on from another is never drawn."""
    return tuple(s for s in ruleset[Scene].values() if s.where == where and "same" not in s.who)


def _true_of(game: Game, needs: Needs, who: Person | None) -> bool:
    if not needs.personal:
        return True
    return (
        who is not None
        and (not needs.remembers or roster.recalled(game, who, needs.remembers) is not None)
        and (not needs.regard or who.regard >= needs.regard)
        and (not needs.grudge or -who.regard >= needs.grudge)
        and (not needs.local or who.home == game.campaign.hex)
        and (not needs.along or roster.companion(game) == who)
    )
