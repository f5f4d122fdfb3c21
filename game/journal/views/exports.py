"""The journal as a file and as a book. Both go by way of the disk, so length costs no memory."""

from itertools import chain

from django.http import FileResponse, HttpRequest
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from game.campaigns import store
from game.downloads import as_text, download, file_name, whole
from game.journal import lonelog, printing
from game.journal.allowance import allowing
from game.journal.book.vault import Vault
from game.journal.names import shown_hero
from game.journal.notebook import Notebook
from game.journal.views.reading import explored_map
from rules.story.quests.endings import ended

# Where print.html takes the story. No player's text can pass for it, since that is escaped.
_STORY = "<!-- story -->"


@require_safe
def export_markdown(request: HttpRequest, campaign_id: int) -> FileResponse:
    loaded, with_dice = store.owned_campaign(request, campaign_id), request.GET.get("show") != "story"
    write = lonelog.write_out if with_dice else lonelog.write_story
    text = as_text(write(loaded.campaign, loaded.game))
    name = file_name(loaded.campaign.title, "md", "journal" if with_dice else "story")
    return download(request, text, "text/markdown; charset=utf-8", name)


@require_safe
def export_vault(request: HttpRequest, campaign_id: int) -> FileResponse:
    loaded = store.owned_campaign(request, campaign_id)
    name = file_name(loaded.campaign.title, "zip", "vault")
    return download(request, Vault(loaded.campaign, loaded.game).write, "application/zip", name)


# A whole book, for its owner alone, on a thread for slow pages.
@allowing(None)
@require_safe
def print_journal(request: HttpRequest, campaign_id: int) -> FileResponse:
    loaded, with_dice = store.owned_campaign(request, campaign_id), request.GET.get("show") == "everything"
    campaign, game = loaded.campaign, loaded.game
    # A hero whose story has ended is the last of the forebears until somebody takes over.
    before = game.campaign.forebears[: -1 if ended(game) else None]
    context = {
        "campaign": campaign,
        "hero": shown_hero(game),
        "forebears": [game.named(each.name) for each in before],
        "with_dice": with_dice,
        "appendix": Notebook(campaign, game).appendix(),
        **explored_map(loaded),
    }
    front, _, back = render_to_string("journal/print.html", context, request).partition(_STORY)
    book = chain([front], printing.story(campaign, game, with_dice), [back])
    return whole(request, as_text(book), "text/html; charset=utf-8")
