"""Real campaign files, and the pages' way of moving them."""

import re
import zipfile
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile

from game.campaigns import store
from game.journal import writing
from game.journal.names import rename
from game.journal.tools import ask_oracle
from rules.world.hexes import place_ref
from tests.factories import EntryFactory, NoteFactory
from tests.game.journal.stories import body, url

IMPORT = "/campaigns/import/"


def export(client, loaded):
    return body(client.get(url(loaded, "export.json")))


def preview(client, text):
    data = text.encode() if isinstance(text, str) else text
    return client.post(IMPORT, {"file": SimpleUploadedFile("campaign.json", data)})


def token_in(response):
    assert response.status_code == 200, response.context["error"]
    return re.search(r'name="upload" value="([^"]+)"', response.text)[1]


def bring_in(client, text):
    """Preview and confirm. Returns the new campaign's LoadedCampaign."""
    done = client.post(IMPORT, {"upload": token_in(preview(client, text))})
    return store.open_campaign(pk=int(done.url.split("/")[2]))


def annotate(loaded):
    """Gives a campaign every kind of thing that a player can add to the journal."""
    campaign, home = loaded.campaign, loaded.game.world.home
    NoteFactory(campaign=campaign, ref="person/own-nan", original="Old Nan", hex=home, text="Keeps goats.")
    first = EntryFactory(campaign=campaign, text="We owe [[Old Nan]] a goat.")
    writing.revise(
        campaign, first.pk, "We owe [[Old Nan]] two goats. 🐐\n\nשלום", writing.fingerprint(first.text)
    )
    campaign.entries.filter(pk=EntryFactory(campaign=campaign, text="Struck out.").pk).update(hidden=True)
    ask_oracle(campaign, "Is she in?", "likely")
    NoteFactory(campaign=campaign, ref="quest/own-the-debt", original="The debt", closed=True)
    NoteFactory(
        campaign=campaign,
        ref=place_ref(home),
        text="[[Old Nan]].",
        mentions=["[[", ["person/own-nan", "Old Nan"], "]]."],
    )
    rename(campaign, place_ref(home), "Goatham")
    NoteFactory(campaign=campaign, ref="person/hero-0", pronouns="she")
    campaign.entries.filter(pk=first.pk).update(starred=True)
    EntryFactory(campaign=campaign, kind="chapter", text="Goats")
    loaded.game.names = store.names(campaign)
    return loaded


def download(client):
    return client.get("/accounts/data/").getvalue()


def unzipped(data):
    with zipfile.ZipFile(BytesIO(data)) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in files.items():
            bundle.writestr(name, content)
    return file.getvalue()


def offer(client, data, page=IMPORT):
    """The preview of an account's download."""
    return client.post(page, {"file": SimpleUploadedFile("mine.zip", data)}, follow=True)


def restore(client, preview, **fields):
    """Confirms it with the boxes as they were ticked."""
    ticked = re.findall(r'name="file" value="(\d+)" checked', preview.text)
    return client.post(preview.wsgi_request.get_full_path(), {"file": ticked, **fields}, follow=True)
