import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.underhells.expedition import A, B, C, D, Expedition

# Each territory, by the face that gives it, with its income.
TERRITORIES = {
    "incursion": {
        "Old Bunker Complex": "2D6×10",
        "Abandoned Battlefield": "2D6×10",
        "Hidden Holdfast": "2D6×10",
        "Abandoned Promethium Station": "2D6×10",
        "Crashed Stratoplane": "3D6×10",
        "Fallen Crane": "2D6×10",
    },
    "delving": {
        "Forlorn Waystation": "2D6×10",
        "Gutted Rig": "D6×10",
        "Girder Forest": "D6×10",
        "Hunter's Enclave": "D6×10",
        "Hab Scrap": "3D6×10",
        "Fortified Camp": "2D6×10",
    },
    "survival": {
        "Collapsed Dome": "2D6×10",
        "Haunted Halls": "2D6×10",
        "Thermal Abyss": "3D6×10",
        "Fortified Dome": "D3×10",
        "Cogitator Nexus": "2D6×10",
        "Xenos Boneyard": "2D6×10",
    },
}


@pytest.mark.parametrize("phase", TERRITORIES)
@pytest.mark.parametrize("face", range(1, 7))
def test_each_face_gives_its_territory_which_pays_after_a_battle(phase, face):
    name, income = list(TERRITORIES[phase].items())[face - 1]
    club = Expedition().descend_to(phase).close(rolls=[face])
    assert club.held(A) == [name]
    battle = club.fight(A, B)
    [paid] = [n for n in club.view().battle(battle).lines if (n.gang, n.reason) == (A, name)]
    assert (paid.dice, club.figure(A, "credits")) == (income, 10 * sum(paid.faces))


def test_gangs_may_share_a_territory_and_roll_the_same_again():
    club = Expedition().start([6, 6, 1, 2]).close(rolls=[6, 5, 5, 5])
    assert [(t.holder, t.name) for t in club.view().board.territories] == [
        (A, "Fallen Crane"),
        *((gang, "Crashed Stratoplane") for gang in (B, C, D)),
    ]


def test_the_gutted_rig_also_gives_gear():
    club = Expedition().descend_to("delving").close(rolls=[2])
    club.fight(A, B, "Underhells Encounter", rolls=[3, 5])
    assert (club.figure(A, "credits"), club.figure(A, "credits of gear")) == (30, 50)


def test_a_gang_with_its_own_dice_types_its_territory_roll_once():
    club = Expedition().do(A, "describe_gang", real_dice=True).start()
    assert club.held(A) == []
    assert club.refused(A, "roll_territory", dice=[7]).code == "impossible_face"
    assert club.do(A, "roll_territory", dice=[6]).held(A) == ["Fallen Crane"]
    assert club.refused(A, "roll_territory", dice=[5]).code == "no_roll_due"


def test_the_app_rolls_for_such_a_gang_once_its_battle_is_on():
    club = Expedition().do(A, "describe_gang", real_dice=True).start()
    club.do(B, "accept_challenge", battle=club.challenge(A, B), rolls=[3])
    assert club.held(A) == ["Hidden Holdfast"]


def test_a_territory_can_ransom_a_captive_and_lapses_as_usual():
    club = Expedition().start([5, 6])
    club.fight(B, A, sides={B: {"captives": [{"name": "Vex"}]}})
    give, take = {"territories": ["Crashed Stratoplane"]}, {"captives": ["1"]}
    club.do(A, "offer_trade", gang=B, give=give, take=take)
    club.do(B, "answer_trade", trade="1", agree=True)
    assert (club.held(A), club.held(B)) == ([], ["Fallen Crane", "Crashed Stratoplane"])
    assert club.close(rolls=[1, 1]).held(B) == ["Old Bunker Complex"]


def test_the_arbitrator_can_swap_a_territory_with_a_public_reason():
    club = Expedition().start([5])
    swap = {"gang": A, "territory": "Fallen Crane", "reason": "A misread die"}
    refusal = club.refused(ARBITRATOR, "award_territory", **swap, instead_of="Hidden Holdfast")
    assert refusal.code == "not_held"
    club.do(ARBITRATOR, "award_territory", **swap, instead_of="Crashed Stratoplane")
    assert club.held(A) == ["Fallen Crane"]
    assert "A misread die" in club.log(B)[-1]
