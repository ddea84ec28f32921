import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.underhells.expedition import A, B, C, Expedition


@pytest.fixture
def club():
    """Downtime after Incursion. A has 13 points, B has 1 and the others none."""
    return Expedition().start().grant(A, 13).grant(B, 1).close()


def test_gangs_with_points_are_awaited_until_they_have_decided(club):
    assert list(club.view().awaited) == [A, B]
    assert club.offers(ARBITRATOR, "close_cycle")[0].kind == "tool"
    club.do(A, "spend_points").do(B, "spend_points", gear=1)
    assert club.offers(ARBITRATOR, "close_cycle")[0].kind == "due"
    assert [action.kind for action in club.offers(A, "spend_points")] == ["optional"]


def test_only_what_a_gang_can_afford_is_offered(club):
    [offer] = club.offers(B, "spend_points")
    assert {f.name: len(f.choices) for f in offer.fields if not f.group} == {"gear": 2}
    assert not club.offers(C, "spend_points")


def test_a_point_buys_d3_times_10_credits_of_gear_five_times_at_most(club):
    club.do(A, "spend_points", gear=3, rolls=[1, 2, 3])
    club.do(A, "spend_points", gear=2, gear_dice=[3, 3])
    assert (club.figure(A, "credits of gear"), club.figure(A, "credits")) == (120, 0)
    assert club.view().board.purses[A] == 8
    assert club.refused(A, "spend_points", gear=1).code == "too_much_gear"


def test_two_points_pick_the_next_territory_for_one_cycle(club):
    club.do(A, "spend_points", pick="Hab Scrap")
    assert club.view().board.purses[A] == 11
    assert club.refused(A, "spend_points", pick="Gutted Rig").code == "already_bought"
    assert club.close(rolls=[1, 1, 1]).held(A) == ["Hab Scrap"]
    assert club.close(rolls=[1, 1, 1, 1]).held(A) == ["Forlorn Waystation"]


def test_the_pick_is_from_the_next_regions_table(club):
    assert club.refused(A, "spend_points", pick="Fallen Crane").code == "unknown_territory"


def test_six_points_buy_a_second_territory_that_is_kept_through_the_next_phase(club):
    club.do(A, "spend_points", second_territory=True, rolls=[3])
    assert club.view().board.purses[A] == 7
    assert club.refused(A, "spend_points", second_territory=True).code == "already_bought"
    assert club.close(rolls=[1]).held(A) == ["Forlorn Waystation", "Girder Forest"]
    assert club.close(rolls=[5]).held(A) == ["Hab Scrap", "Girder Forest"]
    assert len(club.descend_to("survival").held(A)) == 1


def test_a_second_territory_that_matches_the_first_pays_too(club):
    club.do(A, "spend_points", pick="Girder Forest", second_territory=True, territory_dice=[3])
    club.close().fight(A, B, "Underhells Encounter", rolls=[2, 5])
    assert club.figure(A, "credits") == 70


def test_a_gang_cannot_spend_more_than_it_has(club):
    refusal = club.refused(B, "spend_points", gear=1, pick="Hab Scrap")
    assert refusal.detail == "That costs 3 Exploration points, and you have 1."


def test_spent_points_still_count_as_earned(club):
    club.do(A, "spend_points", gear=5, pick="Hab Scrap", second_territory=True)
    assert (club.view().board.purses[A], club.scores()[0]) == (0, 13)


def test_what_is_left_is_lost_and_the_next_downtime_starts_afresh(club):
    club.do(A, "spend_points", gear=5).close()
    assert club.refused(A, "spend_points", gear=1).code == "not_downtime"
    club.grant(A, 2).descend_to("downtime")
    assert club.view().board.purses[A] == 2
    club.do(A, "spend_points", gear=2)
