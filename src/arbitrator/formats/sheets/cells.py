"""What one cell of a sign-up sheet holds."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from arbitrator.engine.limits import MAX_FIGURE, MAX_NAME
from arbitrator.engine.refusal import Malformed

from ..reading.values import shortened, whole_number
from .headings import FIGURES


def cell_value(key: str, cell: str, place: str) -> str | int:
    """The cell as a value for its column. A refusal names its `place`."""
    if key in FIGURES:
        number = whole_number(cell)
        if number is None or number > MAX_FIGURE:
            wanted = f"a whole number from 0 to {MAX_FIGURE:,}"
            raise Malformed(f"{place}: “{shortened(cell)}” is not {wanted}.")
        return number
    if key != "link" and len(cell) > MAX_NAME:
        raise Malformed(f"{place}: at most {MAX_NAME} characters are allowed.")
    if key in ("faction", "allegiance") and whole_number(cell) is not None:
        raise Malformed(f"{place}: “{cell}” is a number. Is a cell missing from the row?")
    if key == "allegiance":
        return "-".join(re.findall(r"[^\W_]+", normalize("NFKC", cell).casefold()))
    return cell


def is_split(pair: Sequence[str]) -> bool:
    """Whether two cells are the halves of a figure such as 1,250."""
    return bool(re.fullmatch(r"[1-9]\d?,\d{3}(\D.*)?", ",".join(pair)))
