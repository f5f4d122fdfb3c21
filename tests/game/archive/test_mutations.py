"""Change any one value of a real file: it is refused, or it plays on and draws its pages, with text as text.

Set MUTATIONS to a larger number for a deeper search.
"""

import os
from collections import defaultdict
from contextlib import suppress
from functools import reduce
from operator import getitem
from random import Random

from game.archive.importing import import_campaign
from game.campaigns import store
from game.play.moves import make_move
from rules.dungeon.memory import levels_entered
from rules.engine.moves import IllegalMove
from rules.formats.archive.reading import read_archive, summarise
from rules.formats.homebrew.text import ReadError
from rules.prompts import legal_moves
from tests.game.archive.files import preview
from tests.game.journal.stories import body
from tests.rules.archive.situations import any_move, document, encoded, situations

MUTATIONS = int(os.environ.get("MUTATIONS", "60"))
MARKUP = "\"'><x-y>"
NUMBERS = (-1, 0, 1, 2, 5, 7, 40, 101, 9999, 40_000, 10**8, 10**9, 2**31, 2**63)
TEXTS = ("", "nonesuch", MARKUP, MARKUP, "{0}{x}%s\\", "a\nb", "a\0b", "\ud800", "x" * 81, "x" * 3_990, "9")
PAGES = ("", "map/", "map.svg", "map.txt", "sheet/", "journal/", "notes/", "homebrew/")
EXPORTS = ("journal/print/?show=everything", "journal/dice/")


def slots(value, path=()):
    """The path to every value, and its field, which is that path without its numbers."""
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, member in members:
        yield (*path, key), member
        yield from slots(member, (*path, key))


def field_of(path):
    """A field is the same in a snapshot as out of one."""
    names = [key for key in path if isinstance(key, str) and not key.isdigit() and "#" not in key]
    return (*names[-2:], path[-1] == names[-1])


def mutants(chance):
    """Every field is as likely as any other, and may take a value that it has somewhere else."""
    games, homes, seen = situations(), defaultdict(list), defaultdict(list)
    for name, game in games.items():
        for path, value in slots(document(game)):
            homes[field_of(path)].append((name, path))
            seen[field_of(path)].append(value)
    while True:
        for field in chance.sample(list(homes), len(homes)):
            name, path = chance.choice(homes[field])
            file = holder = document(games[name])
            for key in path[:-1]:
                holder = holder[key]
            new = chance.choice([*replacements(holder[path[-1]], chance), *chance.choices(seen[field], k=2)])
            if new is ...:
                del holder[path[-1]]
            else:
                holder[path[-1]] = new
            yield f"{name}: {path} = {new!r:.80}", file


def replacements(old, chance):
    match old:
        case bool():
            return [not old] * 6
        case int() | float():
            return [old + 1, old - 1, *chance.sample(NUMBERS, 6), chance.choice([None, ..., float("nan")])]
        case str():
            return [*chance.sample(TEXTS, 6), chance.choice([None, ...])]
        case list():
            extra = [*old, chance.choice([*NUMBERS, *TEXTS])]
            return [[], old[1:], old[:-1], old[::-1], old + old[-1:], old * 9, extra, extra, ...]
        case dict():
            return [{}, None, ..., dict(list(old.items())[1:]), old | {"9999": next(iter(old.values()), 1)}]
    return [0, 1, 101, 9999, MARKUP]


def draw(client, loaded, pages):
    for page in pages:
        response = client.get(f"/campaigns/{loaded.campaign.pk}/{page}")
        assert response.status_code in (200, 302), page
        assert page == "map.txt" or "<x-y" not in body(response), page


def all_pages(game):
    levels = (f"map/{site.hex}/{level}/" for site in game.sites for level in levels_entered(game, site.hex))
    return [*PAGES, *EXPORTS, *levels]


def play_on(client, campaign, chance):
    loaded = store.open_campaign(pk=campaign.pk)
    draw(client, loaded, all_pages(loaded.game))
    for _ in range(12):
        assert legal_moves(loaded.game)
        move = any_move(loaded.game, chance)
        with suppress(*[IllegalMove] * move.startswith("redo:")):
            make_move(loaded, str(loaded.campaign.revision), move)
        loaded = store.open_campaign(pk=campaign.pk)
    draw(client, loaded, ["", "journal/"])


def test_a_file_with_any_one_value_changed_is_refused_or_plays_on(user, signed_in):
    chance, played = Random(MUTATIONS), 0
    for _, (change, file) in zip(range(MUTATIONS), mutants(chance), strict=False):
        print(change)
        with suppress(ReadError):
            archive = read_archive(encoded(file))
            summarise(archive)
            play_on(signed_in, import_campaign(user.pk, archive), chance)
            played += 1
    assert MUTATIONS * 0.2 < played < MUTATIONS * 0.8


def with_markup(file, fields):
    """Markup at the end of every text in these fields."""
    for path, value in list(slots(file)):
        if isinstance(value, str) and field_of(path) in fields:
            reduce(getitem, path[:-1], file)[path[-1]] = f"{value[:60]}{MARKUP}"
    return encoded(file)


def test_markup_in_every_text_that_a_file_may_hold_stays_text_on_every_page(user, signed_in):
    tried = set()
    for game in situations().values():
        texts = {field_of(path) for path, value in slots(document(game)) if isinstance(value, str)}
        if not any(is_accepted(with_markup(document(game), {field})) for field in texts - tried):
            continue
        tried |= texts
        free = {field for field in texts if is_accepted(with_markup(document(game), {field}))}
        file = with_markup(document(game), free)
        assert file.count(b"<x-y>") > 50
        assert "<x-y" not in preview(signed_in, file).text
        loaded = store.open_campaign(pk=import_campaign(user.pk, read_archive(file)).pk)
        entry = loaded.campaign.entries.first().pk
        extras = ["edit/", "rulings/", "odds/", "notes/?name=Nan", f"journal/{entry}/"]
        draw(signed_in, loaded, [*all_pages(loaded.game), *extras])
    assert "&lt;x-y" in (roster := signed_in.get("/characters/").text)
    assert "<x-y" not in roster


def is_accepted(file):
    with suppress(ReadError):
        return bool(read_archive(file))
    return False
