"""A file stuffed with faults is refused at the first."""

import json
import tracemalloc
from functools import reduce
from operator import getitem

import pytest
from pydantic import ValidationError

from rules.formats.archive import document as documents
from rules.formats.archive.reading import read_archive
from rules.formats.homebrew.text import ReadError
from rules.story.scenes.outcome import Outcome
from tests.rules.archive.situations import document, encoded, situations

FLOOD = "flood here"


def collections(value, path=()):
    if isinstance(value, dict | list):
        yield path, value
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from collections(member, (*path, key))


def every_list():
    """A file and a path for each list that any situation has."""
    found = {}
    for game in situations().values():
        for path, value in collections(document(game)):
            if isinstance(value, list):
                found.setdefault(tuple(key for key in path if isinstance(key, str)), (game, path))
    return found.values()


def flooded(game, path, flood, **layout):
    file = document(game)
    reduce(getitem, path[:-1], file)[path[-1]] = FLOOD
    return json.dumps(file, **layout).replace(f'"{FLOOD}"', flood).encode()


def test_in_every_list_the_faults_after_the_first_are_not_looked_for(monkeypatch):
    counts, first_fault = {}, documents.first_fault

    def count(error):
        counts[path] = counts.get(path, 0) + error.error_count()
        return first_fault(error)

    monkeypatch.setattr(documents, "first_fault", count)
    for game, path in every_list():
        with pytest.raises(ReadError):
            read_archive(flooded(game, path, json.dumps([{}, None] * 100)))
    assert len(counts) > 60
    assert {path: found for path, found in counts.items() if found > 30} == {}


@pytest.mark.parametrize("flood", [[{}] * 100, dict.fromkeys(map(str, range(100)), "many")])
def test_no_effect_of_a_saved_outcome_looks_past_its_first_fault(flood):
    tables = [{key: flood} for key in Outcome.vocabulary() if key not in ("fight", "memory")]
    for table in (*tables, {"fight": {"foes": flood}}):
        with pytest.raises(ValidationError) as refused:
            Outcome.model_validate(table)
        assert refused.value.error_count() <= 2, table.keys()


@pytest.mark.parametrize("sort_keys", [False, True])
@pytest.mark.parametrize("key", ["heroes", "plans", "places", "notes", "things", "entries"])
def test_a_list_of_records_is_read_no_further_than_its_first_fault(key, sort_keys):
    data = flooded(situations()["market"], [key], "[{}, this is never reached]", sort_keys=sort_keys)
    with pytest.raises(ReadError, match=f"{key}: .* required"):
        read_archive(data)


@pytest.mark.parametrize(
    "flood",
    [
        lambda: "[" + "{}," * 2_000_000 + "{}]",
        lambda: json.dumps([dict.fromkeys(range(500_000), 0)]),
        lambda: "[" * 3_000_000,
    ],
    ids=["values", "keys", "depth"],
)
def test_a_crowded_record_is_refused_without_being_parsed(flood, monkeypatch):
    monkeypatch.setattr("rules.formats.archive.outline.MOST_MARKS", 100_000)
    game = situations()["market"]
    read_archive(encoded(document(game)))
    data = flooded(game, ["entries", 0, "events"], flood())
    tracemalloc.start()
    try:
        with pytest.raises(ReadError, match=r"far more than|too deeply"):
            read_archive(data)
        assert tracemalloc.get_traced_memory()[1] < 2 * len(data)
    finally:
        tracemalloc.stop()


def test_marks_inside_text_are_not_counted():
    file = document(situations()["market"])
    file["entries"][1]["text"] = text = '{},[":\\' * 200_000
    assert read_archive(encoded(file)).entries[1].text == text


def test_a_newer_version_is_named_even_when_its_records_come_first():
    file = {"entries": [{"novel": 1}], "format": "scrawl-campaign", "version": 99}
    with pytest.raises(ReadError, match="newer SCRAWL"):
        read_archive(encoded(file))
