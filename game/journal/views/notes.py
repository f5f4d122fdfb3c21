"""Threads, people and places."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from game.campaigns import store
from game.edits import Edit
from game.journal import history, noting, timeline
from game.journal.book.heroes import face_of
from game.journal.forms import NoteForm, SubjectForm, cleaned
from game.journal.notebook import Notebook, place_names
from game.journal.prose import Story
from game.journal.subjects import Subject
from game.journal.views.replies import explains_refusals, go_to
from game.requests import HtmxRequest, id_in
from rules.world.hexes import code

MENTIONS = 12
# Besides everything with a note and every open thread, until the player asks for a whole list.
LISTED = 25
_LISTS = {"threads": "thread", "people": "person", "places": "hex", "factions": "faction", "clocks": "clock"}


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def keep_notes(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    book = Notebook(loaded.campaign, loaded.game)
    if request.method == "POST":
        return _save(request, book)
    wanted = cleaned(SubjectForm(request.GET))
    about, name = wanted["about"], wanted["name"]
    if subject := book.find(wanted["ref"]):
        return _show(request, book, subject)
    if wanted["hex"] is not None:
        return _show(request, book, book.open("hex", str(wanted["hex"])))
    if name and (subject := book.open(about, name) if about else book.look_up(name)):
        return _show(request, book, subject)
    lists = {
        heading: _shortened(book.all(about), whole=request.GET.get("all") == about)
        for heading, about in _LISTS.items()
    }
    context = {"campaign": book.campaign, "here": book.game.campaign.hex, "unknown": name, **lists}
    return render(request, "journal/notes.html", context)


def _shortened(subjects: list[Subject], whole: bool) -> dict[str, object]:
    """A long campaign leaves hundreds of names behind it, so only the latest are listed."""
    idle = [each for each in subjects if not each.text and (each.closed or each.about != "thread")]
    idle.sort(key=lambda subject: (subject.day is not None, -(subject.day or 0)))
    left_out = set() if whole else {subject.ref for subject in idle[LISTED:]}
    return {"shown": [each for each in subjects if each.ref not in left_out], "more": len(left_out)}


def _show(request: HtmxRequest, book: Notebook, subject: Subject) -> HttpResponse:
    campaign, linked = book.campaign, []
    if subject.about == "hex" and subject.hex:
        linked = [each for each in book.all("thread") + book.all("person") if each.hex == subject.hex]
    story = Story(book.game.names, notes=request.path)
    rows = timeline.rows(history.latest(campaign, subject.ref, MENTIONS, id_in(request.GET, "before") or 0))
    hero = subject.ref in book.game.heroes
    context = {
        "campaign": campaign,
        "subject": subject,
        "mentions": story.page(rows, place_names(book.game)),
        "earlier": min(row.id for row in rows) if len(rows) == MENTIONS else None,
        "latest": rows[-1].position if rows else "",
        "hero": hero,
        "face": face_of(campaign, book.game, subject.ref) if hero or subject.about == "person" else None,
        "linked": linked,
        "region": book.region_around(subject),
    }
    return render(request, "journal/note.html", context | {"edit": _edit(request, subject)})


def _edit(request: HtmxRequest, subject: Subject) -> Edit:
    """The text is left to `noting.save`, which keeps both sides of a clash."""
    spot = None if subject.hex is None else code(subject.hex)
    return Edit(request, {"called": subject.called, "hex": spot, "closed": subject.closed})


def _save(request: HtmxRequest, book: Notebook) -> HttpResponse:
    sent = cleaned(NoteForm(request.POST))
    if request.POST.get("action") == "add":
        added = noting.add(book, sent["about"], sent["name"])
        messages.success(request, f"“{added.called}” is in your notes.")
        return go_to(request, f"{request.path}?{added.query}")
    subject = book.open(sent["about"], sent["name"], sent["ref"])
    sent = cleaned(NoteForm(_edit(request, subject).data))
    if request.POST.get("action") == "forget" and not sent["text"]:
        noting.forget(book, subject)
    elif noting.save(book, subject, sent["text"], sent["seen"], sent["called"], sent["hex"], sent["closed"]):
        messages.warning(request, "That note had changed since you opened it, so it now holds both texts.")
    return go_to(request, f"{request.path}#{subject.anchor}")
