"""Ship-board raids, for those who have no battle while others fight (A10)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles import fighting
from ..board.pieces import Raids
from ..state import DallaranState, News
from .fronts import unanswered


class RaidsOpened(News, frozen=True, tag="raids_opened"):
    idle: tuple[SeatId, ...]

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_now(raids=Raids(undecided=self.idle))

    def describe(self, name: Namer) -> str:
        return f"With no battle, {listed(map(name, self.idle))} may raid." if self.idle else ""


class RaidDecided(Public[DallaranState], frozen=True, tag="raid_decided"):
    seat: SeatId
    raid: bool
    skipped: bool = False

    def apply(self, state: DallaranState) -> DallaranState:
        raids = _without(_raids(state), self.seat)
        volunteers = (*raids.volunteers, self.seat) if self.raid else raids.volunteers
        return state.with_now(raids=replace(raids, volunteers=volunteers, target=None))

    def describe(self, name: Namer) -> str:
        if self.skipped:
            return f"The arbitrator went on without a raid by {name(self.seat)}."
        return f"{name(self.seat)} {'wants to' if self.raid else 'will not'} raid."


class TargetPicked(Public[DallaranState], frozen=True, tag="target_picked"):
    raider: SeatId
    target: SeatId

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_now(raids=replace(_raids(state), target=self.target))

    def describe(self, name: Namer) -> str:
        return f"{name(self.raider)} asked {name(self.target)} to face a raid."


class RaidRefused(Public[DallaranState], frozen=True, tag="raid_refused"):
    target: SeatId

    def apply(self, state: DallaranState) -> DallaranState:
        refused = (*_raids(state).refused, self.target)
        return state.with_now(raids=replace(_raids(state), target=None, refused=refused))

    def describe(self, name: Namer) -> str:
        return f"{name(self.target)} will not face the raid."


class RaidersMatched(Public[DallaranState], frozen=True, tag="raiders_matched"):
    seats: tuple[SeatId, ...]

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_now(raids=replace(_without(_raids(state), *self.seats), target=None))

    def describe(self, name: Namer) -> str:
        return ""


def _raids(state: DallaranState) -> Raids:
    if state.phase == "battle" and state.now.raids:
        return state.now.raids
    return Raids()


def _without(raids: Raids, *seats: SeatId) -> Raids:
    undecided = tuple(seat for seat in raids.undecided if seat not in seats)
    volunteers = tuple(seat for seat in raids.volunteers if seat not in seats)
    return replace(raids, undecided=undecided, volunteers=volunteers)


def _playing(state: DallaranState) -> list[SeatId]:
    return [move.seat for move in state.now.moves if state.is_active(move.seat)]


def _targets(state: DallaranState) -> list[SeatId]:
    raids = _raids(state)
    return [seat for seat in _playing(state) if seat != raids.lone and seat not in raids.refused]


def awaited(state: DallaranState) -> dict[SeatId, str]:
    raids = _raids(state)
    if raids.target:
        return {raids.target: "to answer a raid"}
    if raids.lone:
        return {raids.lone: "to pick whom to raid"}
    return dict.fromkeys(raids.undecided, "to say whether they raid")


def advance(turn: Turn[DallaranState]) -> None:
    state, now = turn.state, turn.state.now
    if now.raids is None:
        real = [b for b in now.battles.values() if b.stage not in ("void", "called_off", "ceded")]
        if not real or unanswered(state):
            return
        busy = {
            seat for seats in (*(b.sides for b in real), *now.fronts.values()) for seat in seats
        }
        turn.emit(RaidsOpened(tuple(seat for seat in _playing(state) if seat not in busy)))
    _drop_the_absent(turn)
    raids = _raids(turn.state)
    if not raids.undecided and len(raids.volunteers) > 1:
        ranked = turn.ranked(raids.volunteers, state.score, "who attacks in a raid")
        for attacker, defender in zip(ranked[::2], ranked[1::2], strict=False):
            _launch(turn, attacker, defender)
    if (lone := _raids(turn.state).lone) and not _targets(turn.state):
        turn.emit(RaidDecided(lone, raid=False))


def _drop_the_absent(turn: Turn[DallaranState]) -> None:
    raids = _raids(turn.state)
    if raids.target and not turn.state.is_active(raids.target):
        turn.emit(RaidRefused(raids.target))
    for seat in (*raids.undecided, *raids.volunteers):
        if not turn.state.is_active(seat):
            turn.emit(RaidDecided(seat, raid=False))


def _launch(turn: Turn[DallaranState], attacker: SeatId, defender: SeatId) -> None:
    turn.emit(RaidersMatched((attacker, defender)))
    fighting.join(turn, kind="raid", attackers=(attacker,), defender=defender)


class DecideRaid(Command[DallaranState], frozen=True):
    raid: bool

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        raids = _raids(state)
        if viewer.seat in raids.undecided:
            hint = "Attack and win, and you order last next round. Lose, and you order first."
            yield Action(cls, "due", "Raid", {"raid": True}, hint=hint)
            yield Action(cls, "due", "Do not raid", {"raid": False})
        elif viewer.seat in raids.volunteers:
            yield Action(cls, "optional", "Do not raid after all", {"raid": False})

    def decide(self, turn: Turn[DallaranState]) -> None:
        raids = _raids(turn.state)
        if turn.seat not in raids.undecided and (self.raid or turn.seat not in raids.volunteers):
            raise Refusal("cannot_raid", "You have no raid to decide on just now.")
        turn.emit(RaidDecided(turn.seat, self.raid))


class PickRaidTarget(Command[DallaranState], frozen=True):
    target: SeatId

    @staticmethod
    def may(state: DallaranState, seat: SeatId) -> bool:
        return _raids(state).lone == seat and not _raids(state).target

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if cls.may(state, viewer.mover):
            targets = _targets(state)
            target = Field("target", "Whom", seat_choices(state, targets), example=targets[0])
            yield Action(cls, "due", "Launch your raid", fields=[target])

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        if not self.may(state, turn.seat):
            raise Refusal("not_lone_raider", "Only a raider who has no opponent picks one.")
        if self.target not in _targets(state):
            raise Refusal("cannot_be_raided", f"You cannot raid {state.seat(self.target).name}.")
        if state.settings.refusable_raids:
            turn.emit(TargetPicked(turn.seat, self.target))
        else:
            _launch(turn, turn.seat, self.target)


class AnswerRaid(Command[DallaranState], frozen=True):
    fight: bool

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        raids = _raids(state)
        if raids.lone and viewer.seat == raids.target:
            raider = state.name_of(raids.lone)
            yield Action(cls, "due", f"Face the raid by {raider}", {"fight": True})
            yield Action(cls, "due", f"Refuse: {raider} picks again", {"fight": False})

    def decide(self, turn: Turn[DallaranState]) -> None:
        raids = _raids(turn.state)
        if not raids.lone or turn.seat != raids.target:
            raise Refusal("not_raided", "No raid awaits your answer.")
        if self.fight:
            _launch(turn, raids.lone, turn.seat)
        else:
            turn.emit(RaidRefused(turn.seat))


class SkipRaiders(Command[DallaranState], frozen=True):
    """Lets the volunteers pair off without those who have not spoken (C8)."""

    by = "arbitrator"
    tool = True

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if silent := _raids(state).undecided:
            yield Action(cls, "tool", f"Pair raiders without {listed(map(state.name_of, silent))}")

    def decide(self, turn: Turn[DallaranState]) -> None:
        if not (silent := _raids(turn.state).undecided):
            raise Refusal("not_awaited", "Nobody has yet to say whether they raid.")
        for seat in silent:
            turn.emit(RaidDecided(seat, raid=False, skipped=True))
