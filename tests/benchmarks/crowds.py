"""A story with thousands of people and places, beside one with five."""

from functools import partial
from itertools import count, cycle

from game.campaigns import store
from game.journal.models import Note
from rules.campaign.campaign import MOST_ANNEXES
from rules.campaign.things import Locale, Person
from rules.play import play
from rules.world.map import Site
from tests.benchmarks import campaigns
from tests.benchmarks.bench import url
from tests.benchmarks.report import Figure, ms

FEW, MANY = 5, 5_000
TARGET = 1.2


def crowded(bench, size, *moves):
    """Half are people, and each has a note. As many of the places as the map will take are on it."""
    turn = campaigns.opening("crowds")
    game = turn.game
    empty = [spot for spot, land in game.world.terrain.items() if land != "water" and not game.site_at(spot)]
    mapped = empty[: min(MOST_ANNEXES, size // 2)]
    game.campaign.annexes = tuple(Site(spot, "landmark", f"Cairn {spot}") for spot in mapped)
    game.campaign.rumoured = game.campaign.rumoured.plus(mapped)
    for move in moves:
        turn = play(turn.game, move)
    loaded = campaigns.keep(bench.user, turn)
    things = [(Locale if n % 2 else Person)(f"own-{n}", f"Extra {n}") for n in range(size - len(mapped))]
    store.put_things(loaded.campaign, store.dumped_things({each.ref: each for each in things}))
    Note.objects.bulk_create(
        Note(campaign=loaded.campaign, ref=each.ref, original=each.called, text="A note.") for each in things
    )
    return loaded


def sender(bench, loaded, path, *forms):
    """Sends each form in turn."""
    revisions, turns = count(), cycle(forms)
    return lambda: bench.tab.post(url(loaded, path), htmx=True, revision=next(revisions), **next(turns))


def run(bench, report):
    test = {"ruling": "free-test", "ability": "lore", "difficulty": 4}
    shopping = {"move": "market"}, {"move": "back"}
    requests = {
        "A move in town": lambda size: sender(bench, crowded(bench, size), "", *shopping),
        "A test in a scene": lambda size: sender(bench, crowded(bench, size, "frame"), "story/", test),
        "Completing a name": lambda size: partial(bench.tab.get, url(crowded(bench, size), "names/?name=Ex")),
    }
    rows = []
    for name, request in requests.items():
        _, few, many = bench.beside_floor(bench.rounds(30), request(FEW), request(MANY))
        rows.append([name, ms(few), ms(many), Figure(many / few, TARGET)])
    method = f"Medians, taking turns. Of the larger story's places, {MOST_ANNEXES} are on the map."
    report.table("People and places", method, ["Request", str(FEW), f"{MANY:,}", "Ratio"], rows)
