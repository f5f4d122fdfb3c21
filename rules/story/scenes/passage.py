"""The interpreter: a scene on the stage, and the things that follow from a choice."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign.activity import Activity, Verdict
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.engine.moves import Group, Move, Prompt, do
from rules.engine.records import Prose
from rules.engine.referee import Referee
from rules.engine.words import slug
from rules.hero import magic, pack, rolls
from rules.story import people
from rules.story.cast import bonds, roster, words
from rules.story.scenes import counts, drawing, needs, stakes
from rules.story.scenes.effects.encounters import StartFight
from rules.story.scenes.naming import with_people
from rules.story.scenes.outcome import Effect, Outcome
from rules.story.scenes.schema import Choice, Scene
from rules.text.mentions import ref_of
from rules.text.phrases import Value


@dataclass(kw_only=True)
class Passage(Activity):
    kind: Literal["passage"] = "passage"
    scene: str
    # The reference of whoever was cast in it.
    who: str = ""

    def prompt(self, game: Game) -> Prompt:
        scene = game.ruleset[Scene][self.scene]
        # A save may be older than its scene's role.
        who = roster.find(game, self.who) or next(roster.candidates(game, scene.who), None)
        facts = tuple(_figure(label, counts.read(game, name)) for name, label in scene.shows.items())
        if who and (who.part or who.home) and who.trade:
            facts += ((f"{game.named(who.name)}, {who.trade}", words.regard(who)),)
        site = game.site
        outside = site and (
            scene.where in ("wilds", "trail") or (site.kind == "dungeon" and not game.hero.underground)
        )
        kicker = f"Near {game.place_name}" if outside else game.place_name
        title, text = with_people(game, scene, scene.title, who), with_people(game, scene, scene.text, who)
        return Prompt("scene", kicker, title, text, self._moves(game, scene, who), facts)

    def _moves(self, game: Game, scene: Scene, who: Person | None) -> Iterator[Move]:
        hero = game.hero
        for at, choice in enumerate(scene.choices):
            if choice.pay.spell and not stakes.cheapest_casting(hero, choice.pay.spell):
                continue
            group: Group = "main"
            if not needs.met(game, choice.needs, who):
                if not (hero.xp and needs.met_as_another_class(game, choice.needs, who)):
                    continue
                group, choice = "quick", choice.dearer(xp=1)
            at_stake, notes = stakes.weigh(game, choice, who)
            if group == "quick":
                notes.insert(0, "As another class would")
            yield Move(
                f"choice:{at}",
                with_people(game, scene, choice.label, who),
                do(_choose, game, scene, choice, who),
                note=with_people(game, scene, ". ".join(notes), who),
                group=group,
                refusal=stakes.cannot_pay(game, choice),
                role="choice",
                stakes=at_stake,
                target=at,
                about=scene.ref,
            )


@dataclass(kw_only=True)
class Sequel(Activity):
    """The rest of an outcome, waiting under its trap or fight. A copy, so that content can change."""

    kind: Literal["sequel"] = "sequel"
    outcome: Outcome
    title: Prose
    person: Prose = ""
    # It may since have been taken out of its module.
    scene: str = ""
    fighting: bool = False

    def unfold(self, ref: Referee, game: Game) -> None:
        """What happens at once does so, and it waits on the stack with the rest."""
        for effect in self.outcome.effects:
            if effect.when == "always" or (effect.when == "now" and game.hero.alive):
                effect.apply(ref, game, self)
        self._keep(effect for effect in self.outcome.effects if effect.when == "later")
        game.push(self)

    def resume(self, ref: Referee, game: Game) -> None:
        """One effect at a time. A fight stays on the list until its end has been heard."""
        game.needs_resume = True
        if not self.outcome.effects:
            game.pop()
            return
        first, *rest = self.outcome.effects
        self.fighting = isinstance(first, StartFight)
        if not self.fighting:
            self._keep(rest)
        first.apply(ref, game, self)

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        if game.hero.underground and game.stack[0] is not self:
            # The dungeon hears a fight, whatever started it.
            game.stack[0].hear(ref, game, verdict)
        fought = self.outcome.find(StartFight)
        if not (self.fighting and fought):
            return
        self.fighting = False
        self._keep(each for each in self.outcome.effects if each is not fought and each.follows(verdict))
        flight, tallies = self._flight(game), game.campaign.tallies
        others = {name: count for name, count in tallies.items() if name != flight}
        game.campaign.tallies = {**others, flight: 1} if verdict.end == "fled" else others
        if after := {"won": fought.fight.won, "fled": fought.fight.fled}.get(verdict.end):
            replace(self, outcome=after).unfold(ref, game)

    def words(self, game: Game, text: str) -> str:
        scene = game.ruleset[Scene].get(self.scene)
        return with_people(game, scene, text, self._who(game)) if scene else text

    def module(self, game: Game) -> str:
        scene = game.ruleset[Scene].get(self.scene)
        return scene.module if scene else ""

    def subjects(self, game: Game) -> Mapping[str, Value]:
        both = {"scene": game.ruleset[Scene].get(self.scene), "person": self.person}
        return {name: subject for name, subject in both.items() if subject}

    def foes_alert(self, game: Game) -> bool:
        return bool(game.campaign.tallies.get(self._flight(game)))

    def go_on(self, ref: Referee, game: Game, scenes: tuple[str, ...], *, shuffle: bool) -> None:
        game.pop()
        who = self._who(game)
        if onward := needs.open_among(game, scenes, who):
            scene = ref.pick("goto", onward) if shuffle else onward[0]
            open_scene(ref, game, scene, who if "same" in scene.who else None)

    def _who(self, game: Game) -> Person | None:
        scene = game.ruleset[Scene].get(self.scene)
        return roster.find(game, ref_of(self.person)) if scene and scene.who else None

    def _flight(self, game: Game) -> str:
        """The tally kept while this hero has run from the scene's foes, who will be ready next time."""
        return f"fled-{slug(self.title)}-{game.generation}"

    def _keep(self, effects: Iterable[Effect]) -> None:
        self.outcome = self.outcome.model_copy(update={"effects": tuple(effects)})


def _figure(label: str, count: int) -> tuple[str, str]:
    name, _, most = label.partition(", of ")
    return (name, f"{count} of {most}") if most else (label, str(count))


def open_scene(ref: Referee, game: Game, scene: Scene, who: Person | None = None, memory: str = "") -> None:
    """Without `who`, it is cast afresh. `memory` is the id of what they remember that brought it about."""
    campaign = game.campaign
    scene = next(iter(needs.open_among(game, scene.instead, who)), scene)
    who = (who or drawing.cast(ref, game, scene)) if scene.who else None
    if scene.who and who is None:
        return
    campaign.played = (*(key for key in campaign.played if key != scene.id), scene.id)
    if scene.person:
        people.meet(ref, game, scene.person.id, scene.person.name)
    if who:
        people.meet(ref, game, who.id, who.called)
        open_ = (choice.needs for choice in scene.choices if needs.met(game, choice.needs, who))
        asked = (memory, *scene.needs.remembers, *(key for each in open_ for key in each.remembers))
        if cause := roster.recalled(game, who, (memory,)) or roster.recalled(game, who, asked):
            bonds.tell_why(ref, who, cause)
    game.push(Passage(scene=scene.id, who=who.ref if who else ""))
    if _only_leads_to_a_meeting(scene):
        ref.tell("scene.outcome", words=with_people(game, scene, scene.text, who), scene=scene)
        _choose(ref, game, scene, scene.choices[0], who)


def _only_leads_to_a_meeting(scene: Scene) -> bool:
    """Then the meeting is the choice. Foes who strike at once are still seen first."""
    match scene.choices:
        case (Choice(then=Outcome(effects=(StartFight() as only,))) as choice,):
            return only.fight.avoidable and choice.always_open and not (choice.test or choice.luck)
    return False


def open_awaited(ref: Referee, game: Game, where: str) -> bool:
    drawn = drawing.take_awaited(game, where)
    if drawn:
        open_scene(ref, game, *drawn)
    return drawn is not None


def draw_scene(ref: Referee, game: Game, where: str) -> bool:
    """An arc that is under way comes before anything new."""
    if open_awaited(ref, game, where):
        return True
    drawn = drawing.draw(ref, game, where)
    if drawn:
        open_scene(ref, game, *drawn)
    return drawn is not None


def _choose(ref: Referee, game: Game, scene: Scene, choice: Choice, who: Person | None) -> None:
    hero, price = game.hero, choice.pay
    game.pop()
    hero.gold -= price.gold
    hero.xp -= price.xp
    hero.strain += price.will
    if price.item and not stakes.companion_supplies(game, price.item):
        pack.spend(hero, price.item)
    if price.spell and (casting := stakes.cheapest_casting(hero, price.spell)):
        magic.cast(ref, hero, casting)
    passed = True
    if choice.test and not stakes.free_pass(hero, choice.test):
        passed = rolls.attempt(ref, hero, stakes.test_for(hero, choice.test))
    elif choice.luck:
        passed = rolls.fate(ref, hero, "scene.luck-roll", choice.luck, two_edged=True)
    if game.stack and not passed:
        game.stack[-1].hear_of_failure()
    outcome = choice.then if passed or not choice.fail else choice.fail
    person = people.person(game, scene.person.id, scene.person.name) if scene.person else ""
    Sequel(outcome=outcome, title=scene.title, person=who.name if who else person, scene=scene.id).unfold(
        ref, game
    )
