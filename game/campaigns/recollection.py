"""What an account carries from one campaign to the next: the scenes and tales met, and its heroes."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TypeVar
from uuid import uuid4

from django.db import transaction

from game.campaigns.models import Campaign, Familiar, Legend
from rules.campaign.campaign import MOST_LEGENDS, Forebear
from rules.campaign.game import Game
from rules.content.ruleset import Ruleset
from rules.formats.archive.memory import MOST_REMEMBERED, AccountMemory, Met, PastHero
from rules.hero.classes import HeroClass
from rules.story.tale.telling import tale_of

T = TypeVar("T")


def seen(owner_id: int) -> set[str]:
    return set(Familiar.objects.filter(owner_id=owner_id).values_list("ref", flat=True))


def legends(owner_id: int, ruleset: Ruleset) -> list[Forebear]:
    """The most famous of the retired and of the dead."""
    rows = Legend.objects.filter(owner_id=owner_id, calling__in=ruleset[HeroClass]).order_by("-score", "-pk")
    return [
        Forebear(row.name, row.calling, end, row.epitaph, row.score, day=0, hex=0)
        for end in ("retired", "dead")
        for row in rows.filter(end=end)[: MOST_LEGENDS // 2]
    ]


def record(campaign: Campaign, game: Game, before: Game | None = None) -> None:
    """Most moves bring nothing new, and cost no query."""
    owner_id, known = campaign.owner_id, before.campaign.played if before else ()
    if owner_id is None:
        return
    new = [f"scene/{key}" for key in set(game.campaign.played).difference(known)]
    if before is None and (tale := tale_of(game)):
        new.append(tale.ref)
    Familiar.objects.bulk_create((Familiar(owner_id=owner_id, ref=ref) for ref in new), ignore_conflicts=True)
    for number in range(before.generation if before else 0, game.generation):
        hero = game.campaign.forebears[number]
        # Plain words, since a mention would name something else in another world.
        said = {"name": str(game.named(hero.name)), "epitaph": str(game.named(hero.epitaph))}
        Legend.objects.update_or_create(
            campaign_key=campaign.key,
            number=number,
            defaults={
                **said,
                "owner_id": owner_id,
                "calling": hero.class_,
                "end": hero.end,
                "score": hero.score,
            },
        )


def take_back_ending(campaign: Campaign, game: Game) -> None:
    """The move that ended the last hero's story is being undone."""
    Legend.objects.filter(campaign_key=campaign.key, number=game.generation - 1).delete()


def memory_of(owner_id: int) -> AccountMemory:
    heroes = Legend.objects.filter(owner_id=owner_id).order_by("pk")
    rows: Iterable[Any] = heroes.values("name", "calling", "end", "epitaph", "score")
    return AccountMemory(
        [Met(ref) for ref in sorted(seen(owner_id))],
        [PastHero(**row) for row in rows],
    )


@transaction.atomic
def remember(owner_id: int, memory: AccountMemory) -> int:
    """Adds what the account does not know yet, up to the limit, and counts it."""
    known = memory_of(owner_id)
    met, heroes = _news(memory.met, known.met), _news(memory.heroes, known.heroes)
    Familiar.objects.bulk_create(
        (Familiar(owner_id=owner_id, ref=each.ref) for each in met), ignore_conflicts=True
    )
    Legend.objects.bulk_create(
        Legend(owner_id=owner_id, campaign_key=uuid4(), number=0, **asdict(hero)) for hero in heroes
    )
    return len(met) + len(heroes)


def _news(offered: list[T], known: list[T]) -> list[T]:
    old = set(known)
    return [each for each in dict.fromkeys(offered) if each not in old][
        : max(0, MOST_REMEMBERED - len(known))
    ]
