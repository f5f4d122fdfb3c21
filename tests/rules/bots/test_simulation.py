import json
import subprocess
import sys
from itertools import islice

import pytest

from rules.bots import simulation
from rules.bots.careful import CarefulBot
from rules.bots.measures import Result
from rules.bots.random_bot import RandomBot
from rules.bots.sight import look
from rules.bots.simulation import Trial, career, opening, run_trial
from rules.bots.summary import summarise
from rules.content.ruleset import STANDARD
from rules.play import Turn, play
from rules.prompts import legal_moves
from rules.story.scenes.schema import Scene
from scrawl_site.cli import main
from tests.rules.standard import CLASSES, MONSTERS, TRAPS


@pytest.mark.parametrize("class_", CLASSES)
def test_every_class_sets_out_and_delves_in_its_first_days(class_):
    """One bad fight on the road can put a hero to bed for as long, so two careers in three will do."""
    careers = (islice(career(opening(Trial(class_, f"first days {n}")), CarefulBot()), 100) for n in range(3))
    assert (
        sum(any(t.game.hero.underground and t.game.hero.day <= 10 for t in turns) for turns in careers) >= 2
    )


@pytest.mark.parametrize("bot", ["careful", "random"])
@pytest.mark.parametrize("travel", ["days", "points", "watches"])
def test_the_same_seed_gives_the_same_game_and_no_error(bot, travel):
    trial = Trial("bard", "again", bot, travel, most_moves=120)
    result = run_trial(trial)
    assert result.end != "error", result.cause
    assert result == run_trial(trial)
    assert result.moves == 120 or result.end == "died"


def test_the_careful_bot_can_finish_the_main_quest():
    results = (run_trial(Trial("fighter", f"whole {number}", most_moves=2500)) for number in range(10))
    won = next(result for result in results if result.end == "won")
    met = set(won.seen)
    assert met & set(MONSTERS) and met & set(TRAPS) and met & set(STANDARD[Scene])
    assert met <= {*MONSTERS, *TRAPS, *STANDARD[Scene]}


def test_a_bot_is_shown_the_legal_moves_but_cannot_retire_or_reach_the_game():
    game = opening(Trial("wizard", "blinkers"))
    game.hero.day = game.hero.xp_earned = 50
    sight = look(game)
    assert {move.id for move in legal_moves(game)} - set(sight.moves) == {"retire"}
    assert sight.hero == game.hero and sight.hero is not game.hero
    assert all(move.act.__closure__ is None for move in sight.moves.values())
    assert len(sight.chart().terrain) == 7


def test_a_successor_starts_afresh_in_the_first_heros_world():
    game = opening(Trial("priest", "heir", successor=True))
    assert len(game.campaign.forebears) == 1
    assert (game.hero.class_, game.hero.xp_earned, game.campaign.won) == ("priest", 0, False)
    assert game.hero.first_day > 0


def test_a_hero_who_stays_at_the_inn_is_not_counted_as_alive_on_day_10(monkeypatch):
    def sleep(self, sight):
        return sight.first("inn") or next(iter(sight.moves.values()))

    monkeypatch.setattr(RandomBot, "choose", sleep)
    result = run_trial(Trial("bard", "idle", "random", most_moves=30))
    assert (result.end, result.days > 10, result.alive_day_10) == ("unfinished", True, False)


def test_the_summary_counts_each_ending():
    results = [
        Result("a", "won", 700, alive_day_10=True),
        Result("b", "won", 900, alive_day_10=True),
        Result("c", "died", 20),
        Result("d", "unfinished", 10_000, alive_day_10=True),
    ]
    results[0].seen["orc"], results[2].seen["orc"] = 2, 1
    expected = {
        "games": 4,
        "alive_day_10": 3,
        "won": 2,
        "died": 1,
        "unfinished": 1,
        "errors": 0,
        "median_moves_to_win": 800,
        "seen": {"orc": 3},
    }
    assert {key: summarise(results)[key] for key in expected} == expected


def test_a_crash_is_counted_and_named_and_fails_the_command(monkeypatch, capsys):
    monkeypatch.setattr(simulation, "play", lambda game, move: 1 / 0)
    assert main(["simulate", "--class", "bard", "--games", "2", "--seed", "x", "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["errors"] == 2
    assert "world x-2, move 1: ZeroDivisionError" in err


def test_the_command_prints_json_and_a_progress_bar_without_django():
    code = (
        "import sys; from scrawl_site.cli import main; main(sys.argv[1:]); assert 'django' not in sys.modules"
    )
    options = ["simulate", "--class", "Trickster", "--games", "8", "--bot", "random", "--json"]
    done = subprocess.run([sys.executable, "-c", code, *options], capture_output=True, text=True, check=True)
    report = json.loads(done.stdout)
    assert report["games"] == sum(report[end] for end in ("won", "died", "unfinished")) == 8
    assert "8/8" in done.stderr


@pytest.mark.parametrize("games", ["0", "-1", "many", "100001"])
def test_a_silly_number_of_games_is_refused(games, capsys):
    with pytest.raises(SystemExit):
        main(["simulate", "--class", "bard", "--games", games])
    assert "from 1 to 100,000" in capsys.readouterr().err


def test_a_first_hero_who_would_go_on_to_win_retires_at_the_last_settlement_instead(monkeypatch):
    def winning(game, bot):
        game.hero.xp_earned = 3
        yield Turn(game, (), 1)
        game = play(game, "market").game
        game.campaign.seals = frozenset([1, 2, 3, 4])
        yield Turn(game, (), 2)

    monkeypatch.setattr("rules.bots.simulation.career", winning)
    game = opening(Trial("priest", "heir", successor=True))
    assert (len(game.campaign.forebears), game.campaign.won) == (1, False)
