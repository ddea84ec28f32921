"""The income that territories pay after each battle, and the captives who work for it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.dice import Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.battles.battle import BattleId, Result
from arbitrator.games.necromunda.rules.battles.results import BattleFought
from arbitrator.games.necromunda.rules.captives.fates import AboutCaptive, with_captive
from arbitrator.games.necromunda.rules.gangs.gang import Captive
from arbitrator.games.necromunda.rules.gangs.income import pay_income
from arbitrator.games.necromunda.rules.stakes.state import stake_taker
from arbitrator.games.necromunda.rules.state import Earning, NecromundaState

from .state import DominionState, Earner
from .tables import Income, Per

_RECRUIT_ROLL: Final = Formula.parse("2D6")


def pay_after_battle(turn: Turn[DominionState], fought: BattleFought) -> None:
    """Each side collects from all that it holds once the stake has moved."""
    battle = turn.state.closed[fought.battle]
    if not battle.counts:
        return
    stake = battle.stake.id if battle.stake else None
    for gang in battle.sides:
        held = [territory for territory in battle.holdings[gang] if territory != stake]
        if stake and gang == stake_taker(battle):
            held.append(stake)
        owed = _earnings(turn.state, battle.id, gang, held, fought.result)
        pay_income(turn, battle.id, gang, list(owed))


def _earnings(
    state: DominionState, battle: BattleId, gang: SeatId, held: Sequence[str], result: Result
) -> Iterator[Earning]:
    terms = state.terms[battle]
    earner = terms.earners[gang]
    places = [("", terms.tables.home)]  # A home has no territory's name.
    places += [(state.territories[each].name, state.territories[each].card) for each in held]
    cards = {card for _, card in places}
    for territory, card in places:
        title = territory or f"Home {card}"
        boons = terms.tables.cards[card].boons_for(earner.house, earner.outlaw)
        if income := boons.income:
            paired = income.paired_with in cards
            formula = _formula(earner, income, paired, result)
            if formula.count or formula.plus or income.kind == "card":
                yield Earning(title, formula, income.kind, income.on_double, territory=territory)
        if boons.recruit_roll:
            words = f"{title} recruits"
            yield Earning(words, _RECRUIT_ROLL, "recruits", code="recruits", territory=territory)


def _formula(earner: Earner, income: Income, paired: bool, result: Result) -> Formula:
    formula = Formula.parse(income.paired_dice if paired else income.dice)
    if income.per == "fighter lost":
        formula = formula.repeated(sum(side.lost for side in result.sides.values()))
    elif income.per == "worker":
        workers = sum(worker not in result.freed for worker in earner.workers)
        formula = formula.repeated(1 + workers)
    if income.per_dome_runner:
        extra = income.per_dome_runner * earner.dome_runners
        formula = replace(formula, plus=formula.plus + extra)
    return formula


def pays_per(state: DominionState, territories: Iterable[str], per: Per) -> bool:
    """Whether a home, or one of these territories, can pay for this."""
    cards = [state.tables.home, *[state.territories[territory].card for territory in territories]]
    return not state.tables.paying_per[per].isdisjoint(cards)


class CaptivePutToWork(Public[NecromundaState], frozen=True, tag="captive_put_to_work"):
    captive: Captive

    def apply(self, state: NecromundaState) -> NecromundaState:
        return with_captive(state, replace(self.captive, working=True))

    def describe(self, name: Namer) -> str:
        return f"{name(self.captive.captor)} put {self.captive.name} to work in the mines."


class PutToWork(AboutCaptive[DominionState], frozen=True):
    @classmethod
    def label(cls, captive: Captive) -> str:
        return f"Put {captive.name} to work in the mines"

    @classmethod
    def objection(cls, state: DominionState, captive: Captive) -> Refusal | None:
        if captive.working:
            return Refusal("no_change", f"{captive.name} is already at work.")
        if not pays_per(state, state.holdings(captive.captor), "worker"):
            return Refusal("no_mines", "It takes Mine Workings to put a captive to work.")
        return None

    def carry_out(self, turn: Turn[DominionState], captive: Captive) -> None:
        turn.emit(CaptivePutToWork(captive))
