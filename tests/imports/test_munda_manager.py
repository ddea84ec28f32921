from io import BytesIO

import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.imports.arrivals import read_arrival
from arbitrator.imports.munda_manager import Battle, Territory
from tests.imports.files import munda_manager, yaktribe


def read_campaign(data):
    return read_arrival(BytesIO(data))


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
        Territory("Settlement", "a", home=True),
        Territory("Slag Furnace", "a", home=False),
        Territory("Old Ruins", "b", home=False),
        Territory("Tunnels", None, home=False),
    ]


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
