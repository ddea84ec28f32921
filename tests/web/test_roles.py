"""Who may do what: every route and method, tried with every kind of key.

A route, a method or a screen that is missing from these tables fails a test.
"""

import json
import re
from io import BytesIO
from typing import Any, NamedTuple

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver
from msgspec.structs import replace

from arbitrator.engine.registry import installed
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.store.access import keys
from arbitrator.store.access.keys import Submission
from arbitrator.store.catalogue import campaigns
from arbitrator.web.game_pages import pages_of
from arbitrator.web.screens import SHARED, forecasts
from tests.club import Club
from tests.dallaran.cluster import three_armies
from tests.imports import files
from tests.nest.table import Table
from tests.remote import HOST_KEY, bearer

HOST, DESK, PLAYER = {"host"}, {"arbitrator"}, {"player"}
PLAYERS = {"player", "rival"}
READERS = {"arbitrator", *PLAYERS, "spectator"}
KEY_HOLDERS = {"host", *READERS, "invitation", "feed", "outsider"}
"""The outsider is the arbitrator of another campaign."""
KEYLESS = {"revoked", "nobody"}
ANYONE = KEY_HOLDERS | KEYLESS
METHODS = ("GET", "POST", "PUT", "DELETE")


class Door(NamedTuple):
    """A request, those who are let in, and their status. Seat 1 is the player's."""

    method: str
    route: str
    who: set[str]
    status: int = 200
    body: Any = None
    query: str = ""
    game: str = "dominion"
    subject: str = ""
    screen: str = ""

    def __str__(self):
        return " ".join(filter(None, (self.method, self.game, self.screen or self.route)))


def move(actor, command):
    return {"_as": actor, "_fixed": json.dumps(command)}


C, API = "c/<campaign_id>/", "api/v1/campaigns/<campaign_id>"
RENAME = {"type": "rename", "name": "Ashen"}
ANNOUNCE = {"type": "announce", "text": "News"}
AMEND = {"type": "amend_result", "battle": "1", "winner": "2", "reason": "Misreported"}
FOUND = {"ruleset": "dominion", "name": "New", "players": [{"name": "Ash"}]}
SHEET, GANG = b"Name\nAsh\nBone\n", files.yaktribe()
FROM_SHEET = "ruleset=dominion&name=New"

PAGES = [
    *(Door(method, "healthz", ANYONE) for method in METHODS),
    Door("GET", "", ANYONE),
    Door("GET", "enter", KEY_HOLDERS - {"feed"}, query="key=<key>"),
    Door("POST", "enter", KEY_HOLDERS - {"feed"}, 303, {"key": "<key>"}),
    Door("GET", "calendar.ics", {"feed"}, query="key=<key>"),
    Door("GET", "new/<ruleset>/", HOST),
    Door("POST", "new/<ruleset>/", HOST, 303, {"_name": "New", "_players": "Ash"}),
    Door("GET", "import", HOST),
    Door("POST", "import", HOST, 200, SHEET),
    Door("GET", "host/<campaign_id>/", HOST),
    Door("POST", "host/<campaign_id>/", HOST, 303, {"_do": "recover"}),
    Door("POST", "host/<campaign_id>/", HOST, 200, {"_do": "delete", "name": "Club night"}),
    Door("GET", C, READERS),
    Door("GET", C, DESK, query="for=1"),
    Door("POST", C, PLAYER, 303, move("player:1", RENAME)),
    Door("POST", C, DESK, 303, move("arbitrator:1", RENAME)),
    Door("POST", C, DESK, 303, move("arbitrator:", ANNOUNCE)),
    Door("POST", C, set(), 303, move("player:1", ANNOUNCE)),
    Door("GET", C + "join/", {"arbitrator", "invitation"}),
    Door("POST", C + "join/", {"arbitrator", "invitation"}, 303, {"_seat": "3"}),
    Door("POST", C + "join/", {"arbitrator", "invitation"}, 303, {"name": "Dust"}),
    Door("GET", C + "people/", DESK),
    Door("POST", C + "people/", DESK, 200, {"_do": "deputy", "name": "A deputy"}),
    Door("POST", C + "people/", DESK, 303, {"_do": "free:1"}),
    Door("GET", C + "me/", READERS),
    Door("POST", C + "me/", PLAYER, 200, {"_do": "device:1"}),
    Door("POST", C + "me/", PLAYER, 303, {"_do": "use:1"}),
    Door("POST", C + "me/", READERS, 303, {"_do": "leave"}),
    Door("GET", C + "roster/", PLAYERS),
    Door("GET", C + "roster/", DESK, query="for=1"),
    Door("POST", C + "roster/", PLAYERS, 200, GANG),
    # A damaged roster, which only the seat's holder gets as far as being told about.
    Door("POST", C + "roster/", PLAYER, 400, {"_as": "player:1", "_roster": "{"}),
    Door("GET", C + "pack/", DESK),
    Door("POST", C + "pack/", DESK, 200, {"text": 'ruleset = "dominion"'}),
    Door("GET", C + "share/", READERS),
    Door("POST", C + "share/", DESK, 303, {"_do": "renew"}),
    Door("POST", C + "export/", HOST | DESK),
    Door("GET", C + "download/", READERS),
    Door("GET", C + "rules.toml", READERS),
    Door("GET", C + "calendar.ics", READERS),
    Door("GET", C + "<name>.csv", READERS),
    Door("GET", C + "print/cards/", READERS),
    Door("GET", C + "print/battles/", READERS),
    Door("GET", C + "print/poster/", DESK),
    Door("GET", C + "<screen>/<subject>/", READERS, 404, game="nest", screen="battle", subject="1"),
    # That battle is no nest game.
    *(Door(method, C + "nest/<battle>/", READERS, 404) for method in METHODS),
]

CALLS = [
    *(Door(method, "api/v1/", ANYONE, 404) for method in METHODS),
    *(Door(method, "api/v1/openapi.json", ANYONE) for method in METHODS),
    Door("GET", "api/v1/campaigns", HOST),
    Door("POST", "api/v1/campaigns", HOST, 201, FOUND),
    Door("POST", "api/v1/import", HOST, 201, SHEET, FROM_SHEET),
    Door("POST", "api/v1/previews/import", HOST, 200, SHEET, FROM_SHEET),
    Door("POST", "api/v1/previews/players", KEY_HOLDERS, 200, SHEET),
    Door("POST", "api/v1/previews/roster", KEY_HOLDERS, 200, GANG),
    Door("GET", API, READERS),
    Door("GET", API, DESK, query="acting_for=1"),
    Door("DELETE", API, HOST),
    Door("GET", API + "/actions", READERS),
    Door("GET", API + "/actions", DESK, query="acting_for=1"),
    Door("GET", API + "/log", READERS),
    Door("POST", API + "/commands", PLAYERS, 200, RENAME),
    Door("POST", API + "/commands", DESK, 200, RENAME | {"acting_for": "1"}),
    Door("POST", API + "/commands", DESK, 200, ANNOUNCE),
    Door("POST", API + "/previews", DESK, 200, AMEND),
    Door("POST", API + "/keys", DESK, 201, {"role": "player", "player": "1"}),
    Door("POST", API + "/keys", DESK, 201, {"role": "arbitrator"}),
    Door("POST", API + "/roster", PLAYERS, 200, GANG),
    Door("POST", API + "/roster", DESK, 200, GANG, "acting_for=1"),
    Door("POST", API + "/export", HOST | DESK),
    Door("GET", API + "/standings.csv", READERS),
    Door("GET", API + "/battles.csv", READERS),
    Door("GET", API + "/calendar.ics", READERS),
    Door("GET", API + "/summary", READERS),
    Door("GET", API + "/webhook", DESK),
    Door("PUT", API + "/webhook", DESK, 400, {"url": "not an address"}),
    Door("DELETE", API + "/webhook", DESK, 204),
]

_EVERY_GAMES = (
    "home standings announcements log why/1 player/1 rules desk forecast wall chronicle results"
)
SCREENS = {
    "dominion": f"{_EVERY_GAMES} battle/1 battles territory/1 map",
    "underhells": f"{_EVERY_GAMES} battle/1 battles descent points/1",
    "nest": f"{_EVERY_GAMES} crews layout cards print",
    "dallaran": f"{_EVERY_GAMES} round planet/a1 battle/2-1 secrets",
}
"""With a subject, where one is needed. All but the desk are open to any reader."""


def screen_doors():
    for game, screens in SCREENS.items():
        for screen, _, subject in (each.partition("/") for each in screens.split()):
            route = C + "<screen>/" + "<subject>/" * bool(subject)
            place = {"game": game, "screen": screen, "subject": subject}
            yield Door("GET", route, DESK if screen == "desk" else READERS, **place)
            if game == "dominion" or screen not in SHARED:
                yield Door("POST", route, PLAYER, 303, move("player:1", RENAME), **place)


DOORS = [*PAGES, *CALLS, *screen_doors()]


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def under_way(game):
    """A campaign in which each screen has something to show."""
    if game == "nest":
        return Table(gangs=3).campaign
    if game == "dallaran":
        return three_armies().orders("invade b1").fight("b1").campaign
    club = Club(game, ["Ash", "Bone", "Cog"]).do(ARBITRATOR, "start")
    club.do(ARBITRATOR, "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    return club.do("1", "report_battle", battle="1", winner="1").campaign


class Building:
    """A stored campaign, and a key of each kind to try on its doors."""

    def __init__(self, game):
        campaign = under_way(game)
        made, other = (
            campaigns.adopt(campaign, Submission.by(), player_keys=True) for _ in range(2)
        )
        self.id, self.client = made.id, Client()
        self.keys = {
            "host": keys.set_host_key(HOST_KEY),
            "arbitrator": made.keys.arbitrator,
            "player": made.keys.players["1"],
            "rival": made.keys.players["2"],
            "spectator": made.keys.spectator,
            "invitation": made.keys.invitation,
            "feed": keys.share(made.id, "feed", keys.fresh()),
            "outsider": other.keys.arbitrator,
            "revoked": keys.issue(keys.fresh(), "arbitrator", made.id, label="Dismissed"),
            "nobody": "",
        }
        keys.revoke(keys.live(made.id, "arbitrator").filter(label="Dismissed"))

    def knock(self, door, who):
        """The answer, and whether anything was written. All of it is then taken back."""
        key = self.keys[who]
        blanks = {"campaign_id": self.id, "ruleset": door.game, "name": "standings", "battle": "1"}
        blanks |= {"key": key, "screen": door.screen, "subject": door.subject}
        url = re.sub(r"<(\w+)>", lambda blank: blanks[blank[1]], f"/{door.route}?{door.query}")
        self.client.cookies.clear()
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            answer = self._send(door, url, key)
            answer.getvalue()
            transaction.set_rollback(True)
        statements = (query["sql"] for query in queries)
        changes = (sql for sql in statements if re.match("INSERT|UPDATE|DELETE", sql))
        return answer, any('SET "used"' not in sql for sql in changes)

    def _send(self, door, url, key):
        """The API takes a bearer key and JSON, and a page takes a cookie and a form."""
        body, headers = door.body or {}, {}
        if door.route.startswith("api/"):
            headers = bearer(key) if key else {}
        else:
            self.client.cookies["arbitrator"] = key
        if isinstance(body, bytes):
            return self.client.post(url, {"file": BytesIO(body)}, headers=headers)
        if door.method == "POST" and not door.route.startswith("api/"):
            return self.client.post(url, {n: v.replace("<key>", key) for n, v in body.items()})
        content = json.dumps(body) if body else ""
        return self.client.generic(door.method, url, content, "application/json", headers=headers)


@pytest.fixture(autouse=True)
def _contained(db, settings, tmp_path, monkeypatch):
    settings.SITE = replace(settings.SITE, folder=str(tmp_path))
    monkeypatch.setattr(forecasts, "_ask", lambda *_: None)  # It would start a process.


def turned_away(door, who, answer):
    """Whether this is the right refusal: 401 with no key that works, and otherwise 403."""
    if who in KEYLESS or "<key>" in str((door.query, door.body)):
        return answer.status_code == 401
    if who == "invitation" and answer.status_code == 303:
        return answer["Location"].split("?")[0].endswith("/join/")
    return answer.status_code == 403


def faults(building, door):
    for who in sorted(ANYONE):
        answer, wrote = building.knock(door, who)
        if who in door.who:
            right = answer.status_code == door.status
        else:
            inside = who in READERS | {"invitation"}
            shown = not inside and b"Club night" in answer.getvalue()
            right = turned_away(door, who, answer) and not wrote and not shown
        if not right:
            yield f"{door} {door.query} {str(door.body)[:70]}: {who} got {answer.status_code}"


def test_every_route_and_every_screen_is_in_the_tables():
    assert {door.route for door in DOORS} == set(routes())
    assert {(door.game, door.screen) for door in DOORS if door.screen} == {
        (rules.id, screen)
        for rules in installed()
        for screen in (*SHARED, *pages_of(rules.id).screens)
    }


@pytest.mark.parametrize("game", SCREENS)
def test_each_door_lets_in_those_whom_it_should_and_turns_the_rest_away_empty_handed(game):
    building = Building(game)
    assert [f for door in DOORS if door.game == game for f in faults(building, door)] == []


def test_a_method_that_is_not_in_the_tables_is_refused():
    building, listed = Building("dominion"), {(door.method, door.route) for door in DOORS}
    answers = {
        (method, door.route, who): building.knock(door._replace(method=method, body=None), who)[0]
        for door in {d.route: d for d in DOORS if d.game == "dominion"}.values()
        for method in METHODS
        for who in ("host", "arbitrator")
        if (method, door.route) not in listed
    }
    assert [tried for tried, answer in answers.items() if answer.status_code != 405] == []
