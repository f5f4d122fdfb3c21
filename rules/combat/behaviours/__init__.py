"""What specials do: one small class for each behaviour, which applies itself and describes itself."""

from rules.combat.behaviours.assaults import Assault, Assaulting, Grapple, Spellbook
from rules.combat.behaviours.base import Behaviour, Contagion, FoeHit, SavingThrow, Schedule
from rules.combat.behaviours.defences import (
    Brittle,
    Countermagic,
    KnownBane,
    Mending,
    Quality,
    Regeneration,
    Resistance,
    Weakness,
)
from rules.combat.behaviours.hits import Charged, Crushing, Drain, Heavy, Infection, Venom, Venomous, Worrying
from rules.combat.behaviours.manners import MOODS, Mood, Reactions, Watchful

# A foe's behaviours take each moment in this order, however its specials are listed. Any other comes last.
ORDER = (
    Crushing, Heavy, Charged, Drain, Venomous, Brittle, Resistance, Weakness, Countermagic,
    Assaulting, Spellbook, Mending, Regeneration, Grapple, Infection, Reactions, Watchful, Worrying,
)  # fmt: skip

__all__ = [
    "MOODS",
    "ORDER",
    "Assault",
    "Assaulting",
    "Behaviour",
    "Brittle",
    "Charged",
    "Contagion",
    "Countermagic",
    "Crushing",
    "Drain",
    "FoeHit",
    "Grapple",
    "Heavy",
    "Infection",
    "KnownBane",
    "Mending",
    "Mood",
    "Quality",
    "Reactions",
    "Regeneration",
    "Resistance",
    "SavingThrow",
    "Schedule",
    "Spellbook",
    "Venom",
    "Venomous",
    "Watchful",
    "Weakness",
    "Worrying",
]  # fmt: skip
