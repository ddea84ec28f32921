import pytest

from arbitrator.engine.seats import ARBITRATOR
from tests.dallaran.cluster import (
    CHAOS,
    ELDAR,
    IMPERIUM,
    MECHANICUM,
    TYRANID,
    Cluster,
    three_armies,
)


def five_armies(painted=(0, 0, 100, 50, 150), **settings):
    """Eldar and Chaos fight. The others, by score: Imperium, Tyranid, Mechanicum."""
    club = Cluster(painted, **settings).under_way("a1", "b1", "c1", "a2", "b2")
    return club.orders("invade b1").fight("b1").report(CHAOS)


def volunteer(club, *seats):
    for seat in club.awaited:
        club.do(seat, "decide_raid", raid=seat in seats)
    return club


def raids(club):
    return [battle.sides for battle in club.view().board.battles if battle.kind == "raid"]


def test_a10_raids_open_once_every_defender_has_answered():
    club = three_armies().orders("invade b1")
    assert club.refused(TYRANID, "decide_raid", raid=True).code == "cannot_raid"
    assert club.fight("b1").view().board.raids.undecided == (TYRANID,)


def test_a10_there_are_no_raids_in_a_round_with_no_battle():
    club = three_armies().orders("invade b1").cede("b1")
    assert (club.view().board.raids, club.awaited) == (None, [])


def test_a10_volunteers_pair_off_from_the_lowest_score_and_the_odd_one_picks():
    club = volunteer(five_armies(), TYRANID, IMPERIUM, MECHANICUM)
    assert raids(club) == [(IMPERIUM, TYRANID)]
    assert (
        club.refused(MECHANICUM, "pick_raid_target", target=MECHANICUM).code == "cannot_be_raided"
    )
    club.do(MECHANICUM, "pick_raid_target", target=ELDAR)
    assert raids(club)[1] == (MECHANICUM, ELDAR)


def test_a10_level_scores_roll_off_for_attacker():
    club = five_armies((0, 0, 50, 50, 0)).do(MECHANICUM, "decide_raid", raid=False)
    club.do(TYRANID, "decide_raid", raid=True).do(IMPERIUM, "decide_raid", raid=True, rolls=[2, 5])
    assert raids(club) == [(IMPERIUM, TYRANID)]


def test_a10_with_the_setting_a_target_may_refuse_and_the_raider_picks_again():
    club = volunteer(five_armies(refusable_raids=True), TYRANID)
    club.do(TYRANID, "pick_raid_target", target=ELDAR).do(ELDAR, "answer_raid", fight=False)
    assert club.refused(TYRANID, "pick_raid_target", target=ELDAR).code == "cannot_be_raided"
    club.do(TYRANID, "pick_raid_target", target=CHAOS).do(CHAOS, "answer_raid", fight=True)
    assert raids(club) == [(TYRANID, CHAOS)]


def test_a_raider_whom_everyone_refuses_holds_nobody_up():
    club = volunteer(five_armies(refusable_raids=True), TYRANID)
    for target in (ELDAR, CHAOS, IMPERIUM, MECHANICUM):
        club.do(TYRANID, "pick_raid_target", target=target).do(target, "answer_raid", fight=False)
    assert (raids(club), club.awaited) == ([], [])


def test_c8_the_arbitrator_can_pair_raiders_without_the_silent():
    club = (
        five_armies().do(TYRANID, "decide_raid", raid=True).do(IMPERIUM, "decide_raid", raid=True)
    )
    assert raids(club.do(ARBITRATOR, "skip_raiders")) == [(IMPERIUM, TYRANID)]


@pytest.mark.parametrize("winner", [TYRANID, ELDAR, "draw"])
def test_a_raid_moves_no_planet_and_only_a_result_changes_the_waves(winner):
    club = volunteer(five_armies(), TYRANID).do(TYRANID, "pick_raid_target", target=ELDAR)
    club.report(winner).close()
    assert club.holders("a1 c1") == [ELDAR, TYRANID]
    assert [wave.who for wave in club.view().board.waves] == {
        TYRANID: ["others", "victors"],
        ELDAR: ["repulsed", "others"],
        "draw": ["others"],
    }[winner]


def test_a11_orders_go_in_three_waves_for_one_round():
    club = volunteer(five_armies(), TYRANID, IMPERIUM, MECHANICUM).report(IMPERIUM)
    club.do(MECHANICUM, "pick_raid_target", target=ELDAR).report(ELDAR).close()
    assert club.refused(ELDAR, "give_order", order="hold").code == "not_your_wave"
    club.order(MECHANICUM, "explore a3")
    assert [move.order.planet for move in club.view(ELDAR).board.moves] == ["a3"]
    assert club.refused(MECHANICUM, "give_order", order="hold").code == "order_revealed"
    assert club.refused(ARBITRATOR, "close_orders", wave=1).code == "stale"
    assert club.awaited == [ELDAR, CHAOS, TYRANID]
    assert club.orders().awaited == [IMPERIUM]
    club.order(IMPERIUM, "explore a3")
    assert club.battle.sides == (MECHANICUM, IMPERIUM)
    assert len(club.close().view().board.waves) == 1
