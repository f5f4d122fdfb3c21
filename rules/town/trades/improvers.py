"""Those who change the hero for good: the barber, the doctor, the tutor and Lovelie."""

from collections.abc import Iterator

from rules.campaign import belongings, calendar
from rules.campaign.game import Game
from rules.engine.moves import Act, Move, do
from rules.engine.referee import Referee
from rules.hero import growth, health, pack
from rules.hero.classes import Ability
from rules.hero.hero import MOST_SCORE, Hero
from rules.hero.items import Item
from rules.hero.traits import ConditionKind
from rules.story.codewords import DREAMER, RED_EYED
from rules.text.mentions import sentence
from rules.town.trades.deals import deal, taking
from rules.town.trades.traders import trader

RED_EYE = 500
FILLETING = 600
TUITION, TUITION_DAYS = 250, 7
DREAM, DREAM_DAYS = 500, 3
# With no levels to gain, a level is what a point of Vitality costs.
DREAM_XP = growth.VITALITY_COST
_NOT_SKILLS = ("melee-combat", "minor-magic", "wizard-magic", "divine-magic")


def surgeon(game: Game) -> Iterator[Move]:
    hero, eye = game.hero, game.hero.item("red-eye")
    refusal = "One is all that a forehead will take." if RED_EYED in hero.codewords else ""
    act = do(_set_eye, hero, eye)
    yield deal(hero, "red-eye", eye.name, eye.effect, RED_EYE, act, refusal or belongings.no_room(hero, eye))


def brain(game: Game) -> Iterator[Move]:
    hero, refusal = game.hero, ""
    if hero.suffers("boneless"):
        refusal = "The rest are holding you up."
    elif min(hero.vitality, hero.base_vitality) <= 1:
        refusal = "You would not survive it."
    hint = "−1 Vitality for good. A reroll in melee, for good"
    yield deal(hero, "fillet", "Have the spare bones out", hint, FILLETING, do(_fillet, game), refusal)


def tutor(game: Game) -> Iterator[Move]:
    hero = game.hero
    for key, ability in game.ruleset[Ability].items():
        if key not in (*_NOT_SKILLS, *hero.calling.abilities, *hero.trained):
            act = do(_study, game, key)
            move = deal(hero, f"tutor:{key}", ability.name, ability.text, TUITION, act)
            move.about = ability.ref
            yield taking(game, TUITION_DAYS, move)


def lovelie(game: Game) -> Iterator[Move]:
    hero = game.hero
    spent = "You have had your heart's desire. That was it." if DREAMER in hero.codewords else ""

    def gift(condition: str) -> tuple[str, Act]:
        return sentence(game.ruleset[ConditionKind][condition].effect), do(health.afflict, hero, condition)

    for key, dream, (effect, act) in (
        ("vitality", "being an oak", ("+1 Vitality", do(_grow, hero, "base_vitality", "Vitality"))),
        ("will", "shutting the cellar door", ("+1 Will", do(_grow, hero, "base_will", "Will"))),
        ("experience", "a whole other life", (f"+{DREAM_XP} XP", do(growth.earn, hero, DREAM_XP))),
        ("watchfulness", "being a hare", gift("unstartled")),
        ("charm", "a room that turns to look", gift("irresistible")),
    ):
        act = do(_dream, game, dream, act)
        move = deal(
            hero, f"dream:{key}", f"Dream of {dream}", f"{effect}. One dream to a life", DREAM, act, spent
        )
        yield taking(game, DREAM_DAYS, move)


def _set_eye(ref: Referee, hero: Hero, eye: Item) -> None:
    pack.add(hero, eye)
    hero.codewords |= {RED_EYED}
    ref.tell("surgeon.setting")
    ref.chronicle("surgeon.eye-set")


def _fillet(ref: Referee, game: Game) -> None:
    hero = game.hero
    hero.base_vitality -= 1
    ref.tell("brain.filleting")
    ref.note("brain.lost-vitality", vitality=hero.max_vitality)
    health.afflict(ref, hero, "boneless")
    ref.chronicle("brain.filleted", person=trader(game, "brain"))


def _study(ref: Referee, game: Game, ability: str) -> None:
    calendar.pass_days(ref, game, TUITION_DAYS)
    ref.tell("tutor.studying")
    growth.learn(ref, game.hero, ability)
    ref.chronicle("tutor.studied", ability=game.ruleset[Ability][ability])


def _dream(ref: Referee, game: Game, dream: str, gift: Act) -> None:
    calendar.pass_days(ref, game, DREAM_DAYS)
    game.hero.codewords |= {DREAMER}
    ref.tell("lovelie.dreaming", dream=dream, person=trader(game, "lovelie"))
    gift(ref)
    ref.chronicle("lovelie.dreamed", dream=dream, person=trader(game, "lovelie"))


def _grow(ref: Referee, hero: Hero, score: str, name: str) -> None:
    setattr(hero, score, min(getattr(hero, score) + 1, MOST_SCORE))
    ref.note("lovelie.grown", score=name)
