"""What everyone sees of a Dominion campaign."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.calendar import periods_to_come
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.state import Period
from arbitrator.games.necromunda.rules import views
from arbitrator.games.necromunda.rules.battles.battle import Battle
from arbitrator.games.necromunda.rules.stakes.state import Territory, stake_taker
from arbitrator.games.necromunda.rules.views import (
    NecromundaView,
    board_outline,
    race,
    view_outline,
)

from .houses import Doubt, doubt_about, for_boons
from .state import DominionState
from .tables import Boons, DominionTables, Income


class Cycle(Struct, frozen=True):
    number: int
    phase: str
    period: Period | None


class Holding(Struct, frozen=True):
    """A territory as one gang enjoys it. The home has no id."""

    id: str | None
    name: str
    enhanced: bool
    boons: Sequence[str]


class Board(views.Board, frozen=True, kw_only=True):
    territories: Sequence[Territory]
    staked: Sequence[str]
    houses: Mapping[SeatId, str]
    house_doubts: Mapping[SeatId, Doubt]
    """The gangs that may be counted as the wrong House."""
    cycles_to_come: Sequence[Cycle]


class DominionView(NecromundaView, frozen=True, kw_only=True):
    board: Board
    tables: DominionTables

    def with_result(self, wrong: Battle, right: Battle) -> Self:
        """The stake follows the result, unless a later battle had been fought for it by then."""
        view, stake = super().with_result(wrong, right), right.stake
        if not stake or any(_staked_again(wrong, other) for other in self.history()):
            return view
        territories = [
            replace(each, holder=stake_taker(right))
            if (each.id, each.holder) == (stake.id, stake_taker(wrong))
            else each
            for each in view.board.territories
        ]
        held = Counter(territory.holder for territory in territories)
        view = replace(view, board=replace(view.board, territories=territories))
        return view.with_scores(lambda gang: held[gang])

    def counts_as(self, gang: SeatId) -> str:
        """The House whose Enhanced Boons the gang gets, in words."""
        return for_boons(self.tables, self.board.houses[gang])

    def holdings(self, gang: SeatId) -> list[Holding]:
        home = self.tables.home
        held = [(t.id, t.name, t.card) for t in self.board.territories if t.holder == gang]
        house, outlaw = self.board.houses[gang], self.board.gangs[gang].outlaw
        return [
            Holding(id_, name, card.favours(house), in_words(card.boons_for(house, outlaw)))
            for id_, name, card_name in [(None, f"Home {home}", home), *held]
            for card in [self.tables.cards[card_name]]
        ]

    def card_in_words(self, name: str) -> dict[str, list[str]]:
        """A card's boons, by who gets them."""
        card = self.tables.cards[name]
        boons = {"Law-abiding" if card.outlaw else "Any gang": in_words(card.standard)}
        if card.outlaw:
            boons["Outlaw"] = in_words(card.outlaw)
        if houses := ", ".join(filter(None, (card.house, *card.also_for))):
            boons[houses] = in_words(card.standard.enhanced_by(card.enhanced))
        return boons


def _staked_again(battle: Battle, other: Battle) -> bool:
    same = battle.stake and other.stake and battle.stake.id == other.stake.id
    return bool(same) and other.ended_after > battle.ended_after and not other.annulled


def in_words(boons: Boons) -> list[str]:
    words = [
        f"Income: {_income_in_words(boons.income)}" if boons.income else "",
        f"+{boons.reputation} Reputation" if boons.reputation else "",
        "A recruit roll after each battle" if boons.recruit_roll else "",
        boons.recruit,
        boons.equipment,
        boons.special,
    ]
    return [boon for boon in words if boon]


def _income_in_words(income: Income) -> str:
    if income.kind == "card":
        return "call a suit and draw a card"
    if income.kind == "pool":
        return f"2 to 6 dice; on a double nothing is paid and {income.on_double}"
    per = {
        "fighter lost": " for each fighter lost for good",
        "worker": ", and again for each worker",
    }
    return "".join(
        [
            income.dice,
            per.get(income.per or "", ""),
            f", and {income.per_dome_runner} a Dome Runner" if income.per_dome_runner else "",
            f", or {income.paired_dice} with {income.paired_with}" if income.paired_with else "",
            f"; on a double {income.on_double}" if income.on_double else "",
        ]
    )


def _cycles_to_come(state: DominionState) -> list[Cycle]:
    phases = [] if state.status == "finished" else state.phases_to_come()
    dates = periods_to_come(state, state.settings)
    return [Cycle(n, phase, next(dates, None)) for n, phase in enumerate(phases, state.round + 1)]


def view(state: DominionState, viewer: Viewer) -> DominionView:
    gangs = state.remaining
    board = Board(
        **board_outline(state),
        triumphs=[race(state, triumph, gangs) for triumph in state.tables.triumphs],
        territories=list(state.territories.values()),
        staked=sorted(state.locked),
        houses={gang: state.house_of(gang) for gang in state.gangs},
        house_doubts={gang: doubt for gang in state.gangs if (doubt := doubt_about(state, gang))},
        cycles_to_come=_cycles_to_come(state),
    )
    return DominionView(**view_outline(state), board=board)
