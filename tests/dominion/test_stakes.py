import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.dominion.club import POOL, A, B, C, D, Dominion


def in_the_pool(club):
    state = club.state
    return sum(not t.holder and t.id not in state.locked for t in state.territories.values())


def test_the_worked_cycle():
    club = Dominion(pool=f"{POOL}, AD, 2D, 3D, 4D, 5D, 9D")
    assert (club.state.queue.order, in_the_pool(club)) == ((A, B, C, D), 12)
    club.do(B, "decline_challenge", battle=club.challenge(A, B, "Tunnels"))
    assert (club.holder("Tunnels"), club.figure(A, "credits"), in_the_pool(club)) == (A, 0, 11)
    sludge = club.challenge(B, C, "Sludge Sea", rolls=[5, 6, 2, 4])
    assert (club.state.open[sludge].chooser, in_the_pool(club)) == (C, 10)
    workshop = club.challenge(C, B, "Workshop")
    assert in_the_pool(club) == 9
    club.do(B, "decline_challenge", battle=workshop)
    assert in_the_pool(club) == 10
    [again] = club.offers(C, "issue_challenge")
    assert [choice.value for choice in again.fields[0].choices] == [A, D]
    club.do(C, "accept_challenge", battle=sludge).do(
        B, "report_battle", battle=sludge, winner="draw"
    )
    assert in_the_pool(club) == 11


def test_d4_a_held_territory_can_be_named_only_while_the_pool_is_empty_or_all_staked():
    club = Dominion(held={D: "Workshop, Sludge Sea"}, pool="Tunnels")
    assert club.refused_challenge(A, D, "Workshop") == "stake_unclaimed"
    pooled = club.challenge(A, B, "Tunnels")
    club.challenge(B, D, "Workshop")
    club.do(A, "withdraw_challenge", battle=pooled)
    assert club.refused_challenge(C, D, "Sludge Sea") == "stake_unclaimed"


def test_d5_a_stake_is_locked_until_its_battle_ends():
    club = Dominion(held={D: "Workshop"}, pool="Tunnels", advisory_order=True)
    club.challenge(A, B, "Tunnels")
    club.challenge(B, D, "Workshop")
    assert {club.refused_challenge(C, D, name) for name in ("Tunnels", "Workshop")} == {
        "territory_staked"
    }
    award = {"territory": club.territory("Workshop"), "holder": C, "reason": "Aid"}
    assert club.refused(ARBITRATOR, "award_territory", **award).code == "territory_staked"


@pytest.mark.parametrize(("winner", "holder"), [(A, A), (B, B), ("draw", B)])
def test_in_takeover_the_winner_takes_or_keeps_the_stake_and_a_draw_leaves_it(winner, holder):
    club = Dominion(held={B: "Wastes"}, cycle=5, advisory_order=True)
    club.do(A, "report_battle", battle=club.accepted(A, B, "Wastes"), winner=winner)
    assert club.holder("Wastes") == holder


def test_d6_a_gang_with_nothing_cannot_be_challenged_and_can_still_challenge():
    club = Dominion(held={B: "Wastes"}, cycle=5, advisory_order=True)
    assert [(offer.type, offer.kind) for offer in club.offers(B) if offer.kind == "due"] == [
        ("pass", "due")
    ]
    assert club.refused_challenge(C, A, "Wastes") == "stake_not_theirs"
    club.do(A, "issue_challenge", stake=club.territory("Wastes"))
    assert club.state.open["1"].sides == (A, B)


def test_d7_in_takeover_only_the_arbitrator_can_stake_an_unclaimed_territory():
    club = Dominion(held={B: "Wastes"}, cycle=5, advisory_order=True)
    assert club.refused_challenge(A, B, "Tunnels") == "stake_not_theirs"
    club.fight(A, B, stake="Tunnels")
    assert club.holder("Tunnels") == A


def test_case_14_a_player_cannot_take_a_rivals_territory_with_no_battle():
    club = Dominion(held={B: "Wastes"})
    wastes = club.territory("Wastes")
    assert (
        club.refused(A, "award_territory", territory=wastes, holder=A, reason="Mine").code
        == "forbidden"
    )
    club.do(A, "offer_trade", gang=B, take={"territories": [wastes]})
    assert club.refused(A, "answer_trade", trade="1", agree=True).code == "own_offer"
    battle = club.challenge(A, B, "Tunnels")
    assert club.refused(A, "report_battle", battle=battle, winner=A).code == "battle_issued"
    assert club.refused(A, "decline_challenge", battle=battle).code == "forbidden"


def test_the_holder_of_the_wastes_may_swap_the_stake_for_any_that_could_have_been_named():
    club = Dominion(held={B: "Wastes"})
    battle = club.challenge(A, B, "Tunnels")
    own = club.refused(B, "swap_stake", battle=battle, stake=club.territory("Wastes"))
    assert own.code == "stake_unclaimed"
    club.do(B, "swap_stake", battle=battle, stake=club.territory("Workshop"))
    club.do(B, "decline_challenge", battle=battle)
    assert (club.holder("Tunnels"), club.holder("Workshop")) == (None, A)


@pytest.mark.parametrize(("held", "cycle"), [("Old Ruins", 1), ("Wastes", 5)])
def test_swapping_takes_the_wastes_and_occupation(held, cycle):
    club = Dominion(held={B: f"Tunnels, {held}"}, pool=None, cycle=cycle, advisory_order=True)
    battle = club.challenge(A, B, "Tunnels")
    assert (
        club.refused(B, "swap_stake", battle=battle, stake=club.territory(held)).code
        == "cannot_swap"
    )
