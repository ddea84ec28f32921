"""C6: dates follow from the first day, and only inform."""

from datetime import UTC, date, datetime, timedelta

import pytest

from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.state import Period
from tests.dallaran.cluster import ELDAR, Cluster


def started(**settings):
    return Cluster(**settings).under_way("a1", "b1", "c1", round=1)


def days(club, more=0):
    """Each round's first and last day of the month, after playing `more`."""
    for _ in range(more):
        club.orders().close()
    return [(period.first.day, period.last.day) for period in club.view().periods]


def test_dates_follow_from_the_first_day_and_the_length_of_a_round():
    assert days(started(), 1) == [(4, 10), (11, 17)]
    assert days(started(start_date="2027-03-01", cycle_days=14), 1) == [(1, 14), (15, 28)]


@pytest.mark.parametrize(("zone", "today"), [("Pacific/Auckland", 5), ("America/Vancouver", 4)])
def test_today_is_the_day_in_the_campaigns_time_zone(zone, today):
    club = started(time_zone=zone).do(ARBITRATOR, "announce", text="Welcome")
    assert club.view().period.first == club.view().announcements[0].day == date(2027, 1, today)


def test_a_round_stays_open_and_keeps_its_dates_however_late_it_is():
    club = started()
    club.now += timedelta(days=100)
    assert club.order(ELDAR, "hold").view().round == 1
    assert days(club) == [(4, 10)]


@pytest.mark.parametrize(
    ("closed_on", "second", "third"),
    [
        (5, (11, 17), (18, 24)),
        (12, (11, 17), (18, 24)),
        (16, (11, 17), (18, 24)),
        (17, (17, 23), (24, 30)),
        (24, (24, 30), (31, 6)),
    ],
)
def test_a_round_keeps_its_planned_dates_unless_they_have_run_out(closed_on, second, third):
    club = started()
    club.now = club.now.replace(day=closed_on)
    assert days(club, 2) == [(4, 10), second, third]


@pytest.mark.parametrize(("deadline", "second"), [(20, (24, 30)), (24, (11, 24)), (26, (11, 26))])
def test_a_deadline_set_in_advance_stands_unless_it_has_passed(deadline, second):
    club = started().do(ARBITRATOR, "move_deadline", cycle=2, last_day=f"2027-01-{deadline}")
    club.now = club.now.replace(day=24)
    assert days(club, 1)[1] == second


def test_a_campaign_that_starts_long_after_its_first_day_is_not_overdue():
    assert days(started(start_date="2026-11-02")) == [(4, 10)]


def test_a_mistyped_year_shows_in_the_log_and_can_be_brought_back_after_closing():
    club = started().do(ARBITRATOR, "move_deadline", cycle=1, last_day="2072-01-10")
    assert "now ends on Sun 10 Jan 2072" in club.log()[-1]
    club.now = club.now.replace(day=11)
    club.orders().close()
    early = club.refused(ARBITRATOR, "move_deadline", cycle=3, last_day="2027-01-24")
    assert "first move the deadline of round 2" in early.detail
    club.do(ARBITRATOR, "move_deadline", cycle=2, last_day="2027-01-17")
    assert days(club, 1) == [(4, 10), (11, 17), (18, 24)]
    assert {period.last.year for period in club.view().periods} == {2027}


def test_a_mistyped_first_day_can_be_brought_back():
    club = started(start_date="2072-01-04")
    club.do(ARBITRATOR, "move_deadline", cycle=1, last_day="2027-01-10")
    assert club.view().period == Period(date(2027, 1, 4), date(2027, 1, 10))


def test_a_deadline_moves_for_a_holiday_and_later_dates_follow_it():
    club = started().do(ARBITRATOR, "move_deadline", cycle=1, last_day="2027-01-12")
    club.do(ARBITRATOR, "move_deadline", cycle=3, last_day="2027-01-31")
    assert days(club, 3) == [(4, 12), (13, 19), (20, 31), (1, 7)]


@pytest.mark.parametrize(
    ("cycle", "last_day", "code"),
    [
        (1, "2027-02-01", "past_cycle"),
        (2, "2027-01-03", "impossible_date"),
        (3, "2027-01-17", "impossible_date"),
        (2, "9999-12-31", "impossible_date"),
        (2, "2027-02-30", "malformed"),
    ],
)
def test_an_impossible_deadline_is_refused(cycle, last_day, code):
    club = started().orders().close()
    assert club.refused(ARBITRATOR, "move_deadline", cycle=cycle, last_day=last_day).code == code


def test_c12_a_new_length_applies_from_the_next_round():
    club = started().do(ARBITRATOR, "change_settings", cycle_days=14)
    assert days(club, 1) == [(4, 10), (11, 24)]


def test_a_club_that_moves_in_has_its_earlier_rounds_dated_back():
    club = Cluster()
    club.now = datetime(2027, 1, 18, tzinfo=UTC)
    assert days(club.under_way("a1", "b1", "c1", round=3)) == [(4, 10), (11, 17), (18, 24)]
