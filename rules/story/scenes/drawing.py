"""Choosing the next scene, and who is in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.campaign.campaign import Awaited
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.combat.monsters import band, experience_of
from rules.content.ruleset import Ruleset
from rules.engine.referee import Referee
from rules.story.cast import roster
from rules.story.cast.parts import CastRules
from rules.story.scenes.effects.cast import Depart, Impress
from rules.story.scenes.effects.encounters import StartFight
from rules.story.scenes.effects.hero import ChangeFortune
from rules.story.scenes.needs import met, pool
from rules.story.scenes.schema import Scene
from rules.world.chance import Chance

_TIERS = (1, 2, 3, 4)
# An awaited scene takes any occasion of its sort.
_OCCASIONS = {"city": "town", "trail": "wilds", "landmark": "wilds"}


class Drawn(NamedTuple):
    scene: Scene
    who: Person | None = None
    # The id of the memory that brought it about.
    memory: str = ""


@dataclass(frozen=True)
class Deck:
    """What can be worked out about a ruleset's scenes once."""

    # Those that begin an arc.
    openers: frozenset[str]
    tiers: Mapping[str, tuple[int, ...]]

    @classmethod
    def load(cls, ruleset: Ruleset) -> Self:
        scenes = ruleset[Scene].values()
        leading = (s for s in scenes if any(isinstance(e, Impress) and e.next for e in s.all_effects()))
        openers = frozenset(scene.id for scene in leading if "same" not in scene.who)
        return cls(openers, {scene.id: _suited_tiers(ruleset, scene) for scene in scenes})


def draw(ref: Referee, game: Game, where: str) -> Drawn | None:
    """One not yet played, new to the player if possible. Once those run out, one of the stalest third."""
    deck, casting, campaign = game.ruleset.one(Deck), game.ruleset.one(CastRules), game.campaign
    played = {scene: at for at, scene in enumerate(campaign.played)}
    withheld = withheld_arcs(game)
    fitting = [
        scene
        for scene in pool(game.ruleset, where)
        if game.tier in deck.tiers[scene.id]
        and scene.id not in withheld
        and _suits_place(game, scene, where)
        and not (scene.id in played and (scene.once or scene.id in deck.openers))
        and (any(_actors(game, scene)) if scene.who else met(game, scene.needs))
    ]
    choices = [scene for scene in fitting if scene.id not in played]
    openers = [scene for scene in choices if scene.id in deck.openers]
    if openers and len(campaign.awaited) < casting.most_arcs:
        odds = casting.opening_odds if _unseen(game, openers) else casting.familiar_opening_odds
        choices = openers if ref.one_in(odds, "an arc begins") else choices
    choices = _unseen(game, choices) or choices
    if not choices:
        choices = sorted(fitting, key=lambda scene: played[scene.id])[: len(fitting) // 3 + 1]
    if not choices:
        return None
    scene = ref.pick("scene", choices)
    return Drawn(scene, cast(ref, game, scene))


def withheld_arcs(game: Game) -> list[str]:
    """Those kept for another campaign. The seed chooses, and what the player has met goes first."""
    casting = game.ruleset.one(CastRules)
    shuffled = Chance(game.world.seed, "arcs").shuffled(casting.arcs)
    return sorted(shuffled, key=lambda key: f"scene/{key}" in game.campaign.familiar)[casting.arcs_dealt :]


def cast(ref: Referee, game: Game, scene: Scene) -> Person | None:
    actors = list(_actors(game, scene))
    return ref.pick("who", actors) if actors else None


def take_awaited(game: Game, where: str) -> Drawn | None:
    """The scene that has waited longest for such a place. Those that can no longer happen are let go."""
    campaign, day = game.campaign, game.hero.day
    patience = game.ruleset.one(CastRules).patience
    for each in sorted((each for each in campaign.awaited if each.day <= day), key=lambda each: each.day):
        person = roster.find(game, each.who)
        lapsed = person is None or person.status != "about" or day > each.day + patience
        scene = None if lapsed else _ready(game, each, person, where)
        if lapsed or scene:
            campaign.awaited = tuple(other for other in campaign.awaited if other != each)
        if scene:
            return Drawn(scene, person, each.memory)
    return None


def reopen_arcs(game: Game) -> None:
    """For a successor, who may begin again any arc that is not marked `once`."""
    openers, scenes = game.ruleset.one(Deck).openers, game.ruleset[Scene]
    game.campaign.played = tuple(k for k in game.campaign.played if k not in openers or scenes[k].once)


def _ready(game: Game, awaited: Awaited, person: Person | None, where: str) -> Scene | None:
    scenes = filter(None, map(game.ruleset[Scene].get, awaited.scenes))
    scene = next((scene for scene in scenes if met(game, scene.needs, person)), None)
    if scene is None or not _suits_place(game, scene, where):
        return None
    anywhere = scene.where == "story" and not game.hero.underground
    return (
        scene
        if anywhere or _OCCASIONS.get(scene.where, scene.where) == _OCCASIONS.get(where, where)
        else None
    )


def _actors(game: Game, scene: Scene) -> Iterator[Person]:
    """Somebody in the middle of one arc does not begin another.

    An arc may kill its person, or need their part, so the player's people are cast only outside them.
    """
    opener = scene.id in game.ruleset.one(Deck).openers
    busy = {each.who for each in game.campaign.awaited} if opener else ()
    yield from (
        p for p in roster.candidates(game, scene.who) if p.ref not in busy and met(game, scene.needs, p)
    )
    if scene.who and not opener and not any(isinstance(each, Depart) for each in scene.all_effects()):
        for person in roster.neighbours(game):
            if any(roster.can_play(game, person, role) for role in scene.who) and met(
                game, scene.needs, person
            ):
                yield person


def _suits_place(game: Game, scene: Scene, where: str) -> bool:
    theme = game.plan.theme if game.hero.underground else None
    # Land scenes that name no terrain would read oddly in a boat.
    any_terrain = where != "wilds" or game.terrain != "water"
    return (
        (game.terrain in scene.terrain if scene.terrain else any_terrain)
        and (not scene.themes or theme in scene.themes)
        and (not scene.districts or game.campaign.district in scene.districts)
    )


def _unseen(game: Game, scenes: list[Scene]) -> list[Scene]:
    return [scene for scene in scenes if scene.ref not in game.campaign.familiar]


def _suited_tiers(ruleset: Ruleset, scene: Scene) -> tuple[int, ...]:
    """Of those that it names, the ones that its foes and its gold suit. Towns are safe wherever they are."""
    named = scene.tiers or _TIERS
    if scene.where in ("town", "city"):
        return named
    casting, effects = ruleset.one(CastRules), list(scene.all_effects())
    bands = [each.fight.foes for each in effects if isinstance(each, StartFight) and each.fight.foes]
    worths = [experience_of(band(foes, ruleset)) for foes in bands]
    gold = max((each.gold for each in effects if isinstance(each, ChangeFortune)), default=0)

    def suits(tier: int) -> bool:
        least, most = casting.foes_worth[tier - 1]
        petty = tier == _TIERS[-1] and 0 < gold <= casting.petty_gold
        return not petty and (not worths or least <= max(worths) <= most)

    return tuple(filter(suits, named)) or named
