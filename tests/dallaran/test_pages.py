import re
from itertools import permutations

import pytest

from arbitrator.engine.seats import ARBITRATOR, SPECTATOR, Viewer
from arbitrator.games.dallaran.web.arrows import route
from arbitrator.games.dallaran.web.starmap import chart
from arbitrator.testing.playouts import positions
from tests.club import Club
from tests.dallaran import test_conformance
from tests.dallaran.cluster import CHAOS, ELDAR, JOKER, TYRANID, Cluster, three_armies
from tests.remote import Remote
from tests.secrecy import served
from tests.visitor import visitor

pytestmark = pytest.mark.django_db


def pages(club, who):
    """By screen, as in "planet/a1"."""
    answers = served(club.campaign, Viewer(seat=who) if isinstance(who, str) else who)
    assert {status for status, *_ in answers.values()} == {200}
    return {"/".join(url.split("/")[3:]).strip("/"): text for url, (*_, text) in answers.items()}


def test_every_page_opens_in_every_phase_of_a_campaign_with_meddling():
    charter = test_conformance.TestDallaran.charter(4)
    played = (each for seed in (3, 4, 5) for each in positions("dallaran", charter, seed, 0.3))
    phases = {(campaign.state.status, campaign.state.phase): campaign for campaign in played}
    assert len(phases) == 7
    for number, campaign in enumerate(phases.values()):
        viewer = [ARBITRATOR, Viewer(seat=campaign.state.remaining[0])][number % 2]
        assert {status for status, *_ in served(campaign, viewer).values()} == {200}


def test_a_players_own_order_and_cards_appear_only_under_a_cover():
    club = three_armies({"a1": "Null Planet"}).order(ELDAR, "explore a2")
    for screen, text in pages(club, ELDAR).items():
        bare = re.sub(r'<details class="(cover|card" id="deck)".*?</details>', "", text, flags=re.S)
        bare = re.sub(r'<text class="note secret".*?</text>', "", bare)
        if text.startswith("<!doctype") and screen.split("/")[0] in (
            "",
            "secrets",
            "planet",
            "log",
        ):
            assert "Null Planet" not in bare, screen
            assert "explore Harrow" not in bare, screen


def test_the_private_page_has_cards_and_what_was_last_seen():
    club = three_armies({"a1": "Null Planet", "b1": "Ash Wastes"}).orders("invade b1").cede("b1")
    dossier = pages(club, CHAOS)["secrets"].partition('id="deck"')[0]
    assert "On Ossuary, last seen in round 2" in dossier
    assert "Null Planet" not in dossier


def test_a_briefing_names_the_opponent_mission_bonuses_and_effect():
    club = Cluster().under_way("a1", "b1+hq+shrine", "c1", cards={"b1": "Null Planet"})
    club.orders("invade b1").fight("b1").do(ELDAR, "roll_mission", battle="2-1", dice=[4])
    for seat in (ELDAR, TYRANID):
        briefing = pages(club, seat)["battle/2-1"]
        assert all(each in briefing for each in ("Chaos", "The Relic", "4 extra", "Leadership"))
        assert ("Deny the Witch" in briefing) == (seat == ELDAR)


def test_the_joker_takes_a_card_by_a_tap_on_its_planet():
    club = Cluster().under_way("a1", "a3", "c1", cards={"a3": "Null Planet"}).orders().close(JOKER)
    seen = pages(club, ELDAR)
    assert "Take the card of Vesper" in seen["planet/a3"]
    assert "Take the card" not in seen["planet/c1"]


def test_the_desk_shows_disputes_a_runaway_leader_and_what_was_looked_at():
    club = Cluster((0, 50)).under_way("a1 a2 a3 a4 a5", "b1", cards={"b1": "Null Planet"})
    club.orders("invade b1").fight("b1").report(ELDAR)
    club.do(CHAOS, "dispute_result", battle="2-1", reason="I won")
    club.do(ELDAR, "dispute_painted", player=CHAOS, reason="Only primed")
    assert "Null Planet" not in pages(club, ARBITRATOR)["desk"].partition("<h2>Tools")[0]
    desk = pages(club.do(ARBITRATOR, "look_at_secrets", player=CHAOS), ARBITRATOR)["desk"]
    for words in ("Disputed", "Only primed", "Give Chaos a planet", "Null Planet"):
        assert words in desk.partition("<h2>Tools")[0]


def test_an_order_can_be_given_without_scripts(http):
    api = Remote(http, "dallaran").play(until=lambda view: view["phase"] == "maneuver")
    free = next(each["id"] for each in api.view()["board"]["planets"] if not each["holder"])
    player = visitor()
    player.enter(api.keys["1"])
    assert "Ash sealed an order" in player.submit(f"{api.home}planet/{free}/", "give_order").text
    assert api.view("1")["board"]["dossier"]["order"] == {"kind": "explore", "planet": free}


@pytest.mark.parametrize("address", ["planet/z9", "battle/9-9", "round/9", "round/x", "battle"])
def test_what_does_not_exist_is_not_found(http, address):
    api = Remote(http, "dallaran")
    assert api.get("1", f"{api.home}{address}/").status_code == 404


def test_names_stay_text_on_the_map():
    club = three_armies().do(ARBITRATOR, "rename_planet", planet="a1", name='<b id="x">')
    club.do(ELDAR, "rename", name="<script>").orders("invade b1", "invade a1").fight("a1")
    for text in pages(club, CHAOS).values():
        if text.startswith("<!doctype"):
            assert '<b id="x">' not in text
            assert "<script>" not in text


@pytest.mark.parametrize("size", range(1, 9))
def test_the_planets_of_any_cluster_are_a_fingers_width_apart_and_on_the_map(size):
    systems = [{"name": s, "planets": [f"{s}{n}" for n in range(size)]} for s in "XY"]
    view = Club("dallaran", [], tables={"systems": systems}).view(SPECTATOR)
    sky = chart(view, view.now).sky
    assert all(30 < p.real < sky.width - 30 and 30 < p.imag < sky.height - 45 for p in sky.places)
    assert all(abs(p - q) > 62 for p in sky.places for q in sky.places if p != q)


def test_an_arrow_starts_from_a_planet_held_at_the_reveal_even_if_it_has_fallen():
    club = three_armies().orders("invade b1", "invade a1")
    before = chart(club.view(), club.view().now).arrows
    view = club.cede("a1").cede("b1").close().view()
    assert chart(view, view.rounds[2]).arrows == before
    assert len(before) == 2


def test_no_arrow_runs_through_a_third_planet():
    view = three_armies().view()
    sky = chart(view, view.now).sky
    routes = {ends: route(*ends, sky.bodies, sky.width) for ends in permutations(sky.places, 2)}
    for ends, each in routes.items():
        points = re.findall(r"(-?\d+),(-?\d+)", each.shaft)
        a, b, c, d = (complex(int(x), int(y)) for x, y in points)
        times = [(t / 40, 1 - t / 40) for t in range(41)]
        shaft = [u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d for t, u in times]
        assert min(abs(p - q) for p in shaft for q in sky.places if q not in ends) > 16


def test_the_arrows_of_a_mutual_invasion_keep_apart():
    view = Cluster((0, 50)).under_way("a1", "c2").orders("invade c2", "invade a1").view()
    there, back = (arrow.route.ends for arrow in chart(view, view.now).arrows)
    assert max(abs(there[planet] - back[planet]) for planet in there) > 0.6


def test_a_lone_raider_picks_a_target_with_one_button():
    club = three_armies().orders("invade b1").fight("b1").do(TYRANID, "decide_raid", raid=True)
    buttons = re.findall(r'<button name="\w+" value="(\d)">', pages(club, TYRANID)[""])
    assert buttons == [ELDAR, CHAOS]


def test_the_chronicle_and_a_past_round_follow_an_amendment(http):
    api = Remote(http, "dallaran", ["Eldar", "Chaos"])
    for planet, holder in (("a1", ELDAR), ("b1", CHAOS)):
        api.do("arbitrator", "adjust_planet", planet=planet, holder=holder, reason="On paper")
    api.do("arbitrator", "enter_cards", cards={"a1": "Null Planet", "b1": "Ash Wastes"})
    api.do("arbitrator", "start")
    for order in ({"order": "invade", "planet": "b1"}, {"order": "hold"}):
        api.do(ELDAR, "give_order", **order)
        api.do(CHAOS, "give_order", order="hold")
        api.do("arbitrator", "close_round")

    def page(address):
        return api.get("spectator", f"{api.home}{address}/").text

    def chaos_planets(address):
        return page(address).count('class="planet p1"')

    assert (chaos_planets("chronicle/1"), "Chaos: 1, 0, 0, 0." in page("chronicle")) == (0, True)
    api.do("arbitrator", "amend_result", battle="1-b1", winner=CHAOS, reason="It was fought")
    assert [chaos_planets(each) for each in ("chronicle/1", "chronicle/2", "round/1")] == [1, 1, 1]
    assert page("chronicle").count("Eldar: 1, 1, 1, 1. Chaos: 1, 1, 1, 1.") == 2
    assert "Scores: Eldar 1 and Chaos 1." in page("round/1")
    assert "<s>Chaos ceded Ossuary to Eldar.</s>" in page("round/1")


def test_the_chronicle_starts_from_the_first_planets(http):
    api = Remote(http, "dallaran", ["Eldar", "Chaos"])
    api.do("arbitrator", "start")
    assert api.get("1", f"{api.home}chronicle/").status_code == 200
    api.play(until=lambda view: view["phase"] == "maneuver")
    start = api.get("1", f"{api.home}chronicle/0/").text
    assert "At the start" in start
    assert len(re.findall(r'class="planet p\d"', start)) == 2


def test_home_tells_of_a_spoiled_order_and_keeps_the_reason_covered():
    club = three_armies().order(ELDAR, "explore a2").give("a2", CHAOS)
    bare, _, covered = pages(club, ELDAR)[""].partition('id="cover-spoiled"')
    assert "Change your order" in bare
    assert "cannot be explored" not in bare
    assert "Harrow is held, so it cannot be explored." in covered.partition("</details>")[0]


def test_the_forms_for_setting_a_holder_keep_the_buildings_unless_told_otherwise(http):
    api = Remote(http, "dallaran")
    api.do("arbitrator", "adjust_planet", planet="b1", holder="2", hq=True, reason="On paper")
    arbitrator = visitor()
    arbitrator.enter(api.keys["arbitrator"])
    assert 'name="hq" value="true" checked' in arbitrator.get(f"{api.home}planet/b1/").text
    values = {"planet": "b1", "holder": "2", "hq": "", "shrine": "true", "reason": "Forgotten"}
    arbitrator.submit(f"{api.home}desk/", "adjust_planet", **values)
    planet = next(each for each in api.view()["board"]["planets"] if each["id"] == "b1")
    assert (planet["hq"], planet["shrine"]) == (True, True)


def test_set_up_shows_what_each_army_counts_as_and_tells_one_whose_faction_is_unknown():
    armies = [{"name": "Ash", "faction": "Black Legion"}, {"name": "Bone", "faction": "Zoats"}]
    club = Club("dallaran", armies)
    assert "Black Legion, counts as Chaos" in pages(club, SPECTATOR)[""]
    told = ["“Zoats” is not a faction" in pages(club, who)[""] for who in ("1", "2", ARBITRATOR)]
    assert told == [False, True, True]
