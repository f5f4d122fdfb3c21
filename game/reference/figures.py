"""The numbers and tables that chapters quote as $name, taken from the rules themselves."""

from game.campaigns import undo
from game.reference.entries import link, links, paragraphs, table
from rules.campaign import calendar, fog
from rules.campaign.activity import NOISY_ROUNDS
from rules.campaign.house_rules import HouseRules
from rules.combat.fight import BLIND_PENALTY
from rules.content.ruleset import STANDARD
from rules.dungeon.workings import Heists, Workings
from rules.encounters import meeting
from rules.encounters.approaches import Approach
from rules.hero import creation, growth, hero, magic, pools
from rules.hero.classes import Ability
from rules.hero.items import ItemKind
from rules.odds.fights import TRIALS
from rules.story.callings.rewards import Relics
from rules.story.cast.parts import CastRules
from rules.story.oracle.questions import YES_FROM
from rules.story.oracle.sparks import spark_tables
from rules.story.quests import endings, notices, progress
from rules.story.quests.edges import LairEdge
from rules.story.quests.hoards import Hoards
from rules.text.grammar import listed
from rules.text.mentions import sentence
from rules.text.phrases import Phrasebook
from rules.town import prices, services, square, trainers
from rules.town.hall.holdings import Holdings
from rules.travel import arrival, days
from rules.travel.terrain import Land
from rules.treasure.tables import TreasureTable


def figures() -> dict[str, object]:
    new = creation.create_hero("Anybody")
    costs = [ability.cost for ability in STANDARD[Ability].values()]
    return {
        **{score: getattr(new, score) for score in ("vitality", "will", "fate", "xp", "gold")},
        "food": creation.MOST_FOOD,
        "capacity": hero.CAPACITY,
        "coins_per_point": hero.COINS_PER_POINT,
        "gems_per_point": hero.GEMS_PER_POINT,
        "will_cost": growth.WILL_COST,
        "vitality_cost": growth.VITALITY_COST,
        "ability_costs": f"{min(costs)} to {max(costs)}",
        "spell_cost": trainers.SPELL_COST,
        "weapon_cost": trainers.WEAPON_COST,
        "easiest": pools.EASIEST,
        "hardest": pools.HARDEST,
        "wishes": magic.WISHES,
        "blind": BLIND_PENALTY,
        "bribe": meeting.GOLD_PER_XP,
        "fare": arrival.FARE,
        "foraged": days.FORAGED,
        "plenty": days.PLENTY,
        "disturbed": days.DISTURBED,
        "dangers": listed(fog.DANGER),
        "noisy_rounds": NOISY_ROUNDS,
        "night": services.NIGHT,
        "nights_to_mend": services.NIGHTS_TO_MEND,
        "rumour": services.RUMOUR,
        "rumour_days": services.RUMOUR_DAYS,
        "healer": services.HEALER,
        "lift_curse": services.LIFT_CURSE,
        "blessing": services.BLESSING,
        "stroll_days": square.STROLL_DAYS,
        "diversions": arrival.MOST_DIVERSIONS,
        "village_limit": prices.VILLAGE_LIMIT,
        "silvering": prices.SILVERING,
        "board_size": notices.BOARD_SIZE,
        "board_days": notices.BOARD_DAYS,
        "most_quests": progress.MOST_QUESTS,
        "quests_for_a_title": progress.QUESTS_FOR_A_TITLE,
        "neglect": STANDARD.one(CastRules).neglect,
        "grace": STANDARD.one(CastRules).grace,
        "year": calendar.YEAR,
        "festival_days": arrival.FESTIVAL_DAYS,
        "restocked": listed(fog.DANGER[: endings.RESTOCKED_TIERS]),
        "xp_to_retire": endings.XP_TO_RETIRE,
        "trials": f"{TRIALS:,}",
        "undo": undo.DEPTH,
        "chances": _chances(),
        "approaches": _approaches(),
        "terrains": paragraphs(*map(_terrain, STANDARD[Land].values())),
        "districts": table(
            ("District", "Has"),
            ((each.name, each.offers) for each in STANDARD.one(square.Settlements).districts.values()),
        ),
        "hoards": _hoards(),
        **_hall(),
        **_heists(),
        "house_rules": _house_rules(),
        "oracle": table(
            ("Odds", "Yes on"), ((sentence(odds), f"{face}+") for odds, face in YES_FROM.items())
        ),
        "sparks": listed(spark_tables()),
    }


def _chances() -> str:
    rows = (
        (f"{needed}+", *(f"{pools.Pool(needed, ('',) * extra).chance:.1%}" for extra in range(4)))
        for needed in range(pools.EASIEST, pools.HARDEST + 1)
    )
    return table(("Need", "1 die", "2 dice", "3 dice", "4 dice"), rows)


def _approaches() -> str:
    rows = (
        (
            way.label.format(them="them"),
            link("ability", STANDARD[Ability][way.ability])
            + (f", {way.harder} harder" if way.harder else ""),
            sentence(listed(way.types, "or") or "anything"),
        )
        for way in STANDARD[Approach].values()
    )
    return table(("Way", "Test", "Works on"), rows)


def _terrain(land: Land) -> str:
    clothes = (
        f" For harsh weather: {link('item', STANDARD[ItemKind][land.clothing])}." if land.clothing else ""
    )
    say = land.ruleset.one(Phrasebook).say
    rows = ((face, sentence(say(day.summary(say)))) for face, day in enumerate(land.days, 1))
    return paragraphs(
        f"### {sentence(land.id)}",
        f"Foraging needs {land.forage}+.{clothes}",
        table(("Die", "The day"), rows),
    )


def _heists() -> dict[str, str | int]:
    heists, themes = STANDARD.one(Heists), STANDARD[Workings].values()
    ways = (
        (
            sentence(each.id),
            each.mechanism.rule,
            links("ability", (STANDARD[Ability][a] for a in each.read_by)),
        )
        for each in themes
    )
    edges = (
        (edge.name, edge.gives, ", ".join(links("ability", (STANDARD[Ability][a] for a in edge.abilities))))
        for edge in STANDARD[LairEdge].values()
    )
    return {
        "alarm_steps": table(("Alarm", "What happens"), ((s.at, sentence(s.says)) for s in heists.steps)),
        "return_noise": heists.return_noise,
        "days_to_settle": heists.days_to_settle,
        "edge_noise": heists.edge_noise,
        "themes": table(("Theme", "Its ways", "Signs read by"), ((a, b, ", ".join(c)) for a, b, c in ways)),
        "edges": table(("Edge", "What it gives", "Tried with your best of"), edges),
    }


def _hall() -> dict[str, object]:
    holdings = STANDARD.one(Holdings)
    return {
        **holdings.model_dump(exclude={"prices", "commissions"}),
        **{f"{name}_price": price for name, price in holdings.prices},
        "relic_jobs": listed(map(str, STANDARD.one(Relics).after_jobs)),
    }


def _hoards() -> str:
    rows = (
        (
            sentence(danger),
            hoard.xp,
            hoard.gems,
            ", ".join(links("table", (STANDARD[TreasureTable][t] for t in hoard.tables))),
        )
        for danger, hoard in zip(fog.DANGER, STANDARD.one(Hoards).tiers, strict=True)
    )
    return table(("Country", "XP", "Gems", "Rolls"), rows)


def _house_rules() -> str:
    def usually(default: object) -> str:
        return ("Off", "On")[default] if isinstance(default, bool) else sentence(str(default))

    rows = ((rule.title, usually(rule.default)) for rule in HouseRules.model_fields.values())
    return table(("Rule", "At first"), rows)
