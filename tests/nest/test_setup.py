from collections import Counter
from itertools import combinations
from math import dist, hypot
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbitrator.engine.dice import Dice
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from tests.club import Club, ScriptedDice
from tests.nest.table import BLUE, PLAIN_CARDS, RED, Table


def dealt(seed, *args, **kwargs):
    return Table(*args, dice=Dice(Random(seed)), start=False, **kwargs)


@pytest.mark.parametrize(
    ("ratings", "piles", "blips", "near_each"),
    [
        ([1000], [1, 2, 2, 2], 10, 5),
        ([900, 900], [2, 3, 3, 3], 14, 3),
        ([900, 901], [2, 4, 4, 3], 16, 4),
        ([1200, 1200], [2, 4, 4, 3], 16, 4),
        ([1000] * 3, [3, 5, 5, 4], 21, 3),
        ([1200] * 4, [4, 8, 8, 6], 32, 4),
    ],
)
def test_the_amounts_table(ratings, piles, blips, near_each):
    club = Club("nest", [{"name": f"Gang {n}", "rating": r} for n, r in enumerate(ratings)])
    for board in (club.view().board, club.do(ARBITRATOR, "start").view().board):
        assert board.piles == dict(zip(["big", "normal", "small", "loot"], piles, strict=True))
        assert board.blips == blips
        assert len(board.layout.near) == near_each * len(ratings)
        assert Counter(card.size for card in board.deal.monsters) == dict(
            zip(["big", "normal", "small"], piles, strict=False)
        )


def test_every_amount_can_be_edited():
    board = Table(big=0, normal=7, small=1, loot=5, blips=9).board
    assert board.piles == {"big": 0, "normal": 7, "small": 1, "loot": 5}
    assert (board.blips, board.deal.amounts.shares) == (9, (5, 4))


def test_the_blips_follow_an_edited_pile():
    assert Table(big=5).board.blips == 20


def test_the_set_up_follows_the_gangs_until_the_start():
    table = Table(start=False)
    table.do(ARBITRATOR, "add_player", name="Green", rating=600)
    assert (table.board.blips, len(table.board.layout.corners)) == (21, 3)
    table.do(ARBITRATOR, "remove_player", player="3").do(RED, "value_crew", gang=RED, rating=600)
    assert (table.board.blips, len(table.board.layout.blips)) == (14, 14)
    assert sorted(table.board.order) == [RED, BLUE]


def test_the_deal_follows_the_settings_until_the_start_and_is_then_fixed():
    table = Table(start=False).do(ARBITRATOR, "change_settings", deck="nasty", table_width=6)
    assert (table.board.deal.deck, table.board.layout.width) == ("nasty", 72)
    refusal = table.do(ARBITRATOR, "start").refused(ARBITRATOR, "change_settings", big=9)
    assert refusal.detail.endswith("so “Big monsters” cannot change. Deal a new game instead.")


def test_the_deal_follows_the_decks_table_until_the_start_and_the_bag_is_then_fixed_too():
    table, decks = dealt(0), {"gentle": 5, "standard": 55, "nasty": 90}
    table.do(ARBITRATOR, "change_tables", tables={"decks": decks})
    worth = sum(card.value for card in table.board.deal.monsters)
    assert worth == pytest.approx(0.55 * 2400, rel=0.1)
    table.do(ARBITRATOR, "start")
    for late in ({"decks": decks | {"standard": 35}}, {"bag": {"big": 1}}):
        assert table.refused(ARBITRATOR, "change_tables", tables=late).code == "already_started"


def test_a_roll_off_says_who_goes_first():
    dice = ScriptedDice()
    dice.faces.extend([3, 3, 2, 5])
    assert Table(dice=dice).board.order == (BLUE, RED)


def test_a_fifth_gang_is_refused():
    refusal = Table(4, start=False).refused(ARBITRATOR, "add_player", name="Grey")
    assert refusal.detail == "There is room for at most 4 players."


def test_only_the_arbitrator_starts_a_game_on_its_own():
    assert Table(start=False).refused(RED, "start").code == "forbidden"


def test_the_bestiary_has_at_least_eighteen_whole_cards():
    monsters = Table().state.tables.monsters
    assert min(Counter(card.size for card in monsters).values()) >= 6
    assert all(card.value and card.bounty and card.model and card.rule for card in monsters)


@pytest.mark.parametrize(("deck", "share"), [("gentle", 20), ("standard", 35), ("nasty", 55)])
@pytest.mark.parametrize(("gangs", "rating"), [(1, 1000), (2, 900), (2, 1200), (4, 1200)])
def test_a_deck_is_worth_about_its_share_of_the_crews(deck, share, gangs, rating):
    decks = [dealt(seed, gangs, rating, deck=deck).board.deal.monsters for seed in range(8)]
    shares = [100 * sum(card.value for card in cards) / (gangs * rating) for cards in decks]
    assert fmean(shares) == pytest.approx(share, abs=2)
    assert all(each == pytest.approx(share, abs=5) for each in shares)
    assert len(set(decks)) > 1


def gap_to_crews(layout, spot):
    """Measured afresh, to the nearest inch of each deployment square."""
    squares = [(x + a, y + b) for x, y in layout.corners for a in range(7) for b in range(7)]
    return min(dist(spot, place) for place in squares)


@settings(max_examples=60)
@given(st.integers(), st.integers(1, 4), st.integers(500, 1500), st.integers(4, 6))
def test_a_drawn_layout_is_legal(seed, gangs, rating, width):
    board = dealt(seed, gangs, rating, table_width=width).board
    layout, spots = board.layout, list(board.layout.blips.values())
    from_nest = [hypot(x - width * 6, y - 24) for x, y in spots]
    assert not layout.cramped
    assert len(spots) == board.blips
    assert sum(gap <= 12 for gap in from_nest) == board.blips // gangs // 2 * gangs
    assert all(0 < x < width * 12 and 0 < y < 48 for x, y in spots)
    assert all(dist(one, other) > 3 for one, other in combinations(spots, 2))
    assert all(gap_to_crews(layout, spot) > 12 for spot in spots)


def test_two_gangs_deploy_in_opposite_corners():
    assert Table().board.layout.corners == ((0, 0), (42, 42))


def test_with_no_legal_place_the_layout_says_so_and_keeps_as_far_off_as_it_can():
    table = dealt(1, 4, 1000, table_width=3, table_depth=3)
    layout = table.board.layout
    assert layout.cramped
    assert "There is no legal place" in table.log()[0]
    assert max(gap_to_crews(layout, spot) for spot in layout.elsewhere) >= 12
    assert min(gap_to_crews(layout, spot) for spot in layout.elsewhere) > 6
    assert all(dist(one, other) > 3 for one, other in combinations(layout.blips.values(), 2))


def test_the_largest_game_on_the_smallest_table_still_places_every_blip():
    layout = dealt(1, 4, 10_000, table_width=3, table_depth=3, blips=250).board.layout
    assert len(set(layout.blips.values())) == 250


def test_the_cards_and_the_layout_are_redrawn_separately():
    table = dealt(1)
    first = table.board
    second = table.do(RED, "redraw", what="layout").board
    third = table.do(RED, "redraw", what="cards").board
    assert first.deal == second.deal != third.deal
    assert first.layout != second.layout == third.layout


OGRE = {"name": "Club Ogre", "size": "big", "value": 900, "bounty": 99}


def test_a_card_marked_for_every_deck_is_dealt():
    table = Table(start=False).do(ARBITRATOR, "save_monster", card=OGRE | {"always": True})
    table.do(ARBITRATOR, "save_loot", card={"name": "Club trophy", "always": True})
    assert "Club Ogre" in [card.name for card in table.board.deal.monsters]
    assert "Club trophy" in [card.name for card in table.board.deal.items]


def test_editing_a_dealt_card_keeps_the_deal_and_removing_it_deals_again():
    table = dealt(1)
    names = [card.name for card in table.board.deal.monsters]
    table.do(ARBITRATOR, "save_monster", was=names[0], card=OGRE | {"name": names[0]})
    assert [card.name for card in table.board.deal.monsters] == names
    assert table.board.deal.monsters[0].bounty == 99
    table.do(ARBITRATOR, "remove_card", kind="monster", was=names[0])
    assert names[0] not in [card.name for card in table.board.deal.monsters]


def test_a_card_edited_in_play_affects_only_what_follows():
    table = Table(tables=PLAIN_CARDS)
    table.reveal("big")
    table.do(ARBITRATOR, "save_monster", was="Brute", card=OGRE | {"name": "Brute"}).reveal("big")
    assert [monster.card.bounty for monster in table.board.monsters] == [50, 99]


@pytest.mark.parametrize(
    ("command", "body", "cause"),
    [
        ("save_monster", {"card": OGRE | {"name": "rat "}}, "more than one card called “Rat”"),
        ("save_monster", {"card": OGRE, "was": "Rat"}, "at least one small monster"),
        ("save_monster", {"card": OGRE, "was": "Cat"}, "no card called “Cat”"),
        ("save_monster", {"card": OGRE | {"profile": {"wounds": 0}}}, "wounds: this must be at"),
        ("remove_card", {"kind": "monster", "was": "Brute"}, "at least one big monster"),
    ],
)
def test_a_card_that_would_spoil_the_game_is_refused(command, body, cause):
    assert cause in Table(tables=PLAIN_CARDS).refused(ARBITRATOR, command, **body).detail


def test_a_rule_pack_with_no_small_monster_is_refused():
    with pytest.raises(Refusal, match="at least one small monster"):
        Table(tables={"monsters": PLAIN_CARDS["monsters"][:2]})
