"""Rows of cells, from separated text or from a workbook."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Final
from zipfile import ZipFile

from msgspec import Struct
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from arbitrator.engine.refusal import Malformed

from .files import unzipped
from .values import tidy

SEPARATORS: Final = "\t;,|"
MAX_ROWS: Final = 5000
MAX_COLUMNS: Final = 200

_RULE: Final = re.compile(r"```\w*|:?[-=_]{3,}:?|")
_TOO_BIG: Final = f"A sign-up sheet has at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."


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
        raise Malformed(_TOO_BIG)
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
        if row := _row(first + at, cells):
            yield row


def workbook_sheets(data: bytes) -> Iterator[list[Row]]:
    """The rows of each visible sheet of an XLSX workbook."""
    files = unzipped(data)
    if "xl/workbook.xml" not in files:
        raise Malformed("This is not a sign-up sheet. Save it as XLSX or CSV.")
    try:
        workbook = CalamineWorkbook.from_filelike(_checked(files))
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                rows = (_row(n, map(_cell_text, values[n - 1])) for n in range(1, len(values) + 1))
                yield [row for row in rows if row]
    except CalamineError:
        raise Malformed("The workbook is damaged. Save it again as XLSX or CSV.") from None


def _checked(files: dict[str, bytes]) -> BytesIO:
    """The workbook packed again, once it is known that no value lies far out on a sheet.

    Calamine lays a sheet out in full, so one value in the far corner would fill the memory.
    """
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            for cell in re.finditer(rb"""\sr=["']([A-Za-z]+)(\d{1,9})["'][^<>]*(?<!/)>""", content):
                column = cell[1].decode().upper()
                last = column_letter(MAX_COLUMNS - 1)
                if int(cell[2]) > MAX_ROWS or (len(column), column) > (len(last), last):
                    raise Malformed(_TOO_BIG)
            archive.writestr(name, content)
    packed.seek(0)
    return packed


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value))  # An error cell shows as it does in the sheet.


def _row(number: int, values: Iterable[str]) -> Row | None:
    """None for a row that is empty, or only draws a line."""
    cells = list(values)
    if any(cells[MAX_COLUMNS:]):
        raise Malformed(_TOO_BIG)
    cells = [cell and tidy(cell) for cell in cells[:MAX_COLUMNS]]
    return None if all(_RULE.fullmatch(cell) for cell in set(cells)) else Row(number, cells)
