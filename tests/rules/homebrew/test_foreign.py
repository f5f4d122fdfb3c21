"""Text with a structure that no reader understands is named, and lists that resemble it are still read."""

import pytest

from rules.formats.homebrew.reading import read
from rules.formats.homebrew.text import ReadError

FOREIGN = {
    "JSON,": ['{"port": 1}', '[{"id": 1}, {"id": 2}]', '{"results": [{"id": 1, "name": "Ib"}, {"id": 2}]}'],
    "a list of paths": [
        '["src/a.py", "src/b.py"]',
        '["https://a.example/x", "https://a.example/y"]',
        '["1.0.2", "1.1.0"]',
        '["user_id", "createdAt", "name"]',
    ],
    "JSON": ['{"results": ["ok", "ok"], "status": 200}', "[\n1,\n2,\n3\n]", "[\n[1, 2],\n[3, 4]\n]"],
    "YAML": [
        "name: site\nversion: 2\nport: 80",
        "---\n# Steps\n- name: build\n  run: make\n- name: test\n  run: make test",
        "Server:\n  Host: here\n  Port: 80",
        "---\ntitle: An empty note\ntags: none\n---",
    ],
    "XML": ['<?xml version="1.0"?>\n<a>\n<b>1</b>\n<b>2</b>\n</a>', "<svg>\n<g/>\n<g/>\n</svg>"],
    "HTML": [
        "<!DOCTYPE html>\n<ul>\n<li>Home</li>\n<li>About</li>\n</ul>",
        "<div>\n<p>a</p>\n<p>b</p>\n</div>",
        "<div>\n<p>One</p>\n<p>Two</p>\n</div>\nAll rights reserved",
        "<ul>\n<li>Home</li>\n<li>About</li>\n</ul>\n<form>\n<button>Go</button>\n</form>",
        "<b>Title</b>\n<div>One</div>\n<div>Two</div>",
        "---\nlayout: page\n---\n<div>\n<p>One</p>\n<p>Two</p>\n</div>",
        "<table>\n<tr><td>Name <input></td></tr>\n<tr><td>Word <input></td></tr>\n</table>",
        "<table><tr><td><h1>My site</h1></td></tr><tr><td><ul><li>Home</ul></td></tr></table>",
    ],
    "a TOML or INI": [
        '[tool]\nname = "x"\nlist = [\n  "a",\n  "b",\n]',
        "[Window]\nColour=Red\nTitle=Mine",
        "PORT=80\nHOST=here",
    ],
    "program code": [
        "import os\n\ndef main():\n    for n in range(3):\n        print(n)",
        'const sky = [\n  "Rain",\n  "Sun",\n];\nroll(sky);',
        "```\nimport os\nprint(os)\nx = 1\n```",
        "/*\n * A header\n * of two lines\n */\nint gold;",
        "p { color: red; }\nb { color: tan; }",
        "body {\n  color: red;\n}",
        "#!/bin/sh\ncd here\nmake",
        "SELECT name\nFROM heroes\nWHERE gold > 1;",
    ],
    "a PDF": ["%PDF-1.4\n1 0 obj\n2 0 obj"],
    "an RTF": ["{\\rtf1\nRain\\par\nSun\\par\n}"],
    "a binary file": [b"\x89PNG\r\n\x1a\n\0\0", b"PK\x03\x04\0\0"],
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name in FOREIGN for text in FOREIGN[name]])
def test_a_structure_that_is_not_understood_is_named(name, text):
    with pytest.raises(ReadError) as caught:
        read(text if isinstance(text, bytes) else text.encode())
    assert str(caught.value).startswith(f"This is {name}")


@pytest.mark.parametrize(
    "text",
    [
        "Fireball: burns\nFrost: chills\nSpark: tickles",
        "- rain: wet\n- sun: dry\n- fog: grey",
        "<!-- Mine -->\n1. Rain\n2. Sun\n3. Fog<br>",
        "<style>\n.page {\ncolor: red;\n}\n</style>\n\n|d3|Sky|\n|-|-|\n|1|Rain|\n|2|Sun|\n|3|Fog|",
        '"Rain",\n"Sun",\n"Fog",',
        "orc(s)\nimp(s)\nelf",
        "Red = poison\nBlue = healing\nGreen = soup",
        "[Rats] and [Bats]\n[Bats]\n[Rats]",
        "a rope (frayed);\na hat (wet);\nand a pie",
        '["Rain", "2d6 wolves", "St. Elmo"]',
        '["1d4", "2d6+1", "d8"]',
        "return home\nif asked, lie\nwait",
        "<ul>\n<li>Rain</li>\n<li>Sun</li>\n<li>Fog</li>\n</ul>",
        "---\ntags:\n  - sky\nauthor: me\n---\n# Sky\n- Rain\n- Sun\n- Fog",
        "d3 Orders\nattack: now\nwait: an hour\nflee: north",
    ],
)
def test_a_list_that_only_resembles_a_structure_is_a_table(text):
    assert [len(table.rows) for table in read(text.encode()).tables] == [3]


def test_the_player_can_insist_on_a_table():
    assert len(read(b"fire: burns\nfrost: chills", kind="tables").tables[0].rows) == 2
    assert len(read(b'["a/b", "c/d"]', kind="tables").tables[0].rows) == 2


@pytest.mark.parametrize(
    "text",
    [
        "# Monday\nWe crossed the ford.\n# Tuesday\nIt rained.",
        "We crossed the ford at dawn, and by noon the mule had eaten most of\n"
        "the map, which nobody noticed until the road forked in three and\nnone of them went home.",
    ],
)
def test_prose_is_no_table(text):
    with pytest.raises(ReadError, match="There is no table here"):
        read(text.encode())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: [2\nc: 3\n", "Line 3: the YAML is broken"),
        ("a: 1\nb: *c", "Line 2: the YAML is broken"),
        ("a: " + "[" * 60 + "]" * 60, "nested too deeply"),
        ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(60)), "nested too deeply"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)),
            "repeat too much",
        ),
        ("a: !!python/object/apply:sys.exit [1]", "This is YAML"),
    ],
    ids=["broken", "no anchor", "deep", "deep by aliases", "multiplying aliases", "a tag"],
)
def test_yaml_is_loaded_within_limits_and_runs_nothing(text, message):
    with pytest.raises(ReadError, match=message):
        read(text.encode())
