"""The report: one screen on which only the result is required, and the checks on it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Final, NamedTuple

from msgspec import Meta

from arbitrator.engine.actions import Choice, Field, seat_choices
from arbitrator.engine.battles.commands import AboutBattle
from arbitrator.engine.battles.results import DRAW
from arbitrator.engine.limits import Count
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import counted

from ..captives.taking import freeable, taken_twice
from ..gangs.gang import CaptiveId
from ..state import N, NecromundaState
from ..tables import Scenario
from .battle import Battle, Result, SideReport

NOBODY: Final = "nobody"
_CAPTIVE_SLOTS: Final = 2
_FREED: Final = (Choice(True, "Freed"), Choice(False, "Still held"))


class Question(NamedTuple):
    name: str
    """A field of `SideReport`."""
    label: str
    hint: str = ""
    pays: bool = False
    """A payout goes by the answer, so it is never folded away."""


class WithResult(AboutBattle[N, Battle], frozen=True):
    """A command that carries a battle's result. A game subclasses it to ask more `questions`."""

    winner: str
    """A gang's id, `draw`, or `nobody` where all can lose. This gang takes any stake."""
    also_won: Annotated[tuple[SeatId, ...], Meta(max_length=8)] = ()
    sides: Mapping[SeatId, SideReport] = {}
    caskets: Count | None = None
    """How many the attacker opened, in a scenario that has them."""
    rescued: Annotated[Mapping[CaptiveId, bool], Meta(max_length=100)] = {}
    """Whether each captive was freed."""
    freed: Annotated[tuple[CaptiveId, ...], Meta(max_length=100)] | None = None
    """The same as a list of those who were, which counts instead if it is given."""

    @classmethod
    def questions(cls, state: N, battle: Battle, gang: SeatId) -> Iterator[Question]:
        scenario = state.scenario_of(battle)
        yield Question("bottled", "Bottled out", pays=scenario.bottling)
        if scenario.relics:
            yield Question("relic_defiled", "Own relic defiled", pays=True)
        if scenario.credits_per_fuel_point:
            yield Question("fuel_points", "Fuel points", pays=True)
        yield Question("out_of_action", "Enemies Out of Action")
        yield Question("rating", "New Gang Rating", f"Now {state.gangs[gang].figure('rating'):,}.")
        yield _credits_question(state, battle)
        yield Question("reputation", "Reputation change", "Empty: by the scenario.")

    @classmethod
    def result_fields(cls, state: N, battle: Battle) -> list[Field]:
        outcomes = _outcomes(state, battle)
        fields = [Field("winner", "Result", outcomes, example=outcomes[0].value)]
        if len(battle.sides) > 2:
            fields.append(Field("also_won", "Other winners", seat_choices(state, battle.sides)))
        for captive in freeable(state, battle):
            label = f"Was {captive.name} freed?"
            fields.append(Field(f"rescued.{captive.id}", label, _FREED, example=True))
        if not battle.counts:
            return fields
        fields += casket_fields(state, battle, state.scenario_of(battle))
        asked = [(gang, q) for gang in battle.sides for q in cls.questions(state, battle, gang)]
        asked.sort(key=lambda each: len(battle.sides) > 2 and not each[1].pays)
        fields += [_field(state, battle, gang, question) for gang, question in asked]
        if len(battle.sides) > 1:
            for gang in battle.sides:
                fields += _captive_fields_for(state, battle, gang)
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
        freed = self._freed()
        if not {*freed, *self.rescued} <= {captive.id for captive in freeable(state, battle)}:
            raise Refusal("unknown_captive", "That fighter cannot be freed in this battle.")
        for gang, side in self.sides.items():
            _check_captives(battle, gang, side)
        winners = tuple(dict.fromkeys((SeatId(self.winner), *self.also_won) if decided else ()))
        caskets = self._caskets(state.scenario_of(battle))
        result = Result(winners, self.winner == DRAW, self.sides, freed, caskets)
        ensure(taken_twice(state, battle, result))
        return result

    def _freed(self) -> tuple[CaptiveId, ...]:
        if self.freed is None:
            return tuple(captive for captive, freed in self.rescued.items() if freed)
        return tuple(dict.fromkeys(self.freed))

    def _caskets(self, scenario: Scenario) -> int | None:
        if not scenario.caskets:
            return None
        if self.caskets and self.caskets > scenario.caskets.number:
            there = counted(scenario.caskets.number, "casket")
            raise Refusal("too_many_caskets", f"{scenario.name} has only {there}.")
        return self.caskets


def _credits_question(state: NecromundaState, battle: Battle) -> Question:
    scenario, label = state.scenario_of(battle), "Scenario credits"
    if scenario.typed_credits:
        return Question("credits", label, scenario.typed_credits, pays=True)
    if battle.scenario not in state.tables_for(battle).scenarios_by_name:
        return Question("credits", label, "As the scenario pays.", pays=True)
    rolled = scenario.credits or scenario.relics or scenario.credits_per_fuel_point
    return Question("credits", label, "Empty: rolled." if rolled or scenario.caskets else "")


def casket_fields(state: NecromundaState, battle: Battle, scenario: Scenario) -> list[Field]:
    if not scenario.caskets:
        return []
    numbers = [Choice(number, str(number)) for number in range(scenario.caskets.number + 1)]
    label = f"Caskets opened by {state.name_of(battle.opener)}"
    return [Field("caskets", label, numbers, example=len(numbers) // 2)]


def _field(state: NecromundaState, battle: Battle, gang: SeatId, question: Question) -> Field:
    path, called = f"sides.{gang}.{question.name}", state.name_of(gang)
    if not question.pays:
        return Field(path, question.label, hint=question.hint, group=called)
    label = f"{question.label}: {called}" if len(battle.sides) > 2 else question.label
    return Field(path, label, hint=question.hint)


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


def _captive_fields_for(state: NecromundaState, battle: Battle, gang: SeatId) -> Sequence[Field]:
    enemies = battle.enemies(gang)
    taken = len(battle.result.side(gang).captives) if battle.result else 0
    owners = seat_choices(state, enemies) if len(enemies) > 1 else ()
    listed = (fighter for enemy in enemies for fighter in state.gangs[enemy].fighters)
    names = tuple(fighter.name for fighter in listed if fighter.condition == "ready")
    fields, group = [], f"Captives taken by {state.name_of(gang)}"
    for slot in range(max(_CAPTIVE_SLOTS, taken + 1)):
        path = f"sides.{gang}.captives[{slot}]"
        label = "Another captive" if slot else "Captive's name"
        fields.append(Field(f"{path}.name", label, group=group, suggestions=names))
        fields.append(Field(f"{path}.cost", "Their cost", group=group))
        if owners:
            fields.append(Field(f"{path}.owner", "Their gang", owners, group=group))
    return fields


def _check_captives(battle: Battle, gang: SeatId, side: SideReport) -> None:
    enemies = battle.enemies(gang)
    for taken in side.captives:
        if taken.owner not in enemies and (taken.owner or len(enemies) != 1):
            raise Refusal("captive_owner", f"Say which enemy gang {taken.name} belongs to.")
