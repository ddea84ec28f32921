from collections import Counter
from datetime import date

import pytest

from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.state import Period
from tests.club import Club
from tests.dominion.club import GANGS, A, B, Dominion


def founded(*factions, **settings):
    gangs = [{"name": f"Gang {n}", "faction": faction} for n, faction in enumerate(factions)]
    return Club("dominion", gangs, settings)


def names(club):
    return [territory.name for territory in club.state.territories.values()]


def test_seven_weekly_cycles_from_monday_4_january():
    club = Dominion().close(3)
    assert (club.state.phase, club.view().period) == (
        "downtime",
        Period(date(2027, 1, 25), date(2027, 1, 31)),
    )
    to_come = club.view().board.cycles_to_come
    assert [(cycle.number, cycle.phase) for cycle in to_come] == [
        (n, "takeover") for n in (5, 6, 7)
    ]
    assert to_come[-1].period.last == date(2027, 2, 21)
    assert club.close(4).state.status == "finished"


def test_a_phase_can_be_left_out():
    assert Dominion(occupation_cycles=1, downtime_cycles=0).close().state.phase == "takeover"


def test_each_house_brings_one_card_however_many_gangs_it_has():
    # These dice do not shuffle, so the rest of the draw is the top of the deck, which has no House.
    club = founded(
        "House Escher", "escher", "Genestealer Cult", "Corpse Grinder Cult", territories=8
    )
    houses = Counter(club.state.tables.cards[name].house for name in names(club))
    assert houses == {"Escher": 1, "Orlock": 1, "": 6}
    assert not any(territory.holder for territory in club.state.territories.values())


@pytest.mark.parametrize(("players", "drawn"), [(2, 6), (3, 9), (8, 24), (9, 27)])
def test_d1_there_are_three_territories_for_each_player(players, drawn):
    assert len(set(names(founded(*["Goliath"] * players)))) == drawn


def test_case_2_fourteen_players_use_the_whole_deck_before_any_card_repeats():
    club = founded(*["Escher", "Van Saar"] * 7)
    copies = Counter(territory.card for territory in club.state.territories.values())
    assert Counter(copies.values()) == {2: 16, 1: 10}
    assert {"Old Ruins", "Old Ruins 2"} < set(names(club))


def test_d3_a_draw_made_with_real_cards_stands_and_cannot_be_redrawn_after_the_start():
    club = founded("", "").do(ARBITRATOR, "redraw", cards="9♠ kd; archeotech device\n10 D")
    club.do(ARBITRATOR, "add_player", name="Late").do(ARBITRATOR, "start")
    assert names(club) == ["Tunnels", "Gambling Den", "Archaeotech Device", "Corpse Farm"]
    assert club.refused(ARBITRATOR, "redraw").code == "already_started"


def test_the_draw_follows_the_line_up_until_something_is_awarded_from_it():
    club = founded("", "").do(ARBITRATOR, "add_player", name="Third")
    assert len(names(club)) == 9
    club.do(ARBITRATOR, "award_territory", territory="1", holder=A, reason="Won last week")
    assert club.do(ARBITRATOR, "add_player", name="Fourth").state.holdings(A) == ("1",)


def test_case_20_a_club_moves_in_from_a_spreadsheet_in_week_3():
    club = Dominion(GANGS[:2], cycle=None)
    club.arbitrate("set_figures", gang=A, figures={"rating": 1300, "reputation": 9, "battles": 4})
    club.arbitrate("enter_map", held={A: "QD, Tunnels", B: "Settlement"}, unclaimed="Workshop")
    club.arbitrate("start_under_way", cycle=3)
    view = club.view()
    assert (view.round, view.phase, view.period.first) == (3, "occupation", date(2027, 1, 4))
    assert (view.board.order, view.stale_ratings()) == ((B, A), {})
    assert [club.figure(gang, "reputation") for gang in (A, B)] == [9, 3]
    club.do(B, "report_battle", battle=club.accepted(B, A, "Workshop"), winner=A)
    assert (club.figure(A, "battles"), club.view().players[A].score) == (5, 3)
    assert club.close().state.phase == "downtime"


@pytest.mark.parametrize(
    ("start_date", "first"),
    [
        ("2026-12-19", date(2027, 1, 2)),
        ("2027-01-04", date(2027, 1, 4)),
        ("2027-02-01", date(2027, 2, 1)),
    ],
)
def test_a_resumed_cycle_follows_from_the_first_day_where_that_leaves_time(start_date, first):
    assert Dominion(cycle=3, start_date=start_date).view().period.first == first


@pytest.mark.parametrize(("cycle", "phase", "left"), [(4, "downtime", 3), (6, "takeover", 1)])
def test_a_campaign_can_be_resumed_in_any_phase(cycle, phase, left):
    view = Dominion(cycle=cycle).view()
    assert (view.phase, len(view.board.cycles_to_come)) == (phase, left)


@pytest.mark.parametrize(
    ("command", "body", "code"),
    [
        ("start_under_way", {"cycle": 8}, "past_the_end"),
        ("enter_map", {"held": {A: "Tunels"}}, "unknown_card"),
        ("enter_map", {"held": {"9": "Tunnels"}}, "unknown_player"),
        ("enter_map", {}, "territory_count"),
        ("set_figures", {"gang": A, "figures": {"territory_reputation": 3}}, "unknown_figure"),
    ],
)
def test_slips_in_moving_in_are_refused(command, body, code):
    assert Dominion(cycle=None).refused(ARBITRATOR, command, **body).code == code


def test_an_imported_territory_that_is_not_in_the_deck_can_be_given_boons_later():
    club = Dominion(cycle=None)
    placings = [
        {"name": "The Sump, Lower", "holder": A},
        {"name": "the sump, lower"},
        {"name": "tunnels"},
    ]
    club.arbitrate("enter_map", territories=placings).arbitrate("start")
    assert names(club) == ["The Sump, Lower", "The Sump, Lower 2", "Tunnels"]
    assert club.view().holdings(A)[1].boons == []
    club.arbitrate("add_card", name="The Sump, Lower", reputation=2)
    assert (club.figure(A, "reputation"), len(names(club))) == (4, 3)
