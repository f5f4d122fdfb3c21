"""The reaction roll: the mood in which a foe takes a greeting."""

from rules.combat.behaviours import MOODS, Mood, Reactions
from rules.combat.monsters import Monster
from rules.engine.referee import Referee
from rules.engine.stakes import Check
from rules.hero import rolls
from rules.text.phrases import phrase

PEACEABLE: tuple[Mood, ...] = ("indifferent", "talkative")
_TOLD: dict[Mood, str] = {
    "hostile": "meeting.hostile",
    "unfriendly": "meeting.unfriendly",
    "indifferent": "meeting.indifferent",
    "talkative": "meeting.talkative",
}


def check(monster: Monster) -> Check:
    """For being let by."""
    needed = next((total for total in range(2, 13) if _mood(monster, total) in PEACEABLE), 13)
    return Check("Reaction total", needed, 2, rolls.two_dice_chance(needed))


def roll(ref: Referee, monster: Monster) -> Mood:
    mood = _mood(monster, rolls.two_dice_total(ref, phrase("meeting.reaction-roll", foe=monster)))
    ref.tell(_TOLD[mood], foe=monster)
    return mood


def _mood(monster: Monster, total: int) -> Mood:
    """With two temperaments, the worse."""
    return min((each.mood(total) for each in monster.having(Reactions)), key=MOODS.index)
