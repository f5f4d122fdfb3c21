"""Rows that release 1's pages wrote, through the migrations."""

import json
import lzma
import re
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import is_valid_path, reverse

from game.campaigns import store
from game.homebrew.models import Piece
from game.journal.models import Chapter
from game.journal.notebook import Notebook
from game.journal.writing import today
from rules.prompts import legal_moves
from rules.town.shop.staff import hireling
from tests.game.archive.files import bring_in, download, export, unzipped
from tests.game.archive.test_format_1 import PAGES, read, who
from tests.game.campaigns import move, reopen
from tests.game.play.pages import open_page
from tests.rules.archive.situations import any_move

DUMP = Path(__file__).parents[2] / "fixtures" / "database-1" / "rows.json.xz"
RELEASE_1 = [(app, "0001_initial") for app in ("campaigns", "journal", "homebrew")]
FIGHT, LAIR, SHOP = 2, 3, 4


def migrate(targets=None):
    executor = MigrationExecutor(connection)
    executor.migrate(targets := targets or executor.loader.graph.leaf_nodes())
    return executor.loader.project_state(targets).apps


@pytest.fixture
def rows():
    return json.loads(lzma.decompress(DUMP.read_bytes()))


@pytest.fixture
def old_database(transactional_db, user, signed_in, rows):
    """Its campaigns, as release 1's model. Signing in needs today's tables, so it comes first."""
    apps = migrate(RELEASE_1)
    insert(apps, rows, user)
    yield apps.get_model("campaigns.campaign").objects
    migrate()


def insert(apps, rows, user):
    models = {row["model"]: apps.get_model(row["model"]) for row in rows}
    for label, model in models.items():
        model.objects.bulk_create(
            model(pk=row["pk"], **columns(model, row["fields"], user))
            for row in rows
            if row["model"] == label
        )
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models.values()):
            cursor.execute(statement)


def columns(model, fields, user):
    return {
        model._meta.get_field(key).attname: user.pk if key == "owner" else value
        for key, value in fields.items()
    }


def of(rows, label, campaign):
    return [row["fields"] for row in rows if row["model"] == label and row["fields"]["campaign"] == campaign]


def test_campaigns_keep_every_word_and_can_be_undone_and_played_on(old_database, rows, signed_in):
    migrate()
    fight, lair, shop = (store.open_campaign(pk=pk) for pk in (FIGHT, LAIR, SHOP))

    assert [event.roll.faces for event in fight.game.recent if event.roll] == [(2, 5, 4), (2,)]
    assert [each.id for each in legal_moves(fight.game)] == ["answer:fate", "answer:accept"]
    assert fight.game.rewind.question.fatal
    assert lair.game.site.lair and len(lair.game.delve.known) >= 6

    book = Notebook(shop.campaign, shop.game)
    notes = {
        "Old Thumbs": "Counts twice.",
        "Aunt Sorrel": "Lent me the float.",
        "Mudville": "Good mushrooms.",
        "The missing float": "Ask [[Old Thumbs]].",
    }
    assert {name: book.look_up(name).text for name in notes} == notes
    assert shop.game.named(shop.game.campaign.shop.keeper.name) == "Old Thumbs"
    assert today(shop.campaign.entries.get(kind="writing"), shop.game.names).startswith(
        "Left [[Old Thumbs]] with"
    )
    assert hireling(shop.game, shop.game.campaign.shop.keeper.charm).name == "Old Thumbs"
    assert [each.monster.name for each in shop.game.campaign.residents] == ["Peat Wife"]
    assert "Peat Wife" in signed_in.get("/homebrew/").text
    assert [signed_in.get(each.get_absolute_url()).status_code for each in Piece.objects.all()] == [200] * 3

    for loaded in (fight, lair, shop):
        campaign, chance = loaded.campaign, Random(1)
        words = ("turn", "rank", "text", "earlier", "hidden")
        assert list(campaign.entries.order_by("pk").values_list(*words)) == [
            tuple(each[key] for key in words) for each in of(rows, "journal.entry", campaign.pk)
        ]
        for page in PAGES:
            read(signed_in, loaded, page)
        assert who(bring_in(signed_in, export(signed_in, loaded))) == who(loaded)

        sheets = {
            json.loads(each["state"])["campaign"]["turn"]: json.loads(each["sheet"])
            for each in of(rows, "campaigns.undo", campaign.pk)
        }
        assert campaign.undoable >= 18
        page = open_page(signed_in, loaded)
        for _ in range(campaign.undoable):
            page, game = page.undo(), reopen(loaded).game
            then = sheets[game.campaign.turn]
            assert (game.hero.wounds, game.hero.gold, game.hero.xp) == (
                then["wounds"],
                then["gold"],
                then["xp"],
            )
        loaded, entries = reopen(loaded), campaign.entries.count()
        for _ in range(25):
            move(loaded, any_move(loaded.game, chance))
        assert campaign.entries.count() > entries


def test_a_damaged_campaign_is_kept_whole_and_named_and_the_others_upgrade(
    old_database, rows, signed_in, caplog
):
    sound, damage = '"district":"gate"', '"district":"moon"'
    shop = old_database.get(pk=SHOP)
    old_database.filter(pk=SHOP).update(state=shop.state.replace(sound, damage))
    old_database.filter(pk=LAIR).update(state="{cut sho")
    migrate()

    assert legal_moves(store.open_campaign(pk=FIGHT).game)
    assert repr(shop.title) in caplog.text
    lair, kept = re.findall(r'href="(/campaigns/damaged/\d+/)"', signed_in.get(reverse("roster")).text)
    file = signed_in.get(kept).getvalue().decode()
    assert file.encode() in unzipped(download(signed_in)).values()
    mended = bring_in(signed_in, file.replace(damage, sound))
    assert (mended.game.place_name, mended.campaign.notes.count()) == ("Mudville", 4)
    assert mended.campaign.entries.count() == len(of(rows, "journal.entry", SHOP))
    signed_in.post(lair)
    assert signed_in.get(lair).status_code == 404


def test_a_move_taken_back_leaves_undo_in_step(old_database, signed_in):
    state = json.loads(old_database.get(pk=FIGHT).state)
    state["rewind"]["move"] = "a-move-since-removed"
    old_database.filter(pk=FIGHT).update(state=json.dumps(state))
    migrate()

    fight, before = store.open_campaign(pk=FIGHT), state["rewind"]["before"]
    assert (fight.game.rewind, fight.game.hero.wounds) == (None, before["hero"]["wounds"])
    assert fight.campaign.undoable == 19
    open_page(signed_in, fight).undo()
    assert reopen(fight).game.campaign.turn == before["campaign"]["turn"] - 1


def test_every_address_still_leads_to_a_page():
    addresses = DUMP.with_name("addresses.txt").read_text("utf-8").split()
    assert len(addresses) > 40
    assert [each for each in addresses if not is_valid_path(each)] == []


def test_the_upgrade_stores_an_old_journals_finished_chapters(old_database):
    call_command("migrate", verbosity=0)
    assert Chapter.objects.exclude(words="").exists()
