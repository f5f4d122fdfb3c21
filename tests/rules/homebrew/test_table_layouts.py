"""Tables as books, web pages and spreadsheets lay them out."""

import json
from itertools import permutations

import pytest

from rules.formats.homebrew.reading import read
from tests.rules.homebrew.test_tables import rows, tables


def named(text):
    return {table.name: [row.text for row in table.rows] for table in tables(text)}


@pytest.mark.parametrize(
    "text",
    [
        "1,3,Dry\n4,5,Fog\n6,6,Wet",
        "Floor,Ceiling,Result\n1,3,Dry\n4,5,Fog\n6,6,Wet",
        "Result,Min,Max\nDry,1,3\nFog,4,5\nWet,6,6",
        "id,d6,Result\n70,1-3,Dry\n12,4-5,Fog\n9,6,Wet",
        "|d6|Sky|\n|-|-|\n|1-3*|Dry|\n|4-5|Fog|\n|6†|Wet|",
        "|d6|Sky|\n|-|-|\n|≤3|Dry|\n|4-5|Fog|\n|≥6|Wet|",
        "|d6|Sky|\n|-|-|\n|3-|Dry|\n|4-5|Fog|\n|>5|Wet|",
        "d6 Sky\n3- Dry\n4-5 Fog\n6+ Wet",
        "1-3% Dry\n4-5% Fog\n6% Wet",
        "<table><tr><th>d6</th><th>Sky</th></tr><tr><td>1-3</td><td>Dry</td></tr>\n"
        "<tr>\n<td>4-5</td>\n<td><b>Fog</b></td>\n</tr>\n<tr><td>6</td><td>Wet</td></tr>\n</table>",
    ],
)
def test_rolls_are_found_however_they_are_set_out(text):
    assert [rows(table) for table in tables(text)] == [[(1, 3, "Dry"), (4, 5, "Fog"), (6, 6, "Wet")]]


@pytest.mark.parametrize(
    "text",
    [
        "1-1 Ash\n1-2 Elm\n2-1 Oak",
        "1.1 Ash\n1.2 Elm\n2.1 Oak",
        "|d66|Tree|\n|-|-|\n|1,1|Ash|\n|1,2|Elm|\n|2,1|Oak|",
        "|d6|d6|Tree|\n|-|-|-|\n|1|1|Ash|\n| |2|Elm|\n|2|1|Oak|",
        "1,1,Ash\n1,2,Elm\n2,1,Oak",
    ],
)
def test_a_d66_may_keep_its_digits_apart(text):
    assert [rows(table) for table in tables(text)] == [[(11, 11, "Ash"), (12, 12, "Elm"), (21, 21, "Oak")]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d4 Sky\n1, 2 Dry\n3, 4 Wet", [(1, 1, "Dry"), (2, 2, "Dry"), (3, 3, "Wet"), (4, 4, "Wet")]),
        ("Sky\n1-2. Dry\n3,4. Fog\n5. Wet", [(1, 2, "Dry"), (3, 3, "Fog"), (4, 4, "Fog"), (5, 5, "Wet")]),
        ("d66 Sky\n1;1-3 Dry\n1;4-6 Fog\n2;1-6 Wet", [(11, 13, "Dry"), (14, 16, "Fog"), (21, 26, "Wet")]),
        ("1, 2 rats\n2, 3 bats", [(1, 1, "2 rats"), (2, 2, "3 bats")]),
        ("1;1-4 rats\n2;1-4 bats", [(1, 1, "1-4 rats"), (2, 2, "1-4 bats")]),
        ("d2 Vermin\n1;1-6 rats\n2;1-6 bats", [(1, 1, "1-6 rats"), (2, 2, "1-6 bats")]),
    ],
)
def test_a_comma_or_semicolon_is_part_of_a_roll_only_if_the_rolls_then_run_on(text, expected):
    assert [rows(table) for table in tables(text)] == [expected]


def test_each_column_of_rolls_makes_a_table():
    wood, hill = tables("|Wood|Hill|Beast|\n|-|-|-|\n|1-3|–|Wolf|\n|4|1-2|Bear|\n|–|3-4|Elk|")
    assert (wood.name, rows(wood)) == ("Wood", [(1, 3, "Wolf"), (4, 4, "Bear")])
    assert (hill.name, rows(hill)) == ("Hill", [(1, 2, "Bear"), (3, 4, "Elk")])


@pytest.mark.parametrize(
    "text",
    [
        *(f"Name{s}Trade\nIb{s}Cooper\nOz{s}Spy\n{s}Cook" for s in ("\t", ",", ";")),
        '"Name","Trade"\n"Ib","Cooper"\n"Oz","Spy"\n"","Cook"',
        "Who,,What\nd3,Name,Trade\n1,Ib,Cooper\n2,Oz,Spy\n3,,Cook",
        "Name,d3,Trade\nIb,1,Cooper\nOz,2,Spy\n,3,Cook",
    ],
)
def test_every_column_of_a_spreadsheet_is_kept(text):
    assert named(text) == {"Name": ["Ib", "Oz"], "Trade": ["Cooper", "Spy", "Cook"]}


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Rope, frayed\nHat, wet\nPie, cold", ["Rope, frayed", "Hat, wet", "Pie, cold"]),
        ("- Salt,pepper\n- Oil,wine\n- Ham,egg", ["Salt,pepper", "Oil,wine", "Ham,egg"]),
        ("1,000 gold\n2,500 silver\n3,000 tin", ["1,000 gold", "2,500 silver", "3,000 tin"]),
        ("1 Meet 4 rats\n2 Meet 5 bats\n3 Meet 6 cats", ["Meet 4 rats", "Meet 5 bats", "Meet 6 cats"]),
        ("1. Elk\n2. Fox\n<tr></tr>", ["Elk", "Fox"]),
        ("Result\nRain\nSun", ["Rain", "Sun"]),
        ("1. Elk\n2. Bear\n   1. asleep\n   2. awake\n3. Fox", ["Elk", "Bear: 1. asleep; 2. awake", "Fox"]),
        ("- Elk\n  - lame\n- Fox", ["Elk: lame", "Fox"]),
        ("1 Ash 4 Fir\n2 Elm 5 Yew\n3 Oak 6 Box", ["Ash", "Elm", "Oak", "Fir", "Yew", "Box"]),
        ("1 An elk\n2 A fox that\nlimps\nRoll again at night.", ["An elk", "A fox that limps"]),
        ("- Elk\n- Fox\n\\page", ["Elk", "Fox"]),
        ("Result,Weight\nRain,3\nSun,1\nTotal,4", ["Rain", "Sun"]),
    ],
)
def test_a_list_gives_its_entries_and_nothing_else(text, entries):
    assert named(text) == {"Pasted": entries}


@pytest.mark.parametrize(
    "text",
    [
        "## Sky\n**Roll 1d6 each day. On a 6, roll 1d2:**\n1. Dry\n2. Wet",
        "## Sky\nWhen you wake, roll d2:\n|d2|Result|\n|-|-|\n|1|Dry|\n|2|Wet|",
        "---\nname: Sky\n---\n1. Dry\n2. Wet",
    ],
)
def test_an_instruction_does_not_replace_a_tables_name(text):
    assert [(table.name, table.dice) for table in tables(text)] == [("Sky", "d2")]


def test_a_first_row_with_an_unreadable_roll_is_named_and_not_taken_for_the_header():
    parsed = read(b"|d6|Sky|\n|-|-|\n|few|Dry|\n|4-5|Fog|\n|6|Wet|")
    assert [(table.name, rows(table)) for table in parsed.tables] == [("Sky", [(4, 5, "Fog"), (6, 6, "Wet")])]
    assert parsed.warnings[0] == "Line 3: left out, having no roll: “|few|Dry|”"


def test_a_foundry_compendium_has_a_table_on_each_line():
    texts = ("[[/gmr 2d6 # Rats]]{some} rats", "Fall &Reference[prone]")
    results = [{"text": text, "range": [None, None], "weight": 1} for text in texts]
    pack = "".join(json.dumps({"name": name, "results": results}) + "\r\n" for name in "AB")
    assert named(pack) == {name: ["2d6 rats", "Fall prone"] for name in "AB"}


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("1,some,rats\n2,1-3,bats\n3,9,cats", ["some, rats", "1-3, bats", "9, cats"]),
        ("d3,Number,Foe\n1,1,rat\n2,2,bats\n3,9,cats", ["1, rat", "2, bats", "9, cats"]),
        ("Throw,Foe,Number\n1,rats,3\n2,bat,1\n3,cats,2", ["rats, 3", "bat, 1", "cats, 2"]),
        ("- Foes\n  1. rats\n  2. bats\n  3. cats", ["rats", "bats", "cats"]),
    ],
)
def test_numbers_among_the_results_are_not_taken_for_rolls(text, entries):
    (table,) = tables(text, join_columns=True)
    assert rows(table) == [(roll, roll, entry) for roll, entry in enumerate(entries, 1)]


def test_open_ends_without_dice_are_mentioned():
    assert "no dice are named" in read(b"3 or less Dry\n4-9 Fog\n10+ Wet").warnings[0]


def test_ranges_beside_a_headed_roll_are_how_many():
    assert named("|d4|Count|Foe|\n|-|-|-|\n|1-2|1-4|rats|\n|3-4|5-8|bats|") == {
        "Count": ["1-4", "5-8"],
        "Foe": ["rats", "bats"],
    }


def test_a_list_split_into_columns_is_mentioned():
    assert "side by side" in read(b"1 Ash 4 Fir\n2 Elm 5 Yew\n3 Oak 6 Box").warnings[0]


@pytest.mark.parametrize("link", ["Note#^a1", "Note^a1"])
def test_a_call_by_obsidians_block_id_reaches_its_table(link):
    text = f"|d1|Road|\n|-|-|\n|1|`dice: [[{link}]]`|\n\n|d1|Foe|\n|-|-|\n|1|Rats|\n^a1"
    assert named(text) == {"Road": ["[Foe]"], "Foe": ["Rats"]}


def test_a_padded_title_above_columns_without_rolls_names_them():
    assert named("Folk,\n,\nName,Trade\nIb,Cooper\nOz,Spy") == {
        "Folk: Name": ["Ib", "Oz"],
        "Folk: Trade": ["Cooper", "Spy"],
    }


@pytest.mark.parametrize(
    "text",
    [
        "Weather:\nRain\nSun\n\nWind:\nGale\nBreeze",
        "Weather:\nRain\nSun\nWind:\nGale\nBreeze",
        "**Weather:**\n\n1. Rain\n2. Sun\n\n**Wind:**\n\n1. Gale\n2. Breeze",
        "Weather:\n  - Rain\n  - Sun\nWind:\n  - Gale\n  - Breeze",
        "Weather (d2):\nRain\nSun\n\nWind:\nGale\nBreeze",
        "Weather\n=======\nRain\nSun\n\nWind\n----\nGale\nBreeze",
        "```md\n#Weather\n- Rain\n- Sun\n## Wind:\n- Gale\n- Breeze\n```",
        "> |d2|Weather|\n> |-|\n> |1|Rain|\n> |2|Sun|\n\n|Wind|\n|-|\n|Gale|\n|Breeze|",
        "<html><script>\nlet a = 1;\n</script><h2>Weather</h2><table><tr><td>Rain</td></tr><tr><td>Sun</td>"
        "</tr></table><p>Also</p><table><tr><th>Wind</th></tr><tr><td>Gale<tr><td>Breeze</table></html>",
    ],
)
def test_each_title_starts_a_table(text):
    found = {name.removeprefix("Weather: "): entries for name, entries in named(text).items()}
    assert found == {"Weather": ["Rain", "Sun"], "Wind": ["Gale", "Breeze"]}


@pytest.mark.parametrize(
    ("text", "dice", "spans"),
    [
        ("| Roll 2dF | Sky |\n|-|-|\n| -2 to -1 | Dry |\n| 0 | Fog |\n| +1 to +2 | Wet |", "2dF", [-2, 0, 1]),
        ("dF Sky\n−1 Dry\n0 Fog\n+1 Wet", "dF", [-1, 0, 1]),
        ("2d6kh1,Sky\n1-3,Dry\n4,Fog\n5-6,Wet", "2d6kh1", [1, 4, 5]),
        ("# Sky (d6!)\n1-3 Dry\n4-5 Fog\n6+ Wet", "d6!", [1, 4, 6]),
        ("## Sky 2d4\n2-3 Dry\n4 Fog\n5-8 Wet", "2d4", [2, 4, 5]),
        ("|Roll on 2 d 4|Sky|\n|-|-|\n|2-3|Dry|\n|4|Fog|\n|5-8|Wet|", "2d4", [2, 4, 5]),
        ("d00 Sky\n01-50 Dry\n51-90 Fog\n91-00 Wet", "d100", [1, 51, 91]),
        ("|dice: 1d3 * 10|Sky|\n|-|-|\n|10|Dry|\n|20|Fog|\n|30|Wet|", "d3x10", [10, 20, 30]),
        ("d1,000 Sky\n1-500 Dry\n501-900 Fog\n901-1000 Wet", "d1000", [1, 501, 901]),
    ],
)
def test_a_heading_gives_the_dice_that_are_written(text, dice, spans):
    parsed = read(text.encode())
    (table,) = parsed.tables
    assert (table.name, table.dice, parsed.warnings) == ("Sky", dice, ())
    assert [(row.low, row.text) for row in table.rows] == list(zip(spans, ["Dry", "Fog", "Wet"], strict=True))


def test_dice_in_a_heading_that_are_not_understood_are_mentioned():
    assert "dice are not understood" in read(b"|2d6r1|Sky|\n|-|-|\n|4-9|Dry|\n|10-12|Wet|").warnings[0]


def test_a_line_with_a_colon_is_no_title_while_the_rolls_carry_on():
    assert named("1. A chest\n\nInside:\n\n2. A hat") == {"Pasted": ["A chest Inside:", "A hat"]}


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("notes", ["Notes", "Description"])
def test_notes_describe_the_result_wherever_their_column_is(order, notes):
    lines = [("Roll", "Result", notes), ("1-3", "Bog", "Wet"), ("4-6", "Crag", "Steep")]
    text = "\n".join(",".join(cells[column] for column in order) for cells in lines)
    assert [rows(table) for table in tables(text)] == [[(1, 3, "Bog, Wet"), (4, 6, "Crag, Steep")]]


def test_obsidian_calls_tables_without_rolls_lists_and_single_columns():
    text = (
        "|dice: 1d3|Road|\n|-|-|\n|1|`dice: [[N^folk]]|Trade`|\n|2|`dice: 2[[N#^pet]]`|\n"
        "|3|`dice: [[Inn]]`|\n\n"
        "|Name|Trade|\n|-|-|\n|Ib|Spy|\n|Oz|Cook|\n\n^folk\n\n# Pets\n- eel\n- owl\n^pet"
    )
    assert named(text) == {
        "Road": ["[Trade]", "[Pets], [Pets]", "[Inn]"],
        "Name": ["Ib", "Oz"],
        "Trade": ["Spy", "Cook"],
        "Pets": ["eel", "owl"],
    }


@pytest.mark.parametrize(
    ("written", "entry"),
    [
        (r"`dice:1d8\|noform\|avg\|text(4)` (`1d8`) bees", "1d8 bees"),
        ("`dice: [](road.md#^a1)`", "[Road]"),
        ("`dice-mod: 2d4` bees", "2d4 bees"),
    ],
)
def test_the_dice_rollers_other_spellings(written, entry):
    assert named(f"|d1|Road|\n|-|-|\n|1|{written}|\n^a1") == {"Road": [entry]}


def test_a_row_with_more_cells_than_a_table_can_have_columns_loses_none():
    assert named("1" + ",a" * 150 + "\n2,b\n3,c")["Pasted"][0].count("a") == 150
