"""What territories give their holder: Reputation while held, and income after each battle."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from arbitrator.engine.dice import Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.battles.battle import BattleId, Result, Stake
from arbitrator.games.necromunda.rules.captives.fates import AboutCaptive, with_captive
from arbitrator.games.necromunda.rules.gangs.gang import Captive, Line
from arbitrator.games.necromunda.rules.gangs.ledger import book
from arbitrator.games.necromunda.rules.state import Earning, NecromundaState

from .state import DominionState, Earner
from .tables import Boons, Card, DominionTables, Income, Per

_BONUS: Final = "territory_reputation"
"""The figure that holds how much of a gang's Reputation comes from its territories."""
_RECRUIT_ROLL: Final = Formula.parse("2D6")


def is_enhanced(card: Card, house: str) -> bool:
    return bool(house) and (house == card.house or house in card.also_for)


def boons_of(card: Card, house: str, outlaw: bool) -> Boons:
    boons = card.outlaw if outlaw and card.outlaw else card.standard
    return boons.enhanced_by(card.enhanced) if is_enhanced(card, house) else boons


class Place(NamedTuple):
    """A gang's home, or one of its territories."""

    territory: str
    """Its name, which a home lacks."""
    card: Card
    boons: Boons

    @property
    def title(self) -> str:
        return self.territory or f"Home {self.card.name}"


def enjoyed(state: DominionState, gang: SeatId) -> list[Place]:
    house, outlaw = state.house_of(gang), state.gangs[gang].outlaw
    return _places(state, state.holdings(gang), state.tables, house, outlaw)


def _places(
    state: DominionState, held: Iterable[str], tables: DominionTables, house: str, outlaw: bool
) -> list[Place]:
    cards, territories = tables.cards, [state.territories[territory] for territory in held]
    places = [("", cards[tables.home])]
    places += [(territory.name, cards[territory.card]) for territory in territories]
    return [Place(name, card, boons_of(card, house, outlaw)) for name, card in places]


def recount(
    turn: Turn[DominionState],
    gangs: Iterable[SeatId | None],
    battle: BattleId | None = None,
    *,
    quietly: bool = False,
) -> None:
    """Bring each gang's Reputation into line with the territories that it holds now."""
    lines, setting_up = [], turn.state.status == "setup"
    for gang in dict.fromkeys(filter(None, gangs)):
        bonus = sum([place.boons.reputation for place in enjoyed(turn.state, gang)])
        if change := bonus - turn.state.gangs[gang].figure(_BONUS):
            lines.append(Line(gang, _BONUS, change))
            # A Reputation typed in set-up includes the holdings, whichever is entered first (N1).
            if not (setting_up and turn.state.gangs[gang].reputation_typed):
                why = "" if setting_up or quietly else "territory"
                lines.append(Line(gang, "reputation", change, why))
    book(turn, lines, battle)


def book_stake(
    turn: Turn[DominionState], battle: BattleId, stake: Stake, taker: SeatId | None
) -> None:
    """Enter the Reputation that went with an amended battle's stake, as it was at the time."""
    terms, lines = turn.state.terms[battle], []
    for gang, sign in ((taker, 1), (stake.holder, -1)):
        if gang and taker != stake.holder:
            earner = terms.earners[gang]
            *_, place = _places(turn.state, [stake.id], terms.tables, earner.house, earner.outlaw)
            change = sign * place.boons.reputation
            lines += [Line(gang, _BONUS, change), Line(gang, "reputation", change, "territory")]
    book(turn, lines, battle)


def earnings(
    state: DominionState, battle: BattleId, gang: SeatId, held: Sequence[str], result: Result
) -> Iterator[Earning]:
    terms = state.terms[battle]
    earner = terms.earners[gang]
    places = _places(state, held, terms.tables, earner.house, earner.outlaw)
    cards = {place.card.name for place in places}
    for place in places:
        title, territory = place.title, place.territory
        if income := place.boons.income:
            paired = income.paired_with in cards
            formula = _formula(earner, income, paired, result)
            if formula.count or formula.plus or income.kind == "card":
                yield Earning(title, formula, income.kind, income.on_double, territory=territory)
        if place.boons.recruit_roll:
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
