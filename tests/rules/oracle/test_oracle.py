from collections import Counter
from dataclasses import asdict
from itertools import product
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.story.oracle.dice import DiceError, parse_dice, roll_dice
from rules.story.oracle.questions import Likelihood, ask
from rules.story.oracle.sparks import spark, spark_tables
from rules.story.oracle.tables import Row, Table, roll_table


class Faces:
    def __init__(self, *faces):
        self.left = list(faces)

    def randint(self, low, high):
        assert low <= self.left[0] <= high
        return self.left.pop(0)


def table(name, *texts):
    return Table(name, f"d{len(texts)}", tuple(Row(face, face, text) for face, text in enumerate(texts, 1)))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6+1", (1, 4, 6), 12),
        (" D20 − 2 ", (1,), -1),
        ("d66", (3, 5), 35),
        ("d%", (100,), 100),
        ("2d6×10", (2, 3), 50),
        ("d8 - d4", (8, 3), 5),
        *((text, (2, 6, 1, 5), 13) for text in ("4d6kh3", "4d6k3", "4d6dl1", "4d6-L", "4d6 drop lowest")),
        ("4d6dh1", (2, 6, 1, 5), 8),
        ("2d20kl1", (17, 4), 4),
        ("2d20kh1 + 5", (17, 4), 22),
        ("2d6!", (6, 6, 1, 3), 16),
        ("d00", (100,), 100),
        ("d1,000", (1000,), 1000),
        ("1d6;1d6", (3, 5), 35),
        ("(2d6 + 3) * 10", (2, 3), 80),
        ("-d4+2x3", (4,), 2),
        ("3 d 6 × 1,000", (1, 2, 3), 6000),
        ("2d6+1 goblins", (2, 3), 6),
    ],
)
def test_dice_are_rolled_as_written(text, faces, total):
    roll = roll_dice(text, Faces(*faces))
    assert (tuple(die.face for die in roll.dice), roll.total) == (faces, total)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a roll"),
        *((text, "not a roll") for text in ("2d6r1", "(2d6", "2d6+", "d6/2", "d20 advantage", "d6 rats +2")),
        ("2d6kh3", "keep from 1 to 2"),
        ("d0", "1 to 100,000 sides"),
        ("d100001", "1 to 100,000 sides"),
        ("999999999d6", "1 to 100 dice"),
        ("60d6+60d6", "1 to 100 dice"),
        ("d6x" + "9" * 30, "at most 1,000,000,000"),
        ("d6" + "+1" * 50, "100 characters"),
    ],
)
def test_bad_dice_are_refused(text, message):
    with pytest.raises(DiceError, match=message):
        parse_dice(text)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.text("0126d+-x% ²()!khlF;,", max_size=7) | st.from_regex(r"\d?d\d\d?([-+x]\d?d?\d)?", fullmatch=True)
)
def test_any_text_rolls_within_its_bounds_or_is_refused(text):
    try:
        dice = parse_dice(text)
    except DiceError:
        return
    assert dice.low <= dice.roll(Random(0)).total <= dice.high


@pytest.mark.parametrize(("likelihood", "sixths"), list(zip(get_args(Likelihood), range(1, 6), strict=True)))
def test_each_step_of_likelihood_adds_a_sixth_and_a_third_of_answers_have_a_rider(likelihood, sixths):
    answers = Counter(ask(likelihood, Faces(*faces)).text for faces in product(range(1, 7), repeat=2))
    assert answers == {
        f"{word}{rider}": ways * share
        for word, ways in (("Yes", sixths), ("No", 6 - sixths))
        for rider, share in (("", 4), (", and…", 1), (", but…", 1))
    }


def test_every_roll_on_the_five_spark_tables_gives_a_different_prompt():
    assert list(spark_tables()) == ["action", "theme", "person", "place", "twist"]
    rolls = product(spark_tables(), range(1, 7), range(1, 7))
    assert len({spark(name, Faces(tens, units)).text for name, tens, units in rolls}) == 5 * 36


def test_an_entry_calls_other_tables_and_rolls_its_dice():
    meeting = table("Meeting", "2d4 [beasts] with [d6] [Trade] in [brackets]")
    others = [table("Beasts", "rats", "geese"), table("Folk: Trade", "coopers")]
    roll = roll_table(meeting, Faces(1, 3, 4, 2, 5, 1), others)
    assert roll.text == "7 (2d4) geese with 5 coopers in [brackets]"
    assert ([call.table for call in roll.calls], roll.cut_short) == (["Beasts", "Folk: Trade"], False)


def test_fate_dice_show_minus_blank_and_plus():
    roll = roll_dice("4dF+1", Faces(1, 2, 3, 3))
    assert ([die.face for die in roll.dice], roll.total) == ([-1, 0, 1, 1], 2)


def test_a_roll_keeps_its_label_and_marks_the_dice_that_it_dropped():
    roll = roll_dice("2d20kh1 # Sneak past", Faces(3, 18))
    assert (roll.label, [die.dropped for die in roll.dice]) == ("Sneak past", [True, False])


def test_a_die_that_always_explodes_still_stops():
    assert roll_dice("d1!", Random(0)).total == 21


@pytest.mark.parametrize(
    ("entry", "faces", "text"),
    [
        ("1d4*100 silver", (3,), "300 (1d4*100) silver"),
        ("3d6 × 1,000 copper", (1, 2, 3), "6000 (3d6 × 1,000) copper"),
        ("(d4 + 1) x 10 feet", (2,), "30 ((d4 + 1) x 10) feet"),
        ("10 x d4 eels, 2+d4 pies", (2, 1), "20 (10 x d4) eels, 3 (2+d4) pies"),
        ("[2d6kh1] or d% or d6! bees", (2, 5, 77, 6, 1), "5 or 77 (d%) or 7 (d6!) bees"),
        ("Lose 1d6!", (6,), "Lose 6 (1d6)!"),
        ("Level 2 - 1d6 orcs (1d8)", (4, 7), "Level 2 - 4 (1d6) orcs (7 (1d8))"),
        ("2d6 drop bears", (1, 2), "3 (2d6) drop bears"),
        ("1d6 - 1st floor, 1d4 keep guards", (1, 2), "1 (1d6) - 1st floor, 2 (1d4) keep guards"),
        ("add4 [2d6 rats] 500d6", (), "add4 [2d6 rats] 500d6"),
    ],
)
def test_an_entry_rolls_the_dice_that_are_written_and_no_more(entry, faces, text):
    assert roll_table(table("Purse", entry), Faces(1, *faces)).text == text


def test_a_table_that_calls_itself_ends_ten_deep():
    roll = roll_table(table("Echo", "ho [Echo]"), Random(0))
    assert (roll.text, roll.cut_short) == ("ho " * 10 + "[Echo]", True)


def test_tables_that_multiply_their_calls_stop_at_two_hundred_rolls():
    roll = roll_table(table("A", "!" + "[B]" * 9), Random(0), [table("B", "!" + "[A]" * 9)])
    assert (roll.text.count("!"), roll.cut_short) == (200, True)


def test_a_gap_is_rolled_again_and_the_first_of_two_overlapping_rows_wins():
    patchy = Table("Patchy", "d6", (Row(1, 3, "first"), Row(3, 4, "second")))
    assert roll_table(patchy, Faces(6, 5, 3)).text == "first"


def test_a_table_that_its_dice_never_hit_still_answers():
    assert roll_table(Table("Far", "d6", (Row(9, 9, "near"), Row(20, 20, "far"))), Random(0)).text == "near"


def test_a_table_survives_storage():
    stored = table("Beasts", "rats", "geese")
    assert TypeAdapter(Table).validate_python(asdict(stored)) == stored
