"""The example rule set, installed as anybody's would be and found through its entry point."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

from arbitrator.engine import registry
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.testing.conformance import Conformance
from tests.club import Club
from tests.remote import HOST_KEY, Remote
from tests.server import client, environment, install, run, serving
from tests.stored.frozen import V1
from tests.visitor import Visitor, confirmation, crawl

EXAMPLE = Path(__file__).parents[2] / "examples" / "king-of-the-hill"


def forget_rule_sets():
    registry._entry_points.cache_clear()
    registry.part_of.cache_clear()


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    """The folder that it is installed in, which is on this process's path for these tests."""
    folder = tmp_path_factory.mktemp("site-packages")
    install(EXAMPLE, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        forget_rule_sets()
        yield folder
    forget_rule_sets()


class TestKingOfTheHill(Conformance):
    ruleset = "hill"
    sizes = (3, 2, 9)

    @classmethod
    def check(cls, state):
        assert bool(state.bout) == (state.status == "running")
        assert len(state.battles) == state.round
        assert len(state.open_battles) == bool(state.bout)
        assert not state.bout or state.bout.king != state.bout.challenger


def test_the_winner_stays_on_against_whoever_has_waited_longest():
    club = Club("hill", ["Ash", "Bone", "Cog"], {"wins_needed": 2})
    club.do(ARBITRATOR, "start", rolls=[2, 6, 1, 3])
    assert "Ash challenges Bone: Rockfall." in club.log()[-1]
    assert club.refused("3", "report_bout", winner="1", round=1).code == "not_a_side"
    club.do("2", "report_bout", winner="1", round=1, rolls=[6])
    assert "Cog challenges Ash: Last stand." in club.log()[-1]
    assert club.refused("1", "report_bout", winner="1", round=1).code == "stale"
    view = club.do("1", "report_bout", winner="1", round=2).view()
    assert (view.status, [player.score for player in view.standings]) == ("finished", [2, 0, 0])


def serve(folder, packages):
    env = {"ARBITRATOR_HOST_KEY": HOST_KEY, "PYTHONPATH": str(packages)}
    return serving(folder, "--workers", "1", env=env, cwd=packages)


@pytest.fixture(scope="module")
def browser(installed, tmp_path_factory):
    """A browser with no scripts, on a real server that was started outside the checkout."""
    with (
        serve(tmp_path_factory.mktemp("data"), installed) as server,
        client(server.url, Visitor, follow_redirects=True) as http,
    ):
        yield http


def test_a_real_server_offers_it_and_plays_it_on_pages_and_the_api(browser):
    assert "King of the Hill" in browser.enter(HOST_KEY).text
    assert "Wins that end the campaign" in browser.get("/new/hill/").text
    club = Remote(browser, "hill")
    browser.enter(club.keys["arbitrator"])
    browser.submit(club.home, "start")
    king = club.view()["board"]["bout"]["king"]
    browser.enter(club.keys[king])
    assert "won, and holds the hill" in browser.submit(club.home, "report_bout", winner=king).text

    during = crawl(browser, club.home)
    assert club.play().view()["status"] == "finished"
    for pages in (during, crawl(browser, club.home)):
        assert {"desk/", "chronicle/", "wall/", "hill/", "results/", "battle/N/"} <= pages.keys()
        assert {kind for kind, page in pages.items() if page.status_code != 200} == set()


def test_its_own_page_has_its_own_style(browser):
    club = Remote(browser, "hill").play(2)
    page = club.get("spectator", f"{club.home}hill/").text
    assert "won 1 bout" in page
    style = re.search(r'href="(/static/hill/style.css[^"]*)"', page)[1]
    assert ".hill" in browser.get(style).raise_for_status().text


def test_an_old_result_is_disputed_and_amended_from_its_page(browser):
    club = Remote(browser, "hill", ["Ash", "Bone"], settings={"wins_needed": 9})
    club.do("arbitrator", "start")
    for number in range(1, 6):
        club.do("1", "report_bout", winner="1", round=number)
    club.do("2", "dispute_result", battle="1", reason="I won that one")
    assert "battle/1/" in club.get("arbitrator", f"{club.home}desk/").text

    browser.enter(club.keys["arbitrator"])
    amend = partial(browser.submit, f"{club.home}battle/1/", "amend_result", reason="Agreed")
    amend(winner="2", _confirms=confirmation(amend(winner="2")))
    assert [player["score"] for player in club.view()["players"]] == [4, 1]


def test_its_own_bots_play_its_forecast(installed):
    def mean_length(skill):
        options = ["--players", 2, "--runs", 200, "--seed", 1, "--assume", f"skill={skill}"]
        env = environment(PYTHONPATH=str(installed))
        answer = json.loads(run("forecast", "hill", *options, "--json", env=env).stdout)
        return sum(int(length) * runs for length, runs in answer["length"].items()) / 200

    assert 3 <= mean_length(99) < mean_length(50) <= 5


def test_a_campaign_of_the_released_example_opens_and_can_be_amended(browser, tmp_path):
    install(V1 / "manual" / "king-of-the-hill", released := tmp_path / "packages")
    with serve(tmp_path / "data", released) as server, client(server.url) as http:
        old = Remote(http, "hill").play()
        saved, players = old.export(), old.view()["players"]
    club = Remote.imported(browser, saved)
    assert club.view()["players"] == players
    assert club.actions("arbitrator", "amend_result", about="battle:1")
