"""Every kind of page, in both themes and at 320 px, as axe-core and a colour-blind eye see it."""

import re
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from coloraide import Color

from arbitrator.web.heraldry import COLOURS
from tests.remote import HOST_KEY, Remote
from tests.server import client
from tests.visitor import Visitor, crawl

AUDITOR = Path(__file__).with_name("auditor.js").read_text()
THEMES = ("dark", "light")
VISIONS = ("protan", "deutan", "tritan")
PLAINLY_DIFFERENT = 10
"""In CIEDE2000, where about 2 can just be noticed."""

NAMES = ["Ash", "The Most Honourable and Unreasonably Long Company of Sump Street", "W" * 30]
SIDES = ["archeo-hunter", "malstrain", "archeo-hunter"]
CHARTERS = {
    "dominion": (NAMES, {"occupation_cycles": 2, "takeover_cycles": 1}),
    "underhells": ([{"name": n, "allegiance": s} for n, s in zip(NAMES, SIDES, strict=True)], {}),
    "nest": ([{"name": name, "rating": 400} for name in NAMES], {}),
    "dallaran": (NAMES, {"latest_final_round": 4}),
}


class Makings(HTMLParser):
    """The kinds of element in a page. One player's colour is as good as another's."""

    def __init__(self, html):
        super().__init__()
        self.kinds = set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.kinds.add((tag, re.sub(r"\d+", "", attrs.get("class") or ""), attrs.get("type")))


class Audit:
    """It looks at each kind of page once, and again if it holds an element not yet seen."""

    def __init__(self, phone, http):
        self.phone, self.page, self.http = phone, phone.page, http
        self.seen, self.faults = set(), []
        self.page.goto("/")
        self.page.add_script_tag(content=Axe().axe_script + AUDITOR)

    def hold(self, *keys):
        self.http.cookies.clear()
        for key in keys:
            self.http.enter(key)

    def visit(self, kind, answer):
        if "html" in answer.headers["Content-Type"]:
            makings = Makings(answer.text).kinds | {kind}
            if not makings <= self.seen:
                self.seen |= makings
                self.page.evaluate("auditor.show", answer.text)
                self.look(answer.url.path)
                for sheet in self.page.evaluate("auditor.sheets()"):
                    self.page.evaluate("auditor.raise", sheet)
                    self.look(sheet)

    def look(self, where):
        """Only colours differ between the themes."""
        found = ["It scrolls sideways"] * self.phone.scrolls_sideways()
        found += self.page.evaluate("auditor.structure()")
        for theme in THEMES:
            self.page.emulate_media(color_scheme=theme)
            found += [f"{theme}: {each}" for each in self.page.evaluate("auditor.contrast()")]
        self.faults += [f"{where} ({self.page.title()}): {fault}" for fault in found]

    def play(self, api, until):
        """Watch the home page as bots play on, and then go everywhere that links lead."""
        api.play(until=lambda view: self.visit("home", self.http.get(api.home)) or until(view))
        for kind, answer in crawl(self.http, api.home).items():
            self.visit(kind, answer)


@pytest.fixture
def audit(phone, server):
    # A saved chronicle carries its own stylesheet, which the policy for pages would block.
    with client(server.url, Visitor, follow_redirects=True) as http:
        yield Audit(phone(width=320, bypass_csp=True), http)


def in_the_thick_of_it(view):
    board = view["board"]
    return board.get("monsters") or (view["round"] >= 2 and board.get("battles"))


def test_no_page_has_a_serious_fault_or_scrolls_sideways(audit, live):
    for game, (players, settings) in CHARTERS.items():
        api = Remote(live, game, players, settings=settings)
        audit.hold(api.keys["1"], api.keys["arbitrator"])
        for until in (lambda view: True, in_the_thick_of_it, lambda view: False):
            audit.play(api, until)
        assert api.view()["status"] == "finished"

    api = Remote(live, "dominion", NAMES)
    audit.hold()
    for url in ("/", "/nowhere/", api.home, "/enter?key=lost", f"/enter?key={api.keys['1']}"):
        audit.visit(url, audit.http.get(url))
    audit.visit("join", audit.http.enter(api.keys["invitation"]))
    audit.hold(HOST_KEY)
    for url in ("/", "/import", f"/host/{api.id}/", *(f"/new/{game}/" for game in CHARTERS)):
        audit.visit(url.replace("dominion", ""), audit.http.get(url))
    audit.visit("refused", audit.http.press("/new/dominion/", _name=""))
    assert not audit.faults, "\n".join(audit.faults)


def test_the_audit_finds_faults_that_are_put_in(audit):
    faulty = """<button></button><p style="width: 400px">Wide</p>
    <details><summary>Folded</summary><p style="color: #ddd">Pale</p></details></main>"""
    page = audit.http.get("/")
    audit.visit("index", page)
    assert not audit.faults
    html = page.text.replace("</main>", faulty)
    audit.visit("index", httpx.Response(200, html=html, request=page.request))
    found = [fault.partition("): ")[2].partition(" <")[0] for fault in audit.faults]
    assert found == ["It scrolls sideways", "button-name", "light: color-contrast"]


def alike(colours):
    """The pairs that a dichromat might confuse, by the model of Brettel, Viénot and Mollon."""
    return [
        (vision, one, other)
        for vision in VISIONS
        for one, other in combinations(colours, 2)
        if seen(one, vision).delta_e(seen(other, vision), method="2000") < PLAINLY_DIFFERENT
    ]


def seen(colour, vision):
    return Color(colour).filter(vision, method="brettel").clip()


def test_players_colours_stay_apart_with_colour_blindness(phone):
    page = phone().page
    page.goto("/")
    colour = """(name) => getComputedStyle(
      Object.assign(document.body, { className: name })).getPropertyValue("--c")"""
    for theme in THEMES:
        page.emulate_media(color_scheme=theme)
        assert not alike([page.evaluate(colour, f"p{number}") for number in range(COLOURS)])
    assert alike(["#d62728", "#2ca02c"]) == [("deutan", "#d62728", "#2ca02c")]
