"""A built-in game, registered unchanged under another id, is all that the original is."""

import pytest

from arbitrator.engine import registry
from arbitrator.forecast.registry import model_of
from tests.remote import Remote
from tests.visitor import crawl

MODULE = """
from dataclasses import replace
from arbitrator.games.dominion.rules import RULES
VARIANT = replace(RULES, id="turf-war", name="Turf War")
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (tmp_path / "turf_war.py").write_text(MODULE)
    (about := tmp_path / "turf_war-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: turf-war\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[arbitrator.rulesets]\nturf-war = turf_war:VARIANT\n")
    monkeypatch.syspath_prepend(tmp_path)
    registry._entry_points.cache_clear()
    yield
    registry._entry_points.cache_clear()


def test_it_has_the_originals_pages_and_an_old_result_can_be_amended_there(http):
    club = Remote(http, "turf-war").play(until=lambda view: view["round"] == 5)
    http.enter(club.keys["arbitrator"])
    pages = crawl(http, club.home, follow_redirects=False)
    assert {"map/", "territory/N/", "battle/N/", "forecast/", "print/cards/"} <= pages.keys()
    assert {page.status_code for page in pages.values()} == {200}
    assert "amend_result" in http.get(f"{club.home}battle/1/").text


def test_it_has_the_originals_bots():
    assert model_of("turf-war") is model_of("dominion")
