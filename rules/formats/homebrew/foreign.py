"""Names text that has a structure of its own, so that its lines are never taken for a list of entries."""

import re
from contextlib import suppress
from itertools import pairwise

from rules.formats.homebrew.documents import front_matter, load_json
from rules.formats.homebrew.text import Line, ReadError, source_of

_SAMPLE = 200
_WIDTH = 300

_SIGNATURES = {"%PDF-": "a PDF", "{\\rtf": "an RTF document", "%!PS": "PostScript"}
_SIGNATURES |= dict.fromkeys(("#!", "<?php", "\\documentclass"), "program code")
_KEY = re.compile(r"""(?:- +)*(?P<key>[^\W\d][\w ./-]{0,40}|\$\w+|<<|"[^"]*"|'[^']*'):(?: +(?P<value>.+))?""")
_MACHINE_KEY = re.compile(r"[a-z_$][\w.-]*")
_SECTION = re.compile(r"""\[\[?[\w .:/"'-]+\]\]?""")
_SETTING = re.compile(
    r"""[a-z_][\w.-]* ?=.*|[A-Z_][A-Z\d_]+=.*|[\w."-]+ ?= ?(?:["'\[{].*|[-\d.]+|true|false)"""
    r"""|["{\[].*["}\]],|\],?"""
)
# Lines that no table has, and lines that are code only in such company.
_CODE = re.compile(
    r".*\{|(?=.*(?:\w\(|=|::|<<)).*;|[)\]}]+[;,]|\}|[^{]*\{[^:]*:[^;]*;.*\}|/\*.*|.*\*/|\{%.*"
    r'|""".*|"\w+": .*'
    r"|(?:async |export )*(?:def|function|fn|func|class) \w+ ?[(:<].*|(?:const|let|var|local) \w+ ?[=:].*"
    r"|import \w+\.[\w.]+;?|import .*(?:from ['\"]| as \w+$).*|from [\w.]+ import .*|(?:use|package) \S+;"
    r"|#(?:include|define|ifn?def) .*|[a-z_$][\w.$]*\((?!e?s\)|\d*d\d)(?:.*[),];?)?"
    r"|(?:CREATE|ALTER|DROP) [A-Z]{4,} .*"
)
_MAYBE_CODE = re.compile(
    r"[)\]}]+|[\w-]+: ?[^;]+;|//.*|@\w[\w.]*(?:\(.*)?|(?:import|package) \S+|[a-z_][\w.\[\]]* [-+:]?= .*"
    r"|(?:if|elif|for|while) .*(?::| then| do)|else:?|fi|done|return\b(?: \S+|.*[;)\]])?|echo .*"
    r"|(?:SELECT|INSERT INTO|UPDATE|FROM|WHERE|VALUES)\b.*"
)
_PAGE = re.compile(r"(?i)<(?:div|p|form|input|button|script|nav|section|header|footer|body|link|meta)[\s>]")
_LAYOUT = re.compile(r"(?i)<(?:table|input|select|textarea|button|form|script|nav|h[12]|[uo]l)[\s>]")
_TOKEN = re.compile(r"(?!\d*d\d)(?=\S*(?:[/\\_@=#*]|\w[.:]\w|[a-z][A-Z]|[a-z]\d|\d[a-z])|--?\w)\S+")
_ROW = re.compile(r"[|* ]*\d{1,3}(?:[-–]\d{1,3})?[*.): ]*[ |,;\t] ?[^\W\d].*|\|[-:| ]+|d\d+ \w.*")


def structure_of(lines: list[Line]) -> str:
    """What to call the text, or nothing if it may hold tables that somebody wrote out."""
    if named := next((name for start, name in _SIGNATURES.items() if lines[0].text.startswith(start)), ""):
        return named
    if lines[0].text.startswith("[") and lines[-1].text.endswith("]"):
        with suppress(ReadError):
            load_json(source_of(lines))
            return "JSON"
    if markup := _markup(lines):
        return markup
    sample = _sample(lines)
    texts = [line.text for line in sample]
    if not texts:
        return ""
    if _is_yaml(sample):
        return "YAML"
    if _are_settings(texts):
        return "a TOML or INI file of settings"
    return "program code" if _is_code(texts) else ""


def is_prose(lines: list[Line]) -> bool:
    """Paragraphs wrapped at a margin, where sentences run on from line to line."""
    run_on = [
        len(a.text) > 50 and a.text[0].isalpha() and a.text[-1] not in ".!?" and b.text[0].islower()
        for a, b in pairwise(lines)
    ]
    return sum(run_on) * 3 > len(lines) and any(line.text.endswith(".") for line in lines)


def _sample(lines: list[Line]) -> list[Line]:
    """The start of the text, without a note's front matter, comments or the fenced blocks inside it."""
    kept, fenced = [], False
    if [at for at, line in enumerate(lines) if line.text.startswith("```")] == [0, len(lines) - 1]:
        lines = lines[1:-1]
    for line in (lines[len(front_matter(lines)) :] or lines)[:_SAMPLE]:
        if line.text.startswith("```"):
            fenced = not fenced
        elif not fenced and not re.match(r"#(?!include|define|ifn?def)|---$|%YAML", line.text):
            kept.append(line._replace(text=line.text[:_WIDTH]))
    return kept


def _markup(lines: list[Line]) -> str:
    """HTML is read if it has a table or is only a list."""
    if _is_page(lines):
        return "HTML with no table of entries in it"
    first = next((line.text.lower() for line in lines if not re.fullmatch(r"<!--[^<]*", line.text)), "")
    tagged = lines[-1].text.endswith(">")
    whole = re.match(r"<(?:\?xml|!doctype|html)", first)
    if not whole and not (tagged and re.match(r"<(?!(?:[uo]l|li|[biu]|em|strong)\b)[a-z!]", first)):
        return ""
    if any(re.search(r"(?i)<tr\b", line.text) for line in lines):
        return ""
    is_html = re.match(r"<(?:!doctype html|(?:html|head|body|div|p|h\d|section|script|span)\b)", first)
    return "HTML with no table in it" if is_html else "XML"


def _is_page(lines: list[Line]) -> bool:
    """Mostly tags, which are more than a list, or whose tables only lay out a page or a form."""
    body = lines[len(front_matter(lines)) :]
    if sum(line.text.startswith("<") for line in body) * 2 <= len(body):
        return False
    source = source_of(body)
    if rows := re.split(r"(?i)<tr\b", source)[1:]:
        insides = (re.split(r"(?i)</tr|</table", row, maxsplit=1)[0] for row in rows)
        return sum(bool(_LAYOUT.search(each)) for each in insides) * 2 >= len(rows)
    return not source.lstrip().startswith("<?xml") and bool(_PAGE.search(source))


def is_for_machines(entries: list[str]) -> bool:
    """Whether a list of strings holds paths, addresses, keys or versions, and not words for a player."""
    return sum(bool(_TOKEN.fullmatch(each[:_WIDTH])) for each in entries) * 2 >= len(entries)


def _are_settings(texts: list[str]) -> bool:
    settings = [text for text in texts if _SETTING.fullmatch(text)]
    if _SECTION.fullmatch(texts[0]):
        return any("=" in text for text in texts[1:6])
    if not _SETTING.fullmatch(texts[0]) or "=" not in texts[0]:
        return False
    others = [text for text in texts if not _SETTING.fullmatch(text) and not _SECTION.fullmatch(text)]
    return len(settings) > len(others) and not any(re.search(r"\w\(.*\);?$|;$", text) for text in others)


def _is_code(texts: list[str]) -> bool:
    """A page of tables may carry a little, such as its styles."""
    sure = sum(bool(_CODE.fullmatch(text)) for text in texts)
    likely = sum(any(each.fullmatch(text) for each in (_CODE, _MAYBE_CODE)) for text in texts)
    if sum(bool(_ROW.fullmatch(text)) for text in texts) * 10 > len(texts):
        return sure * 2 > len(texts)
    opens = bool(_CODE.fullmatch(texts[0]))
    return opens or (sure > 1 and likely * 10 > len(texts)) or (likely > 1 and likely == len(texts))


def _is_yaml(lines: list[Line]) -> bool:
    """Lists under titles that end in colons are YAML too, but only keys with values make it a program's."""
    keys = [_KEY.fullmatch(line.text) for line in lines]
    outer = [
        key or line.text.startswith("- ") for line, key in zip(lines, keys, strict=True) if not line.indent
    ]
    if not keys[0] or sum(map(bool, outer)) * 10 < len(outer) * 9:
        return False
    valued = [key for key in keys if key and key["value"] and key[0][0] != "-"]
    for_machines = sum(bool(_MACHINE_KEY.fullmatch(key["key"])) for key in valued)
    nested = any(
        key and line.indent and line.text[0] != "-" and above and (not above["value"] or above[0][0] == "-")
        for (above, key), line in zip(pairwise(keys), lines[1:], strict=True)
    )
    return nested or for_machines * 2 > len(valued)
