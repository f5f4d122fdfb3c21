"""What an outcome can do to the hero's sheet."""

from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.game import Game
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Trouble
from rules.hero import growth, health, pack
from rules.hero.classes import Ability, AbilityId, Energy, SpellId
from rules.hero.health import Harm
from rules.hero.items import ItemId, MakeId, phrases
from rules.hero.traits import ConditionId, ConditionKind
from rules.story.scenes.outcome import Effect, Prospect, Setting
from rules.text.grammar import listed

_KILLERS = {"falling": "a fall", "cold": "the cold"}


class Hurt(Effect):
    harm: Count = 0
    energy: Energy | None = None
    strain: Count = 0
    # It follows "Killed by" in the epitaph: "a tank".
    cause: str = ""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.harm or self.strain:
            cause = at.words(game, self.cause) or self._usual_cause()
            health.hurt(ref, game.hero, Harm(cause, "scene.harm", self.harm, self.strain, self.energy))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lose(Amounts(self.harm, self.strain))

    def _usual_cause(self) -> str:
        if self.energy:
            return _KILLERS.get(self.energy, self.energy)
        return "one injury too many" if self.harm else "sheer exhaustion"


class Restore(Effect):
    heal: Count = 0
    # In place of `heal`: every wound for a hero above half Vitality, or else half as much again as they have.
    soak: bool = False
    calm: Count = 0

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        hero, heal = game.hero, self.heal
        if self.soak:
            heal = hero.wounds if 2 * hero.vitality > hero.max_vitality else (hero.vitality + 1) // 2
        health.restore(ref, hero, heal, self.calm)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        hero = game.hero
        heal = (self.heal + hero.half_healed) // 2 if hero.gear.half_healing else self.heal
        prospect.mends = Amounts(min(heal, hero.healable), min(self.calm, hero.max_will - hero.will))
        prospect.win("healing", (self.heal or self.soak) and hero.healable)
        prospect.win("will", self.calm and hero.strain)


class ChangeFortune(Effect):
    # Gold and Fate may be negative, and stop at 0.
    gold: int = 0
    gems: Count = 0
    fate: int = 0

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        hero = game.hero
        gain, loss = Amounts(gold=max(0, self.gold), gems=self.gems, fate=max(0, self.fate)), self._loss()
        loss = Amounts(gold=min(loss.gold, hero.gold), fate=min(loss.fate, hero.fate))
        hero.gold += gain.gold - loss.gold
        hero.gems += gain.gems
        hero.fate += gain.fate - loss.fate
        if loss:
            ref.note("scene.lost", loss=loss)
        if gain:
            ref.note("scene.gained", gain=gain)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lose(self._loss())
        prospect.win("gold", self.gold > 0)
        prospect.win("gems", self.gems)
        prospect.win("fate", self.fate > 0)

    def _loss(self) -> Amounts:
        return Amounts(gold=max(0, -self.gold), fate=max(0, -self.fate))


class Earn(Effect):
    xp: Count = 0

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        growth.earn(ref, game.hero, self.xp)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("xp", self.xp)


class Take(Effect):
    take: tuple[ItemId, ...] = ()

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        for kind in self.take:
            if (lost := game.hero.find(kind)) and not pack.fatal(game.hero, lost):
                pack.remove(game.hero, lost)
                ref.note("scene.item-lost", item=lost)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        for item in filter(None, map(game.hero.find, dict.fromkeys(self.take))):
            prospect.troubles.append(Trouble("item", item.noun, (item.ref,)))


class Give(Effect):
    give: tuple[ItemId, ...] = ()
    # Worked into the first item.
    make: MakeId | None = None

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        gifts = []
        for place, kind in enumerate(self.give):
            item = game.hero.item(kind, None if place else self.make)
            if pack.second_animal(game.hero, item):
                ref.note("scene.second-animal", item=item)
            else:
                pack.add(game.hero, item)
                gifts.append(item)
        if gifts:
            ref.note("scene.items-gained", items=gifts, what=listed(phrases(gifts)))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("food", "food" in self.give)
        prospect.win("gear", set(self.give) - {"food", "empty-waterskin"})


class Learn(Effect):
    learn: AbilityId | None = None
    learn_spell: SpellId | None = None

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.learn:
            growth.learn(ref, game.hero, self.learn)
        if self.learn_spell:
            growth.learn_spell(ref, game.hero, self.learn_spell)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        if self.learn:
            prospect.notes.append(f"Learn {game.ruleset[Ability][self.learn].name.lower()}")
            prospect.win("training", not game.hero.has(self.learn))
        prospect.win("spell", self.learn_spell and self.learn_spell not in game.hero.spells)

    def known(self, game: Game) -> bool:
        return bool(self.learn and game.hero.has(self.learn)) or self.learn_spell in game.hero.spells


class Afflict(Effect):
    """With a boon, as well as with an ailment."""

    condition: ConditionId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        health.afflict(ref, game.hero, self.condition)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        kind = game.ruleset[ConditionKind][self.condition]
        prospect.win("boon", kind.is_boon)
        if kind.traits.hinders or kind.sort == "fatigue":
            name = kind.name.lower()
            plight = f"a hindrance ({name})" if kind.traits.hinders else f"being {name}"
            prospect.troubles.append(Trouble("condition", plight, (kind.ref,)))


class Cure(Effect):
    cure: Literal["disease", "curse"]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        for ailment in health.ailments(game.hero, self.cure):
            health.relieve(ref, game.hero, ailment)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("cure", health.ailments(game.hero, self.cure))


class Entitle(Effect):
    title: Annotated[str, Field(min_length=1)]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        growth.entitle(ref, game.hero, self.title)
