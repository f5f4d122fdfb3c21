"""The labels of an old-school stat block, and the fields that they mark in a line."""

import re

from rules.formats.homebrew.text import plain

# From THAC0 on, they only mark where the field before them stops; THAC0 also shows that armour descends.
_LABELS = {
    "name": r"^name(?=:)",
    "armour_class": r"[AD]?AC|armou?r[ _-]?class|armou?r(?=:? -?\d)",
    "hit_dice": r"HD|hit[ _-]?dice",
    "level": r"level(?=:? \d)",
    "lv": r"LVL?(?=[:.]? ?\d)",
    "hit_points": r"hp|hit[ _-]?points",
    "movement": r"MV|MOV|move(?:ment)?|speed|spd",
    "attacks": r"#ATT?K?|ATT?K?|(?:no\. of )?attacks?",
    "damage": r"DMG|DAM|DG|damage(?:/attack)?|(?-i:D)(?=:? \d)",
    "morale": r"ML|morale|moral(?=:)",
    "special": r"special(?=:)|^special|(?-i:Special|SPECIAL|SA|SD|SP)",
    "thac0": r"THAC[0O]",
    "other": r"SV|save(?:s| as)?|saving throws?|AL|alignment|XP|CL/XP|NA|TT|SZ|no\. enc\.?|hoard class"
    r"|(?:STR|DEX|CON|INT|WIS|CHA)(?: mod)?|no\. appearing|number appearing|treasure type",
}
_LABEL = re.compile(
    rf"(?<![\w#])(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _LABELS.items())})(?![^\W\d])[:.=]? ?",
    re.IGNORECASE,
)
CORE = {"armour_class", "hit_dice"}
_ALSO_IN_BRACKETS = {"hit_points", "damage", "other", "attacks"}
# A name can begin with these: "Attack Dog", "Speed Demon".
_ALSO_WORDS = {"attacks", "movement", "damage", "special"}
_REMARK = re.compile(r"(?<!\bft)(?<!\bvs)\. (?=[A-Z])(?![^()]*\))")
_SENTENCE = re.compile(r"[^:]*(?: [a-z]+){3}[^:]*\.")
# A row from a table of ages or sizes.
_SERIES = re.compile(r"\D+(?:\d+\*? ){3}\d.*")
_NUMBER = re.compile(r"[-+–−<]?[\d½¼]")
_NUMBER_FIRST = re.compile(r"(?:^|(?<=[:,;] )|(?<=\())(\d{1,2}(?:[+-]\d)?|½) ?(HD|AC)(?=[,;)]|$)")


def bare(text: str) -> str:
    return re.sub(
        r"^(?:> ?)*(?:#+ |[-*•▶] |\[!\w+\][-+]? ?)?", "", plain(text.replace("|", " ").replace(" · ", ", "))
    )


def label_in(cell: str) -> str:
    """The field that a cell names, if that is all it does."""
    found = _LABEL.fullmatch(cell)
    return found.lastgroup or "" if found else ""


def fields_in(text: str) -> tuple[str, dict[str, str]]:
    """The words before a line's first label, and its fields. Prose that mentions damage has none."""
    text = _NUMBER_FIRST.sub(r"\2 \1", text)
    labels: list[re.Match[str]] = []
    for label in _LABEL.finditer(text):
        if _is_label(label, text) or _continues(label, labels):
            labels.append(label)
    if labels and _begins_a_name(labels, text):
        del labels[0]
    keys = [label.lastgroup or "" for label in labels]
    fields: dict[str, str] = {}
    ends = [*(label.start() for label in labels[1:]), len(text)]
    for key, label, end in zip(keys, labels, ends, strict=False):
        value = text[label.end() : end].strip(' ,;"')
        if end == len(text) and labels[1:] and key != "special":
            value, *remark = _REMARK.split(value, maxsplit=1)
            fields |= {"remark": remark[0]} if remark else {}
        if label[0].upper().startswith(("AAC", "DAC")):
            value += " ascending" if label[0][0] in "Aa" else " descending"
        fields[key] = (
            f"{fields[key]}, {value}" if key == "other" and key in fields else fields.get(key, value)
        )
    # Dolmenwood and Shadowdark give a level in place of hit dice.
    if "armour_class" in fields and (level := fields.get("lv") or fields.get("level")):
        fields.setdefault("hit_dice", level)
    lead = text[: labels[0].start()] if labels else ""
    if fields.keys() >= CORE:
        return lead, fields
    if not labels or _SERIES.fullmatch(text) or (len(keys) == 1 and _SENTENCE.fullmatch(text)):
        return "", {}
    if lead:
        # A named line that lacks its AC or HD is kept as one, so that it can be reported.
        stated = keys[0] in CORE and (keys[1:] or fields[keys[0]].isdigit())
        return (lead, fields) if stated and len(lead.split()) < 5 else ("", {})
    return "", {keys[0]: text[labels[0].end() :].strip('"')} if keys[0] in ("special", "name") else fields


def _begins_a_name(labels: list[re.Match[str]], text: str) -> bool:
    first = labels[0]
    if first.lastgroup not in _ALSO_WORDS or ":" in first[0] or _NUMBER.match(text, first.end()):
        return False
    value = text[first.end() : labels[1].start() if labels[1:] else len(text)]
    return not first[0].isupper() and not re.search(r"d\d|\d\d|\d-\d", value)


def _continues(label: re.Match[str], earlier: list[re.Match[str]]) -> bool:
    """Among stats, a label needs neither a comma before it nor a number after: "HD 4 Att club"."""
    keys, word = {each.lastgroup for each in earlier}, label[0].strip()
    if not keys & CORE or label.lastgroup in {*keys, "special", "other"}:
        return False
    between = label.string[earlier[-1].end() : label.start()]
    if ". " in between or between.count("(") > between.count(")") or earlier[-1].lastgroup == "special":
        return False
    return word[0].isupper() or word in ("att", "atk", "dmg", "ml", "mv")


def _is_label(label: re.Match[str], text: str) -> bool:
    """Words such as "attack" are labels only at the head of a clause, outside brackets."""
    before = text[max(0, label.start() - 40) : label.start()]
    if before.rfind("(") > before.rfind(")") and label.lastgroup in _ALSO_IN_BRACKETS:
        return bool(re.search("[,;] ", before[before.rfind("(") :])) and label[0][:2].isupper()
    if ":" in label[0]:
        return True
    heads_clause = not before or before.rstrip().endswith((",", ";", ":"))
    numbered = bool(_NUMBER.match(text, label.end()))
    # "Attacks Bite (1d8)" is a field, and "Attacks with its tail" is prose.
    titled = label[0][0].isupper() and bool(re.match(r"[A-Z\[]", text[label.end() : label.end() + 1]))
    if titled and (not before or label[0].lower().startswith(("att ", "atk ", "saves "))):
        return True
    if label.lastgroup in ("special", "other"):
        return label[0].isupper() or (heads_clause and label[0][0].isupper() and (bool(before) or numbered))
    return (numbered and (heads_clause or not label[0].islower() or label.lastgroup in CORE)) or (
        heads_clause and bool(before) and not label[0].islower()
    )
