import json
import zipfile
from io import BytesIO
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.archive.models import UploadPart
from game.campaigns import recollection
from game.campaigns.models import Campaign, Familiar, Legend
from game.homebrew import shelf
from game.homebrew.models import Piece
from rules.formats.homebrew.reading import read
from scrawl_site.cli import main
from tests.factories import CampaignFactory
from tests.game.archive.files import IMPORT, annotate, download, offer, restore, unzipped, zipped
from tests.game.rows import every_row
from tests.site.test_urls import homebrew

RELEASE_1 = Path(__file__).parents[3] / "fixtures" / "download-1" / "scrawl-maud-data.zip"


@pytest.fixture
def data(user, signed_in):
    annotate(CampaignFactory(owner=user))
    CampaignFactory(owner=user, hero__name="Wat", seed="other")
    shelf.keep(user, homebrew("Larder"))
    return download(signed_in)


def holdings(data):
    return {name: text for name, text in unzipped(data).items() if name != "account.json"}


@pytest.mark.parametrize("door", [IMPORT, "/homebrew/import/"])
def test_the_zip_restores_campaigns_and_workshop_but_only_once_confirmed(door, data, other_client):
    preview = offer(other_client, data, door)
    assert [each.summary.hero for each in preview.context["found"].campaigns] == ["Maud Ashdown", "Wat"]
    assert (Campaign.objects.count(), Piece.objects.count()) == (2, 4)
    restore(other_client, preview)
    assert holdings(download(other_client)) == holdings(data)
    assert not UploadPart.objects.exists()


def test_the_memory_of_deleted_campaigns_is_restored_and_only_once(user, signed_in, other_user, other_client):
    Familiar.objects.bulk_create(Familiar(owner=user, ref=ref) for ref in ("scene/stuck-ram", "tale/winter"))
    hero = {"name": "Нэнс", "calling": "fighter", "end": "dead", "epitaph": "Fell in.", "score": 12}
    Legend.objects.create(owner=user, campaign_key=uuid4(), number=3, **hero)
    for _ in range(2):
        restore(other_client, offer(other_client, download(signed_in)))
        assert recollection.seen(other_user.pk) == {"scene/stuck-ram", "tale/winter"}
        assert list(Legend.objects.filter(owner=other_user).values(*hero)) == [hero]


def test_a_damaged_memory_is_named_and_the_rest_is_restored(data, other_user, other_client):
    broken = zipped(unzipped(data) | {"memory.json": b'{"met": [{"ref": 7}], "heroes": []}'})
    preview = offer(other_client, broken)
    assert "memory.json” is left out" in preview.text
    restore(other_client, preview)
    assert other_user.campaigns.count() == 2


@pytest.mark.parametrize("way", ["campaign page", "workshop page", "pasted", "saved again"])
def test_homebrew_json_alone_restores_the_workshop(way, data, user, other_user, other_client):
    file = unzipped(data)["homebrew.json"]
    if way == "saved again":
        file = json.dumps(json.loads(file), indent=2, sort_keys=True).encode("utf-8-sig")
    sent = {"text": file.decode()} if way == "pasted" else {"file": SimpleUploadedFile("mine.json", file)}
    page = IMPORT if way == "campaign page" else "/homebrew/import/"
    restore(other_client, other_client.post(page, sent, follow=True))
    assert shelf.all_homebrew(other_user) == shelf.all_homebrew(user)


def test_a_download_made_by_release_1_restores_and_its_pages_open(user, signed_in):
    restore(signed_in, offer(signed_in, RELEASE_1.read_bytes()))
    pieces, campaigns = Piece.objects.order_by("pk"), Campaign.objects.order_by("pk")
    assert [each.kind for each in pieces] == ["monster", "table", "table", "map", "dungeon"]
    assert [len(each.entries.last().text) > 100_000 for each in campaigns] == [True, False]
    assert {signed_in.get(each.get_absolute_url()).status_code for each in (*pieces, *campaigns)} == {200}


def test_inspect_says_what_a_download_holds(capsys):
    assert main(["inspect", str(RELEASE_1), "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert [each["hero"] for each in told["campaigns"]] == ["Maud Ashdown", "Wat Nettle"]
    assert (told["workshop"]["tables"], told["warnings"]) == (["Larder", "Tale"], [])


def test_restoring_again_offers_only_what_is_missing_or_has_changed(data, user, signed_in):
    first, second = user.campaigns.order_by("pk")
    second.entries.update(hidden=True)
    Piece.objects.filter(kind="map").delete()
    preview = offer(signed_in, data)
    assert [each.already_here for each in preview.context["found"].campaigns] == [True, False]
    restore(signed_in, preview)
    assert [each.title for each in user.campaigns.order_by("pk")] == [first.title, second.title, second.title]
    assert Piece.objects.count() == 4


@pytest.mark.parametrize(("ticked", "rows"), [({}, ["Gruel", "Tea"]), ({"replace": "on"}, ["Tea"])])
def test_a_table_of_the_same_name_is_replaced_only_on_request(ticked, rows, data, other_user, other_client):
    shelf.keep(other_user, read(b"1-3 Gruel\n4 Crusts", "Larder").tables)
    preview = offer(other_client, data)
    assert preview.context["found"].namesakes == ["Larder"]
    restore(other_client, preview, **ticked)
    assert [table["rows"][0]["text"] for table in shelf.all_homebrew(other_user)["tables"]] == rows


def test_a_zip_packed_again_on_a_mac_restores(data, other_user, other_client):
    files = {f"my data/{name}": text for name, text in unzipped(data).items()}
    preview = offer(other_client, zipped(files | {"__MACOSX/my data/._homebrew.json": b"\0\5"}))
    assert preview.context["found"].left_out == []
    restore(other_client, preview)
    assert (other_user.campaigns.count(), other_user.homebrew.count()) == (2, 4)


def test_a_damaged_campaign_is_named_and_the_rest_restored(data, other_user, other_client):
    files = unzipped(data)
    name = next(name for name in files if name.startswith("campaigns/1"))
    preview = offer(other_client, zipped(files | {name: files[name][:900]}))
    assert ["campaigns/1" in each for each in preview.context["found"].left_out] == [True]
    restore(other_client, preview)
    assert (other_user.campaigns.count(), other_user.homebrew.count()) == (1, 4)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("tables", {"rows": []}),
        ("tables", {"dice": "banana"}),
        ("tables", {"rows": [{"low": 2, "high": 1, "text": ""}]}),
        ("tables", {"name": "x" * 81}),
        ("tables", {"description": "a\0b"}),
        ("maps", {"hexes": []}),
        ("maps", {"roads": [[101, 505]]}),
        ("maps", {"hexes": [{"hex": 10**7, "terrain": "hills", "site": None, "label": ""}]}),
        ("dungeons", {"doors": []}),
        ("dungeons", {"rooms": []}),
        ("monsters", {"monster": {}}),
    ],
)
def test_an_unusable_thing_is_named_and_the_rest_restored(kind, change, user, other_user, other_client):
    shelf.keep(user, homebrew("Larder"))
    file = shelf.all_homebrew(user)
    file[kind][0] |= change
    preview = offer(other_client, json.dumps(file).encode())
    assert [kind in each for each in preview.context["found"].left_out] == [True]
    restore(other_client, preview)
    assert shelf.all_homebrew(other_user) == file | {kind: []}


def bzipped(data):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_BZIP2) as bundle:
        bundle.writestr("homebrew.json", unzipped(data)["homebrew.json"])
    return file.getvalue()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: zipped({"account.json": b"{}"}), "no SCRAWL campaign"),
        (lambda data: zipped({"a.json": b"{}"}), "not a SCRAWL campaign"),
        (lambda data: zipped({"a.json": b" " * 2_000_000}), "unpacks to over"),
        (lambda data: zipped({f"{number}.json": b"" for number in range(60)}), "over 50 files"),
        (bzipped, "unusual way"),
        (
            lambda data: b'{"monsters":[%s{}],"tables":[],"maps":[],"dungeons":[]}' % (b"{}," * 10**5),
            "required",
        ),
    ],
)
def test_a_bad_download_gets_a_clear_error_and_changes_nothing(spoil, message, data, signed_in, monkeypatch):
    monkeypatch.setattr("rules.formats.archive.download.MOST_UNPACKED", 1_000_000)
    monkeypatch.setattr("rules.formats.archive.download.MOST_FILES", 50)
    before = every_row()
    response = offer(signed_in, spoil(data))
    assert (response.status_code, message in response.text) == (422, True)
    assert every_row() == before


def test_another_account_can_neither_see_nor_restore_a_waiting_download(data, signed_in, other_client):
    address = offer(signed_in, data).wsgi_request.get_full_path()
    before = every_row()
    assert other_client.get(address).url == other_client.post(address, {"file": [0, 1]}).url == "/characters/"
    assert every_row() == before
