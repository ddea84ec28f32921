"""The mission of a battle: agreed by the players, or rolled."""

from collections.abc import Iterable, Sequence

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.battles.commands import AboutBattle
from arbitrator.engine.dice import Faces
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..board.pieces import Battle
from ..state import DallaranState
from ..tables import DallaranTables


class MissionSet(Public[DallaranState], frozen=True, tag="mission_set"):
    battle: Battle
    mission: str
    rolled: bool

    def apply(self, state: DallaranState) -> DallaranState:
        rolled = self.rolled or self.battle.mission_rolled
        return state.with_battle(self.battle.id, mission=self.mission, mission_rolled=rolled)

    def describe(self, name: Namer) -> str:
        how = "rolled" if self.rolled else "agreed"
        return f"The mission {how} for {self.battle.title(name)} is {self.mission}."


def mission_table(tables: DallaranTables, battle: Battle) -> Sequence[str]:
    """Only invasions have one. The other battles' missions are the players' choice."""
    if battle.kind != "invasion":
        return ()
    return tables.missions.fortified if battle.fortified else tables.missions.invasion


def _replaces(battle: Battle) -> str:
    """The hint for setting a mission, which another side may have done first."""
    return f"It replaces {battle.mission}." if battle.mission else ""


class RollMission(AboutBattle[DallaranState, Battle], frozen=True):
    by = "either"

    dice: Faces = ()

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if not mission_table(state.tables, battle):
            return Refusal("no_table", "This battle's mission is the players' choice.")
        if battle.mission_rolled:
            return Refusal("already_rolled", "The mission has been rolled. You can agree another.")
        return None

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        dice = Field("dice", "What the D6 showed", group="Use a real die")
        fixed = {"battle": battle.id}
        yield Action(cls, "optional", "Roll for the mission", fixed, [dice], _replaces(battle))

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        roll = turn.roll("D6", "Mission", real=self.dice)
        mission = mission_table(turn.state.tables, battle)[roll.total - 1]
        turn.emit(MissionSet(battle, mission, rolled=True))


class AgreeMission(AboutBattle[DallaranState, Battle], frozen=True):
    by = "either"

    mission: Name

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        table = mission_table(state.tables, battle)
        hint = f"Any that you all accept, such as {listed(table, 'or')}." if table else ""
        mission = Field("mission", "Mission", example=table[0] if table else "Ambush", hint=hint)
        fixed = {"battle": battle.id}
        yield Action(cls, "optional", "Name an agreed mission", fixed, [mission], _replaces(battle))

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        turn.emit(MissionSet(battle, self.mission.strip(), rolled=False))
