"""Parsing a player's Markdown at a cost in proportion to its length.

Left alone, a table pads every short row to its full width, a link reference repeats its address at each use,
and every level of a quotation reads the lines inside it again.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

# HTML may be this many times the bytes of its text. Escaping alone can make it six.
GROWTH = 10
# On top of every limit, since the shortest entry needs some tags.
ALLOWANCE = 1_000
# Enough for a list nine deep.
_DEEPEST = 20
_READINGS_A_CHARACTER = 2


class TooIntricate(Exception):
    """The text would take far more room or time than its length warrants."""


class _Blocks(list[Token]):
    """Stops the parser in the middle of a table, before the memory is spent."""

    def __init__(self, most: int) -> None:
        self.most = most

    def append(self, token: Token) -> None:
        # Past its deepest level, the parser would drop the rest of the text.
        if len(self) >= self.most or token.level + token.nesting >= _DEEPEST:
            raise TooIntricate
        super().append(token)


def _ration(state: StateCore) -> None:
    state.tokens = _Blocks(len(state.src) + ALLOWANCE)
    state.env["readings"] = _READINGS_A_CHARACTER * len(state.src) + ALLOWANCE


def _count_reading(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """A rule that matches nothing, and is asked about a line every time that the line is read."""
    state.env["readings"] -= 1
    if state.env["readings"] < 0:
        raise TooIntricate
    return False


def bounded_parser(**options: Any) -> MarkdownIt:
    """Its `parse` raises TooIntricate."""
    parser = MarkdownIt("js-default", {"maxNesting": _DEEPEST, **options})
    parser.core.ruler.before("block", "ration", _ration)
    inside = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "count_reading", _count_reading, {"alt": inside})
    return parser


def render(parser: MarkdownIt, text: str, **env: object) -> str:
    """Raises TooIntricate."""
    most, tokens = GROWTH * len(text.encode()) + ALLOWANCE, parser.parse(text, env)
    # The uses of a reference share one address until they are written out.
    if sum(len(str(value)) for token in flattened(tokens) for value in token.attrs.values()) > most:
        raise TooIntricate
    html: str = parser.renderer.render(tokens, parser.options, env)
    if len(html.encode()) > most:
        raise TooIntricate
    return html


def flattened(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.children:
            yield from flattened(token.children)
