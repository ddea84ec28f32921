"""Every change to a gang's figures is a line with a reason, so it can be shown and reversed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Change, Reason
from arbitrator.engine.mappings import inserted
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import capitalised, listed

from ..battles.battle import Battle, BattleId
from ..state import NecromundaState
from .gang import FIGURES, STASH, Gang, Line

_GANG: Final = attrgetter("gang")


class Booked(Public[NecromundaState], frozen=True, tag="booked"):
    lines: tuple[Line, ...]
    battle: BattleId | None = None
    """The closed battle that they are for, which keeps them in case it is amended."""

    def apply(self, state: NecromundaState) -> NecromundaState:
        gangs = dict(state.gangs)
        for gang, lines in groupby(self.lines, _GANG):
            gangs[gang] = self._after(state, gangs[gang], lines)
        if self.battle is None:
            return replace(state, gangs=gangs)
        battle = state.closed[self.battle]
        closed = inserted(state.closed, battle.id, replace(battle, lines=battle.lines + self.lines))
        return replace(state, gangs=gangs, closed=closed)

    def _after(self, state: NecromundaState, gang: Gang, lines: Iterable[Line]) -> Gang:
        figures: dict[str, int] = {}
        for line in lines:
            figure = _kept_as(line.figure)
            figures[figure] = figures.get(figure, gang.figure(figure)) + line.amount
            if figure == "rating":
                gang = replace(gang, rated_at=self._rated_at(state, gang, line))
        if figures.get(STASH, 0) < 0:
            figures[STASH] = 0
        return gang.with_figures(figures)

    def _rated_at(self, state: NecromundaState, gang: Gang, rating: Line) -> tuple[int, ...]:
        if not rating.reason:  # An amendment takes back the latest that was reported.
            return gang.rated_at[:-1]
        if self.battle:
            return (*gang.rated_at, state.closed[self.battle].ended_after)
        return (len(state.closed),)

    def describe(self, name: Namer) -> str:
        shown = groupby((line for line in self.lines if line.reason), _GANG)
        return " ".join(f"{name(gang)}: {listed(map(in_words, lines))}." for gang, lines in shown)


def _kept_as(figure: str) -> str:
    """The figure to book a change under. Wealth is worked out, so it goes to the Stash."""
    return STASH if figure == "wealth" else figure


def in_words(line: Line) -> str:
    """
    >>> in_words(Line(SeatId("1"), "credits", 40, "Bone Shrine"))
    '+40 credits (Bone Shrine)'
    """
    if line.note and not line.amount:
        return f"{line.note} ({line.reason})"
    why = f"{line.reason}: {line.note}" if line.note else line.reason
    return f"{line.amount:+,} {FIGURES.get(line.figure, line.figure)} ({why})"


def floor(figure: str) -> int:
    return 1 if figure == "reputation" else 0


def unknown_figure(keys: Iterable[str], known: Collection[str]) -> Refusal | None:
    if unknown := [key for key in keys if key not in known]:
        return Refusal("unknown_figure", f"Gangs have no figure called “{unknown[0][:80]}”.")
    return None


def book(
    turn: Turn[NecromundaState], lines: Iterable[Line], battle: BattleId | None = None
) -> None:
    """Enter lines, each cut short at its figure's floor: 1 for Reputation and 0 for the rest."""
    entered: list[Line] = []
    for line in lines:
        if line.amount < 0 and -line.amount > (room := _room(turn.state, battle, entered, line)):
            line = replace(line, amount=-room, note="it can go no lower")
        if line.amount or line.faces or line.note:
            entered.append(line)
    if entered:
        turn.emit(Booked(tuple(entered), battle))


def _room(
    state: NecromundaState, battle_id: BattleId | None, earlier: Sequence[Line], line: Line
) -> int:
    """How far a figure can fall. Halfway through an amendment it can be below its floor already."""
    gang, figure = line.gang, line.figure
    value = state.gangs[gang].figure(_kept_as(figure))
    if battle_id and figure == "reputation" and gang in (battle := state.closed[battle_id]).sides:
        # However much later it is amended, a battle costs only what the gang then had to lose.
        value = battle.reputations[gang] + total(battle.lines, gang, figure)
    return max(0, value + total(earlier, gang, figure) - floor(figure))


def total(lines: Iterable[Line], gang: SeatId, figure: str) -> int:
    return sum(line.amount for line in lines if (line.gang, line.figure) == (gang, figure))


def written_off(battle: Battle) -> dict[tuple[SeatId, str], int]:
    """What amendments could not take back, by gang and figure."""
    lines = [line for line in battle.lines if line.code == "write_off"]
    keys = ((line.gang, line.figure) for line in lines)
    return {key: debt for key in keys if (debt := total(lines, *key))}


def made_good(battle: Battle, income: Sequence[Line]) -> Iterator[Line]:
    """Lines that set income collected after an amendment against what that wrote off."""
    for (gang, figure), debt in written_off(battle).items():
        covered = min(debt, total(income, gang, figure))
        yield Line(gang, figure, -covered, "set against what was written off", code="write_off")


class Adjust(Command[NecromundaState], frozen=True):
    """The arbitrator changes any figure, with a public reason (C12)."""

    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True

    gang: SeatId
    figure: str
    amount: Change
    reason: Reason

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        if gangs := seat_choices(state, state.gangs):
            names = state.tables.figure_names
            figures = [Choice(key, capitalised(name)) for key, name in names.items()]
            fields = [
                Field("gang", "Gang", gangs, example=gangs[-1].value),
                Field("figure", "What", figures, default="credits"),
                Field("amount", "By how much", example=50, hint="A minus sign takes away."),
                Field("reason", "Reason", example="A grant"),
            ]
            yield Action(cls, "tool", "Grant or adjust a figure", fields=fields)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        turn.state.seat(self.gang)
        ensure(unknown_figure([self.figure], turn.state.tables.figure_names))
        if not self.amount:
            raise Refusal("no_change", "Give an amount other than 0.")
        reason = f"from the arbitrator: {self.reason}"
        book(turn, [Line(self.gang, self.figure, self.amount, reason)])
