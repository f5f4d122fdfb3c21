"""Tables as Datasworn, Foundry and Hex Describe keep them."""

import json

import pytest

from rules.formats.homebrew.reading import read
from rules.story.oracle.tables import roll_table
from tests.rules.homebrew.test_tables import rows, tables
from tests.rules.oracle.test_oracle import Faces

TIDES = """\
_id: coast
source: &page.source {page: 1}
oracles:
  shore:
    name: Shore Oracles
    contents:
      tide:
        name: Tide
        source: &page.source {page: 2}
        rows:
          - {<<: &low {min: 1}, max: 70, text: No, text2: "*Not* yet"}
          - roll: {min: 71, max: 100}
            source: *page.source
            result: "[Turning](id:coast/moves/wait)"
            oracle_rolls: [{oracle: "oracle_rollable:coast/shore/wrack"}, {oracle: other/oracles/far}]
      wrack:
        name: Wrack
        dice: 1d4
        rows:
          - {<<: *low, max: 2, text: Kelp}
          - {min: null, max: null, text: Whale}
          - {min: 3, max: 3, text: Twice, oracle_rolls: [{number_of_rolls: 2}]}
          - {min: 4, max: 4, text: Both, template: {text: "{{text>coast/oracles/shore/tide}} again"}}
moves: {wait: {name: Wait}}
"""


def foundry(*results, **more):
    return {"name": "Camp", "formula": "1d6", "results": list(results)} | more


@pytest.mark.parametrize("wrapper", ["{}", "# Mine\n---\n{}", "```yaml\n{}```"])
def test_datasworn_yaml_gives_its_oracles_and_their_calls(wrapper):
    parsed = read(wrapper.format(TIDES).encode())
    tide, wrack = parsed.tables
    assert (tide.name, tide.dice, tide.rows[0].note) == ("Tide", "d100", "Not yet")
    assert rows(tide) == [(1, 70, "No"), (71, 100, "Turning: [Wrack]")]
    assert wrack.dice == "d4"
    assert rows(wrack) == [(1, 2, "Kelp"), (3, 3, "Twice: [Wrack]; [Wrack]"), (4, 4, "[Tide] again")]
    assert parsed.warnings == (
        "Left out, except for their tables: moves.",
        "Wrack: left out, having no roll: “Whale”.",
    )


def test_datasworn_oracles_of_one_name_are_told_apart_by_their_collections():
    oracle = {"name": "Peril", "rows": [{"roll": {"min": 1, "max": 100}, "text": "Mud"}]}
    collections = {
        name: {"name": f"{name} Oracles", "contents": {"peril": oracle}} for name in ("Fen", "Tor")
    }
    assert [table.name for table in tables(json.dumps({"oracles": collections}))] == [
        "Fen: Peril",
        "Tor: Peril",
    ]


def test_foundry_draws_every_result_whose_range_holds_the_roll():
    again = {"range": [6, 6], "name": "Camp", "description": "Twice", "documentUuid": "RollTable.a"}
    results = {"range": [1, 3], "text": "Rain"}, {"range": [3, 5], "text": "Ants"}, again, again
    parsed = read(json.dumps(foundry(*results)).encode())
    (table,) = parsed.tables
    assert rows(table) == [(1, 2, "Rain"), (3, 3, "Rain; Ants"), (4, 5, "Ants"), (6, 6, "[Camp]; [Camp]")]
    assert (roll_table(table, Faces(6, 1, 5)).text, table.rows[3].note) == ("Rain; Ants", "Twice")
    assert parsed.warnings == ()


@pytest.mark.parametrize(
    "raw", ["@UUID[Item.abc]", "@Check[dex|dc:12]", "[[/save dex 12]]", "@abilities.str"]
)
def test_a_command_that_cannot_be_put_into_words_is_named(raw):
    parsed = read(json.dumps(foundry({"range": [1, 6], "text": f"Try {raw}"})).encode())
    assert parsed.warnings == (f"Camp: “{raw}” (result 1) is another program's command, kept as written.",)


def test_a_link_without_a_label_calls_a_table_in_the_same_file():
    camp = foundry({"range": [1, 6], "text": "@UUID[Compendium.my.pack.RollTable.x1]"})
    pests = foundry({"range": [1, 6], "text": "Ants"}, name="Pests [small]", _id="x1")
    found = tables(json.dumps([camp, pests]))
    assert roll_table(found[0], Faces(1, 1), found).text == "Ants"


def test_a_faulty_foundry_result_or_table_is_named_and_the_rest_are_kept():
    faulty = {"range": "two", "text": "a"}, {"range": [3, 3]}, {"range": [5, 4], "text": "b"}, 7
    camp = foundry({"range": [1, 6], "text": "Rain"}, *faulty, description="long " * 1000)
    parsed = read(json.dumps([camp, {"name": "A folder"}]).encode())
    assert [rows(table) for table in parsed.tables] == [[(1, 6, "Rain")]]
    for place in ("Result 2", "Result 3", "Result 4", "Result 5", "Table 2"):
        assert sum(place in warning for warning in parsed.warnings) == 1


def test_foundry_tables_can_be_yaml():
    text = (
        "name: Camp\nresults:\n  - range:\n      - 1\n      - 6\n    description: >-\n      Wet\n      wood"
    )
    assert [(table.name, rows(table)) for table in tables(text)] == [("Camp", [(1, 6, "Wet wood")])]


def test_hex_describe_weights_its_entries_and_calls_its_tables():
    text = "# Mine\n;cart\n3,[load], at AC 5, HD 2\n1,[same load]\nstray\n\n;load\n1,hay\n1,\n1,eels"
    parsed = read(text.encode())
    assert [(table.name, table.dice, rows(table)) for table in parsed.tables] == [
        ("cart", "d4", [(1, 3, "[load], at AC 5, HD 2"), (4, 4, "[same load]")]),
        ("load", "d3", [(1, 1, "hay"), (2, 2, "—"), (3, 3, "eels")]),
    ]
    commands, stray = parsed.warnings
    assert "“same load”" in commands and stray.startswith("Line 5: left out")


def test_equal_weights_need_no_name_above_them():
    assert [rows(table) for table in tables("1,hay\n1,eels\n1,tar")] == [
        [(1, 1, "hay"), (2, 2, "eels"), (3, 3, "tar")]
    ]
