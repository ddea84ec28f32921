"""Planets, armies, battles and rounds. Nothing here is secret, so views may hold it as it is."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Final, Literal, NewType, Self

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.battles.results import Remark
from arbitrator.engine.events import Event, Namer
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import listed

PlanetId = NewType("PlanetId", str)
BattleId = NewType("BattleId", str)
"""The round and the battle's place in it: `3-2`. An unfought invasion has its planet's: `3-b1`."""

OrderKind = Literal["explore", "invade", "shrine", "hq", "hold"]
Stage = Literal["open", "reported", "fought", "forfeited", "void", "called_off", "ceded"]

BUILDINGS: Final = {"hq": "HQ", "shrine": "Shrine"}


class Planet(Struct, frozen=True):
    id: PlanetId
    name: str
    system: str
    number: int
    holder: SeatId | None = None
    hq: bool = False
    shrine: bool = False
    handovers: int = 0
    """How often it has changed hands."""
    has_card: bool = False
    deals: int = 0
    """How many cards it has had, which tells whether a sighting still holds."""
    shown: str | None = None
    """Its card, if that has been shown to all."""

    @property
    def designation(self) -> str:
        return f"{self.system} {self.number}"

    @property
    def buildings(self) -> list[str]:
        return [name for building, name in BUILDINGS.items() if getattr(self, building)]

    @property
    def holding(self) -> tuple[SeatId | None, bool, bool]:
        """All that a battle can change."""
        return self.holder, self.hq, self.shrine

    def held_as(self, other: Self) -> Self:
        """With the holder and buildings that it has on another map."""
        return replace(
            self, holder=other.holder, hq=other.hq, shrine=other.shrine, handovers=other.handovers
        )

    def razed(self) -> Self:
        return replace(self, hq=False, shrine=False)

    def handed_to(self, holder: SeatId | None) -> Self:
        """Buildings never pass to a new holder."""
        if holder == self.holder:
            return self
        return replace(self.razed(), holder=holder, handovers=self.handovers + 1)


class Army(Struct, frozen=True):
    hunts: str
    """The faction that it counts as, and whose artifact it is after (A2)."""
    painted: int = 0
    granted: int = 0
    """Campaign points that the arbitrator has given or taken."""
    dispute: Remark | None = None
    """A rival's doubt about its painted points."""
    by_default: bool = False
    """Neither its faction nor its player picked the artifact, so in set-up it gives way."""


class Score(Struct, frozen=True):
    planets: int = 0
    artifact: int = 0
    shrine: int = 0
    painting: int = 0
    granted: int = 0

    @property
    def total(self) -> int:
        return self.planets + self.artifact + self.shrine + self.painting + self.granted


class Order(Struct, frozen=True):
    kind: OrderKind
    planet: PlanetId | None = None

    def in_words(self, place: str) -> str:
        return {
            "explore": f"explore {place}",
            "invade": f"invade {place}",
            "shrine": f"build a Shrine on {place}",
            "hq": f"build an HQ on {place}",
            "hold": "hold",
        }[self.kind]


class Move(Struct, frozen=True):
    """An order once it is revealed."""

    seat: SeatId
    order: Order
    score: int
    foiled: bool = False
    """It was cancelled, or could no longer be carried out."""


class Battle(Struct, frozen=True):
    id: BattleId
    kind: Literal["invasion", "explore", "raid", "finale"]
    attackers: tuple[SeatId, ...]
    defender: SeatId | None = None
    planet: Planet | None = None
    """As it stood when the battle was joined."""
    shielded: bool = False
    """The planet's buildings fell earlier in the round, so it cannot fall too (A7)."""
    mission: str = ""
    mission_rolled: bool = False
    stage: Stage = "open"
    winner: SeatId | None = None
    reporter: SeatId | None = None
    aftermath: Planet | None = None
    """The planet as the result left it."""
    dispute: Remark | None = None
    stories: Mapping[SeatId, str] = {}

    @property
    def round(self) -> int:
        return int(self.id.partition("-")[0])

    @property
    def sides(self) -> tuple[SeatId, ...]:
        return (*self.attackers, self.defender) if self.defender else self.attackers

    @property
    def is_open(self) -> bool:
        return self.stage in ("open", "reported")

    @property
    def fortified(self) -> bool:
        return bool(self.planet and self.planet.buildings)

    @property
    def razed(self) -> bool:
        return self.fortified and self.stage == "fought" and self.winner in self.attackers

    @property
    def victor(self) -> SeatId | None:
        """The winner, but not one who was simply ceded the planet."""
        return None if self.stage == "ceded" else self.winner

    @property
    def took_planet(self) -> bool:
        """Whether the result hands its planet to `winner`. Ceded to several, that is nobody."""
        if self.stage == "ceded":
            return True
        return self.winner in self.attackers and not self.razed and not self.shielded

    def title(self, name: Namer) -> str:
        """What to call it in the middle of a sentence."""
        if self.planet and self.stage == "ceded":
            return f"the cession of {self.planet.name}"
        if self.planet:
            return f"the battle for {self.planet.name}"
        if self.defender:
            return f"the raid by {listed(map(name, self.attackers))} on {name(self.defender)}"
        return "the final battle"


class Raids(Struct, frozen=True):
    """How far this round's raids have been arranged (A10)."""

    undecided: tuple[SeatId, ...] = ()
    volunteers: tuple[SeatId, ...] = ()
    """Those who have no opponent yet."""
    target: SeatId | None = None
    """Whom the lone raider has picked, while they may still refuse."""
    refused: tuple[SeatId, ...] = ()

    @property
    def lone(self) -> SeatId | None:
        return self.volunteers[0] if len(self.volunteers) == 1 and not self.undecided else None


class Wave(Struct, frozen=True):
    """Those who give their orders together (A11)."""

    who: Literal["repulsed", "others", "victors"]
    seats: tuple[SeatId, ...]


class Round(Struct, frozen=True, dict=True):
    number: int = 0
    waves: tuple[Wave, ...] = ()
    revealed: int = 0
    """How many of the waves."""
    moves: tuple[Move, ...] = ()
    fronts: Mapping[PlanetId, tuple[SeatId, ...]] = {}
    """Those who are after each planet and have no battle for it yet, in reveal order."""
    split: tuple[PlanetId, ...] = ()
    battles: Mapping[BattleId, Battle] = {}
    unfought: Mapping[BattleId, Battle] = {}
    """Invasions that were ceded or lapsed, as battles that an amendment can give a result."""
    raids: Raids | None = None
    account: tuple[Event[Any], ...] = ()
    """The public events that tell the round's story."""
    planets: Mapping[PlanetId, Planet] = {}
    """The map as it was scored. Empty until then."""
    scores: Mapping[SeatId, Score] = {}

    @property
    def open_battles(self) -> list[Battle]:
        return [battle for battle in self.battles.values() if battle.is_open]

    @cached_property
    def with_an_order(self) -> set[SeatId]:
        """Those whose order has been revealed, or is yet to be."""
        to_reveal = (seat for wave in self.waves[self.revealed :] for seat in wave.seats)
        return {*to_reveal, *(move.seat for move in self.moves)}

    @property
    def contests(self) -> list[Battle]:
        """The battles, then the invasions that came to none."""
        return [*self.battles.values(), *self.unfought.values()]

    def find_battle(self, battle_id: BattleId) -> Battle | None:
        return self.battles.get(battle_id) or self.unfought.get(battle_id)

    def unfought_id(self, planet: PlanetId) -> BattleId:
        return BattleId(f"{self.number}-{planet}")

    def battles_for(self, planet: PlanetId) -> list[Battle]:
        return [b for b in self.battles.values() if b.planet and b.planet.id == planet]

    def open_battle_for(self, planet: PlanetId) -> Battle | None:
        return next((battle for battle in self.battles_for(planet) if battle.is_open), None)

    def shields(self, planet: PlanetId) -> bool:
        """Whether the planet's buildings fell this round, so that it cannot fall too (A7)."""
        fought = self.battles_for(planet)
        return any(b.winner in b.attackers and not b.is_open and not b.took_planet for b in fought)

    def with_unfought(self, before: Planet, after: Planet, stage: Stage) -> Self:
        """With a record of the invasion that left a planet as `after` without a battle."""
        new_holder = after.holder if after.holder != before.holder else None
        battle = Battle(
            self.unfought_id(before.id),
            "invasion",
            attackers=(new_holder,) if new_holder else self.fronts[before.id],
            defender=before.holder,
            planet=before,
            shielded=self.shields(before.id),
            stage=stage,
            winner=new_holder,
            aftermath=after,
        )
        return replace(self, unfought={**self.unfought, battle.id: battle})
