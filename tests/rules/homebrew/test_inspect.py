import json

import pytest

from scrawl_site.cli import main

TWO_ROOMS = '{"rects": [{"x": 0, "y": 0, "w": 2, "h": 2}, {"x": 2, "y": 0, "w": 2, "h": 2}]}'


@pytest.fixture
def inspect(tmp_path, capsys):
    def run(text, *options):
        file = tmp_path / "finds.txt"
        file.write_text(text, encoding="utf-8")
        return main(["inspect", str(file), *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("text", "kind", "summary"),
    [
        ("1-3 Tea\n4 Café", "tables", "Table: finds (d4)"),
        ("0101 hill\n0203 lake", "map", "Map: finds, 2 by 3"),
        (TWO_ROOMS, "dungeon", "Dungeon: finds, 2 rooms"),
        ("Newt: AC 12, HD 2, DMG 1d8", "monsters", "Monster: Newt: difficulty 4, Vitality 3, heavy blows"),
    ],
)
def test_every_kind_of_file_is_shown_as_text_and_as_json(inspect, text, kind, summary):
    status, out, _ = inspect(text)
    assert status == 0
    assert out.startswith(summary)
    assert json.loads(inspect(text, "--json")[1])["kind"] == kind


def test_json_gives_each_tables_name_and_rows(inspect):
    (table,) = json.loads(inspect("1-3 Tea\n4 Café", "--json")[1])["tables"]
    assert table["name"] == "finds"
    assert [(row["low"], row["high"], row["text"]) for row in table["rows"]] == [
        (1, 3, "Tea"),
        (4, 4, "Café"),
    ]


def test_a_faulty_file_fails_with_its_line(inspect):
    status, out, err = inspect("3-1|Tea\n6-4|Jam")
    assert (status, out) == (1, "")
    assert "finds.txt: There is no table here. Line 1: the range 3-1 runs backwards" in err


def test_a_missing_file_fails_without_a_traceback(tmp_path, capsys):
    assert main(["inspect", str(tmp_path / "gone.txt")]) == 1
    assert "gone.txt: No such file" in capsys.readouterr().err
