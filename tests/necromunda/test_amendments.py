import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from arbitrator.engine.seats import ARBITRATOR
from tests.dominion.club import HOME, A, B, C, Dominion
from tests.necromunda.amending import SteadyDice, form, ledger, shown


def test_c5_the_stake_and_the_tallies_follow_the_amended_result():
    club = Dominion(pool="Drinking Hole")
    battle = club.fight(A, B, stake="Drinking Hole")
    club.do(B, "dispute_result", battle=battle, reason="We won").amend(battle, B)
    assert "amended battle 1 (A slip). It had read: Ash beat Brass." in club.latest()
    assert "Brass beat Ash." in club.latest()
    assert "Brass took Drinking Hole from Ash." in club.latest()
    assert club.latest().endswith(
        "In all: Ash -1 Reputation and -1 wins; Brass +1 Reputation and +1 wins."
    )
    assert not club.view().disputes


def test_case_9_the_stake_has_changed_hands_since():
    club = Dominion(held={B: "Drinking Hole"})
    first = club.fight(A, B, stake="Drinking Hole")
    second = club.fight(C, A, stake="Drinking Hole")
    standing = club.state.closed[second]
    assert form(club, first).body()["holder"] == C
    club.amend(first, B)
    assert (
        "Conflict: this result leaves Drinking Hole with Brass, but it has changed hands since, "
        "and is held by Cinder."
    ) in club.latest()
    assert (club.holder("Drinking Hole"), club.state.closed[second]) == (C, standing)
    assert [club.figure(gang, "wins") for gang in (A, B, C)] == [0, 1, 1]
    assert [club.figure(gang, "reputation") for gang in (A, B, C)] == [2, 2, 3]


def test_case_9_the_arbitrator_can_hand_the_stake_back():
    club = Dominion(held={B: "Drinking Hole"})
    first = club.fight(A, B, stake="Drinking Hole")
    club.fight(C, A, stake="Drinking Hole")
    club.amend(first, B, holder=B)
    assert club.holder("Drinking Hole") == B
    assert [club.figure(gang, "reputation") for gang in (A, B, C)] == [2, 3, 2]


def test_a_third_gang_loses_the_stakes_reputation_once_however_often_it_is_amended():
    club = Dominion(held={B: "Drinking Hole"})
    first = club.fight(A, B, stake="Drinking Hole")
    club.fight(C, A, stake="Drinking Hole")
    club.do(C, "enter_figures", reputation=1).amend(first, B, holder=B)
    assert club.do(C, "enter_figures", reputation=4).amend(first, B).figure(C, "reputation") == 4


def test_a_stake_lost_and_won_back_has_changed_hands():
    club = Dominion()
    first = club.fight(A, B, stake="Tunnels")
    club.fight(C, A, stake="Tunnels")
    club.fight(A, C, stake="Tunnels")
    assert "Conflict" in club.amend(first, B).latest()
    assert club.holder("Tunnels") == A


def test_moving_a_stake_voids_an_open_battle_for_it_and_says_so():
    club = Dominion()
    first = club.fight(A, B, stake="Tunnels")
    later = club.arrange(C, A, stake="Tunnels")
    assert later in club.amend(first, A, sides={A: {"out_of_action": 2}}).state.open
    assert "Conflict: Tunnels is at stake again" in club.amend(first, B).latest()
    assert (club.holder("Tunnels"), club.state.closed[later].stage) == (B, "void")


def test_nothing_is_handed_to_a_gang_that_has_left():
    club = Dominion().do(B, "describe_gang", real_dice=True)
    battle = club.fight(A, B, stake="Tunnels")
    club.arbitrate("set_presence", player=B, presence="retired")
    club.amend(battle, B, sides={B: {"captives": [{"name": "Vex"}]}})
    assert (club.holder("Tunnels"), club.state.captives, club.state.payouts) == (None, {}, ())


def test_dice_that_still_apply_are_kept_and_a_d3_is_not_a_d6():
    club = Dominion()
    battle = club.fight(A, B, scenario="The Trap", rolls=[2, 3, 1, 4, 1, 1, 5, 1, 1])
    club.amend(battle, B, rolls=[3, 6, 2])
    assert (club.figure(A, "credits"), club.figure(A, "reputation")) == (70, 2)
    assert (club.figure(B, "credits"), club.figure(B, "reputation")) == (110, 4)
    club.amend(battle, A)
    assert " on D" not in club.latest(), "going back rolls nothing"
    assert [club.figure(A, "credits"), club.figure(A, "reputation")] == [60, 5]


def test_only_the_extra_dice_are_rolled_when_more_are_due():
    club = Dominion()
    sides = {A: {"fuel_points": 2}}
    battle = club.fight(A, B, scenario="Fuel Hunt", sides=sides, rolls=[1, 2, 1, *HOME, *HOME])
    club.amend(battle, A, sides={A: {"fuel_points": 3}}, rolls=[3])
    assert club.lines(battle, A, "credits")["Fuel Hunt credits"] == 60


def test_a_card_and_a_pool_of_dice_are_kept_and_an_open_payout_is_replaced():
    club = Dominion(held={A: "Gambling Den, Collapsed Dome"})
    battle = club.fight(A, B)
    assert len(club.amend(battle, B).state.payouts) == 1
    club.do(A, "collect_income", battle=battle, earnings={"4": {"pool": 4}})
    credits = club.figure(A, "credits")
    club.amend(battle, A)
    assert (club.figure(A, "credits"), club.state.payouts) == (credits, ())


def test_credits_already_spent_are_not_paid_twice_or_owed():
    club = Dominion()
    battle = club.fight(A, B, sides={A: {"credits": 100}}, rolls=[*HOME, *HOME])
    club.do(A, "enter_figures", credits=0).amend(battle, A, sides={A: {"credits": 100}})
    assert club.figure(A, "credits") == 0
    club.amend(battle, A, sides={A: {"credits": 40}})
    assert club.figure(A, "credits") == 0
    assert "+60 credits (written off" in club.latest()


def test_what_was_written_off_is_not_charged_by_a_later_amendment():
    club = Dominion()
    battle = club.fight(A, B, sides={A: {"credits": 100}}, rolls=[*HOME, *HOME])
    club.do(A, "enter_figures", credits=0).amend(battle, A, sides={A: {"credits": 40}})
    club.do(A, "enter_figures", credits=500)
    for paid, credits in ((40, 500), (70, 500), (120, 520), (100, 500)):
        assert club.amend(battle, A, sides={A: {"credits": paid}}).figure(A, "credits") == credits


@pytest.mark.parametrize(("then", "now"), [(1, 5), (2, 4)])
def test_an_amendment_costs_only_the_reputation_that_the_gang_had_to_lose_at_the_time(then, now):
    club = Dominion().do(B, "enter_figures", reputation=then)
    battle = club.fight(A, B)
    club.do(B, "enter_figures", reputation=5).amend(battle, A, sides={B: {"reputation": -3}})
    assert club.figure(B, "reputation") == now


def test_amending_a_failed_rescue_leaves_alone_a_captive_taken_since():
    club = Dominion()
    club.capture(B, A)
    earlier = club.arrange(B, A)
    club.do(A, "attempt_rescue", captive="1").do(B, "accept_challenge", battle="3")
    club.do(A, "report_battle", battle="3", winner=B)
    club.do(
        B, "report_battle", battle=earlier, winner=B, sides={B: {"captives": [{"name": "Nix"}]}}
    )
    assert [c.abandoned for c in club.amend("3", A).state.captives.values()] == [True, False]


def test_income_collected_after_an_amendment_first_covers_what_it_wrote_off():
    club = Dominion(pool="Bone Shrine").do(A, "describe_gang", real_dice=True)
    battle = club.fight(A, B, stake="Bone Shrine", winner=B, sides={A: {"credits": 20}})
    club.do(A, "collect_income", battle=battle, earnings={"1": {"dice": [6]}})
    club.do(A, "enter_figures", credits=0).amend(battle, A)
    club.do(A, "collect_income", battle=battle, earnings={"3": {"dice": [3, 3]}})
    assert club.figure(A, "credits") == 60 + 30 - (20 + 60)
    assert "-80 credits (set against what was written off)" in club.latest()
    club.amend(battle, B, sides={A: {"credits": 30}})
    assert club.figure(A, "credits") == 10


def test_a_rating_given_since_the_battle_stands():
    club = Dominion()
    battle = club.fight(A, B, sides={A: {"rating": 1100}, B: {"rating": 900}})
    club.do(A, "enter_figures", rating=1300)
    club.amend(battle, A, sides={A: {"rating": 1150}, B: {"rating": 950}})
    assert (club.figure(A, "rating"), club.figure(B, "rating")) == (1300, 950)


def test_a_captive_who_was_never_taken_goes_home_and_one_already_sold_is_a_conflict():
    club = Dominion()
    taken = [{"name": "Vex", "cost": 100}, {"name": "Nix"}, {"name": "Pip", "cost": 10}]
    battle = club.fight(A, B, sides={A: {"captives": taken}})
    club.do(B, "waive_rescue", captive="1").do(A, "sell_captive", captive="1")
    club.amend(battle, A, sides={A: {"captives": [{"name": "Pip", "cost": 80}]}})
    assert "Conflict: Vex of Brass is no longer held" in club.latest()
    assert "Nix of Brass was not, after all, taken by Ash." in club.latest()
    assert [(c.id, c.cost) for c in club.state.captives.values()] == [("3", 80)]


def test_a_captive_released_since_is_not_taken_again():
    club = Dominion()
    club.do(A, "release_captive", captive=club.capture(A, B))
    club.arbitrate("amend_result", **form(club, "1").body({"winner": B}))
    assert not club.state.captives


def test_a_captive_added_after_downtime_has_already_come_home():
    club = Dominion(cycle=3)
    battle = club.fight(A, B)
    club.close().amend(battle, A, sides={A: {"captives": [{"name": "Vex", "cost": 100}]}})
    assert not club.state.captives
    assert club.latest().endswith("In all: Ash +50 credits.")


def test_a_rescue_reported_wrongly_puts_the_captive_back():
    club = Dominion()
    captive = club.capture(B, A)
    club.do(A, "attempt_rescue", captive=captive).do(B, "accept_challenge", battle="2")
    club.do(A, "report_battle", battle="2", winner=A, freed=[captive]).amend("2", B)
    assert club.state.captives[captive].abandoned
    assert [club.figure(gang, "reputation") for gang in (A, B)] == [2, 2]
    assert not club.amend("2", A, freed=[captive]).state.captives


def test_a_battle_that_was_never_played_is_amended_to_void():
    club = Dominion()
    sides = {A: {"captives": [{"name": "Vex"}], "rating": 1200}}
    battle = club.fight(A, B, scenario="The Trap", stake="Tunnels", sides=sides)
    club.amend(battle, "void")
    assert (club.holder("Tunnels"), club.state.captives) == (None, {})
    assert shown(club) == shown(Dominion())


def test_a_void_or_forfeited_battle_can_be_given_its_result_even_after_the_end():
    club = Dominion(cycle=7)
    void, forfeited = club.arrange(A, B, stake="Tunnels"), club.arrange(A, C, stake="Workshop")
    club.close(battles={forfeited: f"forfeit:{A}"}).amend(void, A).amend(forfeited, A)
    assert (club.holder("Tunnels"), club.holder("Workshop"), club.figure(A, "wins")) == (A, A, 2)


def test_only_the_arbitrator_amends_and_only_a_battle_that_has_ended():
    club = Dominion()
    body = {"battle": club.arrange(A, B), "winner": A, "reason": "Why not"}
    assert club.refused(ARBITRATOR, "amend_result", **body).code == "no_result"
    assert club.refused(A, "amend_result", **body).code == "forbidden"


captives = st.fixed_dictionaries(
    {"name": st.sampled_from(["Vex", "Nix", "Pip"]), "cost": st.just(100)}
)
side_reports = st.fixed_dictionaries(
    {},
    optional={
        "bottled": st.booleans(),
        "relic_defiled": st.booleans(),
        "out_of_action": st.integers(0, 5),
        "fuel_points": st.integers(0, 3),
        "lost": st.integers(0, 2),
        "credits": st.integers(0, 200),
        "reputation": st.integers(-6, 3),
        "rating": st.integers(900, 1500),
        "captives": st.lists(captives, max_size=3, unique_by=lambda taken: taken["name"]),
    },
)
reports = st.fixed_dictionaries(
    {
        "winner": st.sampled_from([A, B, "draw"]),
        "sides": st.fixed_dictionaries({A: side_reports, B: side_reports}),
    }
)
battles = st.fixed_dictionaries(
    {
        "scenario": st.sampled_from(["Border Dispute", "Fuel Hunt", "The Trap", "Settlement Raid"]),
        "stake": st.sampled_from([None, "Bone Shrine", "Corpse Farm", "Gambling Den"]),
    }
)


def played(battle, report, *amendments):
    gangs = [{"name": "Ash", "faction": "Cawdor"}, "Brass", "Cinder"]
    club = Dominion(gangs, held={A: "Refuse Drift", B: "Bone Shrine, Gambling Den"}, pool="10D")
    club.dice = SteadyDice()
    club.fight(A, B, **battle, **report)
    for amendment in [*amendments, None]:
        for payout in club.state.payouts:
            club.do(payout.gang, "collect_income", battle="1")
        if amendment:
            club.amend("1", **amendment)
    return club


@settings(max_examples=100)
@given(battles, st.lists(reports, min_size=1, max_size=2), reports)
def test_amending_the_latest_result_is_the_same_as_reporting_it_rightly(battle, wrong, right):
    amended, reported = played(battle, *wrong, right), played(battle, right)
    assert shown(amended) == shown(reported)
    assert ledger(amended, "1") == ledger(reported, "1")


@given(st.lists(st.integers(0, 5), min_size=2, max_size=3))
def test_amending_the_caskets_is_the_same_as_reporting_them_rightly(opened):
    battle = {"scenario": "Smash & Grab", "stake": "Bone Shrine"}
    reports = [{"winner": A, "caskets": caskets} for caskets in opened]
    amended, reported = played(battle, *reports), played(battle, reports[-1])
    assert (shown(amended), ledger(amended, "1")) == (shown(reported), ledger(reported, "1"))


def test_an_amended_battles_ledger_has_the_territorys_reputation_though_it_has_passed_on():
    club = Dominion(held={B: "Drinking Hole"})
    battle = club.fight(A, B, stake="Drinking Hole")
    club.fight(C, A, stake="Drinking Hole")
    club.amend(battle, A, sides={A: {"out_of_action": 1}})
    lines = [club.lines(battle, gang, "reputation").get("territory") for gang in (A, B)]
    assert (lines, [club.figure(gang, "reputation") for gang in (A, B, C)]) == ([1, -1], [2, 2, 3])


@given(battles, reports)
def test_the_form_is_filled_in_with_the_whole_present_result(battle, report):
    club = played(battle, report)
    before, was = shown(club), club.state.closed["1"].result
    club.arbitrate("amend_result", **form(club, "1").body())
    now = club.state.closed["1"].result
    assert [now.side(gang) for gang in (A, B)] == [was.side(gang) for gang in (A, B)]
    assert (replace(now, sides=was.sides), shown(club)) == (was, before)
    assert club.latest().endswith("In all: no figure changes.")


def test_c12_an_amendment_pays_by_the_tables_and_boons_of_the_time():
    club = Dominion(held={A: "Bone Shrine, Old Ruins, Mine Workings, Workshop"})
    club.do(A, "put_to_work", captive=club.capture(A, B))
    battle = club.fight(A, B, scenario="The Trap")
    club.do(A, "release_captive", captive="1").do(A, "enter_figures", dome_runners=3)
    club.do(A, "describe_gang", faction="Cawdor", outlaw=True)
    scenarios = [{"name": scenario.name} for scenario in club.state.tables.scenarios]
    club.arbitrate("change_tables", tables={"scenarios": scenarios, "home": "Wastes"})
    assert club.amend(battle, A).latest().endswith("In all: no figure changes.")


def test_a_captive_given_to_the_wrong_captor_stays_captured_when_that_is_put_right():
    club = Dominion().do(C, "list_fighter", name="Vex")
    taken = {"captives": [{"name": "Vex", "owner": C}]}
    club.amend(club.fight(A, B, C, sides={A: taken}), A, sides={B: taken})
    assert [captive.captor for captive in club.state.captives.values()] == [B]
    assert club.state.gangs[C].fighters[0].condition == "captured"
