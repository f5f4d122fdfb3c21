"""Journals for tests and benchmarks."""

from dataclasses import replace
from random import Random

from game.campaigns import store
from game.journal import chronicle
from game.journal.models import Entry
from rules.campaign.things import Person
from rules.engine.events import Event, Roll
from rules.play import Turn
from rules.prompts import legal_moves
from rules.text.mentions import refs_in
from tests.game.campaigns import move

HTMX = {"HX-Request": "true"}
# Markup, template syntax, quotes, slashes, Lonelog's marks, an emoji and Hebrew.
AWKWARD = "<img src=x onerror=a()> {{7}} {%x%} \"q\" 'r' ../\\1 |] 🐉 שלום"
HIT = Event("roll", "Attack the goblin", roll=Roll((2, 5), 5, 4, ("Fighter",)))
MISS = Event("roll", "Dodge the goblin", roll=Roll((1,), 1, 4))


def url(loaded, rest="journal/"):
    return f"/campaigns/{loaded.campaign.pk}/{rest}"


def happen(loaded, number, *events, day=1):
    """Record a made-up move. A string is a line of the chronicle, and a `Person` is met."""
    spot = loaded.game.campaign.hex
    met = {each.ref: replace(each, day=day, hex=spot) for each in events if isinstance(each, Person)}
    store.put_things(loaded.campaign, store.dumped_things(met))
    stamped = tuple(replace(_as_event(each), day=day, hex=spot) for each in events)
    chronicle.record(loaded.campaign, Turn(loaded.game, stamped, number))
    return loaded.campaign.entries.last()


def _as_event(happening):
    if isinstance(happening, Person):
        return Event("tag", happening.name, code="person.met", about=(happening.ref,))
    if isinstance(happening, str):
        return Event("line", happening, about=tuple(refs_in(happening)))
    return happening


def texts(loaded):
    """The story in order, without the opening line."""
    story = Entry.objects.filter(campaign=loaded.campaign, kind__in=["line", "writing"], hidden=False)
    return [entry.text for entry in story][1:]


def wander(loaded, moves, seed=3):
    """Play at random, mostly by the large buttons and the exits."""
    loaded.game.campaign.secret = str(seed)
    chance, weights = Random(seed), {"main": 10, "exit": 6, "pack": 0.1, "more": 0.01}
    for _ in range(moves):
        legal = legal_moves(loaded.game)
        move(loaded, chance.choices(legal, [weights.get(each.group, 1) for each in legal])[0].id)


def body(response):
    return (b"".join(response.streaming_content) if response.streaming else response.content).decode()
