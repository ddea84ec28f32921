from io import BytesIO

import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.campaigns.campaign_files import (
    Choices,
    campaign_from,
    read_campaign_file,
    warnings_of,
)
from arbitrator.formats.campaigns.munda_manager import Battle, Territory
from arbitrator.formats.reading.files import NOT_UNICODE
from tests.club import MONDAY, ScriptedDice
from tests.imports.files import munda_manager, yaktribe


def read_campaign(data):
    return read_campaign_file(BytesIO(data))


def test_a_campaign_gives_its_accepted_gangs_with_their_tallies():
    campaign = read_campaign(munda_manager())
    assert (campaign.name, campaign.kind) == ("The Long Drip", "Dominion Campaign")
    assert [(g.name, g.player, g.rating, g.battles, g.wins) for g in campaign.gangs] == [
        ("Rust Kings", "ash", 1100, 2, 1),
        ("Mire Queens", "ash", 1100, 2, 0),
    ]
    assert campaign.warnings == ["Late Shift was invited but has not accepted, and is left out."]


def test_territories_are_home_held_or_free():
    assert read_campaign(munda_manager()).territories == [
        Territory("Settlement", "a", home=True, marked_as_home=True),
        Territory("Slag Furnace", "a", home=False),
        Territory("Old Ruins", "b", home=False),
        Territory("Tunnels", None, home=False),
    ]


def taken_over(*territories, **changes):
    """The campaign's view, and all that the preview warns of."""
    arrival = read_campaign(munda_manager(available_territories=territories, **changes))
    campaign = campaign_from(arrival, Choices(), MONDAY, ScriptedDice())
    return campaign.view(SPECTATOR), " ".join(warnings_of(arrival))


def territory(name, gang="a", **marks):
    return {"name": name, "gang_id": gang, **marks}


def the_map(view):
    return [(each.name, each.holder) for each in view.board.territories]


HOME = {"default_gang_territory": True}


def test_one_settlement_of_each_gang_is_its_home_marked_or_not():
    view, warnings = taken_over(
        territory("Settlement"),
        territory("Settlement", **HOME),
        territory("Settlement", "b"),
        territory("Settlement", "c"),
        territory("Settlement", None, **HOME),
        territory("Settlement", None),
    )
    assert the_map(view) == [("Settlement", "1"), ("Settlement 2", None)]
    assert "No Settlement is marked as home for Mire Queens," in warnings
    assert "now unclaimed" not in warnings


def test_another_territory_that_is_marked_as_a_home_stays_with_its_gang():
    view, warnings = taken_over(territory("Tunnels", **HOME))
    assert the_map(view) == [("Tunnels", "1")]
    assert "can be staked: Tunnels." in warnings


def test_a_ruined_territory_keeps_its_holder_and_gives_no_boons():
    view, warnings = taken_over(
        territory("Settlement", ruined=True, **HOME), territory("Bone Shrine", ruined=True)
    )
    assert [(each.name, each.boons) for each in view.holdings("1")[1:]] == [
        ("Bone Shrine (ruined)", [])
    ]
    assert "“Invent a territory”: Bone Shrine (ruined)." in warnings
    assert "the ruined home of Rust Kings pays as usual" in warnings


@pytest.mark.parametrize(("kind", "why"), [("Uprising", "“Uprising”"), (None, "does not say")])
def test_a_campaign_of_another_kind_says_that_it_becomes_dominion(kind, why):
    _, warnings = taken_over(campaign={"campaign_name": "Spring", "campaign_type_name": kind})
    assert (why in warnings, "It becomes Dominion" in warnings) == (True, True)


def test_a_file_that_is_not_unicode_says_so():
    campaign = read_campaign(munda_manager().replace(b"Rust", "Rüst".encode("cp1252")))
    assert (campaign.gangs[0].name, campaign.warnings[0]) == ("Rüst Kings", NOT_UNICODE)


def test_a_territory_of_a_gang_that_is_left_out_is_freed():
    campaign = read_campaign(munda_manager(available_territories=[{"name": "X", "gang_id": "c"}]))
    assert campaign.territories[0].holder is None
    assert "1 territory" in campaign.warnings[-1]


def test_participants_are_a_list_a_string_or_the_older_fields():
    older = {"scenario": "Raid", "attacker": {"id": "a"}, "defender": {"id": "b"}}
    older |= {"winner": {"id": "b"}, "participants": None}
    assert read_campaign(munda_manager(battle_logs=[older])).battles == [
        Battle("Raid", ["a", "b"], ["b"])
    ]
    assert read_campaign(munda_manager()).battles == [
        Battle("The Trap", ["a", "b"], ["a"]),
        Battle("Ambush", ["a", "b"], []),
    ]


def test_a_full_page_of_battles_says_that_older_ones_are_missing():
    assert "newest 100" in read_campaign(munda_manager(battle_logs=[{}] * 100)).warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (yaktribe(), "one gang or army"),
        (b'{"error": "Not found"}', "not a Munda Manager campaign"),
        (munda_manager(members=3), "members: this must be a list"),
        (munda_manager(battle_logs=[{"participants": "[{"}]), "Battle 1, participants"),
    ],
    ids=range(4),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        read_campaign(data)
