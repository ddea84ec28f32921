"""Five players play from the draft to the finale on their phones. The first also arbitrates."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from playwright.sync_api import expect

from tests.dallaran.cluster import FACTIONS
from tests.remote import Remote

PLAYERS = [{"name": faction, "painted": 50 * n} for n, faction in enumerate(FACTIONS)]


def planet(phone, name):
    """Tap a planet on the map, which opens its sheet."""
    phone.page.get_by_role("link", name=re.compile(f"^{name},")).click()
    return phone.page.get_by_role("dialog")


class Evening:
    def __init__(self, live, phone):
        # 10 for painting and 10 planets in round 1; two more planets in round 2 end the rounds.
        self.api = Remote(live, "dallaran", PLAYERS, settings={"threshold": 22})
        self.phones = {seat: phone().enter(key) for seat, key in self.api.players.items()}
        self.arbitrator = self.phones["1"].enter(self.api.keys["arbitrator"])
        self.in_hand = None
        for each in self.phones.values():
            each.pocket()

    def __getitem__(self, seat):
        """That player's phone, at the home page. The one that was in use is put away."""
        if self.in_hand:
            self.in_hand.pocket()
        self.in_hand = self.phones[seat]
        self.phones[seat].page.goto(self.api.home)
        assert not self.phones[seat].scrolls_sideways()
        return self.phones[seat]

    def tap_planet(self, seat, verb, name):
        self.phones[seat].tap(f"{verb} {name}", planet(self[seat], name))

    def report(self, seat, winner):
        form = self[seat].form("report_battle")
        form.get_by_label(f"{winner} won").check()
        self.phones[seat].tap("Report the result", form)

    def close_round(self):
        self["1"].tap("Close round")
        while joker := list(self.api.view()["awaited"]) * bool(self.api.view()["board"]["joker"]):
            self[joker[0]].tap("Draw again")

    def cards(self, seat):
        """As much of each name as the map is sure to show: it cuts a long one short."""
        planets = self.api.view(seat)["board"]["planets"]
        return {each["card"][:18] for each in planets if each["card"] and not each["public"]}


def test_five_players_play_from_the_draft_to_the_finale(live, phone):
    club = Evening(live, phone)
    expect(club["1"].page.locator("#outlook")).to_contain_text("Round 1 can deal only 10 cards")
    club.arbitrator.tap("Start with 5 players")
    homes = dict(zip("12345", ["Cinderfall", "Harrow", "Ossuary", "Quillon", "Pyre"], strict=True))
    for seat in club.api.view()["board"]["to_pick"]:
        club.tap_planet(seat, "Start on", homes[seat])

    # Round 1: everyone explores. The arbitrator orders last, and has learnt nothing by then.
    club.tap_planet("2", "Explore", "Wrack")
    for seat, name in zip("2345", ["Vesper", "Sable", "Marrow", "Umbral"], strict=True):
        club.tap_planet(seat, "Explore", name)
    own = club.phones["5"].page
    expect(own.get_by_text("You will explore Umbral")).to_be_hidden()
    own.get_by_text("Your order and cards").click()
    expect(own.get_by_text("You will explore Umbral")).to_be_visible()
    assert "planet/" not in own.url
    for screen in ("", "secrets/", "log/", "desk/", "?for=5", "secrets/?for=5"):
        assert "explore Umbral" not in club.arbitrator.fetch(club.api.home + screen)
    club.in_hand = None  # This phone stays awake.
    club.tap_planet("1", "Explore", "Tallow")
    expect(own.locator(".arrow.explore")).to_have_count(5)  # By itself, with no reload.
    club.phones["5"].pocket()
    club.close_round()
    assert len(cards := club.cards("2")) == 2
    for screen in ("", "log/", "desk/", "?for=2", "planet/a2/", "planet/a2/?for=2", "round/1/"):
        shown = club.arbitrator.fetch(club.api.home + screen)
        assert not any(card in shown for card in cards)
    shown = club.phones["2"].fetch(club.api.home)
    assert all(card in shown for card in cards)

    # Round 2: an invasion meets a new HQ, two explore, and one of those raids.
    club.tap_planet("1", "Build your HQ on", "Cinderfall")
    club.tap_planet("2", "Invade", "Cinderfall")
    club.tap_planet("3", "Explore", "Threnody")
    club.tap_planet("4", "Explore", "Lantern")
    club["5"].tap("Hold")
    club["1"].tap("Fight Chaos for Cinderfall")
    club["2"].tap("Roll for the mission")
    briefing = club.phones["2"].page.locator(".briefing")
    expect(briefing).to_contain_text("4 extra Command Points")
    expect(briefing.get_by_text("The planet’s effect")).to_be_visible()
    club.report("2", "Chaos")
    for seat, choice in zip("345", ["Raid", "Raid", "Do not raid"], strict=True):
        club[seat].tap(club.phones[seat].page.get_by_role("button", name=choice, exact=True))
    club.report("4", "Tyranid")
    club.close_round()

    page = club["3"].page
    page.get_by_role("link", name="Rounds").click()
    expect(page.locator(".account")).to_contain_text("The HQ on Cinderfall fell, but Eldar kept")
    page.get_by_role("link", name="Round 1", exact=True).click()
    expect(page.locator(".account")).to_contain_text("Chaos took Vesper unopposed.")

    club["1"].tap("Go to the final battle")
    expect(club["4"].page.get_by_text("Your secret objective")).to_be_visible()
    club.report("5", "Imperium")
    expect(club["2"].page.get_by_text("Imperium won the final battle").first).to_be_visible()
    assert len(club.api.view()["board"]["objectives"]) == 5


def test_five_orders_sent_at_the_same_moment_all_count(live):
    api = Remote(live, "dallaran", PLAYERS).play(until=lambda view: view["phase"] == "maneuver")
    free = [each["id"] for each in api.view()["board"]["planets"] if not each["holder"]]
    targets, together = dict(zip(api.players, free, strict=False)), Barrier(5)

    def send(seat):
        together.wait()
        return api.post(seat, {"type": "give_order", "order": "explore", "planet": targets[seat]})

    with ThreadPoolExecutor(5) as pool:
        assert [answer.status_code for answer in pool.map(send, targets)] == [200] * 5
    moves = api.view()["board"]["moves"]
    assert {move["seat"]: move["order"]["planet"] for move in moves} == targets
    assert len(moves) == 5
