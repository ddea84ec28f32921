from pathlib import Path

import pytest

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.dallaran.rules import RULES
from tests.club import Club
from tests.dallaran.cluster import CHAOS, ELDAR, TYRANID, Cluster, three_armies

TWIN_SUNS = {
    "systems": [
        {"name": "Dawn", "planets": ["Eos", "Ushas"]},
        {"name": "Dusk", "planets": ["Nyx"]},
    ],
    "factions": [{"name": "Orks"}, {"name": "Tau"}],
    "cards": [
        {"name": "Great Gun", "artifact": "Orks"},
        {"name": "Old Drone", "artifact": "Tau"},
        {"name": "Fog", "effect": "Nobody shoots past 18 inches."},
    ],
}


def hunts(club):
    return [army.hunts for army in club.view().board.armies.values()]


def test_a1_the_cluster_is_three_systems_of_five_with_sixteen_cards():
    view = Cluster().view()
    assert [p.system for p in view.board.planets] == ["Alpha"] * 5 + ["Beta"] * 5 + ["Delta"] * 5
    assert len({card.card for card in view.tables.cards}) == 16


def test_a1_a_planet_can_be_renamed_but_not_to_anothers_name():
    club = three_armies().do(ARBITRATOR, "rename_planet", planet="a1", name="Home")
    assert club.planet("a1").name == "Home"
    assert club.refused(ARBITRATOR, "rename_planet", planet="a2", name="home").code == (
        "duplicate_name"
    )


def test_a1_other_tables_make_another_cluster():
    club = Club("dallaran", ["Orks", "Tau"], tables=TWIN_SUNS)
    assert [planet.name for planet in club.view().board.planets] == ["Eos", "Ushas", "Nyx"]
    assert hunts(club) == ["Orks", "Tau"]
    club.do(ARBITRATOR, "add_player", name="Third")
    assert club.refused(ARBITRATOR, "add_player", name="Fourth").code == "campaign_full"


def test_a1_in_set_up_new_tables_replace_the_planets_and_the_factions():
    club = Cluster((0, 0)).do(ARBITRATOR, "change_tables", tables=TWIN_SUNS)
    assert (len(club.state.planets), hunts(club)) == (3, ["Orks", "Tau"])


def test_in_play_the_tables_can_grow_and_be_reworded_but_lose_nothing():
    club, standard = three_armies(), RULES.standard_tables
    club.do(ARBITRATOR, "rename_planet", planet="a1", name="Home")
    systems = [*standard["systems"], {"name": "Omega", "planets": ["Far"]}]
    club.do(ARBITRATOR, "change_tables", tables={"systems": systems})
    assert (club.planet("d1").name, club.planet("a1").name) == ("Far", "Home")
    assert club.holders("a1") == [ELDAR]
    for tables in ({"systems": standard["systems"]}, {"cards": standard["cards"][:-2]}):
        assert club.refused(ARBITRATOR, "change_tables", tables=tables).code == "in_play"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"factions": [{"name": "Orks"}]}, "names “Tau”, which is not a faction"),
        ({"cards": TWIN_SUNS["cards"][1:]}, "“Orks” needs one artifact card, not 0"),
        ({"systems": [{"name": "Dawn", "planets": ["Eos", "Eos"]}]}, "more than one planet"),
        ({"systems": [{"name": "Dawn", "planets": ["Eos", "EOS"]}]}, "more than one planet"),
        ({"missions": {"invasion": ["One"], "fortified": ["One"] * 6}}, "at least 6"),
        ({"cards": [{"name": "Gun", "artifact": "Orks", "effect": "Loud"}]}, "only one of"),
    ],
)
def test_faulty_tables_are_refused_with_the_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        Club("dallaran", [], tables=TWIN_SUNS | change)


def test_there_are_as_many_seats_as_planets():
    with pytest.raises(Refusal, match="at most 15"):
        Cluster([0] * 16)


def test_a2_an_army_hunts_its_factions_artifact_and_any_other_counts_as_one():
    factions = ["Chaos Space Marines", "Space Marines", "adeptus mechanicus", "Necrons"]
    armies = [{"name": f"Army {n}", "faction": faction} for n, faction in enumerate(factions)]
    club = Club("dallaran", [*armies, {"name": "Orks", "hunts": "tyranid"}])
    assert hunts(club) == ["Chaos", "Imperium", "Mechanicum", "Eldar", "Tyranid"]


def test_a2_players_may_share_an_artifact_and_are_warned():
    club = Cluster().do(CHAOS, "choose_artifact", hunts="Eldar")
    warning = "Eldar and Chaos hunt the same Eldar artifact. Only one can hold it."
    assert warning in club.view().board.warnings
    assert club.refused(CHAOS, "choose_artifact", hunts="Ork").code == "unknown_faction"
    assert three_armies().refused(CHAOS, "choose_artifact", hunts="Eldar").code == "forbidden"


def test_planets_are_picked_in_the_order_of_a_roll_off():
    club = Cluster().do(ARBITRATOR, "start", rolls=[4, 6, 4, 1, 2])
    assert club.view().board.to_pick == [CHAOS, TYRANID, ELDAR]
    assert club.refused(ELDAR, "pick_planet", planet="a1").code == "not_your_turn"
    club.do(CHAOS, "pick_planet", planet="a1")
    assert club.refused(TYRANID, "pick_planet", planet="a1").code == "planet_held"
    club.do(TYRANID, "pick_planet", planet="a2").do(
        ARBITRATOR, "skip_pick", player=ELDAR, picks=[0]
    )
    assert club.holders("a1 a2 a3") == [CHAOS, TYRANID, ELDAR]
    assert (club.state.round, club.state.phase, club.scores) == (1, "maneuver", [1, 1, 1])


@pytest.mark.parametrize(("players", "warned", "waits"), [(4, 0, 0), (5, 1, 0), (6, 1, 1)])
def test_a12_set_up_warns_when_round_1_can_use_up_its_ten_cards(players, warned, waits):
    warnings = " ".join(Cluster([0] * players).view().board.warnings)
    assert warnings.count("only 10 cards") == warned
    assert warnings.count("may wait until round 2") == waits
    assert "cards" not in str(Cluster([0] * players, early_artifacts=True).view().board.warnings)


@pytest.mark.parametrize("players", [2, 5, 15])
def test_a17_unpainted_armies_never_reach_27(players):
    warnings = Cluster([0] * players, threshold=27).view().board.warnings
    assert f"cannot add up to 27: the most is {15 + 2 * min(players, 5)}." in warnings[0]


def test_a17_four_painted_armies_end_in_round_1_unless_the_threshold_is_raised():
    club = Cluster([300] * 4, threshold=27)
    assert club.view().board.warnings == ["The campaign is likely to end in round 1."]
    assert not club.do(ARBITRATOR, "change_settings", threshold=42).view().board.warnings


def test_the_manual_and_the_rules_page_give_every_ruling_and_setting():
    manual = (Path(__file__).parents[2] / "docs/dallaran.md").read_text(encoding="utf-8")
    rulings = {f"A{number}" for number in range(1, 19)}
    assert rulings <= {rule.ruling for rule in RULES.rulebook}
    assert all(f"| {ruling} |" in manual for ruling in rulings)
    assert all(f"`{setting}`" in manual for setting in RULES.settings_type.__struct_fields__)
    tags = {event.__struct_config__.tag for event in RULES.event_types}
    assert {tag for rule in RULES.rulebook for tag in rule.events} <= tags
