from datetime import date

import pytest

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR, Viewer
from tests.underhells.expedition import GANGS, A, B, Expedition


@pytest.mark.parametrize(
    ("typed", "allegiance"),
    [
        ("", "archeo-hunter"),
        ("archeo-hunter", "archeo-hunter"),
        ("Archaeo Hunters", "archeo-hunter"),
        (" MALSTRAIN ", "malstrain"),
    ],
)
def test_an_allegiance_is_read_as_people_type_it(typed, allegiance):
    club = Expedition([{"name": "Ash Diggers", "allegiance": typed}])
    assert club.view().board.foundings[A].allegiance == allegiance


@pytest.mark.parametrize(
    ("founding", "cause"),
    [({"allegiance": "Imperial"}, "“Imperial” is no Allegiance"), ({"enclave": "Cook"}, "Tinker")],
)
def test_an_unknown_allegiance_or_enclave_is_refused_with_the_choices(founding, cause):
    with pytest.raises(Refusal, match=cause):
        Expedition([{"name": "Ash Diggers", **founding}])


def test_the_malstrain_have_no_ferrymen():
    club = Expedition().do(A, "choose_allegiance", allegiance="malstrain", enclave="Explorer")
    assert club.view().board.foundings[A].enclave is None
    assert not club.view().ferrymen(A)
    assert club.start().refused(A, "choose_enclave", enclave="Tinker").code == "no_enclave_due"


def test_an_enclave_left_open_can_be_chosen_once_on_the_way():
    club = Expedition().start()
    club.fight(A, B)
    club.do(A, "choose_enclave", enclave="hunter")
    assert club.view().ferrymen(A) == "Ferrymen of the Hunter enclave. Re-roll to wound Horrors"
    assert club.refused(A, "choose_enclave", enclave="Explorer").code == "no_enclave_due"


def test_after_its_first_battle_only_the_arbitrator_changes_a_gangs_allegiance():
    club = Expedition().start()
    club.fight(A, B)
    assert club.refused(A, "choose_allegiance", allegiance="malstrain").code == "founded"
    assert club.refused(A, "check_founding", general=500).code == "founded"
    club.do(Viewer(arbitrator=True, seat=A), "choose_allegiance", allegiance="malstrain")
    assert club.view().board.foundings[A].allegiance == "malstrain"


@pytest.mark.parametrize(
    ("gang", "general", "mounted", "left", "lost"),
    [
        (B, 900, 450, 50, 0),
        (B, 1000, 300, 0, 100),
        (B, 0, 1400, 0, 0),
        (A, 800, 150, 50, 0),
    ],
)
def test_a_legal_founding_list_sets_the_rating_and_credits(gang, general, mounted, left, lost):
    club = Expedition().do(gang, "check_founding", general=general, mounted=mounted)
    spending = club.view().board.foundings[gang].spending
    assert (spending.left, spending.lost) == (left, lost)
    assert (club.figure(gang, "rating"), club.figure(gang, "credits")) == (general + mounted, left)


@pytest.mark.parametrize(
    ("gang", "general", "mounted", "over"),
    [(B, 1050, 0, 50), (B, 1000, 405, 5), (A, 900, 450, 350)],
)
def test_a_list_over_budget_is_refused_with_the_amount(gang, general, mounted, over):
    refusal = Expedition().refused(gang, "check_founding", general=general, mounted=mounted)
    assert f"is {over} credits over" in refusal.detail


def test_the_founding_budget_is_a_setting():
    club = Expedition(founding_budget=1200).do(B, "check_founding", general=1050)
    assert club.figure(B, "credits") == 150


def test_changing_allegiance_calls_for_a_new_check():
    club = Expedition().do(B, "check_founding", general=900, mounted=450)
    club.do(B, "choose_allegiance", allegiance="archeo-hunter")
    assert club.view().board.foundings[B].spending is None


def test_a_late_joiners_check_keeps_their_grant_however_often_it_is_made():
    club = Expedition().start().do(ARBITRATOR, "add_player", name="Echo")
    club.do(ARBITRATOR, "adjust", gang="5", figure="credits", amount=200, reason="Late")
    club.do("5", "check_founding", general=950).do("5", "check_founding", general=970)
    assert club.figure("5", "credits") == 230


def test_an_all_malstrain_club_is_advised_and_may_start_anyway():
    club = Expedition(GANGS[1::2])
    assert "at least one Archeo-hunter" in club.view().board.advice[0]
    assert club.start().view().status == "running"


def test_a_mixed_club_is_only_reminded_of_enclaves():
    club = Expedition(GANGS[:2])
    assert club.view().board.advice == [
        "Still to choose an enclave for their Ferrymen: Ash Diggers."
    ]
    club.do(A, "choose_allegiance", allegiance="archeo-hunter", enclave="Survivor")
    assert not club.view().board.advice


@pytest.mark.parametrize(
    ("settings", "cycles"),
    [
        ({}, [5, 8]),
        ({"points_per_player": 6}, [8, 14]),
        ({"fewest_cycles": 2}, [8, 8]),
        ({"downtime_cycles": 0}, [3, 6]),
    ],
)
def test_set_up_shows_how_long_each_pace_of_play_lasts(settings, cycles):
    assert [pace.cycles for pace in Expedition(**settings).view().board.paces] == cycles


def test_explorers_shorten_the_phases_in_which_they_have_ferrymen():
    club = Expedition([{"name": name, "enclave": "Explorer"} for name in "AB"])
    assert club.view().board.paces[1].phases == (1, 1, 2)


def test_set_up_says_which_pace_misses_the_target_end_date():
    paces = Expedition(start_date="2027-01-04", target_end="2027-02-14").view().board.paces
    assert [(pace.last_day, pace.late) for pace in paces] == [
        (date(2027, 2, 7), False),
        (date(2027, 2, 28), True),
    ]


def founding_figures(club, gang):
    return [club.state.gangs[gang].figure(name) for name in ("rating", "credits", "wealth")]


@pytest.mark.parametrize(("general", "mounted"), [(900, 450), (500, 400)])
def test_a_list_that_used_the_allowance_lapses_with_the_allegiance(general, mounted):
    club = Expedition().do(B, "check_founding", general=general, mounted=mounted)
    club.do(B, "choose_allegiance", allegiance="malstrain")
    assert founding_figures(club, B)[0] == general + mounted
    club.do(B, "choose_allegiance", allegiance="archeo-hunter")
    assert founding_figures(club, B) == [1000, 0, 1000]
    assert "needs a new check" in club.log()[-1]


@pytest.mark.parametrize(("typed", "kept"), [(1350, 1000), (990, 990), (1800, 1800)])
def test_a_typed_rating_lapses_only_if_the_allowance_explains_it(typed, kept):
    club = Expedition([{"name": "Kin", "allegiance": "malstrain", "rating": typed}])
    club.do(A, "choose_allegiance", allegiance="archeo-hunter")
    assert founding_figures(club, A)[0] == kept


def test_a_late_joiner_whose_list_lapses_keeps_their_grant():
    club = Expedition().start()
    club.do(ARBITRATOR, "add_player", name="Late", allegiance="malstrain", grant=200)
    club.do("5", "check_founding", general=900, mounted=450)
    club.do("5", "choose_allegiance", allegiance="archeo-hunter")
    assert founding_figures(club, "5") == [1000, 200, 1200]


def test_a_gang_that_has_fought_keeps_its_figures_when_its_allegiance_is_changed():
    club = Expedition().do(B, "check_founding", general=900, mounted=450).start()
    club.fight(B, A)
    before = founding_figures(club, B)
    club.do(Viewer(True, B), "choose_allegiance", allegiance="archeo-hunter")
    assert founding_figures(club, B) == before


def test_a_gang_whose_type_is_malstrain_has_that_allegiance_unless_it_names_another():
    kin = {"name": "Kin", "faction": "Malstrain"}
    club = Expedition([kin, kin | {"name": "Turncoats", "allegiance": "archeo-hunter"}])
    sides = [founding.allegiance for founding in club.view().board.foundings.values()]
    assert sides == ["malstrain", "archeo-hunter"]
