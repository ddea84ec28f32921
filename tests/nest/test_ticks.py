"""The blips' checklist and the last count are the table's, whichever phone ticks them."""

import pytest

from arbitrator.engine.seats import ARBITRATOR
from arbitrator.testing.conformance import stored_and_read_back
from tests.nest.table import BLUE, RED, Table
from tests.nest.test_pages import stored, words
from tests.remote import bearer


def end_phase():
    return Table().do(RED, "end_round")


def promised_control(table):
    (offer,) = table.offers(RED, "score_game")
    return offer.hint


def test_two_phones_tick_different_blips_and_a_repeat_changes_nothing():
    table = end_phase().do(RED, "tick_blip", blip=4).do(BLUE, "tick_blip", blip=2)
    assert table.do(BLUE, "tick_blip", blip=4).board.moved == [2, 4]
    assert table.do(RED, "tick_blip", blip=2, moved=False).board.moved == [4]
    assert stored_and_read_back(table.campaign).state == table.state


def test_a_blips_tick_is_not_logged_and_lasts_for_its_round():
    table = end_phase()
    log = table.log()
    assert table.do(RED, "tick_blip", blip=4).log() == log
    assert table.do(RED, "next_round").refused(RED, "tick_blip", blip=4).code == "wrong_phase"
    assert table.do(RED, "end_round").board.moved == []
    assert table.refused(RED, "tick_blip", blip=4, round=1).code == "stale"
    assert table.refused(RED, "tick_blip", blip=99).code == "unknown_blip"


def test_undo_reaches_past_ticks_and_the_end_phase_starts_again_unticked():
    table = Table()
    before = table.state
    table.do(RED, "end_round").do(RED, "tick_blip", blip=4)
    assert table.do(BLUE, "undo").state == before
    assert table.do(RED, "end_round").board.moved == []


def test_undoing_into_an_earlier_end_phase_shows_its_own_ticks():
    table = end_phase().do(RED, "tick_blip", blip=1).do(RED, "next_round")
    table.do(RED, "end_round").do(RED, "tick_blip", blip=2)
    assert table.do(RED, "undo").do(RED, "undo").board.moved == [1]


def test_each_phone_ticks_its_own_fighter_and_the_tie_is_scored():
    table = Table().clear().do(RED, "tick_fighter", fighter="1-1")
    assert promised_control(table) == "Red controls the nest."
    table.do(BLUE, "count_unnamed", gang=BLUE, number=1)
    assert promised_control(table) == "Nobody controls the nest."
    (offer,) = table.offers(RED, "score_game")
    values = {name: value for name, value in offer.body().items() if name != "type"}
    assert table.score(**values).draw
    assert (table.board.at_nest, table.board.controller) == (("1-1", "2-2"), None)
    assert (table.state.score(RED), table.state.score(BLUE)) == (10, 10)


def test_a_tick_that_is_taken_off_leaves_no_points_and_no_fighter_behind():
    table = Table().clear()
    table.do(RED, "tick_fighter", fighter="1-1").do(RED, "count_unnamed", gang=RED, number=3)
    table.do(RED, "tick_fighter", fighter="1-1", there=False)
    table.do(RED, "count_unnamed", gang=RED, number=0).score()
    assert (table.state.score(RED), table.board.first_to_nest) == (0, None)
    assert table.xp(RED) == {"Leader": 1}


def test_the_last_count_starts_from_the_one_made_in_play():
    table = Table().do(RED, "count_nest", at_nest=["1-1"], unnamed={BLUE: 2}).clear()
    assert promised_control(table) == "Blue controls the nest."
    assert table.refused(RED, "tick_fighter", fighter="2-2").code == "unnamed"
    table.do(RED, "count_unnamed", gang=BLUE, number=0).score()
    assert (table.board.at_nest, table.board.controller) == (("1-1",), RED)


@pytest.mark.parametrize(
    ("body", "there"),
    [
        ({"at_nest": ["2-1"]}, ("2-1",)),
        ({"at_nest": [], "unnamed": {BLUE: 1}}, ("2-2",)),
        ({"unnamed": {RED: 0}}, ("1-1",)),
    ],
)
def test_a_count_sent_with_the_score_overrides_the_ticks(body, there):
    table = Table().clear()
    table.do(RED, "tick_fighter", fighter="1-1").do(RED, "count_unnamed", gang=RED, number=2)
    table.score(**body)
    assert table.board.at_nest == there
    assert table.board.controller == table.state.fighters[there[0]].gang


def test_the_ticks_outlast_an_undone_score_but_not_an_undone_ending():
    table = Table().do(ARBITRATOR, "call_time").do(RED, "count_unnamed", gang=RED, number=2)
    table.do(RED, "tick_fighter", fighter="2-1").score()
    assert promised_control(table.do(RED, "undo")) == "Red controls the nest."
    assert table.do(RED, "undo").state == Table().state


def test_a_tick_goes_with_a_fighter_whose_arrival_is_undone():
    table = Table().clear().do(RED, "add_fighter", gang=RED, name="Vex")
    table.do(RED, "tick_fighter", fighter="1-2").do(RED, "undo")
    assert table.do(RED, "add_fighter", gang=RED, name="Kal").board.controller is None


def test_a_gang_that_has_left_cannot_be_counted():
    table = Table().do(BLUE, "leave_table", gang=BLUE).clear()
    assert table.refused(RED, "tick_fighter", fighter="2-1").code == "left_table"
    assert table.refused(RED, "count_unnamed", gang=BLUE, number=1).code == "left_table"


def test_a_spectator_sees_the_ticks_and_the_desk_leaves_them_out(http):
    blips = end_phase().do(RED, "tick_blip", blip=4)
    count = Table().clear().do(RED, "tick_fighter", fighter="1-1")
    for table in (blips, count):
        home, keys = stored(table.campaign)
        page = http.get(home, headers=bearer(keys["spectator"]))
        assert page.text.count('aria-checked="true"') == 1
        desk = words(http.get(f"{home}desk/", headers=bearer(keys["arbitrator"])))
        assert "Untick" not in desk
        assert "Count unnamed" not in desk
