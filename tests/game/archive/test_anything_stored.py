"""Whatever the pages let an account store, its download restores. Set STORIES for a deeper search."""

import json
import os
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.campaigns.models import Campaign
from game.homebrew import shelf
from game.journal import writing
from game.journal.models import Entry
from rules.formats.homebrew.reading import read
from rules.formats.homebrew.watabou import MAX_RECTS
from rules.prompts import legal_moves
from tests.factories import CampaignFactory, EntryFactory, HouseRulesFactory, NoteFactory
from tests.game.archive.files import bring_in, download, export, offer, restore, unzipped
from tests.game.campaigns import move, reopen
from tests.game.homebrew.pages import IMPORT, fingerprint
from tests.game.journal.stories import AWKWARD, url
from tests.rules.archive.situations import RULES, any_move

STORIES = int(os.environ.get("STORIES", "4"))
SCRAPS = [
    "Nan",
    "a b",
    AWKWARD,
    "ß",
    "İ",
    "🐉",
    "\\u0000",
    '\\"',
    "{},[",
    "\x07",
    "\x85",
    "\u2028",
    "&#0;",
    "\t",
]
# On, and either side of, the limits of the forms.
LENGTHS = [1, 9, 79, 80, 81, 200, 201, 550, 3_000, 3_980, 20_000, 20_001]


class Player:
    """Each public method is something to do. Many are refused, which is the pages' business."""

    def __init__(self, client, loaded, chance):
        self._client, self._loaded, self._chance = client, loaded, chance

    def _text(self, longest=20_001):
        chance = self._chance
        length = chance.choice([each for each in LENGTHS if each <= longest])
        return ("".join(chance.choices(SCRAPS, k=3)) * length)[:length]

    def _send(self, rest, **form):
        address = rest if rest.startswith("/") else url(self._loaded, rest)
        response = self._client.post(address, form)
        assert response.status_code < 500
        return response

    def _bring(self, text):
        """Returns the newest thing in the workshop, if this was kept."""
        preview = self._send(IMPORT, file=SimpleUploadedFile(f"{self._chance.random()}.txt", text.encode()))
        if 'name="keep"' in preview.text:
            self._send(IMPORT, **preview.context["form"].data | {"keep": fingerprint(preview)})
            return shelf.pieces_of(self._loaded.campaign.owner_id).latest("pk")
        return None

    def play(self):
        for _ in range(4):
            loaded = reopen(self._loaded)
            if legal_moves(loaded.game):
                self._send("", move=any_move(loaded.game, self._chance), revision=loaded.campaign.revision)

    def undo(self):
        self._send("", undo="", revision=reopen(self._loaded).campaign.revision)

    def write(self):
        self._send("journal/", text=self._text())

    def reword(self):
        entry = self._chance.choice(self._loaded.campaign.entries.all())
        self._send(f"journal/{entry.pk}/", text=self._text(), seen=writing.fingerprint(entry.text))
        self._send(f"journal/{entry.pk}/hide/", action=self._chance.choice(["hide", "restore"]))

    def ask(self):
        self._send("journal/tools/", tool="oracle", question=self._text(550))
        self._send("journal/tools/", tool="dice", dice="100d100000")

    def note(self):
        home = f"{self._loaded.game.world.home:04d}"
        about, name = self._chance.choice([("person", self._text(201)), ("thread", "Debt"), ("hex", home)])
        self._send("notes/", about=about, name=name, text=self._text(), called=self._text(201))

    def roll_a_table(self):
        row = f"{self._text(3_980)} [Tale] [Tale]"
        name = self._chance.choice(["Tale", self._text(81)])
        if table := self._bring(json.dumps({"name": name, "results": [row, f"\ud800\0 {row}"]})):
            self._send("homebrew/roll/", table=table.pk)

    def loose_a_monster(self):
        name, chance = self._text(81), self._chance
        fields = {"name": name, "special": self._text(), "experience": chance.choice(["", "0.25", "99"])}
        page = self._send("/homebrew/monster/", keep="", **fields).get("Location")
        if page:
            how = chance.choice(["fight", "add"])
            self._send(page, campaign=self._loaded.campaign.pk, tier=1, **{how: ""})

    def place_a_dungeon(self):
        rects = [{"x": 2 * x, "y": 0, "w": 2, "h": 2} for x in range(3)]
        notes = [{"text": self._text(3_980), "pos": {"x": 3, "y": 1}}]
        drawn = {"title": self._text(201), "story": self._text(), "rects": rects, "notes": notes}
        if piece := self._bring(json.dumps(drawn)):
            spot = self._chance.choice(list(reopen(self._loaded).game.campaign.seen))
            address = f"/homebrew/{piece.pk}/place/?campaign={self._loaded.campaign.pk}"
            self._send(address, hex=spot, theme="caves")

    def begin_on_a_map(self):
        labels = (self._text(201).replace('"', "'") for _ in range(2))
        if piece := self._bring('0101 hill town "{}"\n0203 forest "{}"\n0505 lake'.format(*labels)):
            self._send(f"/homebrew/{piece.pk}/edit/", name=self._text(81))
            self._send(f"/homebrew/{piece.pk}/begin/", roll="", seed=self._text(81))


DEEDS = [name for name in vars(Player) if not name.startswith("_")]


def assert_restores(client, other_client):
    data = download(client)
    preview = offer(other_client, data)
    assert preview.context["found"].left_out == []
    restore(other_client, preview)
    assert unzipped(download(other_client)) | {"account.json": ""} == unzipped(data) | {"account.json": ""}


@pytest.mark.parametrize("seed", range(STORIES))
def test_whatever_the_pages_store_is_restored_the_same(seed, user, signed_in, other_client, monkeypatch):
    chance = Random(seed)
    monkeypatch.setattr("game.journal.tools.CHANCE", chance)
    loaded = CampaignFactory(owner=user, rules=HouseRulesFactory(**RULES[seed % 4]))
    loaded.game.campaign.secret = str(seed)
    move(loaded, "edit-sheet", gold=10**6)
    player = Player(signed_in, loaded, chance)
    for deed in chance.sample(DEEDS * 3, len(DEEDS) * 3):
        getattr(player, deed)()
    assert {"writing", "dice"} <= set(Entry.objects.values_list("kind", flat=True))
    assert user.homebrew.exists()
    assert_restores(signed_in, other_client)


def test_a_roll_on_a_table_that_calls_itself_is_imported_whole(user, signed_in):
    loaded = CampaignFactory(owner=user)
    table = shelf.keep(user, read(f"1-6 {'x' * 3_900} [Tale] [Tale]".encode(), "Tale").tables)[0]
    signed_in.post(url(loaded, "homebrew/roll/"), {"table": table.pk})
    rolled = loaded.campaign.entries.last().text
    assert rolled.count("x") == 200 * 3_900
    assert bring_in(signed_in, export(signed_in, loaded)).campaign.entries.last().text == rolled


def test_a_note_that_two_tabs_have_grown_is_imported_whole(user, signed_in):
    loaded, text = CampaignFactory(owner=user), "x" * 2_000_000
    NoteFactory(campaign=loaded.campaign, ref="person/own-nan", original="Nan", text=text)
    assert bring_in(signed_in, export(signed_in, loaded)).campaign.notes.get().text == text


def test_a_campaign_too_large_to_upload_comes_back_in_the_zip(user, signed_in, other_client, monkeypatch):
    monkeypatch.setattr("rules.formats.archive.reading.MAX_CAMPAIGN_BYTES", 100_000)
    EntryFactory(campaign=CampaignFactory(owner=user).campaign, text="x" * 200_000)
    assert_restores(signed_in, other_client)
    assert Campaign.objects.count() == 2


def test_the_largest_dungeon_is_restored(user, signed_in, other_client):
    # Laid like bricks, so that each room has six neighbours.
    rects = [{"x": n % 70 * 2 + n // 70 % 2, "y": n // 70 * 2, "w": 2, "h": 2} for n in range(MAX_RECTS)]
    shelf.keep(user, [read(json.dumps({"rects": rects}).encode())])
    assert_restores(signed_in, other_client)
