"""Challenges that were declined, forfeited or void are amended like any other result (C5)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbitrator.engine.seats import ARBITRATOR
from tests.dominion.club import HOME, A, B, C, Dominion
from tests.necromunda.amending import SteadyDice, form, shown
from tests.underhells.expedition import Expedition


def test_a_challenge_declined_by_the_close_of_a_cycle_can_be_given_its_result():
    club = Dominion()
    battle = club.challenge(A, B, "Tunnels")
    assert form(club.close(), battle).body()["winner"] == f"forfeit:{B}"
    club.amend(battle, B, rolls=[1, 6, 2, *HOME, *HOME])
    assert "It had read: declined." in club.latest()
    assert (club.holder("Tunnels"), club.state.closed[battle].scenario) == (B, "The Trap")
    assert [club.figure(gang, "credits") for gang in (A, B)] == [20, 70]


def test_the_scenario_can_be_changed_to_another_that_the_roll_allowed():
    club = Dominion()
    battle = club.accepted(A, B, "Tunnels")
    club.do(A, "report_battle", battle=battle, winner="draw", rolls=[6, 6, *HOME, *HOME])
    body = {"battle": battle, "winner": "draw", "reason": "A slip"}
    for scenario, code in (("Fuel Hunt", "unknown_scenario"), ("Cargo Run", "no_draws")):
        assert club.refused(ARBITRATOR, "amend_result", scenario=scenario, **body).code == code
    club.amend(battle, A, scenario="Cargo Run", rolls=[1, 1, 1, 1, 1])
    assert [club.figure(gang, "credits") for gang in (A, B)] == [50, 10]


def test_n3_a_decline_amended_to_void_gives_back_the_stake_and_the_challenge():
    club = Dominion(challenge_cap=1)
    battle = club.challenge(A, B, "Tunnels")
    club.do(B, "decline_challenge", battle=battle).everyone_passes()
    assert club.amend(battle, "void").holder("Tunnels") is None
    club.do(B, "decline_challenge", battle=club.challenge(A, B, "Workshop"))
    assert club.holder("Workshop") == A


def test_a_declined_stake_that_has_changed_hands_since_is_a_conflict():
    club = Dominion()
    battle = club.challenge(A, B, "Tunnels")
    club.do(B, "decline_challenge", battle=battle).fight(C, A, stake="Tunnels")
    assert "Conflict: this result leaves Tunnels with nobody" in club.amend(battle, "void").latest()
    assert club.holder("Tunnels") == C


def test_a_withdrawn_challenge_has_no_result_to_amend():
    club = Dominion()
    club.do(A, "withdraw_challenge", battle=club.challenge(A, B, "Tunnels"))
    refusal = club.refused(ARBITRATOR, "amend_result", battle="1", winner=A, reason="Why not")
    assert refusal.code == "no_result"


def failed_rescue(club):
    battle = club.state.next_battle
    club.do(A, "attempt_rescue", captive="1").do(B, "accept_challenge", battle=battle)
    club.do(A, "report_battle", battle=battle, winner=B)
    return battle


def test_a_captive_cannot_be_sold_once_every_failed_rescue_is_void():
    club = Dominion()
    club.capture(B, A)
    first = failed_rescue(club)
    club.everyone_passes()
    second = failed_rescue(club)
    assert club.amend(first, "void").offers(B, "sell_captive")
    assert club.amend(second, "void").refused(B, "sell_captive", captive="1").code == (
        "rescue_possible"
    )


def test_a_captive_put_back_by_an_amendment_has_no_failure_that_is_void_by_now():
    club = Dominion()
    club.capture(B, A)
    first = failed_rescue(club)
    club.everyone_passes()
    club.do(A, "attempt_rescue", captive="1").do(B, "accept_challenge", battle="3")
    club.do(A, "report_battle", battle="3", winner=A, freed=["1"])
    assert not club.amend(first, "void").amend("3", "void").state.captives["1"].abandoned


def test_a_rescue_that_waited_for_confirmation_earns_nothing_for_one_who_was_never_taken():
    club = Dominion(confirm_results=True)
    club.capture(B, A)
    club.do(A, "confirm_result", battle="1").do(A, "attempt_rescue", captive="1")
    club.do(B, "accept_challenge", battle="2")
    club.do(A, "report_battle", battle="2", winner=A, freed=["1"])
    assert club.amend("1", B).do(B, "confirm_result", battle="2").figure(A, "reputation") == 2


def test_voiding_a_failed_rescue_does_not_take_back_a_waiver():
    club = Dominion()
    club.do(A, "waive_rescue", captive=club.capture(B, A))
    assert club.amend(failed_rescue(club), "void").offers(B, "sell_captive")


@pytest.mark.parametrize(("loser", "abandoned"), [(A, [True]), (B, [])])
def test_a_rescuer_who_forfeits_has_failed_and_a_captor_loses_the_captive(loser, abandoned):
    club = Dominion()
    club.do(A, "attempt_rescue", captive=club.capture(B, A))
    club.arbitrate("end_battle", battle="2", how=f"forfeit:{loser}")
    assert [captive.abandoned for captive in club.state.captives.values()] == abandoned


def test_a_forfeit_put_right_in_a_later_phase_pays_into_its_own():
    club = Expedition().start()
    club.do(ARBITRATOR, "end_battle", battle=club.challenge(A, B), how=f"forfeit:{B}")
    club.descend_to("delving")
    club.do(ARBITRATOR, "amend_result", battle="1", winner=f"forfeit:{A}", reason="A slip")
    points = [[depth.points[gang] for gang in (A, B)] for depth in club.view().board.descent]
    assert points == [[0, 2], [0, 0], [0, 0]]


side_reports = st.fixed_dictionaries(
    {},
    optional={
        "bottled": st.booleans(),
        "feat": st.booleans(),
        "genestealers": st.integers(0, 3),
        "exploration": st.integers(0, 5),
        "credits": st.integers(0, 200),
        "rating": st.integers(900, 1500),
        "captives": st.just([{"name": "Nix", "cost": 100}]),
    },
)
reports = st.fixed_dictionaries(
    {
        "winner": st.sampled_from([A, B]),
        "sides": st.fixed_dictionaries({A: side_reports, B: side_reports}),
        "freed": st.sampled_from([[], ["1"]]),
    }
)
UNFOUGHT = ["void", f"forfeit:{A}", f"forfeit:{B}"]
endings = reports | st.sampled_from(UNFOUGHT)


def as_asked(side, game):
    """The report, with Dominion's own questions in place of those that only Underhells asks."""
    own = {"genestealers": "wrecked", "exploration": "lost", "feat": "relic_defiled"}
    return {own.get(key, key): value for key, value in side.items()} if game == "dominion" else side


def ended(game, rescue, ending, *amendments):
    """Battle 2 is A's challenge to B, who holds a captive of theirs."""
    dominion = game == "dominion"
    club = Dominion(pool="Drinking Hole") if dominion else Expedition().start([1, 5, 1, 1])
    club.dice = SteadyDice()
    club.fight(B, A, sides={B: {"captives": [{"name": "Vex", "cost": 100}]}})
    if rescue:
        club.do(A, "attempt_rescue", captive="1")
    else:
        stake = {"stake": club.territory("Drinking Hole")} if dominion else {}
        club.do(A, "issue_challenge", opponent=B, dice=[4, 4], **stake)

    def typed(result):
        if isinstance(result, str):
            return {"battle": "2", "winner": result}
        sides = {gang: as_asked(side, game) for gang, side in result["sides"].items()}
        return {"battle": "2", **result, "sides": sides, "freed": result["freed"] * rescue}

    if isinstance(ending, str):
        club.do(ARBITRATOR, "end_battle", battle="2", how=ending)
    else:
        club.do(B, "accept_challenge", battle="2").do(A, "report_battle", **typed(ending))
    for amendment in amendments:
        club.do(ARBITRATOR, "amend_result", reason="A slip", **typed(amendment))
    return club


@pytest.mark.parametrize("game", ["dominion", "underhells"])
@settings(max_examples=100)
@given(st.booleans(), endings | st.just("decline"), st.lists(endings, max_size=1), endings)
def test_amending_any_ending_is_the_same_as_ending_it_rightly(game, rescue, wrong, more, right):
    assert shown(ended(game, rescue, wrong, *more, right)) == shown(ended(game, rescue, right))


@pytest.mark.parametrize("game", ["dominion", "underhells"])
@pytest.mark.parametrize("rescue", [False, True])
@pytest.mark.parametrize("ending", ["decline", *UNFOUGHT])
def test_the_form_for_an_unfought_battle_changes_nothing_as_it_stands(game, rescue, ending):
    club = ended(game, rescue, ending)
    before = shown(club)
    assert shown(club.do(ARBITRATOR, "amend_result", **form(club, "2").body())) == before
