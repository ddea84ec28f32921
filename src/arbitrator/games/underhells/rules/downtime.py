"""Spending a phase's Exploration points in the Downtime that follows it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.real_dice import FACES_OR_TOTAL, RealDice
from arbitrator.engine.limits import Count, Name
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed
from arbitrator.games.necromunda.rules.gangs.gang import Line
from arbitrator.games.necromunda.rules.gangs.ledger import book

from .state import GEAR, NO_PURCHASES, Holding, Purchases, UnderhellsState
from .tables import Region
from .territories import (
    TerritoriesFound,
    TerritoryPassed,
    not_in,
    roll_territory,
    territory_choices,
)


class PointsSpent(Public[UnderhellsState], frozen=True, tag="points_spent"):
    gang: SeatId
    bought: Purchases

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        was, now = state.purchases.get(self.gang, NO_PURCHASES), self.bought
        both = Purchases(
            was.cost + now.cost,
            was.gear + now.gear,
            was.pick or now.pick,
            was.second_territory or now.second_territory,
        )
        return replace(state, purchases={**state.purchases, self.gang: both})

    def describe(self, name: Namer) -> str:
        if not self.bought.cost:
            return f"{name(self.gang)} spent no Exploration points."
        spent = counted(self.bought.cost, "Exploration point")
        return f"{name(self.gang)} spent {spent} on {listed(in_words(self.bought))}."


def in_words(bought: Purchases) -> Iterator[str]:
    if bought.gear:
        yield f"{counted(bought.gear, 'roll')} for gear"
    if bought.pick:
        yield f"{bought.pick} as their next territory"
    if bought.second_territory:
        yield f"{bought.second_territory} as a second territory"


def deliver(turn: Turn[UnderhellsState], purchases: Iterable[tuple[SeatId, Purchases]]) -> None:
    """As the next region opens, gangs get the territories that they paid for."""
    for gang, bought in purchases:
        if not turn.state.has_left(gang):
            if bought.pick:
                turn.emit(TerritoriesFound({gang: bought.pick}))
            if name := bought.second_territory:
                turn.emit(TerritoryPassed(Holding(name, kept=True), None, gang, "from Downtime"))


def _affordable(state: UnderhellsState, gang: SeatId, region: Region) -> Iterator[Field]:
    """What the gang can still afford, each thing taken alone."""
    prices, purse = state.tables.prices, state.purse(gang)
    bought = state.purchases.get(gang, NO_PURCHASES)
    if (most := min(prices.most_gear - bought.gear, purse // prices.gear)) > 0:
        rolls = [Choice(n, str(n)) for n in range(most + 1)]
        hint = f"{prices.gear} EP each, for {prices.gear_credits} credits of gear."
        yield Field("gear", "Rolls for gear", rolls, 0, example=most, hint=hint)
    if not bought.pick and purse >= prices.pick:
        choices = territory_choices(state.tables.regions[region].territories)
        label = f"Pick your first territory in {region.capitalize()}"
        yield Field("pick", label, choices, hint=f"{prices.pick} EP. Otherwise it is rolled.")
    if not bought.second_territory and purse >= prices.second_territory:
        hint = f"{prices.second_territory} EP. It is rolled now, and lasts the whole phase."
        yield Field("second_territory", "A second territory", hint=hint)


def _real_dice(state: UnderhellsState, wares: Iterable[Field]) -> Iterator[Field]:
    dice, names = state.tables.prices.gear_credits, {field.name for field in wares}
    if "gear" in names:
        yield Field(
            "gear_dice", f"Gear: {dice} for each roll", hint=FACES_OR_TOTAL, group="Real dice"
        )
    if "second_territory" in names:
        yield Field("territory_dice", "Second territory: D6", group="Real dice")


class SpendPoints(Command[UnderhellsState], frozen=True):
    """Buying nothing also counts as having decided. What is left can be spent until the close."""

    gear: Count = 0
    pick: Name | None = None
    second_territory: bool = False
    gear_dice: RealDice = ()
    territory_dice: RealDice = ()

    @classmethod
    def offers(cls, state: UnderhellsState, viewer: Viewer) -> Iterable[Action]:
        if not state.downtime or not state.next_region:
            return
        wares = list(_affordable(state, viewer.mover, state.next_region))
        kind: Kind = "due" if viewer.mover in state.other_waits() else "optional"
        if wares or kind == "due":
            label = f"Spend from your {counted(state.purse(viewer.mover), 'Exploration point')}"
            hint = "Any that are left when Downtime ends are lost."
            yield Action(cls, kind, label, fields=[*wares, *_real_dice(state, wares)], hint=hint)

    def _cost(self, state: UnderhellsState, gang: SeatId, region: Region) -> int:
        prices, bought = state.tables.prices, state.purchases.get(gang, NO_PURCHASES)
        if self.gear and bought.gear + self.gear > prices.most_gear:
            most = counted(prices.most_gear, "roll")
            raise Refusal("too_much_gear", f"A gang can buy {most} for gear in one Downtime.")
        if self.pick:
            if bought.pick:
                raise Refusal("already_bought", f"You have already picked {bought.pick}.")
            ensure(not_in(state.tables.regions[region].territories, self.pick))
        if self.second_territory and bought.second_territory:
            raise Refusal("already_bought", "You have already bought a second territory.")
        return (
            self.gear * prices.gear
            + bool(self.pick) * prices.pick
            + self.second_territory * prices.second_territory
        )

    def _needless_dice(self) -> Refusal | None:
        for dice, bought, ware in (
            (self.gear_dice, self.gear, "gear"),
            (self.territory_dice, self.second_territory, "a second territory"),
        ):
            if dice and not bought:
                why = f"You typed dice for {ware}, but are not buying it."
                return Refusal("dice_not_needed", f"{why} Buy it, or leave its dice empty.")
        return None

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        state, gang, region = turn.state, turn.seat, turn.state.next_region
        if not state.downtime or not region:
            raise Refusal("not_downtime", "Exploration points are spent in Downtime.")
        ensure(self._needless_dice())
        cost, purse = self._cost(state, gang, region), state.purse(gang)
        if cost > purse:
            price = counted(cost, "Exploration point")
            raise Refusal("too_few_points", f"That costs {price}, and you have {purse}.")
        second = None
        if self.second_territory:
            second = roll_territory(turn, gang, region, "Second territory", self.territory_dice)
        turn.emit(PointsSpent(gang, Purchases(cost, self.gear, self.pick, second)))
        if self.gear:
            dice = Formula.parse(state.tables.prices.gear_credits).repeated(self.gear)
            roll = turn.roll(dice, "Gear", gang, self.gear_dice)
            book(turn, [Line(gang, GEAR, roll.total, "Downtime", roll.faces)])
