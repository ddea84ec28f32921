"""Putting a past result right (C5): what it paid is taken back, and the new one is paid."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, Generic

from msgspec import to_builtins
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.battles.commands import AboutResult
from arbitrator.engine.battles.corrections import close_proposal
from arbitrator.engine.battles.results import DRAW, FORFEIT, VOID
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import not_one_of
from arbitrator.engine.limits import Reason
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..captives.taking import freeable
from ..challenges.scenarios import settle_scenario
from ..gangs.gang import Line
from ..gangs.income import PayoutClosed
from ..gangs.ledger import Booked, book, floor, total, written_off
from ..state import N, NecromundaState
from .battle import Battle, BattleId, R, Result, Stage
from .report_form import NOBODY, WithResult, casket_fields
from .results import end_unfought, fight, forfeits, outcome_in_words

_RATING: Final = ("rating", "rated_in_cycle")
"""The lines that a reported rating makes."""


class ResultAmended(Public[NecromundaState], Generic[R], frozen=True, tag="result_amended"):
    battle: BattleId
    sides: tuple[SeatId, ...]
    stage: Stage
    was: Result[R] | None
    reason: str
    agreed: bool = False
    """Whether its sides did it, and not the arbitrator."""

    def apply(self, state: NecromundaState) -> NecromundaState:
        battle = state.closed[self.battle]
        kept = battle.kept + tuple(line for line in battle.lines if line.faces or line.gamble)
        amendments = (*battle.amendments, self.reason)
        state = replace(state, amended=state.amended | {self.battle})
        return state.with_battle(self.battle, lines=(), kept=kept, amendments=amendments)

    def describe(self, name: Namer) -> str:
        was = outcome_in_words(self.sides, self.was, name) if self.was else f"{self.stage}."
        if self.stage == "forfeited":
            was = f"{was.removesuffix('.')} by forfeit."
        who = "The players" if self.agreed else "The arbitrator"
        return (
            f"{who} amended battle {self.battle} ({self.reason}). It had read: {was} "
            "What it paid is taken back, and the new result follows."
        )


class AmendmentSummed(Public[NecromundaState], frozen=True, tag="amendment_summed"):
    changes: Mapping[SeatId, Mapping[str, int]]
    """By gang, and by the name of each figure that ends up different."""

    def describe(self, name: Namer) -> str:
        gangs = [
            f"{name(gang)} {listed(f'{by:+,} {figure}' for figure, by in changes.items())}"
            for gang, changes in self.changes.items()
        ]
        return f"In all: {'; '.join(gangs) or 'no figure changes'}."


class WithAmendment(WithResult[N], AboutResult[N, Battle], frozen=True, kw_only=True):
    """A command that carries the whole result of a past battle again."""

    reason: Reason
    scenario: str | None = None
    """Another that the roll allowed. Left out, it is the one settled, or else the challenger's."""

    @classmethod
    def amendment_fields(cls, state: N, battle: Battle) -> list[Field]:
        """The report's form, showing the present result. The winner comes first."""
        played = _as_played(battle)
        winner, *details = cls.result_fields(state, played)
        if len(scenarios := _scenarios(played)) > 1:
            details = _with_caskets(state, played, details)
            choices = [Choice(name, name) for name in scenarios]
            details.insert(0, Field("scenario", "Scenario", choices))
        values = {**_as_typed(state, battle), "scenario": played.scenario}
        return list(_filled_in(state, values, [winner, *details]))

    def as_played(self, battle: Battle) -> Battle:
        """The battle with the scenario that this command gives it."""
        played = _as_played(battle)
        if self.scenario in (None, played.scenario):
            return played
        ensure(not_one_of("scenario", _scenarios(played), self.scenario))
        return replace(played, scenario=self.scenario, result=None)


class AmendResult(WithAmendment[N], frozen=True, kw_only=True):
    """The arbitrator's. `winner` may also be `void`, or `forfeit:` and a gang."""

    by = "arbitrator"
    previewed = True
    stages = ("fought", "forfeited", "declined", "void")

    def dice_key(self, state: N) -> str:
        return f"{self.battle} {len(state.battle(self.battle).amendments)}"

    @classmethod
    def prize_fields(cls, state: N, battle: Battle) -> list[Field]:
        return []

    def move_prize(self, turn: Turn[N], before: Battle) -> None:
        """A game with stakes moves the stake here, once the new result is recorded."""

    @classmethod
    def out_of_reach(cls, state: N, viewer: Viewer, battle: Battle) -> Refusal | None:
        if battle.stage not in cls.stages:
            return Refusal("no_result", f"{state.title(battle)} has no result to amend.")
        return None

    @classmethod
    def offers_for(cls, state: N, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        winner, *details = cls.amendment_fields(state, battle)
        fields = [
            replace(winner, choices=[*winner.choices, *_unfought(state, battle)]),
            *details,
            *cls.prize_fields(state, battle),
            Field("reason", "Reason", example="Reported wrongly"),
        ]
        label = "Amend the result" if battle.stage == "fought" else "Enter a result after all"
        hint = "Later battles stand, and dice that still apply are kept."
        yield Action(cls, "tool", label, {"battle": battle.id}, fields, hint)

    def decide_for(self, turn: Turn[N], battle: Battle) -> None:
        state = turn.state
        played = self.as_played(battle)
        unfought = any(self.winner == choice.value for choice in _unfought(state, battle))
        ending = self.winner if unfought else self.result(state, played)
        amend(turn, battle, ending, played.scenario, self.reason, self.move_prize)


def amend(
    turn: Turn[N],
    battle: Battle,
    ending: Result | str,
    scenario: str,
    reason: str,
    move_prize: Callable[[Turn[N], Battle], None],
    *,
    agreed: bool = False,
) -> None:
    """Give a closed battle a new `ending`: a result, or a way of going unfought."""
    before, was = turn.state, (battle.stage, battle.result)
    turn.emit(ResultAmended(battle.id, battle.sides, *was, reason.strip(), agreed))
    close_proposal(turn, battle.id)
    _take_back(turn, battle)
    if isinstance(ending, Result):
        if scenario != battle.scenario:
            settle_scenario(turn, battle, scenario)
        fight(turn, battle, ending, None)
    else:
        end_unfought(turn, battle, ending)
    move_prize(turn, battle)
    book(turn, _shortfalls(turn.state, battle), battle.id)
    turn.emit(AmendmentSummed(_differences(before, turn.state)))


def _as_played(battle: Battle) -> Battle:
    """The battle with a scenario: the challenger's, if the challenge was never accepted."""
    return battle if battle.scenario else replace(battle, scenario=battle.preference)


def _scenarios(battle: Battle) -> Sequence[str]:
    """Those that an amendment may name. One that was agreed or arranged cannot be changed."""
    return battle.options if battle.scenario in battle.options else [battle.scenario]


def _unfought(state: NecromundaState, battle: Battle) -> list[Choice]:
    return [*forfeits(state, battle), Choice(VOID, "It was never played")]


def _take_back(turn: Turn[NecromundaState], battle: Battle) -> None:
    """Reverse what the battle paid, even below a floor, so spent credits are not paid twice."""
    state = turn.state
    for payout in state.payouts:
        if payout.battle == battle.id:
            turn.emit(PayoutClosed(battle.id, payout.gang))
    lines = tuple(
        Line(line.gang, line.figure, -line.amount)
        for line in reversed(battle.lines)
        if line.amount and not (line.figure in _RATING and state.rated_since(battle, line.gang))
    )
    if lines:
        turn.emit(Booked(lines))


def _shortfalls(state: NecromundaState, before: Battle) -> Iterator[Line]:
    """What cannot be taken back. Once written off it stays so, whatever has been earned since."""
    shown, lines, earlier = (
        state.tables.figure_names,
        state.closed[before.id].lines,
        written_off(before),
    )
    for gang in state.gangs.values():
        for figure in [name for name in gang.figures if name != "wealth"]:
            short, key = floor(figure) - gang.figure(figure), (gang.id, figure)
            if key in earlier:
                short = max(short, total(before.lines, *key) - total(lines, *key))
            if short > 0 and figure in shown:
                why = "written off, as it has been spent or lost since"
                yield Line(*key, short, why, code="write_off")
            elif short > 0:
                yield Line(*key, short)


def _differences(before: NecromundaState, after: NecromundaState) -> dict[SeatId, dict[str, int]]:
    names = after.tables.figure_names
    differences = {
        gang.id: {
            name: by
            for figure, name in names.items()
            if figure != "wealth"  # It follows from the others.
            and (by := gang.figure(figure) - before.gangs[gang.id].figure(figure))
        }
        for gang in after.gangs.values()
    }
    return {gang: changes for gang, changes in differences.items() if changes}


def _with_caskets(state: NecromundaState, battle: Battle, fields: list[Field]) -> list[Field]:
    """The scenario may be changed to one that has caskets, so ask for them in case."""
    if any(field.name == "caskets" for field in fields):
        return fields
    for scenario in map(state.tables_for(battle).scenario, _scenarios(battle)):
        for caskets in casket_fields(state, battle, scenario):
            return [replace(caskets, hint=f"Only for {scenario.name}."), *fields]
    return fields


def _filled_in(
    state: NecromundaState, values: dict[str, Any], blank: list[Field]
) -> Iterator[Field]:
    """The report's form showing the present result, all of which must survive being sent."""
    for field in blank:
        yield replace(field, default=values.pop(field.name, None), example=None)
    for path, value in values.items():  # Reported, though the form would no longer ask for it.
        if path.startswith("sides."):
            _, gang, question = path.split(".", 2)
            label = question.replace("_", " ").capitalize()
            yield Field(path, label, default=value, group=state.name_of(SeatId(gang)))


def _as_typed(state: NecromundaState, battle: Battle) -> dict[str, Any]:
    """The present result, by the paths of the form's fields."""
    if gainer := battle.conceded_to:  # A penalised decline comes to the same as a forfeit.
        return {"winner": FORFEIT + battle.enemies(gainer)[0]}
    if not (result := battle.result):
        return {"winner": VOID}
    winner, *others = result.winners or (DRAW if result.draw else NOBODY,)
    values: dict[str, Any] = {"winner": winner, "also_won": others or None}
    values["caskets"] = result.caskets
    for captive in freeable(state, battle):
        values[f"rescued.{captive.id}"] = captive in battle.freed
    for gang, side in result.sides.items():
        answers = to_builtins(side)
        for slot, taken in enumerate(answers.pop("captives", ())):
            if len(battle.sides) == 2:
                del taken["owner"]
            answers |= {f"captives[{slot}].{key}": value for key, value in taken.items()}
        values |= {f"sides.{gang}.{key}": value for key, value in answers.items()}
    return {path: value for path, value in values.items() if value is not None}
