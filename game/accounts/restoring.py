"""Putting the download of an account's data into an account, beside whatever that holds already."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from io import BytesIO

from django.contrib.auth.models import User

from game.archive.batches import giving_way
from game.archive.exporting import snapshot, write_campaign
from game.archive.importing import import_campaign
from game.campaigns import recollection, room
from game.campaigns.models import Campaign
from game.homebrew import shelf
from game.homebrew.models import Piece
from rules.formats.archive.contents import Archive, CampaignSummary
from rules.formats.archive.download import MOST_UNPACKED, Download, nothing_to_restore
from rules.formats.archive.memory import AccountMemory
from rules.formats.archive.reading import summarise
from rules.formats.archive.workshop import Homebrew, Workshop
from rules.story.oracle.tables import Table, name_key


@dataclass(frozen=True)
class Offer:
    """A campaign in the download. Its number is its file's place among the rest."""

    number: int
    summary: CampaignSummary
    already_here: bool


@dataclass
class Preview:
    campaigns: list[Offer] = field(default_factory=list)
    # By its file's number.
    workshops: dict[int, Workshop] = field(default_factory=dict)
    memories: dict[int, AccountMemory] = field(default_factory=dict)
    # Tables that the account has too, with other rows.
    namesakes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


@dataclass
class Restored:
    campaigns: int = 0
    things: int = 0
    memories: int = 0
    left_out: list[str] = field(default_factory=list)


def preview(owner: User, download: Download) -> Preview:
    """Raises ReadError if there is nothing to restore."""
    found = Preview()
    for number, data, content in _contents(download, range(len(download.sizes)), found.left_out):
        if isinstance(content, Archive):
            found.campaigns.append(Offer(number, summarise(content), _has(owner, content.title, data)))
        elif isinstance(content, AccountMemory):
            if content.met or content.heroes:
                found.memories[number] = content
        elif content.definitions:
            found.workshops[number] = content
            found.namesakes += _namesakes(owner, content.definitions)
    if not found.campaigns and not found.workshops and not found.memories:
        raise nothing_to_restore(found.left_out)
    return found


def restore(owner: User, download: Download, chosen: Collection[int], replace_tables: bool) -> Restored:
    """Each campaign goes in whole or not at all, and so does the workshop."""
    done = Restored()
    for _, data, content in _contents(download, chosen, done.left_out):
        try:
            if isinstance(content, Archive):
                room.check_file(owner.pk, len(data))
                import_campaign(owner.pk, content)
                done.campaigns += 1
            elif isinstance(content, AccountMemory):
                done.memories += recollection.remember(owner.pk, content)
            elif content.definitions:
                done.things += len(shelf.keep(owner, content.definitions, replace_tables))
        except (room.Full, shelf.Refused) as refusal:
            what = content.title if isinstance(content, Archive) else "The workshop"
            done.left_out.append(f"{what} is left out. {refusal}")
    return done


def _contents(
    download: Download, numbers: Collection[int], left_out: list[str]
) -> Iterator[tuple[int, bytes, Archive | Workshop | AccountMemory]]:
    return download.contents(numbers, left_out, room.most_bytes() or MOST_UNPACKED, giving_way())


def _has(owner: User, title: str, data: bytes) -> bool:
    """Whether one of its campaigns would export as this very file."""
    with snapshot():
        for campaign in Campaign.objects.filter(owner=owner, title=title):
            if campaign.state.encode() in data:
                write_campaign(campaign, exported := BytesIO())
                if exported.getbuffer() == data:
                    return True
    return False


def _namesakes(owner: User, definitions: list[Homebrew]) -> list[str]:
    taken = shelf.table_ids(owner)
    return [
        table.name
        for table in definitions
        if isinstance(table, Table)
        and (namesake := taken.get(name_key(table.name)))
        and Piece.objects.get(pk=namesake).definition != table
    ]
