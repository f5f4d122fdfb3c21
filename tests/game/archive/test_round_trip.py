import json
import threading
import zipfile
from io import BytesIO
from random import Random

import pytest
from django.apps import apps
from django.db import connection

from game.archive import exporting
from game.archive.columns import TABLES
from game.campaigns import modules, store
from game.campaigns.models import Campaign
from game.homebrew import shelf
from game.journal import models as journal
from game.journal.models import MAX_NAME
from game.journal.writing import write
from rules import saves
from rules.engine.events import Event
from rules.formats.archive import contents
from rules.formats.homebrew.reading import read
from rules.prompts import legal_moves
from tests.factories import CampaignFactory, PersonFactory
from tests.game.archive.files import annotate, bring_in, export
from tests.game.campaigns import move, reopen
from tests.game.homebrew.pages import bring
from tests.game.journal.stories import AWKWARD, body, happen, url, wander
from tests.rules.archive.situations import any_move, situations
from tests.rules.authoring.texts import GOOSE

# What belongs to a campaign and stays behind, with the reason.
LEFT_OUT = {
    "campaigns.Undo": "an import begins with nothing to undo",
    "journal.Reference": "an import makes this index again from the entries",
    "journal.Chapter": "an import cuts them again from the entries",
    "journal.Share": "the link is a secret",
    "journal.ChapterShare": "the link is a secret",
    "campaigns.Campaign.owner": "it is whoever imports the file",
    "campaigns.Campaign.key": "an import is a new campaign, with drafts of its own",
    "campaigns.Campaign.edition": "it names this database's caches",
    "campaigns.Campaign.revision": "it counts this database's writes",
    "campaigns.Campaign.undoable": "there is nothing to undo",
    "campaigns.Campaign.played_at": "an import counts as playing",
}


def belongings(model=Campaign):
    yield model
    for relation in model._meta.related_objects:
        if relation.related_model._meta.label not in LEFT_OUT:
            yield from belongings(relation.related_model)


def carried_rows(campaign):
    """Found from the models, not from the exporter's list."""
    rows = {}
    for model in belongings():
        label = model._meta.label
        fields = [field.name for field in model._meta.fields if f"{label}.{field.name}" not in LEFT_OUT]
        mine = model.objects.filter(**{"pk" if model is Campaign else "campaign": campaign.pk})
        rows[label] = sorted(
            mine.values(*(name for name in fields if name not in ("id", "campaign"))), key=str
        )
    return rows


def test_every_model_and_field_that_belongs_to_a_campaign_is_carried(user, signed_in, other_client):
    loaded = store.create(user.pk, situations()["garrison"])
    modules.keep(loaded.campaign, [GOOSE])
    wander(loaded, 5)
    happen(
        loaded,
        999,
        PersonFactory(called="Wat"),
        Event("line", "Paid.", code="job.collected", values={"gold": 3}),
    )
    before = carried_rows(annotate(loaded).campaign)
    for label, rows in before.items():
        assert rows, f"Give this campaign a {label}, so that the test can see it carried."
        for name in rows[0]:
            field = apps.get_model(label)._meta.get_field(name)
            assert any(row[name] != field.get_default() for row in rows), f"Give {field} a value of its own."
    assert carried_rows(bring_in(other_client, export(signed_in, loaded)).campaign) == before


def test_the_file_takes_whatever_the_journal_can_hold():
    assert set(contents.EntryKind.__args__) == set(journal.Kind.values)
    assert contents.LONGEST_NAME == MAX_NAME


@pytest.mark.parametrize("name", ["paused", "offer", "battle", "loot", "ankh", "annexe", "ending", "shop"])
def test_a_campaign_moved_to_another_account_is_the_same_and_plays_the_same(
    name, user, signed_in, other_client
):
    mine = annotate(store.create(user.pk, situations()[name]))
    file = export(signed_in, mine)
    theirs = bring_in(other_client, file)
    assert theirs.campaign.owner.username == "osric"
    assert export(other_client, theirs) == file
    chance = Random(name)
    for _ in range(10):
        key = any_move(mine.game, chance)
        assert move(mine, key).events == move(theirs, key).events
    assert export(other_client, theirs) == export(signed_in, mine)


def test_every_hero_is_carried_even_with_one_deleted(user, signed_in, other_client):
    loaded = CampaignFactory(owner=user, hero__name="First", hero__xp_earned=3)
    for name in ("Second", "Third"):
        loaded.game.hero.xp_earned = 3
        move(loaded, "retire")
        move(loaded, "successor", name=name)
    loaded.campaign.characters.filter(number=1).delete()
    bring_in(other_client, export(signed_in, loaded))
    roster = other_client.get("/characters/").context
    assert [each.hero.name for each in roster["present"] + roster["past"]] == ["Third", "First"]


def test_a_mention_still_leads_to_its_note(user, signed_in, other_client):
    theirs = bring_in(other_client, export(signed_in, annotate(CampaignFactory(owner=user))))
    link = url(theirs, "notes/?ref=person%2Fown-nan")
    assert f'href="{link}"' in other_client.get(url(theirs)).text
    note = other_client.get(link).text
    assert "Keeps goats." in note
    assert "two goats" in note


def test_the_share_link_stays_behind(user, signed_in):
    loaded = CampaignFactory(owner=user)
    token = journal.Share.objects.create(campaign=loaded.campaign).token
    file = export(signed_in, loaded)
    assert token not in file
    assert not journal.Share.objects.filter(campaign=bring_in(signed_in, file).campaign)


@pytest.mark.parametrize(
    "save_again",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), indent="\t"),
        lambda text: json.dumps(json.loads(text), separators=(",", ":"), ensure_ascii=False),
    ],
    ids=["byte-order mark", "Windows line ends", "indented", "one line"],
)
def test_a_file_saved_again_by_another_program_imports_the_same(save_again, user, signed_in):
    loaded = annotate(CampaignFactory(owner=user, rules__real_dice=True))
    move(loaded, "free-test")
    file = export(signed_in, loaded)
    assert export(signed_in, bring_in(signed_in, save_again(file))) == file


def test_awkward_text_survives_and_the_file_name_is_legal(user, signed_in):
    loaded = CampaignFactory(owner=user)
    Campaign.objects.update(title=AWKWARD)
    write(loaded.campaign, AWKWARD + "\\u0000")
    response = signed_in.get(url(loaded, "export.json"))
    name = "scrawl-img-src-x-onerror-a-7-x-q-r-1-%D7%A9%D7%9C%D7%95%D7%9D.json"
    assert response["Content-Disposition"] == f"attachment; filename*=utf-8''{name}"
    campaign = bring_in(signed_in, body(response)).campaign
    assert (campaign.title, campaign.entries.last().text) == (AWKWARD, AWKWARD + "\\u0000")


@pytest.mark.django_db(transaction=True)
def test_a_move_made_during_an_export_neither_waits_nor_shows_in_it(user, signed_in, monkeypatch):
    loaded = CampaignFactory(owner=user)
    before, records = export(signed_in, loaded), exporting._records

    def make_a_move():
        move(reopen(loaded), "edit-sheet", gold=999)
        connection.close()

    def interrupted(campaign, table):
        if table is TABLES["heroes"]:
            player = threading.Thread(target=make_a_move)
            player.start()
            player.join(10)
            assert not player.is_alive()
        return records(campaign, table)

    with monkeypatch.context() as patch:
        patch.setattr(exporting, "_records", interrupted)
        assert export(signed_in, loaded) == before
    assert '"gold":999' in export(signed_in, loaded)


def test_the_accounts_data_is_a_zip_of_its_campaigns_and_homebrew(user, other_user, signed_in):
    twins = [annotate(CampaignFactory(owner=user)), CampaignFactory(owner=user)]
    CampaignFactory(owner=other_user, hero__name="Somebody Else")
    Campaign.objects.update(title="../a/b")
    shelf.keep(user, read(b"1-3 Tea\n4 Jam", "Larder").tables)
    response = signed_in.get("/accounts/data/")
    assert response["Content-Disposition"] == 'attachment; filename="scrawl-maud-data.zip"'
    bundle = zipfile.ZipFile(BytesIO(b"".join(response.streaming_content)))
    files = {name: bundle.read(name).decode() for name in bundle.namelist()}
    for number, loaded in enumerate(twins, 1):
        assert files.pop(f"campaigns/{number}-scrawl-a-b.json") == export(signed_in, loaded)
        assert files.pop(f"campaigns/{number}-scrawl-a-b.md") == body(
            signed_in.get(url(loaded, "journal.md"))
        )
    assert json.loads(files.pop("homebrew.json"))["tables"][0]["name"] == "Larder"
    assert json.loads(files.pop("account.json"))["username"] == "maud"
    assert json.loads(files.pop("memory.json"))["heroes"] == []
    assert not files


def test_a_campaign_from_a_newer_version_is_refused_but_can_be_taken_away(user, signed_in):
    loaded = CampaignFactory(owner=user)
    key = legal_moves(loaded.game)[0].id
    Campaign.objects.update(format=saves.FORMAT + 1, state='{"not":"known yet"}')
    for response in (
        signed_in.get(url(loaded, "")),
        signed_in.get(url(loaded)),
        signed_in.post(url(loaded, ""), {"move": key, "revision": 0}),
    ):
        assert (response.status_code, "saved by a newer SCRAWL" in response.text) == (409, True)
    assert "saved by a newer SCRAWL" in signed_in.get("/characters/").text
    file = json.loads(export(signed_in, loaded))
    assert (file["version"], file["state"]) == (saves.FORMAT + 1, {"not": "known yet"})
    assert zipfile.ZipFile(BytesIO(b"".join(signed_in.get("/accounts/data/")))).testzip() is None


def test_a_campaign_from_a_newer_version_does_not_shut_the_rules_or_the_workshop(user, signed_in):
    CampaignFactory(owner=user).campaign.characters.update(sheet='{"not":"known yet"}')
    Campaign.objects.update(format=saves.FORMAT + 1)
    hag = bring(signed_in, "Hag: AC 6 [13], HD 3")
    for address in ("/reference/monster/ogre/", hag.get_absolute_url()):
        assert signed_in.get(address).status_code == 200
