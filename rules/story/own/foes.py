"""A quick foe, who needs only a name, a difficulty and a Vitality."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.things import Person, Reference
from rules.combat.monsters import MOST_FOES, MOST_VITALITY, Monster
from rules.content.ruleset import Ruleset
from rules.content.schema import Content
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.moves import IllegalMove
from rules.engine.referee import Referee
from rules.story.own.fields import Label
from rules.text.mentions import Ref, sentence
from rules.text.phrases import several

USUAL_STATS = (4, 3)
# A point of difficulty matters about as much as this much Vitality.
_DIFFICULTY_WEIGHT = 3


class QuickFoe(Content):
    """Left blank, a person's numbers are those that they last fought with."""

    name: Label = ""
    who: Reference = ""
    difficulty: Annotated[int, Field(ge=2, le=6)] | None = None
    vitality: Annotated[int, Field(ge=1, le=MOST_VITALITY)] | None = None
    number: Annotated[int, Field(ge=1, le=MOST_FOES)] = 1


def fight(ref: Referee, game: Game, foe: QuickFoe) -> None:
    person = game.thing(Ref(foe.who)) if foe.who else None
    monsters: tuple[Monster, ...]
    if isinstance(person, Person):
        monsters = (_as_foe(game, person, foe),)
        monsters += (_made(game.ruleset, "Follower", *USUAL_STATS),) * (foe.number - 1)
    elif foe.name:
        article, _, rest = foe.name.partition(" ")
        name = rest if rest and article.lower() in ("a", "an") else foe.name
        made = _made(game.ruleset, name, foe.difficulty or USUAL_STATS[0], foe.vitality or USUAL_STATS[1])
        proper = foe.number == 1 and name == foe.name and not name[0].islower()
        bare = name if proper else name.removeprefix("the ").removeprefix("The ") or name
        monsters = (made.called(sentence(bare)[: len(bare)], proper=proper),) * foe.number
    else:
        raise IllegalMove("A foe needs a name.")
    ironman = game.campaign.rules.ironman
    ref.chronicle("own-foe.met", foes=monsters, place=game.place_name)
    text = "In ironman, a foe of your own earns nothing." if ironman else ""
    game.push(Meeting(monsters=monsters, terms=Terms(sentence(several(monsters)), text, paid_for=ironman)))


def _as_foe(game: Game, person: Person, foe: QuickFoe) -> Monster:
    if person.monster and not (foe.difficulty or foe.vitality or person.stats):
        return game.ruleset[Monster][person.monster].called(game.named(person.name))
    difficulty, vitality = person.stats or USUAL_STATS
    stats = foe.difficulty or difficulty, foe.vitality or vitality
    game.put(replace(person, stats=stats))
    return _made(game.ruleset, person.called, *stats).called(game.named(person.name))


def _made(ruleset: Ruleset, name: str, difficulty: int, vitality: int) -> Monster:
    """It is worth as much as the book's monster that is most like it."""
    likest = min(
        ruleset[Monster].values(),
        key=lambda each: (
            _DIFFICULTY_WEIGHT * abs(each.difficulty - difficulty) + abs(each.vitality - vitality),
            each.experience,
        ),
    )
    fields = {"id": "quick-foe", "name": name, "types": ["humanoid"], "experience": likest.experience}
    return Monster.model_validate(fields | {"difficulty": difficulty, "vitality": vitality}, context=ruleset)
