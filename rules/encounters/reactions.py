"""The reaction roll: the mood in which a foe takes a greeting."""

from rules.combat.monsters import Monster
from rules.combat.specials import Mood, spans
from rules.engine.referee import Referee
from rules.hero import rolls
from rules.text.mentions import sentence

PEACEABLE: tuple[Mood, ...] = ("indifferent", "talkative")
_TOLD: dict[Mood, str] = {
    "hostile": "{} is hostile. You get as far as 'Good'.",
    "unfriendly": "{} is unfriendly. It hears you out, and rolls up its sleeves.",
    "indifferent": "{} is indifferent. You have been looked at with more interest by cheese.",
    "talkative": "{} is talkative. Nobody has asked after it in years, and it has all been saved up.",
}


def preview(monster: Monster) -> tuple[str, float]:
    """The words for the button, and the chance of being let by."""
    needed = min(totals[0] for totals, mood in spans(monster.powers.reactions) if mood in PEACEABLE)
    hint = f"Reaction {needed}+ on 2d6: you are let by, with no experience. Less, and the fight is on"
    return hint, rolls.two_dice_chance(needed)


def roll(ref: Referee, monster: Monster) -> Mood:
    total = rolls.two_dice_total(ref, f"{sentence(monster.the)}'s reaction")
    mood = next(mood for totals, mood in spans(monster.powers.reactions) if total in totals)
    ref.tell(_TOLD[mood].format(sentence(monster.the)))
    return mood
