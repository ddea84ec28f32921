import os
import re
from html import unescape

import pytest
from msgspec.structs import replace

from arbitrator.web.drawing.rendering import environment
from tests.imports import files
from tests.remote import HOST_KEY, Remote, bearer
from tests.visitor import confirmation, forms

PACK = b'ruleset = "dominion"\nsettings.cycle_days = 14\ntables.resources = ["Meat"]\n'


def attach(http, url, content, field="file", **values):
    form = forms(http.get(url))[-1] | values
    return http.post(url, data=form, files={field: ("file", content)})


def textarea(page):
    return unescape(re.search(r"<textarea[^>]*>\n?(.*?)</textarea>", page.text, re.DOTALL)[1])


def stored(http):
    return http.get("/api/v1/campaigns", headers=bearer(HOST_KEY)).json()


@pytest.fixture
def host(http):
    http.enter(HOST_KEY)
    return http


def test_a_gang_is_previewed_and_saved_once_on_confirming(http):
    club = Remote(http)
    http.enter(club.keys["1"])
    url, log = f"{club.home}roster/", club.log()
    assert url in http.get(f"{club.home}player/1/").text
    preview = attach(http, url, files.yaktribe(gang_name="&lt;b&gt;Ruin"))
    assert all(text in preview.text for text in ("&lt;b&gt;Ruin", "1,185", "Recovering"))
    assert club.log() == log
    for _ in range(2):
        assert "1,185" in http.post(url, data=forms(preview)[-1]).text
    assert len(club.log()) == len(log) + 1


def test_a_refused_declaration_keeps_the_ticks(http):
    club = Remote(http, "dallaran", [{"name": "Ash", "painted": 200}, "Bone"])
    http.enter(club.keys["1"])
    url = f"{club.home}roster/"
    preview = attach(http, url, files.new_recruit(files.army()))
    refused = http.post(url, data=forms(preview)[-1] | {"painted": "1"})
    assert (refused.status_code, forms(refused)[-1]["painted"]) == (403, "1")
    assert "Only the arbitrator can lower" in refused.text


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04", b"<roster", b"x" * 10_000_001], ids=len)
def test_a_bad_upload_gets_a_sentence_and_leaves_nothing(host, data, content):
    club = Remote(host)
    host.enter(club.keys["1"])
    for url in ("/import", f"{club.home}roster/"):
        refused = attach(host, url, content)
        assert (refused.status_code, 'role="alert"' in refused.text) == (400, True)
    assert list(data.iterdir()) == []


def test_a_munda_manager_file_is_previewed_and_taken_over_once(host):
    preview = attach(host, "/import", files.munda_manager())
    assert all(text in preview.text for text in ("Holds Slag Furnace", "Late Shift was invited"))
    refused = host.post("/import", data=forms(preview)[0] | {"cycle": "30"})
    assert ("ends with cycle 7" in refused.text, stored(host)) == (True, [])
    for _ in range(2):
        assert (
            "The invitation" in host.post("/import", data=forms(refused)[0] | {"cycle": "2"}).text
        )
    assert [(row["name"], row["status"]) for row in stored(host)] == [("The Long Drip", "running")]


def test_pasted_rows_found_a_campaign_of_the_chosen_game(host):
    form = forms(host.get("/import"))[0] | {"text": "Gang\tHouse\nIron Saints\tGoliath"}
    preview = host.post("/import", data=form, files={"none": b""})
    host.post("/import", data=forms(preview)[0] | {"name": "Spring", "ruleset": "underhells"})
    assert [row["ruleset"] for row in stored(host)] == ["underhells"]


def test_a_campaign_from_a_file_keeps_the_browsers_time_zone(live, phone):
    host = phone(timezone_id="Pacific/Auckland").enter(HOST_KEY)
    host.page.goto("/import")
    sent = {"name": "club.json", "mimeType": "application/json", "buffer": files.munda_manager()}
    host.page.get_by_label("The file").set_input_files(sent)
    host.tap("Preview it")
    host.page.wait_for_selector("[name=time_zone]", state="attached")
    host.page.wait_for_load_state()
    host.tap("Take the campaign over")
    host.page.wait_for_url("**/people/")
    assert 'value="Pacific/Auckland"' in host.fetch(host.page.url.replace("people", "rules"))


def test_a_sheet_that_is_not_unicode_is_previewed_with_the_cure(host):
    sheet = "Gang\tHouse\n Стальные Волки".encode("cp1251")
    assert "CSV UTF-8" in attach(host, "/import", sheet).text
    assert "CSV UTF-8" in attach(host, "/new/dominion/", sheet, "_sheet").text


def test_a_typed_list_is_read_for_the_game_that_is_founded(host):
    url, lines = "/new/underhells/", "Brood Kin, Malstrain\nIron Saints - Goliath"
    home = host.post(url, data=forms(host.get(url))[0] | {"_name": "Spring", "_players": lines})
    assert "The Allegiance of Brood Kin is Malstrain" in host.get(f"{home.url}log/").text
    assert "- Goliath" not in home.text


def test_the_host_downloads_a_campaign_and_imports_it_again(host):
    club = Remote(host).play(4)
    token = forms(host.get(f"/host/{club.id}/"))[1]
    download = host.post(f"{club.home}export/", data=token)
    assert download.headers["Content-Disposition"] == 'attachment; filename="club-night.jsonl"'
    preview = attach(host, "/import", download.content)
    assert "In cycle 1" in preview.text
    host.post("/import", data=forms(preview)[0])
    assert len(stored(host)) == 2


def test_an_upload_that_was_never_confirmed_is_cleared_away(host, data):
    stale = forms(attach(host, "/import", files.munda_manager()))[0]
    os.utime(data / "uploads" / stale["_upload"], (0, 0))
    attach(host, "/import", files.munda_manager())
    for token in (stale["_upload"], "../uploads"):
        assert "Choose the file again" in host.post("/import", data=stale | {"_upload": token}).text


def test_files_fill_in_the_form_for_a_new_campaign(host):
    url = "/new/dominion/"
    sent = {"_sheet": ("a", files.workbook(files.SIGN_UPS)), "_pack": ("b", PACK)}
    filled = host.post(url, data=forms(host.get(url))[0] | {"_name": "Spring"}, files=sent)
    assert (stored(host), forms(filled)[0]["cycle_days"]) == ([], "14")
    home = host.post(url, data=forms(filled)[0] | {"_players": textarea(filled)})
    assert "Café Rats, Ltd" in home.text
    pack = host.get(f"{home.url}rules.toml").text
    assert ("cycle_days = 14" in pack, '"Meat"' in pack) == (True, True)
    assert "for Dominion, and not for" in attach(host, "/new/dallaran/", PACK, "_pack").text


def test_pasted_rows_that_leave_a_doubt_are_shown_before_the_campaign_is_founded(host):
    url, rows = "/new/dominion/", "Gang,Rating,Credits\nA,1,250\nB,900,0\n\nPay by Friday"
    shown = host.post(url, data=forms(host.get(url))[0] | {"_name": "Spring", "_players": rows})
    assert (stored(host), "was taken for a note" in shown.text) == ([], True)
    assert "Friday" not in textarea(shown)
    host.post(url, data=forms(shown)[0] | {"_players": textarea(shown)})
    assert [campaign["name"] for campaign in stored(host)] == ["Spring"]


def test_a_pack_changes_a_campaign_only_after_its_preview(http):
    club = Remote(http, settings={"challenge_cap": 2, "time_zone": "Europe/Oslo"}).play(1)
    http.enter(club.keys["arbitrator"])
    url = f"{club.home}pack/"
    assert "changes nothing" in http.press(url, text=textarea(http.get(url))).text
    faulty = http.press(url, text='ruleset = "dominion"\nsettings.cycle_dais = 3', _confirms="1")
    assert ("Did you mean" in faulty.text, "cycle_dais" in textarea(faulty)) == (True, True)
    preview = attach(http, url, PACK, _confirms="1")
    assert ("The log would say" in preview.text, club.view()["settings"]["cycle_days"]) == (True, 7)
    http.press(url, text=textarea(preview), _confirms=confirmation(preview))
    wanted = {"cycle_days": 14, "challenge_cap": None, "time_zone": "Europe/Oslo"}
    assert club.view()["settings"].items() >= wanted.items()


def test_deleting_takes_the_name_of_the_campaign(host, data):
    url = f"/host/{Remote(host).id}/"
    assert host.press(url, _do="delete", name="Another").status_code == 400
    assert len(stored(host)) == 1
    done = host.press(url, _do="delete", name=" club NIGHT")
    (saved,) = (data / "deleted").iterdir()
    assert (stored(host), saved.name in done.text) == ([], True)


def test_each_territory_and_open_battle_is_printed(http):
    club = Remote(http).play(3)
    board = club.view()["board"]
    cards = unescape(club.get("spectator", f"{club.home}print/cards/").text)
    assert all(territory["name"] in cards for territory in board["territories"])
    sheets = f"{club.home}print/battles/"
    assert board["battles"][0]["stake"]["name"] in unescape(club.get("1", sheets, battle="1").text)
    assert "No battle is waiting" in club.get("1", sheets, battle="2").text


def test_the_poster_has_a_qr_code_only_where_a_phone_could_use_it(http, settings):
    club = Remote(http)
    url = f"{club.home}print/poster/"
    environment.cache_clear()
    assert "serve --lan" in club.get("arbitrator", url).text
    settings.SITE = replace(settings.SITE, public_url="https://club.example")
    environment.cache_clear()
    poster = club.get("arbitrator", url).text
    environment.cache_clear()
    assert 'class="qr"' in poster
    assert f"https://club.example/enter?key={club.keys['invitation']}" in poster
