"""The rows of format 2's frozen campaigns, through any later migrations."""

import json
import lzma

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal.models import ChapterShare
from tests.game.archive.files import export
from tests.game.archive.test_format_2 import FIXTURES, NAMES, frozen, lost, play_on
from tests.game.campaigns import reopen
from tests.game.play.pages import open_page
from tests.game.test_database_1 import insert, migrate


def test_campaigns_are_whole_and_can_be_undone_and_played_on(transactional_db, user, signed_in, client):
    dump = json.loads(lzma.decompress((FIXTURES / "database-2" / "rows.json.xz").read_bytes()))
    insert(migrate([tuple(each) for each in dump["migrations"]]), dump["rows"], user)
    migrate()

    assert client.get(ChapterShare.objects.get().get_absolute_url()).status_code == 200
    for name, campaign in zip(NAMES, Campaign.objects.order_by("pk"), strict=True):
        loaded = store.open_campaign(pk=campaign.pk)
        assert lost(json.loads(frozen(name)), json.loads(export(signed_in, loaded))) == []
        open_page(signed_in, loaded).undo()
        assert reopen(loaded).campaign.undoable == campaign.undoable - 1
        play_on(signed_in, reopen(loaded))
