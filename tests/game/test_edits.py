"""A form for editing changes only what the player changed."""

import pytest

from game.homebrew import shelf
from rules.campaign.house_rules import HouseRules
from rules.formats.homebrew.reading import read
from tests.factories import CampaignFactory, EntryFactory
from tests.game.campaigns import move, reopen
from tests.game.forms import form_on, forms_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def loaded(user):
    return CampaignFactory(owner=user, hero__gold=77, hero__xp_earned=3, hero__trained=("tracking", "hiding"))


@pytest.fixture
def opened(signed_in, loaded):
    return lambda path, *having: form_on(signed_in, loaded.campaign.get_absolute_url() + path, *having)


def test_a_new_name_leaves_the_gold_as_another_tab_left_it(loaded, opened):
    form = opened("edit/")
    move(loaded, "inn")
    assert [form.send(name="Maud the Bold").status_code for _ in range(2)] == [302, 302]
    hero = reopen(loaded).game.hero
    assert (hero.name, hero.gold) == ("Maud the Bold", 76)


def test_ticks_are_merged_one_by_one(loaded, opened):
    form = opened("edit/")
    move(loaded, "edit-sheet", trained=["tracking", "hiding", "sneaking"])
    form.send(trained=["hiding", "strength"])
    assert set(reopen(loaded).game.hero.trained) == {"hiding", "sneaking", "strength"}


def test_a_field_changed_in_both_places_is_replaced_only_after_a_warning(loaded, opened):
    form = opened("edit/")
    move(loaded, "edit-sheet", gold=50, xp=9)
    warned = form.send(gold=100, name="Moll")
    assert (list(warned.context["form"].errors), reopen(loaded).game.hero.gold) == (["gold"], 50)
    move(loaded, "edit-sheet", fate=4)
    forms_in(warned)[0].send()
    hero = reopen(loaded).game.hero
    assert (hero.name, hero.gold, hero.xp, hero.fate) == ("Moll", 100, 9, 4)


def test_an_edit_for_one_hero_is_not_made_to_the_next(loaded, opened):
    form = opened("edit/")
    move(loaded, "retire")
    move(loaded, "successor", name="Osric")
    assert 'value="Moll"' in form.send(name="Moll").text
    assert reopen(loaded).game.hero.name == "Osric"


def test_house_rules_from_two_tabs_both_hold(loaded, opened):
    older = opened("house-rules/")
    opened("house-rules/").send(travel="points", trades=None, bad_blood="on")
    older.send(adventures=None, always_ask="on")
    assert reopen(loaded).game.campaign.rules == HouseRules(
        travel="points", trades=False, bad_blood=True, adventures=False, always_ask=True
    )


def test_a_note_from_an_older_tab_keeps_the_name_hex_and_state(loaded, opened):
    page, home = "notes/?about=thread&name=Debts", loaded.game.world.home
    older = opened(page, "called")
    opened(page, "called").send(called="Old debts", hex=f"{home:04}", closed="on")
    older.send(text="Osk owes me.")
    note = loaded.campaign.notes.get()
    assert (note.text, note.hex, note.closed) == ("Osk owes me.", home, True)
    assert note.name == "Old debts"


def test_a_rename_from_an_older_tab_keeps_the_notes_text(loaded, opened):
    page = "notes/?about=person&name=Osk"
    opened(page, "called").send(text="A friend.")
    older = opened(page, "called")
    opened(page, "called").send(text="A traitor.")
    older.send(called="Oskar")
    assert (loaded.campaign.notes.get().text, loaded.campaign.notes.get().name) == (
        "A traitor.",
        "Oskar",
    )


def test_an_untouched_entry_from_an_older_tab_changes_nothing(loaded, opened):
    page = f"journal/{EntryFactory(campaign=loaded.campaign, text='Rain.').pk}/"
    older = opened(page, "seen")
    opened(page, "seen").send(text="Sleet.")
    older.send()
    assert [entry.text for entry in loaded.campaign.entries.filter(kind="writing")] == ["Sleet."]


def test_a_table_renamed_from_an_older_tab_keeps_its_new_rows(signed_in, user):
    (piece,) = shelf.keep(user, read(b"Weather\n1 Fog\n2 Sun", "Weather", kind="tables").tables)
    older, newer = (form_on(signed_in, f"{piece.get_absolute_url()}edit/") for _ in range(2))
    newer.send(rows="1: Hail\r\n2: Sun")
    older.send(name="Skies")
    table = shelf.pieces_of(user).get().definition
    assert (table.name, [row.text for row in table.rows]) == ("Skies", ["Hail", "Sun"])


def test_a_monster_edited_in_two_tabs_has_both_changes(signed_in, user):
    made = form_on(signed_in, "/homebrew/monster/").send(name="Hag", armour_class="6 [13]", keep="")
    older, newer = (form_on(signed_in, f"{made.url}edit/") for _ in range(2))
    newer.send(vitality=9, specials=["large-jaws"], keep="")
    older.send(name="Granny", keep="")
    monster = shelf.pieces_of(user).get().definition.monster
    assert (monster.name, monster.vitality, monster.specials) == ("Granny", 9, ("large-jaws",))
