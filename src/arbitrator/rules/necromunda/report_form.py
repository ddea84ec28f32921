"""The report: one screen on which only the result is required, and the checks on it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Final

from msgspec import Meta

from arbitrator.engine.actions import Choice, Field, seat_choices
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.results import DRAW
from arbitrator.engine.seats import SeatId

from .access import AboutBattle
from .battle import Battle, Result, SideReport
from .captures import freeable
from .gang import CaptiveId
from .state import N, NecromundaState

NOBODY: Final = "nobody"
_CAPTIVE_SLOTS: Final = 2

Question = tuple[str, str, str]
"""A field of `SideReport`, with its label and hint."""


class WithResult(AboutBattle[N], frozen=True):
    """A command that carries a battle's result. A game subclasses it to ask more `questions`."""

    winner: str
    """A gang's id, `draw`, or `nobody` where all can lose. This gang takes any stake."""
    also_won: Annotated[tuple[SeatId, ...], Meta(max_length=8)] = ()
    sides: Mapping[SeatId, SideReport] = {}
    freed: Annotated[tuple[CaptiveId, ...], Meta(max_length=100)] = ()

    @classmethod
    def questions(cls, state: N, battle: Battle, gang: SeatId) -> Iterator[Question]:
        scenario = state.scenario_of(battle)
        yield "bottled", "Bottled out", ""
        if scenario.relics:
            yield "relic_defiled", "Own relic defiled", ""
        if scenario.credits_per_fuel_point:
            yield "fuel_points", "Fuel points", ""
        yield "out_of_action", "Enemies Out of Action", ""
        yield "rating", "New Gang Rating", f"Now {state.gangs[gang].figure('rating'):,}."
        rolled = scenario.credits or scenario.relics or scenario.credits_per_fuel_point
        yield "credits", "Scenario credits", "Empty: rolled." if rolled else scenario.typed_credits
        yield "reputation", "Reputation change", "Empty: by the scenario."

    @classmethod
    def result_fields(cls, state: N, battle: Battle) -> list[Field]:
        outcomes = _outcomes(state, battle)
        fields = [Field("winner", "Result", outcomes, example=outcomes[0].value)]
        if len(battle.sides) > 2:
            fields.append(Field("also_won", "Other winners", seat_choices(state, battle.sides)))
        if held := freeable(state, battle):
            fields.append(Field("freed", "Captives freed", [Choice(c.id, c.name) for c in held]))
        if battle.counts:
            for gang in battle.sides:
                group = state.name_of(gang)
                for name, label, hint in cls.questions(state, battle, gang):
                    fields.append(Field(f"sides.{gang}.{name}", label, hint=hint, group=group))
            for gang in battle.sides if len(battle.sides) > 1 else ():
                taken = len(battle.result.side(gang).captives) if battle.result else 0
                owners = seat_choices(state, battle.enemies(gang)) if len(battle.sides) > 2 else ()
                fields += _captive_fields(gang, state.name_of(gang), taken, tuple(owners))
        return fields

    def result(self, state: N, battle: Battle) -> Result:
        if self.winner not in [choice.value for choice in _outcomes(state, battle)]:
            if self.winner == DRAW:
                raise Refusal("no_draws", f"{battle.scenario} cannot be drawn.")
            raise Refusal("unknown_winner", f"The winner must be a gang in {state.title(battle)}.")
        decided = self.winner not in (DRAW, NOBODY)
        if self.also_won and (not decided or len(battle.sides) <= 2):
            raise Refusal("too_many_winners", "This result cannot have other winners.")
        if not {*self.also_won, *self.sides} <= {*battle.sides}:
            raise Refusal("not_in_battle", f"The report names a gang not in {state.title(battle)}.")
        if not {*self.freed} <= {captive.id for captive in freeable(state, battle)}:
            raise Refusal("unknown_captive", "That fighter cannot be freed in this battle.")
        for gang, side in self.sides.items():
            _check_captives(battle, gang, side)
        winners = dict.fromkeys((SeatId(self.winner), *self.also_won) if decided else ())
        return Result(
            tuple(winners), self.winner == DRAW, self.sides, (*dict.fromkeys(self.freed),)
        )


def _outcomes(state: NecromundaState, battle: Battle) -> list[Choice]:
    outcomes = [Choice(gang, f"{state.name_of(gang)} won", seat=gang) for gang in battle.sides]
    # A result that waited for confirmation while the tables changed must still be sayable.
    past = battle.result if battle.result and not battle.result.winners else None
    if state.scenario_of(battle).draws or (past and past.draw):
        outcomes.append(Choice(DRAW, "A draw"))
    known = battle.scenario in state.tables_for(battle).scenarios_by_name
    if not known or len(battle.sides) == 1 or (past and not past.draw):
        outcomes.append(Choice(NOBODY, "Everyone lost"))
    return outcomes


@lru_cache(maxsize=1024)
def _captive_fields(
    gang: SeatId, called: str, taken: int, enemies: tuple[Choice, ...]
) -> Sequence[Field]:
    """They are half of the form, and the same from one battle to the next."""
    fields, group = [], f"Captives taken by {called}"
    for slot in range(max(_CAPTIVE_SLOTS, taken + 1)):
        path, label = (
            f"sides.{gang}.captives[{slot}]",
            "Another captive" if slot else "Captive's name",
        )
        fields.append(Field(f"{path}.name", label, group=group))
        fields.append(Field(f"{path}.cost", "Their cost", group=group))
        if enemies:
            fields.append(Field(f"{path}.owner", "Their gang", enemies, group=group))
    return fields


def _check_captives(battle: Battle, gang: SeatId, side: SideReport) -> None:
    enemies = battle.enemies(gang)
    for taken in side.captives:
        if taken.owner not in enemies and (taken.owner or len(enemies) != 1):
            raise Refusal("captive_owner", f"Say which enemy gang {taken.name} belongs to.")
