"""Invented territories, extra cycles, and keeping the map whole when the tables change (C12)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.limits import Count, Label, Reason
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.tools.house_rules import TablesChanged, change_settings, change_tables, plain
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.house_rules import DICE_HINT, HouseRule, typed_dice
from arbitrator.games.necromunda.rules.stakes.holdings import recount

from .draw import TerritoriesAdded, check_size, draw, numbered
from .houses import recognise
from .state import DominionState
from .tables import MAX_CYCLES, Boons, Card, Income


class AddCard(HouseRule[DominionState], frozen=True):
    """It can also give boons to a card that came in from another tool with none."""

    income: Label = ""
    reputation: Count = 0
    special: Reason | None = None
    on_map: bool = True

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        where = [Choice(True, "On the map, unclaimed"), Choice(False, "In the deck only")]
        fields = [
            cls.name_field("Territory", state.tables.cards),
            Field("income", "Income after each battle", hint=DICE_HINT),
            Field("reputation", "Reputation while held", default=0),
            Field("special", "Any other boon", hint="A reminder for the battle sheet."),
            Field("on_map", "Where it goes", where, default=True),
        ]
        yield Action(cls, "tool", "Invent a territory", fields=fields)

    def decide(self, turn: Turn[DominionState]) -> None:
        income = Income(typed_dice(self.income, "Income")) if self.income.strip() else None
        blank = Card(self.name.strip())
        card = replace(blank, standard=Boons(income, self.reputation, special=self.special or ""))
        deck = [*(other for other in turn.state.tables.territories if other != blank), card]
        change_tables(turn, {"territories": [*map(plain, deck)]})
        drawn = turn.state.territories.values()
        if self.on_map and all(territory.card != card.name for territory in drawn):
            check_size(len(drawn), [card.name])
            turn.emit(TerritoriesAdded(numbered([card.name], drawn)))


def after_new_tables(turn: Turn[DominionState], changed: TablesChanged) -> None:
    if changed.changes.keys() & {"territories", "counts_as", "gang_types"}:
        recognise(turn, turn.state.gangs)
    state = turn.state
    if lost := [t for t in state.territories.values() if t.card not in state.tables.cards]:
        if not state.provisional_draw:
            raise Refusal("in_play", f"{lost[0].card} is on the map, so it must stay in the deck.")
        draw(turn)
    recount(turn, state.gangs)


class AddCycle(Command[DominionState], frozen=True):
    by = "arbitrator"
    tool = True

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        if cls._longer(state) <= MAX_CYCLES:
            yield Action(cls, "tool", f"Add a cycle to {state.phase.capitalize()}")

    @staticmethod
    def _longer(state: DominionState) -> int:
        return max(state.settings.lengths[state.phase], state.phase_cycle) + 1

    def decide(self, turn: Turn[DominionState]) -> None:
        change_settings(turn, {f"{turn.state.phase}_cycles": self._longer(turn.state)})
