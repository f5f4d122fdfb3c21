"""A foe whom the hero ran from or spared gets a name, and comes back."""

from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.combat.monsters import MOST_VITALITY, Monster
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story.cast import bonds, roster
from rules.story.cast.parts import CastRules
from rules.story.codewords import FLED, SPARED
from rules.text.phrases import phrase

_RETURNS = {FLED: "foe-hunts", SPARED: "foe-repays"}


def notice(ref: Referee, game: Game, foes: tuple[Monster, ...], verdict: Verdict) -> None:
    """Each hero has one of each at most. Only a foe who can talk bears a grudge or owes a debt."""
    fled = verdict.end == "fled"
    if not fled and (verdict.end != "won" or verdict.how in ("fought", "sneaked")):
        return
    memory, known = FLED if fled else SPARED, game.ruleset[Monster]
    able = (foe for foe in (verdict.survivors if fled else foes) if foe.id in known and not foe.proper)
    foe = next((foe for foe in able if foe.is_any(("humanoid", "demon"))), None)
    key, casting = roster.foe_id(game, memory), game.ruleset.one(CastRules)
    if foe is None or roster.find(game, f"person/{key}"):
        return
    names = casting.foe_names
    first = Dice(game.campaign.secret).below("foe's name", len(names))
    name = names[(first + 2 * game.generation + fled) % len(names)]
    person = Person(
        key, name, game.hero.day, game.campaign.hex,
        part="foe", pronouns="he", trade=foe.noun, regard=-1 if fled else 1, monster=foe.id,
    )  # fmt: skip
    deed = phrase("memory.ran" if fled else "memory.spared", place=game.place_name)
    game.put(roster.with_memory(game, person, memory, game.say(deed)))
    ref.report("tag", phrase("person.met", person=person.name))
    ref.tell("foe.shouts-after" if fled else "foe.looks-back", who=person.name, foe=foe)
    bonds.expect(game, person, (_RETURNS[memory],), memory, casting.foe_returns)


def stat_block(game: Game, person: Person) -> Monster | None:
    """They have been practising."""
    if not person.monster:
        return None
    monster = game.ruleset[Monster][person.monster]
    vitality = min(MOST_VITALITY, monster.vitality + game.ruleset.one(CastRules).foe_grows)
    return monster.model_copy(update={"vitality": vitality, "experience": monster.experience + 1})


def with_past(game: Game, monster: Monster, person: Person) -> Monster:
    """For their card."""
    if not person.memories:
        return monster
    last = person.memories[-1]
    return monster.model_copy(update={"past": game.say(phrase("foe.past", day=last.day, deed=last.text))})
