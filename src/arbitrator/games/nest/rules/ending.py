"""How play stops, and who has won (S10)."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.dice import Faces, Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.real_dice import RealDice
from arbitrator.engine.lifecycle import Finished
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .control import WithCount, who_controls
from .fighters import off_table
from .state import Ending, NestState, Verdict, Windfalls, sole_best
from .steps import EACH_FACE, IN_PLAY, OWN_DICE, Step, kind_of

ENDINGS: Final[Mapping[Ending, str]] = {
    "cleared": "No monster or blip is left.",
    "overrun": "No fighter is left.",
    "time": "Time was called.",
    "round_limit": "That was the last round.",
}


class TimeCalled(Public[NestState], frozen=True, tag="time_called"):
    gang: SeatId
    calls: bool
    recorder: SeatId | None = None
    """Another gang, on whose phone it was recorded."""

    def apply(self, state: NestState) -> NestState:
        return state.with_gang(self.gang, calls_time=self.calls)

    def describe(self, name: Namer) -> str:
        said = "called time" if self.calls else "would rather play on"
        recorded = f" (recorded by {name(self.recorder)})" if self.recorder else ""
        return f"{name(self.gang)} {said}{recorded}."


class PlayEnded(Public[NestState], frozen=True, tag="play_ended"):
    ending: Ending

    def apply(self, state: NestState) -> NestState:
        return replace(state, phase="tally", ending=self.ending, moves=(), moved=frozenset())

    def describe(self, name: Namer) -> str:
        return f"{ENDINGS[self.ending]} Play is over."


class GameScored(Public[NestState], frozen=True, tag="game_scored"):
    verdict: Verdict
    first_encounters: tuple[SeatId, ...]
    windfalls: Windfalls

    def apply(self, state: NestState) -> NestState:
        for gang in state.gangs:
            state = state.with_gang(gang, first_encounter=gang in self.first_encounters)
        return replace(state, phase="rewards", verdict=self.verdict, windfalls=self.windfalls)

    def describe(self, name: Namer) -> str:
        return f"{headline(self.verdict, name)}. {self.verdict.reason}"


class GameFinished(Finished, frozen=True, tag="game_finished"):
    def describe(self, name: Namer) -> str:
        return ""  # It is no campaign, and the verdict has said that it is over.


def headline(verdict: Verdict, name: Namer) -> str:
    if verdict.winner:
        return f"{name(verdict.winner)} won"
    return "A draw" if verdict.draw else "The monsters won"


def end_if_over(turn: Turn[NestState]) -> None:
    state = turn.state
    if state.phase not in IN_PLAY:
        return
    if not state.present:
        turn.emit(PlayEnded("overrun"))
    elif state.phase == "end" and state.cleared:
        turn.emit(PlayEnded("cleared"))
    elif all(state.gangs[gang].calls_time for gang in state.present):
        turn.emit(PlayEnded("time"))


def judge(state: NestState) -> Verdict:
    present = state.present
    if not present:
        return Verdict(None, False, "No fighter was left, so every gang loses.")
    if not state.cleared:
        return Verdict(None, True, "A monster or a blip was left, whatever the score.")
    if len(present) == 1:
        return Verdict(present[0], False, "The nest is clear, and no other gang is on the table.")
    if state.controller:
        return Verdict(state.controller, False, "The nest is clear, and they control it.")
    if best := sole_best({gang: state.score(gang) for gang in present}):
        return Verdict(best, False, "Nobody controls the nest, and they have the most points.")
    return Verdict(None, True, "Nobody controls the nest, and the points are level.")


class CallTime(Step, frozen=True):
    """A gang asks to stop, for this round only. One phone may record it for each gang in turn."""

    calls: bool = True
    gang: SeatId | None = None
    """By default, the sender's own. An arbitrator with no gang then ends play at once."""

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        label = "Call time" if state.cleared else "Call time: it will be a draw"
        hint = "" if state.cleared else "A monster or a blip is left, so the score will not count."
        if viewer.seat is None:
            yield Action(cls, "tool", label, hint=hint)
            return
        if len(state.present) > 1:
            hint = f"{hint} Every gang on the table must call it.".strip()
        if viewer.seat in state.present:
            if state.gangs[viewer.seat].calls_time:
                yield Action(cls, "tool", "Play on after all", {"calls": False})
            else:
                yield Action(cls, "tool", label, hint=hint)
        for gang in state.present:
            if gang != viewer.seat and not state.gangs[gang].calls_time:
                theirs = f"Call time for {state.name_of(gang)}"
                yield Action(cls, "tool", theirs, {"gang": gang}, hint=hint)

    def decide(self, turn: Turn[NestState]) -> None:
        state, sender = turn.state, turn.actor.seat
        gang = sender if self.gang is None else state.gang(self.gang).id
        if gang:
            ensure(off_table(state, gang))
        if self.calls == bool(gang and state.gangs[gang].calls_time):
            who = f"{state.name_of(gang)} has" if gang and gang != sender else "You have"
            said = "already" if self.calls else "not"
            raise Refusal("no_change", f"{who} {said} called time.")
        recorder = None if gang == sender else sender
        turn.emit(TimeCalled(gang, self.calls, recorder) if gang else PlayEnded("time"))


class ScoreGame(WithCount, frozen=True):
    """The last count at the nest, then the verdict and the dice for the rewards."""

    phases = ("tally",)
    rolls = True

    first_encounters: Annotated[tuple[SeatId, ...], Meta(max_length=4)] | None = None
    """Left out, as at set-up. A campaign's game ignores it, as the campaign has said (S11)."""
    first_dice: RealDice = ()
    nest_dice: RealDice = ()
    casket_dice: Faces = ()

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        fields = []
        if len(state.gangs) > 1 and not state.parent:
            label = "First battle against any of the others"
            gangs, hint = seat_choices(state, state.gangs), "+1 Reputation."
            fields.append(Field("first_encounters", label, gangs, newcomers(state), hint=hint))
        if state.first_to_nest or state.present:
            fields.append(Field("first_dice", "First to the nest (D3)", group=OWN_DICE))
        if state.present:
            fields.append(Field("nest_dice", "Controlling the nest (D6)", group=OWN_DICE))
        if _paying(state):
            label = "A D3 for each casket held, lowest number first"
            fields.append(Field("casket_dice", label, hint=EACH_FACE, group=OWN_DICE))
        kind = kind_of(cls, state, viewer)
        control = who_controls(state.controller, state.name_of)
        yield Action(cls, kind, "Work out the rewards", fields=fields, hint=control)

    def decide(self, turn: Turn[NestState]) -> None:
        self.count(turn)
        state = turn.state
        ensure(self._needless_dice(state))
        firsts = newcomers(state)
        if self.first_encounters is not None and not state.parent:
            firsts = [state.gang(gang).id for gang in self.first_encounters]
        firsts = firsts if len(state.gangs) > 1 else []
        turn.emit(GameScored(judge(state), tuple(firsts), self._windfalls(turn)))
        if not state.parent:
            turn.emit(GameFinished())

    def _needless_dice(self, state: NestState) -> Refusal | None:
        advice = "Count who is there, or leave that die empty."
        if self.first_dice and not state.first_to_nest:
            why = "Nobody reached the nest, so none is first."
            return Refusal("dice_not_needed", f"{why} {advice}")
        if self.nest_dice and not state.controller:
            return Refusal("dice_not_needed", f"Nobody controls the nest. {advice}")
        return None

    def _windfalls(self, turn: Turn[NestState]) -> Windfalls:
        state = turn.state
        first_xp = nest_credits = 0
        if state.first_to_nest:
            roll = turn.roll("D3", "First to the nest", real=self.first_dice, code="first_to_nest")
            first_xp = roll.total
        if state.controller:
            roll = turn.roll("D6×10", "Controlling the nest", real=self.nest_dice, code="control")
            nest_credits = roll.total
        paying, caskets = _paying(state), {}
        if self.casket_dice:
            ensure(Formula(len(paying), 3).impossible(self.casket_dice, "Opening the caskets"))
        for place, casket in enumerate(paying):
            real = self.casket_dice[place : place + 1]
            roll = turn.roll("D3×10", f"Casket {casket}", real=real, code=f"casket:{casket}")
            caskets[casket] = roll.total
        return Windfalls(first_xp, nest_credits, caskets)


def newcomers(state: NestState) -> list[SeatId]:
    return [gang.id for gang in state.gangs.values() if gang.first_encounter]


def _paying(state: NestState) -> list[int]:
    """The caskets that are held and hold credits."""
    return sorted(c.id for c in state.caskets.values() if c.carrier and not c.item)
