"""Everything that an account has, as a zip."""

import json
import time
from contextlib import suppress
from dataclasses import asdict
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.contrib.auth.models import User
from django.http import Http404

from game.archive.exporting import snapshot, write_campaign
from game.campaigns import recollection, store
from game.campaigns.models import Campaign
from game.downloads import file_name
from game.homebrew.shelf import all_homebrew
from game.journal import lonelog
from rules.saves import BadSave


def zip_account(user: User, file: IO[bytes]) -> None:
    with ZipFile(file, "w") as bundle:
        account = {"username": user.username, "joined": user.date_joined.isoformat()}
        memory = asdict(recollection.memory_of(user.pk))
        for name, content in (("account", account), ("homebrew", all_homebrew(user)), ("memory", memory)):
            with _member(bundle, f"{name}.json") as member:
                member.write(json.dumps(content, ensure_ascii=False).encode())
        ids = Campaign.objects.filter(owner=user).order_by("pk").values_list("pk", flat=True)
        for number, campaign_id in enumerate(list(ids), 1):
            # One may have been deleted since the download began.
            with snapshot(), suppress(Http404):
                _add_campaign(bundle, number, store.open_campaign(pk=campaign_id))
        for number, damaged in enumerate(user.damaged_campaigns.order_by("pk"), 1):
            with _member(bundle, f"damaged/{number}-{file_name(damaged.title, 'json')}") as member:
                member.write(damaged.file.encode())


def _add_campaign(bundle: ZipFile, number: int, loaded: store.LoadedCampaign) -> None:
    campaign = loaded.campaign
    with _member(bundle, f"campaigns/{number}-{file_name(campaign.title, 'json')}") as member:
        write_campaign(campaign, member)
    with _member(bundle, f"campaigns/{number}-{file_name(campaign.title, 'md')}") as member:
        try:
            member.writelines(piece.encode() for piece in lonelog.write_out(campaign, loaded.game))
        except BadSave as fault:
            member.write(
                f"The journal is in the JSON file, but cannot be written out here. {fault}\n".encode()
            )


def _member(bundle: ZipFile, name: str) -> IO[bytes]:
    info = ZipInfo(name, time.gmtime()[:6])
    info.compress_type = ZIP_DEFLATED
    return bundle.open(info, "w")
