"""Players typed one to a line, with no header: a name, then perhaps a faction and a rating."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Final

from arbitrator.engine.input.names import likeness
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.registry import installed
from arbitrator.engine.ruleset import RuleSet

from ..imports import imports_of
from ..reading.grids import SEPARATORS, Row, text_rows
from ..reading.values import shortened, tidy, whole_number
from .cells import cell_value, is_split
from .headings import meanings

_RATINGS: Final = range(300, 5001)
"""Likely ratings. Any other number with no comma before it is part of a name: Squad 101."""
_RATING_STEP: Final = 5
"""Every cost is a multiple of this."""

_BULLET: Final = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
_DASH: Final = re.compile(r" [-–—] |(?<=\w)[–—](?=\w)")
_BRACKETS: Final = re.compile(
    r"(?P<name>[^,;()\[\]]+) [(\[](?P<inside>[^()\[\]]+)[)\]](?:[,;](?P<after>.*))?"
)
_ENDS_IN_NUMBER: Final = re.compile(
    r"(?P<rest>.*?[^\s,;:–—-])(?:\ [-–—]|:)?\ (?P<open>[(\[])?"
    r"(?P<number>\d[,.]?\d{2,3}(?:\ ?(?:pts?|points|credits|creds|cr|c|¢))?)(?(open)[)\]])",
    re.IGNORECASE,
)
_LONGEST_LINE: Final = 300

Cells = dict[str, str]


class TypedList:
    """Reads one list, and collects a warning for each line that could be read in another way."""

    def __init__(self, rules: RuleSet[Any] | None) -> None:
        self._asked = rules.join.__struct_fields__ if rules else ("faction", "rating")
        self._details = imports_of(rules.id).details if rules else {}
        self.warnings: list[str] = []

    def players(self, lines: Sequence[str], after: int) -> Iterator[tuple[Row, dict[str, Any]]]:
        for number, line in enumerate(lines[after:], after + 1):
            for row in _rows(line, number):
                name, *rest = row.filled
                if not rest and len(meanings(words := name.split())) == len(words) > 2:
                    raise Malformed(f"Line {number} is a header. Put commas between the columns.")
                name = _BULLET.sub("", name)
                cells = self._read_loose(line, number) or self._assign_columns(name, rest)
                if cells is None:
                    raise Malformed(
                        f"Line {number} has more than a name, a faction and a rating. To give "
                        "more, start with a header such as: Gang, Player, House, Rating."
                    )
                place = f"Line {number}"
                yield row, {k: cell_value(k, cell, f"{place}, {k}") for k, cell in cells.items()}

    def _assign_columns(self, name: str, details: Sequence[str]) -> Cells | None:
        """Assign each detail to its column. None if there are too many."""
        cells, rest = {"name": name}, list(details)
        for column, recognises in self._details.items():
            if found := [each for each in rest if recognises(each)]:
                cells[column] = found[-1]
                rest.remove(found[-1])
        if rest and re.match(r"[-\d]", rest[-1]) and (len(rest) > 1 or _is_figure(rest[-1])):
            cells["rating"] = rest.pop()
        if len(rest) > 1 or (rest and _is_figure(rest[0])):
            return None
        if rest:
            cells["faction"] = rest[0]
        columns = ("name", "faction", *self._details, "rating")
        return {key: cells[key] for key in columns if key in cells}

    def _read_loose(self, line: str, number: int) -> Cells | None:
        """Read a line that has a space, a dash or brackets in place of commas. None for any other.

        Quotation marks keep a name whole, and a spreadsheet's cells are already apart.
        """
        text = _BULLET.sub("", tidy(line))
        if text.startswith('"') or "\t" in line or "|" in line or len(text) > _LONGEST_LINE:
            return None
        text, rating = self._split_rating(text, number)
        if apart := _split_details(text, number):
            name, details = apart
            if cells := self._assign_columns(name, [*details, *rating]):
                if (faction := cells.get("faction")) and likeness(faction) not in _known_factions():
                    self._warn(number, name, f"the faction “{shortened(faction)}”")
                return cells
        for row in _rows(text, number) if rating else ():
            name, *rest = row.filled
            return self._assign_columns(name, [*rest, *rating])
        return None

    def _split_rating(self, text: str, number: int) -> tuple[str, list[str]]:
        """The line without a rating that ends it, and the cell for that rating if there is one."""
        found = _ENDS_IN_NUMBER.fullmatch(text) if "rating" in self._asked else None
        rating = whole_number(found["number"]) if found else None
        if not found or rating is None or rating not in _RATINGS:
            return text, []
        if rating % _RATING_STEP and found["number"].isdecimal():
            self.warnings.append(
                f"Line {number}: {rating} was not taken for a rating. "
                "If it is one, list the players as: name, rating."
            )
            return text, []
        if "," in found["number"]:  # "Sector 1,950" may be Sector 1, with 950.
            self._warn(number, found["rest"], f"a rating of {rating:,}")
        return found["rest"], [str(rating)]

    def _warn(self, number: int, name: str, detail: str) -> None:
        reading = f"Line {number} was read as “{shortened(name)}”, with {detail}."
        self.warnings.append(f"{reading} If that is wrong, correct it below.")


def _rows(line: str, number: int) -> Iterator[Row]:
    """The line's one row, unless it is empty."""
    separator = next((mark for mark in SEPARATORS if mark in line), ",")
    for row in text_rows([line], separator, first=number):
        cells = row.filled
        if separator == "," and is_split(cells[1:][-2:]):
            cells[-2:] = [",".join(cells[-2:])]
        yield Row(number, cells)


def _split_details(text: str, number: int) -> tuple[str, list[str]] | None:
    """
    >>> _split_details("Iron Saints - Cawdor (HoF)", 1), _split_details("Rats (Escher, 950)", 1)
    (('Iron Saints', ['Cawdor (HoF)']), ('Rats', ['Escher', '950']))
    >>> _split_details("Hive-Born", 1), _split_details("Rust Kings (2)", 1)
    (None, None)
    """
    name, *parts = _DASH.split(text)
    if not parts and (found := _BRACKETS.fullmatch(text)):
        name, parts = found["name"], [found["inside"], found["after"] or ""]
    if not parts or re.search("[,;]", name):
        return None
    details = [cell for row in _rows(",".join(parts), number) for cell in row.filled]
    if not details or _is_figure(details[0]):  # A rating would have been taken off already.
        return None
    return name.strip(), details


def _is_figure(cell: str) -> bool:
    return whole_number(cell) is not None or not any(map(str.isalpha, cell))


@cache
def _known_factions() -> frozenset[str]:
    """The `likeness` of each faction that any game offers to a newcomer."""
    known: set[str] = set()
    for rules in installed():
        state = rules.state(name="", settings=rules.settings_type(), tables=rules.usual_tables)
        for field in rules.join.fields(state):
            known.update(field.suggestions)
            known.update(choice.label for choice in field.choices)
    return frozenset(map(likeness, known))
