"""Setting up: the roll-off, the deal and the layout follow the gangs until the game starts."""

from collections.abc import Collection, Iterable, Mapping
from typing import Final, Literal

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Kind
from arbitrator.engine.events import Event, Namer, Public
from arbitrator.engine.input.real_dice import RealDice
from arbitrator.engine.lifecycle import Started
from arbitrator.engine.refusal import Forbidden, Refusal, ensure
from arbitrator.engine.seats import ARBITRATOR_ONLY, SeatId, Viewer
from arbitrator.engine.tools.house_rules import TablesChanged
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed

from .amounts import Amounts, amounts_for, insisted_on, pick_items, pick_monsters
from .layout import Layout, draw_layout
from .rounds import REVEAL_DICE, begin_round
from .state import Deal, NestState
from .steps import Step
from .tables import SIZES, Pile, Size

_INCHES: Final = 12


class OrderRolled(Public[NestState], frozen=True, tag="order_rolled"):
    order: tuple[SeatId, ...]

    def apply(self, state: NestState) -> NestState:
        return replace(state, order=self.order)

    def describe(self, name: Namer) -> str:
        return f"{name(self.order[0])} goes first." if len(self.order) > 1 else ""


class CardsDealt(Public[NestState], frozen=True, tag="cards_dealt"):
    deal: Deal

    def apply(self, state: NestState) -> NestState:
        return replace(state, deal=self.deal)

    def describe(self, name: Namer) -> str:
        amounts = self.deal.amounts
        piles = listed(f"{cards} {pile}" for pile, cards in amounts.piles.items())
        return f"A {self.deal.deck} deck was dealt: {piles}, for {counted(amounts.blips, 'blip')}."


class LayoutDrawn(Public[NestState], frozen=True, tag="layout_drawn"):
    layout: Layout

    def apply(self, state: NestState) -> NestState:
        return replace(state, layout=self.layout)

    def describe(self, name: Namer) -> str:
        cramped = " There is no legal place for some, so they are as far from the crews as can be."
        return "A layout was drawn for the blips." + (cramped if self.layout.cramped else "")


class GameStarted(Started, frozen=True, tag="game_started"):
    def describe(self, name: Namer) -> str:
        return ""  # It is no campaign, and the first round says that it has begun.


class PilesShuffled(Event[NestState], frozen=True, tag="piles_shuffled"):
    """The order of the piles and tokens. Nobody may see it, the arbitrator included."""

    piles: Mapping[Pile, tuple[int, ...]]
    bags: tuple[tuple[Size, ...], ...]
    blips: int

    def audience(self) -> Collection[SeatId]:
        return ()

    def apply(self, state: NestState) -> NestState:
        blips = tuple(range(1, self.blips + 1))
        return replace(
            state, piles=self.piles, bag=self.bags[0], refills=self.bags[1:], blips=blips
        )

    def describe(self, name: Namer) -> str:
        return ""


def keep_current(turn: Turn[NestState]) -> None:
    """Redo whichever parts of the set-up no longer fit the gangs, the settings or the cards."""
    state = turn.state
    if not state.gangs:
        return
    if set(state.order) != set(state.gangs):
        turn.emit(OrderRolled(tuple(turn.roll_off(list(state.gangs), "who goes first"))))
    amounts = _amounts(state)
    if not _deal_fits(state, amounts):
        _deal(turn, amounts)
    if not _layout_fits(state, amounts):
        _draw(turn, amounts)


def follow_the_tables(turn: Turn[NestState], changed: TablesChanged) -> None:
    """Deal again if the decks change in set-up. Refuse a change to them or the bag after it."""
    late = [f"the {table}" for table in ("decks", "bag") if table in changed.changes]
    if late and turn.state.status != "setup":
        raise Refusal("already_started", f"The game has started, so {listed(late)} cannot change.")
    if "decks" in changed.changes and turn.state.gangs:
        _deal(turn, _amounts(turn.state))


def _amounts(state: NestState) -> Amounts:
    points = sum(gang.rating for gang in state.gangs.values())
    return amounts_for(points, len(state.gangs), state.settings)


def _deal_fits(state: NestState, amounts: Amounts) -> bool:
    """Whether the deal still suits the amounts, the deck and the cards that it must or may hold."""
    deal, tables = state.deal, state.tables
    if not deal or (deal.amounts, deal.deck) != (amounts, state.settings.deck):
        return False
    monsters, items = set(map(tables.monster, deal.monsters)), set(map(tables.item, deal.items))
    sized = {size: [card for card in tables.monsters if card.size == size] for size in SIZES}
    wanted = {card for size in SIZES for card in insisted_on(sized[size], amounts.piles[size])}
    wanted_items = set(insisted_on(tables.items, amounts.piles["loot"]))
    return wanted <= monsters <= set(tables.monsters) and wanted_items <= items <= set(tables.items)


def _deal(turn: Turn[NestState], amounts: Amounts) -> None:
    tables, deck = turn.state.tables, turn.state.settings.deck
    worth = amounts.points * tables.decks[deck] // 100
    monsters = pick_monsters(turn.dice, tables.monsters, amounts.piles, worth)
    items = pick_items(turn.dice, tables.items, amounts.piles["loot"])
    turn.emit(CardsDealt(Deal(amounts, deck, monsters, items)))


def _layout_inputs(state: NestState, amounts: Amounts) -> tuple[int, int, int, int, int]:
    """The table's width and depth, the gangs, and the blips near the nest and elsewhere."""
    width, depth = state.settings.table_width * _INCHES, state.settings.table_depth * _INCHES
    return width, depth, len(state.gangs), amounts.near_nest, amounts.blips - amounts.near_nest


def _layout_fits(state: NestState, amounts: Amounts) -> bool:
    if not (layout := state.layout):
        return False
    counts = map(len, (layout.corners, layout.near, layout.elsewhere))
    return (layout.width, layout.depth, *counts) == _layout_inputs(state, amounts)


def _draw(turn: Turn[NestState], amounts: Amounts) -> None:
    turn.emit(LayoutDrawn(draw_layout(turn.dice, *_layout_inputs(turn.state, amounts))))


class Redraw(Step, frozen=True):
    during = ("setup",)
    phases = ("setup",)
    tool = True
    rolls = True

    what: Literal["cards", "layout"]

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if state.gangs:
            yield Action(cls, "tool", "Deal other monsters", {"what": "cards"})
            yield Action(cls, "tool", "Draw another layout", {"what": "layout"})

    def decide(self, turn: Turn[NestState]) -> None:
        ensure(_no_gangs(turn.state))
        redo = _deal if self.what == "cards" else _draw
        redo(turn, _amounts(turn.state))


class Start(Step, frozen=True):
    """Begins round 1. In a campaign's game any player may, as no arbitrator need be there."""

    during = ("setup",)
    phases = ("setup",)
    rolls = True

    dice: RealDice = ()

    @staticmethod
    def objection(state: NestState, viewer: Viewer) -> Refusal | None:
        if not viewer.arbitrator and not state.parent:
            return Forbidden(ARBITRATOR_ONLY)
        return _no_gangs(state)

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if not cls.objection(state, viewer):
            kind: Kind = "optional" if viewer.seat else "due"
            yield Action(cls, kind, "Start round 1", fields=[REVEAL_DICE])

    def decide(self, turn: Turn[NestState]) -> None:
        ensure(self.objection(turn.state, turn.actor))
        turn.emit(GameStarted())
        _shuffle(turn)
        begin_round(turn, self.dice)


def _no_gangs(state: NestState) -> Refusal | None:
    return None if state.gangs else Refusal("too_few_players", "Add a gang first.")


def _shuffle(turn: Turn[NestState]) -> None:
    deal, shuffled = turn.state.deal, turn.dice.shuffled
    assert deal, "a game with a gang has been dealt"
    piles: dict[Pile, tuple[int, ...]] = {
        size: tuple(shuffled([n for n, card in enumerate(deal.monsters) if card.size == size]))
        for size in SIZES
    }
    piles["loot"] = tuple(shuffled(range(len(deal.items))))
    tokens = [size for size, copies in turn.state.tables.bag.items() for _ in range(copies)]
    bags = tuple(tuple(shuffled(tokens)) for _ in range(deal.amounts.blips // len(tokens) + 1))
    turn.emit(PilesShuffled(piles, bags, deal.amounts.blips))
