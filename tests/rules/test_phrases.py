"""Codes and their words: none is missing or left over, and rewording changes nothing but words."""

import ast
import re
from itertools import islice

import pytest

from rules.bots import autoplay
from rules.content.modules import DATA, Module, Source
from rules.content.ruleset import STANDARD, Ruleset
from rules.engine.stakes import Amounts
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.text.mentions import from_json, mention, renamed, to_json
from rules.text.phrases import Phrasebook
from tests.rules.table import Table, item, world

BOOK = STANDARD.one(Phrasebook)
TREES = [ast.parse(path.read_text("utf-8")) for path in DATA.parent.rglob("*.py")]
SAYING = {"note", "tell", "chronicle", "aside", "phrase", "say"}


def strings(node):
    return {
        each.value
        for each in ast.walk(node)
        if isinstance(each, ast.Constant) and isinstance(each.value, str)
    }


def codes_said():
    for call in (node for tree in TREES for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        if name in SAYING and call.args and not any(word.arg == "words" for word in call.keywords):
            first = call.args[0]
            for each in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(each, ast.Constant):
                    yield each.value


def test_every_code_that_a_rule_says_has_words():
    said = set(codes_said())
    assert len(said) > 200
    assert said - BOOK.tellings.keys() == set()


def test_no_phrase_is_left_over():
    """A code may be built from a stem and an id, as in f"arrived.{site.kind}"."""
    written = set().union(*map(strings, TREES))
    stems = tuple(text for text in written if re.fullmatch(r"[a-z-]+\.[a-z.-]*(?<=[.-])", text))
    assert [code for code in BOOK.tellings if code not in written and not code.startswith(stems)] == []


@pytest.mark.parametrize(
    ("template", "values", "words"),
    [
        ("{Item.one} for {gold} gold", {"item": item("axe"), "gold": 1200}, "An axe for 1,200 gold"),
        ("{days:day}, {lost:−}", {"days": 1, "lost": Amounts(2, 1)}, "1 day, −2 Vitality and −1 Will"),
        ("{goods.one}", {"goods": [item("axe"), item("rope"), item("axe")]}, "two axes and a rope"),
        (
            "{item.__class__} {item.type} {0} ${x}",
            {"item": item("axe")},
            "{item.__class__} {item.type} {0} ${x}",
        ),
        ("{said}", {"said": "{item}", "item": item("axe")}, "{item}"),
    ],
)
def test_a_template_is_filled_from_its_values_and_reaches_nothing_else(template, values, words):
    assert BOOK.fill(template, values) == words


def test_a_name_inside_a_name_follows_its_own_renaming_through_a_save():
    title = BOOK.fill("{giver}'s passenger", {"giver": mention("person/osk", "Osk")})
    line = from_json(to_json(BOOK.fill("Osk paid for {quest}.", {"quest": mention("quest/7", title)})))
    assert renamed(line, {"person/osk": "Tib"}) == "Osk paid for Tib's passenger."
    assert renamed(line, {"person/osk": "Tib", "quest/7": "the lift"}) == "Osk paid for the lift."
    assert renamed(renamed(line, {"person/osk": "Tib"}), {}) == "Osk paid for Osk's passenger."


def reworded(value, key=""):
    if isinstance(value, dict):
        return {name: reworded(each, key if key == "phrases" else name) for name, each in value.items()}
    if isinstance(value, list):
        return [reworded(each, key) for each in value]
    wordy = key in ("phrases", "label", "text", "line", "says")
    return f"{value} Indeed" if wordy and isinstance(value, str) and value else value


class Reworded(Module):
    def sources(self, section):
        return [Source(file, reworded(table, section)) for file, table in super().sources(section)]


def test_rewording_every_phrase_and_label_changes_no_dice():
    def first_moves(ruleset):
        game = new_game(create_hero("Ada", "priest", ruleset=ruleset), world("words"), secret="words").game
        return [event for turn in islice(autoplay(game), 250) for event in turn.events if event.roll]

    usual = first_moves(STANDARD)
    other = first_moves(Ruleset(Reworded(**vars(module)) for module in STANDARD.modules))
    assert len(usual) > 50
    assert [(event.code, event.roll.faces) for event in other] == [
        (event.code, event.roll.faces) for event in usual
    ]
    assert all(new.text != old.text for new, old in zip(other, usual, strict=True))


def test_a_free_test_or_a_visit_to_the_market_changes_no_dice_to_come():
    def fight_after(*moves):
        game = Table("fighter", "sword", base_vitality=20).game
        for move in moves:
            game = play(game, move).game
        game = play(play(game, "rule-fight", {"foes": ["troll"]}).game, "fight").game
        turns = [play(game, "attack")]
        turns.append(play(turns[0].game, "attack"))
        return [event.roll.faces for turn in turns for event in turn.events if event.roll]

    assert fight_after("free-test", "market", "buy:rope", "back", "free-test") == fight_after()
