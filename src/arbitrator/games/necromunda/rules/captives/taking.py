"""What a battle's result does to captives, when it is reported and when it is amended."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import folded
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn

from ..battles.battle import Battle, BattleId, Capture, Result
from ..gangs.gang import Captive, CaptiveId, Fighter, Gang
from ..state import NecromundaState
from .fates import end_captivity, hold, reprice, rescuable, send_home_for_downtime, with_captive


class _Taking(NamedTuple):
    captor: SeatId
    owner: SeatId
    name: str


class CaptiveLeftAlone(Public[NecromundaState], frozen=True, tag="captive_left_alone"):
    """An amendment says that a fighter was never taken, but their captivity is already over."""

    fighter: str
    owner: SeatId

    def describe(self, name: Namer) -> str:
        return (
            f"Conflict: {self.fighter} of {name(self.owner)} is no longer held, so what became of "
            "them stands, with any price that was paid."
        )


class CaptivesFreed(Public[NecromundaState], frozen=True, tag="captives_freed"):
    """The battle remembers whom it freed, in case it is amended."""

    battle: BattleId
    captives: tuple[Captive, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, freed=self.captives)

    def describe(self, name: Namer) -> str:
        return ""


class RescueJudged(Public[NecromundaState], frozen=True, tag="rescue_judged"):
    """A failed rescue lets the captive be sold. An amendment can find that it never failed."""

    captive: Captive
    battle: BattleId
    failed: bool

    def apply(self, state: NecromundaState) -> NecromundaState:
        others = tuple(battle for battle in self.captive.failed_rescues if battle != self.battle)
        failures = (*others, self.battle) if self.failed else others
        return with_captive(state, replace(self.captive, failed_rescues=failures))

    def describe(self, name: Namer) -> str:
        if self.failed:
            return f"{self.captive.name} stays in the hands of {name(self.captive.captor)}."
        return f"It no longer counts as a failed rescue of {self.captive.name}."


def freeable(state: NecromundaState, battle: Battle) -> list[Captive]:
    """Those whom a report can name as freed. An old rescue cannot free a later captive."""
    held = rescuable(state, battle)
    if battle.id not in state.open:
        held = [captive for captive in held if _taken_before(captive, battle)]
    return [*held, *battle.freed]


def still_freeable(state: NecromundaState, battle: Battle, result: Result) -> Result:
    """While a result waited, Downtime or an amendment may have sent home a captive it names."""
    freed = tuple(captive.id for captive in freeable(state, battle) if captive.id in result.freed)
    return replace(result, freed=freed)


def taken_twice(state: NecromundaState, battle: Battle, result: Result) -> Refusal | None:
    """Why a captive whom the result names cannot be taken: named twice, or held already."""
    named = Counter(_fighter(taking) for taking, _ in _captures(battle, result))
    before = _captures(battle, battle.result) if battle.result else ()
    already = Counter(_fighter(taking) for taking, _ in before)
    held = {(c.owner, _letters(c.name)) for c in state.captives.values() if c.battle != battle.id}
    for taking, _ in _captures(battle, result):
        fighter, called = _fighter(taking), f"{taking.name} of {state.name_of(taking.owner)}"
        if named[fighter] > max(1, already[fighter]):
            return Refusal("captive_twice", f"{called} is named twice. Name each captive once.")
        if fighter in held and not already[fighter]:
            return Refusal("captive_twice", f"{called} is being held captive already.")
    return None


def _fighter(taking: _Taking) -> tuple[SeatId, str]:
    return taking.owner, _letters(taking.name)


def settle_concession(turn: Turn[NecromundaState], before: Battle) -> None:
    """After a forfeit or a penalised decline."""
    captor_gave_up = turn.state.closed[before.id].conceded_to == before.challenger
    lost = turn.state.conceded_captive(before) if captor_gave_up else None
    settle_captives(turn, before, Result((), freed=(lost,) if lost else ()))


def settle_captives(turn: Turn[NecromundaState], before: Battle, result: Result) -> None:
    """Free and take those whom a result names, once the battle has been closed with it.

    `before` is the battle as it stood. In an amendment only the difference from its result is
    acted on, so whatever has since befallen a captive who was truly taken stands.
    """
    if before.kind == "rescue":
        _settle_rescue(turn, before, result.freed)
    _take_captives(turn, before, result)


def _settle_rescue(
    turn: Turn[NecromundaState], before: Battle, named: Collection[CaptiveId]
) -> None:
    battle = turn.state.closed[before.id]
    fought = battle.stage == "fought"
    newly = [captive for captive in rescuable(turn.state, battle) if captive.id in named]
    freed = (*(captive for captive in before.freed if captive.id in named), *newly)
    if freed != before.freed:
        turn.emit(CaptivesFreed(battle.id, freed))
    for captive in newly:
        end_captivity(turn, captive, "rescued" if fought else "released")
    unfreed = {captive.id: captive for captive in before.freed if captive.id not in named}
    for captive in unfreed.values():
        failures = (
            b for b in captive.failed_rescues if _was_attempted(turn.state.battle(BattleId(b)))
        )
        _hold_since(turn, before, replace(captive, failed_rescues=tuple(failures)))
    if _was_attempted(battle):
        for captive in rescuable(turn.state, battle):
            if captive.id in unfreed or (
                not _was_attempted(before) and _taken_before(captive, battle)
            ):
                turn.emit(RescueJudged(captive, battle.id, failed=True))
    else:
        for captive in turn.state.captives.values():
            if battle.id in captive.failed_rescues:
                turn.emit(RescueJudged(captive, battle.id, failed=False))


def _was_attempted(rescue: Battle) -> bool:
    """Whether the rescuers have had their chance."""
    return rescue.stage == "fought" or rescue.conceded_to == rescue.defender


def _taken_before(captive: Captive, battle: Battle) -> bool:
    return int(captive.battle) < int(battle.id)


def _take_captives(turn: Turn[NecromundaState], before: Battle, result: Result) -> None:
    earlier = before.result if before.stage == "fought" else None
    unmatched = Counter(key for key, _ in _captures(before, earlier)) if earlier else Counter()
    new = []
    for key, taken in _captures(before, result):
        if not unmatched[key]:
            new.append((key, taken.cost))
            continue
        unmatched[key] -= 1
        priceable = (*turn.state.captives.values(), *turn.state.unpaid.values())
        if (captive := _taken_among(priceable, before, key)) and taken.cost is not None:
            reprice(turn, captive, taken.cost)
    for key in unmatched.elements():
        if held := _taken_among(turn.state.captives.values(), before, key):
            end_captivity(turn, held, "never taken")
        else:
            turn.emit(CaptiveLeftAlone(key.name, key.owner))
    for key, cost in new:  # Last, as it may be the same fighter in other hands.
        _capture(turn, before, key, cost)


def _captures(battle: Battle, result: Result) -> Iterator[tuple[_Taking, Capture]]:
    for captor, side in result.sides.items():
        for taken in side.captives:
            owner = taken.owner or battle.enemies(captor)[0]
            yield _Taking(captor, owner, taken.name.strip()), taken


def _taken_among(captives: Iterable[Captive], battle: Battle, taking: _Taking) -> Captive | None:
    wanted = (battle.id, taking.owner, taking.name)
    return next((c for c in captives if (c.battle, c.owner, c.reported_as) == wanted), None)


def _capture(
    turn: Turn[NecromundaState], battle: Battle, taking: _Taking, cost: int | None
) -> None:
    state, (captor, owner, typed) = turn.state, taking
    listed = _listed_as(state.gangs[owner], typed)
    if cost is None:
        cost = listed.cost if listed else 0
    name = listed.name if listed else typed
    captive_id, cycle = CaptiveId(str(state.captives_taken + 1)), state.closed[battle.id].ended_in
    _hold_since(
        turn, battle, Captive(captive_id, name, cost, owner, captor, cycle, battle.id, typed)
    )


def _listed_as(gang: Gang, typed: str) -> Fighter | None:
    """The listed fighter whom a captor means, however they punctuate the name."""
    alike = (f for f in gang.fighters if _letters(f.name) == _letters(typed))
    return gang.fighter_called(typed) or next((f for f in alike if f.condition != "dead"), None)


def _letters(name: str) -> str:
    """
    >>> _letters("Uta-Rah") == _letters("uta rah")
    True
    """
    return "".join(filter(str.isalnum, folded(name))) or name


def _hold_since(turn: Turn[NecromundaState], battle: Battle, captive: Captive) -> None:
    """Hold a captive from the end of this battle. A Downtime or a drop-out since frees them."""
    hold(turn, captive)
    state = turn.state
    if state.has_left(captive.owner) or state.has_left(captive.captor):
        end_captivity(turn, captive, "sent home")
    elif state.last_downtime > state.closed[battle.id].ended_in:
        send_home_for_downtime(turn, captive)
