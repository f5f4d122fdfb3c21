"""Naming and meeting people. An id is stable and unique, and is never made from a generated name."""

from dataclasses import replace

from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.engine.referee import Referee
from rules.story.cast import roster
from rules.text.mentions import Ref, mention, own_name, ref_of
from rules.text.phrases import phrase


def person(game: Game, id: str, name: str) -> str:
    """A mention of them, under today's name. `name` is the game's own."""
    return game.named(mention(f"person/{id}", name))


def meet(ref: Referee, game: Game, id: str, name: str) -> str:
    """As `person`, and they join the campaign's people."""
    met = roster.unmet(game).get(Ref(f"person/{id}")) or Person(id, name)
    if ref.attended and game.thing(met.ref) is None:
        game.put(replace(met, day=game.hero.day, hex=game.campaign.hex))
    ref.report("tag", phrase("person.met", person=met.name))
    return game.named(met.name)


def meet_mentioned(ref: Referee, game: Game, who: str) -> None:
    """For a name that was made by `person`, and kept."""
    if reference := ref_of(who):
        meet(ref, game, reference.removeprefix("person/"), own_name(who))
