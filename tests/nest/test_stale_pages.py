"""A phone that has been offline sends its taps from one page, so their terms must hold."""

import pytest

from tests.nest.table import PLAIN_CARDS, RED, Table


def terms(table, command, fixed):
    offers = table.offers(RED, command)
    (offer,) = (each for each in offers if fixed.items() <= each.fixed.items())
    return offer.label, offer.hint, [(f.name, f.label, f.default) for f in offer.fields]


def send_from_one_page(table, taps):
    drawn = [terms(table, command, fixed) for command, fixed, _ in taps]
    for (command, fixed, values), then in zip(taps, drawn, strict=True):
        assert terms(table, command, fixed) == then
        table.do(RED, command, **fixed, **values)


@pytest.mark.parametrize("blips", [2, 16])
def test_a_round_of_taps_keeps_its_terms_even_when_the_last_blip_is_revealed(blips):
    table = Table(tables=PLAIN_CARDS, blips=blips)
    monster = table.reveal("big")
    wound = ("wound_monster", {"wounds": 1}, {"monster": monster})
    taps = [
        wound,
        wound,
        ("kill_monster", {}, {"monster": monster, "who": RED}),
        ("reach_nest", {}, {"who": RED}),
        ("reveal_blip", {}, {"blip": 2, "band": "far", "dice": [2]}),
        ("end_round", {"round": 1}, {}),
    ]
    send_from_one_page(table, taps)


def test_ticks_keep_their_terms_and_those_of_the_next_round():
    table = Table().do(RED, "end_round")
    ticks = [("tick_blip", {"moved": True}, {"blip": blip}) for blip in table.state.blips]
    send_from_one_page(table, [*ticks, ("next_round", {"round": 1}, {})])
