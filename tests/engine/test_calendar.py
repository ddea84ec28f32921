"""C6: dates follow from the first day, and only inform."""

from datetime import UTC, date, datetime, timedelta

import pytest

from arbitrator.engine.seats import ARBITRATOR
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
    assert days(club, 1) == [(4, 10), (11, 17)]


def test_a_deadline_moves_for_a_holiday_and_later_dates_follow_it():
    club = started().do(ARBITRATOR, "move_deadline", cycle=1, last_day="2027-01-12")
    club.do(ARBITRATOR, "move_deadline", cycle=3, last_day="2027-01-31")
    assert days(club, 3) == [(4, 12), (13, 19), (20, 31), (1, 7)]


@pytest.mark.parametrize(
    ("cycle", "last_day", "code"),
    [
        (1, "2027-02-01", "past_cycle"),
        (2, "2027-01-10", "impossible_date"),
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
