"""The draw: which territories the campaign is fought over (D1, D3, D8)."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Dice
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.limits import MAX_TERRITORIES, Text
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed
from arbitrator.games.necromunda.rules.stakes.state import Territory

from .state import DominionState
from .tables import DominionTables

EACH: Final = 3
"""Territories for each player."""

_SUITS: Final = str.maketrans("♦♠♥♣", "dshc", " \N{VARIATION SELECTOR-16}")


class TerritoriesDrawn(Public[DominionState], frozen=True, tag="territories_drawn"):
    undoable = Undoable.BY_ARBITRATOR

    territories: tuple[Territory, ...]
    drawn_for: tuple[int, tuple[str, ...]] | None

    def apply(self, state: DominionState) -> DominionState:
        territories = {territory.id: territory for territory in self.territories}
        return replace(state, territories=territories, held={}, drawn_for=self.drawn_for)

    def describe(self, name: Namer) -> str:
        how = "drawn" if self.drawn_for else "entered by the arbitrator"
        return f"Territories {how}: {listed(t.name for t in self.territories) or 'none'}."


class TerritoriesAdded(Public[DominionState], frozen=True, tag="territories_added"):
    undoable = Undoable.BY_ARBITRATOR

    territories: tuple[Territory, ...]

    def apply(self, state: DominionState) -> DominionState:
        territories = {**state.territories, **{t.id: t for t in self.territories}}
        return replace(state, territories=territories, drawn_for=None)

    def describe(self, name: Namer) -> str:
        return f"{listed(t.name for t in self.territories)} joined the map."


def line_up(state: DominionState) -> tuple[int, tuple[str, ...]]:
    """How many territories the gangs call for, and which Houses bring a card."""
    houses = {state.house_of(gang) for gang in state.gangs}.intersection(state.tables.houses)
    return state.settings.territories or EACH * len(state.gangs), tuple(sorted(houses))


def draw(turn: Turn[DominionState]) -> None:
    tables, dice = turn.state.tables, turn.dice
    number, houses = line_up(turn.state)
    by_house = [dice.pick([c.name for c in tables.territories if c.house == h]) for h in houses]
    first = dice.shuffled(by_house)[:number]
    cards = first + _deal(tables, dice, first, number - len(first))
    turn.emit(TerritoriesDrawn(numbered(cards), (number, houses)))


def keep_draw_current(turn: Turn[DominionState]) -> None:
    """Until the start, the app's draw follows the line-up."""
    if turn.state.provisional_draw and turn.state.drawn_for != line_up(turn.state):
        draw(turn)


def _deal(tables: DominionTables, dice: Dice, out: Sequence[str], number: int) -> list[str]:
    """More cards at random. A whole deck is used before any card repeats."""
    copies, dealt = Counter(out), list[str]()
    while len(dealt) < number:
        fewest = min(copies[name] for name in tables.cards)
        deck = dice.shuffled([name for name in tables.cards if copies[name] == fewest])
        copies.update(deck)
        dealt += deck
    return dealt[:number]


def numbered(cards: Iterable[str], after: Iterable[Territory] = ()) -> tuple[Territory, ...]:
    copies = Counter(territory.card for territory in after)
    territories = []
    for number, card in enumerate(cards, copies.total() + 1):
        copies[card] += 1
        name = card if copies[card] == 1 else f"{card} {copies[card]}"
        territories.append(Territory(str(number), name, card))
    return tuple(territories)


def spellings(tables: DominionTables) -> dict[str, str]:
    """Each card's name, by every `simplified` way of writing it."""
    ways = [(way, card.name) for card in tables.territories for way in (card.card, *card.spellings)]
    return {simplified(way): name for way, name in [*ways, *((n, n) for n in tables.cards)] if way}


def simplified(spelling: str) -> str:
    return spelling.strip().casefold().translate(_SUITS)


def named(tables: DominionTables, text: str) -> list[str]:
    """The cards in a typed list of names or playing cards, such as "9S, K♦, Old Ruins"."""
    known, cards = spellings(tables), []
    for entry in filter(str.strip, re.split(r"[,;\t\r\n]", text)):
        for word in [entry] if simplified(entry) in known else entry.split():
            if not (card := known.get(simplified(word))):
                example = "Type names or cards, such as Tunnels or 9S, with commas between."
                raise Refusal("unknown_card", f"“{entry.strip()[:80]}” is no territory. {example}")
            cards.append(card)
    return cards


def check_size(drawn: int, cards: Sequence[str]) -> None:
    if not cards or drawn + len(cards) > MAX_TERRITORIES:
        raise Refusal("territory_count", f"A map holds from 1 to {MAX_TERRITORIES} territories.")


class Redraw(Command[DominionState], frozen=True):
    by = "arbitrator"
    during = ("setup",)
    tool = True

    cards: Text | None = None
    """A draw made with real cards. Left out, the app draws."""

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        yield Action(cls, "tool", "Draw the territories again")
        hint = "Names or playing cards, with commas between: 9S, KD, Old Ruins."
        cards = Field("cards", "Cards drawn", example=state.tables.home, hint=hint)
        yield Action(cls, "tool", "Enter a draw made with real cards", fields=[cards])

    def decide(self, turn: Turn[DominionState]) -> None:
        if self.cards is None:
            return draw(turn)
        cards = named(turn.state.tables, self.cards)
        check_size(0, cards)
        return turn.emit(TerritoriesDrawn(numbered(cards), None))


class AddTerritories(Command[DominionState], frozen=True):
    """From the discards, or a further deck. It is suggested when a gang has joined late."""

    by = "arbitrator"

    number: Annotated[int, Meta(ge=1, le=MAX_TERRITORIES)] = EACH
    cards: Text | None = None
    """Particular territories, in place of a number at random."""

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        if len(state.territories) + EACH > MAX_TERRITORIES:
            return
        late = any(state.gangs[gang].joined for gang in state.active)
        short = not state.settings.territories and len(state.territories) < EACH * len(state.active)
        if late and short and state.phase == "occupation":
            label = f"Add {counted(EACH, 'territory', 'territories')} for the late joiner"
            yield Action(cls, "optional", label, {"number": EACH})
        cards = Field("cards", "Or these ones", hint="Names or playing cards, with commas between.")
        fields = [Field("number", "How many at random", default=EACH), cards]
        yield Action(cls, "tool", "Add territories", fields=fields)

    def decide(self, turn: Turn[DominionState]) -> None:
        state = turn.state
        drawn = state.territories.values()
        if self.cards:
            cards = named(state.tables, self.cards)
        else:
            cards = _deal(state.tables, turn.dice, [t.card for t in drawn], self.number)
        check_size(len(drawn), cards)
        turn.emit(TerritoriesAdded(numbered(cards, drawn)))
