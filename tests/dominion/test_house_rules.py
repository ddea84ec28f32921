import re
from pathlib import Path

import pytest

from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.tools.house_rules import plain
from tests.club import Club
from tests.dominion.club import GANGS, HOME, A, B, Dominion


def deck(club, name, **changes):
    """The deck with one card changed, or with no changes, without it."""
    cards = plain(club.state.tables)["territories"]
    others = [card for card in cards if card["name"] != name]
    return {"territories": others + ([{"name": name, **changes}] if changes else [])}


def test_case_6_a_house_rule_in_week_5_changes_only_what_follows():
    club = Dominion(held={A: "Drinking Hole"})
    club.fight(A, B, scenario="The Trap")
    log, battle = club.close(4).log(), club.state.closed["1"]
    reputation = club.figure(A, "reputation")
    richer = deck(club, "Drinking Hole", standard={"reputation": 3, "income": {"dice": "100"}})
    club.arbitrate("change_tables", tables=richer, settings={"confirm_results": True})
    assert (club.log()[:-1], club.state.closed["1"]) == (log, battle)
    assert club.figure(A, "reputation") == reputation + 2
    assert club.lines(club.fight(A), A, "credits")["Drinking Hole"] == 100


def test_a_card_on_the_map_cannot_leave_the_deck():
    club = Dominion()
    assert club.refused(ARBITRATOR, "change_tables", tables=deck(club, "Tunnels")).code == "in_play"
    club.arbitrate("change_tables", tables=deck(club, "Wastes"))
    assert "Wastes" not in club.state.tables.cards


def test_before_the_start_the_app_draws_again_without_a_card_that_has_gone():
    club = Club("dominion", GANGS)
    club.do(ARBITRATOR, "change_tables", tables=deck(club, "Old Ruins"))
    cards = [territory.card for territory in club.state.territories.values()]
    assert (len(cards), "Old Ruins" in cards) == (12, False)


def test_an_invented_territory_joins_the_map_and_pays():
    club = Dominion().arbitrate("add_card", name="The Sump", income="2d6 x 10", reputation=1)
    club.fight(A, stake="The Sump", rolls=[*HOME, 3, 4])
    assert (club.figure(A, "credits"), club.figure(A, "reputation")) == (80, 3)


def test_an_invented_scenario_can_be_chosen_and_must_stay_while_it_is_being_played():
    club = Dominion(held={A: "Wastes"})
    standard = {"scenarios": plain(club.state.tables)["scenarios"]}
    club.arbitrate("add_scenario", name="Pit Fight", win="D6×5", reputation="2")
    battle = club.challenge(A, B, "Tunnels", rolls=[1, 1], scenario="Pit Fight")
    club.do(B, "accept_challenge", battle=battle)
    assert club.refused(ARBITRATOR, "change_tables", tables=standard).code == "in_play"
    club.do(A, "report_battle", battle=battle, winner=A, rolls=[4, *HOME, *HOME])
    assert (club.figure(A, "credits"), club.figure(A, "reputation")) == (30, 4)


@pytest.mark.parametrize(
    ("command", "body", "cause"),
    [
        ("add_card", {"name": "tunnels"}, "more than one territory"),
        ("add_card", {"name": "The Sump", "income": "lots"}, "“lots” is not a dice roll"),
        ("add_scenario", {"name": "The Trap"}, "more than one scenario"),
        ("add_scenario", {"name": "Riot", "loss": "D"}, "Credits for a loss"),
    ],
)
def test_a_faulty_invention_is_refused_with_its_cause(command, body, cause):
    assert cause in Dominion().refused(ARBITRATOR, command, **body).detail


@pytest.mark.parametrize(
    ("income", "cause"),
    [
        ({"dice": ""}, "not a dice roll"),
        ({"kind": "pool"}, "a pool needs dice"),
        ({"paired_with": "Atlantis", "paired_dice": "D6"}, "paired with “Atlantis”"),
    ],
)
def test_a_card_that_could_not_be_paid_is_refused(income, cause):
    club = Dominion()
    tables = deck(club, "Wastes", standard={"income": income})
    assert cause in club.refused(ARBITRATOR, "change_tables", tables=tables).detail


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (
            {"scenario_table": [{"rolls": [2, 3, 4, *range(6, 13)], "chooser": "more"}]},
            "no row for 5",
        ),
        (
            {"triumphs": [{"name": "Hoarder", "counts": "Meat", "figures": ["Meat"]}]},
            "counts “Meat”",
        ),
    ],
)
def test_c13_a_faulty_table_is_refused_with_its_cause(tables, cause):
    assert cause in Dominion().refused(ARBITRATOR, "change_tables", tables=tables).detail


def test_the_explanations_and_the_manual_cover_every_ruling_and_setting():
    rules, docs = rule_set("dominion"), Path(__file__).parents[2] / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("necromunda.md", "dominion.md"))
    rulings = {f"N{n}" for n in range(1, 13)} | {f"D{n}" for n in range(1, 10)}
    assert rulings <= {rule.ruling for rule in rules.rulebook}
    assert rulings <= set(re.findall(r"\| (\w+) \|", manual))
    assert set(rules.settings_type.__struct_fields__) <= set(re.findall(r"`(\w+)`", manual))
    explained = {event for rule in rules.rulebook for event in rule.events}
    assert explained <= {event.__struct_config__.tag for event in rules.event_types}


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [({"start_date": "2027-03-01"}, "Move a deadline"), ({"territories": 9}, "Add territories")],
)
def test_a_setting_that_counts_only_in_set_up_is_refused_after_the_start(setting, remedy):
    club = Dominion(cycle=0).arbitrate("change_settings", **setting).arbitrate("start")
    club.arbitrate("change_settings", **setting, cycle_days=14)
    refusal = club.refused(ARBITRATOR, "change_settings", **dict.fromkeys(setting))
    assert refusal.detail.endswith(f"cannot change. {remedy} instead.")
