"""What a monster that is not in the book is worth."""

from rules.combat.behaviours import Brittle, Crushing, Heavy, Reactions, Weakness
from rules.combat.monsters import Monster


def suggest_experience(monster: Monster) -> float:
    """A fit to the book's stat blocks: toughness times damage, and a fifth more for each trick."""
    plain = Heavy | Crushing | Brittle | Weakness | Reactions
    tricks = sum(
        not any(isinstance(b, plain) for b in special.behaviours) for special in monster.its_specials
    )
    worth = 0.26 * monster.vitality * 1.4 ** (monster.difficulty - 3) * monster.usual_damage * 1.2**tricks
    return 0.5 if worth < 0.75 else float(min(round(worth), 99))


def appraised(monster: Monster) -> Monster:
    return monster.model_copy(update={"experience": suggest_experience(monster)})
