"""Settling what will be played: the table, the chooser's pick, or an agreement (N7, N8)."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.battles.commands import AboutBattle
from arbitrator.engine.battles.results import Remark
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import not_one_of
from arbitrator.engine.input.real_dice import RealDice
from arbitrator.engine.limits import Figure, Name
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..battles.battle import Battle, BattleId
from ..state import NecromundaState
from ..tables import Scenario

NEST: Final = "Clearing the Nest"


class ScenarioSettled(Public[NecromundaState], frozen=True, tag="scenario_settled"):
    battle: BattleId
    scenario: str
    attacker: SeatId | None

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(
            self.battle, scenario=self.scenario, attacker=self.attacker, proposal=None
        )

    def describe(self, name: Namer) -> str:
        roles = f", with {name(self.attacker)} attacking" if self.attacker else ""
        return f"The scenario is {self.scenario}{roles}."


class ScenarioProposed(Public[NecromundaState], frozen=True, tag="scenario_proposed"):
    battle: BattleId
    proposal: Remark

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, proposal=self.proposal)

    def describe(self, name: Namer) -> str:
        return f"{name(self.proposal.by)} proposed playing {self.proposal.text}."


class CrewDeclared(Public[NecromundaState], frozen=True, tag="crew_declared"):
    battle: BattleId
    gang: SeatId
    credits: int

    def apply(self, state: NecromundaState) -> NecromundaState:
        crews = {**state.open[self.battle].crews, self.gang: self.credits}
        return state.with_battle(self.battle, crews=crews)

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} will field a crew of {self.credits:,} credits."


def choosable(state: NecromundaState) -> tuple[str, ...]:
    """What a chooser may pick: any scenario of this game but the rescue."""
    others = [s for s in state.tables.scenarios if s.name != state.tables.rescue]
    return _playable(state, others)


def _playable(state: NecromundaState, scenarios: Sequence[Scenario]) -> tuple[str, ...]:
    """Those on a battlefield that the club allows, or all of them if that would leave none."""
    barred = state.barred_battlefield()
    allowed = [scenario for scenario in scenarios if scenario.battlefield != barred]
    return tuple([scenario.name for scenario in allowed or scenarios])


def scenario_choices(state: NecromundaState, names: Iterable[str]) -> list[Choice]:
    return [Choice(name, name, state.tables.scenario(name).battlefield) for name in names]


def as_known(state: NecromundaState, typed: str) -> str:
    """A typed scenario's name, spelt as the game spells it if it is one of the game's."""
    known = {name.casefold(): name for name in (NEST, *state.tables.scenarios_by_name)}
    return known.get(typed.strip().casefold(), typed.strip())


def roll_scenario(turn: Turn[NecromundaState], battle: Battle, real: RealDice) -> Battle:
    """The challenge with its roll, what the roll allows, and who chooses."""
    state = turn.state
    earlier = state.queue.withdrawn.get((battle.challenger, battle.defender))
    if earlier and earlier.roll:
        roll = earlier.roll
    else:
        roll = turn.roll("2D6", "Scenario roll", battle.challenger, real).total
    row = next(row for row in state.scenario_table() if roll in row.rolls)
    if row.chooser is None:
        options = _playable(state, [state.tables.scenario(name) for name in row.scenarios])
        return replace(battle, roll=roll, options=options)
    sign = -1 if row.chooser == "more" else 1
    level = state.standing(battle.challenger) == state.standing(battle.defender)
    chooser = earlier.chooser if earlier and level else None  # Nor is a roll-off rolled again.
    if chooser is None:
        chooser = turn.ranked(battle.sides, lambda g: sign * state.standing(g), "who chooses")[0]
    return replace(battle, roll=roll, chooser=chooser, options=choosable(state))


def settle_scenario(turn: Turn[NecromundaState], battle: Battle, name: str) -> None:
    scenario = turn.state.tables_for(battle).scenario(name)
    attacker = battle.challenger if scenario.attacker else None
    if scenario.vehicles_defend and len(battle.sides) == 2:
        mounted = [side for side in battle.sides if turn.state.gangs[side].vehicles]
        if len(mounted) == 1:
            attacker = battle.enemies(mounted[0])[0]
    turn.emit(ScenarioSettled(battle.id, name, attacker))


class ChooseScenario(AboutBattle[NecromundaState, Battle], frozen=True):
    """The chooser changes the pick that they made before the roll, or on accepting."""

    stages = ("accepted",)

    scenario: str

    @classmethod
    def objection(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if battle.chooser != viewer.seat or battle.scenario not in battle.options:
            why = "The choice of scenario is not yours. Propose one instead."
            return Refusal("not_chooser", why)
        return None

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        choices = scenario_choices(state, battle.options)
        field = Field("scenario", "Scenario", choices, battle.scenario)
        hint = "The roll lets you choose."
        yield Action(cls, "optional", "Change scenario", {"battle": battle.id}, [field], hint)

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        ensure(not_one_of("scenario", battle.options, self.scenario))
        settle_scenario(turn, battle, self.scenario)


class ProposeScenario(AboutBattle[NecromundaState, Battle], frozen=True):
    """Any scenario at all is settled once two sides have named it."""

    stages = ("accepted",)

    scenario: Name

    @classmethod
    def objection(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if battle.kind == "rescue":
            return Refusal("fixed_scenario", f"A rescue is always {battle.scenario}.")
        return None

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        fixed, proposal = {"battle": battle.id}, battle.proposal
        if proposal and proposal.by != viewer.seat:
            label = f"Agree to play {proposal.text}"
            yield Action(cls, "optional", label, {**fixed, "scenario": proposal.text})
        known, hint = (NEST, *choosable(state)), "Or type any other name."
        field = Field("scenario", "Scenario", default=NEST, hint=hint, suggestions=known)
        hint = "It is played once your opponent agrees."
        yield Action(cls, "tool", "Propose another scenario", fixed, [field], hint)

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        name = as_known(turn.state, self.scenario)
        seconded = any(battle.proposal == Remark(side, name) for side in battle.enemies(turn.seat))
        if seconded or len(battle.sides) == 1:
            settle_scenario(turn, battle, name)
        else:
            turn.emit(ScenarioProposed(battle.id, Remark(turn.seat, name)))


class DeclareCrew(AboutBattle[NecromundaState, Battle], frozen=True):
    """The underdog's help goes by crews. Until one is declared, the Gang Rating stands in."""

    tool = True
    stages = ("accepted",)

    credits: Figure

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        rating = state.gangs[viewer.mover].figure("rating")
        field = Field("credits", "Crew's cost", default=battle.crews.get(viewer.mover, rating))
        hint = "The underdog's help is worked out from it."
        yield Action(cls, "tool", "Declare your crew", {"battle": battle.id}, [field], hint)

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        turn.emit(CrewDeclared(battle.id, turn.seat, self.credits))
