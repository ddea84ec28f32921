"""How many cards and blips a game takes (S1), and which cards (S2)."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from statistics import fmean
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
_SAMENESS: Final = 0.3
"""A card already dealt counts as this much further from the value wanted, for each copy."""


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
    """A varied deck worth about `worth`. Each pick makes up for how far off the earlier were."""
    cards = {size: [card for card in bestiary if card.size == size] for size in SIZES}
    usual = {size: fmean(card.value for card in cards[size]) or 1 for size in SIZES}
    deck = [card for size in SIZES for card in insisted_on(cards[size], piles[size])]
    slots = [size for size in SIZES for _ in range(piles[size] - sum(c.size == size for c in deck))]
    for place, size in enumerate(slots):
        left = max(worth - sum(card.value for card in deck), 0)
        wanted = left * usual[size] / sum(usual[later] for later in slots[place:])
        misfit = {
            card: abs(card.value - wanted) + _SAMENESS * wanted * deck.count(card)
            for card in cards[size]
        }
        deck.append(dice.pick(sorted(misfit, key=misfit.__getitem__)[:2]))
    return tuple(sorted(deck, key=lambda card: (SIZES.index(card.size), card.name)))


def pick_items(dice: Dice, items: Sequence[Item], caskets: int) -> tuple[Item, ...]:
    """Those that the arbitrator chose, then others at random. None repeats while any is unused."""
    chosen = insisted_on(items, caskets)
    others = dice.shuffled([item for item in items if item not in chosen])
    return tuple(sorted(islice(cycle(chosen + others), caskets), key=lambda item: item.name))


def insisted_on(cards: Sequence[Card], room: int) -> list[Card]:
    return [card for card in cards if card.always][:room]
