"""An army from BattleScribe or New Recruit. The XML and the JSON hold the same tree."""

import re
from collections.abc import Iterator
from math import fsum
from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from arbitrator.engine.input.reading import read
from arbitrator.engine.limits import MAX_FIGURE
from arbitrator.engine.refusal import Malformed

from ..reading.markup import Walker
from ..reading.values import Loose, words
from .roster import Member, Roster

MAX_UNITS: Final = 500

_CURRENCIES: Final = ("pts", "points", "credits", "pt", "point", "credit")
_LISTS: Final = ("forces", "selections", "costs", "categories", "profiles")


class _Cost(Struct):
    name: Loose = None
    value: Annotated[float, Meta(ge=-MAX_FIGURE, le=MAX_FIGURE)] = 0

    @property
    def kind(self) -> str:
        """Its name as letters alone, so that “Point(s)” and “ pts.” are known."""
        return re.sub(r"[\W_]", "", words(self.name).casefold())


class _Category(Struct):
    name: Loose = None
    primary: bool = False


class _Profile(Struct, rename="camel"):
    type_name: Loose = None
    profile_type_name: Loose = None
    """What BattleScribe called it before version 2.02."""


class _Selection(Struct, rename="camel"):
    id: Loose = None
    name: Loose = None
    custom_name: Loose = None
    type: Loose = None
    costs: list[_Cost] = []
    categories: list[_Category] = []
    profiles: list[_Profile] = []
    selections: "list[_Selection]" = []

    def with_descendants(self) -> "Iterator[_Selection]":
        """Itself and all its descendants."""
        waiting = [self]
        while waiting:
            yield (selection := waiting.pop())
            waiting += selection.selections


class _Force(Struct, rename="camel"):
    catalogue_name: Loose = None
    selections: list[_Selection] = []
    forces: "list[_Force]" = []


class _Roster(Struct, rename="camel"):
    name: Loose = None
    costs: list[_Cost] = []
    forces: list[_Force] = []
    generated_by: Loose = None
    game_system_name: Loose = None


def read_army(document: object) -> Roster:
    """The roster in `document`: the JSON's `roster` object, or what `tree_of` makes of the XML."""
    roster = read(document, _Roster, place="The roster", from_text=True)
    if not (roster.forces or words(roster.name)):
        raise Malformed("The roster has no name and no forces.")
    forces = list(_all_forces(roster.forces))
    units = [each for force in forces for each in force.selections if _is_unit(each)]
    if len(units) > MAX_UNITS:
        raise Malformed(f"The roster has {len(units):,} units. At most {MAX_UNITS} fit.")
    # A selection's costs already cover its `number`, but not its descendants.
    costs = [[cost for part in unit.with_descendants() for cost in part.costs] for unit in units]
    currency = _currency([*roster.costs, *(cost for each in costs for cost in each)])
    ids = [words(unit.id) for unit in units]
    if len(set(filter(None, ids))) < len(units):
        ids = [str(number) for number in range(1, len(units) + 1)]
    members = [
        Member(
            id=ids[number - 1],
            name=words(unit.custom_name) or words(unit.name) or f"Unit {number}",
            type=words(unit.name),
            cost=(_total(unit_costs, currency) or 0) if currency else None,
        )
        for number, (unit, unit_costs) in enumerate(zip(units, costs, strict=True), 1)
    ]
    factions = (re.split(" [-–] ", words(force.catalogue_name))[-1] for force in forces)
    rating = _total(roster.costs, currency)
    return Roster(
        source="New Recruit" if "newrecruit" in words(roster.generated_by) else "BattleScribe",
        name=words(roster.name) or None,
        faction=next(filter(None, factions), None),
        rating=rating,
        other_game=_is_other_game(words(roster.game_system_name), currency),
        members=members,
        warnings=list(_warnings(rating, members)),
    )


def _is_other_game(game: str, currency: str | None) -> bool:
    """Whether the roster is plainly not for Necromunda, which counts credits under any name."""
    if "necromunda" in game.casefold() or currency in ("credits", "credit"):
        return False
    return bool(game or currency)


def _all_forces(forces: list[_Force]) -> Iterator[_Force]:
    for force in forces:
        yield force
        yield from _all_forces(force.forces)


def _is_unit(selection: _Selection) -> bool:
    """Whether a selection is a unit. Its `type` is not enough: many units are typed as upgrades."""
    if any(c.primary and words(c.name) == "Configuration" for c in selection.categories):
        return False
    return selection.type == "unit" or any(
        part.type == "model"
        or any(words(p.type_name or p.profile_type_name) == "Unit" for p in part.profiles)
        for part in selection.with_descendants()
    )


def _currency(costs: list[_Cost]) -> str | None:
    """The kind of cost that counts as points. Some data lists a kind that it never uses."""
    listed = {cost.kind for cost in costs}
    used = {cost.kind for cost in costs if cost.value}
    return next((name for names in (used, listed) for name in _CURRENCIES if name in names), None)


def _total(costs: list[_Cost], currency: str | None) -> float | None:
    values = [cost.value for cost in costs if cost.kind == currency]
    return _rounded(fsum(values)) if values else None


def _rounded(number: float) -> float:
    return int(number) if number.is_integer() else round(number, 2)


def _warnings(rating: float | None, members: list[Member]) -> Iterator[str]:
    spent = _rounded(fsum(member.cost or 0 for member in members))
    if not members:
        yield "The roster has no units."
    if rating is None:
        yield "The roster gives no total in points."
    elif rating != spent:
        yield f"The roster's total is {rating:,}, but its units add up to {spent:,}."


def tree_of(xml: str) -> dict[str, Any]:
    """The roster in the shape of New Recruit's JSON, with its rules text left behind."""
    builder = _TreeBuilder()
    builder.read(xml)
    return builder.roster


class _TreeBuilder(Walker):
    """Builds nested dicts and lists from the XML. In `_open`, None is an element being skipped."""

    def __init__(self) -> None:
        super().__init__()
        self.roster: dict[str, Any] = {}
        self._open: list[dict[str, Any] | list[Any] | None] = []

    def enter(self, name: str, attributes: dict[str, str]) -> None:
        del self._open[self.depth :]
        node: dict[str, Any] | list[Any] | None = None
        if not self._open:
            if name != "roster":
                raise Malformed(f"This XML is not a roster: it starts with <{name[:40]}>.")
            node = self.roster = attributes
        elif isinstance(parent := self._open[-1], list):
            parent.append(node := attributes)
        elif parent is not None and name in _LISTS:
            node = parent[name] = []
        self._open.append(node)
