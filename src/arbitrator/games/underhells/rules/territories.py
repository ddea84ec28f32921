"""A territory for each gang each cycle, and the income that it pays after a battle."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import not_one_of
from arbitrator.engine.input.real_dice import RealDice
from arbitrator.engine.limits import Name, Reason
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.roster import PresenceChanged
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed
from arbitrator.games.necromunda.rules.battles.results import BattleFought
from arbitrator.games.necromunda.rules.gangs.income import pay_income
from arbitrator.games.necromunda.rules.gangs.trades import TradeEnded
from arbitrator.games.necromunda.rules.state import Earning

from .state import GEAR, Holding, UnderhellsState
from .tables import Region, Territory, UnderhellsTables


class TerritoriesLapsed(Public[UnderhellsState], frozen=True, tag="territories_lapsed"):
    """A new cycle takes back all that no rule keeps. A paused gang keeps its own (C10)."""

    kept: Mapping[SeatId, tuple[Holding, ...]]
    provided: tuple[SeatId, ...]

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        return replace(state, territories=self.kept, provided=frozenset(self.provided))

    def describe(self, name: Namer) -> str:
        return ""


class TerritoriesFound(Public[UnderhellsState], frozen=True, tag="territories_found"):
    """These gangs have their territory for the cycle."""

    found: Mapping[SeatId, str]

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        held = state.territories
        more = {gang: (Holding(name), *held.get(gang, ())) for gang, name in self.found.items()}
        return replace(state, territories={**held, **more}, provided=state.provided.union(more))

    def describe(self, name: Namer) -> str:
        found = (f"{territory} for {name(gang)}" for gang, territory in self.found.items())
        return f"This cycle's territory: {listed(found)}."


class TerritoryPassed(Public[UnderhellsState], frozen=True, tag="territory_passed"):
    holding: Holding
    giver: SeatId | None
    taker: SeatId | None
    reason: str

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        held = dict(state.territories)
        if self.giver:
            rest = list(held[self.giver])
            rest.remove(self.holding)
            held[self.giver] = tuple(rest)
        if self.taker:
            held[self.taker] = (*held.get(self.taker, ()), self.holding)
        return replace(state, territories=held)

    def describe(self, name: Namer) -> str:
        territory = self.holding.name
        if self.taker is None:
            whose = name(self.giver) if self.giver else "Nobody"
            return f"{whose} gave up {territory} ({self.reason})."
        until = "the phase" if self.holding.kept else "the cycle"
        return f"{name(self.taker)} has {territory} until {until} ends ({self.reason})."


def lapse(turn: Turn[UnderhellsState], *, same_phase: bool) -> None:
    state = turn.state
    held = state.territories if same_phase else {}
    paused = tuple(gang for gang in held if state.seats[gang].presence == "paused" and held[gang])
    kept = {gang: tuple(h for h in held[gang] if h.kept or gang in paused) for gang in held}
    turn.emit(TerritoriesLapsed(kept, paused))


def roll_territory(
    turn: Turn[UnderhellsState], gang: SeatId, region: Region, purpose: str, real: RealDice = ()
) -> str:
    face = turn.roll("D6", purpose, gang, real).total
    return turn.state.tables.regions[region].territories[face - 1].name


def unprovided(state: UnderhellsState) -> list[SeatId]:
    """The gangs still to roll in this cycle. Nobody rolls in Downtime (U2)."""
    if state.status != "running" or state.downtime:
        return []
    return [gang for gang in state.active if gang not in state.provided]


def provide(turn: Turn[UnderhellsState]) -> None:
    """Roll for every gang without this cycle's territory, a late joiner too (U7).

    A gang that prefers its own dice has until one of its battles is on.
    """
    state, found = turn.state, {}
    for gang in unprovided(state):
        fighting = any(battle.stage != "issued" for battle in state.open_for(gang))
        if fighting or not state.gangs[gang].real_dice:
            found[gang] = roll_territory(turn, gang, state.region, "Territory roll")
    if found:
        turn.emit(TerritoriesFound(found))


class RollTerritory(Command[UnderhellsState], frozen=True):
    dice: RealDice = ()

    @classmethod
    def offers(cls, state: UnderhellsState, viewer: Viewer) -> Iterable[Action]:
        if viewer.mover not in state.provided and viewer.mover in unprovided(state):
            dice = Field("dice", "Real dice: D6")
            hint = "The app rolls for you once you have a battle to fight."
            yield Action(cls, "optional", "Roll for your territory", fields=[dice], hint=hint)

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        if turn.seat not in unprovided(turn.state):
            raise Refusal("no_roll_due", "You have no territory roll to make just now.")
        name = roll_territory(turn, turn.seat, turn.state.region, "Territory roll", self.dice)
        turn.emit(TerritoriesFound({turn.seat: name}))


def earnings(tables: UnderhellsTables, names: Iterable[str]) -> Iterator[Earning]:
    copies = Counter[str]()
    for name in names:
        copies[name] += 1  # Dice are kept by their source, so no two sources may share a name.
        source = name if copies[name] == 1 else f"{name} {copies[name]}"
        territory = tables.territory(name)
        if territory.income:
            yield Earning(source, Formula.parse(territory.income), territory=source)
        if territory.gear:
            words, dice = f"{source} salvage", Formula.parse(territory.gear)
            yield Earning(words, dice, figure=GEAR, code="salvage", territory=source)


def after_battle(turn: Turn[UnderhellsState], fought: BattleFought) -> None:
    if (battle := turn.state.closed[fought.battle]).counts:
        for gang, held in battle.holdings.items():
            if owed := list(earnings(turn.state.tables_for(battle), held)):
                pay_income(turn, fought.battle, gang, owed)


def _holding(state: UnderhellsState, gang: SeatId, name: str) -> Holding:
    for holding in state.territories.get(gang, ()):
        if holding.name == name:
            return holding
    raise Refusal("not_held", f"{state.seat(gang).name} does not hold {name}.")


def after_trade(turn: Turn[UnderhellsState], ended: TradeEnded) -> None:
    for goods, giver, taker in ended.handovers:
        for name in goods.territories:
            turn.emit(TerritoryPassed(_holding(turn.state, giver, name), giver, taker, "a trade"))


def after_leaving(turn: Turn[UnderhellsState], left: PresenceChanged) -> None:
    if left.presence == "retired":
        for holding in turn.state.territories.get(left.seat, ()):
            turn.emit(TerritoryPassed(holding, left.seat, None, "leaving"))


def in_words(territory: Territory) -> list[str]:
    words = [
        f"Income: {territory.income}" if territory.income else "",
        f"{territory.gear} credits of gear with its income" if territory.gear else "",
        territory.boon,
    ]
    return [boon for boon in words if boon]


def territory_choices(territories: Sequence[Territory]) -> list[Choice]:
    return [Choice(each.name, each.name, "; ".join(in_words(each))) for each in territories]


def not_in(territories: Sequence[Territory], name: str) -> Refusal | None:
    return not_one_of("territory", [territory.name for territory in territories], name)


class AwardTerritory(Command[UnderhellsState], frozen=True):
    """The arbitrator gives a gang a territory of this region, takes one away, or both (C12)."""

    by = "arbitrator"
    tool = True

    gang: SeatId
    reason: Reason
    territory: Name | None = None
    instead_of: Name | None = None
    kept: bool = False

    @classmethod
    def offers(cls, state: UnderhellsState, viewer: Viewer) -> Iterable[Action]:
        if state.downtime or not (gangs := seat_choices(state, state.active)):
            return
        territories = territory_choices(state.here.territories)
        held = sorted({name for gang in state.active for name in state.holdings(gang)})
        fields = [
            Field("gang", "Gang", gangs, example=gangs[0].value),
            Field("territory", "Gains", territories, example=territories[0].value),
            Field("kept", "It lasts the whole phase"),
            *([Field("instead_of", "Loses", [Choice(n, n) for n in held])] if held else []),
            Field("reason", "Reason", example="A grant"),
        ]
        yield Action(cls, "tool", "Change a gang's territories", fields=fields)

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        state, reason = turn.state, f"the arbitrator: {self.reason}"
        if state.downtime:
            raise Refusal("downtime", "Nobody holds a territory in Downtime.")
        ensure(state.gone(self.gang))
        if not self.territory and not self.instead_of:
            raise Refusal("no_change", "Name a territory that the gang gains or loses.")
        if self.instead_of:
            lost = _holding(state, self.gang, self.instead_of)
            turn.emit(TerritoryPassed(lost, self.gang, None, reason))
        if self.territory:
            ensure(not_in(state.here.territories, self.territory))
            turn.emit(TerritoryPassed(Holding(self.territory, self.kept), None, self.gang, reason))
