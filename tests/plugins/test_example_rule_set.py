"""The example rule set, installed as anybody's would be and found through its entry point."""

from pathlib import Path

import pytest

from arbitrator.engine import registry
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.testing.conformance import Conformance
from tests.club import Club
from tests.remote import HOST_KEY, Remote
from tests.server import client, install, serving
from tests.visitor import Visitor, crawl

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
        assert len(state.winners) == state.round - bool(state.bout)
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


def test_a_real_server_offers_it_and_plays_it_on_the_generic_pages_and_the_api(installed, tmp_path):
    env = {"ARBITRATOR_HOST_KEY": HOST_KEY, "PYTHONPATH": str(installed)}
    with (
        serving(tmp_path, "--workers", "1", env=env) as server,
        client(server.url, Visitor, follow_redirects=True) as browser,
    ):
        assert "King of the Hill" in browser.enter(HOST_KEY).text
        assert "Wins that end the campaign" in browser.get("/new/hill/").text
        club = Remote(browser, "hill")
        browser.enter(club.keys["arbitrator"])
        browser.submit(club.home, "start")
        king = club.view()["board"]["bout"]["king"]
        browser.enter(club.keys[king])
        assert (
            "won, and holds the hill" in browser.submit(club.home, "report_bout", winner=king).text
        )

        during = crawl(browser, club.home)
        assert club.play().view()["status"] == "finished"
        for pages in (during, crawl(browser, club.home)):
            assert {"desk/", "rules/", "chronicle/", "wall/", "share/"} <= pages.keys()
            assert {kind for kind, page in pages.items() if page.status_code != 200} == set()
