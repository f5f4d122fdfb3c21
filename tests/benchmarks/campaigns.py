"""Campaigns to measure, written straight into the server's database."""

from itertools import cycle, islice

from django.test import Client

from game.campaigns import store
from game.journal import chronicle, history
from game.journal.book import chapters
from game.journal.models import Entry
from rules.bots.careful import CarefulBot
from rules.bots.sight import look
from rules.campaign.atlas import Delve, Place
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.story.quests.endings import ended
from rules.world.dungeons import build_plan
from rules.world.generation import HEIGHTS, WIDTHS, generate_world
from tests.factories import UserFactory

WRITING = "Entry {}. The *miller* would not say who rang it, and nor would his cat. "


def sign_in(name):
    """A new account, and its session key."""
    client, user = Client(), UserFactory(username=name)
    client.force_login(user)
    return user, client.session.session_key


def opening(seed, *size):
    return new_game(create_hero("Maud Ashdown", "fighter"), generate_world(seed, *size), secret=seed)


def delved(seed):
    """New, but for a look into one dungeon, so that it has every kind of page."""
    turn = opening(seed)
    _enter_dungeons(turn.game, most=1)
    return turn


def explored(seed, width=WIDTHS[-1], height=HEIGHTS[-1]):
    """Every hex has been walked, and every dungeon entered."""
    turn = opening(seed, width, height)
    campaign = turn.game.campaign
    campaign.seen = campaign.visited = campaign.seen.plus(turn.game.world.terrain)
    _enter_dungeons(turn.game)
    return turn


def _enter_dungeons(game, most=None):
    for site in [site for site in game.world.sites if site.kind == "dungeon"][:most]:
        plan = build_plan(game.world, site)
        game.campaign.visited = game.campaign.visited.plus([site.hex])
        game.atlas.draw(site.hex, plan)
        game.atlas.put(site.hex, Place(delve=Delve(known=frozenset([plan.rooms[0].id]))))


def next_move(game, bot):
    return "successor:fighter" if ended(game) else bot.choose(look(game)).id


def careers(game):
    """The careful bot's moves for ever, one hero after another."""
    bot = CarefulBot()
    while True:
        turn = play(game, next_move(game, bot))
        game = turn.game
        yield turn


def keep(user, turn):
    loaded = store.create(user.pk, turn.game)
    chronicle.record(loaded.campaign, turn)
    return loaded


def real_entries(user):
    """The journal of 600 moves."""
    loaded = keep(user, opening("journal"))
    turns = {turn.number: turn for turn in islice(careers(loaded.game), 600)}
    for turn in turns.values():
        chronicle.record(loaded.campaign, turn)
    return list(loaded.campaign.entries.all())


def lengthen(campaign, entries, size):
    """Repeats real entries, with some of the player's own writing, up to `size`."""
    rows = []
    for number, entry in zip(range(size), cycle(entries), strict=False):
        told = {
            name: getattr(entry, name)
            for name in ("kind", "text", "mentions", "code", "facts", "about", "events")
        }
        if number % 20 == 19:
            told = {"kind": "writing", "text": WRITING.format(number) * 3}
        rows.append(Entry(campaign=campaign, turn=number + 1, rank=0, day=number // 5, hex=entry.hex, **told))
    history.add(Entry.objects.bulk_create(rows, batch_size=2000))
    chapters.store_finished(campaign, store.open_campaign(pk=campaign.pk).game)
