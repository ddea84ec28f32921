"""The state of a Dallaran campaign."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Choice
from arbitrator.engine.battles.state import BattleState
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer

from .board.pieces import Army, Battle, BattleId, Planet, PlanetId, Round, Score
from .board.secrets import Secrets
from .tables import Card, DallaranSettings, DallaranTables, System


class Chart(Struct, frozen=True):
    """The tables that the planets and the deck were made from."""

    systems: tuple[System, ...] = ()
    cards: tuple[Card, ...] = ()


class DallaranState(BattleState[Battle], frozen=True, kw_only=True):
    """Its phases are draft, maneuver, battle, wrap-up and finale."""

    round_word: ClassVar[str] = "round"
    stage_news: ClassVar[Mapping[str, str]] = {
        **BattleState.stage_news,
        "called_off": "was called off",
        "ceded": "was not fought, as the planet was ceded",
    }

    settings: DallaranSettings
    tables: DallaranTables
    charted: Chart = Chart()
    planets: Mapping[PlanetId, Planet] = {}
    armies: Mapping[SeatId, Army] = {}
    newcomers: tuple[SeatId, ...] = ()
    """Those who have yet to pick a planet, in the order in which they do."""
    scores: Mapping[SeatId, Score] = {}
    now: Round = Round()
    past: tuple[Round, ...] = ()
    joker: PlanetId | None = None
    """The planet that drew it, while the wrap-up waits."""
    written_objectives: tuple[SeatId, ...] = ()
    """Those whose objective the arbitrator wrote, so that no change of rank replaces it."""
    secrets: Secrets = Secrets()

    def score(self, seat: SeatId) -> int:
        return self.scores[seat].total if seat in self.scores else 0

    @property
    def total(self) -> int:
        return sum(score.total for score in self.scores.values())

    @property
    def rounds_are_over(self) -> bool:
        """The last round has been scored. Unless the arbitrator plays on, no wrap-up is to come."""
        return self.phase == "finale" or (self.phase == "wrap-up" and not self.joker)

    def held_by(self, holder: SeatId | None) -> list[Planet]:
        return [planet for planet in self.planets.values() if planet.holder == holder]

    def is_artifact_of(self, seat: SeatId, card: str | None) -> bool:
        found = self.tables.cards_by_name.get(card or "")
        return found is not None and found.artifact == self.armies[seat].hunts

    def planet(self, planet_id: PlanetId) -> Planet:
        """The planet that a command names."""
        if planet_id not in self.planets:
            raise Refusal("unknown_planet", f"There is no planet “{planet_id[:80]}”.")
        return self.planets[planet_id]

    def newest_rounds(self) -> Iterator[Round]:
        yield self.now
        yield from reversed(self.past)

    def find_battle(self, battle_id: str) -> Battle | None:
        found = (each.find_battle(BattleId(battle_id)) for each in self.newest_rounds())
        return next(filter(None, found), None)

    def current_battles(self, viewer: Viewer, *, recent: bool) -> Iterable[Battle]:
        rounds = islice(self.newest_rounds(), 2 if recent else 1)
        return [battle for played in rounds for battle in played.contests]

    def title(self, battle: Battle) -> str:
        return battle.title(self.name_of)

    def out_of_phase(self, phase: str, what: str, round: int | None = None) -> Refusal | None:
        """Why it is not the time for `what`, which a form offered in `round`."""
        if stale := self.stale(round):
            return stale
        if self.phase != phase:
            return Refusal("wrong_phase", f"{what} in the {phase} phase, not the {self.phase}.")
        return None

    def planet_choices(self, planets: Iterable[Planet]) -> list[Choice]:
        return [
            Choice(
                p.id, p.name, p.designation + (f", {self.name_of(p.holder)}" if p.holder else "")
            )
            for p in planets
        ]

    def with_planet(self, planet_id: PlanetId, **changes: Any) -> Self:
        planet = replace(self.planets[planet_id], **changes)
        return replace(self, planets={**self.planets, planet_id: planet})

    def with_army(self, seat: SeatId, **changes: Any) -> Self:
        return replace(self, armies={**self.armies, seat: replace(self.armies[seat], **changes)})

    def with_secrets(self, **changes: Any) -> Self:
        return replace(self, secrets=replace(self.secrets, **changes))

    def with_now(self, **changes: Any) -> Self:
        return replace(self, now=replace(self.now, **changes))

    def round_numbered(self, number: int) -> Round:
        return next(each for each in self.newest_rounds() if each.number == number)

    def with_round(self, number: int, **changes: Any) -> Self:
        if number == self.now.number:
            return self.with_now(**changes)
        past = (replace(each, **changes) if each.number == number else each for each in self.past)
        return replace(self, past=tuple(past))

    def with_battle(self, battle_id: str, **changes: Any) -> Self:
        battle = replace(self.battle(battle_id), **changes)
        played = self.round_numbered(battle.round)
        if battle.id in played.unfought:
            return self.with_round(battle.round, unfought={**played.unfought, battle.id: battle})
        return self.with_round(battle.round, battles={**played.battles, battle.id: battle})


class News(Public[DallaranState], frozen=True):
    """A public event that also goes into the account of the round, beside the star map."""

    def change(self, state: DallaranState) -> DallaranState:
        return state

    def apply(self, state: DallaranState) -> DallaranState:
        return self.change(state).with_now(account=(*state.now.account, self))


class PhaseBegan(Public[DallaranState], frozen=True, tag="phase_began"):
    phase: str

    def apply(self, state: DallaranState) -> DallaranState:
        return replace(state, phase=self.phase)

    def describe(self, name: Namer) -> str:
        return ""
