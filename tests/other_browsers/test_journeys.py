"""A stretch of each game. One phone is passed round, or the other players use the API."""

from tests.dallaran.cluster import FACTIONS
from tests.remote import HOST_KEY, Remote


def fill_in_a_new_game(host, game, players):
    host.enter(HOST_KEY)
    host.open(f"/new/{game}/")
    host.fill("Who is playing?", players)


def join(phone, invitation, name):
    phone.enter(invitation)
    phone.follow(name)
    return phone.put_down()


def challenge(phone):
    """From the list, for the first territory and of the first opponent."""
    phone.touch("Or pick from a list")
    phone.touch("", "[name=opponent]")
    phone.touch("", "[name=stake]")
    phone.touch("Scenario and dice")
    phone.fill("Real dice", "4 4")  # The Trap
    phone.tap("Issue a challenge")


def report(phone, result):
    phone.touch(result)
    phone.tap("Report the result")


def reveal(phone):
    phone.touch("Reveal blip")
    phone.tap("Over 12″ from the nest")
    if phone.sees("", ".picks button"):
        phone.tap("", ".picks button")


def explore(phone, planet):
    phone.touch(f"{planet},")
    phone.tap(f"Explore {planet}", "dialog.sheet button")


def test_a_dominion_campaign_is_founded_joined_and_played_through_a_cycle(phone):
    fill_in_a_new_game(phone, "dominion", "Ash, Escher\nBone, Goliath")
    phone.fill("Name", "The Sump Wars")
    phone.follow("Found the campaign")
    invitation = phone.value("The invitation link").partition("key=")[2]
    arbitrator = phone.put_down()
    players = {name: join(phone, invitation, name) for name in ("Ash", "Bone")}

    phone.pick_up(arbitrator)
    phone.tap("Start with 2 players")
    challenger = players.pop(phone.text("#awaited .chip"))
    [challenged] = players.values()

    phone.pick_up(challenger)
    challenge(phone)
    phone.pick_up(challenged)
    phone.tap("Accept the challenge")
    report(phone, "Ash won")
    phone.wait_for("Ash beat Bone")
    phone.tap("Pass for now")

    phone.pick_up(arbitrator)
    phone.tap("Close cycle")

    assert phone.text(".when").startswith("Cycle 2")


def test_an_underhells_battle_is_fought_among_roaming_horrors(phone, live):
    club = Remote(live, "underhells", ["Ash", "Bone"])
    club.do("arbitrator", "start")
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="Zone Exploration")

    phone.enter(club.keys["1"])
    phone.follow("Open the battle sheet")
    phone.tap("Roll for a Roaming Horror")
    phone.wait_for("Roll 1", ".sighting")
    report(phone, "Ash won")

    assert club.log()[0].startswith("Ash beat Bone")
    assert "Zone Exploration victory" in phone.text(".ledger")


def test_a_nest_is_played_from_the_deal_to_the_rewards(phone):
    fill_in_a_new_game(phone, "nest", "Red, 300")
    phone.follow("Deal the game")
    phone.tap("Start round 1")
    phone.touch("Reach the nest")
    phone.tap("Leader")
    phone.tap("End phase")
    phone.wait_for("Move the blips")
    phone.tap("Start round 2")

    while phone.sees("Reveal blip"):
        reveal(phone)
    while phone.sees("Kill"):
        phone.touch("Kill")
        phone.tap("Leader")
    phone.tap("End the game")
    phone.tap("Work out the rewards")

    assert phone.text("h1") == "Red won"


def test_a_dallaran_round_is_ordered_through_the_planet_sheet_and_closed(phone, live):
    club = Remote(live, "dallaran", FACTIONS[:2])
    club.play(until=lambda view: view["phase"] == "maneuver")
    planets = club.view()["board"]["planets"]
    first, second, *_ = [each["name"] for each in planets if not each["holder"]]

    phone.enter(club.keys["1"])
    explore(phone, first)
    phone.wait_for("Your order is sealed")
    phone.enter(club.keys["2"])
    explore(phone, second)
    phone.enter(club.keys["arbitrator"])
    phone.tap("Close round")

    holders = {each["name"]: each["holder"] for each in club.view()["board"]["planets"]}
    assert (holders[first], holders[second]) == ("1", "2")
    assert phone.text(".toast").startswith("Round 1 closed")
