"""Each way of ending (S10), and the reward sheet (S11)."""

import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.nest.table import BLUE, GREEN, PLAIN_CARDS, RED, Table


def outcome(verdict):
    return verdict.winner or ("draw" if verdict.draw else "monsters")


def test_a_clear_table_ends_the_game_only_in_the_end_phase():
    table = Table(1, blips=1).kill("big")
    assert table.view().phase == "action"
    assert table.do(RED, "end_round").board.ending == "cleared"
    assert (outcome(table.score()), table.view().status) == (RED, "finished")


def test_a_last_blip_that_is_loot_in_the_end_phase_ends_the_game():
    table = Table(blips=1).do(RED, "end_round")
    table.reveal("loot")
    assert table.board.ending == "cleared"


def test_with_no_fighters_left_the_monsters_win_at_once():
    table = Table().kill("big").do(RED, "leave_table", gang=RED).do(RED, "leave_table", gang=BLUE)
    assert table.board.ending == "overrun"
    assert outcome(table.score()) == "monsters"


def test_time_takes_every_gang_still_present_and_is_a_draw_whatever_the_score():
    table = Table(3).kill("big").do(RED, "leave_table", gang=GREEN)
    assert "draw" in table.offers(RED, "call_time")[0].label
    assert table.do(RED, "call_time").board.ending is None
    assert table.do(BLUE, "call_time").board.ending == "time"
    assert outcome(table.score(at_nest=[table.fighter(RED)])) == "draw"


def test_a_call_of_time_can_be_withdrawn_and_lapses_with_the_round():
    table = Table().do(RED, "call_time").do(RED, "call_time", calls=False).do(BLUE, "call_time")
    table.do(RED, "end_round").do(RED, "next_round").do(RED, "call_time")
    assert table.board.ending is None


def test_the_arbitrator_calls_time_alone():
    assert Table().do(ARBITRATOR, "call_time").board.ending == "time"


def test_a_setting_limits_the_rounds():
    table = Table(round_limit=2)
    for _ in range(2):
        table.do(RED, "end_round").do(RED, "next_round")
    assert (table.view().round, table.board.ending) == (2, "round_limit")
    assert outcome(table.score()) == "draw"


def test_a_monster_left_is_a_draw_even_for_the_last_gang():
    table = Table(blips=1).do(RED, "leave_table", gang=BLUE)
    table.reveal("small")
    assert outcome(table.do(RED, "call_time").score()) == "draw"


def test_the_last_gang_wins_whatever_the_score():
    table = Table().kill("big", BLUE).do(BLUE, "leave_table", gang=BLUE)
    assert outcome(table.clear().score()) == RED


def test_control_of_the_nest_beats_points():
    table = Table().kill("big", BLUE).do(BLUE, "reach_nest", who=BLUE)
    assert outcome(table.clear().score(at_nest=[table.fighter(RED)])) == RED


def test_with_no_control_the_most_points_among_gangs_on_the_table_win():
    table = Table(3).kill("big", GREEN).kill("small", BLUE).do(RED, "leave_table", gang=GREEN)
    assert outcome(table.clear().score()) == BLUE


def test_level_points_are_a_draw():
    table = Table().kill("big", RED).kill("big", BLUE).clear()
    assert outcome(table.score(unnamed={RED: 1, BLUE: 1})) == "draw"


def test_the_worked_reward_sheet():
    table = Table(tables=PLAIN_CARDS)
    table.kill("big").kill("big", name="Champion").kill("normal", name="Champion")
    table.kill("small", name="Champion").kill("normal", name="Ganger")
    table.take_loot(name="Ganger")
    table.take_loot(name="Juve")
    table.do(RED, "reach_nest", who=RED, name="Juve").do(RED, "add_fighter", gang=RED, name="Other")
    table.kill("normal", BLUE).kill("normal", BLUE).do(BLUE, "reach_nest", who=table.fighter(BLUE))
    for _ in range(3):
        table.kill("small", BLUE, "Ganger")
    table.do(BLUE, "drop_loot", casket=table.take_loot(BLUE, "Juve"))
    table.do(BLUE, "bottle_out", gang=BLUE).clear()

    at_nest = [table.fighter(RED), table.fighter(RED, "Ganger"), table.fighter(BLUE)]
    verdict = table.score(at_nest=at_nest, first_encounters=[RED, BLUE], rolls=[2, 4, 1, 3])

    assert verdict.winner == RED
    assert table.xp(RED) == {"Leader": 5, "Champion": 5, "Ganger": 4, "Juve": 4, "Other": 1}
    assert table.xp(BLUE) == {"Leader": 3, "Ganger": 3, "Juve": 2}
    totals = [(r.points.total, r.reputation.total, r.credits.total) for r in table.board.rewards]
    assert totals == [(27, 4, 225), (19, 1, 55)]
    assert [line.amount for line in table.rewards(RED).credits.lines] == [100, 40, 5, 10, 30, 40]


def test_halves_are_added_fighter_by_fighter():
    table = Table().kill("small").kill("small", name="Vex")
    table.take_loot()
    table.do(ARBITRATOR, "call_time").score()
    assert table.xp(RED) == {"Leader": 2, "Vex": 2}


def test_a_casket_gives_xp_to_its_finder_and_credits_to_its_holder():
    table = Table()
    casket = table.take_loot(RED)
    table.do(RED, "drop_loot", casket=casket)
    table.do(BLUE, "pick_up_loot", casket=casket, who=table.fighter(BLUE))
    table.do(ARBITRATOR, "call_time").score(casket_dice=[3])
    assert (table.xp(RED), table.xp(BLUE)) == ({"Leader": 2}, {"Leader": 1})
    assert [rewards.credits.total for rewards in table.board.rewards] == [0, 30]


def test_a_draw_pays_all_but_the_winning_leaders_xp():
    table = Table(tables=PLAIN_CARDS).kill("big").do(ARBITRATOR, "call_time")
    table.score(at_nest=[table.fighter(RED)], first_encounters=[], first_dice=[3], nest_dice=[6])
    assert table.xp(RED) == {"Leader": 1 + 2 + 3 + 1}
    assert (table.rewards(RED).credits.total, table.rewards(RED).reputation.total) == (110, 2)


def test_scoring_keeps_the_last_count_and_the_first_encounters_unless_it_is_told_otherwise():
    table = Table().do(RED, "count_nest", unnamed={BLUE: 1}).clear()
    assert (table.score().winner, table.rewards(RED).reputation.total) == (BLUE, 1)
    table.do(RED, "undo").score(at_nest=[], first_encounters=[])
    assert (table.board.controller, table.rewards(RED).reputation.total) == (None, 0)


def test_a_gang_alone_has_no_first_encounter():
    table = Table(1).clear()
    table.score(first_encounters=[RED])
    assert table.rewards(RED).reputation.total == 0


def test_the_sheet_follows_corrections_made_after_the_game():
    table = Table(1).do(RED, "add_fighter", gang=RED, name="Vex").clear()
    table.score()
    table.do(RED, "edit_fighter", fighter=table.fighter(RED, "Vex"), leader=True, other_xp=2)
    assert table.xp(RED) == {"Leader": 1, "Vex": 4}
    table.do(RED, "edit_fighter", fighter=table.fighter(RED), took_part=False)
    assert table.xp(RED) == {"Vex": 4}


@pytest.mark.parametrize(
    ("edit", "code"), [({"took_part": False}, "took_part"), ({"name": "LEADER"}, "duplicate_name")]
)
def test_a_correction_that_contradicts_the_game_is_refused(edit, code):
    table = Table().kill("big", name="Vex")
    assert (
        table.refused(RED, "edit_fighter", fighter=table.fighter(RED, "Vex"), **edit).code == code
    )
