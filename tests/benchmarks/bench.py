"""SCRAWL and the floor, running side by side, with a player signed in to each."""

import sys
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from statistics import median

from django.core.management import call_command

from tests.benchmarks import campaigns
from tests.server import Server, Tab

FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))


class Bench(ExitStack):
    """Servers and campaigns are made when a part first asks for them."""

    def __init__(self, folder, quick):
        super().__init__()
        self.folder, self.quick = folder, quick
        self.entries = 5_000 if quick else 100_000
        call_command("migrate", verbosity=0)
        self.user, self.session = campaigns.sign_in("maud")

    @cached_property
    def server(self):
        return self.enter_context(Server(self.folder / "scrawl"))

    @cached_property
    def tab(self):
        return Tab(self.server, self.session)

    @cached_property
    def floor_server(self):
        return self.enter_context(Server(self.folder / "floor", command=FLOOR))

    @cached_property
    def floor_session(self):
        return self.floor_server.run("prepare").stdout.strip()

    @cached_property
    def floor_tab(self):
        return Tab(self.floor_server, self.floor_session)

    def floor(self):
        return timed(self.floor_tab.post("/games/1/", htmx=True, move="north"))

    def beside_floor(self, rounds, *requests):
        """The median seconds of the floor and of each request, taking turns, after one round to warm up."""
        times = [[(self.floor(), timed(request())) for request in requests] for _ in range(rounds + 1)][1:]
        floor = median(floor for pairs in times for floor, _ in pairs)
        return floor, *(median(seconds for _, seconds in pairs) for pairs in zip(*times, strict=True))

    def rounds(self, full):
        return max(1, full // 10) if self.quick else full

    def campaign(self, turn, entries=0):
        """Every campaign here is as many moves old, so that equal games get equal dice."""
        turn.game.campaign.turn = self.entries + 1
        loaded = campaigns.keep(self.user, turn)
        campaigns.lengthen(loaded.campaign, self._real_entries if entries else [], entries)
        return loaded

    @cached_property
    def new(self):
        return self.campaign(campaigns.delved("pages"))

    @cached_property
    def long(self):
        """A tenth of the huge one's journal and map."""
        return self.campaign(campaigns.explored("pages", 24, 20), self.entries // 10)

    @cached_property
    def huge(self):
        return self.campaign(campaigns.explored("pages"), self.entries)

    @cached_property
    def half(self):
        """With half the huge one's journal, whose file would be past the limit of an import."""
        return self.campaign(campaigns.explored("pages"), self.entries // 2)

    @cached_property
    def _real_entries(self):
        return campaigns.real_entries(self.user)


def timed(reply):
    assert reply.status in (200, 302), f"{reply.status}: {reply.text[-1000:]}"
    return reply.seconds


def url(loaded, rest=""):
    return f"/campaigns/{loaded.campaign.pk}/{rest}"
