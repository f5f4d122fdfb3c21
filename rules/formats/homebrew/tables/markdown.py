"""Asks markdown-it which lines are headings, the headers of tables, or code."""

import re

from markdown_it import MarkdownIt

from rules.formats.homebrew.text import Line, left_out

_HOLDS_TEXT = re.compile(r"(?i)|te?xt|plain(?:text)?|[ct]sv|md|markdown|html|table|ad-.*")
_MAY_BE_UNDERLINED = re.compile(r"[^\W\d][^\t,;|]*")


def with_roles(lines: list[Line], warnings: list[str]) -> list[tuple[Line, str]]:
    """Each line that is not code, with "heading", "table" or nothing."""
    source: list[str] = []
    placed: dict[int, Line] = {}
    for above, line in zip([*lines[:1], *lines], lines, strict=False):
        is_spaced = line.number > above.number + 1 and not re.match(r"\|[ :]*-+[ :]*\|", line.text)
        if is_spaced or ("|" in above.text and "|" not in line.text):
            source.append("")
        placed[len(source)] = line
        # Shown only one column, it neither refuses a ragged table nor pads it.
        start = re.sub(r"^(?!#+ [^|])\|?([^|]*)\|.*", r"|\1|", line.text)[:80].replace("\t", "_")
        source.append(re.sub(r"^(#+)(?=[^\W\d_])", r"\1 ", start))
    roles: dict[int, str] = {}
    # Fences have a pass of their own, because a table may be pasted inside one.
    for rules in (["fence"], ["table", "heading", "lheading", "hr"]):
        for token in MarkdownIt("zero").enable(rules).disable("inline").parse("\n".join(source)):
            top, end = token.map or (0, 0)
            if token.type == "fence" and not _HOLDS_TEXT.fullmatch(token.info.strip()):
                code = [placed.pop(at) for at in range(top, end) if at in placed]
                warnings.append(left_out(code, "being code"))
            elif end == top + 2 and token.type == "heading_open" and top in placed:
                roles[top] = "heading" if _MAY_BE_UNDERLINED.fullmatch(placed[top].text) else ""
            elif token.type == "table_open" or (token.type == "heading_open" and end == top + 1):
                roles[top] = token.type.removesuffix("_open")
    return [(line, roles.get(at, "")) for at, line in placed.items()]
