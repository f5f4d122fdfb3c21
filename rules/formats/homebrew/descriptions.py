"""What a monster's description says that the game can use: its type, and whether weapons hurt it."""

import re

_HARMED = r"(?:harm|hit|hurt|damage|struck|injure|wound|affect)\w*"
_MUNDANE = r"(?:normal|mundane|ordinary|non-? ?magic(?:al)?|non-?silver(?:ed)?)"
_RESISTS = re.compile(
    r"(?i)-1 (?:to |from )?(?:all |any )?damage (?:taken|received)"
    r"|(?:takes?|suffers?) (?:-1|1 less|half) damage(?! (?:from|if|on|when|with|instead)\b)"
    r"|(?:-1|1 less|half|1/2|½|no) damage from "
    r"(?:[^.;]{0,40}(?:weapons|physical)|(?:all|any|every) (?:attack|source))"
    r"|damage reduction|mundane (?:damage|weapon) immunity"
    rf"|(?:(?<!not )(?:immun|resist|imperv|invulner)\w+|un{_HARMED}|(?:not|n['’]t|no) (?:be )?{_HARMED})"
    rf"[^.]{{0,80}}\b{_MUNDANE} (?:weapon|attack|damage|source|bludgeon|pierc|slash)"
    rf"|{_MUNDANE} (?:weapons|attacks) (?:cannot|can['’]t|do not|don['’]t|do no|have no|deal no|pass)"
    rf"|(?:only (?:be )?{_HARMED}|{_HARMED} only) (?:by|with) "
    r"(?:\w+,? (?:or |and )?){0,3}(?:silver|magic|\+\d)"
    rf"|only (?:silver|magic)[^.]{{0,40}}\b{_HARMED}"
    r"|(?:\+\d|silver|magic\w*)(?: or \w+)? weapons? (?:(?:is |are )?(?:needed|required) )?to (?:hit|harm)"
)

TYPE_WORDS = {
    **{kind: kind for kind in ("undead", "humanoid", "animal", "plant", "demon")},
    **{"beast": "animal", "devil": "demon", "fiend": "demon"},
}
# A type is a phrase of its own, as in "Greater Undead:" or "Small Beast—Sly", or is said of the monster.
_TYPE = re.compile(
    r"(?i)(?:^|[.;] |\btype: )(?:(?:tiny|small|medium|large|huge|gargantuan|greater|lesser) )?"
    rf"({'|'.join(TYPE_WORDS)})(?:[.,;:—]| \(|$)"
    r"|\b(?:(?:as with|like) (?:all|other)|(?:is|are) (?:(?!not|to |by |of |from )\w+,? ){0,2}?)\s?(undead)\b"
)


def resists_weapons(description: str) -> bool:
    return bool(_RESISTS.search(description))


def type_in(description: str) -> str:
    found = _TYPE.search(description)
    return TYPE_WORDS[(found[1] or found[2]).lower()] if found else "monster"
