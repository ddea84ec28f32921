"""The settings and tables that every Necromunda campaign has."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from arbitrator.engine.battles.results import ConfirmResults
from arbitrator.engine.calendar import Schedule
from arbitrator.engine.dice import Formula
from arbitrator.engine.input.names import check_unique
from arbitrator.engine.input.reading import Checked
from arbitrator.engine.limits import MAX_FIGURE, Change, Name, Reason
from arbitrator.engine.state import Tables

from .gangs.gang import FIGURES

Outcome = Literal["win", "draw", "loss"]


class NecromundaSettings(Schedule, frozen=True, kw_only=True):
    founding_budget: Annotated[int, Meta(title="Founding budget", ge=0, le=MAX_FIGURE)] = 1000
    advisory_order: Annotated[
        bool, Meta(title="Challenge in any order", description="The order is only advice.")
    ] = False
    challenge_cap: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        Meta(title="Most challenges a player may issue in a cycle", description="Empty: no cap."),
    ] = None
    confirm_results: ConfirmResults = False
    house_patronage: Annotated[
        bool, Meta(title="House Patronage", description="Underdogs get credits, not tactics.")
    ] = False


class Relics(Struct, frozen=True, forbid_unknown_fields=True):
    intact: str
    defiled: str
    """Credits, by the state of the gang's own relic."""
    reputation: str
    """What passes from a relic's owner to the enemy, if that relic alone is defiled."""


class Caskets(Checked, frozen=True, forbid_unknown_fields=True):
    """Loot that the attacker opens, or that the defender keeps shut."""

    number: Annotated[int, Meta(ge=1, le=20)]
    shut: str
    """The defender's credits for each that is left shut."""
    opened: Annotated[tuple[str, ...], Meta(min_length=6, max_length=6)]
    """The attacker's credits for each that is opened, by the face of a D6."""

    def check(self) -> None:
        check_dice(self.shut, *self.opened)


class Scenario(Checked, frozen=True, forbid_unknown_fields=True):
    name: Name
    battlefield: str = ""
    attacker: bool = False
    draws: bool = True
    bottling: bool = True
    """Whether bottling costs 1 Reputation."""
    credits: Mapping[Outcome, str] = {}
    reputation: str = "0"
    """The winner's."""
    typed_credits: str = ""
    """What the credits go by, where the players must work them out."""
    credits_per_fuel_point: str = ""
    relics: Relics | None = None
    caskets: Caskets | None = None
    reputation_per_freed: tuple[Change, Change] = (0, 0)
    """The attacker's and the defender's."""
    vehicles_defend: bool = False
    """A gang that alone has vehicles defends."""

    def check(self) -> None:
        relic = self.relics
        relics = (relic.intact, relic.defiled, relic.reputation) if relic else ()
        fuel = self.credits_per_fuel_point or "0"
        check_dice(*self.credits.values(), self.reputation, fuel, *relics)


class Row(Checked, frozen=True, forbid_unknown_fields=True):
    """One line of a 2D6 scenario table: scenarios, or the gang that chooses."""

    rolls: tuple[int, ...]
    scenarios: tuple[str, ...] = ()
    chooser: Literal["more", "fewer"] | None = None

    def check(self) -> None:
        if bool(self.scenarios) == bool(self.chooser):
            raise ValueError("a row needs either scenarios or a chooser")


class Triumph(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    counts: Reason
    """In words: "battles fought"."""
    figures: tuple[str, ...]
    """The gang's figures that are added up. `score` is the game's own measure."""


class NecromundaTables(Tables, frozen=True, kw_only=True):
    figures: ClassVar[Mapping[str, str]] = FIGURES
    """The game's own figures that people see and may set, with what to call each."""
    scenario_type: ClassVar[type[Scenario]] = Scenario

    scenarios: tuple[Scenario, ...]
    rescue: str
    """The scenario in which captives are rescued."""
    triumphs: tuple[Triumph, ...]
    resources: tuple[Name, ...] = ()
    """Anything else that the club tracks for each gang."""

    def check(self) -> None:
        check_unique("scenario", (scenario.name for scenario in self.scenarios))
        check_unique("resource", self.resources)
        taken = {name.casefold() for name in ("score", *self.figures, *self.figures.values())}
        for resource in self.resources:
            # A resource's name is a key beside the app's own, and a step in a form field's path.
            if resource.casefold() in taken or not {*"._[]"}.isdisjoint(resource):
                rule = "a name of its own, with no full stop, underscore or square bracket"
                raise ValueError(f"the resource “{resource}” needs {rule}")
        for triumph in self.triumphs:
            if unknown := {*triumph.figures} - {"score", *self.figure_names}:
                raise ValueError(f"{triumph.name} counts “{min(unknown)}”, which gangs do not have")
        self.check_scenario(self.rescue)
        if len(self.scenarios) < 2:
            raise ValueError("there must be a scenario besides the rescue")

    @property
    def gang_type_names(self) -> Sequence[str]:
        """The gang types to offer as people type one."""
        return ()

    @cached_property
    def figure_names(self) -> Mapping[str, str]:
        return {**self.figures, **{resource: resource for resource in self.resources}}

    @cached_property
    def scenarios_by_name(self) -> Mapping[str, Scenario]:
        return {scenario.name: scenario for scenario in self.scenarios}

    def scenario(self, name: str) -> Scenario:
        """A scenario that the players named themselves has no roles and no fixed rewards."""
        return self.scenarios_by_name.get(name) or self.scenario_type(name, bottling=False)

    def check_scenario(self, name: str) -> None:
        if name not in self.scenarios_by_name:
            raise ValueError(f"“{name}” is not among the scenarios")

    def check_scenario_table(self, title: str, rows: Sequence[Row]) -> None:
        rolls = [roll for row in rows for roll in row.rolls]
        for roll in sorted({*range(2, 13), *rolls}):
            if not 2 <= roll <= 12:
                raise ValueError(f"{title} has a row for {roll}, which 2D6 cannot roll")
            if rolls.count(roll) != 1:
                fault = "more than one row" if roll in rolls else "no row"
                raise ValueError(f"{title} has {fault} for {roll}")
        for row in rows:
            for name in row.scenarios:
                self.check_scenario(name)


def check_dice(*notations: str) -> None:
    for notation in notations:
        Formula.parse(notation)
