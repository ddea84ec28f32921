import threading
import time
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from arbitrator.web.screens import forecasts
from tests.forecast.forecasting import foresee
from tests.remote import Remote
from tests.visitor import forms, visitor

PAINTED = [{"name": name, "painted": 300} for name in ("Ash", "Bone", "Cog", "Dust")]
WAITING = "Bots are playing"


class Jobs(list):
    """Stands in for the subprocess. It keeps what it is asked, and can be held up."""

    def __init__(self):
        self.free = threading.Event()
        self.free.set()

    def __call__(self, plan, aim):
        self.append((plan, aim))
        self.free.wait(10)
        return foresee(plan, runs=3, aim=aim, advice_runs=3)


@pytest.fixture
def jobs(monkeypatch):
    monkeypatch.setattr(forecasts, "run_in_subprocess", jobs := Jobs())
    yield jobs
    jobs.free.set()


def ready(club, who="spectator", **query):
    for _ in range(500):
        if WAITING not in (page := club.get(who, f"{club.home}forecast/", **query)).text:
            return page.raise_for_status()
        time.sleep(0.02)
    pytest.fail("the forecast never came")


def test_the_set_up_page_shows_a_chart_and_a_sentence_and_one_tap_takes_the_advice(live, phone):
    club = Remote(live, "dallaran", PAINTED)
    arbitrator = phone().enter(club.keys["arbitrator"])
    panel = arbitrator.page.locator("#forecast")
    expect(panel).to_contain_text("It ends in round 1 in every run. For about", timeout=60_000)
    expect(panel.get_by_role("img")).to_have_accessible_name("1: 100% of runs.")
    advised, arbitrator.submits = panel.get_by_role("button").get_attribute("value"), 0

    arbitrator.tap("Set it to", panel)
    assert (arbitrator.submits, club.view()["board"]["threshold"]) == (1, int(advised))
    assert not arbitrator.scrolls_sideways()


def test_no_request_waits_for_a_forecast_and_only_one_is_worked_out_at_a_time(http, jobs):
    club = Remote(http)
    jobs.free.clear()
    for declines in range(5):
        assert WAITING in club.get("1", f"{club.home}forecast/", declines=declines).text
    club.do("arbitrator", "start")
    assert len(jobs) <= 1
    jobs.free.set()
    assert "Who ends on top" in ready(club).text


def test_a_forecast_is_kept_until_something_public_changes(http, jobs):
    club = Remote(http)
    for who in ("arbitrator", "1", "spectator"):
        ready(club, who)
    assert "It ends in cycle 7" in club.get("arbitrator", club.home).text
    assert len(jobs) == 1
    club.do("arbitrator", "change_settings", takeover_cycles=1)
    assert "It ends in cycle 5" in ready(club).text


def test_the_subprocess_is_never_given_a_secret(http, jobs):
    club = Remote(http, "dallaran").play(until=lambda view: view["phase"] == "maneuver")
    club.do("1", "give_order", order="hold")
    ready(club, "1")
    assert jobs[0][0].start.secrets.orders == {}


def test_the_assumptions_are_shown_and_can_be_changed(http, jobs):
    club = Remote(http, "underhells", ["Ash", "Bone"])
    assert forms(ready(club))[-1]["games_a_week"] == "1.25"
    page = ready(club, games_a_week=2, declines=0, draws=0, aim=5)
    assert "It ends in cycle 5 in every run." in page.text
    assert forms(page)[-1]["aim"] == "5"


def test_advice_is_saved_with_its_assumptions_so_that_home_does_not_reverse_it(http, jobs):
    club, arbitrator = Remote(http, "underhells", ["Ash", "Bone"]), visitor()
    arbitrator.enter(club.keys["arbitrator"])
    assumed = {"games_a_week": 1, "declines": 0, "draws": 0, "aim": 14}
    assert "Set it to 5, for about 14 cycles" in ready(club, "arbitrator", **assumed).text
    url = f"{club.home}forecast/?{urlencode(assumed)}"
    arbitrator.submit(url, "change_settings", points_per_player=5)
    assert club.view()["settings"].items() >= assumed.items()
    assert forms(ready(club))[-1]["aim"] == "14"
    home = arbitrator.get(club.home).text
    assert ("It ends in cycle 14 in every run." in home, "Set it to" in home) == (True, False)


def test_assumptions_that_call_for_no_advice_can_be_saved_too(http, jobs):
    club, arbitrator = Remote(http, "underhells", ["Ash", "Bone"], settings={"aim": 14}), visitor()
    arbitrator.enter(club.keys["arbitrator"])
    assumed = {"games_a_week": 1, "declines": 0, "draws": 0, "aim": ""}
    assert "Save these assumptions" in ready(club, "arbitrator", **assumed).text
    arbitrator.submit(f"{club.home}forecast/?{urlencode(assumed)}", "change_settings")
    assert club.view()["settings"].items() >= (assumed | {"aim": None}).items()


def test_set_up_dates_its_paces_and_its_forecast_with_no_first_day(http, jobs):
    club = Remote(http, "underhells", ["Ash", "Bone"], settings={"target_end": "2020-01-01"})
    assert "after your target of Wed 1 Jan 2020" in ready(club).text
    assert club.get("1", club.home).text.count("After your target") == 2


def test_only_the_arbitrator_is_offered_the_advice(http, jobs):
    club = Remote(http, "dallaran", PAINTED)
    offered = {who: "Set it to" in ready(club, who).text for who in ("arbitrator", "1")}
    assert offered == {"arbitrator": True, "1": False}


def test_advice_on_two_settings_is_taken_in_one_tap(http, jobs):
    club, arbitrator = Remote(http, "dallaran", PAINTED), visitor()
    club.do("arbitrator", "change_settings", earliest_final_round=12)
    arbitrator.enter(club.keys["arbitrator"])
    assert "Set both, for about 6 rounds" in ready(club, "arbitrator").text
    arbitrator.submit(f"{club.home}forecast/", "change_settings", threshold=40)
    assert "“Earliest final round” to 6" in str(club.log())


@pytest.mark.parametrize(
    ("ruleset", "query", "cause"),
    [
        ("dallaran", {"raids": "often"}, "raids: this must be a whole number"),
        ("dallaran", {"aim": 0}, "The length wanted: this must be at least 1"),
        ("nest", {}, "nothing to forecast"),
    ],
)
def test_what_cannot_be_forecast_says_why(http, jobs, ruleset, query, cause):
    assert cause in ready(Remote(http, ruleset), **query).text
    assert not jobs


def test_a_line_up_too_small_to_start_is_told_so_by_the_real_subprocess(http):
    assert "so few players" in ready(Remote(http, players=["Ash"])).text
