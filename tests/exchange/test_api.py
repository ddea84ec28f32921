import json

import pytest

from arbitrator.engine import campaign
from tests.imports import files
from tests.remote import HOST_KEY, Remote, bearer

ARMY = files.zipped({"a.ros": files.battlescribe(files.army())})


def send(http, path, content=b"", key=HOST_KEY, nonce=None, **query):
    headers = bearer(key) | ({"Idempotency-Key": nonce} if nonce else {})
    return http.post(f"/api/v1/{path}", content=content, params=query, headers=headers)


def upload(club, who, content, **query):
    return send(club.http, f"campaigns/{club.id}/roster", content, club.keys[who], **query)


def view_of(http, made):
    made = made.raise_for_status().json()
    return http.get(
        f"/api/v1/campaigns/{made['id']}", headers=bearer(made["keys"]["spectator"])
    ).json()


def stored(http):
    return http.get("/api/v1/campaigns", headers=bearer(HOST_KEY)).json()


def test_a_gang_is_imported_and_a_later_file_updates_it(http):
    club = Remote(http)
    upload(club, "1", files.yaktribe()).raise_for_status()
    first = club.view()["board"]["gangs"]["1"]
    later = [files.ganger(904, "Newt"), files.ganger(902, "Old Snuff", 75, xp=3)]
    upload(club, "arbitrator", files.yaktribe(gangers=later, credits="-5"), acting_for="1")
    gang = club.view()["board"]["gangs"]["1"]
    assert (first["figures"]["rating"], first["figures"]["credits"], first["outlaw"]) == (
        1185,
        35,
        True,
    )
    assert [f["condition"] for f in first["fighters"]] == ["ready", "recovering", "dead"]
    fighters = {fighter["name"]: fighter for fighter in gang["fighters"]}
    assert (set(fighters), gang["figures"]["credits"]) == ({"Newt", "Old Snuff"}, 0)
    assert fighters["Old Snuff"]["id"] == first["fighters"][1]["id"]


def test_painted_units_are_picked_from_a_preview_and_declared(http):
    club = Remote(http, "dallaran")
    headers = bearer(club.keys["1"])
    preview = http.post("/api/v1/previews/roster", files={"file": ARMY}, headers=headers).json()
    picked = [unit["id"] for unit in preview["members"] if unit["name"] != "Shrine"]
    assert upload(club, "1", ARMY, painted=["99"]).status_code == 400
    upload(club, "1", ARMY, painted=picked).raise_for_status()
    assert club.view()["board"]["armies"]["1"]["painted"] == 290


def test_a_bad_roster_changes_nothing(http):
    club = Remote(http)
    before = club.view()
    answer = upload(club, "1", files.yaktribe()[:-9])
    assert (answer.status_code, answer.json()["code"], club.view()) == (400, "malformed", before)
    assert upload(Remote(http, "nest"), "1", files.yaktribe()).json()["code"] == "no_rosters"


def test_a_sign_up_sheet_founds_a_campaign_after_a_preview(http):
    sheet, choices = files.workbook(files.SIGN_UPS), {"ruleset": "dallaran", "name": "Spring"}
    assert send(http, "previews/players", sheet).json()["players"][0]["rating"] == 1250
    assert send(http, "previews/import", sheet, **choices).json()["players"][0] == "Iron Saints"
    assert "needs a game" in send(http, "import", sheet).json()["detail"]
    assert stored(http) == []
    view = view_of(http, send(http, "import", sheet, **choices))
    assert [(p["name"], p["player"]) for p in view["players"]][1] == ("Café Rats, Ltd", "Bo")


def test_a_munda_manager_campaign_goes_on_from_where_it_was(http):
    made = send(http, "import", files.munda_manager(), cycle=3)
    view = view_of(http, made)
    assert (view["name"], view["status"], view["round"]) == ("The Long Drip", "running", 3)
    holders = {each["name"]: each["holder"] for each in view["board"]["territories"]}
    assert holders == {"Slag Furnace": "1", "Old Ruins": "2", "Tunnels": None}
    wanted = {
        "rating": 1100,
        "wealth": 1190,
        "credits": 45,
        "reputation": 4,
        "battles": 2,
        "wins": 1,
    }
    assert view["board"]["gangs"]["1"]["figures"].items() >= wanted.items()
    assert "Late Shift" in made.json()["warnings"][0]


def test_an_underhells_campaign_with_namesakes_waits_in_set_up(http):
    about = {"campaign_name": "Down", "campaign_type_name": "Underhells Campaign"}
    twins = [{"gangs": [files.munda_gang("a", "Rats"), files.munda_gang("b", "rats")]}]
    view = view_of(http, send(http, "import", files.munda_manager(campaign=about, members=twins)))
    assert (view["ruleset"], view["status"]) == ("underhells", "setup")
    assert [player["name"] for player in view["players"]] == ["Rats", "rats (2)"]


def test_a_namesake_is_given_a_number_that_no_other_gang_has(http):
    gangs = [
        files.munda_gang(*each) for each in zip("abc", ["Rats (2)", "Rats", "Rats"], strict=True)
    ]
    about = {"campaign_name": "Down", "campaign_type_name": "Underhells Campaign"}
    file = files.munda_manager(campaign=about, members=[{"gangs": gangs}])
    players = view_of(http, send(http, "import", file))["players"]
    assert [player["name"] for player in players] == ["Rats (2)", "Rats", "Rats (3)"]


@pytest.mark.parametrize("game", ["dominion", "dallaran"])
def test_an_export_imports_to_the_same_views_under_new_keys(http, game):
    club = Remote(http, game).play(14)
    file = send(http, f"campaigns/{club.id}/export", key=club.keys["arbitrator"]).content
    assert "was downloaded" in club.log()[0]
    assert not any(key.encode() in file for key in (HOST_KEY, *club.keys.values()))
    made = send(http, "import", file, nonce="once").json()
    assert send(http, "import", file, nonce="once").json() == made
    keys = made["keys"] | made["keys"]["players"]
    for who in ("arbitrator", "spectator", *club.players):
        for part in ("", "/log", "/actions"):
            copy = http.get(f"/api/v1/campaigns/{made['id']}{part}", headers=bearer(keys[who]))
            assert copy.text.replace(made["id"], club.id) == club.get(who, club.api + part).text
        assert club.get(who, f"/api/v1/campaigns/{made['id']}").status_code == 403
    assert len(stored(http)) == 2


def test_a_campaign_whose_journal_is_full_can_still_be_exported(http, monkeypatch):
    club = Remote(http)
    monkeypatch.setattr(campaign, "MAX_EVENTS", 1)
    file = send(http, f"campaigns/{club.id}/export").raise_for_status().content
    assert json.loads(file.splitlines()[0])["entries"] == 1


def test_deleting_saves_a_copy_that_can_be_imported(http, data):
    club = Remote(http).play(4)
    before = club.view()
    saved = http.delete(club.api, headers=bearer(HOST_KEY)).json()["saved_as"]
    assert (stored(http), club.get("arbitrator", club.api).status_code) == ([], 401)
    again = view_of(http, send(http, "import", (data / saved).read_bytes()))
    assert again | {"id": club.id} == before


def test_nothing_is_deleted_if_the_copy_cannot_be_saved(http, data):
    club = Remote(http)
    (data / "deleted").write_text("a file in the folder's place")
    assert http.delete(club.api, headers=bearer(HOST_KEY)).json()["code"] == "not_saved"
    assert len(stored(http)) == 1


def test_the_feed_key_opens_the_calendar_and_nothing_else(http):
    club = Remote(http).play(1)
    address = club.get("1", f"{club.api}/summary").json()["calendar"]
    key = address.partition("key=")[2]
    feed = http.get("/calendar.ics", params={"key": key})
    assert feed.content == club.get("1", f"{club.api}/calendar.ics").content
    assert feed.headers["Content-Type"].startswith("text/calendar")
    for path in (club.api, f"{club.api}/standings.csv", club.home, f"{club.home}share/"):
        assert http.get(path, headers=bearer(key)).status_code == 403
    assert http.get("/calendar.ics", params={"key": club.keys["1"]}).status_code == 401
    http.enter(club.keys["arbitrator"])
    http.press(f"{club.home}share/", _do="renew")
    assert http.get("/calendar.ics", params={"key": key}).status_code == 401


READERS = {"arbitrator", "1", "spectator"}
ANY_KEY = READERS | {"host", "invitation", "stranger"}
ROUTES = {
    "POST /api/v1/previews/roster": ANY_KEY,
    "POST /api/v1/previews/players": ANY_KEY,
    "POST /api/v1/previews/import": {"host"},
    "POST /api/v1/import": {"host"},
    "POST {api}/roster": {"1"},
    "POST {api}/export": {"host", "arbitrator"},
    "GET {api}/standings.csv": READERS,
    "GET {api}/battles.csv": READERS,
    "GET {api}/calendar.ics": READERS,
    "GET {api}/summary": READERS,
    "GET {api}/webhook": {"arbitrator"},
    "PUT {api}/webhook": {"arbitrator"},
    "DELETE {api}/webhook": {"arbitrator"},
    "GET /import": {"host"},
    "GET {home}roster/": {"1"},
    "GET {home}roster/?for=2": {"arbitrator"},
    "GET {home}share/": READERS,
    "POST {home}share/": {"arbitrator"},
    "POST {home}export/": {"host", "arbitrator"},
    "GET {home}pack/": {"arbitrator"},
    "POST {home}pack/": {"arbitrator"},
    "GET {home}rules.toml": READERS,
    "GET {home}standings.csv": READERS,
    "GET {home}calendar.ics": READERS,
    "GET {home}print/cards/": READERS,
    "GET {home}print/battles/": READERS,
    "GET {home}print/poster/": {"arbitrator"},
    "DELETE {api}": {"host"},
}


def test_each_route_lets_in_only_those_that_it_is_for(http):
    club, token = Remote(http), "a" * 32
    keys = {who: club.keys[who] for who in (*READERS, "invitation")}
    keys |= {"stranger": Remote(http).keys["arbitrator"], "nobody": "no-such-key", "host": HOST_KEY}
    for route, allowed in ROUTES.items():
        method, path = route.format(api=club.api, home=club.home).split()
        body = b'{"url": "no"}' if "webhook" in path else files.yaktribe()
        for who, key in keys.items():
            headers = bearer(key) | {"X-CSRFToken": token, "Cookie": f"arbitrator_csrf={token}"}
            answer = http.request(
                method, path, content=body, headers=headers, follow_redirects=False
            )
            expected = (200, 204, 400) if who in allowed else (303, 401, 403)
            assert answer.status_code in expected, (route, who)
