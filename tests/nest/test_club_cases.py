"""What real clubs run into at the table. Case 17 is in the browser, and 18 in a campaign."""

from arbitrator.engine.seats import ARBITRATOR
from tests.nest.table import BLUE, GREEN, PLAIN_CARDS, RED, Table


def test_case_1_a_gang_that_arrives_late_plays_for_the_cards_that_are_left():
    table = Table(tables=PLAIN_CARDS).kill("small")
    before = table.board.piles, table.board.blips
    table.do(ARBITRATOR, "add_player", name="Green")
    assert (table.board.piles, table.board.blips) == before
    assert table.kill("big", GREEN).clear().score().winner == GREEN


def test_case_6_a_house_rule_leaves_what_was_scored_as_it_was():
    table = Table(gangs=3).do(RED, "reach_nest", who=RED).do(BLUE, "reach_nest", who=BLUE)
    earlier = table.log()
    table.do(ARBITRATOR, "change_settings", first_gang_only=True).do(GREEN, "reach_nest", who=GREEN)
    assert [player.score for player in table.view().players.values()] == [10, 10, 0]
    assert table.log()[:-2] == earlier


def test_case_7_a_gang_that_goes_home_keeps_its_kills_and_holds_nobody_up():
    table = Table(tables=PLAIN_CARDS).kill("big", BLUE)
    casket = table.take_loot(BLUE)
    table.do(RED, "leave_table", gang=BLUE).do(RED, "pick_up_loot", casket=casket, who=RED)
    assert list(table.view().awaited) == [RED]
    assert table.clear().score().winner == RED
    assert table.rewards(BLUE).credits.total == 50


def test_case_13_a_kill_and_a_result_sent_from_two_phones_pay_once():
    table = Table(tables=PLAIN_CARDS).kill("big")
    assert table.refused(BLUE, "kill_monster", monster=1, who=RED).code == "unknown_monster"
    table.clear().do(RED, "score_game")
    assert table.refused(BLUE, "score_game").code == "finished"
    assert table.rewards(RED).credits.total == 50
