import json
import re

import pytest

from rules.authoring import limits, paths
from rules.authoring.checking import MOST_MISTAKES, accepted, check
from rules.authoring.reference import reference
from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD
from scrawl_site.cli import main
from tests.rules.authoring.texts import DOCS, DOZEN, GOOSE, GUIDE, HEADING, dungeon, scene

ROOM = '[dungeons.pit.rooms.{}]\nname = "Room"\ntext = "Bare."\n'


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize(
    ("body", "culprit", "says"),
    [
        (scene("a", "{ hram = 1 }"), "hram", "Did you mean 'harm'"),
        (scene("a", '{ give = [\n"rope",\n"torhc"] }'), "torhc", "Did you mean 'torch'"),
        (scene("a", "{}", '{ goto = ["gaet"] }') + scene("gate", "{}"), "gaet", "Did you mean 'gate'"),
        (scene("a", '{ codeword = "kind" }', '{}\nneeds = { codewords = ["knid"] }'), "knid", "mean 'kind'"),
        (scene("a", "{}", where="wild"), '"wild"', "Did you mean 'wilds'"),
        (scene("a", "{}\npay = { gold = 1 }"), "[scenes.a]", "at least one must have no"),
        (scene("a", '{ goto = ["a"] }'), "[scenes.a]", "loops for ever"),
        (scene("a", '{ goto = ["a"] }', "{}\nneeds = { gold = 9 }"), "[scenes.a]", "loops for ever"),
        (scene("a", "{}", more='instead = ["a"]'), "instead", "loop without a choice"),
        (scene("a", "{ gold = 1000000000 }"), "gold", "to 1,000"),
        (scene("a", '{ gold = "1000000000" }'), "gold", "without quotes"),
        (scene("a", "{ points = nan }"), "points", "must be from"),
        (scene("a", '{ the_end = "Fin", goto = ["a"] }', "{}"), "[[scenes", "nothing can follow"),
        (scene("a", "{ text = “Hello” }"), "“", "curly quotes"),
        (scene("a", '{ text = "Hello” }'), "”", "curly quotes"),
        (scene("honesty-box", "{}"), "[scenes", "already taken"),
        ("[scnes.a]\n", "[scnes", "Did you mean 'scenes'"),
        ("[delving]\nloops = 9\n", "[delving", "no section"),
        ('[phrases.inn]\nslept = "Zz"\n', "[phrases", "no section"),
        ("[overland]\nusual_land = 0\n", "[overland", "can only add"),
        ('[[overland.sites]]\nkind = "landmark"\nscene = "circus"\ncount = 99\n', "count", "no field"),
        ('[items.x]\nname = "X"\nweight = 1\nicon = "../../x"\n', "icon", "no icon"),
        ('[conditions.x]\nname = "X"\ncourse = { says = "Ow", vitality = [] }\n', "course", "at least 1"),
        (dungeon('north = "hal"'), "north", "Did you mean 'hall'"),
        (dungeon(more='east = "top"'), "east", "somewhere else"),
        (dungeon(more=ROOM.format("lost")), "[dungeons.pit.rooms.lost", "no exit leads here"),
        (dungeon(more='south = "twin"\n' + ROOM.format("twin")), "[dungeons.pit.rooms.twin", "same place"),
        (dungeon(more='scene = "honesty-bx"'), "scene =", "Did you mean 'honesty-box'"),
    ],
)
def test_a_mistake_is_given_its_line(body, culprit, says):
    text = HEADING + body
    (mistake,) = check(text).mistakes
    assert says in mistake.message
    assert mistake.line == line_of(text, culprit)


def test_every_mistake_is_named_once_and_what_follows_from_it_is_not():
    monster = (
        '[monsters.imp]\nnames = ["Imp"]\ntypes = ["demon"]\ndifficulty = 3\nvitalty = 2\nexperience = 1\n'
    )
    fight = scene("a", '{ fight = { foes = ["imp"] } }', "{ xq = 1 }")
    text = HEADING + monster + fight + scene("b", '{ goto = ["a"] }')
    lines = [line_of(text, each) for each in ("[monsters", "vitalty", "xq")]
    assert [mistake.line for mistake in check(text).mistakes] == lines


def test_a_loop_that_counts_its_way_out_is_sound():
    loop = scene("a", '{ tally = { laps = 1 }, goto = ["out", "a"] }')
    out = scene("out", "{}", where="story", more="needs = { at_least = { laps = 3 } }")
    assert check(HEADING + loop + out).mistakes == []


def test_a_scene_that_nothing_reaches_is_a_doubt():
    text = HEADING + scene("a", "{}") + scene("b", "{}", where="story")
    report = check(text)
    assert (report.mistakes, [doubt.line for doubt in report.doubts]) == ([], [line_of(text, "[scenes.b]")])


@pytest.mark.parametrize(
    "body",
    [
        "#\n" * limits.MOST_BYTES,
        "x = " + "[\n" * 5000,
        "[" + "a." * 1500 + "a]",
        scene("a", "{ xp = " + "9" * 3900 + " }"),
    ],
    ids=["long", "deep", "dotted", "huge"],
)
def test_a_file_past_the_limits_is_refused(body):
    assert len(check(HEADING + body).mistakes) == 1


def test_only_so_many_mistakes_are_looked_for():
    scenes = "".join(scene(f"s{at}", '{ goto = ["nowhere"] }') for at in range(200))
    assert len(check(HEADING + scenes).mistakes) == MOST_MISTAKES


def test_a_byte_order_mark_and_windows_line_ends_change_nothing():
    assert accepted(["\ufeff" + GOOSE.replace("\n", "\r\n")]) is accepted([GOOSE])


def test_two_modules_cannot_share_an_id():
    with pytest.raises(ContentError, match="already taken"):
        accepted([HEADING + scene("a", "{}"), HEADING.replace("test", "other") + scene("a", "{}")])


def test_the_games_own_samples_leave_no_doubt():
    further = "".join(re.findall(r"^```ini\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE))
    for report in map(check, (GOOSE + further, DOZEN)):
        assert report.mistakes + report.doubts == []


def test_the_reference_is_up_to_date():
    """Renew it with `python -m rules.authoring.reference > docs/module-reference.md`."""
    fields = re.compile(r"^\| `(\w+)`", re.MULTILINE)
    assert fields.findall((DOCS / "module-reference.md").read_text("utf-8")) == fields.findall(reference())


def test_inspect_warns_of_doubts_and_fails_on_mistakes(tmp_path, capsys):
    file = tmp_path / "mine.toml"
    file.write_text(HEADING + scene("a", "{}", where="story"))
    assert main(["inspect", str(file), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["kind"], found["scenes"], len(found["warnings"])) == ("module", ["a"], 1)
    file.write_text(HEADING + scene("a", "{ hram = 1 }"))
    assert main(["inspect", str(file), "--json"]) == 1
    assert "line 11" in capsys.readouterr().err


@pytest.mark.parametrize("module", STANDARD.modules[1:], ids=lambda module: module.id)
def test_the_games_own_tales_and_adventures_keep_to_a_players_limits(module):
    tables = {"module": {"id": module.id, "title": module.title}}
    for section in module.sections & set(limits.SECTIONS):
        tables[section] = {key: each for _, table in module.sources(section) for key, each in table.items()}
    assert list(limits.excesses(tables)) == []
    assert paths.traps(STANDARD, module) == []
