"""Sign-up sheets: a row a player, as CSV, TSV, XLSX, or text that is typed or pasted."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice, pairwise
from typing import Any, Final

from msgspec import Struct

from arbitrator.engine.input.names import folded
from arbitrator.engine.limits import MAX_SEATS, MAX_UPLOAD
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.ruleset import RuleSet

from ..reading.files import NOT_TEXT, check_size, decode
from ..reading.grids import SEPARATORS, Row, column_letter, lines_of, text_rows
from ..reading.values import shortened
from ..reading.workbooks import is_workbook, workbook_sheets
from .cells import cell_value, is_split
from .headings import FIGURES, likely_meant, meanings
from .typed_lists import TypedList

_HEADER_WITHIN: Final = 30
_NO_HEADER: Final = (
    "No header row was found. A sign-up sheet needs a column headed Gang, Army or Player."
)
_SEVERAL_SHEETS: Final = "Several sheets list players. Only the one with most columns was read."
_UNKNOWN: Final = re.compile(r"[-–—?]+|n/?a|tb[acd]|unknown", re.IGNORECASE)
_YES_OR_NO: Final = re.compile(r"y|n|yes|no|true|false", re.IGNORECASE)
_SUMMARY: Final = re.compile(r"((grand |sub)?totals?|sum|average)(:( ?\d.*)?)?", re.IGNORECASE)
_KEPT_AS_TEXT: Final = re.compile(r"^'(?=[=+\-@]|[\d,.]+$)")


class Sheet(Struct, frozen=True):
    players: list[dict[str, Any]]
    """Each has a `name`, and whichever other keys its row gives."""
    warnings: list[str]

    @property
    def columns(self) -> list[str]:
        """Every key that some player has."""
        return list(dict.fromkeys(key for player in self.players for key in player))

    def in_full(self) -> "Sheet":
        """The sheet for programs: every player has a faction and a rating, if only None."""
        blank = dict.fromkeys(("name", "faction", "rating"))
        return Sheet([blank | player for player in self.players], self.warnings)

    def as_text(self) -> str:
        """Text that `read_pasted` reads as the same players."""
        # A name that is alone on its line is taken whole only in quotation marks.
        quoting: Final = csv.QUOTE_ALL if len(self.columns) == 1 else csv.QUOTE_MINIMAL
        text = StringIO()
        writer = csv.DictWriter(text, self.columns, lineterminator="\n", quoting=quoting)
        writer.writerow({key: key.capitalize() for key in self.columns})
        writer.writerows(self.players)
        return text.getvalue()

    def players_for(self, rules: RuleSet[Any]) -> list[dict[str, Any]]:
        """The players, without the columns that this game has no use for."""
        asked = rules.join.__struct_fields__
        return [{key: row[key] for key in row if key in asked} for row in self.players]


class _Header(Struct, frozen=True):
    row: Row
    keys: Mapping[int, str]

    def place(self, row: Row, column: int) -> str:
        return f"Row {row.number}, column {column_letter(column)} ({self.row.cells[column]})"


def read_sheet(data: bytes) -> Sheet:
    """The players in a file. It needs a header, or any text would pass for a list of gangs."""
    check_size(data)
    if not is_workbook(data):
        text, warnings = decode(data)
        sheet = _read_text(text, typed=None)
        return Sheet(sheet.players, [*warnings, *sheet.warnings])
    found = [(header, rows) for rows in workbook_sheets(data) if (header := _header_in(rows))]
    if not found:
        raise Malformed(_NO_HEADER)
    found.sort(key=lambda each: (each[1][-1] is each[0].row, -len(each[0].keys)))
    header, rows = found[0]
    sheet = _read_table(header, rows)
    if len(found) > 1:
        sheet.warnings.append(_SEVERAL_SHEETS)
    return sheet


def read_pasted(text: str, rules: RuleSet[Any] | None = None) -> Sheet:
    """Rows from a spreadsheet, or one gang a line. Blank text lists nobody.

    The game, if it is known, decides what else a line may give.

    >>> read_pasted("Iron Saints, Goliath, 1,050\\nNight Shift").players
    [{'name': 'Iron Saints', 'faction': 'Goliath', 'rating': 1050}, {'name': 'Night Shift'}]
    """
    if len(text) > MAX_UPLOAD:
        raise Malformed(f"The list is longer than {MAX_UPLOAD:,} characters.")
    return _read_text(text, TypedList(rules)) if text.strip() else Sheet([], [])


def _read_text(text: str, typed: TypedList | None) -> Sheet:
    """The players in separated text. It may lack a header only if `typed` is given."""
    lines = lines_of(text)
    headers = {}
    for separator in SEPARATORS:
        if header := _header_in(_readable(text_rows(lines, separator))):
            headers[separator] = header
    if not headers:
        if not typed:
            raise Malformed(NOT_TEXT if "\0" in text else _NO_HEADER)
        return _collected(typed.players(lines, after=0), typed.warnings)
    separator, header = max(headers.items(), key=lambda h: (len(h[1].keys), len(h[1].row.cells)))
    if typed and len(header.row.cells) == 1:
        return _collected(typed.players(lines, after=header.row.number), typed.warnings)
    rows = text_rows(lines, separator)
    return _read_table(header, (_aligned(row, header, separator) for row in rows))


def _readable(rows: Iterator[Row]) -> Iterator[Row]:
    """The rows up to the first fault, which may only mean that the separator is another."""
    with suppress(Malformed):
        yield from rows


def _header_in(rows: Iterable[Row]) -> _Header | None:
    """The row near the top that names the most columns. Whatever is above it is a title."""
    headers = (_Header(row, meanings(row.cells)) for row in islice(rows, _HEADER_WITHIN))
    naming = [header for header in headers if {"name", "player"} & set(header.keys.values())]
    return max(naming, key=lambda header: len(set(header.keys.values())), default=None)


def _aligned(row: Row, header: _Header, separator: str) -> Row:
    """The row with a cell for each heading, where a comma in `1,250` has split one in two."""
    cells, headings = list(row.cells), header.row.cells
    if row.number <= header.row.number or separator == "\t":
        return row
    for column in (column for column, key in header.keys.items() if key in FIGURES):
        spare = len(cells) > len(headings) or not any(headings[column + 1 : column + 2])
        if separator == "," and spare and is_split(cells[column : column + 2]):
            cells[column : column + 2] = [",".join(cells[column : column + 2])]
    if any(cells[len(headings) :]):
        advice = f"Put quotation marks around any value that holds a “{separator}”."
        raise Malformed(f"Row {row.number} has more cells than the header. {advice}")
    return Row(row.number, cells)


def _read_table(header: _Header, rows: Iterable[Row]) -> Sheet:
    below = [row for row in rows if row.number > header.row.number]
    if len(header.keys) == 1 and len(meanings([row.filled[0] for row in below])) > 1:
        raise Malformed("The headings run down the side. Give each player a row, not a column.")
    warnings = list(_about_the_header(header))
    listed = [row for row in below if row.filled != header.row.filled and not _is_summary(row)]
    entries = _without_notes(listed, header, warnings)
    players = ((row, _player(row, header, warnings)) for row in entries)
    return _collected(((row, player) for row, player in players if player), warnings)


def _about_the_header(header: _Header) -> Iterator[str]:
    found = set(header.keys.values())
    if "name" not in found:
        yield "No column is headed Gang or Army, so each has its player's name."
    for column, heading in enumerate(header.row.cells):
        if column not in header.keys and (usual := likely_meant(heading, found)):
            place = header.place(header.row, column)
            yield f"{place} was not read. If it should be, head it {usual}."


def _is_summary(row: Row) -> bool:
    label, *rest = row.filled
    figures = all(re.fullmatch(r"[\d.,' ]+", cell) for cell in rest)
    return bool(_SUMMARY.fullmatch(label) and figures)


def _without_notes(rows: Sequence[Row], header: _Header, warnings: list[str]) -> Iterator[Row]:
    """The rows without footnotes and subheadings: lone cells set apart from fuller rows."""
    fuller = any(len(row.filled) > 1 for row in rows)
    gaps = [row.number - above.number for above, row in pairwise([header.row, *rows])]
    usual_gap = min(gaps, default=1)
    is_note = False
    for row, gap in zip(rows, gaps, strict=True):
        if is_note := fuller and len(row.filled) == 1 and (is_note or gap > usual_gap):
            warnings.append(
                f"Row {row.number}, “{shortened(row.filled[0])}”, was taken for a note. "
                "If it is a player, delete the empty row above it."
            )
        else:
            yield row


def _player(row: Row, header: _Header, warnings: list[str]) -> dict[str, Any]:
    player: dict[str, Any] = {}
    for column, key in header.keys.items():
        cell = _KEPT_AS_TEXT.sub("", row.cells[column]) if column < len(row.cells) else ""
        place = header.place(row, column)
        if not cell:
            continue
        if _UNKNOWN.fullmatch(cell):
            warnings.append(f"{place}: “{shortened(cell)}” was taken as not given.")
        elif key == "painted" and _YES_OR_NO.fullmatch(cell):
            warnings.append(f"{place}: “{cell}” is not a number of points, so it was left out.")
        elif player.setdefault(key, value := cell_value(key, cell, place)) != value:
            raise Malformed(f"{place}: an earlier column gives another {key}. Keep only one.")
        elif key == "rating" and len(cell) == 1 and is_split(row.cells[column : column + 2]):
            whole = ",".join(row.cells[column : column + 2])
            warnings.append(f"{place} was read as {cell}. For {shortened(whole)}, drop the comma.")
    if player and "name" not in player:
        if "player" not in player:
            raise Malformed(f"Row {row.number} names no gang, army or player.")
        if "name" in header.keys.values():
            warnings.append(f"Row {row.number} names no gang or army, so it has the player's name.")
    return {"name": player.get("player"), **player} if player else {}


def _collected(players: Iterable[tuple[Row, dict[str, Any]]], warnings: list[str]) -> Sheet:
    rows: dict[str, int] = {}
    collected = []
    for row, player in players:
        name = player["name"]
        if (first := rows.setdefault(folded(name), row.number)) != row.number:
            hint = "" if "faction" in player else " If that is a faction, head its column Faction."
            raise Malformed(f"Rows {first} and {row.number} are both called “{name}”.{hint}")
        if len(rows) > MAX_SEATS:
            raise Malformed(f"Row {row.number}: a campaign takes at most {MAX_SEATS} players.")
        collected.append(player)
    if not collected:
        raise Malformed("The sheet lists no players.")
    return Sheet(collected, warnings)
