"""Names that look like markup, formulas or anything else show as they were typed."""

import csv
import json
import re
from contextlib import suppress
from functools import cache
from html.parser import HTMLParser
from io import StringIO
from random import Random

import pytest
from icalendar import Calendar

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.input.shapes import shape_of
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import installed, rule_set
from arbitrator.forecast.bots import due_moves
from arbitrator.formats.campaigns import archive_writer
from arbitrator.testing.playouts import played, viewers
from tests.club import MONDAY
from tests.remote import HOST_KEY, Remote
from tests.server import environment, run
from tests.visitor import crawl, visitor

pytestmark = pytest.mark.once

# Each starts and ends with a mark, so a page that changes one in any way leaves a mark behind.
MARK = "Zq"
NAMES = [
    "Zq</textarea><x-evil a='1'>&amp; Zq",
    '=Zq"x-evil="1";@SUM(A1),{{7*7}}%s\\ Zq',
    "Zq<csrf><nonce> Zq",
    "Zq 🎲👩‍🔬 אש 12 نار Zq",
]
TITLE = "Zq</title>[b]<x-evil><csrf>\"'🎲; אש Zq"
TEXT = 'Zq<x-evil b="\'"><nonce>{0} 🎲 Zq'
GAMES = [rules.id for rules in installed()]


def typed_in(action):
    """Its body, with TEXT wherever there is room for free text."""
    shapes = [(f, shape_of(action.command, f.name).schema) for f in action.fields]
    free = [f.name for f, schema in shapes if "maxLength" in schema and not f.choices]
    return action.body(dict.fromkeys(free, TEXT)) if free else None


@cache
def exports(game):
    """A campaign soon after its start and at its end. Every form has been sent TEXT."""
    random, tried, history = Random(1), {"rename", "add_player", "undo"}, []
    players = [{"name": name, "player": TEXT} for name in NAMES]
    campaign = Campaign.found(rule_set(game), Charter(TITLE, players), MONDAY, Dice(random))
    while due := list(due_moves(campaign)):
        viewer, action = random.choice(due)
        history.append(campaign := played(campaign, viewer, action.body(), random))
        for viewer in viewers(campaign) if len(history) < 40 else ():
            for action in campaign.actions(viewer):
                if action.type not in tried and (body := typed_in(action)):
                    tried.add(action.type)
                    with suppress(Refusal):
                        after = played(campaign, viewer, body, random)
                        campaign = campaign if after.state.status == "finished" else after
    return [
        b"".join(archive_writer.lines(archive_writer.Archive(each)))
        for each in (history[len(history) // 3], campaign)
    ]


class Shown(HTMLParser):
    """The text of a page, and that of each attribute."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.text = [], ""
        self.feed(html)
        self.texts.append(self.text)

    def handle_starttag(self, tag, attrs):
        assert not {"x-evil", "csrf", "nonce"} & {tag, *dict(attrs)}, self.get_starttag_text()
        self.texts += [value for _, value in attrs if value]

    def handle_data(self, data):
        self.text += data


def spoilt(*texts):
    """Whatever is left of a name that is not whole."""
    found = []
    for text in texts:
        for name in (*NAMES, TITLE, TEXT):
            text = text.replace(name, "").replace(json.dumps(name, ensure_ascii=False), "")
            text = text.replace(json.dumps(name), "")
        text = re.sub(rf"{MARK}.{{0,20}}…", "", text)  # A label on a map may be cut short.
        found += re.findall(rf"(?i).{{0,30}}\b{MARK}\b.{{0,50}}", text)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_page_shows_them_as_typed(http, game):
    faults = {}
    for export in exports(game):
        club, browser = Remote.imported(http, export), visitor()
        mover = next(iter(club.view()["awaited"]), "1")
        for key in (HOST_KEY, club.keys["arbitrator"], club.keys[mover]):
            browser.enter(key)
        pages = crawl(browser, club.home)
        pages |= {url: browser.get(url) for url in ("/", f"/host/{club.id}/", f"{club.home}join/")}
        standings = Shown(pages["home"].text).text + Shown(pages["people/"].text).text
        assert all(name in standings for name in (TITLE, *NAMES))
        for kind, page in pages.items():
            if "html" in page.raise_for_status().headers["Content-Type"]:
                faults[kind] = faults.get(kind) or spoilt(*Shown(page.text).texts)
    assert {kind: found[0] for kind, found in faults.items() if found} == {}


@pytest.mark.parametrize("game", GAMES)
def test_the_api_the_log_and_the_exports_give_them_as_typed(http, game):
    club = Remote.imported(http, exports(game)[-1])
    view = Remote.imported(http, club.export()).view("1")
    assert (view["name"], [player["name"] for player in view["players"]]) == (TITLE, NAMES)
    lines, cursor = [], {}
    while cursor.get("before", True):
        page = club.get("1", f"{club.api}/log", **cursor).json()
        lines, cursor = lines + [each["text"] for each in page["entries"]], {"before": page["next"]}
    assert all(name in " ".join(lines) for name in (*NAMES, TEXT))
    summary = club.get("1", f"{club.api}/summary").json()["text"]
    calendar = Calendar.from_ical(club.get("1", f"{club.api}/calendar.ics").content)
    events = [str(event["summary"]) for event in calendar.walk("VEVENT")]
    assert not spoilt(*lines, summary, *events)
    sheet = club.get("1", f"{club.api}/standings.csv").content.decode("utf-8-sig")
    cells = {row["Name"] for row in csv.DictReader(StringIO(sheet))}
    as_text = "'" + NAMES[1].replace(";@", ";'@")  # A spreadsheet would run it otherwise.
    assert cells == {NAMES[0], as_text, *NAMES[2:]}


def test_forms_take_them_as_typed_and_give_them_back_when_refused(http):
    club = Remote(http, players=["Ash", "Bone"])
    http.enter(club.keys["1"])
    for name in NAMES:
        http.submit(f"{club.home}player/1/", "rename", name=name).raise_for_status()
        assert club.view()["players"][0]["name"] == name
        refused = http.submit(f"{club.home}player/1/", "rename", name="Bone", player=name)
        assert (refused.status_code, name in Shown(refused.text).texts) == (409, True)


def test_the_command_line_prints_them_as_typed_or_as_nearly_as_the_terminal_can(tmp_path):
    (file := tmp_path / "export").write_bytes(exports("nest")[0])
    assert run("import", file, data=tmp_path).returncode == 0
    assert run("list", data=tmp_path).stdout.endswith(f"  {TITLE}\n")
    narrow = environment(ARBITRATOR_DATA=str(tmp_path), PYTHONIOENCODING="cp1252")
    assert run("list", env=narrow).stdout.endswith(TITLE.encode("ascii", "replace").decode() + "\n")
    assert json.loads(run("list", "--json", env=narrow).stdout)[0]["name"] == TITLE
