"""The scratchpad on which one command is decided."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import groupby
from typing import Any, Generic, Protocol
from zoneinfo import ZoneInfo

from .dice import Dice, Formula, Roll
from .events import DiceRolled, Event
from .history.journal import take_spare
from .input.real_dice import read_roll
from .seats import SeatId, Viewer
from .state import S_co


class Rules(Protocol):
    """As much of a `RuleSet` as a turn needs."""

    @property
    def reactions_to(self) -> Mapping[type, Sequence[Callable[[Any, Any], None]]]: ...

    @property
    def command_types(self) -> Mapping[str, type]: ...

    @property
    def view(self) -> Callable[[Any, Viewer], Any]: ...


class Turn(Generic[S_co]):
    """Collects a command's events, and keeps `state` up to date with them.

    A refusal throws the whole turn away, so a command may refuse at any point.
    """

    def __init__(self, rules: Rules, state: S_co, actor: Viewer, now: datetime, dice: Dice) -> None:
        self.rules = rules
        self.state = state
        self.actor = actor
        self.now = now
        self.dice = dice
        self.events: list[Event[Any]] = []
        self.spare: tuple[DiceRolled, ...] = ()
        """Rolls from undone steps. Each is logged again, and used once."""

    @property
    def seat(self) -> SeatId:
        """The seat whose move this is."""
        return self.actor.mover

    @property
    def today(self) -> date:
        return self.now.astimezone(ZoneInfo(self.state.settings.time_zone)).date()

    def emit(self, event: Event[Any]) -> None:
        """Record an event, then let the game react to it."""
        self.events.append(event)
        self.state = event.apply(self.state)
        for react in self.rules.reactions_to.get(type(event), ()):
            react(self, event)

    def roll(
        self,
        dice: Formula | str,
        purpose: str,
        seat: SeatId | None = None,
        real: Sequence[int] | int | str | None = None,
        *,
        code: str = "",
    ) -> Roll:
        """Roll in the open, or take what `real` dice showed, and log them."""
        formula = Formula.parse(dice) if isinstance(dice, str) else dice
        spare = None
        if self.spare:
            wanted = DiceRolled(purpose, seat, str(formula), (), False, code)
            spare, self.spare = take_spare(self.spare, wanted)
        if real:
            roll = read_roll(formula, real, purpose)
        elif spare:
            self.emit(spare)
            return read_roll(formula, spare.typed_total or spare.faces, purpose)
        else:
            sides = [formula.die_sides] * formula.dice_thrown
            roll = formula.showing(tuple(map(self.dice.face, sides)))
        if formula.count:
            total = roll.typed_total
            self.emit(DiceRolled(purpose, seat, str(formula), roll.faces, bool(real), code, total))
        return roll

    def roll_off(self, seats: Sequence[SeatId], purpose: str) -> list[SeatId]:
        """The seats from winner to loser: a D6 each, and those still tied roll again (C2)."""
        if len(seats) < 2:
            return list(seats)
        rolled = {seat: self.dice.face(6) for seat in seats}
        for seat, face in rolled.items():
            self.emit(DiceRolled(f"Roll-off ({purpose})", seat, "D6", (face,), False))
        return self.ranked(seats, lambda seat: -rolled[seat], purpose)

    def ranked(
        self, seats: Iterable[SeatId], key: Callable[[SeatId], int], purpose: str
    ) -> list[SeatId]:
        """The seats by ascending `key`, with a roll-off for each tie."""
        ties = [list(tied) for _, tied in groupby(sorted(seats, key=key), key)]
        return [seat for tied in ties for seat in self.roll_off(tied, purpose)]
