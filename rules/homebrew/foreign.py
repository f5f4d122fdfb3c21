"""Names text that has a structure of its own, so that its lines are never taken for a list of entries."""

import re
from contextlib import suppress
from itertools import pairwise

from rules.homebrew.documents import front_matter, load_json
from rules.homebrew.text import Line, ReadError, source_of

_SAMPLE = 200
_WIDTH = 300

_SIGNATURES = {"%PDF-": "a PDF", "{\\rtf": "an RTF document", "%!PS": "PostScript"}
_SIGNATURES |= dict.fromkeys(("#!", "<?php", "\\documentclass"), "program code")
_KEY = re.compile(r"""(?:- +)*(?P<key>[^\W\d][\w ./-]{0,40}|\$\w+|<<|"[^"]*"|'[^']*'):(?: +(?P<value>.+))?""")
_MACHINE_KEY = re.compile(r"[a-z_$][\w.-]*")
_SECTION = re.compile(r"""\[\[?[\w .:/"'-]+\]\]?""")
_SETTING = re.compile(
    r"""[a-z_][\w.-]* ?=.*|[A-Z_][A-Z\d_]+=.*|[\w."-]+ ?= ?(?:["'\[{].*|[-\d.]+|true|false)|".*",|\],?"""
)
_CODE = re.compile(
    r""".*\{|(?=.*(?:\w\(|=)).*;|[)\]}]+[;,]?|[\w-]+: ?[^;]+;|//.*|/\*.*|@\w[\w.]*(?:\(.*)?"""
    r"|(?:async |export )*(?:def|function|fn|func|class) \w+ ?[(:<].*|(?:const|let|var|local) \w+ ?[=:].*"
    r"""|import [\w.]+;?|import .*(?:from|as) .*|from [\w.]+ import .*|#(?:include|define) .*|"\w+": .*"""
    r"|(?:if|elif|for|while) .*(?::| then| do)|else:?|fi|done|return\b(?: \S+|.*[;)\]])?|echo .*|package \S+"
    r"|[a-z_$][\w.$]*\(.*[(),];?|[a-z_][\w.\[\]]* [-+:]?= .*"
    r"|(?:SELECT|INSERT INTO|CREATE TABLE|UPDATE|FROM|WHERE|VALUES)\b.*"
)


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
    settings = [text for text in texts if _SETTING.fullmatch(text)]
    code = [text for text in texts if _CODE.fullmatch(text) and not _SETTING.fullmatch(text)]
    sections = sum(bool(_SECTION.fullmatch(text)) for text in texts)
    if code and (len(code) + len(settings)) * 5 > len(texts) * 2 and len(code) > sections:
        return "program code"
    has_settings = any("=" in text for text in settings) or (sections and sum("=" in t for t in texts) > 1)
    if has_settings and (_SECTION.fullmatch(texts[0]) or (len(settings) + sections) * 2 > len(texts)):
        return "a TOML or INI file of settings"
    return ""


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
        elif not fenced and not re.match(r"#(?!include|define)|---$|%YAML", line.text):
            kept.append(line._replace(text=line.text[:_WIDTH]))
    return kept


def _markup(lines: list[Line]) -> str:
    """HTML is read if it has a table or is only a list."""
    first = next((line.text.lower() for line in lines if not re.fullmatch(r"<!--[^<]*", line.text)), "")
    tagged = lines[-1].text.endswith(">")
    whole = re.match(r"<(?:\?xml|!doctype|html)", first)
    if not whole and not (tagged and re.match(r"<(?!(?:[uo]l|li|[biu]|em|strong)\b)[a-z!]", first)):
        return ""
    if any(re.search(r"(?i)<tr\b", line.text) for line in lines):
        return ""
    is_html = re.match(r"<(?:!doctype html|(?:html|head|body|div|p|h\d|section|script|span)\b)", first)
    return "HTML with no table in it" if is_html else "XML"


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
