import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.underhells.expedition import A, B, C, D, Expedition

TABLES = {
    "incursion": ("Defend the Camp", "Zone Exploration", "Escape the Zone"),
    "delving": ("Escape the Zone", "Lost in the Ruins", "Trophy Hunt"),
    "survival": ("Trophy Hunt", "Underhells Encounter", "Defend the Camp"),
}


def two_dice(total):
    return (total // 2, total - total // 2)


@pytest.fixture
def club():
    return Expedition().start()


@pytest.mark.parametrize("phase", TABLES)
@pytest.mark.parametrize("roll", range(4, 10))
def test_each_phase_has_its_own_scenario_table_whose_second_row_is_4_to_5(phase, roll):
    club = Expedition().descend_to(phase)
    battle = club.meet(A, B, two_dice(roll))
    assert club.view().battle(battle).scenario == TABLES[phase][(roll - 4) // 2]


@pytest.mark.parametrize("phase", TABLES)
@pytest.mark.parametrize(("roll", "chooser"), [(2, B), (3, B), (10, A), (11, A), (12, A)])
def test_more_and_fewer_compare_this_phases_points_alone(club, phase, roll, chooser):
    if phase != "incursion":
        club.grant(A, 9).descend_to(phase)
    battle = club.grant(B, 1).challenge(A, B, two_dice(roll))
    assert club.view().battle(battle).chooser == chooser


def test_the_chooser_may_pick_any_scenario_but_the_rescue(club):
    battle = club.challenge(A, B, (1, 1))
    everything = {name for table in TABLES.values() for name in table}
    assert set(club.view().battle(battle).options) == everything - {"Defend the Camp"}


def test_clearing_the_nest_is_played_once_both_agree_and_earns_the_usual_points(club):
    battle = club.meet(A, B)
    for gang in (A, B):
        club.do(gang, "propose_scenario", battle=battle, scenario="Clearing the Nest")
    assert club.view().battle(battle).scenario == "Clearing the Nest"
    assert club.do(A, "report_battle", battle=battle, winner=B).scores() == [1, 2, 0, 0]


@pytest.mark.parametrize(("winner", "scores"), [(A, [2, 1]), (B, [1, 2]), ("draw", [1, 1])])
def test_a_win_earns_two_points_and_a_loss_or_draw_one(club, winner, scores):
    club.do(A, "report_battle", battle=club.meet(A, B), winner=winner)
    assert club.scores()[:2] == scores


@pytest.mark.parametrize(
    ("scenario", "feat", "reputation", "bottling"),
    [
        ("Defend the Camp", None, 3, 1),
        ("Zone Exploration", "4 Archeotech points", 3, 1),
        ("Escape the Zone", "4 models left", 3, 1),
        ("Lost in the Ruins", "3 models escaped", 3, 0),
        ("Trophy Hunt", "6 Victory points", 3, 1),
        ("Underhells Encounter", None, 2, 0),
    ],
)
def test_each_scenario_has_its_feat_its_reputation_and_its_cost_of_bottling(
    club, scenario, feat, reputation, bottling
):
    battle = club.do(B, "enter_figures", reputation=5).arrange(A, B, scenario=scenario)
    labels = {field.name: field.label for field in club.offers(A, "report_battle")[0].fields}
    assert labels.get("sides.2.feat") == (feat and f"Feat: {feat}")

    sides = {B: {"feat": True, "bottled": True}}
    club.do(A, "report_battle", battle=battle, winner=A, sides=sides, rolls=[3])
    assert club.scores()[:2] == [2, 2 if feat else 1]
    assert [club.figure(gang, "reputation") for gang in (A, B)] == [1 + reputation, 5 - bottling]


@pytest.mark.parametrize("scenario", sorted({name for t in TABLES.values() for name in t}))
def test_only_defend_the_camp_has_an_attacker_and_no_draw(club, scenario):
    battle = club.arrange(A, B, scenario=scenario)
    outcomes = [choice.value for choice in club.offers(A, "report_battle")[0].fields[0].choices]
    camp = scenario == "Defend the Camp"
    assert club.view().battle(battle).attacker == (A if camp else None)
    assert outcomes == ([A, B] if camp else [A, B, "draw"])


def test_typed_points_replace_those_worked_out(club):
    club.fight(A, B, sides={A: {"exploration": 5, "feat": True}, B: {"exploration": 0}})
    assert club.scores() == [5, 0, 0, 0]


def test_of_two_declines_the_first_challenge_issued_is_the_one_that_pays(club):
    first, second = club.challenge(A, B), club.challenge(C, B)
    labels = [action.label for action in club.offers(B, "decline_challenge")]
    assert labels == [
        "Decline: 2 Exploration points go to Ash Diggers",
        "Decline: it costs nothing",
    ]
    club.do(B, "decline_challenge", battle=second).do(B, "decline_challenge", battle=first)
    assert club.scores() == [2, 0, 0, 0]
    assert club.figure(A, "credits") == club.figure(A, "battles") == 0


def with_a_captive(club):
    club.fight(B, A, sides={B: {"captives": [{"name": "Vex", "cost": 85}]}})
    battle = club.state.next_battle
    club.do(A, "attempt_rescue", captive="1")
    return battle


def test_a_rescue_is_defend_the_camp(club):
    battle = with_a_captive(club)
    club.do(B, "accept_challenge", battle=battle)
    assert club.view().battle(battle).scenario == "Defend the Camp"
    club.do(A, "report_battle", battle=battle, winner=A, freed=["1"])
    assert not club.view().board.captives


def test_a_declined_rescue_gives_two_points_and_the_captive_stays(club):
    club.do(B, "decline_challenge", battle=with_a_captive(club))
    assert club.scores()[0] == 1 + 2
    assert [captive.name for captive in club.view().board.captives] == ["Vex"]


def test_captives_cannot_be_sold(club):
    with_a_captive(club)
    assert club.refused(B, "sell_captive", captive="1").code == "malformed"


def test_a_carried_over_battle_keeps_its_scenario_and_earns_where_it_is_fought():
    club = Expedition(downtime_cycles=0).start()
    battle = club.meet(A, B)
    club.close(then="move_on", battles={battle: "carry"})
    assert club.view().battle(battle).scenario == "Zone Exploration"
    club.do(A, "report_battle", battle=battle, winner=A)
    assert [depth.total for depth in club.view().board.descent] == [0, 3, 0]


def test_each_gangs_history_shows_every_gain_with_its_cycle_and_reason(club):
    club.fight(A, B, sides={A: {"feat": True}})
    club.descend_to("delving").do(B, "decline_challenge", battle=club.challenge(A, B))
    assert [(g.cycle, g.region, g.amount, g.reason) for g in club.view().gains[A]] == [
        (1, "incursion", 2, "a win"),
        (1, "incursion", 1, "4 Archeotech points"),
        (3, "delving", 2, "a declined challenge"),
    ]


def test_the_six_triumphs_with_wins_counted_within_each_allegiance(club):
    club.fight(A, B, "Underhells Encounter", sides={B: {"genestealers": 2}})
    club.fight(A, D, "Underhells Encounter", sides={A: {"genestealers": 1}})
    club.fight(D, B, "Underhells Encounter")
    club.fight(C, B, "Underhells Encounter", sides={C: {"exploration": 7}})
    club.descend_to("survival").close(then="move_on")
    assert club.view().status == "finished"
    assert club.triumphs() == {
        "Explorator": [C],
        "Slayer of the Malstrain": [B],
        "Lord of Secundus": [A],
        "Warmonger": [B],
        "Champion of the Malstrain": [D],
        "Conqueror of the Underhells": [A],
    }


def test_a_tied_triumph_is_shared_and_a_best_of_zero_wins_nothing(club):
    club.fight(A, B)
    assert club.triumphs()["Warmonger"] == [A, B]
    assert club.triumphs()["Champion of the Malstrain"] == []


def test_a_forfeit_gives_the_other_side_two_points(club):
    club.do(ARBITRATOR, "end_battle", battle=club.meet(A, B), how=f"forfeit:{A}")
    assert club.scores() == [0, 2, 0, 0]
