from concurrent.futures import ThreadPoolExecutor
from time import sleep

from rules.odds import fight_odds, fights


def test_threads_that_ask_for_the_same_odds_at_once_have_them_worked_out_once(monkeypatch):
    calls, work_out = [], fights._work_out

    def slowly(*args):
        calls.append(args)
        sleep(0.1)
        return work_out(*args)

    fights.forget()
    monkeypatch.setattr(fights, "_work_out", slowly)
    with ThreadPoolExecutor(8) as pool:
        chances = set(pool.map(lambda _: fight_odds("bard", ["orc"]).chance, range(8)))
    assert (chances, len(calls)) == ({0.5}, 1)
