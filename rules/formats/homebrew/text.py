"""What every reader shares: its error, numbered lines, and text without markup."""

import html
import re
import unicodedata
from typing import NamedTuple

MAX_LINES = 50_000
MAX_TEXT = 4_000
MAX_NAME = 80
MAX_WARNINGS = 50

# Each pattern stops at the next character that could start it, which keeps cleaning linear.
_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?i)<(?:br|/p|/li|/div) ?/?>", " "),
        (r"</?[a-zA-Z][a-zA-Z0-9]*(?:[ /][^<>]*)?>|<!--[^<>]*-->", ""),
        (r"@\w+\[[^\[\]]*RollTable\.[^\[\]]*\]\{([^{}]*)\}|@RollTable\[[^\[\]]*\]\{([^{}]*)\}", r"[\1\2]"),
        (r"@RollTable\[([^\[\]]*)\]", r"[\1]"),
        (r"@\w+\[[^\[\]]*\]\{([^{}]*)\}", r"\1"),
        (r"&(?:amp;)?Reference\[([^\[\]]*)\](?:\{[^{}]*\})?", r"\1"),
        (r"\[\[/(?:[bgmps]{0,2}r|[a-z]{0,7}roll|damage) ([^\[\]#]*)(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?", r"\1"),
        (r"\[\[/[^\[\]]*\]\]\{([^{}]*)\}", r"\1"),
        # Obsidian's Dice Roller: its display flags, a roll repeated beside it, and its calls.
        (r"\\?\|(?:(?:no)?(?:dice|form|render|parens)|avg|none|text\([^`|]*\))(?=[`|\\])", ""),
        (r"`dice: ?([^`]*)` \(`\1`\)", r"\1"),
        (r"(?<=`dice:) ?\[[^\[\]]*\]\([^()^]*\^([\w-]+)\)", r"[[^\1]]"),
        (r"(?<=`dice:) ?([2-9]) ?(\[\[[^\[\]]*\]\])", lambda call: ", ".join([call[2]] * int(call[1]))),
        (r"\[\[[^\[\]#^]*#?\^([\w-]+)\]\](?:\\?(\|[^`|\[\]]+)(?=`))?", r"[\1\2]"),
        (r"(?<=`dice:) ?\[\[(?:[^\[\]#]*#)?([^\[\]#|]*)\]\]", r"[\1]"),
        (r"!?\[\[(?!/)(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1"),
        (r"!?\[([^\[\]]*)\]\((?:[^()\[]|\([^()\[]*\))*\)", r"\1"),
        (r"`(?:dice(?:-mod|[-+])?: ?)?|\*\*|~~|(?<!_)__(?!_)", ""),
        (r"(?<![\w*\\])\*([^*\s][^*]*)\*(?!\w)|(?<![\w\\])_([^_\s][^_]*)_(?!\w)", r"\1\2"),
        (r"\\([|*_.#\[\]-])", r"\1"),
    )
]
_HAS_MARKUP = re.compile(r"[<\[`*_~\\]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")


class ReadError(ValueError):
    """Input that cannot be imported. The message is fit to show the player, and names the line if any."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {cause}" if line else cause[:1].upper() + cause[1:])
        self.line = line


class Line(NamedTuple):
    number: int
    text: str
    indent: str = ""


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank, numbered as an editor would."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise ReadError(f"the file has more than {MAX_LINES:,} lines. Split it up.")
    visible = (_INVISIBLE.sub("", line).replace("\xa0", " ") for line in lines)
    return [
        Line(number, text, line[: line.index(text[0])])
        for number, line in enumerate(visible, 1)
        if (text := line.strip())
    ]


def plain(text: str) -> str:
    """One line of text with its HTML, Markdown and Foundry markup taken off."""
    check_length(text)
    if _HAS_MARKUP.search(text):
        for pattern, replacement in _MARKUP:
            text = pattern.sub(replacement, text)
    # Only whole entities, since html.unescape would also rewrite "salt&copper".
    text = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def clipped(text: str) -> str:
    """As `plain`, but what is too long ends early, with an ellipsis."""
    return plain(text.replace("\\n", " ") if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 1]}…")


def source_of(lines: list[Line]) -> str:
    """The lines as one text, each at its own number."""
    texts = {line.number: line.indent + line.text for line in lines}
    return "\n".join(texts.get(number, "") for number in range(1, max(texts, default=0) + 1))


def left_out(lines: list[Line], why: str = "having no roll") -> str:
    first, last = lines[0].number, lines[-1].number
    where = f"Line {first}" if first == last else f"Lines {first}-{last}"
    return f"{where}: left out, {why}: {quoted(lines[0].text)}"


def check_length(text: str, line: int | None = None) -> None:
    if len(text) > MAX_TEXT:
        raise ReadError(f"{quoted(text)} runs past {MAX_TEXT:,} characters. Shorten it.", line)


def quoted(text: str) -> str:
    text = _INVISIBLE.sub("", text[:41])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def some_of(texts: list[str]) -> str:
    named = ", ".join(map(quoted, texts[:5]))
    return f"{named} and {len(texts) - 5:,} more" if texts[5:] else named


def capped(warnings: list[str]) -> tuple[str, ...]:
    extra = len(warnings) - MAX_WARNINGS
    return (*warnings[:MAX_WARNINGS], f"…and {extra:,} more.") if extra > 0 else tuple(warnings)
