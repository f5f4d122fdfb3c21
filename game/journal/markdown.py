"""The player's Markdown as HTML. Tags and images stay text, and [[Name]] links to the notes."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any
from urllib.parse import urlencode

from django.utils.safestring import SafeString
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from game.caching import MEGABYTE, cache_up_to
from game.journal.allowance import affords, is_rationed
from game.journal.models import MAX_NAME
from game.journal.parsing import TooIntricate, bounded_parser, render

_MENTION = re.compile(rf"\[\[([^\[\]\n]{{1,{MAX_NAME}}})\]\]")
_INTRICATE = "its Markdown is too intricate to lay out"
_CROWDED = "this page has more Markdown than can be laid out at once"
# A cell takes its direction from journal.css, which spares a table an attribute on each.
_INSIDE_A_TABLE = ("thead", "tbody", "tr", "th", "td")

# The words and the reference of each [[link]] in a text, in order.
LinkRefs = tuple[tuple[str, str], ...]


def _find_mention(state: StateInline, silent: bool) -> bool:
    found = _MENTION.match(state.src, state.pos, state.posMax)
    if not found or not found[1].partition("|")[0].strip():
        return False
    if not silent:
        state.push("mention", "", 0).content = found[1].strip()
    state.pos = found.end()
    return True


def _draw_mention(_: Any, tokens: Sequence[Token], at: int, options: Any, env: dict[str, Any]) -> str:
    name, _, alias = (part.strip() for part in tokens[at].content.partition("|"))
    if not env["notes"]:
        return escape(alias or name)
    refs = env["links"].get(name)
    query = {"ref": refs.pop(0)} if refs else {"name": name}
    return f'<a href="{env["notes"]}?{urlencode(query)}">{escape(alias or name)}</a>'


def _fit_the_page(state: StateCore) -> None:
    for token in state.tokens:
        # An entry sits under its day's heading, whatever size of heading it asks for.
        if token.type.startswith("heading_"):
            token.tag = "h3"
        # A table's alignment would be an inline style.
        token.attrs.pop("style", None)
        if token.nesting == 1 and token.tag not in _INSIDE_A_TABLE:
            token.attrSet("dir", "auto")
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")


_PARSER = bounded_parser(html=False, breaks=True).disable("image")
_PARSER.inline.ruler.before("link", "mention", _find_mention)
_PARSER.core.ruler.push("fit_the_page", _fit_the_page)
_PARSER.add_render_rule("mention", _draw_mention)
# A parser lists its rules on first use, and a second thread would find the list half made.
_PARSER.parse(".")


def as_html(text: str, notes: str = "", links: LinkRefs = ()) -> SafeString:
    """`notes` is the address of the campaign's notes. Without it, mentions are plain names.

    A name that is not among `links` is looked up when it is followed.
    """
    # A whole book would stay in the cache, and push out everybody's pages.
    lay_out = _remembered if is_rationed() else _laid_out
    return lay_out(text, notes, links) if affords(text) else _as_typed(text, _CROWDED)


def _laid_out(text: str, notes: str, links: LinkRefs) -> SafeString:
    refs: dict[str, list[str]] = {}
    for name, ref in links:
        refs.setdefault(name, []).append(ref)
    try:
        return SafeString(render(_PARSER, text, notes=notes, links=refs))
    except TooIntricate:
        return _as_typed(text, _INTRICATE)


_remembered = cache_up_to(8 * MEGABYTE)(_laid_out)


def _as_typed(text: str, why: str) -> SafeString:
    return SafeString(
        f'<p class="muted small">Shown as typed: {why}.</p><p class="as-typed" dir="auto">{escape(text)}</p>'
    )
