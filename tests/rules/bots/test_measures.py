import pytest

from rules.bots.careful import CarefulBot
from rules.bots.measures import Recorder, Result, regulars
from rules.bots.sight import look
from rules.bots.simulation import Trial, opening, run_trial
from rules.bots.summary import summarise
from rules.bots.temper import TEMPERS
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.events import Event
from tests.rules.standard import MONSTERS
from tests.rules.table import Table


def meeting(foe, class_="fighter", *items, **sheet):
    t = Table(class_, "sword", *items, **sheet)
    t.game.push(Meeting(monsters=(MONSTERS[foe],), terms=Terms("A room", guarding=True)))
    return t


def watched(t, *plays):
    result = Result("test")
    watcher = Recorder(t.game, result)
    for key, *faces in plays:
        move = t.moves[key]
        watcher.watch(move, t.play(key, *faces).turn, in_town=False)
    watcher.finish()
    return result


def choice(t, bot="careful"):
    return CarefulBot(TEMPERS[bot]).choose(look(t.game)).id


@pytest.mark.parametrize(("vitality", "sure"), [(3, 0), (12, 1)])
def test_a_fight_is_counted_once_by_its_odds_as_it_begins(vitality, sure):
    """A Bard beats an orc by three coin tosses before so many wounds: half the time, or 99.4%."""
    result = watched(meeting("orc", "bard", base_vitality=vitality), ("fight",), ("attack", 6), ("attack", 6))
    assert (result.fights, result.sure_fights) == (1, sure)


@pytest.mark.parametrize("warned", [True, False])
def test_a_death_is_laid_to_its_foe_and_to_the_warning_on_its_move(warned):
    t = meeting("orc", "bard", wounds=2, xp=0, fate=0).play("fight")
    result, move = Result("test"), t.moves["attack"]
    watcher = Recorder(t.game, result)
    if not warned:
        move.forecast = None
    watcher.watch(move, t.play("attack", 1).turn, in_town=False)
    watcher.finish()
    assert (result.end, result.killer, result.died_unwarned) == ("died", "monster/orc", not warned)


def test_a_regular_is_met_on_three_different_days():
    def told(code, person, days):
        return [Event("tag", "", day, code=code, about=(f"person/{person}",)) for day in days]

    events = told("person.met", "a", [1, 2, 9]) + told("person.met", "b", [1, 1, 2])
    assert regulars(events + told("cast.warms", "c", [1, 2, 3])) == 1


def test_the_figures_for_winners_leave_out_the_dead():
    summary = summarise(
        [
            Result("a", "won", 400, town_moves=100, earned=1000, unspent=100, vitality=10, blows=2),
            Result("b", "won", 800, town_moves=40, earned=1000, unspent=300, vitality=14, blows=4),
            Result("c", "died", 10, town_moves=10, earned=5, unspent=5, vitality=3, killer="monster/orc"),
        ]
    )
    keys = ("town_share", "unspent_share", "median_winner_vitality", "median_winner_blows", "mean_blows")
    assert [summary[key] for key in keys] == pytest.approx([0.15, 0.2, 12, 3, 2])
    assert summary["killers"] == {"monster/orc": 1}


def test_a_third_campaign_has_a_new_tale_and_knows_the_scenes_of_the_other_two():
    game = opening(Trial("bard", "thrice", most_moves=40, earlier=2))
    tales = {ref for ref in game.campaign.familiar if ref.startswith("tale/")}
    assert len(tales) == 2 and f"tale/{game.campaign.plot.tale}" not in tales
    assert game.campaign.familiar - tales


@pytest.mark.parametrize("bot", TEMPERS)
def test_every_temper_plays_without_error(bot):
    result = run_trial(Trial("trickster", "tempers", bot, most_moves=80))
    assert result.end != "error", result.cause


def test_the_careful_bot_runs_while_it_can_still_pay_for_running():
    assert choice(meeting("knight", "bard", wounds=1).play("fight").lucky("attack")) == "escape"


def test_the_bold_bot_takes_on_what_the_careful_one_backs_away_from():
    t = meeting("knight")
    assert choice(t) == "withdraw" != choice(t, "bold")


def test_a_one_note_bot_plays_its_note_where_the_careful_one_would_not():
    t = meeting("goblin", base_vitality=9)
    assert (choice(t), choice(t, "sneak")) == ("fight", "sneak")
    t.play("fight").lucky("attack")
    assert (choice(t), choice(t, "defensive")) == ("fight-on", "defensive")
