"""Any input gives a result that can be played, or a clear error."""

import json
from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.formats.homebrew.conversion import convert
from rules.formats.homebrew.form import GUIDES, MonsterForm
from rules.formats.homebrew.monsters import FieldError
from rules.formats.homebrew.places import plan_from_dungeon, world_from_map
from rules.formats.homebrew.reading import TextKind, read
from rules.formats.homebrew.text import ReadError
from rules.story.oracle.tables import roll_table
from rules.world.plan import DoorKind, depths

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

PIECES = [
    *'\n\n\n\n\t|,;"#*-–.:+[]()<>` 0123²٣é',
    *("00", "11", "1-3", "66", "99999", "d6", "2d6", "d66", "d0", "1;1-2", " or less", "### ", "---", "Rat"),
    *("\n|-|-|\n", "\n1. ", "\n2|", "max", "AC ", "HD ", "ML ", "Att ", "6 [13]", "½", "Name: ", "Special: "),
    *("<tr>", "<td>", "</tr>", "\n  - ", "\n^a", "≥", "%", "\n1,1,", "\n1,2,", "d6|d6|", "AC|HD", "Level "),
    *("\n```\n", "\n```js\n", "\n===\n", "\n;a\n", "\na: ", "&a ", "*a", "4dF", "\n-1 ", "!", "kh", "<h1>"),
    *("\noption swap-even-odd\n", "\n```text-mapper\n"),
    *("\n0101 ", "\n0304 ", "\n-0102", "-0203", "forest", "water", " town", " trail", "include "),
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
small = st.integers(-3, 5)
junk = st.none() | st.booleans() | st.integers() | st.floats() | texts | st.lists(small, max_size=3)
results = st.dictionaries(st.sampled_from(["range", "weight", "text", "name", "description"]), junk | small)
foundry = st.fixed_dictionaries({"formula": texts | junk, "results": st.lists(results | texts, max_size=4)})
points = st.fixed_dictionaries({"x": small, "y": small})
sides = st.integers(1, 3)
watabou = st.fixed_dictionaries(
    {
        "rects": st.lists(
            st.fixed_dictionaries({"x": small, "y": small, "w": sides, "h": sides}), min_size=4
        ),
        "doors": st.lists(
            st.fixed_dictionaries(
                {"x": small, "y": small, "type": st.integers(0, 9)}, optional={"dir": points}
            )
        ),
        "notes": st.lists(st.fixed_dictionaries({"text": texts, "pos": points}), max_size=2),
    }
)


def play(data, kind=None):
    try:
        parsed = read(data, kind=kind)
    except ReadError as error:
        assert str(error).endswith("."), error
        return
    if parsed.kind == "tables":
        for table in parsed.tables:
            assert all(row.low <= row.high and row.text for row in table.rows)
            assert roll_table(table, Random(1), parsed.tables).table == table.name
    elif parsed.kind == "dungeon":
        plan = plan_from_dungeon(parsed, "caves", 2, "seed")
        assert len(depths(0, plan.doors, get_args(DoorKind))) == len(plan.rooms)
    elif parsed.kind == "map":
        with suppress(ReadError):
            assert len(world_from_map(parsed, "seed").lairs) == 4


@seeded
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    play(data)


@pytest.mark.parametrize("kind", [None, *get_args(TextKind)])
@seeded
@given(text=texts)
def test_any_jumble_of_the_text_formats_is_read_or_refused(kind, text):
    play(text.encode(), kind)


@seeded
@given(foundry | watabou)
def test_any_jumble_of_the_json_formats_is_read_or_refused(document):
    play(json.dumps(document).encode())


@seeded
@given(st.dictionaries(st.sampled_from(["name", *GUIDES]), texts | st.text(), max_size=3))
def test_any_workshop_form_converts_or_names_a_field(typed):
    try:
        assert 3 <= convert(MonsterForm(**typed)).monster.difficulty <= 6
    except FieldError as error:
        assert error.field in typed


REFUSALS = {
    "over the limit of 2 MB": b"a\n" * 1_000_001,
    "more than 50,000 lines": b"a\n" * 50_001,
    "20,000 rows": b"a\n" * 20_001,
    "Line 2: .* running past 4,000 characters": b"a\n" + b"b" * 4_001,
    "1,000 tables": b"# T\na\nb\n" * 1_001,
    "1,000 monsters": b"AC 12, HD 1\n" * 1_001,
    "50,000 hexes in all": b"0101 hill\n" + b"0101-9999 trail\n" * 300,
    "1,000 settlements": "".join(f"{11 + n // 50}{11 + n % 50} town\n" for n in range(1_001)).encode(),
    "nested too deeply": b'{"a":' * 100_000,
    "Line 3: the JSON is broken": b'```\n{"results":\n[1,,]}',
    "Line 2: this is not UTF-8": "Tea\nCafé".encode("cp1252"),
    "not a SCRAWL campaign": b'{"format": "other"}',
    "is empty": b" \n",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_file_that_is_broken_or_past_a_limit_is_refused(message):
    with pytest.raises(ReadError, match=message):
        read(REFUSALS[message])


def test_only_a_campaign_may_be_larger_than_other_files():
    padding = {"journal": "a" * 2_000_000}
    assert read(json.dumps({"format": "scrawl-campaign"} | padding).encode()).kind == "campaign"
    with pytest.raises(ReadError, match="2 MB"):
        read(json.dumps({"name": "scrawl-campaign", "results": ["a", "b"]} | padding).encode())


RAM = "## Ram\n\nArmor Class: {}\nHit Dice: 3\nDamage: 1d6\n\n"
HIDE = "## Hide\n\n| d2 | Result |\n|-|-|\n| 1 | Bald |\n| 2 | Mossy |\n\n"


@pytest.mark.parametrize("text", [RAM + HIDE, HIDE + RAM, "d2 Hide\nBald\nMossy\n\n" + RAM])
def test_a_file_with_a_monster_and_a_table_gives_both(text):
    parsed = read(text.format(13).encode())
    assert [each.monster.name for each in parsed.monsters] == ["Ram"]
    assert [(table.name, len(table.rows)) for table in parsed.tables] == [("Hide", 2)]
    assert parsed.warnings == ()


def test_a_table_is_kept_beside_a_monster_that_cannot_be_read():
    parsed = read((RAM.format("woolly") + HIDE).encode())
    assert (parsed.kind, parsed.tables[0].name) == ("tables", "Hide")
    assert "“Ram” was left out" in parsed.warnings[0]
