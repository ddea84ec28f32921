"""Pages, as a browser without scripts meets them."""

import pytest

from arbitrator.store.access.keys import digest
from tests.remote import HOST_KEY, Remote, bearer
from tests.visitor import bookmark, forms, visitor


@pytest.fixture
def club(http):
    club = Remote(http)
    club.do("arbitrator", "start")
    return club


def browser_of(club, *holders):
    browser = visitor()
    for who in holders:
        browser.enter(club.keys[who])
    return browser


def test_opening_a_link_shows_nothing_and_uses_nothing(club):
    preview = visitor()
    assert "Club night" not in preview.get("/enter", params={"key": club.keys["1"]}).text
    assert preview.get(club.home).status_code == 401
    assert browser_of(club, "invitation").press(f"{club.home}join/", _seat="1").status_code == 200


def test_the_button_trades_the_key_for_a_cookie_and_a_clean_address(club):
    page = visitor().enter(club.keys["1"])
    cookie = page.history[0].headers["Set-Cookie"]
    assert page.url == f"http://localhost{club.home}"
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", "Max-Age=31536000"))
    assert club.keys["1"] not in page.text


def test_a_post_needs_its_csrf_token_and_a_key_to_the_seat_that_it_names(club):
    ash, url = browser_of(club, "1"), f"{club.home}player/1/"
    assert ash.submit(url, "rename", name="X", csrfmiddlewaretoken="").status_code == 403
    for actor in ("player:2", "arbitrator:", "arbitrator:1", "player:"):
        assert ash.submit(url, "rename", name="X", _as=actor).status_code == 403
    assert [player["name"] for player in club.view()["players"]] == ["Ash", "Bone", "Cog"]


def test_a_form_acts_for_the_seat_it_was_drawn_for_after_the_browser_has_switched(club):
    both, url = browser_of(club, "2", "1"), f"{club.home}player/1/"
    form = next(form for form in forms(both.get(url)) if "rename" in form.get("_fixed", ""))
    both.press(f"{club.home}me/", _do="use:2")
    both.post(url, data=form | {"name": "Ashen"})
    assert [player["name"] for player in club.view()["players"]] == ["Ashen", "Bone", "Cog"]


def test_case_13_a_form_sent_twice_pays_once_and_a_stale_one_says_why(club):
    club.do("arbitrator", "arrange_battle", gangs=["1", "2"], scenario="The Trap")
    ash, bone = browser_of(club, "1"), browser_of(club, "2")
    mine, theirs = (
        next(f for f in forms(each.get(club.home)) if "report_battle" in f.get("_fixed", ""))
        for each in (ash, bone)
    )
    answers = [ash.post(club.home, data=mine | {"winner": "1"}) for _ in range(2)]
    late = bone.post(club.home, data=theirs | {"winner": "2"})

    assert [answer.status_code for answer in (*answers, late)] == [200, 200, 409]
    assert "has already been reported" in late.text
    assert club.view()["board"]["gangs"]["1"]["figures"]["battles"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        {"_fixed": "{"},
        {"_fixed": "[]"},
        {"_as": "nobody"},
        {"colour": "red"},
        {"rating.of.it": "1"},
        {"rating": "lots"},
        {"resources": "1", "resources.Ammo": "2"},
    ],
    ids=str,
)
def test_a_damaged_form_is_refused(club, damage):
    answer = browser_of(club, "1").submit(f"{club.home}player/1/", "enter_figures", **damage)
    assert answer.status_code == 400


def test_a_double_tap_founds_one_campaign_and_claims_one_seat(http):
    http.enter(HOST_KEY)
    form = forms(http.get("/new/dominion/"))[0] | {"_name": "Twice", "_players": "Ash"}
    assert len({http.post("/new/dominion/", data=form).url for _ in range(2)}) == 1
    (listed,) = http.get("/api/v1/campaigns", headers=bearer(HOST_KEY)).json()

    join = f"/c/{listed['id']}/join/"
    form = forms(http.get(join))[-1] | {"name": "Bone"}
    assert [http.post(join, data=form).status_code for _ in range(2)] == [200, 200]
    assert http.get(f"/c/{listed['id']}/log/").text.count("Bone joined") == 1


def test_a_taken_seat_cannot_be_claimed_and_a_closed_invitation_opens_nothing(club):
    join, newcomer = f"{club.home}join/", browser_of(club, "invitation")
    browser_of(club, "invitation").press(join, _seat="1")
    assert club.get("1", club.api).status_code == 401, "claiming stops the seat's earlier keys"
    assert newcomer.press(join, _seat="1").status_code == 409
    browser_of(club, "arbitrator").press(f"{club.home}people/", _do="close:invitation")
    assert newcomer.press(join, _seat="2").status_code == 401


def link_on(page):
    return page.text.split("/enter?key=")[1].split('"')[0]


def test_a_player_adds_a_device_and_freeing_the_seat_stops_both(club):
    phone, laptop = browser_of(club, "1"), visitor()
    laptop.enter(link_on(phone.press(f"{club.home}me/", _do="device:1")))
    assert [each.get(club.home).status_code for each in (phone, laptop)] == [200, 200]
    browser_of(club, "arbitrator").press(f"{club.home}people/", _do="free:1")
    assert [each.get(club.home).status_code for each in (phone, laptop)] == [401, 401]


def test_case_10_a_deputy_closes_the_cycle(club):
    deputy = visitor()
    page = browser_of(club, "arbitrator").press(f"{club.home}people/", _do="deputy", name="Sam")
    deputy.enter(link_on(page))
    deputy.submit(f"{club.home}desk/", "close_cycle")
    assert club.view()["round"] == 2


def test_the_last_arbitrator_cannot_be_dismissed(club):
    dismissal = f"dismiss:{digest(club.keys['arbitrator'])}"
    assert (
        browser_of(club, "arbitrator").press(f"{club.home}people/", _do=dismissal).status_code
        == 409
    )
    assert club.view("arbitrator")


def test_the_host_recovers_a_lost_arbitrators_link(club):
    club.http.enter(HOST_KEY)
    assert club.http.get(f"{club.home}desk/").status_code == 403
    club.http.press(f"/host/{club.id}/")
    assert club.http.get(f"{club.home}desk/").status_code == 200


def test_a_setting_can_be_set_switched_off_and_emptied_on_the_page(club):
    desk, url = browser_of(club, "arbitrator"), f"{club.home}rules/"
    desk.submit(url, "change_settings", challenge_cap="1", confirm_results="true")
    assert "“Results wait for an opponent's confirmation” to on" in club.log()[0]
    desk.submit(url, "change_settings", challenge_cap="", confirm_results="false")
    settings = club.view()["settings"]
    assert (settings["challenge_cap"], settings["confirm_results"]) == (None, False)


def test_a_poll_gets_no_page_until_there_is_something_new(club):
    seen = bookmark(club.get("1", club.home).text)
    assert club.get("1", club.home, seen=seen).status_code == 204
    club.do("arbitrator", "announce", text="News")
    assert club.get("1", club.home, seen=seen).status_code == 200


def test_markdown_is_rendered_without_html_images_or_script_links(club):
    text = "**Bold** <script>x</script> ![a](https://example.org/a.png) [b](javascript:x)"
    club.do("arbitrator", "announce", text=text)
    prose = club.get("1", f"{club.home}announcements/").text.split('class="prose"')[1]
    assert "<strong>Bold</strong> &lt;script&gt;" in prose
    assert "<img" not in prose
    assert 'href="javascript' not in prose


def test_on_loopback_the_invitation_explains_lan_and_shows_no_qr_code(http):
    club = Remote(http)
    page = club.get("arbitrator", club.home).text
    assert ("--lan" in page, 'class="qr"' in page) == (True, False)


@pytest.mark.parametrize("path", ["battle/99/", "player/x/", "why/0/", "territory/", "nothing/"])
def test_what_does_not_exist_is_not_found(club, path):
    assert club.get("1", club.home + path).status_code == 404
