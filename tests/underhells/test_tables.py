from copy import deepcopy

import pytest

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.underhells.rules import RULES
from tests.underhells.expedition import A, B, Expedition


def delving():
    return deepcopy(RULES.standard_tables["delving"])


@pytest.mark.parametrize(
    ("phase", "visibility", "hunter", "malstrain"),
    [
        ("incursion", 18, ("Willpower check", 2, 0), ("−1 to Nerve", 6, 12)),
        ("delving", 12, ("fails to rally is Insane", 4, 10), ("", 4, 10)),
        ("survival", 9, ("instead of Broken", 6, 12), ("+1 to Nerve", 2, 0)),
    ],
)
def test_each_phase_has_its_visibility_madness_and_rarity(phase, visibility, hunter, malstrain):
    region = Expedition().view().tables.regions[phase]
    assert region.visibility == visibility
    for allegiance, (madness, *rarity) in (("archeo-hunter", hunter), ("malstrain", malstrain)):
        hardships = region.hardships(allegiance)
        assert madness in hardships.madness if madness else not hardships.madness
        assert [hardships.rarity, hardships.common_is_rare] == rarity


@pytest.mark.parametrize(
    ("table", "row", "change", "cause"),
    [
        ("scenario_table", 1, {"rolls": [4]}, "Delving scenario table has no row for 5"),
        ("scenario_table", 1, {"rolls": [2, 3, 4]}, "more than one row for 2"),
        ("horrors", 0, {"last": 25}, "Delving: the Horror table has no row for 26"),
        ("horrors", 0, {"last": 31}, "Horror table has more than one row for 31"),
        ("horrors", 0, {"number": ""}, "not a dice roll"),
        ("territories", 1, {"income": "lots"}, "“lots” is not a dice roll"),
        ("territories", 1, {"name": "Fallen Crane"}, "more than one territory"),
    ],
)
def test_a_faulty_table_is_refused_with_the_place_and_the_cause(table, row, change, cause):
    region = delving()
    region[table][row] |= change
    with pytest.raises(Refusal, match=f"(?i){cause}"):
        Expedition(tables={"delving": region})


def test_a_region_needs_a_territory_for_each_face():
    with pytest.raises(Refusal, match="a D6 needs 6 territories, not 5"):
        Expedition(tables={"delving": delving() | {"territories": delving()["territories"][1:]}})


def test_a_territory_struck_from_the_tables_pays_its_holder_nothing_more():
    club, region = Expedition().descend_to("delving").close(rolls=[5]), delving()
    region["territories"][4]["name"] = "Sump Lake"
    club.do(ARBITRATOR, "change_tables", tables={"delving": region}).fight(A, B)
    assert (club.held(A), club.figure(A, "credits")) == (["Hab Scrap"], 0)


def test_every_explanation_names_real_events_and_every_ruling_has_one():
    tags = {event.__struct_config__.tag for event in RULES.event_types}
    assert all(rule.events <= tags for rule in RULES.rulebook)
    assert {f"U{number}" for number in range(1, 10)} <= {rule.ruling for rule in RULES.rulebook}


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"resources": ["Delving EP"]}, "needs a name of its own"),
        (
            {"triumphs": [{"name": "Slayer", "counts": "kills", "figures": ["kills"]}]},
            "counts “kills”",
        ),
    ],
)
def test_a_resource_cannot_be_points_and_a_triumph_counts_what_gangs_have(tables, cause):
    with pytest.raises(Refusal, match=cause):
        Expedition(tables=tables)
