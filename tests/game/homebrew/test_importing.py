import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.homebrew import shelf
from game.homebrew.models import Piece
from tests.game.homebrew.pages import IMPORT, bring, fingerprint, names
from tests.rules.homebrew.sources import VALE, cellar

SKY = "d6 Sky\n1-4 Dry\n5-6 Wet"
ONE_OF_EACH = [SKY, "Hag: AC 6 [13], HD 3, ML 8", VALE, cellar()]


def upload(client, data, name="file.txt", **fields):
    return client.post(IMPORT, {"file": SimpleUploadedFile(name, data), **fields})


def box(response):
    return response.context["form"]["text"].value()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("d6 Sky\n1-4 Dry\n4-6 Wet", ["1–4", "4 is in both"]),
        ("Hag: AC 6 [13], HD 3, Att 2 × claw (1d4)", ["Hag", "Heavy blows"]),
        (VALE, ["map-whole", "Eelmarket", "wibble"]),
        (cellar(), ["map-dungeon", "4 rooms", "A barrel of eels."]),
    ],
)
def test_a_preview_shows_what_was_read_and_keeps_nothing(signed_in, text, shown):
    preview = signed_in.post(IMPORT, {"text": text}).text.partition('id="preview"')[2]
    assert [each for each in shown if each not in preview] == []
    assert names() == []


def test_an_upload_is_kept_from_the_box_after_the_browser_has_rewritten_its_line_ends(signed_in):
    preview = upload(signed_in, "\ufeff\n1,Épée\r2,Rope".encode(), "old_sack.csv")
    sent = {
        "text": box(preview).replace("\n", "\r\n"),
        "filename": preview.context["form"]["filename"].value(),
    }
    signed_in.post(IMPORT, sent | {"keep": fingerprint(preview)})
    table = Piece.objects.get().definition
    assert (table.name, [row.text for row in table.rows]) == ("Old sack", ["Épée", "Rope"])


def test_text_changed_since_the_preview_is_previewed_again_instead_of_kept(signed_in):
    seen = fingerprint(signed_in.post(IMPORT, {"text": SKY}))
    assert "has changed" in signed_in.post(IMPORT, {"text": SKY + "ter", "keep": seen}).text
    assert names() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n1-3|Dry\n6-4|Wet", "Line 3: the range 6-4 runs backwards"),
        ('{"rects": [\n}', "Line 2: the JSON is broken"),
        ("0101 forest\n0102 forest", "needs 5 connected"),
        (" ", "nothing to read"),
        ('{"format": "scrawl-campaign"}', "import a campaign"),
    ],
)
def test_a_fault_is_explained_and_the_text_is_kept(signed_in, text, cause):
    response = signed_in.post(IMPORT, {"text": text, "keep": ""})
    assert cause in response.text
    assert (box(response), names()) == (text, [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1,a\n2,\xe9", "Line 2: this is not UTF-8"),
        (b"a\r\n" * 700_000, "limit of 2 MB"),
        (b"6-4|a", "backwards"),
    ],
    ids=["Latin-1", "too large", "faulty"],
)
def test_a_faulty_upload_leaves_what_was_typed(signed_in, data, cause):
    response = upload(signed_in, data, text="Half a thought")
    assert cause in response.text
    assert box(response) == "Half a thought"


def test_an_ambiguous_armour_class_must_be_answered_before_it_is_kept(signed_in):
    assert 'name="keep"' not in signed_in.post(IMPORT, {"text": "Hag: AC 3, HD 2"}).text
    assert bring(signed_in, "Hag: AC 3, HD 2", armour="ascending").definition.monster.difficulty == 3
    assert bring(signed_in, "Hag: AC 3, HD 2", armour="descending").definition.monster.difficulty == 6
    assert bring(signed_in, "Ogre: AC 3, HD 2, THAC0 17").definition.armour == "descending"


def test_the_same_thing_is_kept_once_and_a_different_namesake_is_numbered_or_replaces(signed_in):
    for text in (SKY, SKY, cellar(), cellar(), SKY + "ter", SKY + "ter"):
        bring(signed_in, text)
    assert names() == ["Sky", "The Cellar", "Sky 2"]
    bring(signed_in, SKY + "test", replace="on")
    assert Piece.objects.get(name="Sky").definition.rows[1].text == "Wettest"


@pytest.mark.parametrize(("limit", "value"), [("MOST_PIECES", 2), ("MOST_MEGABYTES", 0.0003)])
def test_an_import_that_would_pass_the_limit_keeps_none_of_it(signed_in, monkeypatch, limit, value):
    monkeypatch.setattr(shelf, limit, value)
    bring(signed_in, SKY)
    sent = {"text": "# A\nUp\nDown\n# B\nIn\nOut"}
    response = signed_in.post(IMPORT, sent | {"keep": fingerprint(signed_in.post(IMPORT, sent))})
    assert "delete something first" in response.text
    assert names() == ["Sky"]


def test_an_edited_table_is_saved_unless_a_line_or_its_name_is_at_fault(signed_in):
    bring(signed_in, "d2 Loot\nGold\nTin")
    page = f"{bring(signed_in, SKY).get_absolute_url()}edit/"
    assert "1–4: Dry\n5–6: Wet" in signed_in.get(page).text
    assert "Line 2: “Wet” needs a roll" in signed_in.post(page, {"name": "Air", "rows": "1: Dry\nWet"}).text
    assert "already have a table" in signed_in.post(page, {"name": "loot", "rows": "Dry\nWet"}).text
    assert names() == ["Loot", "Sky"]
    saved = signed_in.post(page, {"name": "Air", "dice": "2d6", "rows": "2-6: Dry\n8-12: Wet"}, follow=True)
    assert "no row has 7" in saved.text
    assert Piece.objects.get(name="Air").summary == "2d6 · 2 rows"


@pytest.mark.parametrize("text", ONE_OF_EACH, ids=["table", "monster", "map", "dungeon"])
def test_homebrew_is_its_owners_alone_and_is_deleted_only_on_confirmation(signed_in, other_client, text):
    piece = bring(signed_in, text)
    url = piece.get_absolute_url()
    for page in ("", "edit/", "delete/", "begin/", "place/"):
        assert {other_client.get(url + page).status_code, other_client.post(url + page).status_code} == {404}
    assert url not in other_client.get("/homebrew/").text
    assert url in signed_in.get("/homebrew/").text
    assert {signed_in.get(url + page).status_code for page in ("", "edit/", "delete/")} == {200}
    assert names() == [piece.name]
    signed_in.post(f"{url}delete/")
    assert names() == []


def test_a_name_stays_text_on_every_page(signed_in):
    url = bring(signed_in, VALE).get_absolute_url()
    signed_in.post(f"{url}edit/", {"name": '"Vale" <3 & co'})
    for page in ("/homebrew/", url, f"{url}edit/", f"{url}delete/", f"{url}begin/"):
        text = signed_in.get(page).text
        assert "&lt;3 &amp; co" in text
        assert "<3" not in text


def test_an_accounts_homebrew_is_all_there_for_its_download(signed_in, user, other_user):
    for text in ONE_OF_EACH:
        bring(signed_in, text, name="Vale")
    found = json.loads(json.dumps(shelf.all_homebrew(user)))
    assert found["tables"][0]["rows"][1]["text"] == "Wet"
    assert found["monsters"][0]["monster"]["vitality"] == 4
    assert (found["maps"][0]["name"], len(found["dungeons"][0]["rooms"])) == ("Vale", 4)
    assert not any(shelf.all_homebrew(other_user).values())


def test_monsters_and_tables_from_one_file_are_kept_together(signed_in):
    bring(signed_in, f"Hag: AC 6 [13], HD 3, ML 8\n\n{SKY}")
    assert list(Piece.objects.order_by("pk").values_list("kind", "name")) == [
        ("monster", "Hag"),
        ("table", "Sky"),
    ]
