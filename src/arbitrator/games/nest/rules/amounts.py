"""How many cards and blips a game takes (S1), and which cards (S2)."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Final

from msgspec import Struct

from arbitrator.engine.dice import Dice

from .tables import PILES, SIZES, Card, Item, Monster, NestSettings, Pile

_POINTS_FOR_A_CARD: Final[Mapping[Pile, int]] = {
    "big": 1200,
    "normal": 600,
    "small": 600,
    "loot": 800,
}
_SPARE_BLIPS: Final = 3


class Amounts(Struct, frozen=True):
    points: int
    piles: Mapping[Pile, int]
    shares: tuple[int, ...]
    """The blips that each gang places, in order of play."""

    @property
    def blips(self) -> int:
        return sum(self.shares)

    @property
    def near_nest(self) -> int:
        return sum(share // 2 for share in self.shares)


def amounts_for(points: int, gangs: int, settings: NestSettings) -> Amounts:
    """
    >>> amounts_for(2400, 2, NestSettings())
    Amounts(points=2400, piles={'big': 2, 'normal': 4, 'small': 4, 'loot': 3}, shares=(8, 8))
    """
    piles = {}
    for pile in PILES:
        chosen = getattr(settings, pile)
        piles[pile] = _divided_up(points, _POINTS_FOR_A_CARD[pile]) if chosen is None else chosen
    blips = settings.blips or _divided_up(sum(piles.values()) + _SPARE_BLIPS, gangs) * gangs
    return Amounts(points, piles, tuple(len(range(gang, blips, gangs)) for gang in range(gangs)))


def _divided_up(number: int, by: int) -> int:
    return -(-number // by)


def pick_monsters(
    dice: Dice, bestiary: Sequence[Monster], piles: Mapping[Pile, int], worth: int
) -> tuple[Monster, ...]:
    """A varied deck, whose cards are then traded up or down until it is worth about `worth`."""
    deck: list[Monster] = []
    slots: list[tuple[list[Monster], int]] = []
    for size in SIZES:
        ladder = sorted((card for card in bestiary if card.size == size), key=lambda c: c.value)
        chosen = insisted_on(ladder, piles[size])
        rungs = islice(cycle(dice.shuffled(range(len(ladder)))), piles[size] - len(chosen))
        deck += chosen
        slots += [(ladder, rung) for rung in rungs]
    gap = worth - sum(card.value for card in deck) - sum(cards[n].value for cards, n in slots)
    slots, before = dice.shuffled(slots), None
    while slots != before:
        before = list(slots)
        for place, (ladder, rung) in enumerate(slots):
            step = rung + (1 if gap > 0 else -1)
            if 0 <= step < len(ladder):
                gain = ladder[step].value - ladder[rung].value
                if abs(gain) < 2 * abs(gap):  # The trade brings it no further from the mark.
                    slots[place], gap = (ladder, step), gap - gain
    deck += [ladder[rung] for ladder, rung in slots]
    return tuple(sorted(deck, key=lambda card: (SIZES.index(card.size), card.name)))


def pick_items(dice: Dice, items: Sequence[Item], caskets: int) -> tuple[Item, ...]:
    """Those that the arbitrator chose, then others at random. None repeats while any is unused."""
    chosen = insisted_on(items, caskets)
    others = dice.shuffled([item for item in items if item not in chosen])
    return tuple(sorted(islice(cycle(chosen + others), caskets), key=lambda item: item.name))


def insisted_on(cards: Sequence[Card], room: int) -> list[Card]:
    return sorted((card for card in cards if card.always), key=lambda card: card.name)[:room]
