"""D2: what each gang counts as is known or asked for, and always shown."""

from html import unescape

import pytest
from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.dominion.rules.houses import HouseRecognised
from tests.club import Club
from tests.dominion.club import A, Dominion
from tests.remote import Remote
from tests.visitor import visitor


def gangs(faction):
    return [{"name": "Ash", "faction": faction}, {"name": "Brass"}]


@pytest.mark.parametrize(
    ("typed", "house"),
    [
        ("GSC", "Orlock"),
        ("Genestealers", "Orlock"),
        ("gene-stealer cults", "Orlock"),
        ("Chaos Cult", "Cawdor"),
        ("Helot Cult", "Cawdor"),
        ("Redemptionists", "Cawdor"),
        ("Corpse Grinders", "Corpse Grinder Cult"),
        ("The Goliath gang", "Goliath"),
        ("House of Chains", "Goliath"),
        ("House Van-Saar (HoA)", "Van Saar"),
        ("Enforcers", "no House"),
        ("Squats", "no House"),
        ("Nomads", "no House"),
        ("Venator Gang", "no House"),
        ("", "no House"),
    ],
)
def test_the_usual_spellings_are_known(typed, house):
    view = Club("dominion", gangs(typed)).view()
    assert (view.counts_as(A), view.board.house_doubts) == (house, {})


@pytest.mark.parametrize(
    ("typed", "likely"),
    [("Golaith", "Goliath"), ("Corrupted Escher", "Escher"), ("Sump Pirates", None)],
)
def test_an_unknown_type_is_pointed_out_until_the_arbitrator_rules(typed, likely):
    club = Club("dominion", gangs(typed))
    doubt = club.view().board.house_doubts[A]
    assert doubt.likely_type == likely
    assert doubt.sentence.startswith(f"“{typed}” is not a known gang type, and counts as no House.")
    club.do(ARBITRATOR, "count_as_house", gang=A, house="no House")
    assert club.view().board.house_doubts == {}


def test_every_type_that_is_offered_is_known():
    club = Club("dominion", gangs(""))
    [details] = club.offers(A, "describe_gang")
    offered = details.fields[0].suggestions
    assert {"Van Saar", "Helot Chaos Cult", "Palanite Enforcers"} < set(offered)
    assert [club.state.tables.gang_type(name) for name in offered] == offered


def test_importing_a_chaos_cult_costs_it_no_reputation():
    club = Dominion(gangs("Helot Chaos Cult"), held={A: "Bone Shrine"})
    assert club.figure(A, "reputation") == 4
    club.do(A, "import_gang", faction="Chaos Cult", rating=1100)
    assert (club.figure(A, "reputation"), club.view().counts_as(A)) == (4, "Cawdor")


def test_a_change_of_house_is_logged():
    club = Dominion(gangs("Cawdor"), held={A: "Bone Shrine"})
    club.do(A, "describe_gang", faction="Enforcers")
    assert "Ash now counts as no House." in club.latest()


def test_a_clubs_own_tables_come_before_the_usual_spellings():
    tables = {"counts_as": {"gsc": "Escher", "ogryns": "Goliath", "venators": "Delaque"}}
    players = [{"name": name, "faction": name} for name in ("GSC", "Ogryn", "Bounty Hunters")]
    houses = Club("dominion", players, tables=tables).view().board.houses
    assert list(houses.values()) == ["Escher", "Goliath", "Delaque"]


def test_one_spelling_cannot_stand_for_two_types():
    with pytest.raises(Malformed, match="more than one gang type or spelling called “Cult”"):
        Club("dominion", [], tables={"gang_types": {"Rats": ["cult"], "Cats": ["Cult"]}})


@pytest.mark.parametrize(
    ("who", "command", "body"),
    [(A, "describe_gang", {}), (ARBITRATOR, "count_as_house", {"gang": A, "house": "Orlock"})],
)
def test_a_house_recorded_before_its_spelling_was_known_stands_and_is_queried(who, command, body):
    club = Dominion(gangs("GSC"), cycle=None)
    founding = club.campaign.journal.history()[0]
    as_then = [
        replace(event, house="GSC") if event == HouseRecognised(A, "Orlock") else event
        for event in founding.events
    ]
    club.campaign = Campaign.replay(club.campaign.rules, [replace(founding, events=tuple(as_then))])
    club.arbitrate("enter_map", held={A: "Mine Workings"}).arbitrate("start")
    sentence = club.view().board.house_doubts[A].sentence
    assert sentence == "“GSC” should count as Orlock, but still counts as no House."
    assert club.figure(A, "reputation") == 2
    club.do(who, command, **body)
    assert (club.figure(A, "reputation"), club.view().board.house_doubts) == (4, {})


@pytest.mark.parametrize("who", ["1", "arbitrator"])
def test_a_slip_is_shown_to_the_player_and_the_arbitrator_and_one_tap_mends_it(http, who):
    club, browser = Remote(http, players=gangs("Golaith")), visitor()
    browser.enter(club.keys[who])
    for url in (club.home, f"{club.home}player/1/"):
        page = unescape(browser.get(url).text)
        assert "counts as no House. Is it Goliath?" in page
        assert "Is it Goliath?" not in club.get("2", url).text
    page = browser.submit(club.home, "describe_gang", faction="Goliath").text
    assert ("Which House?" in page, "· counts as Goliath" in page) == (False, True)
    assert "Counts as Goliath" in club.get("2", f"{club.home}player/1/").text
