"""The games that this process last saved, so that the next request need not parse them again."""

from sys import getsizeof
from typing import Any, NamedTuple

from game.caching import MEGABYTE
from rules.campaign.atlas import Atlas
from rules.campaign.game import Game, Snapshot
from rules.world.map import World

_MOST = 256
_MOST_BYTES = 4 * MEGABYTE
# A campaign's state and its hero's sheet, as they are stored.
Saved = tuple[str, str]


class _Kept(NamedTuple):
    saved: Saved
    snapshot: Snapshot
    others: dict[str, Any]


_kept: dict[int, _Kept] = {}


def remember(campaign_id: int, saved: Saved, game: Game) -> None:
    held = sum(getsizeof(text) for kept in list(_kept.values()) for text in kept.saved)
    if len(_kept) > _MOST or held > _MOST_BYTES:
        forget()
    others = {"recent": game.recent, "rewind": game.rewind, "ankh": game.ankh}
    _kept[campaign_id] = _Kept(saved, game.snapshot(), others)


def recall(campaign_id: int, saved: Saved, world: World, atlas: Atlas) -> Game | None:
    """A copy, and only if the text is the very same, so that another server's move is never missed."""
    kept = _kept.get(campaign_id)
    if kept is None or kept.saved != saved:
        return None
    game = Game(world, kept.snapshot.campaign, kept.snapshot.hero, atlas=atlas, **kept.others)
    game.restore(kept.snapshot)
    return game


def forget() -> None:
    _kept.clear()
