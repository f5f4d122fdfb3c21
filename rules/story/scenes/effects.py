"""The parts of an outcome that happen at once."""

from rules.campaign import calendar, fog, today
from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.engine.referee import Referee
from rules.hero import growth, health, pack
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item, phrases
from rules.story.quests import notices, progress
from rules.story.scenes.schema import Adventure, Outcome
from rules.text.grammar import listed
from rules.world.map import Site

_KILLERS = {"falling": "a fall", "cold": "the cold"}


def take_effect(ref: Referee, game: Game, outcome: Outcome, person: str) -> None:
    hero = game.hero
    if outcome.text:
        ref.tell(outcome.text)
    if outcome.days:
        calendar.pass_days(ref, game, outcome.days)
    if outcome.points:
        today.spend(game, round(outcome.points * POINT))
    if outcome.harm or outcome.strain:
        harm = Harm(_cause(outcome), "It costs you", outcome.harm, outcome.strain, outcome.energy)
        health.hurt(ref, hero, harm)
    if hero.alive:
        health.restore(ref, hero, _soaked(hero) if outcome.soak else outcome.heal, outcome.calm)
        _goods(ref, hero, outcome)
        _standing(ref, hero, outcome)
        _world(ref, game, outcome, person)
        _story(ref, game, outcome)
    if outcome.line:
        ref.chronicle(outcome.line)


def _cause(outcome: Outcome) -> str:
    """It follows "Killed by". The outcome's own line, just above it in the chronicle, tells the rest."""
    if outcome.cause:
        return outcome.cause
    if outcome.energy:
        return _KILLERS.get(outcome.energy, outcome.energy)
    return "one injury too many" if outcome.harm else "sheer exhaustion"


def _soaked(hero: Hero) -> int:
    return hero.wounds if 2 * hero.vitality > hero.max_vitality else (hero.vitality + 1) // 2


def _goods(ref: Referee, hero: Hero, outcome: Outcome) -> None:
    for score, change, what in (
        ("gold", outcome.gold, "gold"),
        ("gems", outcome.gems, "gold in gems"),
        ("fate", outcome.fate, "Fate"),
    ):
        if change := max(change, -getattr(hero, score)):
            setattr(hero, score, getattr(hero, score) + change)
            ref.note(f"You {'gain' if change > 0 else 'lose'} {abs(change)} {what}.")
    growth.earn(ref, hero, outcome.xp)
    for kind in outcome.take:
        if (lost := hero.find(kind)) and not pack.fatal(hero, lost):
            pack.remove(hero, lost)
            ref.note(f"You lose the {lost.noun}.")
    gifts = []
    for at, kind in enumerate(outcome.give):
        item = Item(kind, None if at else outcome.make)
        if refusal := pack.second_animal(hero, item):
            ref.note(refusal)
        else:
            pack.add(hero, item)
            gifts.append(item)
    if gifts:
        ref.note(f"You get {listed(phrases(gifts))}.")


def _standing(ref: Referee, hero: Hero, outcome: Outcome) -> None:
    if outcome.learn:
        growth.learn(ref, hero, outcome.learn)
    if outcome.learn_spell:
        growth.learn_spell(ref, hero, outcome.learn_spell)
    if outcome.condition:
        health.afflict(ref, hero, outcome.condition)
    for ailment in health.ailments(hero, outcome.cure) if outcome.cure else ():
        health.relieve(ref, hero, ailment)
    hero.codewords = (hero.codewords | {outcome.codeword}) - {outcome.forget, ""}
    if outcome.title:
        growth.entitle(ref, hero, outcome.title)


def _world(ref: Referee, game: Game, outcome: Outcome, person: str) -> None:
    for name, change in outcome.tally.items():
        game.campaign.tally(name, change)
    if outcome.reveal == "rumour":
        fog.hear_rumour(ref, game)
    elif outcome.reveal and game.hero.underground:
        _reveal_secrets(ref, game)
    elif outcome.reveal:
        fog.look_around(game, 2)
        ref.note("The country round about is now on your map.")
    if outcome.quest:
        quest = notices.make_quest(game, outcome.quest, f"{outcome.quest}-{game.campaign.turn}", person)
        if quest and not progress.refusal(game, quest):
            progress.accept(ref, game, quest)
        else:
            ref.note("In the end, the job goes to somebody with less on.")


def _story(ref: Referee, game: Game, outcome: Outcome) -> None:
    for site in _sites(game, outcome.points_to):
        fog.hear_of(game, site.hex)
        ref.note(f"On your map: {site.name}, {fog.directions(game, site.hex)}.")
    if outcome.finishes:
        game.campaign.cleared = game.campaign.cleared.plus(s.hex for s in _sites(game, outcome.finishes))
    if outcome.opens:
        ref.report("thread", outcome.opens)
    if outcome.closes:
        ref.report("thread-closed", outcome.closes)
    threads = game.campaign.personal_threads
    if outcome.personal:
        threads += (outcome.opens,)
    game.campaign.personal_threads = tuple(thread for thread in threads if thread != outcome.closes)


def _sites(game: Game, adventure: Adventure | None) -> list[Site]:
    """An imported map may have none."""
    return [site for site in game.sites if site.scene == adventure] if adventure else []


def _reveal_secrets(ref: Referee, game: Game) -> None:
    plan = game.plan
    level = plan.rooms[game.campaign.room or 0].level
    secrets = [door for door in plan.doors if door.kind == "secret" and plan.rooms[door.a].level == level]
    for door in secrets:
        game.mark(opened=door.id)
    ref.note(
        "You will know this level's secret doors when you see them."
        if secrets
        else "This level hides no doors."
    )
