"""The eight fields of an old-school monster, as the workshop asks for them."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class MonsterForm:
    """The fields as they were typed. The defaults are an unarmoured person with a short sword."""

    name: str = "Nameless thing"
    armour_class: str = "12"
    hit_dice: str = "1"
    hit_points: str = "4"
    movement: str = "120′ (40′)"
    attacks: str = "1"
    damage: str = "1d6"
    morale: str = "7"
    special: str = ""


class Guide(NamedTuple):
    abbreviation: str
    label: str
    advice: str


# By field of MonsterForm, in the order of a stat block.
GUIDES = {
    "armour_class": Guide(
        "AC",
        "Armour class",
        "How hard it is to hit: 12 for bare skin, 14 for leather, 16 for mail, 18 for plate. "
        "Descending numbers work too, alone or as 6 [13]. This sets its difficulty.",
    ),
    "hit_dice": Guide(
        "HD",
        "Hit dice",
        "How much killing it takes: 1 for a person, 4 for an ogre. Its Vitality is one more, up to 9.",
    ),
    "hit_points": Guide(
        "hp",
        "Hit points",
        "Four or five for each hit die; 1 or 2 for a minion, 6 to 8 for its boss. "
        "Kept for other games, since SCRAWL goes by hit dice.",
    ),
    "movement": Guide(
        "MV",
        "Movement",
        "You manage 120′ (40′). Try 60′ (20′) for a plodder or 240′ (80′) for a sprinter, "
        "and add any wings or fins. Kept for other games.",
    ),
    "attacks": Guide(
        "#ATT",
        "Attacks",
        "Usually 1. Write 2 and 1 for both in a round, or 2 or 1 for a choice. "
        "Several in a round become heavy blows.",
    ),
    "damage": Guide(
        "DMG",
        "Damage",
        "Pick the nearest weapon: d4 knife, d6 hand axe, d8 sword, d10 maul. "
        "A d8 or d10 gives heavy blows, and anything bigger gives crushing ones.",
    ),
    "morale": Guide(
        "ML",
        "Morale",
        "From 2 (bolts) to 12 (never does). Down to half its Vitality, it flees if 2d6 beats this. "
        "Leave it empty for a fight to the death. AD&D's 14 or Steady (12) is converted.",
    ),
    "special": Guide(
        "SPECIAL",
        "Special",
        "Whatever the numbers leave out. Describe it here, then pick the game's nearest specials "
        "to give it teeth.",
    ),
}


def stat_line(form: MonsterForm) -> str:
    """The numbers that were given, as an old-school book prints them."""
    given = ((guide, getattr(form, name)) for name, guide in GUIDES.items() if name != "special")
    return ", ".join(f"{guide.abbreviation} {text}" for guide, text in given if text)


PSYCHOPUS = MonsterForm(
    name="Psychopus",
    armour_class="11",
    hit_dice="5",
    hit_points="20",
    movement="60′ (20′), water 240′ (80′)",
    attacks="8 or 1 or 1",
    damage="8 tentacles 1d3 or special or 1 psycho blast 1d8",
    morale="9",
    special="A faceful of ink: save, or spend 1d3 rounds wiping your eyes.",
)
