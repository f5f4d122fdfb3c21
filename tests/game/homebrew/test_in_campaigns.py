import re

import pytest
from django.template.loader import render_to_string

from game.campaigns import store
from game.homebrew.models import Piece
from game.play.moves import undo_move
from rules.additions import vacant_hexes
from rules.formats.homebrew.reading import read
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen
from tests.game.homebrew.pages import bring
from tests.rules.homebrew.sources import VALE, cellar

HAG = "Hag: AC 6 [13], HD 3, ML 8"


@pytest.fixture
def loaded(user):
    return CampaignFactory(owner=user)


def url(loaded, page=""):
    return f"{loaded.campaign.get_absolute_url()}{page}"


def loose(client, piece, loaded, **fields):
    return client.post(piece.get_absolute_url(), {"campaign": loaded.campaign.pk, **fields}, follow=True)


def place(client, piece, loaded, spot):
    return client.post(f"{piece.get_absolute_url()}place/?campaign={loaded.campaign.pk}", {"hex": spot})


def roll(client, piece, loaded):
    sent = {"table": piece.pk, "back": "play"}
    return client.post(url(loaded, "homebrew/roll/"), sent, headers={"HX-Request": "true"})


def test_a_monster_is_fought_at_once_but_not_in_the_middle_of_another_fight(signed_in, loaded):
    hag = bring(signed_in, HAG)
    assert loose(signed_in, hag, loaded, fight="", number=2).redirect_chain == [(url(loaded), 302)]
    assert "in the middle of something" in loose(signed_in, hag, loaded, fight="").text
    hag.delete()
    (meeting,) = reopen(loaded).game.stack
    assert [(each.name, each.vitality) for each in meeting.monsters] == [("Hag", 4)] * 2
    assert "Hag" in signed_in.get(url(loaded)).text


def test_a_resident_is_a_copy_that_stays_until_it_is_removed_from_the_campaign(signed_in, loaded):
    hag = bring(signed_in, HAG)
    loose(signed_in, hag, loaded, add="", tier=2)
    signed_in.post(f"{hag.get_absolute_url()}edit/", {"name": "Hag", "hit_dice": "8", "keep": ""})
    signed_in.post(f"{hag.get_absolute_url()}delete/")
    assert "4 Vitality · wild country" in signed_in.get(url(loaded, "homebrew/")).text
    signed_in.post(url(loaded, "homebrew/"), {"remove": "Hag"})
    assert reopen(loaded).game.campaign.residents == ()


def residents(loaded):
    return [(each.monster.name, each.monster.vitality) for each in reopen(loaded).game.campaign.residents]


def test_namesakes_wander_together_and_leave_one_at_a_time(signed_in, loaded):
    small, large = (bring(signed_in, f"Ogre: AC 14, HD {dice}") for dice in (2, 6))
    for ogre in (small, large):
        page = loose(signed_in, ogre, loaded, add="")
    assert residents(loaded) == [("Ogre", 3), ("Ogre", 7)]
    first = re.search(r'name="source" value="(\w+)"', page.text)[1]
    signed_in.post(url(loaded, "homebrew/"), {"remove": "Ogre", "source": first})
    assert residents(loaded) == [("Ogre", 7)]


def test_a_renamed_monster_takes_the_place_of_its_earlier_copy(signed_in, loaded):
    hag = bring(signed_in, HAG)
    loose(signed_in, hag, loaded, add="")
    signed_in.post(f"{hag.get_absolute_url()}edit/", {"name": "Crone", "hit_dice": "5", "keep": ""})
    assert "in place of the earlier Hag" in loose(signed_in, hag, loaded, add="").text
    assert residents(loaded) == [("Crone", 6)]


@pytest.mark.parametrize("button", ["fight", "add"])
def test_an_idle_ironman_hero_is_told_that_ironman_bars_homebrew_monsters(signed_in, user, button):
    loaded = CampaignFactory(owner=user, rules__ironman=True)
    assert "Ironman allows no" in loose(signed_in, bring(signed_in, HAG), loaded, **{button: ""}).text
    assert reopen(loaded).campaign.revision == 0


def test_a_table_rolls_into_the_journal_calling_its_owners_other_tables(signed_in, other_client, loaded):
    bring(other_client, "d6 Hats\n1-6 stolen hats")
    bring(signed_in, "d6 Folk: Pedlars\n1-6 pedlars in [hats]")
    bring(signed_in, "d6 Hats\n1-6 tall hats")
    reply = roll(signed_in, bring(signed_in, "d6 Road\n1-6 Two [Pedlars]"), loaded)
    assert 'id="latest"' in reply.text
    assert loaded.campaign.entries.last().text == "Road\nTwo pedlars in tall hats"
    assert reopen(loaded).campaign.revision == 0


def test_a_table_that_calls_itself_ends_and_a_trial_roll_is_not_logged(signed_in, loaded):
    echo, before = bring(signed_in, "d6 Echo\n1-6 ho [Echo]"), loaded.campaign.entries.count()
    assert f"{'ho ' * 10}[Echo]" in signed_in.get(f"{echo.get_absolute_url()}?roll").text
    assert loaded.campaign.entries.count() == before


def test_the_roller_costs_one_query_and_keeps_the_last_used_at_hand(
    signed_in, loaded, django_assert_num_queries
):
    def roller():
        with django_assert_num_queries(1):
            return render_to_string("homebrew/_roller.html", {"campaign": loaded.campaign})

    assert "<button" not in roller()
    bring(signed_in, "\n".join(f"# List {letter}\nUp\nDown" for letter in "ABCDEFGH"))
    assert "List A" in roller().partition("<details>")[2]
    roll(signed_in, Piece.objects.get(name="List A"), loaded)
    assert "List A" in roller().partition("<details>")[0]


def test_nothing_crosses_between_accounts(signed_in, other_client, other_user, loaded):
    CampaignFactory(owner=other_user)
    theirs = [bring(other_client, text) for text in (HAG, cellar(), "# Sky\nDry\nWet")]
    entries = loaded.campaign.entries.count()
    assert "valid choice" in loose(other_client, theirs[0], loaded, fight="").text
    assert place(other_client, theirs[1], loaded, vacant_hexes(loaded.game)[0]).status_code == 404
    assert roll(other_client, theirs[2], loaded).status_code == 404
    assert roll(signed_in, theirs[2], loaded).status_code == 422
    assert {other_client.get(url(loaded, page)).status_code for page in ("homebrew/", "map.txt")} == {404}
    assert (reopen(loaded).campaign.revision, loaded.campaign.entries.count()) == (0, entries)


def test_a_campaign_begins_on_an_imported_map_and_exports_only_what_was_seen(signed_in, user):
    vale = bring(signed_in, VALE, name="The Vale")
    assert signed_in.post(f"{vale.get_absolute_url()}begin/", {"name": ""}).status_code == 200
    signed_in.post(f"{vale.get_absolute_url()}begin/", {"name": "Ada", "calling": "bard"})
    vale.delete()
    loaded = store.open_campaign(owner=user)
    assert (loaded.campaign.title, loaded.game.place_name) == ("The Vale", "Eelmarket")
    download = signed_in.get(url(loaded, "map.txt"))
    assert download["Content-Disposition"] == 'attachment; filename="scrawl-The-Vale-map.txt"'
    seen = {spot.hex: spot.terrain for spot in read(download.getvalue()).hexes}
    assert seen == {401: "forest", 501: "plains", 502: "hills"}


def test_a_placed_dungeon_outlives_the_original_and_a_taken_hex_is_refused(signed_in, loaded):
    piece, spot = bring(signed_in, cellar()), vacant_hexes(loaded.game)[0]
    assert place(signed_in, piece, loaded, spot).url == url(loaded)
    assert "not an empty land hex" in place(signed_in, piece, loaded, spot).text
    piece.delete()
    after = reopen(loaded)
    assert after.game.atlas.plan(spot).rooms[1].text == "A barrel of eels."


def test_a_dungeon_placed_after_an_undo_is_not_the_one_that_was_undone(signed_in, loaded):
    spot = vacant_hexes(loaded.game)[0]
    place(signed_in, bring(signed_in, cellar()), loaded, spot)
    loaded = reopen(loaded)
    loaded.game.campaign.hex = spot
    assert move(loaded, "enter").game.delve.known == {0}
    for _ in range(2):
        undo_move(loaded, str(loaded.campaign.revision))
    place(signed_in, bring(signed_in, cellar("The Crypt", kinds=[1])), loaded, spot)
    atlas = reopen(loaded).game.atlas
    assert (atlas.plan(spot).name, len(atlas.plan(spot).rooms), atlas.place(spot).delve) == (
        "The Crypt",
        2,
        None,
    )
