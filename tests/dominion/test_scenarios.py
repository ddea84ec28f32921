import pytest

from tests.dominion.club import HOME, A, B, Dominion

DEFILED = {"relic_defiled": True}
BOTTLED = {B: {"bottled": True}}

# Scenario, winner, reports, dice, each side's credits, each side's change of Reputation.
REWARDS = [
    ("Border Dispute", A, {}, [6, 5], (60, 50), (0, 0)),
    ("Border Dispute", A, {B: DEFILED}, [3, 2, 6, 3], (60, 30), (3, -2)),
    ("Border Dispute", "draw", {A: DEFILED, B: DEFILED}, [1, 3], (10, 30), (0, 0)),
    ("Border Dispute", A, BOTTLED, [6, 5], (60, 50), (0, -1)),
    ("Fuel Hunt", A, {A: {"fuel_points": 2}, **BOTTLED}, [3, 2, 1], (50, 0), (1, -1)),
    ("Smash & Grab", A, {A: {"credits": 75}, **BOTTLED}, [3], (75, 0), (3, -1)),
    ("Settlement Raid", A, BOTTLED, [6, 3], (60, 15), (2, 0)),
    ("Settlement Raid", "draw", {}, [2, 3], (20, 30), (0, 0)),
    ("The Trap", A, BOTTLED, [6, 2, 3], (60, 30), (2, -1)),
    ("The Trap", "draw", {}, [6, 5], (60, 50), (0, 0)),
    ("Cargo Run", A, BOTTLED, [6, 5, 4, 3, 2], (180, 0), (2, -1)),
    ("Rescue Mission", A, BOTTLED, [], (0, 0), (0, -1)),
]


@pytest.mark.parametrize("row", REWARDS, ids=lambda row: row[0])
def test_each_scenario_pays_its_rewards(row):
    scenario, winner, sides, dice, credits, reputation = row
    club = Dominion([{"name": name, "reputation": 10} for name in ("Ash", "Brass")])
    club.fight(A, B, scenario=scenario, winner=winner, sides=sides, rolls=[*dice, *HOME, *HOME])
    assert tuple(club.figure(gang, "credits") - 10 for gang in (A, B)) == credits
    assert tuple(club.figure(gang, "reputation") - 10 for gang in (A, B)) == reputation


def test_the_challenger_attacks_where_there_are_roles():
    club = Dominion()
    for scenario in club.state.tables.scenarios:
        club.arrange(A, B, scenario=scenario.name)
    attackers = {battle.scenario: battle.attacker for battle in club.state.open.values()}
    assert {name for name, gang in attackers.items() if gang != A} == {
        "Border Dispute",
        "Fuel Hunt",
    }
    assert B not in attackers.values()


@pytest.mark.parametrize("scenario", ["Smash & Grab", "Cargo Run"])
def test_two_scenarios_cannot_be_drawn(scenario):
    club = Dominion()
    battle = club.arrange(A, B, scenario=scenario)
    assert club.refused(A, "report_battle", battle=battle, winner="draw").code == "no_draws"


@pytest.mark.parametrize(("mounted", "attacker"), [([A], B), ([B], A), ([A, B], A)])
def test_in_cargo_run_a_gang_that_alone_has_vehicles_defends(mounted, attacker):
    club = Dominion()
    for gang in mounted:
        club.do(gang, "describe_gang", vehicles=True)
    battle = club.arrange(A, B, scenario="Cargo Run")
    assert club.state.open[battle].attacker == attacker


@pytest.mark.parametrize(
    ("wish", "roll_off", "played"),
    [
        ("Cargo Run", [], "Cargo Run"),
        ("The Trap", [6, 1], "Cargo Run"),
        ("The Trap", [1, 6], "The Trap"),
    ],
)
def test_d9_players_who_want_different_battlefields_roll_off(wish, roll_off, played):
    club = Dominion()
    battle = club.challenge(A, B, "Tunnels", battlefield="Ash Wastes")
    club.do(B, "accept_challenge", battle=battle, scenario=wish, rolls=roll_off)
    assert club.state.open[battle].scenario == played
    assert ("Roll-off" in club.latest()) == bool(roll_off)


def test_d9_the_chooser_decides_the_battlefield():
    club = Dominion(held={A: "Wastes"})
    battle = club.challenge(A, B, "Tunnels", rolls=[1, 1], scenario="Fuel Hunt")
    club.do(B, "accept_challenge", battle=battle, scenario="The Trap")
    assert club.state.open[battle].scenario == "Fuel Hunt"


def test_a_club_without_vehicles_plays_only_in_the_underhive():
    club = Dominion(underhive_only=True, held={B: "Wastes"})
    club.challenge(A, B, "Tunnels", battlefield="Ash Wastes")
    club.challenge(B, A, "Workshop", rolls=[1, 1])
    options = [battle.options for battle in club.state.open.values()]
    assert options == [("The Trap",), ("Border Dispute", "Smash & Grab", "The Trap")]
