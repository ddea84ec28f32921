"""Situations from real clubs, as the arbitrator meets them on a phone."""

import pytest
from playwright.sync_api import expect

from tests.remote import Remote


@pytest.fixture
def club(live):
    club = Remote(live, players=["Ash", "Bone", "Cog", "Dust", "Ember"])
    club.do("arbitrator", "redraw", cards="Tunnels, Wastes, Workshop, Needle Ways, Sludge Sea")
    club.do("arbitrator", "start")
    return club


@pytest.fixture
def desk(club, phone):
    arbitrator = phone().enter(club.keys["arbitrator"])
    arbitrator.page.get_by_role("link", name="Desk").click()
    return arbitrator


def holders(club):
    return [territory["holder"] for territory in club.view()["board"]["territories"]]


def fight(club, winner, loser, stake):
    club.do("arbitrator", "arrange_battle", gangs=[winner, loser], scenario="The Trap", stake=stake)
    battle = club.view()["board"]["battles"][0]["id"]
    club.do(winner, "report_battle", battle=battle, winner=winner)


def test_case_1_a_sixth_gang_joins_in_cycle_3(live, phone):
    club = Remote(
        live, players=["Ash", "Bone", "Cog", "Dust", "Ember"], settings={"occupation_cycles": 4}
    )
    for command in ("start", "close_cycle", "close_cycle"):
        club.do("arbitrator", command)
    desk = phone().enter(club.keys["arbitrator"])
    desk.page.goto(f"{club.home}desk/")
    form = desk.form("add_player")
    form.get_by_label("Name", exact=True).fill("Flint")
    form.locator("[name=grant]").fill("200")
    desk.tap("Add a player", form)
    desk.tap("Add 3 territories for the late joiner")
    assert "6" not in club.view()["board"]["order"]
    desk.tap(desk.form("close_cycle").get_by_role("button"))

    board = club.view()["board"]
    assert ("6" in board["order"], len(board["territories"])) == (True, 18)
    assert any("Flint" in line and "200 credits" in line for line in club.log())


def test_case_7_a_gang_quits_with_territories_a_captive_and_a_challenge(club, desk):
    first = club.view()["board"]["order"][0]
    other = "1" if first != "1" else "2"
    fight(club, first, other, "1")
    club.do("arbitrator", "arrange_battle", gangs=[first, other], scenario="The Trap", stake="2")
    taken = {first: {"captives": [{"name": "Vex", "cost": 80}]}}
    club.do(first, "report_battle", battle="2", winner=first, sides=taken)
    club.do(first, "issue_challenge", opponent=other, stake="3")

    desk.page.reload()
    tool = desk.page.locator("details", has=desk.page.get_by_text("Retire a player"))
    tool.locator("summary").click()
    tool.locator(f"input[value='{first}']").check()
    desk.tap("Retire a player", tool)

    board = club.view()["board"]
    assert (set(holders(club)), board["captives"], board["battles"]) == ({None}, [], [])
    desk.page.get_by_role("link", name="Battles").click()
    expect(desk.page.locator(".fixture")).to_have_count(3)


def test_case_9_an_old_result_proves_wrong_after_its_prize_has_moved_on(club, desk):
    club.do("arbitrator", "award_territory", territory="1", holder="2", reason="From last time")
    fight(club, "1", "2", "1")
    fight(club, "3", "1", "1")
    club.do("2", "dispute_result", battle="1", reason="We won that")

    desk.page.get_by_role("link", name="Amend it").click()
    form = desk.form("amend_result")
    form.get_by_label("Bone won").check()
    form.locator("[name=reason]").fill("The names were swapped")
    desk.tap("Preview the amendment")
    expect(desk.page.locator(".preview")).to_contain_text("Conflict")
    expect(desk.page.locator(".preview")).to_be_in_viewport()
    assert club.view()["board"]["gangs"]["1"]["figures"]["wins"] == 1
    desk.tap("Confirm the amendment")

    gangs = club.view()["board"]["gangs"]
    assert [gangs[gang]["figures"].get("wins", 0) for gang in "123"] == [0, 1, 1]
    assert holders(club)[0] == "3"


def test_case_11_the_arbitrator_plays_two_gangs_on_one_phone(club, desk):
    for name in ("Ash", "Bone"):
        desk.page.goto(f"{club.home}join/")
        desk.tap(name)
    seats = desk.page.get_by_label("Your seats")
    expect(seats.get_by_role("button", name="Bone")).to_have_attribute("aria-pressed", "true")
    desk.tap("Ash", seats)
    expect(seats.get_by_role("button", name="Ash")).to_have_attribute("aria-pressed", "true")

    desk.page.get_by_role("link", name="Desk").click()
    desk.page.get_by_role("link", name="Act for").click()
    desk.tap("Pass for now")
    assert "The arbitrator acted for" in club.log()[0]


def test_case_21_a_player_loses_their_phone(club, desk, phone):
    lost = phone().enter(club.keys["1"])
    desk.page.get_by_role("link", name="Links and seats").click()
    desk.page.locator("#seat1 summary").click()
    desk.tap("Free the seat")
    expect(lost.page.get_by_role("heading", name="You need a link")).to_be_visible()
    assert lost.page.goto(f"/enter?key={club.keys['1']}").status == 401

    new = phone().enter(club.keys["invitation"])
    new.tap("Ash")
    expect(new.page.get_by_role("navigation", name="Campaign")).to_be_visible()
    assert "claimed with a new link" in club.log()[0]
