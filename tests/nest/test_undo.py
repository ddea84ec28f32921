"""S9: anyone at the table may undo the latest step, and undo is never a second roll."""

from random import Random

import pytest

from arbitrator.engine.dice import Dice
from arbitrator.engine.seats import ARBITRATOR, SPECTATOR
from arbitrator.testing.conformance import stored_and_read_back
from tests.nest.table import BLUE, RED, Table


@pytest.mark.parametrize("who", [RED, BLUE, ARBITRATOR])
def test_anyone_at_the_table_undoes_a_reveal_with_no_reason(who):
    table = Table()
    before = table.state
    table.reveal("big")
    assert not table.offers(who, "undo")[0].fields
    assert table.do(who, "undo").state == before
    assert "(Undone)" in table.log()[-2]


def test_a_spectator_undoes_nothing_and_a_player_no_ruling():
    table = Table()
    assert table.refused(RED, "undo").code == "forbidden"
    table.reveal()
    assert table.refused(SPECTATOR, "undo").code == "forbidden"
    table.do(ARBITRATOR, "change_settings", round_limit=3)
    assert table.refused(RED, "undo").code == "forbidden"
    assert table.refused(ARBITRATOR, "undo").code == "reason_needed"


@pytest.mark.parametrize("tokens", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_repeating_undone_steps_gives_the_same_dice_and_cards_even_after_a_restart(seed, tokens):
    table = Table(4, dice=Dice(Random(seed)), tokens=tokens, loot_cards=True, nearest_size=True)

    def play():
        for _ in range(23):  # Past the end of the first bag.
            table.reveal()
        moves = table.do(RED, "end_round").board.moves
        table.do(RED, "next_round")
        table.do(RED, "activate_monster", monster=table.board.monsters[0].id, nearest=RED)
        return table.state, moves

    first = play()
    for _ in range(26):
        table.do(BLUE, "undo")
    table.campaign = stored_and_read_back(table.campaign)
    assert play() == first


def test_the_same_die_is_read_against_a_corrected_band_and_then_is_spent():
    table = Table()
    table.reveal("loot")
    table.do(RED, "undo").do(BLUE, "reveal_blip", blip=9, band="close")
    assert table.board.monsters[0].card.size == "small"
    assert "Reveal: 6 on D6" in table.log()[-1]
    table.reveal("big")
    assert table.board.monsters[1].card.size == "big"


def test_the_card_goes_back_on_top_whatever_happens_in_between():
    table = Table(dice=Dice(Random(2)))
    table.reveal(dice=[1])
    card = table.board.monsters[0].card
    table.do(RED, "undo").reveal(dice=[4])
    blip = table.reveal(dice=[1])
    assert table.state.monsters[blip].card == card


def test_each_blip_keeps_its_own_move_when_another_is_revealed_first():
    table = Table().do(RED, "end_round")
    moves = table.board.moves
    table.do(RED, "undo").reveal("big")
    assert table.do(RED, "end_round").board.moves == moves[1:]


def test_scoring_again_pays_the_same():
    table = Table()
    table.take_loot()
    table.clear().score(at_nest=[table.fighter(RED)])
    paid = table.rewards(RED)
    table.do(BLUE, "undo").score(at_nest=[table.fighter(RED)])
    assert table.rewards(RED) == paid
