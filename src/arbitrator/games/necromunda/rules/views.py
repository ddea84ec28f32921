"""What everyone sees of a Necromunda campaign. It has no secrets, so all see the same."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any, Final, Self

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.battles.results import BattleSummary
from arbitrator.engine.mappings import inserted
from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View, leaders, outline
from arbitrator.engine.words import counted

from .battles.battle import Battle, BattleId
from .battles.results import outcome_in_words
from .battles.summary import side_in_words
from .cycles.waiting import awaited
from .gangs.gang import Captive, Gang
from .gangs.imported_list import GangList
from .gangs.list_merge import Recorded
from .state import NecromundaState, Payout, Trade, latest_first
from .tables import NecromundaSettings, NecromundaTables, Triumph

_UNDERDOG_STEP: Final = 100
_PATRONAGE_GAP: Final = 400
_RUNAWAY_LEAD: Final = 3


class Race(Struct, frozen=True):
    """How one Triumph stands. A tie is shared, and a best figure of zero wins nothing (N12)."""

    name: str
    counts: str
    figures: Mapping[SeatId, int]
    leaders: Sequence[SeatId]


class Runaway(Struct, frozen=True):
    leader: SeatId
    last: SeatId
    gap: int


class Board(Struct, frozen=True, kw_only=True):
    gangs: Mapping[SeatId, Gang]
    order: Sequence[SeatId]
    to_challenge: Sequence[SeatId]
    battles: Sequence[Battle]
    """The open ones."""
    captives: Sequence[Captive]
    unpaid: Sequence[Captive]
    """Former captives whose price is owed until their cost is given."""
    payouts: Sequence[Payout]
    trades: Sequence[Trade]
    triumphs: Sequence[Race]


class NecromundaView(View, frozen=True, kw_only=True):
    board: Board
    settings: NecromundaSettings
    tables: NecromundaTables
    house_patronage: bool
    closed: Mapping[BattleId, Battle]
    disputes: Sequence[Battle]
    """However old."""
    amended: frozenset[BattleId]
    figure_names: Mapping[str, str]
    sold: Sequence[Captive]
    imported: Mapping[SeatId, GangList]

    @property
    def play_has_begun(self) -> bool:
        return True

    def in_hindsight(self, then: Self) -> Self:
        """The view of an earlier cycle's end, with the results that have been amended since."""
        for battle_id in sorted(self.amended, key=int):
            wrong, right = then.closed.get(battle_id), self.closed[battle_id]
            if wrong and wrong.amendments != right.amendments:
                then = then.with_result(wrong, right)
        return then

    def with_result(self, wrong: Battle, right: Battle) -> Self:
        """This view, had a battle paid what it pays now. A game adds what becomes of its score."""
        gangs = dict(self.board.gangs)
        for sign, battle in ((-1, wrong), (1, right)):
            for line in battle.lines:
                gang = gangs[line.gang]
                figure = gang.figure(line.figure) + sign * line.amount
                gangs[gang.id] = gang.with_figures({line.figure: figure})
        closed = inserted(self.closed, right.id, right)
        return replace(self, board=replace(self.board, gangs=gangs), closed=closed)

    def with_scores(self, score: Callable[[SeatId], int]) -> Self:
        players = {seat: replace(each, score=score(seat)) for seat, each in self.players.items()}
        return replace(self, players=players)

    def overdue(self, today: date) -> list[Battle]:
        """Open battles that have outlasted the cycle they were made in (C6)."""
        late = bool(self.period and today > self.period.last)
        return [battle for battle in self.board.battles if late or battle.cycle < self.round]

    def stale_ratings(self) -> dict[SeatId, int]:
        """Gangs that gave no rating in this cycle or the last, with the cycle when they did."""
        rated = {gang: self.board.gangs[gang].figure("rated_in_cycle") for gang in self._playing()}
        return {gang: cycle for gang, cycle in rated.items() if cycle < self.round - 1}

    def asks_for_figures(self, gang: SeatId) -> bool:
        """Whether the gang's rating is stale, or has changed without its credits being given."""
        own = self.board.gangs[gang]
        lopsided = own.confirmed is not None and own.confirmed.rating != own.figure("rating")
        return gang in self.stale_ratings() or (lopsided and gang in self._playing())

    def runaway(self) -> Runaway | None:
        """A sole leader with twice the others' average score, and three more than the last."""
        playing = self._playing()
        ranked = [player for player in self.standings if player.id in playing]
        if len(ranked) < 2:
            return None
        leader, *rest = ranked
        gap = leader.score - rest[-1].score
        doubles = leader.score * len(rest) >= 2 * sum(player.score for player in rest)
        if doubles and gap >= _RUNAWAY_LEAD and leader.score > rest[0].score:
            return Runaway(leader.id, rest[-1].id, gap)
        return None

    def _playing(self) -> list[SeatId]:
        running = self.status == "running"
        return [p.id for p in self.players.values() if running and p.presence == "active"]

    def battle(self, battle_id: BattleId) -> Battle | None:
        still_open = (battle for battle in self.board.battles if battle.id == battle_id)
        return self.closed.get(battle_id) or next(still_open, None)

    def battle_summaries(self) -> Iterator[BattleSummary]:
        battles = (*self.closed.values(), *self.board.battles)
        return map(self._summary, sorted(battles, key=lambda battle: int(battle.id)))

    def battle_summary(self, battle_id: str) -> BattleSummary | None:
        battle = self.battle(BattleId(battle_id))
        return self._summary(battle) if battle else None

    def _summary(self, battle: Battle) -> BattleSummary:
        result = battle.result
        return BattleSummary(
            id=battle.id,
            round=battle.cycle,
            title=battle.title(self.name_of),
            stage=battle.stage,
            sides=battle.sides,
            kind=battle.kind,
            scenario=battle.scenario,
            stake=battle.stake.name if battle.stake else "",
            winners=result.winners if result else (),
            draw=bool(result and result.draw),
            result=outcome_in_words(battle.sides, result, self.name_of) if result else "",
            dispute=battle.dispute,
            stories=battle.stories,
        )

    def history(self, before: int | None = None) -> Iterator[Battle]:
        """Battles that are over, latest first."""
        latest = len(self.closed) + len(self.board.battles)
        return latest_first(self.closed, latest if before is None else min(latest, before - 1))

    def latest_result(self, gang: SeatId) -> Battle | None:
        """The gang's latest battle, if that was recent and was fought."""
        recent = islice(self.history(), 2 * len(self.players))
        return next((b for b in recent if gang in b.sides and b.stage == "fought"), None)

    def reported(self, battle: Battle, gang: SeatId) -> list[str]:
        """All that the battle's report says of one gang."""
        if not battle.result:
            return []
        captives = {c.id: c.name for c in (*self.board.captives, *battle.freed)}
        rating = self.board.gangs[gang].figure("rating")
        return list(side_in_words(battle, battle.result, gang, rating, captives))

    def recorded(self, gang: SeatId) -> Recorded:
        """What an imported list is merged into."""
        return Recorded(
            self.board.gangs[gang],
            self.players[gang].faction,
            self.board.captives,
            self.sold,
            self.imported.get(gang, GangList()),
            in_play=self.status != "setup",
        )

    def crew(self, battle: Battle, gang: SeatId) -> int:
        return battle.crews.get(gang, self.board.gangs[gang].figure("rating"))

    def underdog_help(self, battle: Battle, gang: SeatId) -> str:
        gap = max(self.crew(battle, side) for side in battle.sides) - self.crew(battle, gang)
        steps = gap // _UNDERDOG_STEP
        if self.house_patronage:
            credits = f"{steps * _UNDERDOG_STEP:,} credits of House Patronage, for this battle only"
            return credits if gap >= _PATRONAGE_GAP else ""
        return counted(steps, "extra random tactic") if steps else ""


def race(state: NecromundaState, triumph: Triumph, gangs: Iterable[SeatId]) -> Race:
    figures = dict.fromkeys(gangs, 0)
    for name in triumph.figures:
        for gang in figures:
            figures[gang] += (
                state.score(gang) if name == "score" else state.gangs[gang].figure(name)
            )
    return Race(triumph.name, triumph.counts, figures, leaders(figures))


def board_outline(state: NecromundaState) -> dict[str, Any]:
    """The fields of a `Board`, but for the Triumphs, whose contenders each game names."""
    return {
        "gangs": state.gangs,
        "order": state.queue.order,
        "to_challenge": state.queue.waiting if state.status == "running" else (),
        "battles": list(state.open.values()),
        "captives": list(state.captives.values()),
        "unpaid": list(state.unpaid.values()),
        "payouts": state.payouts,
        "trades": list(state.trades.values()),
    }


def view_outline(state: NecromundaState) -> dict[str, Any]:
    """The fields of a `NecromundaView`, but for the board."""
    return outline(state, state.score) | {
        "awaited": awaited(state),
        "tables": state.tables,
        "house_patronage": state.settings.house_patronage,
        "amended": state.amended,
        "sold": state.sold,
        "imported": state.imported,
        "closed": state.closed,
        "disputes": [state.battle(battle) for battle in state.disputed],
        "figure_names": state.tables.figure_names,
    }
