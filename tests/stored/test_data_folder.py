"""Version 1's data folder and its backup, opened by the real server on either database."""

import json
import shutil

import pytest

from tests.postgres import database_for
from tests.remote import Remote, bearer
from tests.server import client, query, run, serving
from tests.stored.frozen import LINKS, NAMES, V1, as_far_as, shown
from tests.visitor import Visitor, crawl

CAMPAIGNS = LINKS["campaigns"]
STORED = "SELECT campaign_id, number, stamp, events FROM entry WHERE format = 1 ORDER BY 1, 2"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The folder itself on SQLite. PostgreSQL is given its backup."""
    folder = tmp_path_factory.mktemp("version-1")
    if database_for(folder):
        assert run("restore", V1 / "backup.sqlite3", data=folder).returncode == 0
    else:
        shutil.copytree(V1 / "data", folder, dirs_exist_ok=True)
    # A host's link that has never been opened is replaced at each start, so say that it has.
    query(folder, "UPDATE access_key SET used = true WHERE role = 'host'")
    return folder


@pytest.fixture(scope="module")
def url(data):
    with serving(data, "--workers", "1", env={}) as server:
        yield server.url


@pytest.fixture
def http(url):
    with client(url, Visitor, follow_redirects=True) as visitor:
        yield visitor


def remote(http, name):
    club = Remote.__new__(Remote)
    keys = {**CAMPAIGNS[name], "players": dict(CAMPAIGNS[name]["players"])}
    club.http = http
    club.hold(keys.pop("id"), keys)
    return club


def whole_log(club):
    texts, query = [], {}
    while True:
        page = club.get("spectator", f"{club.api}/log", **query).json()
        texts += [entry["text"] for entry in page["entries"]]
        if not page["next"]:
            return texts[::-1]
        query = {"before": page["next"]}


def test_a_backup_is_restored_whole_and_every_hash_still_fits(tmp_path):
    assert run("restore", V1 / "backup.sqlite3", data=tmp_path).returncode == 0
    assert run("check", data=tmp_path).returncode == 0
    listed = json.loads(run("list", "--json", data=tmp_path).stdout)
    assert {each["id"] for each in listed} == {shown(name)["id"] for name in NAMES}


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_campaign_opens_to_its_old_keys_is_amended_and_plays_to_its_end(http, name):
    club, then = remote(http, name), shown(name)
    view = club.view()
    scores = {player["id"]: player["score"] for player in view["players"]}
    assert scores == {seat: player["score"] for seat, player in then["view"]["players"].items()}
    assert as_far_as(view["board"], then["view"]["board"]) == then["view"]["board"]
    assert whole_log(club) == then["log"]
    for offer in club.actions("deputy", "amend_result")[:1]:
        club.do("deputy", "amend_result", **offer["example"])
    assert club.play(for_everyone=True).view()["status"] == "finished"


def test_links_and_cookies_that_were_handed_out_still_work_and_a_stopped_one_does_not(http):
    keys = CAMPAIGNS["dominion-finished"]
    home = f"/c/{keys['id']}/"
    assert http.get(home, headers=bearer(keys["stopped"])).status_code == 401
    assert "BEGIN:VCALENDAR" in http.get("/calendar.ics", params={"key": keys["feed"]}).text
    for key in (keys["players"]["1"], keys["players"]["2"], keys["spectator"], keys["arbitrator"]):
        http.cookies.clear()
        assert http.enter(key).url.path == home
    http.cookies.clear()
    assert http.enter(keys["invitation"]).url.path == f"{home}join/"
    assert "Dominion finished" in http.enter(LINKS["host"]).text
    http.cookies.clear()
    cookie = {"Cookie": f"arbitrator={keys['players']['1']}:{keys['arbitrator']}"}
    assert http.get(f"{home}desk/", headers=cookie).status_code == 200


@pytest.mark.parametrize("name", [name for name in CAMPAIGNS if name.endswith("finished")])
def test_every_page_of_an_old_campaign_opens(http, name):
    keys = CAMPAIGNS[name]
    pages = crawl(http, f"/c/{keys['id']}/", headers=bearer(keys["arbitrator"]))
    assert {kind for kind, page in pages.items() if page.status_code != 200} == set()


def test_what_version_1_stored_is_never_rewritten(http, data, tmp_path):
    remote(http, "nest-finished").export()
    shutil.copytree(V1 / "data", tmp_path, dirs_exist_ok=True)
    assert sorted(query(data, STORED)) == sorted(query(tmp_path, STORED, url=""))
    assert query(data, "SELECT 1 FROM entry WHERE format = 2")
    assert run("check", data=data).returncode == 0
