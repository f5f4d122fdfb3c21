"""People and factions that the player makes, changes or has invented."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.campaign import fog
from rules.campaign.atlas import MOST_RESIDENTS
from rules.campaign.game import Game
from rules.campaign.things import MOST_MEMBERS, MOST_REGARD, Clock, Faction, Person, Reference
from rules.content.schema import Content
from rules.engine.moves import IllegalMove
from rules.engine.referee import Referee
from rules.story.own import clocks
from rules.story.own.fields import Label, OneLine, new_id, without_full_stop
from rules.story.own.tables import deal
from rules.text.grammar import a
from rules.text.mentions import Ref, ref_of
from rules.text.phrases import phrase
from rules.world.hexes import Hex

NEEDS_NAME = "Give a name, or have one invented."


class PersonFields(Content):
    """What is left blank stays as it was, or with `invent`, is rolled."""

    # Of somebody who is to be changed.
    who: Reference = ""
    name: Label = ""
    trade: Label = ""
    want: OneLine = ""
    regard: Annotated[int, Field(ge=-MOST_REGARD, le=MOST_REGARD)] | None = None
    # 0 for nowhere.
    home: Hex | None = None
    faction: Reference = ""
    invent: bool = False


class NewFaction(Content):
    name: Label = ""
    want: OneLine = ""
    # 0 for no clock.
    segments: clocks.Segments | Annotated[int, Field(ge=0, le=0)] = 4
    every: clocks.Period = 7
    invent: bool = False


def describe_person(ref: Referee, game: Game, told: PersonFields) -> None:
    ref.use_spare_dice(game.campaign.turn)
    old = _subject(game, told)
    person = replace(
        old,
        trade=told.trade or old.trade or (deal(game, "trades") if told.invent else ""),
        want=without_full_stop(told.want) or old.want or (deal(game, "wants") if told.invent else ""),
    )
    if told.regard is not None:
        person = replace(person, regard=told.regard)
    elif told.invent and not told.who:
        person = replace(person, regard=ref.pick("regard", (-2, -1, -1, 0, 0, 1, 1, 2)))
    if game.campaign.rules.ironman and old.part and person.regard != old.regard:
        raise IllegalMove("In ironman, the regard of the game's own people has to be earned.")
    if told.home is not None:
        person = _rehouse(game, person, told.home)
    if told.faction:
        person = _enlist(game, person, told.faction)
    game.put(person)
    ref.report("tag", phrase("person.met", person=person.name))
    if told.invent:
        look, secret = deal(game, "looks"), deal(game, "secrets")
        trade, name = a(person.trade), person.name
        ref.chronicle(
            "own-person.invented", person=name, trade=trade, look=look, want=person.want, secret=secret
        )
    elif told.who:
        ref.note("own-person.changed", person=person.name)
    else:
        ref.chronicle("own-person.made", person=person.name)


def found_faction(ref: Referee, game: Game, told: NewFaction) -> None:
    if not (told.name or told.invent):
        raise IllegalMove(NEEDS_NAME)
    name = told.name or f"The {deal(game, 'bands')} of {deal(game, 'badges')}"
    want = without_full_stop(told.want) or (deal(game, "schemes") if told.invent else "")
    faction = Faction(new_id(game, name, "faction", "clock"), name, want, game.hero.day, game.campaign.hex)
    game.put(faction)
    if told.segments:
        outcome = game.say(phrase("own-faction.succeeds", want=want)) if want else ""
        clocks.add(
            ref, game, Clock(faction.id, faction.name, told.segments, every=told.every, outcome=outcome)
        )
    ref.chronicle("own-faction.wants" if want else "own-faction.made", faction=faction.name, want=want)


def residents(game: Game, spot: Hex) -> list[Person]:
    found = (game.thing(Ref(ref)) for ref in game.atlas.place(spot).people)
    return [each for each in found if isinstance(each, Person) and each.status == "about"]


def _subject(game: Game, told: PersonFields) -> Person:
    if told.who:
        if not isinstance(known := game.thing(Ref(told.who)), Person):
            raise IllegalMove("There is no such person.")
        return known
    if not (told.name or told.invent):
        raise IllegalMove(NEEDS_NAME)
    name = told.name or f"{deal(game, 'given')} {deal(game, 'surnames')}"
    return Person(new_id(game, name, "person"), name, game.hero.day, game.campaign.hex)


def _rehouse(game: Game, person: Person, home: Hex) -> Person:
    if home and not (home in game.world.terrain and fog.knows(game, home)):
        raise IllegalMove("A home must be somewhere that you have seen or heard of.")
    if person.part and not home:
        raise IllegalMove("The game's own people need a home.")
    for spot in filter(None, dict.fromkeys((person.home, home))):
        place = game.atlas.place(spot)
        people = [ref for ref in place.people if ref != person.ref] + ([person.ref] if spot == home else [])
        game.atlas.put(spot, replace(place, people=tuple(people[-MOST_RESIDENTS:])))
    return replace(person, home=home)


def _enlist(game: Game, person: Person, joining: str) -> Person:
    if not isinstance(faction := game.thing(Ref(joining)), Faction):
        raise IllegalMove("There is no such faction.")
    if (left := ref_of(person.faction)) == faction.ref:
        return person
    if len(faction.members) >= MOST_MEMBERS:
        raise IllegalMove(f"A faction has room for {MOST_MEMBERS} named members.")
    if left and isinstance(former := game.thing(left), Faction):
        game.put(replace(former, members=tuple(ref for ref in former.members if ref != person.ref)))
    game.put(replace(faction, members=(*faction.members, person.ref)))
    return replace(person, faction=faction.name)
