"""Adding to the notes and changing them. None of this is a move, so undo leaves it alone."""

from django.core.exceptions import ValidationError
from django.db import transaction

from game.journal import history
from game.journal.models import MAX_NAME, MAX_TEXT, Kind, Note
from game.journal.names import rename
from game.journal.notebook import Notebook
from game.journal.subjects import Subject
from game.journal.wording import fingerprint, writing_today
from rules.formats.archive.contents import MOST_NOTES
from rules.text.spelling import links_in, refs_among
from rules.world.hexes import Hex, code


@transaction.atomic
def add(book: Notebook, about: str, name: str) -> Subject:
    """One that goes by this name already is not added twice."""
    subject = book.open(about, name)
    _stored(book, subject)
    return subject


@transaction.atomic
def save(
    book: Notebook, subject: Subject, text: str, seen: str, called: str, spot: Hex | None, closed: bool
) -> bool:
    """Returns whether another tab had changed the text, in which case both texts are kept."""
    if spot is not None and spot not in book.game.world.terrain:
        raise ValidationError(f"There is no hex {code(spot)} on this map.")
    note = _stored(book, subject)
    today = writing_today(note.text, note.mentions, book.game.names)
    # If the player left the text alone, whatever it has become stands.
    changed = seen != fingerprint(text) and text != today
    clash = changed and bool(today) and seen != fingerprint(note.text)
    if changed and not (clash and text in today):
        note.text = f"{today}\n\n---\n\n{text}" if clash else text
        note.mentions = book.linked(note.text, note.mentions)
    if subject.about != "hex" and spot != subject.hex:
        note.hex = spot
    note.closed = None if closed == subject.closed_in_play else closed
    note.save()
    if subject.original and called != subject.called:
        _point_links_at(book, subject)
        rename(book.campaign, subject.ref, "" if called == subject.original else called)
    return clash


@transaction.atomic
def introduce(book: Notebook, ref: str, text: str, *, noted: bool = False) -> None:
    """For something just made. Earlier links to its name find it, and `text` joins its note."""
    if not (subject := book.find(ref)):
        return
    if not (text or noted):
        _point_links_at(book, subject)
        return
    note = _stored(book, subject)
    if text not in note.text:
        note.text = f"{subject.text}\n\n{text}".strip()[:MAX_TEXT]
        links = [name for _, name in links_in(note.text)]
        wider = Notebook(book.campaign, book.game, names=links, refs=[ref])
        note.mentions = wider.linked(note.text, note.mentions)
        note.save()


@transaction.atomic
def forget(book: Notebook, subject: Subject) -> None:
    """Only an empty note, so that one click cannot lose any writing."""
    if not subject.text:
        rename(book.campaign, subject.ref, "")
        book.campaign.notes.filter(ref=subject.ref, text="").delete()


def _stored(book: Notebook, subject: Subject) -> Note:
    notes = book.campaign.notes
    note, new = notes.select_for_update().get_or_create(
        campaign=book.campaign, ref=subject.ref, defaults={"original": subject.original[:MAX_NAME]}
    )
    if new and notes.count() > MOST_NOTES:
        raise ValidationError(f"A campaign can have at most {MOST_NOTES:,} notes.")
    if new and subject.original:
        _point_links_at(book, subject)
    return note


def _point_links_at(book: Notebook, subject: Subject) -> None:
    """A link that was written before there was any such thing points at it from now on."""
    name = subject.called.casefold()
    for rows in (book.campaign.notes.all(), book.campaign.entries.filter(kind=Kind.WRITING)):
        for row in rows.filter(text__contains="[["):
            text = writing_today(row.text, row.mentions, book.game.names)
            if all(name != link.casefold() for _, link in links_in(text)):
                continue
            row.mentions = book.linked(text, row.mentions)
            if isinstance(row, Note):
                row.save(update_fields=["mentions"])
            else:
                row.about = list(dict.fromkeys([*(row.about or ()), *refs_among(row.mentions)]))
                row.save(update_fields=["mentions", "about"])
                history.refresh(row)
