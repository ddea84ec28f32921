"""Rows of cells, and reading them from separated text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec import Struct

from arbitrator.engine.refusal import Malformed

from .values import tidy

SEPARATORS: Final = "\t;,|"
MAX_ROWS: Final = 5000
MAX_COLUMNS: Final = 200

_RULE: Final = re.compile(r"```\w*|:?[-=_]{3,}:?|")
TOO_BIG: Final = f"A sign-up sheet has at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."


class Row(Struct, frozen=True):
    number: int
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def column_letter(index: int) -> str:
    """
    >>> column_letter(0), column_letter(27)
    ('A', 'AB')
    """
    more, last = divmod(index, 26)
    return (column_letter(more - 1) if more else "") + chr(ord("A") + last)


def lines_of(text: str) -> list[str]:
    """The lines up to the last that holds anything. Spreadsheets pad theirs with separators."""
    end = len(text.rstrip(f"{SEPARATORS} \r\n"))
    lines = re.split(r"\r\n|\r|\n", text[:end], maxsplit=MAX_ROWS)
    if len(lines) > MAX_ROWS:
        raise Malformed(TOO_BIG)
    lines[-1] += re.split(r"[\r\n]", text[end:], maxsplit=1)[0]
    return lines


def text_rows(lines: Sequence[str], separator: str, first: int = 1) -> Iterator[Row]:
    """The rows that hold anything, numbered by their lines from `first`."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    while (at := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > at + 1 or lines[at].count('"') % 2:
                raise Malformed(f"Row {first + at} has an unclosed quotation mark.") from None
            # The quotation marks are part of a name, as in: "Mad" Dogs, Goliath
            cells = lines[at].split(separator)
        if row := row_of(first + at, cells):
            yield row


def row_of(number: int, values: Iterable[str]) -> Row | None:
    """A row of tidied cells, or None if it is empty or only draws a line."""
    cells = list(values)
    if any(cells[MAX_COLUMNS:]):
        raise Malformed(TOO_BIG)
    cells = [cell and tidy(cell) for cell in cells[:MAX_COLUMNS]]
    return None if all(_RULE.fullmatch(cell) for cell in set(cells)) else Row(number, cells)
