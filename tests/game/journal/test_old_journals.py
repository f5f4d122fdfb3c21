"""Release 1's rows, through the migrations."""

import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from game.campaigns import store
from game.journal import history
from game.journal.notebook import Notebook
from game.journal.writing import today
from tests.game.archive.test_format_1 import frozen

RELEASE_1 = [("campaigns", "0001_initial"), ("journal", "0001_initial")]
ENTRIES = [
    ("thread", "The Names Are Going"),
    ("line", "Lost 1 Will to Osk in Pikeden."),
    ("person", "Osk"),
    ("thread", "Osk's passenger"),
    ("thread", "Teeth"),
    ("thread-closed", "Teeth"),
    ("writing", "Osk is [[Osk]], and [[Will]] is mine."),
]


def migrate(targets=None):
    executor = MigrationExecutor(connection)
    return executor.migrate(targets or executor.loader.graph.leaf_nodes()).apps


@pytest.fixture
def upgraded(transactional_db, user):
    file, apps = json.loads(frozen("successor")), migrate(RELEASE_1)
    try:
        campaign = apps.get_model("campaigns", "Campaign").objects.create(
            owner_id=user.pk, title="Old", format=1, state=json.dumps(file["state"]), played_at=timezone.now()
        )
        apps.get_model("campaigns", "HexMap").objects.create(
            campaign=campaign, world=json.dumps(file["world"])
        )
        for hero in file["heroes"]:
            campaign.characters.create(number=hero["number"], sheet=json.dumps(hero["sheet"]))
        for rank, (kind, text) in enumerate(ENTRIES):
            campaign.entries.create(turn=0, rank=rank, day=0, hex=1303, kind=kind, text=text)
        campaign.notes.create(about="person", name="Will", text="Knows [[Osk]].")
        campaign.notes.create(about="hex", name="1303", text="Home.")
        for old, new in {"Osk": "Oskar", "Pikeden": "Goatham", "Will": "Bill"}.items():
            campaign.renamings.create(old=old, new=new)
    finally:
        migrate()
    return store.open_campaign(pk=campaign.pk)


def test_an_old_journal_keeps_its_words_notes_and_renamings(upgraded):
    campaign, game = upgraded.campaign, upgraded.game
    assert [entry.text for entry in campaign.entries.all()] == [text for _, text in ENTRIES]
    assert [today(entry, game.names) for entry in campaign.entries.exclude(kind="tag")] == [
        "Lost 1 Will to Oskar in Goatham.",
        "Osk is [[Oskar]], and [[Bill]] is mine.",
    ]
    book = Notebook(campaign, game)
    assert [(each.called, each.text) for each in book.all("person")] == [
        ("Bill", "Knows [[Oskar]]."),
        ("Oskar", ""),
    ]
    threads = {each.called: each.closed for each in book.all("thread")}
    assert (
        threads.items() >= {"Oskar's passenger": False, "Teeth": True, "The Names Are Going": False}.items()
    )
    assert (book.look_up("Goatham").text, game.campaign.quests[0].id) == ("Home.", "tale")
    assert history.latest(campaign, "person/osk", 5).count() == 2
