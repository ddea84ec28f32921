"""Every kind of page, in both themes and at 320 px, as axe-core and a colour-blind eye see it."""

import re
from functools import partial
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from coloraide import Color

from arbitrator.engine.campaign import Charter
from arbitrator.engine.seats import SPECTATOR
from arbitrator.forecast.bots import due_moves
from arbitrator.forecast.report import forecast
from arbitrator.forecast.runs import runner
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.testing.playouts import positions
from arbitrator.web.drawing.heraldry import COLOURS
from arbitrator.web.screens import forecasts
from tests.remote import HOST_KEY, Remote
from tests.visitor import crawl

AUDITOR = Path(__file__).with_name("auditor.js").read_text()
THEMES = ("dark", "light")
VISIONS = ("protan", "deutan", "tritan")
PLAINLY_DIFFERENT = 10
"""In CIEDE2000, where about 2 can just be noticed."""

NAMES = ["Ash", "The Most Honourable and Unreasonably Long Company of Sump Street", "W" * 30]
SIDES = ["archeo-hunter", "malstrain", "archeo-hunter"]
PLAYERS = [{"name": name} for name in NAMES]
CHARTERS = {
    "dominion": Charter("The Sump", PLAYERS, {"occupation_cycles": 2, "takeover_cycles": 1}),
    "underhells": Charter(
        "Secundus", [each | {"allegiance": side} for each, side in zip(PLAYERS, SIDES, strict=True)]
    ),
    "nest": Charter("The vents", [each | {"rating": 400} for each in PLAYERS]),
    "dallaran": Charter("The crusade", PLAYERS, {"latest_final_round": 6}),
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
        self.page, self.http = phone.page, http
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
                for sheet in set(self.page.evaluate("auditor.sheets()")) - self.seen:
                    self.seen.add(sheet)
                    self.page.evaluate("auditor.raise", sheet)
                    self.look(sheet)

    def look(self, where):
        """Only colours differ between the themes."""
        found = self.page.evaluate("auditor.overflow()") + self.page.evaluate("auditor.structure()")
        for theme in THEMES:
            self.page.emulate_media(color_scheme=theme)
            found += [f"{theme}: {each}" for each in self.page.evaluate("auditor.contrast()")]
        self.faults += [f"{where} ({self.page.title()}): {fault}" for fault in found]

    def open(self, campaign):
        """Store it, and become an arbitrator who also plays the seat that is awaited."""
        made = campaigns.adopt(campaign, Submission.by(), player_keys=True)
        seat = next(iter(campaign.view(SPECTATOR).awaited), "1")
        self.hold(made.keys.players[seat], made.keys.arbitrator)
        return f"/c/{made.id}/"


@pytest.fixture
def audit(phone, http, monkeypatch):
    """Pages come from this process, where dice are seeded, and their styles from the server."""

    def at_once(target, args, daemon):
        return SimpleNamespace(start=partial(target, *args))

    with runner(1) as run:
        monkeypatch.setattr(forecasts, "Thread", at_once)
        monkeypatch.setattr(
            forecasts, "run_in_subprocess", lambda plan, aim: forecast(plan, 5, 0, run)
        )
        # A saved chronicle carries its own stylesheet, which the policy for pages would block.
        yield Audit(phone(width=320, bypass_csp=True), http)


def in_the_thick_of_it(campaign):
    view = campaign.view(SPECTATOR)
    return getattr(view.board, "monsters", None) or (
        view.round >= 2 and getattr(view.board, "battles", None)
    )


def test_no_page_has_a_serious_fault_or_scrolls_sideways(audit):
    for game, charter in CHARTERS.items():
        played = list(positions(game, charter, seed=0))
        by_what_is_due = {frozenset(a.type for _, a in due_moves(each)): each for each in played}
        for campaign in by_what_is_due.values():
            audit.visit("home", audit.http.get(audit.open(campaign)))
        for campaign in (played[0], next(filter(in_the_thick_of_it, played)), played[-1]):
            home = audit.open(campaign)
            audit.http.get(f"{home}forecast/")
            for kind, answer in crawl(audit.http, home).items():
                audit.visit(kind, answer)

    api = Remote(audit.http, "dominion", NAMES)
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
    assert found == ["sideways", "button-name", "light: color-contrast"]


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
