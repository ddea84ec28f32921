"""The state of a nest game. It holds no positions: those are on the table."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Final, Literal, NewType

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.limits import Count, Figure, Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.state import State
from arbitrator.engine.views import leaders

from .amounts import Amounts
from .layout import Layout
from .tables import Deck, Item, Monster, NestSettings, NestTables, Pile, Size

FighterId = NewType("FighterId", str)
Ending = Literal["cleared", "overrun", "time", "round_limit"]

NEST_POINTS: Final = 10


class Gang(Struct, frozen=True):
    id: SeatId
    rating: int
    """What the crew on the table is worth."""
    first_encounter: bool
    reached_nest: bool = False
    nest_points: int = 0
    bottled: bool = False
    on_table: bool = True
    calls_time: bool = False


class Fighter(Struct, frozen=True):
    id: FighterId
    gang: SeatId
    name: str
    leader: bool = False
    took_part: bool = True
    other_xp: int = 0
    listed_as: str = ""
    """Their id on the gang's list in the campaign, if they came from it."""
    unnamed: bool = False
    """Known only as one of a number counted at the nest, so a later count can mean them again."""


class Deal(Struct, frozen=True):
    """The cards in this game. It says nothing of their order."""

    amounts: Amounts
    deck: Deck
    monsters: tuple[Monster, ...]
    items: tuple[Item, ...]


class Beast(Struct, frozen=True):
    """A monster on the table. It keeps the number of its blip."""

    id: int
    card: Monster
    wounds: int
    charged: bool = False
    """It counts as having charged in this round."""
    activated: bool = False
    mover: SeatId | None = None

    @property
    def points(self) -> int:
        return self.card.kill_points

    @property
    def title(self) -> str:
        return f"{self.card.name} ({self.id})"


class Kill(Struct, frozen=True):
    name: str
    size: Size
    points: int
    bounty: int
    gang: SeatId | None
    fighter: FighterId | None
    monster: int = 0
    """The number of its blip."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.monster})"


class Casket(Struct, frozen=True):
    id: int
    item: Item | None
    carrier: FighterId | None = None
    finder: FighterId | None = None
    """Who first picked it up (S11)."""


class EmptyPile(Struct, frozen=True):
    """A reveal that waits for the player to pick another pile (S5)."""

    blip: int
    pile: Pile
    charged: bool
    revealer: SeatId | None


class BlipMove(Struct, frozen=True):
    blip: int
    inches: int
    way: Literal["towards", "scatter", "chosen"]
    clock: int | None = None
    """The direction of a scatter, with 12 o'clock at the top of the layout."""


class HeadCount(Struct, frozen=True):
    """The valid fighters within 3" of the nest."""

    named: tuple[FighterId, ...]
    unnamed: Mapping[SeatId, int]
    """How many each gang has there besides."""


class Verdict(Struct, frozen=True):
    winner: SeatId | None
    draw: bool
    """With no winner and no draw, the monsters won."""
    reason: str


class Windfalls(Struct, frozen=True):
    """What the dice paid at the end."""

    first_xp: int = 0
    nest_credits: int = 0
    caskets: Mapping[int, int] = {}


class Parent(Struct, frozen=True):
    """The campaign that this game is a battle of (S12)."""

    name: str
    terms: str
    """What is at stake, as a sentence."""
    filed: bool = False
    objection: str = ""
    """Why the campaign did not take the result, as when it had one already."""


class Captive(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    cost: Figure | None = None
    owner: SeatId | None = None
    """Needed only where there is more than one enemy."""


class Toll(Struct, frozen=True, forbid_unknown_fields=True):
    """What one gang did to the others, for the campaign's report."""

    out_of_action: Count = 0
    captives: Annotated[tuple[Captive, ...], Meta(max_length=20)] = ()


class NestState(State, frozen=True, kw_only=True):
    """Its phases are `setup`, then `action` and `end` in each round, then `tally` and `rewards`."""

    round_word: ClassVar[str] = "round"

    settings: NestSettings
    tables: NestTables
    parent: Parent | None = None
    warning: str = ""
    """Why the campaign would not take this game's result just now."""
    gangs: Mapping[SeatId, Gang] = {}
    fighters: Mapping[FighterId, Fighter] = {}
    order: tuple[SeatId, ...] = ()
    deal: Deal | None = None
    layout: Layout | None = None

    piles: Mapping[Pile, tuple[int, ...]] = {}
    """Secret: places in the deal's monsters or items, top card first."""
    bag: tuple[Size, ...] = ()
    """Secret: the tokens in the bag, in the order in which they will come out."""
    refills: tuple[tuple[Size, ...], ...] = ()
    """Secret: the same for each later bagful, so that undo never changes a token."""

    reveal_distance: int | None = None
    blips: tuple[int, ...] = ()
    moves: tuple[BlipMove, ...] = ()
    moved: frozenset[int] = frozenset()
    """The blips that have been ticked off in this End phase."""
    empty_pile: EmptyPile | None = None
    monsters: Mapping[int, Beast] = {}
    kills: tuple[Kill, ...] = ()
    caskets: Mapping[int, Casket] = {}
    first_to_nest: FighterId | None = None
    at_nest: tuple[FighterId, ...] = ()
    """The valid fighters within 3", as last counted."""
    fighter_ticks: Mapping[FighterId, bool] = {}
    """Who has been ticked or unticked since. It scores nothing until the game is scored."""
    unnamed_ticks: Mapping[SeatId, int] = {}
    """The same for each gang's number of unnamed fighters."""

    ending: Ending | None = None
    verdict: Verdict | None = None
    windfalls: Windfalls = Windfalls()
    tolls: Mapping[SeatId, Toll] = {}

    @property
    def present(self) -> list[SeatId]:
        return [gang.id for gang in self.gangs.values() if gang.on_table]

    @property
    def cleared(self) -> bool:
        return not (self.blips or self.monsters or self.empty_pile)

    @property
    def piles_left(self) -> list[Pile]:
        return [pile for pile, cards in self.piles.items() if cards]

    @property
    def head_count(self) -> HeadCount:
        """Who is at the nest: as last counted, with any ticks since."""
        counted = [self.fighters[fighter] for fighter in self.at_nest]
        ticks = {fighter.id: True for fighter in counted if not fighter.unnamed}
        ticks.update(self.fighter_ticks)
        named = tuple(fighter for fighter, there in ticks.items() if there)
        unnamed = Counter(fighter.gang for fighter in counted if fighter.unnamed)
        return HeadCount(named, {**unnamed, **self.unnamed_ticks})

    @property
    def controller(self) -> SeatId | None:
        """The gang with most valid fighters at the nest. A tie is nobody's control (S7)."""
        count = self.head_count
        named = Counter(self.fighters[fighter].gang for fighter in count.named)
        return sole_best(named + Counter(count.unnamed))

    def score(self, gang: SeatId) -> int:
        return self.gangs[gang].nest_points + sum(k.points for k in self.kills if k.gang == gang)

    def crew(self, gang: SeatId) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.gang == gang]

    def gang(self, gang: SeatId) -> Gang:
        """The gang that a command names."""
        return self.gangs[self.seat(gang).id]

    def fighter(self, fighter: FighterId) -> Fighter:
        if fighter not in self.fighters:
            raise Refusal("unknown_fighter", "That fighter is not in this game.")
        return self.fighters[fighter]

    def monster(self, monster: int) -> Beast:
        if monster not in self.monsters:
            raise Refusal("unknown_monster", f"Monster {monster} is not on the table.")
        return self.monsters[monster]

    def casket(self, casket: int) -> Casket:
        if casket not in self.caskets:
            raise Refusal("unknown_casket", f"Casket {casket} is not on the table.")
        return self.caskets[casket]

    def with_count(self, at_nest: tuple[FighterId, ...]) -> "NestState":
        return replace(self, at_nest=at_nest, fighter_ticks={}, unnamed_ticks={})

    def with_gang(self, gang: SeatId, **changes: Any) -> "NestState":
        return replace(self, gangs={**self.gangs, gang: replace(self.gangs[gang], **changes)})

    def with_monster(self, monster: int, **changes: Any) -> "NestState":
        changed = replace(self.monsters[monster], **changes)
        return replace(self, monsters={**self.monsters, monster: changed})

    def with_casket(self, casket: int, **changes: Any) -> "NestState":
        changed = replace(self.caskets[casket], **changes)
        return replace(self, caskets={**self.caskets, casket: changed})


def sole_best(figures: Mapping[SeatId, int]) -> SeatId | None:
    best = leaders(figures)
    return best[0] if len(best) == 1 else None
