import pytest

from rules.formats.homebrew.reading import read
from rules.formats.homebrew.tables.editing import read_rows, write_rows
from rules.formats.homebrew.text import ReadError
from rules.story.oracle.tables import Row, Table, missing_calls


def test_rows_that_an_import_might_misread_come_back_from_editing_unchanged():
    rows = (Row(-3, -1, "1,000 gold; 2 | 3"), Row(0, 0, "d6 Rats", "Bitey"), Row(1, 2, "10: 30 *sharp*"))
    table = Table("Odd", "", rows, "Awkward.")
    assert read_rows(write_rows(table), "Odd", None, "Awkward.").tables == (table,)


def test_edited_rows_without_rolls_are_numbered_afresh():
    (table,) = read_rows("Rain\nSun\nHail", "Sky", None, "").tables
    assert (table.dice, write_rows(table)) == ("d3", "1: Rain\n2: Sun\n3: Hail")


def test_an_edited_row_without_a_roll_among_rows_with_them_is_named():
    with pytest.raises(ReadError, match=r"^Line 3: “Hail” needs a roll"):
        read_rows("1: Rain\n\nHail", "Sky", None, "")


def test_calls_to_nothing_are_found_but_dice_and_short_names_are_not_among_them():
    table, other = read(b"# Road\n[2d6] [vices]\n[Road] [Gnus]\n# Traits: Vices\nGin\nDice").tables
    assert missing_calls(table, [other]) == ["Gnus"]
