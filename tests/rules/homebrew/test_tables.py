import json

import pytest

from rules.formats.homebrew.reading import read
from rules.formats.homebrew.text import ReadError

ROWS = [(1, 4, "Rope, frayed"), (5, 5, "Épée"), (6, 9, "3 candles; one lit"), (10, 12, "Crème brûlée")]


def tables(text, **options):
    return read(text.encode(), "Pasted", **options).tables


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def written(separator, *, dash="-", digits=1, quote=False, header=True):
    cells = [("d12", "Result")] if header else []
    for low, high, text in ROWS:
        cells.append((dash.join(f"{end:0{digits}}" for end in sorted({low, high})), text))
    return [
        separator.join(f'"{cell}"' if quote or separator.strip() in {*cell} else cell for cell in row)
        for row in cells
    ]


SAVINGS = {
    "as typed": lambda lines: "\n".join(lines),
    "Windows line ends": lambda lines: "\r\n".join(lines) + "\r\n",
    "byte-order mark": lambda lines: "\ufeff" + "\n".join(lines),
    "blank lines": lambda lines: "\n" + "\n\n".join(lines) + "\n \n",
    "title": lambda lines: "\n".join(["In the sack", *lines]),
    "decomposed accents": lambda lines: "\n".join(lines).replace("é", "e\u0301"),
    "all at once": lambda lines: "\ufeff" + "\r\n\r\n".join(["In the sack", *lines]),
}


@pytest.mark.parametrize("saved", SAVINGS)
@pytest.mark.parametrize("separator", ["\t", "|", ",", ";", ", ", " | "])
def test_a_table_gives_the_same_rows_however_it_was_typed_and_saved(separator, saved):
    styles = [{}, {"dash": "–"}, {"digits": 2}, {"quote": True}, {"dash": "–", "digits": 2, "quote": True}]
    for style in styles:
        for header in (True, False):
            text = SAVINGS[saved](written(separator, header=header, **style))
            assert [(table.dice, rows(table)) for table in tables(text)] == [("d12", ROWS)], text


@pytest.mark.parametrize("saved", SAVINGS)
@pytest.mark.parametrize(
    ("top", "line"),
    [
        ([], "{} {}"),
        (["d12 Finds"], "{}. {}"),
        (["Finds (1d12)"], "{}: {}"),
        ([], "- {}) {}"),
        ([], "{}\n{}"),
        (["| d12 | Result |", "|:-:|---|"], "| {} | {} |"),
        (["| | |", "|--|--|", "| **d12** | **Find** |"], "| **{}** | {} |"),
    ],
)
def test_lists_and_markdown_give_those_rows_too(top, line, saved):
    spans = ["01–04", "05", "6-9", "10 - 12"]
    text = SAVINGS[saved]([*top, *(line.format(span, row[2]) for span, row in zip(spans, ROWS, strict=True))])
    assert [rows(table) for table in tables(text)] == [ROWS]


@pytest.mark.parametrize(
    ("text", "dice", "spans"),
    [
        ("01-95 Dry\n96-00 Wet", "d100", [(1, 95), (96, 100)]),
        ("1-9 Dry\n0 Wet", "d10", [(1, 9), (10, 10)]),
        ("2d6 Mood\n4 or less Sour\n5-9 Flat\n10+ Sweet", "2d6", [(2, 4), (5, 9), (10, 12)]),
        ("11-36 Dry\n41-66 Wet", "d66", [(11, 36), (41, 66)]),
        (
            "| dice: 1d6;1d6 | Sky |\n|-|-|\n| 1;1-6 | Dry |\n| 2-3;2 | Wet |",
            "d66",
            [(11, 16), (22, 22), (32, 32)],
        ),
        ("| d3 | Sky |\n|-|-|\n| 1, 3 | Dry |\n| 2 | Wet |", "d3", [(1, 1), (2, 2), (3, 3)]),
        ("-1 Cold\n0 Cool\n1 Warm", "", [(-1, -1), (0, 0), (1, 1)]),
        ("min,max,result\n1,3,Dry\n4,6,Wet", "d6", [(1, 3), (4, 6)]),
        ("1. Dry\n1. Wet\n1. Hail", "d3", [(1, 1), (2, 2), (3, 3)]),
        ("| d4 | Sky | d4 | Sky |\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", "d4", [(1, 1), (2, 2), (3, 3), (4, 4)]),
    ],
)
def test_rolls_are_read_as_tables_print_them(text, dice, spans):
    (table,) = tables(text)
    assert (table.dice, [row[:2] for row in rows(table)]) == (dice, spans)


@pytest.mark.parametrize("title", ["d3 Lurkers", "Lurkers (d3)", "# Lurkers", "Lurkers:"])
def test_unnumbered_entries_keep_their_own_numbers_and_dice(title):
    (table,) = tables(f"{title}\n50 gold, no owner\n1d6 rats\nA bear")
    assert table.name == "Lurkers"
    assert rows(table) == [(1, 1, "50 gold, no owner"), (2, 2, "1d6 rats"), (3, 3, "A bear")]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("d3 Loot\n1,000 gold\n2,500 silver\nA gem", ["1,000 gold", "2,500 silver", "A gem"]),
        ("- Rain\n- 2 suns\n- 3 moons", ["Rain", "2 suns", "3 moons"]),
        ('"Rain"\n"A ""dry"" spell"', ["Rain", 'A "dry" spell']),
        ('"Halt!"\nA shrug', ['"Halt!"', "A shrug"]),
    ],
)
def test_entries_that_only_look_like_rolls_or_cells_stay_whole(text, entries):
    assert [row.text for row in tables(text)[0].rows] == entries


def test_a_first_line_that_might_be_a_title_is_kept_and_mentioned():
    parsed = read(b"Weather\n\nRain\nSun")
    assert len(parsed.tables[0].rows) == 3
    assert parsed.warnings == ("Line 1: read as an entry. If it is the title, start it with #.",)


def test_a_file_can_hold_several_tables_and_repeated_names_are_numbered():
    found = tables("d2 Loot\nGold\nTin\n\nd2 ...found in\nA boot\nA pie\n\n## Loot\n1. Jam\n2. Ham")
    assert [(table.name, table.rows[1].text) for table in found] == [
        ("Loot", "Tin"),
        ("...found in", "A pie"),
        ("Loot 2", "Ham"),
    ]


def test_result_columns_become_a_table_each_unless_joined():
    text = "## Folk\n\nRoll twice.\n\n| d2 | Name | Trade |\n|-|-|-|\n| 1 | Ib | Cooper |\n| 2 | Oz | Spy |"
    assert [(table.name, table.rows[1].text) for table in tables(text)] == [
        ("Folk: Name", "Oz"),
        ("Folk: Trade", "Spy"),
    ]
    assert [table.rows[1].text for table in tables(text, join_columns=True)] == ["Oz, Spy"]


def test_gaps_and_overlaps_are_named_by_row_and_line():
    assert read(b"d10 Sky\n1-4 Dry\n4-6 Wet\n9-10 Hail").warnings == (
        "Sky: 4 is in both “Dry” (line 2) and “Wet” (line 3). The first is used.",
        "Sky: no row has 7-8, before “Hail” (line 4). It is rolled again.",
    )


def test_obsidians_dice_roller_marks_become_dice_and_calls():
    (table,) = tables(
        "## Cave\n| `dice: 1d2` | `dice: [[Cave#^cave]]` |\n|:-:|-|\n"
        "| 1 | `dice: 2d4` [[Beasts\\|bats]] |\n| 2 | Ore, but `dice: [[Notes#^snag]]` |\n^cave"
    )
    assert (table.name, rows(table)) == ("Cave", [(1, 1, "2d4 bats"), (2, 2, "Ore, but [snag]")])


def test_markup_and_addresses_are_not_kept():
    (table,) = tables("1. <b>Bold</b> **moth**\n2. [A map](https://example.org/m) &amp; salt&copper")
    assert [row.text for row in table.rows] == ["Bold moth", "A map & salt&copper"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-3|Dry\nsoon|Wet\n5-6|Hail", "Line 2: left out, having no roll"),
        (
            "| d6 | Sky |\n|-|-|\n| 1-3 | Dry |\n| — | Wet |\n| 5-6 | Hail |",
            "Line 4: left out, having no roll",
        ),
        ("1-3|Dry\n6-4|Wet\n5-6|Hail", "Line 2: the range 6-4 runs backwards"),
        ("1-3,Dry\n03-Apr,Wet\n5-6,Hail", "Line 2: left out, its roll being a date"),
        pytest.param(f"1-3 Dry\n4 {'Wet' * 2000}\n5-6 Hail", "Line 2: left out, running past", id="long"),
        ("1-3 Dry\n```js\n4 + wet()\n```\n5-6 Hail", "Lines 2-4: left out, being code"),
    ],
)
def test_a_faulty_row_is_named_and_the_others_are_kept(text, message):
    parsed = read(text.encode())
    assert [rows(table) for table in parsed.tables] == [[(1, 3, "Dry"), (5, 6, "Hail")]]
    assert parsed.warnings[0].startswith(message)


def test_a_header_alone_is_no_table():
    with pytest.raises(ReadError, match="There is no table here"):
        tables("d6,Result")


@pytest.mark.parametrize("key", ["text", "name", "description"])
@pytest.mark.parametrize("wrapper", ["{}", "\ufeff{}\r\n", "```json\n{}\n```\n", "// exported\n{}", "[{}]"])
def test_foundry_tables_of_every_version_give_the_same_rows(key, wrapper):
    results = [{"range": [low, high], "weight": 1, key: f"<p>{text}</p>"} for low, high, text in ROWS]
    (table,) = tables(wrapper.format(json.dumps({"name": "Finds", "formula": "1d12", "results": results})))
    assert (table.name, table.dice, rows(table)) == ("Finds", "d12", ROWS)


def test_foundry_weights_stand_in_for_ranges_and_links_become_calls():
    results = [
        {"text": "Gems", "documentCollection": "RollTable", "weight": 3, "range": []},
        {"text": "[[/r 2d6]] of @UUID[RollTable.abc]{Coins}", "weight": 1},
    ]
    assert rows(tables(json.dumps({"results": results}))[0]) == [(1, 3, "[Gems]"), (4, 4, "2d6 of [Coins]")]


@pytest.mark.parametrize(
    "text",
    [
        "weight,result\n3,Rain\n1,Sun\n3,Fog",
        "Sky\nResult;Weight\nRain;3\nSun;1\nFog;3",
        "| Frequency | Sky |\n|-|-|\n| 3 | Rain |\n| 1 | Sun |\n| 0 | Frogs |\n| 3 | Fog |",
    ],
)
def test_a_column_of_weights_says_how_often_each_entry_comes_up(text):
    parsed = read(text.encode())
    assert [(table.dice, rows(table)) for table in parsed.tables] == [
        ("d7", [(1, 3, "Rain"), (4, 4, "Sun"), (5, 7, "Fog")])
    ]
    assert "how often each entry comes up, out of 7" in parsed.warnings[-1]


def test_weights_that_happen_to_count_up_are_still_weights():
    assert rows(tables("weight,result\n1,Rain\n2,Sun\n3,Fog")[0])[2] == (4, 6, "Fog")


def test_a_weight_beside_a_column_of_rolls_is_only_how_heavy_the_thing_is():
    (table,) = tables("d2,Item,Weight\n1,Anvil,90\n2,Hat,1", join_columns=True)
    assert rows(table) == [(1, 1, "Anvil, 90"), (2, 2, "Hat, 1")]


def test_a_column_of_ranges_is_rolls_whatever_its_heading():
    assert rows(tables("Chance,Sky\n1-3,Dry\n4,Wet")[0]) == [(1, 3, "Dry"), (4, 4, "Wet")]


def test_a_weight_that_is_not_a_whole_number_is_named():
    parsed = read(b"weight,result\n3,Rain\noften,Sun\n1,Fog")
    assert rows(parsed.tables[0]) == [(1, 3, "Rain"), (4, 4, "Fog")]
    assert parsed.warnings[0].startswith("Line 3: left out, needing a whole weight")


def test_numbers_that_look_like_weights_without_a_heading_are_mentioned():
    assert "If they are weights" in read(b"5,Rain\n1,Sun\n3,Fog\n1,Hail").warnings[0]


def test_a_bare_line_above_a_list_is_a_title_if_bullets_show_it_and_is_otherwise_mentioned():
    bulleted = read(b"Weather\n- Rain\n- Sun")
    assert (bulleted.tables[0].name, len(bulleted.tables[0].rows), bulleted.warnings) == ("Weather", 2, ())
    assert read(b"Weather\nRain\nSun").warnings[0].startswith("Line 1: read as an entry")
