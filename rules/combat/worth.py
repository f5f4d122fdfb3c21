"""What a monster that is not in the book is worth."""

from rules.combat.monsters import Monster
from rules.combat.specials import SPECIALS, powers_of


def suggest_experience(monster: Monster) -> float:
    """A fit to the book's stat blocks: toughness times damage, and a fifth more for each trick."""
    powers = powers_of(monster.specials)
    damage = powers.damage + powers.heavy / 2
    specials = (SPECIALS[key] for key in monster.specials)
    tricks = sum(
        not (each.heavy or each.damage > 1 or each.brittle or each.weakness or each.reactions)
        for each in specials
    )
    worth = 0.26 * monster.vitality * 1.4 ** (monster.difficulty - 3) * damage * 1.2**tricks
    return 0.5 if worth < 0.75 else float(min(round(worth), 99))


def appraised(monster: Monster) -> Monster:
    return monster.model_copy(update={"experience": suggest_experience(monster)})
