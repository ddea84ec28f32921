"""A gang, its figures and its fighters."""

from collections.abc import Mapping
from typing import Any, Final, Literal, NamedTuple, NewType, Self

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.seats import SeatId

CaptiveId = NewType("CaptiveId", str)
Condition = Literal["ready", "recovering", "captured", "dead"]
Code = Literal[
    "scenario_credits",
    "victory",
    "own_relic",
    "enemy_relic",
    "income",
    "recruits",
    "salvage",
    "caskets",
    "casket_credits",
    "shut_caskets",
    "write_off",
]
"""How an amendment knows a line of the ledger again. The line's words are only for people."""

FIGURES: Final = {
    "rating": "Gang Rating",
    "credits": "credits",
    "wealth": "Wealth",
    "reputation": "Reputation",
    "dome_runners": "Dome Runners",
    "battles": "battles fought",
    "wins": "wins",
    "out_of_action": "enemies Out of Action",
    "wrecked": "vehicles wrecked",
}
"""What every gang has a number for. Games and house rules add more, under their own names."""
STASH: Final = "stash_value"
"""The figure that holds what the gear in a gang's Stash is worth."""


class Fighter(Struct, frozen=True):
    id: str
    name: str
    role: str = ""
    cost: int = 0
    xp: int = 0
    condition: Condition = "ready"
    outside_id: str = ""
    """What the tool that it was imported from calls it."""


class Moment(Struct, frozen=True):
    """How far a gang had got when its rating and credits were given."""

    cycle: int
    battles: int
    rating: int


class Gang(Struct, frozen=True):
    id: SeatId
    figures: Mapping[str, int]
    outlaw: bool = False
    vehicles: bool = False
    real_dice: bool = False
    """Whether it rolls its income on its own dice."""
    link: str = ""
    fighters: tuple[Fighter, ...] = ()
    joined: int = 0
    """The cycle during which it joined, if it came late."""
    reputation_typed: bool = False
    rated_at: tuple[int, ...] = ()
    """How many of the campaign's battles had ended when its rating was last typed, and at each
    report of a rating since."""
    confirmed: Moment | None = None
    """When its rating and credits were last given together."""
    wealth_offset: int = 0
    """See `figures.WealthKept`."""

    def figure(self, name: str) -> int:
        return self.figures.get(name, 0)

    def with_figures(self, changed: Mapping[str, int]) -> Self:
        """Wealth is always rating, credits and Stash. To give a Wealth is to set the Stash (N1)."""
        figures = {**self.figures, **changed}
        without_stash = figures["rating"] + figures["credits"] + self.wealth_offset
        if "wealth" in changed:
            figures[STASH] = max(0, changed["wealth"] - without_stash)
        figures["wealth"] = max(0, without_stash + figures[STASH])
        return replace(self, figures=figures)

    def as_of(self, cycle: int) -> Moment:
        return Moment(cycle, self.figure("battles"), self.figure("rating"))

    def fighter_called(self, name: str) -> Fighter | None:
        """The fighter of that name. A living one comes before a dead namesake."""
        namesakes = (f for f in self.fighters if f.name.casefold() == name.casefold())
        return min(namesakes, key=lambda fighter: fighter.condition == "dead", default=None)


class Captive(Struct, frozen=True):
    id: CaptiveId
    name: str
    cost: int
    """0 until somebody gives it."""
    owner: SeatId
    captor: SeatId
    cycle: int
    battle: str
    reported_as: str
    """The name in that battle's report, which does not follow a renaming."""
    waived: bool = False
    failed_rescues: tuple[str, ...] = ()
    """By battle, since amending one can take its failure back."""
    working: bool = False

    @property
    def abandoned(self) -> bool:
        return self.waived or bool(self.failed_rescues)

    @property
    def price(self) -> int:
        """Half the fighter's cost, rounded up to 5."""
        return -(-self.cost // 10) * 5


class Gamble(Struct, frozen=True):
    """A suit called and a card drawn, each by its place in the deck."""

    called: int
    card: int
    lucky: SeatId | None
    """The gang that a Joker pays."""


class Purpose(NamedTuple):
    """What a roll is for."""

    words: str
    code: Code | None = None
    source: str = ""

    def line(self, gang: SeatId, figure: str, amount: int, **details: Any) -> "Line":
        """A line of the ledger that an amendment can know again."""
        return Line(gang, figure, amount, self.words, code=self.code, source=self.source, **details)


class Line(Struct, frozen=True, omit_defaults=True):
    """One item in a gang's ledger. Lines with no reason are tallies, and are not shown."""

    gang: SeatId
    figure: str
    amount: int
    reason: str = ""
    faces: tuple[int, ...] = ()
    note: str = ""
    dice: str = ""
    """The roll that showed the `faces`, such as 2D6×5."""
    gamble: Gamble | None = None
    code: Code | None = None
    source: str = ""
    """The scenario or territory that the `code` is about. A gang's home has no name."""
