"""A battle, from the challenge to the result."""

from collections.abc import Mapping
from typing import Annotated, Final, Generic, Literal, NewType

from msgspec import Meta, Struct
from typing_extensions import TypeVar

from arbitrator.engine.battles.results import Remark
from arbitrator.engine.dice import Formula
from arbitrator.engine.events import Namer
from arbitrator.engine.limits import Change, Count, Figure, Name
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import listed
from arbitrator.games.nest.rules.tables import Item

from ..gangs.gang import Captive, CaptiveId, Gamble, Line, Purpose
from ..tables import Outcome

BattleId = NewType("BattleId", str)
Kind = Literal["challenge", "rescue", "arranged", "side"]
Stage = Literal[
    "issued", "accepted", "reported", "fought", "declined", "withdrawn", "void", "forfeited"
]
"""The first three are open. A battle is only `reported` where results wait for confirmation."""
Topic = Literal["kills", "deeds", "rewards"]


class Stake(Struct, frozen=True):
    id: str
    name: str
    holder: SeatId | None
    """Who held it when it was staked."""


class Capture(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    cost: Figure | None = None
    owner: SeatId | None = None
    """Needed only where there is more than one enemy."""


class SideReport(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How it went for one gang. A reward left as None is rolled or worked out."""

    bottled: bool = False
    out_of_action: Count = 0
    captives: Annotated[tuple[Capture, ...], Meta(max_length=20)] = ()
    credits: Figure | None = None
    reputation: Change | None = None
    rating: Figure | None = None
    relic_defiled: bool = False
    fuel_points: Count = 0
    wrecked: Count = 0
    lost: Count = 0

    def tallies(self) -> dict[str, int]:
        """What it adds to the gang's figures."""
        return {"out_of_action": self.out_of_action, "wrecked": self.wrecked}

    def extra_words(self) -> dict[Topic, str]:
        """How a game's own fields read, by the part of the summary that each belongs in."""
        return {}


R = TypeVar("R", bound=SideReport, default=SideReport, covariant=True)
"""A game may subclass the report to ask for more. Whatever stores one is generic in its type."""

_NOTHING_TO_REPORT: Final = SideReport()


class Result(Struct, Generic[R], frozen=True):
    winners: tuple[SeatId, ...]
    """The first takes any stake."""
    draw: bool = False
    sides: Mapping[SeatId, R] = {}
    freed: tuple[CaptiveId, ...] = ()
    caskets: int | None = None
    """How many the attacker opened, in a scenario that has them."""

    def side(self, gang: SeatId) -> SideReport:
        return self.sides.get(gang, _NOTHING_TO_REPORT)

    def outcome(self, gang: SeatId) -> Outcome:
        if self.draw:
            return "draw"
        return "win" if gang in self.winners else "loss"


class Experience(Struct, frozen=True):
    """One fighter's XP from a nest game, without the point for leading the winners."""

    gang: SeatId
    name: str
    fighter: str
    """Their id on the gang's list, if they are on it."""
    xp: int
    leader: bool


class Battle(Struct, Generic[R], frozen=True, omit_defaults=True):
    id: BattleId
    cycle: int
    phase: str
    kind: Kind
    stage: Stage
    sides: tuple[SeatId, ...]
    """The challenger comes first."""
    stake: Stake | None = None
    captive: CaptiveId | None = None
    captive_name: str = ""

    roll: int | None = None
    chooser: SeatId | None = None
    options: tuple[str, ...] = ()
    """The scenarios that the roll allows."""
    preference: str = ""
    """The one that the challenger would like."""
    scenario: str = ""
    attacker: SeatId | None = None
    proposal: Remark | None = None
    crews: Mapping[SeatId, int] = {}
    carried: bool = False
    nest_opened: bool = False
    experience: tuple[Experience, ...] = ()
    loot: Mapping[SeatId, tuple[Item, ...]] = {}
    """The loot cards that each gang carried out of the nest."""

    penalised: bool = False
    """Whether declining it cost anything."""
    result: Result[R] | None = None
    reporter: SeatId | None = None
    claims: int = 0
    """How often a result has been reported for confirmation."""
    holdings: Mapping[SeatId, tuple[str, ...]] = {}
    """What each side held going in. An amendment pays income from these."""
    ratings: Mapping[SeatId, int] = {}
    reputations: Mapping[SeatId, int] = {}
    """Each side's Gang Rating and Reputation going in."""
    ended_in: int = 0
    """The cycle in which it was closed."""
    ended_after: int = 0
    """How many of the campaign's battles were closed before it."""
    freed: tuple[Captive, ...] = ()
    lines: tuple[Line, ...] = ()
    amendments: tuple[str, ...] = ()
    """The reason for each."""
    kept: tuple[Line, ...] = ()
    """What was rolled or drawn for results since amended. It is never rolled again (C5)."""
    dispute: Remark | None = None
    stories: Mapping[SeatId, str] = {}

    @property
    def challenger(self) -> SeatId:
        return self.sides[0]

    @property
    def defender(self) -> SeatId:
        return self.sides[-1]

    @property
    def opener(self) -> SeatId:
        """Who opens any caskets."""
        return self.attacker or self.challenger

    @property
    def counts(self) -> bool:
        """A side battle pays nothing and counts towards nothing (N11)."""
        return self.kind != "side"

    @property
    def annulled(self) -> bool:
        return self.stage in ("withdrawn", "void")

    @property
    def uses_challenge(self) -> bool:
        return self.penalised if self.stage == "declined" else not self.annulled

    @property
    def conceded_to(self) -> SeatId | None:
        """Who gains by a forfeit or a penalised decline."""
        if self.stage == "forfeited" and self.result:
            return self.result.winners[0]
        return self.challenger if self.stage == "declined" and self.penalised else None

    def title(self, name: Namer) -> str:
        names = [name(side) for side in self.sides]
        return " v ".join(names) if len(names) < 3 else listed(names)

    def enemies(self, gang: SeatId) -> list[SeatId]:
        return [side for side in self.sides if side != gang]

    def kept_faces(self, gang: SeatId, purpose: Purpose, sides: int) -> tuple[int, ...]:
        """The faces that were rolled for this before an amendment, on dice of the same kind."""
        lines = (line for line in self.kept_for(gang, purpose) if line.dice)
        same = (line.faces for line in lines if Formula.parse(line.dice).sides == sides)
        return max(same, key=len, default=())

    def kept_gamble(self, gang: SeatId, purpose: Purpose) -> Gamble | None:
        return next((line.gamble for line in self.kept_for(gang, purpose) if line.gamble), None)

    def kept_for(self, gang: SeatId, purpose: Purpose) -> list[Line]:
        wanted = (gang, purpose.code, purpose.source)
        return [line for line in self.kept if (line.gang, line.code, line.source) == wanted]
