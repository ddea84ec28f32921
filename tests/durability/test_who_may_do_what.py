"""Links, cookies and headers on the running server, reached directly and through nginx."""

import re
from contextlib import ExitStack
from html import unescape
from http.cookies import SimpleCookie
from subprocess import STDOUT
from types import SimpleNamespace

import httpx
import pytest

from tests.proxy import NAME, NGINX, OPENSSL, proxy
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import client, free_port, query, serving
from tests.visitor import Visitor, crawl, forms

pytestmark = pytest.mark.once
needs_nginx = pytest.mark.skipif(not (NGINX and OPENSSL), reason="This needs nginx and openssl.")
WAYS = ["direct", pytest.param("proxied", marks=needs_nginx)]


@pytest.fixture(scope="module", params=WAYS)
def site(request, tmp_path_factory):
    folder, proxied = tmp_path_factory.mktemp("site"), request.param == "proxied"
    public = ["--public-url", f"https://{NAME}"] if proxied else []
    with ExitStack() as stack:
        output = {"stdout": stack.enter_context((folder / "server.log").open("w"))}
        server = stack.enter_context(serving(folder / "data", *public, **output, stderr=STDOUT))
        url = public[1] if proxied else server.url
        way = stack.enter_context(proxy(folder, server.url)) if proxied else lambda: None

        def browser():
            options = {"headers": {"Origin": url}, "follow_redirects": True, "transport": way()}
            return stack.enter_context(client(url, Visitor, **options))

        yield SimpleNamespace(url=url, folder=folder, proxied=proxied, browser=browser)


@pytest.fixture
def club(site):
    return Remote(site.browser())


def entered(site, *keys):
    browser = site.browser()
    for key in keys:
        browser.enter(key).raise_for_status()
    return browser


def keys_on(page):
    return set(re.findall(r"/enter\?key=([\w-]+)", unescape(page.text)))


def test_a_link_shows_one_button_and_nothing_else_until_it_is_pressed(site, club):
    browser = site.browser()
    for key in [*club.keys.values(), HOST_KEY]:
        page = browser.get("/enter", params={"key": key})
        shown = page.text.partition('<div id="live">')[2]
        assert (shown.count("<button"), "Club night" in page.text) == (1, False)
    assert "arbitrator" not in browser.cookies
    assert str(browser.enter(club.keys["1"]).url) == site.url + club.home


def test_nothing_is_readable_without_a_key_to_that_campaign(site, club):
    pages = crawl(entered(site, club.keys["arbitrator"], club.keys["1"]), club.home)
    nobody, outsider = site.browser(), entered(site, Remote(club.http).keys["arbitrator"])
    assert len(pages) > 10
    for page in pages.values():
        assert [each.get(page.url).status_code for each in (nobody, outsider)] == [401, 403]
    assert club.id not in nobody.get("/").text + outsider.get("/").text


def test_cookies_are_private_last_a_year_and_are_secure_under_https(site, club):
    browser = site.browser()
    page = browser.get("/enter", params={"key": club.keys["1"]})
    pressed = browser.post("/enter", data=forms(page)[0], follow_redirects=False)
    jar = SimpleCookie()
    for answer in page, pressed:
        for header in answer.headers.get_list("Set-Cookie"):
            jar.load(header)
    assert set(jar) == {"arbitrator", "arbitrator_csrf"}
    for cookie in jar.values():
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
        assert bool(cookie["secure"]) == site.proxied
        assert int(cookie["max-age"]) >= 364 * 24 * 60 * 60


def test_every_kind_of_answer_has_the_strict_headers(site, club):
    for path in ("/", club.home, club.api, "/nowhere", "/enter", f"{club.home}people/"):
        headers = club.get("1", path).headers
        assert headers["Cache-Control"] == "private, no-cache"
        assert headers["Referrer-Policy"] == "strict-origin"
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; ")
        assert not re.search(r"unsafe|\*|http", headers["Content-Security-Policy"])


def test_a_post_needs_its_token_its_origin_and_its_seat_and_the_api_a_bearer_key(site, club):
    browser, url = entered(site, club.keys["1"]), f"{club.home}player/1/"
    form = next(f for f in forms(browser.get(url)) if '"rename"' in f.get("_fixed", ""))
    form["name"] = "Ashen"
    refused = [
        browser.post(url, data=form | {"csrfmiddlewaretoken": ""}),
        browser.post(url, data=form, headers={"Origin": "https://elsewhere.example"}),
        browser.post(url, data=form | {"_as": form["_as"].replace("1", "2")}),
        browser.post(f"{club.api}/commands", json={"type": "rename", "name": "Ashen"}),
    ]
    assert [answer.status_code for answer in refused] == [403, 403, 403, 401]
    assert "Ashen" not in str(club.view())
    browser.post(url, data=form).raise_for_status()
    assert club.view()["players"][0]["name"] == "Ashen"


def test_the_host_founds_recovers_and_deletes_and_a_double_tap_founds_one(site):
    host = entered(site, HOST_KEY)
    form = forms(host.get("/new/dominion/"))[0] | {"_name": "Twice", "_players": "Ash\nBone"}
    (home,) = {host.post("/new/dominion/", data=form).url.path for _ in range(2)}
    campaign_id, elsewhere = home.split("/")[2], entered(site, HOST_KEY)
    assert host.get("/api/v1/campaigns", headers=bearer(HOST_KEY)).text.count("Twice") == 1
    assert elsewhere.get(home).status_code == 403
    assert elsewhere.press(f"/host/{campaign_id}/").url.path == f"{home}people/"
    elsewhere.press(f"/host/{campaign_id}/", _do="delete", name="Twice").raise_for_status()
    assert host.get(home).status_code == 403


def test_pages_show_an_arbitrator_no_players_key_but_the_shared_ones_again(site, club):
    pages = crawl(entered(site, club.keys["arbitrator"]), club.home).values()
    shown = {who for who, key in club.keys.items() for page in pages if key in page.text}
    assert shown == {"invitation", "spectator"}


def test_the_invitation_claims_a_seat_once_stops_its_old_key_and_can_be_closed(site, club):
    guest, join = entered(site, club.keys["invitation"]), f"{club.home}join/"
    newcomer = next(f for f in forms(guest.get(join)) if "name" in f) | {"name": "Dust"}
    for _ in range(2):
        guest.post(join, data=newcomer).raise_for_status()
    assert [player["name"] for player in club.view()["players"]] == ["Ash", "Bone", "Cog", "Dust"]
    guest.press(join, _seat="1").raise_for_status()
    assert club.get("1", club.api).status_code == 401
    late = entered(site, club.keys["invitation"])
    assert late.press(join, _seat="1").status_code == 409
    entered(site, club.keys["arbitrator"]).press(f"{club.home}people/", _do="close:invitation")
    assert late.get(join).status_code == 401


def test_a_browser_switches_seats_adds_a_device_and_stops_when_its_key_does(site, club):
    browser, me = entered(site, club.keys["1"], club.keys["2"]), f"{club.home}me/"
    for seat in "12":
        browser.press(me, _do=f"switch:{seat}")
        drawn = forms(browser.get(f"{club.home}player/{seat}/"))
        assert {form["_as"] for form in drawn if "_as" in form} == {f"player:{seat}"}
    tablet = entered(site, *keys_on(browser.press(me, _do="device:1")))
    deputy = entered(site, club.keys["arbitrator"]).press(
        f"{club.home}people/", _do="deputy", name="Dee"
    )
    entered(site, *keys_on(deputy)).press(f"{club.home}people/", _do="free:1")
    assert [each.get(club.home).status_code for each in (tablet, browser)] == [401, 200]


def test_only_its_own_names_are_answered_and_no_link_comes_from_the_host_header(site, club):
    def people(host):
        headers = bearer(club.keys["arbitrator"]) | {"Host": host, "X-Forwarded-Host": "a.example"}
        return club.http.get(f"{club.home}people/", headers=headers)

    assert people("elsewhere.example").status_code == 400
    page = people("localhost:1")
    assert set(re.findall(r"(https?://[^/]+)/enter", page.text)) == {site.url}
    assert ('class="qr"' in page.text, "--lan" in page.text) == (site.proxied, not site.proxied)


def test_no_key_is_in_a_log_the_journal_an_export_or_the_data_folder(site, club):
    for key in club.keys.values():
        entered(site, key).get("/nowhere", params={"key": key})
        club.http.get("/enter", params={"key": key}, headers={"Host": "elsewhere.example"})
    club.play(moves=5)
    journal = query(site.folder / "data", "SELECT * FROM entry")
    logs = [file.read_text() for file in site.folder.glob("*.log")]
    written = f"{club.export()} {journal} {logs} {club.log('arbitrator')}"
    files = [file for file in (site.folder / "data").rglob("*") if file.is_file()]
    stored = b"".join(file.read_bytes() for file in files)
    for who, key in {**club.keys, "host": HOST_KEY}.items():
        assert key not in written
        assert (key.encode() in stored) == (who in ("invitation", "spectator"))
    assert (site.folder / "data").stat().st_mode & 0o077 == 0


def test_a_file_larger_than_other_uploads_reaches_the_import(site, club):
    answer = club.http.post("/api/v1/import", content=b"x" * 12_000_000, headers=bearer(HOST_KEY))
    assert answer.json()["code"] == "malformed"


@needs_nginx
def test_the_proxy_logs_no_link_while_the_server_is_down(tmp_path):
    with (
        proxy(tmp_path, f"http://127.0.0.1:{free_port()}") as way,
        httpx.Client(transport=way(), trust_env=False) as browser,
    ):
        assert browser.get(f"https://{NAME}/enter?key=a-secret").status_code == 502
    assert "a-secret" not in "".join(file.read_text() for file in tmp_path.glob("*.log"))
