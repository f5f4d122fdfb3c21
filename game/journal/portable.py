"""Text, and the player's Markdown, for another program, which may allow HTML."""

import re

from game.journal.parsing import TooIntricate, bounded_parser, flattened

# One that is not escaped already, and does not open a web address.
_TAG_START = re.compile(r"(?<!\\)((?:\\\\)*)<(?!https?://[^\s<>]*>)")
_MARK = re.compile("<\ue000([0-9]+)\ue000")
_SPECIAL = re.compile(r"[\\`*_<\[\]#|~$]|&(?=#?\w+;)|%(?=%)|=(?==)|^[-+>=]|(?<=\d)[.)](?=\s)")
_CODE = ("code_inline", "code_block", "fence")
_READER = bounded_parser(html=True)
# Before any thread can: a parser's first use is not thread-safe.
_READER.parse(".")


def plain(text: str) -> str:
    """Text that Markdown will show as it stands, on one line."""
    text = " ".join(text.split())
    # A full stop after a number starts a list only at the head of a line.
    return _SPECIAL.sub(
        lambda mark: mark[0] if mark[0] in ".)" and not text[: mark.start()].isdecimal() else f"\\{mark[0]}",
        text,
    )


def as_portable(text: str) -> str:
    """Tags stay text, and an open fence swallows nothing after it. What cannot be made safe is fenced."""
    try:
        safe = _with_fence_closed(_with_tags_escaped(text) if _has_tags(text) else text)
        if not _has_tags(safe):
            return safe
    except TooIntricate:
        pass
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text}\n{fence}"


def _has_tags(text: str) -> bool:
    return "<" in text and any(token.type.startswith("html_") for token in flattened(_READER.parse(text)))


def _with_tags_escaped(text: str) -> str:
    """Except in code. Tokens have no columns, so each < is numbered to see where it lands."""
    numbered = _TAG_START.sub(lambda start: f"{start[0]}\ue000{start.end()}\ue000", text)
    code = (token.content for token in flattened(_READER.parse(numbered)) if token.type in _CODE)
    in_code = {number for content in code for number in _MARK.findall(content)}
    return _TAG_START.sub(lambda start: start[0] if str(start.end()) in in_code else f"{start[1]}\\<", text)


def _with_fence_closed(text: str) -> str:
    if "```" not in text and "~~~" not in text:
        return text
    last = _READER.parse(f"{text}\n\nend")[-1]
    return f"{text}\n{last.markup}" if last.type == "fence" else text
