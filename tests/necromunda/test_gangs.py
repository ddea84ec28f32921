import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.dominion.club import HOME, A, B, Dominion

VEX = {"id": "901", "name": "Vex", "role": "Leader", "cost": 200, "xp": 4}
NIX = {"id": "902", "name": "Nix", "cost": 50}


def names(club):
    return [fighter.name for fighter in club.state.gangs[A].fighters]


def test_n1_a_new_gang_has_the_founding_budget_and_its_homes_reputation():
    club = Dominion(founding_budget=1250)
    assert [club.figure(A, name) for name in ("rating", "wealth", "reputation")] == [1250, 1250, 2]


def test_n1_payouts_and_territories_adjust_typed_figures_from_there():
    club = Dominion(pool="Drinking Hole").do(
        A, "enter_figures", credits=5, wealth=1500, reputation=7
    )
    assert club.latest() == "Ash entered credits 5, Wealth 1,500 and Reputation 7."
    club.fight(A, stake="Drinking Hole", rolls=HOME)
    assert [club.figure(A, name) for name in ("credits", "wealth", "reputation")] == [15, 1510, 8]


@pytest.mark.parametrize(
    ("typed", "wealth"),
    [
        ({"rating": 1250}, 1250),
        ({"rating": 900}, 900),
        ({"credits": 500}, 1500),
        ({"rating": 1250, "credits": 30}, 1280),
        ({"wealth": 900}, 1000),
        ({"wealth": 1100}, 1100),
    ],
)
def test_n1_wealth_follows_what_is_typed_and_income_adds_to_it(typed, wealth):
    club = Dominion(pool="Drinking Hole").do(A, "enter_figures", **typed)
    club.fight(A, stake="Drinking Hole", rolls=HOME)
    assert club.figure(A, "wealth") == wealth + 10


def test_n1_wealth_covers_a_reported_rating_until_the_report_is_amended():
    club = Dominion(pool="Drinking Hole")
    club.fight(A, stake="Drinking Hole", rolls=HOME, sides={A: {"rating": 1250}})
    assert club.figure(A, "wealth") == 1260
    club.arbitrate("amend_result", battle="1", winner=A, reason="That was not its rating")
    assert (club.figure(A, "rating"), club.figure(A, "wealth")) == (1000, 1010)


def test_an_import_sets_figures_and_details():
    club = Dominion(held={A: "Bone Shrine"})
    club.do(A, "import_gang", rating=1340, credits=25, reputation=6, faction="Cawdor", outlaw=True)
    assert [club.figure(A, name) for name in ("rating", "credits", "reputation")] == [1340, 25, 6]
    assert (club.view().board.houses[A], club.state.gangs[A].outlaw) == ("Cawdor", True)
    assert club.do(A, "import_gang", reputation=0).figure(A, "reputation") == 1


def test_a_second_import_matches_on_the_outside_id_and_spares_those_listed_by_hand():
    club = Dominion().do(A, "list_fighter", name="Hired Gun").do(A, "list_fighter", name="vex")
    club.do(A, "import_gang", fighters=[VEX, NIX])
    assert names(club) == ["Vex", "Nix", "Hired Gun"]
    recruit = {"id": "903", "name": "Pip"}
    club.do(A, "import_gang", fighters=[recruit, VEX | {"name": "Queen Vex", "xp": 9}])
    assert club.latest().endswith("which has 3 fighters. New: Pip. Gone: Nix.")
    vex = club.state.gangs[A].fighter_called("Queen Vex")
    assert (vex.id, vex.xp) == ("2", 9)


def test_an_import_leaves_a_captive_captured_under_their_new_name():
    club = Dominion().do(A, "import_gang", fighters=[VEX])
    captive = club.capture(B, A)
    club.do(A, "import_gang", fighters=[VEX | {"name": "Queen Vex"}])
    assert club.state.gangs[A].fighters[0].condition == "captured"
    assert club.state.captives[captive].name == "Queen Vex"


def test_imported_namesakes_can_each_be_edited_and_the_living_one_is_captured():
    club = Dominion().do(
        A, "import_gang", fighters=[VEX | {"condition": "dead"}, VEX | {"id": "7"}]
    )
    club.do(A, "list_fighter", fighter="2", name="Vex", xp=5).capture(B, A)
    listed = [(f.condition, f.outside_id) for f in club.state.gangs[A].fighters]
    assert listed == [("dead", "901"), ("captured", "7")]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "no_change"),
        ({"fighters": [VEX, VEX]}, "duplicate_fighter"),
        ({"fighters": [VEX | {"id": str(number)} for number in range(100)]}, "gang_full"),
    ],
)
def test_a_faulty_import_is_refused(body, code):
    club = Dominion().do(A, "list_fighter", name="Hired Gun")
    assert club.refused(A, "import_gang", **body).code == code


def test_a_tracked_resource_is_typed_by_players_and_adjusted_by_the_arbitrator():
    club = Dominion().arbitrate("track_resource", name="Meat")
    club.do(A, "enter_figures", resources={"Meat": 4})
    club.arbitrate("adjust", gang=A, figure="Meat", amount=-1, reason="Rats")
    assert (club.figure(A, "Meat"), club.view().figure_names["Meat"]) == (3, "Meat")
    assert club.refused(A, "enter_figures", resources={"wins": 9}).code == "unknown_figure"


@pytest.mark.parametrize("name", ["wins", "Gang Rating", "rated_in_cycle", "meat", "St. Bones"])
def test_a_resource_cannot_take_a_name_that_means_something_else(name):
    club = Dominion().arbitrate("track_resource", name="Meat")
    assert name in club.refused(ARBITRATOR, "track_resource", name=name).detail


def test_an_edit_keeps_what_it_leaves_out_and_clears_what_it_leaves_blank():
    club = Dominion([{"name": "Ash", "player": "Sam", "faction": "Escher"}, "Brass"])
    club.do(A, "describe_gang", link="https://example.org/ash").do(A, "describe_gang", outlaw=True)
    club.do(A, "list_fighter", name="Vex", role="Juve", cost=40).do(A, "rename", name="Ember")
    club.do(A, "list_fighter", fighter="1", name="Vex", xp=3, role=None)
    seat, gang = club.state.seats[A], club.state.gangs[A]
    assert (seat.player, seat.faction, gang.link) == ("Sam", "Escher", "https://example.org/ash")
    assert [(f.role, f.cost, f.xp) for f in gang.fighters] == [("", 40, 3)]
    assert club.do(A, "rename", name="Ember", player=None).state.seats[A].player == ""
