import pytest

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.nest.table import BLUE, GOLD, GREEN, PLAIN_CARDS, RED, Table


def test_one_reveal_distance_is_rolled_as_each_round_starts_and_lasts_through_its_end():
    table = Table(start=False).do(ARBITRATOR, "start", rolls=[3, 4])
    assert table.do(RED, "end_round").board.reveal_distance == 7
    table.do(BLUE, "next_round", dice=[6, 6])
    assert (table.view().round, table.board.reveal_distance) == (2, 12)


def test_every_blip_rolls_its_move_in_one_step():
    table = Table(blips=6).do(RED, "end_round", rolls=[1, 2, 3, 4, 11, 5, 3, 6])
    assert [(m.blip, m.inches, m.way, m.clock) for m in table.board.moves] == [
        (1, 10, "towards", None),
        (2, 5, "towards", None),
        (3, 5, "towards", None),
        (4, 5, "scatter", 11),
        (5, 5, "scatter", 3),
        (6, 5, "chosen", None),
    ]
    assert table.refused(BLUE, "end_round").code == "wrong_phase"


def test_real_dice_move_the_blips_if_there_is_one_for_each():
    table = Table(blips=2)
    assert table.refused(RED, "end_round", dice=[1]).code == "wrong_dice"
    assert [m.way for m in table.do(RED, "end_round", dice=[6, 1]).board.moves] == [
        "chosen",
        "towards",
    ]


def test_a_tap_from_an_earlier_round_does_not_end_this_one():
    table = Table()
    stale = table.offers(BLUE, "end_round")[0].fixed
    table.do(RED, "end_round").do(RED, "next_round")
    assert table.refused(BLUE, "end_round", **stale).code == "stale"


def activated(table, **body):
    monster = table.reveal("big")
    return table.do(RED, "activate_monster", monster=monster, **body).state.monsters[monster]


def test_with_two_gangs_the_other_player_moves_a_monster():
    assert activated(Table(), nearest=RED).mover == BLUE


@pytest.mark.parametrize(("face", "mover"), [(1, RED), (2, GREEN), (3, GOLD)])
def test_with_more_gangs_the_app_picks_a_player_whose_fighter_is_not_nearest(face, mover):
    assert activated(Table(4), nearest=BLUE, rolls=[face]).mover == mover


def test_solo_the_app_states_the_behaviour():
    table = Table(1)
    assert activated(table).mover is None
    assert "charges the closest fighter if it can" in table.log()[-1]


def test_an_arbitrator_with_no_gang_plays_the_monsters_freely():
    table = Table(arbitrator_plays_monsters=True, tables=PLAIN_CARDS)
    activated(table)
    assert table.log()[-1] == "The arbitrator plays Brute (1)."


def test_a_monster_activates_once_a_round():
    table = Table(1)
    monster = activated(table).id
    assert table.refused(RED, "activate_monster", monster=monster).code == "activated"
    table.do(RED, "end_round").do(RED, "next_round").do(RED, "activate_monster", monster=monster)
    assert table.board.monsters[0].activated


def test_a_tie_between_monsters_is_broken_at_random():
    table = Table(tables=PLAIN_CARDS)
    tied = [table.reveal("big"), table.reveal("small")]
    assert "Rat (2) goes first" in table.do(RED, "break_tie", monsters=tied, rolls=[2]).log()[-1]


def test_wounds_stay_between_none_and_the_cards_own():
    table = Table(tables=PLAIN_CARDS)
    monster = table.reveal("big")
    assert table.refused(RED, "wound_monster", monster=monster, wounds=-1).code == "no_change"
    assert table.do(RED, "wound_monster", monster=monster).board.monsters[0].wounds == 2
    assert table.do(RED, "wound_monster", monster=monster, wounds=9).board.monsters[0].wounds == 0


@pytest.mark.parametrize(("size", "points"), [("big", 5), ("normal", 3), ("small", 1)])
def test_a_kill_scores_by_size(size, points):
    assert Table().kill(size).view().players[RED].score == points


def test_a_kill_scores_as_the_card_says():
    brute, *others = PLAIN_CARDS["monsters"]
    assert (
        Table(tables={"monsters": [brute | {"points": 8}, *others]}).kill("big").state.score(RED)
        == 8
    )


def test_a_monster_dies_once_and_may_have_no_killer():
    table = Table()
    monster = table.reveal("big")
    table.do(RED, "kill_monster", monster=monster, who="nobody")
    assert table.refused(BLUE, "kill_monster", monster=monster, who=BLUE).code == "unknown_monster"
    assert [player.score for player in table.view().standings] == [0, 0]


def test_fighters_are_named_or_numbered_as_they_act():
    table = Table().kill("small", name="Vex").kill("small", name=" vex").kill("small", name="")
    assert [fighter.name for fighter in table.state.crew(RED)] == ["Leader", "Vex", "Fighter 3"]


def test_one_phone_records_for_every_gang_but_a_spectator_for_none():
    table = Table()
    body = {"monster": table.reveal("big"), "who": table.fighter(BLUE)}
    assert table.refused(SPECTATOR, "kill_monster", **body).code == "forbidden"
    assert table.do(RED, "kill_monster", **body).state.score(BLUE) == 5


def test_each_gang_scores_the_nest_once():
    table = Table().do(RED, "reach_nest", who=RED).do(BLUE, "reach_nest", who=BLUE)
    assert table.refused(RED, "reach_nest", who=RED).code == "already_reached"
    assert (table.state.score(RED), table.state.score(BLUE)) == (10, 10)


def test_a_setting_gives_the_nest_points_to_the_first_gang_only():
    table = Table(first_gang_only=True)
    table.do(BLUE, "reach_nest", who=BLUE).do(RED, "reach_nest", who=RED)
    assert (table.state.score(RED), table.state.score(BLUE)) == (0, 10)


@pytest.mark.parametrize(("red", "blue", "holder"), [(2, 1, RED), (0, 1, BLUE), (2, 2, None)])
def test_most_fighters_control_the_nest_and_a_tie_is_nobodys(red, blue, holder):
    table = Table().do(RED, "count_nest", unnamed={RED: red, BLUE: blue})
    assert table.board.controller == holder
    assert table.state.score(BLUE) == 10, "to be at the nest is to have reached it"


def test_a_casket_has_one_carrier_and_scores_nothing():
    table = Table()
    casket = table.take_loot(RED)
    assert table.refused(BLUE, "pick_up_loot", casket=casket, who=BLUE).code == "casket_carried"
    table.do(RED, "drop_loot", casket=casket)
    assert table.refused(RED, "drop_loot", casket=casket).code == "casket_not_carried"
    assert table.state.score(RED) == 0


def test_a_gang_that_has_bottled_fights_on():
    assert Table().do(BLUE, "bottle_out", gang=BLUE).kill("big", BLUE).state.score(BLUE) == 5


@pytest.mark.parametrize("with_loot", [False, True])
def test_a_gang_that_leaves_gives_up_the_nest_and_any_loot_not_carried_off(with_loot):
    table = Table().do(RED, "count_nest", unnamed={BLUE: 1})
    table.take_loot(BLUE)
    table.do(BLUE, "leave_table", gang=BLUE, with_loot=with_loot)
    assert (table.board.controller, bool(table.board.caskets[0].carrier)) == (None, with_loot)
    monster = table.reveal("big")
    assert table.refused(RED, "kill_monster", monster=monster, who=BLUE).code == "left_table"
