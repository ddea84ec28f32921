from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import msgspec
import pytest

from arbitrator.engine.dice import Dice
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from tests.club import ScriptedDice
from tests.nest.table import BLUE, RED, ReversingDice, Table

PILES = ("big", "normal", "small", "loot")


def found(table, blip):
    state = table.state
    if blip in state.monsters:
        return state.monsters[blip].card.size
    return "loot" if blip in state.caskets else "choice" if state.empty_pile else "nothing"


@pytest.mark.parametrize(
    ("band", "faces"),
    [
        ("far", "big normal normal small small loot"),
        ("near", "big big normal normal small small"),
        ("close", "big big big normal normal small"),
    ],
)
def test_the_reveal_table(band, faces):
    table = Table(big=3)
    blips = [table.reveal(band=band, rolls=[face]) for face in range(1, 7)]
    assert [found(table, blip) for blip in blips] == faces.split()


def test_a_real_die_is_used_and_an_impossible_face_is_refused():
    table = Table()
    assert table.refused(RED, "reveal_blip", blip=1, band="far", dice=[7]).code == "impossible_face"
    assert found(table, table.reveal(dice=[6])) == "loot"
    assert "6 on D6 (real dice)" in table.log()[-1]


def test_a_blip_is_revealed_once():
    table = Table()
    blip = table.reveal()
    assert table.refused(BLUE, "reveal_blip", blip=blip, band="far").code == "unknown_blip"


def test_a_monster_revealed_within_an_inch_has_charged_for_this_round():
    table = Table()
    table.reveal("big", charged=True)
    assert "counts as having charged" in table.log()[-1]
    assert not table.do(RED, "end_round").do(RED, "next_round").board.monsters[0].charged


def test_on_an_empty_pile_the_revealer_picks_among_those_left():
    table = Table(big=0, loot=0)
    blip = table.reveal("big", by=BLUE, charged=True)
    assert table.view().awaited == {BLUE: "to pick a pile"}
    assert table.refused(BLUE, "choose_pile", pile="loot").code == "empty_pile"
    assert table.refused(RED, "reveal_blip", blip=2, band="far").code == "pile_needed"
    assert table.refused(RED, "end_round").code == "pile_needed"
    table.do(BLUE, "choose_pile", pile="small")
    assert (found(table, blip), table.state.monsters[blip].charged) == ("small", True)


def test_with_one_pile_left_the_pick_is_automatic():
    table = Table(big=0, normal=0, small=0)
    assert found(table, table.reveal("big")) == "loot"


@pytest.mark.parametrize(
    ("empty", "taken"),
    [("big", "normal"), ("normal", "small"), ("small", "normal"), ("loot", "small")],
)
def test_a_setting_takes_the_nearest_size(empty, taken):
    table = Table(nearest_size=True, **{empty: 0})
    assert found(table, table.reveal(empty)) == taken


@pytest.mark.parametrize("tokens", [False, True])
@pytest.mark.parametrize("loot_cards", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_all_sixteen_blips_always_give_the_same_in_every_variant(tokens, loot_cards, seed):
    table = Table(dice=Dice(Random(seed)), tokens=tokens, loot_cards=loot_cards).reveal_all()
    results = Counter(found(table, blip) for blip in range(1, 17))
    assert results == {"big": 2, "normal": 4, "small": 4, "loot": 3, "nothing": 3}
    assert any("on D6" in line for line in table.log()[2:]) != tokens

    for casket in table.state.caskets:
        table.do(RED, "pick_up_loot", casket=casket, who=table.fighter(RED))
    table.clear().score()
    rewards = table.rewards(RED)
    assert len(set(rewards.items)) == (3 if loot_cards else 0)
    assert rewards.credits.total in ([0] if loot_cards else range(30, 91))


def test_tokens_come_from_a_bag_of_nine_four_and_nine_that_is_refilled():
    table = Table(dice=Dice(Random(1)), tokens=True, big=30, normal=30, small=30)
    for _ in range(2):
        bagful = Counter(found(table, table.reveal()) for _ in range(22))
        assert bagful == {"normal": 9, "big": 4, "small": 9}


def test_a_typed_token_gives_the_size_with_no_modifier():
    table = Table(tokens=True)
    blips = [table.reveal(token=token, band="close") for token in (1, 2, 3)]
    assert [found(table, blip) for blip in blips] == ["normal", "big", "small"]
    assert table.board.odds["close"].out_of == 19


def test_a_die_and_a_token_are_not_mixed_up():
    assert Table().refused(RED, "reveal_blip", blip=1, token=1).code == "no_tokens"
    assert Table().refused(RED, "reveal_blip", blip=1).code == "band_needed"
    assert Table(tokens=True).refused(RED, "reveal_blip", blip=1, dice=[1]).code == "no_dice"


def shown_odds(table, band):
    odds = table.board.odds[band]
    return {outcome: Fraction(n, odds.out_of) for outcome, n in odds.chances.items()}


def exact(die, left):
    """Independently, with icepool."""
    instead = "choice" if len(left) > 1 else left[0] if left else "nothing"
    die = die.map(lambda pile: pile if pile in left else instead)
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize("cards", list(product([0, 1], repeat=4)))
def test_the_odds_shown_are_exact_for_every_set_of_piles_left(cards):
    piles = dict(zip(PILES, cards, strict=True))
    table, left = Table(**piles), [pile for pile in PILES if piles[pile]]
    for band, modifier in (("far", 0), ("near", 1), ("close", 2)):
        die = (icepool.d6 - modifier).map(
            lambda n: "big" if n <= 1 else "normal" if n <= 3 else "small" if n <= 5 else "loot"
        )
        assert shown_odds(table, band) == exact(die, left)


def test_the_odds_with_tokens_follow_the_bag():
    table = Table(tokens=True)
    for token in (2, 2, 1):
        table.reveal(token=token)
    bag = icepool.Die({"normal": 8, "big": 2, "small": 9})
    assert shown_odds(table, "close") == exact(bag, ["normal", "small", "loot"])


@pytest.mark.parametrize("tokens", [False, True])
def test_nobody_can_tell_the_order_of_the_piles_or_the_bag(tokens):
    one, other = (Table(start=False, tokens=tokens, loot_cards=True) for _ in range(2))
    one.dice, other.dice = ScriptedDice(), ReversingDice()
    for table in (one, other):
        table.do(ARBITRATOR, "start").do(RED, "end_round")
    assert one.state.piles != other.state.piles
    assert one.state.bag != other.state.bag

    def known(table, who):
        actions = [(action.label, action.body(), action.fields) for action in table.offers(who)]
        return msgspec.json.encode([table.view(who), actions, table.log(who)])

    for who in (ARBITRATOR, SPECTATOR, RED, BLUE):
        assert known(one, who) == known(other, who)
