import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.archive.exporting import write_campaign
from game.archive.importing import import_campaign
from game.campaigns import store
from game.campaigns.models import Campaign
from game.homebrew import shelf
from game.homebrew.models import Piece
from rules.formats.archive.reading import read_archive
from rules.formats.archive.workshop import read_workshop
from rules.formats.homebrew.text import ReadError
from rules.prompts import prompt
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen
from tests.rules.authoring.texts import GOOSE, HEADING, dungeon, scene

MARKUP = "<img src=x onerror=alert(1)>"
GIFT = (
    HEADING.replace("Test", MARKUP)
    + 'start = "gift"\n'
    + scene("gift", f'{{ give = ["spoon"], line = "{MARKUP}" }}').replace("A place", MARKUP)
    + f'[items.spoon]\nname = "{MARKUP}"\nweight = 1\n'
    + dungeon()
)


def kept(client, text):
    assert client.post("/homebrew/module/", {"text": text, "keep": ""}).status_code == 302
    return Piece.objects.latest("pk")


def begun(client, *modules):
    assert client.post("/characters/new/", {"name": "Ada", "modules": modules}).status_code == 302
    return store.open_campaign(pk=Campaign.objects.latest("pk").pk)


def exported(loaded):
    write_campaign(reopen(loaded).campaign, file := BytesIO())
    return file.getvalue()


def test_an_upload_is_kept_and_downloaded_as_plain_text(signed_in):
    upload = SimpleUploadedFile("goose.toml", GOOSE.replace("\n", "\r\n").encode("utf-8-sig"))
    signed_in.post("/homebrew/module/", {"file": upload, "keep": ""})
    piece = Piece.objects.get()
    assert (piece.kind, piece.name) == ("module", "The Toll Goose")
    assert b"".join(signed_in.get(f"/homebrew/module/{piece.pk}/download/")).decode() == GOOSE


def test_the_import_page_hands_a_module_to_the_editor(signed_in):
    page = signed_in.post("/homebrew/import/", {"file": SimpleUploadedFile("a.txt", GOOSE.encode())})
    assert page.context["report"].id == "toll-goose"


def test_an_unfinished_module_is_kept_but_cannot_be_played(signed_in):
    piece = kept(signed_in, HEADING + scene("a", "{ hram = 1 }"))
    page = signed_in.post("/characters/new/", {"name": "Ada", "modules": [piece.pk]})
    assert "line 11" in page.context["modules"].errors["modules"][0]
    assert not Campaign.objects.exists()


def test_another_accounts_module_is_not_there(signed_in, other_client):
    piece = kept(signed_in, GOOSE)
    for page in ("", "download/", "try/"):
        assert other_client.get(f"/homebrew/module/{piece.pk}/{page}").status_code == 404
    other_client.post("/characters/new/", {"name": "Ada", "modules": [piece.pk]})
    assert not Campaign.objects.exists()


def test_the_short_game_is_offered_at_creation(signed_in):
    game = begun(signed_in, "bakers-dozen").game
    assert (game.campaign.plot, game.stack[-1].scene) == (None, "dozen-morning")


def test_a_short_game_cannot_begin_without_a_map(signed_in):
    signed_in.post("/characters/new/", {"name": "Ada", "modules": "bakers-dozen", "mode": "referee"})
    assert not Campaign.objects.exists()


def test_a_trial_replays_its_moves_and_stores_nothing(signed_in):
    sent = {"text": GOOSE, "scene": "goose-reeds", "calling": "bard", "seed": "1", "move": "choice:0"}
    page = signed_in.post("/homebrew/module/try/", sent)
    assert (page.context["stage"].title, page.context["game"].hero.xp_earned) == ("The bridge is open", 2)
    assert not Campaign.objects.exists() and not Piece.objects.exists()


def test_editing_and_deleting_a_module_change_no_campaign(signed_in, user):
    piece, other = kept(signed_in, GOOSE), CampaignFactory(owner=user)
    loaded = begun(signed_in, piece.pk)
    signed_in.post(f"/homebrew/module/{piece.pk}/", {"text": GOOSE.replace("The bridge", "Gone"), "keep": ""})
    assert "Gone" in Piece.objects.get().definition.text
    signed_in.post(f"/homebrew/{piece.pk}/delete/")
    assert prompt(reopen(loaded).game).title == "The bridge"
    assert reopen(other).game.ruleset.added == ()


def test_a_module_joins_a_running_campaign_once(signed_in, user):
    piece, loaded = kept(signed_in, GIFT), CampaignFactory(owner=user)
    add = f"/homebrew/module/{piece.pk}/add/", {"campaign": loaded.campaign.pk}
    signed_in.post(*add)
    assert reopen(loaded).campaign.undoable == 0
    move(reopen(loaded), "choice:0")
    signed_in.post(*add)
    game = reopen(loaded).game
    assert ([site.name for site in game.campaign.annexes], len(game.ruleset.added)) == (["The Pit"], 1)
    assert game.hero.find("spoon")


def test_a_modules_words_are_text_on_every_page(signed_in):
    piece = kept(signed_in, GIFT)
    loaded = begun(signed_in, piece.pk)
    url = loaded.campaign.get_absolute_url()
    pages = [signed_in.get(url)]
    move(loaded, "choice:0")
    urls = [
        url,
        f"{url}journal/",
        f"{url}homebrew/",
        "/reference/item/spoon/",
        "/characters/new/",
        "/homebrew/",
    ]
    pages += map(signed_in.get, [*urls, piece.get_absolute_url(), f"/homebrew/module/{piece.pk}/"])
    sent = {"text": GIFT, "scene": "gift", "calling": "bard"}
    pages += [signed_in.post(f"/homebrew/module/{action}/", sent) for action in ("try", "playtest")]
    for page in pages:
        assert "&lt;img" in page.text and MARKUP not in page.text, page.request["PATH_INFO"]
    for path in ("/characters/", "/reference/monster/orc/", f"{url}map/", "/homebrew/guide/reference/"):
        assert signed_in.get(path).status_code == 200, path


def test_a_move_reads_no_modules_text(signed_in):
    loaded = begun(signed_in, "bakers-dozen")
    assert loaded.game
    with CaptureQueriesContext(connection) as queries:
        move(reopen(loaded), "choice:0")
    assert not [query for query in queries if "modulecopy" in query["sql"]]


def test_a_campaign_file_carries_its_modules_in_any_order(signed_in, other_user):
    loaded = begun(signed_in, kept(signed_in, GIFT).pk)
    move(loaded, "choice:0")
    file = exported(loaded)
    shuffled = json.dumps(dict(reversed(json.loads(file).items()))).encode()
    for data in (file, shuffled):
        copy = store.open_campaign(pk=import_campaign(other_user.pk, read_archive(data)).pk)
        assert copy.game.hero.find("spoon")
        assert exported(copy) == file


def test_a_campaign_file_cannot_bring_a_module_that_the_checker_refuses(signed_in):
    file = json.loads(exported(begun(signed_in, kept(signed_in, GIFT).pk)))
    file["modules"][0] += "[delving]\nloops = 99\n"
    with pytest.raises(ReadError, match="no section"):
        read_archive(json.dumps(file).encode())


def test_an_accounts_download_brings_its_modules_back(signed_in, user):
    piece = kept(signed_in, GOOSE)
    assert read_workshop(json.dumps(shelf.all_homebrew(user)).encode()).definitions == [piece.definition]
