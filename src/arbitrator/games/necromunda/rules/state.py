"""The state of a Necromunda campaign, and the few questions that each game answers its own way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, ClassVar, Final, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from arbitrator.engine.battles.state import BattleState, has_say
from arbitrator.engine.dice import Formula
from arbitrator.engine.mappings import inserted, without
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer

from .battles.battle import Battle, BattleId, SideReport
from .gangs.gang import Captive, CaptiveId, Code, Gang, Purpose
from .gangs.imported_list import GangList
from .tables import NecromundaSettings, NecromundaTables, Row, Scenario

_RECENT: Final = 3
"""How many of a viewer's closed battles have their moves listed."""


class Queue(Struct, frozen=True):
    """This cycle's challenges."""

    order: tuple[SeatId, ...] = ()
    waiting: tuple[SeatId, ...] = ()
    issued: Mapping[SeatId, tuple[BattleId, ...]] = {}
    received: Mapping[SeatId, tuple[BattleId, ...]] = {}
    """Whether one of these counts follows from its stage, which an amendment can change."""
    refunded: frozenset[SeatId] = frozenset()
    """Those whose challenge came to nothing, and who may challenge again at once."""
    barred: frozenset[tuple[SeatId, SeatId]] = frozenset()
    """Challengers, each with a gang that declined them for free (N4)."""
    binding: frozenset[BattleId] = frozenset()
    """Challenges that made a later decline free, and so cannot be withdrawn (N3)."""
    withdrawn: Mapping[tuple[SeatId, SeatId], Battle] = {}
    """Their scenario rolls stand if the same gangs meet again (N7)."""


class Earning(Struct, frozen=True):
    """One territory's part in a payout."""

    source: str
    """In words."""
    formula: Formula
    kind: Literal["dice", "pool", "card", "recruits"] = "dice"
    on_double: str = ""
    figure: str = "credits"
    code: Code = "income"
    territory: str = ""
    """Its name. A gang's home has none."""

    @property
    def purpose(self) -> Purpose:
        return Purpose(self.source, self.code, self.territory)


class Payout(Struct, frozen=True):
    """Income that waits for a gang's own dice or its choice."""

    battle: BattleId
    gang: SeatId
    earnings: tuple[Earning, ...]


class Terms(Struct, frozen=True):
    """What a battle was fought under. An amendment pays by it, whatever has changed since (C12)."""

    tables: NecromundaTables


class Goods(Struct, frozen=True):
    credits: int = 0
    territories: tuple[str, ...] = ()
    captives: tuple[CaptiveId, ...] = ()


class Trade(Struct, frozen=True):
    id: str
    proposer: SeatId
    partner: SeatId
    gives: Goods
    takes: Goods
    terms: str
    """In words, from the proposer's side."""


class NecromundaState(BattleState[Battle], frozen=True, kw_only=True):
    stage_news: ClassVar[Mapping[str, str]] = {
        **BattleState.stage_news,
        "issued": "has not been accepted yet",
        "accepted": "is accepted, and has no result yet",
        "declined": "was declined",
        "withdrawn": "was withdrawn",
    }
    side_report: ClassVar[type[SideReport]] = SideReport

    settings: NecromundaSettings
    tables: NecromundaTables
    phase_cycle: int = 0
    """How many cycles this phase has had, counting the current one."""
    gangs: Mapping[SeatId, Gang] = {}
    queue: Queue = Queue()
    open: Mapping[BattleId, Battle] = {}
    closed: Mapping[BattleId, Battle] = HashTrieMap()
    """Persistent, so that adding one does not copy a long campaign's others."""
    terms: Mapping[BattleId, Terms] = HashTrieMap()
    """For each closed battle."""
    disputed: tuple[BattleId, ...] = ()
    """The battles that have a dispute, so that nobody has to search the closed ones."""
    amended: frozenset[BattleId] = frozenset()
    last_downtime: int = 0
    """The cycle in which captives last went home."""
    captives: Mapping[CaptiveId, Captive] = {}
    captives_taken: int = 0
    sold: tuple[Captive, ...] = ()
    unpaid: Mapping[CaptiveId, Captive] = {}
    """Former captives whose price is owed, as their cost is not known."""
    imported: Mapping[SeatId, GangList] = {}
    """What each gang's file held when it was last imported."""
    payouts: tuple[Payout, ...] = ()
    trades: Mapping[str, Trade] = {}
    trades_offered: int = 0

    def score(self, gang: SeatId) -> int:
        raise NotImplementedError

    def standing(self, gang: SeatId) -> int:
        """What "more" and "fewer" on the scenario table compare."""
        return self.score(gang)

    def scenario_table(self) -> Sequence[Row]:
        raise NotImplementedError

    def barred_battlefield(self) -> str | None:
        return None

    def holdings(self, gang: SeatId) -> tuple[str, ...]:
        """The ids of the territories that pay this gang."""
        raise NotImplementedError

    def tradeable(self, gang: SeatId) -> Mapping[str, str]:
        """The names, by id, of the territories that this gang could hand over now."""
        return {}

    def conceded_captive(self, battle: Battle) -> CaptiveId | None:
        """Whom the captor loses by giving up this battle."""
        return None

    def prizes(self, ended: Battle) -> str:
        """Who gets what from a battle that ends like this, in words, or "" if nobody does."""
        raise NotImplementedError

    def present_terms(self, battle: Battle) -> Terms:
        raise NotImplementedError

    def may_end_with_this_cycle(self) -> bool:
        raise NotImplementedError

    def other_waits(self) -> Mapping[SeatId, str]:
        """What the cycle waits for besides challenges and battles."""
        return {}

    @property
    def downtime(self) -> bool:
        return self.phase == "downtime"

    @property
    def next_battle(self) -> BattleId:
        return BattleId(str(len(self.open) + len(self.closed) + 1))

    def find_battle(self, battle_id: str) -> Battle | None:
        return self.open.get(BattleId(battle_id)) or self.closed.get(BattleId(battle_id))

    def current_battles(self, viewer: Viewer, *, recent: bool) -> Iterable[Battle]:
        if not recent:
            return self.open.values()
        own = (battle for battle in self.latest_closed() if has_say(viewer, battle))
        return (*self.open.values(), *islice(own, _RECENT))

    def tables_for(self, battle: Battle) -> NecromundaTables:
        return self.tables if battle.id in self.open else self.terms[battle.id].tables

    def scenario_of(self, battle: Battle) -> Scenario:
        return self.tables_for(battle).scenario(battle.scenario)

    def captive(self, captive_id: CaptiveId) -> Captive:
        if captive_id not in self.captives:
            raise Refusal("unknown_captive", "That fighter is not being held captive.")
        return self.captives[captive_id]

    def challenges_used(self, gang: SeatId) -> int:
        """In this cycle, but for those that came to nothing or were declined for free."""
        return sum([self.battle(each).uses_challenge for each in self.queue.issued.get(gang, ())])

    def open_for(self, gang: SeatId | None) -> list[Battle]:
        return [battle for battle in self.open.values() if gang in battle.sides]

    def latest_closed(self) -> Iterator[Battle]:
        return latest_first(self.closed, len(self.open) + len(self.closed))

    def rated_since(self, battle: Battle, gang: SeatId) -> bool:
        """Whether the gang has been given another rating since this battle ended."""
        return max(self.gangs[gang].rated_at, default=0) > battle.ended_after

    def title(self, battle: Battle) -> str:
        return battle.title(self.name_of)

    def title_in_refusals(self, battle: Battle) -> str:
        return self.title(battle)

    def with_gang(self, gang: SeatId, **changes: Any) -> Self:
        return replace(self, gangs={**self.gangs, gang: replace(self.gangs[gang], **changes)})

    def with_queue(self, **changes: Any) -> Self:
        return replace(self, queue=replace(self.queue, **changes))

    def with_battle(self, battle_id: str, **changes: Any) -> Self:
        battle = replace(self.battle(battle_id), **changes)
        state = self._with_dispute_listed(battle) if "dispute" in changes else self
        if battle.id in self.open:
            return replace(state, open={**self.open, battle.id: battle})
        return replace(state, closed=inserted(self.closed, battle.id, battle))

    def with_closed(self, battle_id: BattleId, **changes: Any) -> Self:
        """Close a battle, noting how its sides stood in case its result is amended."""
        if not (battle := self.open.get(battle_id)):
            return self.with_battle(battle_id, **changes)
        battle = replace(
            battle,
            holdings={gang: self.holdings(gang) for gang in battle.sides},
            ratings={gang: self.gangs[gang].figures["rating"] for gang in battle.sides},
            reputations={gang: self.gangs[gang].figures["reputation"] for gang in battle.sides},
            ended_in=self.round,
            ended_after=len(self.closed),
            **changes,
        )
        return replace(
            self._with_dispute_listed(battle),
            open=without(self.open, battle_id),
            closed=inserted(self.closed, battle_id, battle),
            terms=inserted(self.terms, battle_id, self.present_terms(battle)),
        )

    def _with_dispute_listed(self, battle: Battle) -> Self:
        if bool(battle.dispute) == (battle.id in self.disputed):
            return self
        others = tuple(other for other in self.disputed if other != battle.id)
        return replace(self, disputed=(*others, battle.id) if battle.dispute else others)


N = TypeVar("N", bound=NecromundaState)


def latest_first(battles: Mapping[BattleId, Battle], latest: int) -> Iterator[Battle]:
    """The battles from number `latest` down, found lazily by number and not by sorting."""
    numbered = (battles.get(BattleId(str(number))) for number in range(latest, 0, -1))
    return (battle for battle in numbered if battle)
