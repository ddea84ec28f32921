"""C12: settings and tables that change in mid-campaign."""

import re
from pathlib import Path

import pytest

from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.testing.conformance import stored_and_read_back
from tests.dallaran.cluster import ELDAR, three_armies

MISSIONS = {"missions": {"invasion": list("ABCDEF"), "fortified": list("GHIJKL")}}
MANUALS = {
    "dominion": ("necromunda", "dominion"),
    "underhells": ("necromunda", "underhells"),
    "nest": ("nest",),
    "dallaran": ("dallaran",),
}


def test_the_log_names_only_the_settings_that_changed():
    club = three_armies().do(ARBITRATOR, "change_settings", painted_cap=6, refusable_raids=True)
    assert club.news == "The arbitrator set “A lone raider's target may refuse” to on."


def test_saving_the_settings_as_they_are_leaves_no_line_and_blocks_no_undo():
    club = three_armies().do(ELDAR, "rename", name="A")
    before = club.log()
    assert club.do(ARBITRATOR, "change_settings", painted_cap=6).log() == before
    assert club.offers(ELDAR, "undo")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"painted_step": 0}, "this must be at least 1"),
        ({"earliest_final_round": 21}, "cannot come after the latest"),
        ({"time_zone": "Mars/Olympus"}, "is not a time zone"),
        ({"gravity": 2}, "no field called “gravity”"),
    ],
)
def test_settings_are_checked_one_by_one_and_together(change, why):
    assert why in three_armies().refused(ARBITRATOR, "change_settings", **change).detail


def test_a_new_table_applies_to_later_rolls_and_earlier_ones_stand_through_a_restart():
    club = three_armies().orders("invade b1", "invade a1").fight("b1").fight("a1")
    club.do(ELDAR, "roll_mission", battle="2-1", rolls=[2])
    earlier = club.log()
    club.do(ARBITRATOR, "change_tables", tables=MISSIONS)
    club.do(ELDAR, "roll_mission", battle="2-2", rolls=[2])
    club.campaign = stored_and_read_back(club.campaign)
    assert [battle.mission for battle in club.view().board.battles] == ["Blitz", "B"]
    assert club.log()[:-1] == [*earlier, "The arbitrator changed the campaign's missions."]


def test_each_campaign_keeps_its_own_tables_even_if_the_standard_ones_change(monkeypatch):
    club = three_armies()
    three_armies().do(ARBITRATOR, "change_tables", tables=MISSIONS)
    monkeypatch.setitem(club.campaign.rules.standard_tables, "missions", MISSIONS["missions"])
    assert stored_and_read_back(club.campaign).state.tables.missions.invasion[1] == "Blitz"


def test_a_pack_of_tables_and_settings_is_applied_and_undone_as_one():
    club = three_armies()
    before = club.state
    club.do(ARBITRATOR, "change_tables", tables=MISSIONS, settings={"painted_cap": 1})
    assert (club.state.settings.painted_cap, club.state.tables.missions.invasion[0]) == (1, "A")
    assert club.do(ARBITRATOR, "undo", reason="The wrong file").state == before


@pytest.mark.parametrize("game", MANUALS)
def test_a_games_manual_has_a_row_for_each_of_its_settings(game):
    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / f"{page}.md").read_text("utf-8") for page in MANUALS[game])
    rows = " ".join(re.findall(r"^\| ([^|]*)", manual, re.MULTILINE))
    assert [s for s in rule_set(game).settings_type.__struct_fields__ if f"`{s}`" not in rows] == []
