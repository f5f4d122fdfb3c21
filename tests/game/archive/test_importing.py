import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.utils import timezone

from game.archive import batches, uploads
from game.archive.models import UploadPart
from game.campaigns.models import Campaign
from game.journal.models import Entry, Note
from scrawl_site.cli import main
from tests.factories import CampaignFactory
from tests.game.archive.files import IMPORT, annotate, bring_in, export, preview, token_in
from tests.game.rows import every_row
from tests.server import PASSWORD


@pytest.fixture
def file(user, signed_in):
    return export(signed_in, annotate(CampaignFactory(owner=user)))


def lengthened(file, count):
    document = json.loads(file)
    document["entries"] += [document["entries"][0] | {"text": str(number)} for number in range(count)]
    return json.dumps(document)


def an_hour_passes():
    then = timezone.now() - timedelta(minutes=61)
    UploadPart.objects.update(sent_at=then)
    Campaign.objects.update(played_at=then)


def test_the_preview_says_what_the_file_holds_and_makes_no_campaign(file, other_client):
    page = preview(other_client, file)
    assert "Maud Ashdown, Fighter" in page.text
    assert dict(page.context["summary"].facts)["Notes"] == str(Note.objects.count())
    assert Campaign.objects.count() == 1


def test_a_mention_that_is_not_a_reference_and_a_name_is_refused(file, other_client):
    document = json.loads(file)
    document["entries"][0]["mentions"] = ["Met ", ["person/nan"]]
    assert "a mention is a reference and a name" in preview(other_client, json.dumps(document)).text


def test_confirming_twice_imports_once_and_leaves_no_upload(file, other_client):
    form = {"upload": token_in(preview(other_client, file))}
    other_client.post(IMPORT, form)
    assert "no longer waiting" in other_client.post(IMPORT, form, follow=True).text
    assert (Campaign.objects.count(), UploadPart.objects.count()) == (2, 0)


def test_cancelling_leaves_nothing(file, other_client):
    before = every_row()
    other_client.post(IMPORT, {"upload": token_in(preview(other_client, file)), "cancel": ""})
    assert every_row() == before


@pytest.mark.parametrize("token", ["", "a\0b", "x" * 500, None])
def test_only_its_own_token_and_account_can_claim_an_upload(token, file, signed_in, other_client):
    real = token_in(preview(signed_in, file))
    before = every_row()
    assert other_client.post(IMPORT, {"upload": real if token is None else token}).url == "/characters/"
    assert every_row() == before


@pytest.mark.parametrize("trigger", ["login", "start-up", "import"])
def test_an_upload_never_confirmed_is_cleared_away(trigger, file, client, signed_in, other_client):
    preview(other_client, file)
    an_hour_passes()
    if trigger == "login":
        client.post("/accounts/login/", {"username": "maud", "password": PASSWORD})
    elif trigger == "start-up":
        call_command("clearimports")
    else:
        signed_in.post(IMPORT)
    assert (Campaign.objects.count(), UploadPart.objects.count()) == (1, 0)


def test_an_account_keeps_only_its_latest_uploads(user, monkeypatch):
    monkeypatch.setattr(batches, "BYTES", 4)
    tokens = [uploads.hold(user.pk, b"file %d" % number) for number in range(4)]
    assert [uploads.claim(user.pk, token) for token in tokens] == [None, b"file 1", b"file 2", b"file 3"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "stops part-way"),
        (lambda text: '{"rects": []}', "not a SCRAWL campaign"),
        (lambda text: text.replace('"version":2', '"version":3'), "newer SCRAWL"),
        (lambda text: text.replace("Keeps goats", "Keeps\\u0000goats"), "NUL"),
        (lambda text: text.replace('"wounds":0', '"wounds":99'), "dead, but still playing"),
        (lambda text: text.replace('"class_":"fighter"', '"class_":"<b>"'), "called &#x27;&lt;b&gt;"),
        (lambda text: text + " " * 100_000, "over the limit"),
    ],
)
def test_a_bad_file_gets_a_clear_error_and_changes_nothing(spoil, message, file, other_client, monkeypatch):
    monkeypatch.setattr("rules.formats.archive.reading.MAX_CAMPAIGN_BYTES", 100_000)
    before = every_row()
    response = preview(other_client, spoil(file))
    assert response.status_code == 422
    assert message in response.text
    assert every_row() == before


@pytest.mark.django_db(transaction=True)
def test_a_long_journal_is_written_in_short_steps_and_shows_only_when_whole(file, other_user, other_client):
    steps = []

    def watch(execute, sql, params, many, context):
        if sql.startswith('INSERT INTO "journal_entry"'):
            steps.append((connection.in_atomic_block, sql.count("(%s"), other_user.campaigns.count()))
        return execute(sql, params, many, context)

    long = lengthened(file, 1000)
    with connection.execute_wrapper(watch):
        campaign = bring_in(other_client, long).campaign
    total = len(json.loads(long)["entries"])
    locked, sizes, shown = zip(*steps, strict=True)
    assert (any(locked), any(shown), sum(sizes)) == (False, False, total) and max(sizes) <= 100
    numbered = [entry.text for entry in campaign.entries.all() if entry.text.isdigit()]
    assert numbered == [str(number) for number in range(1000)]


@pytest.fixture
def failing_disk():
    def fail(execute, sql, params, many, context):
        if sql.startswith('INSERT INTO "journal_entry"') and Entry.objects.count() > 400:
            raise DatabaseError("disk full")
        return execute(sql, params, many, context)

    return connection.execute_wrapper(fail)


def test_a_failure_part_way_leaves_nothing(file, other_client, failing_disk):
    before = every_row()
    with failing_disk, pytest.raises(DatabaseError):
        bring_in(other_client, lengthened(file, 1000))
    assert every_row() == before


def test_what_a_killed_import_left_is_on_no_page_and_is_cleared_away(
    file, other_client, failing_disk, monkeypatch
):
    entries = Entry.objects.count()
    monkeypatch.setattr("game.archive.importing.discard", lambda campaign: None)
    with failing_disk, pytest.raises(DatabaseError):
        bring_in(other_client, lengthened(file, 1000))
    wreck = Campaign.objects.latest("pk")
    assert other_client.get(wreck.get_absolute_url()).status_code == 404
    assert other_client.get("/characters/").context["present"] == []
    uploads.sweep()
    assert Campaign.objects.count() == 2
    an_hour_passes()
    uploads.sweep()
    assert (Campaign.objects.count(), Entry.objects.count()) == (1, entries)


def test_inspect_says_what_a_campaign_holds_and_refuses_what_the_page_does(file, tmp_path, capsys):
    path = tmp_path / "tale.json"
    path.write_text(file, encoding="utf-8")
    assert main(["inspect", str(path)]) == 0
    assert "  Hero: Maud Ashdown, Fighter\n" in capsys.readouterr().out
    main(["inspect", str(path), "--json"])
    told = json.loads(capsys.readouterr().out)
    assert (told["kind"], told["notes"], told["written_entries"]) == ("campaign", Note.objects.count(), 2)
    path.write_text(file[:-20], encoding="utf-8")
    assert main(["inspect", str(path)]) == 1
    assert "stops part-way" in capsys.readouterr().err
