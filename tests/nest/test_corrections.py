"""Slips at the table are put right where they are seen, and later play stands."""

import pytest

from arbitrator.engine.seats import ARBITRATOR
from arbitrator.testing.conformance import stored_and_read_back
from tests.nest.table import BLUE, GREEN, PLAIN_CARDS, RED, Table
from tests.nest.test_pages import stored, words
from tests.visitor import forms


def scores(table):
    return [table.state.score(gang) for gang in table.state.gangs]


def test_a_kill_moves_with_its_points_bounty_and_xp_and_later_play_stands():
    def played(first_killer, name):
        table = Table(tables=PLAIN_CARDS).kill("big", first_killer, name)
        return table.kill("small", RED).do(RED, "end_round").do(RED, "next_round")

    right, wrong = played(BLUE, "Vex"), played(RED, "Leader")
    wrong.do(BLUE, "correct_kill", monster=1, who=BLUE, name="Vex")
    assert wrong.log()[-1] == "Correction: Vex of Blue killed Brute (1)."
    assert wrong.state == right.state == stored_and_read_back(wrong.campaign).state
    assert scores(wrong) == [1, 5]


def test_a_kill_can_go_to_nobody_or_to_a_gang_that_has_left_and_back_by_undo():
    table = Table().kill("big").do(BLUE, "leave_table", gang=BLUE)
    assert scores(table.do(RED, "correct_kill", monster=1, who="nobody")) == [0, 0]
    assert scores(table.do(RED, "correct_kill", monster=1, who=table.fighter(BLUE))) == [0, 5]
    assert scores(table.do(BLUE, "undo").do(BLUE, "undo")) == [5, 0]


def test_a_correction_after_scoring_can_change_the_winner():
    table = Table().kill("big").clear()
    assert table.score().winner == RED
    table.do(BLUE, "correct_kill", monster=1, who=table.fighter(BLUE))
    assert table.board.verdict.winner == BLUE
    assert (table.xp(RED), table.xp(BLUE)) == ({"Leader": 1}, {"Leader": 4})


@pytest.mark.parametrize(
    ("roles", "blues_xp", "credits"),
    [({}, 2, [0, 30]), ({"holds": False}, 2, [30, 0]), ({"found": False}, 1, [0, 30])],
)
def test_a_casket_goes_to_the_right_finder_or_holder_with_its_roll(roles, blues_xp, credits):
    table = Table()
    casket = table.take_loot(RED)
    table.do(ARBITRATOR, "call_time").score(casket_dice=[3])
    table.do(RED, "correct_casket", casket=casket, who=table.fighter(BLUE), **roles)
    assert table.xp(BLUE) == {"Leader": blues_xp}
    assert [rewards.credits.total for rewards in table.board.rewards] == credits


def test_a_dropped_casket_stays_on_the_ground():
    table = Table()
    casket = table.take_loot(RED)
    table.do(RED, "drop_loot", casket=casket).do(RED, "correct_casket", casket=casket, who=BLUE)
    assert (table.board.caskets[0].finder, table.board.caskets[0].carrier) == ("2-2", None)


@pytest.mark.parametrize("first_gang_only", [False, True])
@pytest.mark.parametrize(
    ("recorded", "truly"),
    [([RED], [BLUE]), ([RED, BLUE], [BLUE, RED]), ([RED, GREEN], [BLUE, GREEN])],
)
def test_correcting_who_was_first_equals_having_recorded_it_so(recorded, truly, first_gang_only):
    def played(arrivals):
        table = Table(3, first_gang_only=first_gang_only)
        for gang in arrivals:
            table.do(gang, "reach_nest", who=table.fighter(gang))
        return table

    wrong = played(recorded)
    wrong.do(RED, "correct_first_to_nest", who=wrong.fighter(truly[0]))
    assert wrong.state == played(truly).state


@pytest.mark.parametrize("first_gang_only", [False, True])
def test_first_to_the_nest_moves_within_a_gang_and_a_gang_counted_there_stays(first_gang_only):
    table = Table(first_gang_only=first_gang_only)
    table.do(RED, "count_nest", at_nest=[table.fighter(RED)])
    table.do(RED, "correct_first_to_nest", who=RED, name="Vex")
    assert (table.board.first_to_nest, scores(table)) == (table.fighter(RED, "Vex"), [10, 0])
    table.do(RED, "correct_first_to_nest", who=table.fighter(BLUE))
    assert scores(table) == [0 if first_gang_only else 10, 10]


def test_only_what_happened_is_corrected_and_only_to_something_else():
    table = Table().kill("big")
    leader, lying = table.fighter(RED), table.reveal("loot")
    for command, body, code in (
        ("correct_kill", {"monster": 9}, "unknown_kill"),
        ("correct_kill", {"monster": 1}, "no_change"),
        ("correct_casket", {"casket": lying}, "casket_not_found"),
        ("correct_first_to_nest", {}, "not_reached"),
    ):
        assert table.refused(RED, command, who=leader, **body).code == code


def test_counting_the_nest_again_means_the_same_unnamed_fighters():
    table = Table()
    for number in (2, 2, 0, 1, 2):
        table.do(RED, "count_nest", unnamed={RED: number})
        assert len(table.board.at_nest) == number
    table.clear().score(unnamed={RED: 2})
    assert list(table.xp(RED)) == ["Leader", "Fighter 2", "Fighter 3"]


def test_an_unnamed_fighter_who_acts_is_ticked_by_name_from_then_on():
    table = Table().do(RED, "count_nest", unnamed={RED: 2}).kill("big", name="Fighter 3")
    (offer,) = table.offers(RED, "count_nest")
    assert offer.body() == {"type": "count_nest", "at_nest": ["1-3"], "unnamed": {RED: 1}}


def test_a_page_shows_the_last_count_so_that_sending_it_again_changes_nothing(http):
    home, keys = stored(Table().campaign)
    http.enter(keys[RED])
    page = http.submit(home, "count_nest", **{"unnamed.1": "2"})
    (form,) = (each for each in forms(page) if "count_nest" in each.get("_fixed", ""))
    assert (form["unnamed.1"], form["at_nest"]) == ("2", "")
    http.post(home, data=form)
    crews = words(http.get(f"{home}crews/"))
    assert ("Fighter 3" in crews, "Fighter 4" in crews) == (True, False)


def test_undo_reaches_past_an_announcement_which_the_arbitrator_can_take_down():
    table = Table().kill("big").do(ARBITRATOR, "announce", text="Ten minutes left")
    assert not table.offers(ARBITRATOR, "undo")[0].fields
    table.do(BLUE, "undo")
    assert (scores(table), len(table.view().announcements)) == ([0, 0], 1)
    assert (
        stored_and_read_back(table.campaign).undo_offer(ARBITRATOR).hint.startswith("Red: Blip 1")
    )
    table.do(ARBITRATOR, "take_down_announcement", posted=1)
    assert not table.view().announcements
    assert table.refused(ARBITRATOR, "take_down_announcement", posted=1).code == "stale"


def test_one_phone_calls_time_for_each_gang_in_turn():
    table = Table().do(RED, "call_time", gang=BLUE)
    assert table.log()[-1] == "Blue called time (recorded by Red)."
    assert table.refused(RED, "call_time", gang=BLUE).detail == "Blue has already called time."
    assert table.board.ending is None
    assert table.do(RED, "call_time").board.ending == "time"


def test_the_crews_page_corrects_a_kill_and_calls_time_for_both_gangs(http):
    home, keys = stored(Table(tables=PLAIN_CARDS).kill("big").campaign)
    http.enter(keys[RED])
    crews = f"{home}crews/"
    page = http.submit(crews, "correct_kill", monster="1", who="2-1")
    assert "Leader of Blue killed Brute (1)" in words(page)
    for form in forms(page):
        if "call_time" in form.get("_fixed", ""):
            http.post(crews, data=form)
    assert "Time was called." in words(http.get(home))
