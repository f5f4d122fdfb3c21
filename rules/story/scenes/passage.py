"""The interpreter: a scene on the stage, and the things that follow from a choice."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainSerializer

from rules.campaign.game import Activity, Game, Verdict
from rules.combat.monsters import band
from rules.combat.traps import TRAPS
from rules.encounters.battle import join_battle
from rules.encounters.hazard import meet_trap
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.moves import Group, Move, Prompt, do
from rules.engine.records import Prose
from rules.engine.referee import Referee
from rules.engine.words import slug
from rules.hero import magic, pack, rolls
from rules.story.scenes import needs, stakes
from rules.story.scenes.effects import take_effect
from rules.story.scenes.henchfreaks import roll_henchfreaks
from rules.story.scenes.library import scenes
from rules.story.scenes.schema import Choice, Outcome, Scene
from rules.treasure.loot import find_treasure


@dataclass(kw_only=True)
class Passage(Activity):
    kind: Literal["passage"] = "passage"
    scene: str

    def prompt(self, game: Game) -> Prompt:
        scene = scenes()[self.scene]
        facts = tuple((label, str(game.campaign.tallies.get(name, 0))) for name, label in scene.shows.items())
        site = game.site
        outside = site and (
            scene.where in ("wilds", "trail") or (site.kind == "dungeon" and not game.hero.underground)
        )
        kicker = f"Near {game.place_name}" if outside else game.place_name
        return Prompt("scene", kicker, scene.title, scene.text, self._moves(game, scene), facts)

    def _moves(self, game: Game, scene: Scene) -> Iterator[Move]:
        hero = game.hero
        for at, choice in enumerate(scene.choices):
            if choice.pay.spell and not stakes.cheapest_casting(hero, choice.pay.spell):
                continue
            group: Group = "main"
            if not needs.met(game, choice.needs):
                if not (hero.xp and needs.met_as_another_class(game, choice.needs)):
                    continue
                group, choice = "quick", choice.dearer(xp=1)
            hint, chance = stakes.describe_choice(hero, choice)
            yield Move(
                f"choice:{at}",
                choice.label,
                do(_choose, game, scene, choice),
                note=hint if group == "main" else f"As another class would: {hint}",
                group=group,
                refusal=stakes.cannot_pay(hero, choice),
                given_chance=chance,
                target=at,
                given_peril=stakes.could_kill(hero, choice),
            )


@dataclass(kw_only=True)
class Sequel(Activity):
    """The rest of an outcome, waiting under its trap or fight. A copy, so that content can change."""

    kind: Literal["sequel"] = "sequel"
    outcome: Annotated[Outcome, PlainSerializer(lambda outcome: outcome.model_dump(exclude_defaults=True))]
    title: Prose
    person: Prose = ""
    fighting: bool = False

    def resume(self, ref: Referee, game: Game) -> None:
        """One thing at a time: the trap, the fight, the treasure, the next scene."""
        outcome = self.outcome
        if outcome.trap:
            self._drop(trap=None)
            meet_trap(ref, game, TRAPS[outcome.trap])
        elif clash := outcome.fight:
            self.fighting = True
            leader, *others = (*band(clash.foes), *roll_henchfreaks(ref, clash.henchfreaks))
            monsters = (leader.called(clash.name) if clash.name else leader, *others)
            surprised = clash.surprised and not game.hero.gear.unsurprised
            alert = bool(game.campaign.tallies.get(self._flight(game)))
            terms = Terms(self.title, surprised=surprised, no_escape=clash.no_escape, alert=alert)
            if clash.avoidable:
                game.push(Meeting(monsters=monsters, terms=terms))
            else:
                join_battle(ref, game, monsters, terms)
        elif outcome.treasure:
            self._drop(treasure=0)
            find_treasure(game, self.title, [outcome.table] * outcome.treasure)
        else:
            game.pop()
            if onward := needs.open_among(game, outcome.goto):
                open_scene(ref, game, ref.pick("goto", onward) if outcome.shuffle else onward[0])
        game.needs_resume = True

    def hear(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        clash = self.outcome.fight
        if not (self.fighting and clash):
            return
        self.fighting = False
        self._drop(fight=None)
        flight, tallies = self._flight(game), game.campaign.tallies
        others = {name: count for name, count in tallies.items() if name != flight}
        game.campaign.tallies = {**others, flight: 1} if verdict.end == "fled" else others
        if verdict.end != "won":
            self._drop(treasure=0, **({} if verdict.end == "bribed" else {"goto": ()}))
        if after := {"won": clash.won, "fled": clash.fled}.get(verdict.end):
            unfold(ref, game, after, self.title, self.person)

    def _flight(self, game: Game) -> str:
        """The tally kept while this hero has run from the scene's foes, who will be ready next time."""
        return f"fled-{slug(self.title)}-{game.generation}"

    def _drop(self, **spent: object) -> None:
        self.outcome = self.outcome.model_copy(update=spent)


def open_scene(ref: Referee, game: Game, scene: Scene) -> None:
    campaign = game.campaign
    scene = next(iter(needs.open_among(game, scene.instead)), scene)
    campaign.played = (*(key for key in campaign.played if key != scene.id), scene.id)
    if scene.person:
        ref.report("person", scene.person)
    game.push(Passage(scene=scene.id))


def draw_scene(ref: Referee, game: Game, where: str) -> bool:
    scene = needs.draw(ref, game, where)
    if scene:
        open_scene(ref, game, scene)
    return scene is not None


def unfold(ref: Referee, game: Game, outcome: Outcome, title: str, person: str = "") -> None:
    take_effect(ref, game, outcome, person)
    rest = {
        name: getattr(outcome, name) for name in ("trap", "fight", "treasure", "table", "goto", "shuffle")
    }
    game.push(Sequel(outcome=Outcome(**rest), title=title, person=person))


def _choose(ref: Referee, game: Game, scene: Scene, choice: Choice) -> None:
    hero, price = game.hero, choice.pay
    game.pop()
    hero.gold -= price.gold
    hero.xp -= price.xp
    hero.strain += price.will
    if price.item:
        pack.spend(hero, price.item)
    if price.spell and (casting := stakes.cheapest_casting(hero, price.spell)):
        magic.cast(ref, hero, casting)
    passed = True
    if choice.test and not stakes.free_pass(hero, choice.test):
        passed = rolls.attempt(ref, hero, stakes.test_for(hero, choice.test))
    elif choice.luck:
        passed = rolls.fate(ref, hero, "Luck", choice.luck)
    unfold(ref, game, choice.then if passed or not choice.fail else choice.fail, scene.title, scene.person)
