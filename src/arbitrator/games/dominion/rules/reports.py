"""What Dominion adds to the report of a battle."""

from collections.abc import Iterator

from arbitrator.engine.seats import SeatId
from arbitrator.games.necromunda.rules.battles import corrections, report_form, reports
from arbitrator.games.necromunda.rules.battles.battle import Battle
from arbitrator.games.necromunda.rules.battles.report_form import Question
from arbitrator.games.necromunda.rules.stakes import amendments

from .boons import pays_per
from .state import DominionState


class WithResult(report_form.WithResult[DominionState], frozen=True):
    @classmethod
    def questions(cls, state: DominionState, battle: Battle, gang: SeatId) -> Iterator[Question]:
        yield from super().questions(state, battle, gang)
        underhive = state.scenario_of(battle).battlefield == "Underhive"
        if not underhive and not state.settings.underhive_only:
            yield Question("wrecked", "Enemy vehicles wrecked")
        if _corpses_pay(state, battle):
            yield Question("lost", "Own fighters lost for good", "For the Corpse Farm.", pays=True)


def _corpses_pay(state: DominionState, battle: Battle) -> bool:
    in_play = [battle.stake.id] if battle.stake else []
    for side in battle.sides:
        in_play += battle.holdings.get(side) or state.holdings(side)
    return pays_per(state, in_play, "fighter lost")


class ReportBattle(WithResult, reports.ReportBattle[DominionState], frozen=True):
    pass


class AmendResult(WithResult, amendments.AmendResult[DominionState], frozen=True):
    pass


class ProposeCorrection(WithResult, corrections.ProposeCorrection[DominionState], frozen=True):
    pass
