"""The state of a Dominion campaign: Necromunda's, and who holds which territory."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId

from ..necromunda.state import NecromundaState
from ..necromunda.tables import Row, Scenario
from .tables import DominionSettings, DominionTables


class Territory(Struct, frozen=True):
    id: str
    name: str
    """The card's name, with a number if it is from a further deck (D1)."""
    card: str
    holder: SeatId | None = None


class DominionState(NecromundaState, frozen=True, kw_only=True):
    settings: DominionSettings
    tables: DominionTables
    territories: Mapping[str, Territory] = {}
    held: Mapping[SeatId, tuple[str, ...]] = {}
    """The same holdings by gang, in the order won."""
    counts_as: Mapping[SeatId, str] = {}
    """Houses that the arbitrator has assigned."""
    drawn_for: tuple[int, tuple[str, ...]] | None = (0, ())
    """The number and the Houses that the draw was made for, or None once it is set by hand."""

    def score(self, gang: SeatId) -> int:
        return len(self.holdings(gang))

    def scenario_table(self) -> Sequence[Row]:
        return self.tables.scenario_table

    def playable(self, scenario: Scenario) -> bool:
        return not self.settings.underhive_only or scenario.battlefield != "Ash Wastes"

    def holdings(self, gang: SeatId) -> tuple[str, ...]:
        return self.held.get(gang, ())

    def tradeable(self, gang: SeatId) -> Mapping[str, str]:
        locked = self.locked
        return {t: self.territories[t].name for t in self.holdings(gang) if t not in locked}

    @property
    def provisional_draw(self) -> bool:
        """Whether the app may draw again by itself, as nobody's work would be lost."""
        return self.status == "setup" and bool(self.drawn_for) and not any(self.held.values())

    @property
    def locked(self) -> set[str]:
        """A stake, held or not, is locked until its battle ends (D5)."""
        return {battle.stake.id for battle in self.open.values() if battle.stake}

    def territory(self, territory_id: str) -> Territory:
        """The territory that a command names."""
        if territory_id not in self.territories:
            raise Refusal("unknown_territory", f"There is no territory “{territory_id[:80]}”.")
        return self.territories[territory_id]
