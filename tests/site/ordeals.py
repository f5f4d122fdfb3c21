"""What a server must come through. test_reliability.py runs these small, and endurance.py at full size."""

from collections import Counter
from random import Random
from time import sleep

from tests.site.crowd import gather, playing, query


def crowd(servers, bots, accounts, moves):
    bots = gather(servers, bots, accounts)
    with playing(bots) as wait_for:
        wait_for(moves)
    for bot in bots:
        bot.audit(servers[0])
    statuses = sum((bot.statuses for bot in bots), Counter())
    assert statuses.keys() == {200, 409}
    _assert_no_tracebacks(servers)
    print(f"{len(bots)} bots: {statuses[200]} moves made, {statuses[409]} duplicates refused")


def kills(server, bots, times):
    bots, chance, in_doubt = gather([server], bots, accounts=1), Random(0), 0
    for _ in range(times):
        with playing(bots, expect_kill=True) as wait_for:
            wait_for(4)
            sleep(chance.random() / 20)
            server.kill()
        in_doubt += sum(bool(bot.doubtful) for bot in bots)
        server.start()
        for bot in bots:
            for tab in bot.tabs:
                tab.close()
            bot.look()
    moves, entries = sum(bot.audit(server) for bot in bots), sum(len(bot.writing) for bot in bots)
    assert in_doubt and entries
    if "DATABASE_URL" not in server.env:
        assert query(server, "PRAGMA integrity_check") == [("ok",)]
    _assert_no_tracebacks([server])
    print(f"{times} kills, cutting off {in_doubt} moves: {moves} moves and {entries} entries all kept")


def backup(server, bots):
    bots, saved = gather([server], bots, accounts=1), server.data_dir / "saved.sqlite3"
    with playing(bots) as wait_for:
        wait_for(5)
        least = [len(bot.moves) for bot in bots]
        assert server.run("backup", saved).returncode == 0
        most = [len(bot.moves) + 1 for bot in bots]
        wait_for(3)
    server.stop()
    assert server.run("restore", saved).returncode == 0
    server.start()
    for bot, fewest, latest in zip(bots, least, most, strict=True):
        revision = bot.audit(server, restored=True)
        assert fewest <= revision <= latest
        del bot.moves[revision:]
        for tab in bot.tabs:
            tab.close()
        bot.look()
        bot.step()
    _assert_no_tracebacks([server])


def _assert_no_tracebacks(servers):
    for server in servers:
        assert "Traceback" not in server.output
