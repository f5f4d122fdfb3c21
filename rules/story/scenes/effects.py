"""Everything that an outcome can do. Effects happen in the order of these classes.

To add one, write its class at its place in that order: its fields, `apply`, and `foresee` if the button
should tell of it. A list takes `FailFast`, since a campaign file can hold an outcome and may be a flood.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import FailFast, Field, model_validator

from rules.campaign import calendar, fog, today
from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.campaign.things import JobKind, Person
from rules.combat.monsters import MOST_FOES, Monster, MonsterId, band
from rules.combat.traps import Trap, TrapId
from rules.content.schema import Content
from rules.encounters.hazard import meet_trap
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Trouble
from rules.engine.words import slug
from rules.hero import growth, health, pack
from rules.hero.classes import Ability, AbilityId, Energy, SpellId
from rules.hero.health import Harm
from rules.hero.items import Item, ItemId, MakeId, phrases
from rules.hero.traits import ConditionId, ConditionKind
from rules.story import clocks
from rules.story.cast import roster
from rules.story.cast.foes import stat_block, with_past
from rules.story.quests import edges, log, notices, progress
from rules.story.quests.edges import EdgeId, LairEdge
from rules.story.scenes import counts
from rules.story.scenes.counts import ClockId
from rules.story.scenes.henchfreaks import Troupes, roll_henchfreaks
from rules.story.scenes.outcome import Effect, Link, Outcome, Prospect, Setting, links
from rules.text.grammar import listed, tally
from rules.text.mentions import ref_of
from rules.text.phrases import several
from rules.treasure.loot import find_treasure
from rules.treasure.tables import FIRST_TABLE, TableId
from rules.world.map import Site

_KILLERS = {"falling": "a fall", "cold": "the cold"}


class Tell(Effect):
    """For the stage, in the second person."""

    when = "always"
    text: str = ""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.text and ref.attended:
            ref.tell("scene.outcome", words=at.words(game, self.text), **at.subjects(game))


class PassDays(Effect):
    days: Annotated[int, Field(ge=0, le=30)] = 0

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.days:
            calendar.pass_days(ref, game, self.days)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lose(Amounts(days=self.days))


class SpendPoints(Effect):
    """From the day's reserve. Only "trail" scenes are sure to be met by a hero who has one."""

    points: Annotated[float, Field(ge=0, le=6, multiple_of=0.5)] = 0

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        today.spend(game, round(self.points * POINT))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lose(Amounts(points=self.points))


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
    take: Annotated[tuple[ItemId, ...], FailFast()] = ()

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        for kind in self.take:
            if (lost := game.hero.find(kind)) and not pack.fatal(game.hero, lost):
                pack.remove(game.hero, lost)
                ref.note("scene.item-lost", item=lost)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        for item in filter(None, map(game.hero.find, dict.fromkeys(self.take))):
            prospect.troubles.append(Trouble("item", item.noun, (item.ref,)))


class Give(Effect):
    give: Annotated[tuple[ItemId, ...], FailFast()] = ()
    # Worked into the first item.
    make: MakeId | None = None

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        gifts = []
        for place, kind in enumerate(self.give):
            item = Item(kind, None if place else self.make, ruleset=game.ruleset)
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


class Remember(Effect):
    codeword: str = ""
    forget: str = ""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        game.hero.codewords = (game.hero.codewords | {self.codeword}) - {self.forget, ""}

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lingers |= bool(self.codeword)

    def provides(self) -> Iterable[Link]:
        return links("codeword", "codeword", [self.codeword])

    def relies_on(self) -> Iterable[Link]:
        return links("forget", "codeword", [self.forget])


class Entitle(Effect):
    title: Annotated[str, Field(min_length=1)]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        growth.entitle(ref, game.hero, self.title)


class StartClock(Effect):
    starts: ClockId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        counts.start_clock(ref, game, self.starts)


class Tally(Effect):
    """Adds to each of these tallies or clocks."""

    tally: Mapping[str, int] = {}

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        for name, change in self.tally.items():
            counts.add(ref, game, name, change)

    def provides(self) -> Iterable[Link]:
        return links("tally", "tally or clock", self.tally)


class StopClock(Effect):
    stops: ClockId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        clocks.stop(ref, game, self.stops)


class Reveal(Effect):
    # "around": the hexes within two, or this level's secret doors.  "rumour": a site not yet known.
    reveal: Literal["around", "rumour"]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.reveal == "rumour":
            fog.hear_rumour(ref, game)
        elif game.hero.underground:
            self._secret_doors(ref, game)
        else:
            fog.look_around(game, 2)
            ref.note("scene.country-mapped")

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("directions")

    def _secret_doors(self, ref: Referee, game: Game) -> None:
        rooms = game.plan.rooms
        level = rooms[game.campaign.room or 0].level
        secrets = [door for door in game.plan.doors if door.kind == "secret" and rooms[door.a].level == level]
        for door in secrets:
            game.mark(opened=door.id)
        ref.note("scene.secret-doors" if secrets else "scene.no-secret-doors")


class WinEdge(Effect):
    """Over the master of the lair where the hero is, or else of the next."""

    edge: EdgeId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if (lair := edges.next_lair(game)) is not None:
            edges.win(ref, game, lair, self.edge)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        if (lair := edges.next_lair(game)) is not None and self.edge not in edges.won(game, lair):
            prospect.win("boon")
            prospect.notes.append(f"A lair's edge: {game.ruleset[LairEdge][self.edge].name.lower()}")


class OfferJob(Effect):
    """A side quest of this kind, from the scene's person."""

    quest: JobKind

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if not ref.attended:
            return
        job = notices.make_quest(game, self.quest, f"{self.quest}-{game.campaign.turn}", at.person)
        if job and not progress.refusal(game, job):
            progress.accept(ref, game, job)
        else:
            ref.note("scene.no-job")

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("work")


class PointTo(Effect):
    """Puts on the map the site that opens this scene."""

    points_to: str

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        for site in _sites(game, self.points_to):
            fog.hear_of(game, site.hex)
            ref.note("scene.site-mapped", place=game.name_of(site.hex), way=fog.directions(game, site.hex))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("directions")

    def relies_on(self) -> Iterable[Link]:
        return [Link("points_to", "site", self.points_to)]


class Finish(Effect):
    """Marks as finished the site that opens this scene."""

    finishes: str

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        game.campaign.cleared = game.campaign.cleared.plus(site.hex for site in _sites(game, self.finishes))

    def relies_on(self) -> Iterable[Link]:
        return [Link("finishes", "site", self.finishes)]


class OpenThread(Effect):
    opens: Annotated[str, Field(min_length=1, max_length=80)]
    # No successor can take it up.
    personal: bool = False

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        log.begin_thread(ref, game, thread_id(self.opens), at.words(game, self.opens), personal=self.personal)

    def provides(self) -> Iterable[Link]:
        return [Link("opens", "thread", self.opens)]


class CloseThread(Effect):
    closes: str

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        log.close(ref, game, thread_id(self.closes))

    def relies_on(self) -> Iterable[Link]:
        return [Link("closes", "thread", self.closes)]


class Chronicle(Effect):
    """In the past tense, with no subject, and clear without the scene."""

    when = "always"
    line: str = ""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.line and ref.attended:
            words = at.words(game, self.line)
            ref.chronicle("scene.line", words=words, place=game.place_name, **at.subjects(game))


class MeetTrap(Effect):
    when = "later"
    trap: TrapId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        meet_trap(ref, game, game.ruleset[Trap][self.trap])

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.troubles.append(Trouble("trap"))


class Clash(Content):
    foes: Annotated[tuple[MonsterId, ...], FailFast()] = ()
    # How many to roll on the `henchfreaks` tables.
    henchfreaks: Count = 0
    # The first foe's own name.
    name: Annotated[str, Field(max_length=80)] = ""
    # The scene's person leads them, if the rules have given that person a stat block.
    in_person: bool = False
    # The hero may first try to sneak, talk, bribe or run.
    avoidable: bool = False
    surprised: bool = False
    no_escape: bool = False
    won: Outcome | None = None
    fled: Outcome | None = None

    @model_validator(mode="after")
    def _can_be_staged(self) -> Self:
        # Any henchfreak may bring a beast.
        if not 0 < len(self.foes) + self.in_person + 2 * self.henchfreaks <= MOST_FOES:
            raise ValueError(f"foes: a fight needs 1 to {MOST_FOES}, counting each henchfreak as two")
        if self.henchfreaks and not self.ruleset.one(Troupes).tables:
            raise ValueError("henchfreaks: no module has the [henchfreaks] tables to roll them on")
        return self


class StartFight(Effect):
    when = "later"
    fight: Clash

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        clash = self.fight
        rolled = roll_henchfreaks(ref, game.ruleset, clash.henchfreaks, at.module(game))
        who = roster.find(game, ref_of(at.person))
        if not (present := (*self._band(game, who), *rolled)):
            at.hear(ref, game, Verdict("withdrew"))
            return
        leader, *others = present
        if clash.name:
            leader = leader.called(name := at.words(game, clash.name))
            leader = with_past(game, leader, who) if who and ref_of(name) == who.ref else leader
        monsters = (leader, *others)
        surprised = clash.surprised and not game.hero.gear.unsurprised
        title = at.words(game, at.title)
        # Foes that were rolled just now could not be named on the button, so they are shown first.
        unseen = bool(clash.henchfreaks) and not clash.avoidable
        terms = Terms(
            title,
            surprised=surprised,
            no_escape=clash.no_escape,
            alert=at.foes_alert(game),
            implacable=unseen,
            blocking=True,
            steadfast=bool(clash.name),
        )
        meet(ref, game, monsters, terms, at_once=not (clash.avoidable or unseen))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        clash = self.fight
        foes = self._band(game, prospect.who)
        name = listed(filter(None, (several(foes), *tally(["henchfreak"] * clash.henchfreaks))))
        # Henchfreaks have yet to be rolled, so there is nothing to refer to.
        about = tuple(foe.ref for foe in foes)
        prospect.troubles.append(Trouble("meeting" if clash.avoidable else "fight", name, about))
        if clash.won:
            prospect.prizes |= clash.won.prospect(game, prospect.who).prizes

    def _band(self, game: Game, who: Person | None) -> tuple[Monster, ...]:
        own = stat_block(game, who) if who and self.fight.in_person else None
        return (*filter(None, [own]), *band(self.fight.foes, game.ruleset))

    def branches(self) -> Iterable[Outcome]:
        return filter(None, (self.fight.won, self.fight.fled))


class FindTreasure(Effect):
    when = "later"
    treasure: Annotated[int, Field(ge=0, le=20)] = 0
    table: TableId = FIRST_TABLE

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        find_treasure(game, at.words(game, at.title), [self.table] * self.treasure)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("treasure", self.treasure)

    def follows(self, verdict: Verdict) -> bool:
        return verdict.end == "won"


class GoTo(Effect):
    """The first of these scenes whose needs are met or, with `shuffle`, any of them. It must come last."""

    when = "later"
    goto: Annotated[tuple[str, ...], FailFast()] = ()
    shuffle: bool = False

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        at.go_on(ref, game, self.goto, shuffle=self.shuffle)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.goes_on = bool(self.goto)

    def follows(self, verdict: Verdict) -> bool:
        return verdict.end in ("won", "bribed")

    def relies_on(self) -> Iterable[Link]:
        return links("goto", "scene", self.goto)


def thread_id(title: str) -> str:
    """From the title as its module wrote it, which no renaming changes."""
    return slug(title)


def _sites(game: Game, scene: str) -> list[Site]:
    """An imported map may have none."""
    return [site for site in game.sites if site.scene == scene]
