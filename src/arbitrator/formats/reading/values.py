"""Names and numbers as people and other programs write them."""

import re
from decimal import Decimal
from typing import Final
from unicodedata import normalize

from arbitrator.engine.limits import MAX_FIGURE, MAX_NAME
from arbitrator.engine.refusal import Malformed

Loose = str | int | float | None
"""A value in another tool's JSON, where numbers may be strings and names may be numbers."""

_INVISIBLE: Final = re.compile(r"\x1b\[[0-9;]*m|[\u200b\ufeff\ud800-\udfff]")
_SPACES: Final = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_UNIT: Final = re.compile(r"^¢ ?| ?(?:pts?|points?|credits?|creds?|cr|c|¢)\.?$")
_GROUPED: Final = re.compile(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?")
_PLAIN: Final = re.compile(r"\d+(?:[.,]\d+)?(?:e\+?\d{1,2})?")


def tidy(text: str) -> str:
    """One line with single spaces.

    >>> tidy(" Iron\\u00a0Saints\\n")
    'Iron Saints'
    """
    return _SPACES.sub(" ", _INVISIBLE.sub("", normalize("NFC", text))).strip()


def shortened(text: str) -> str:
    """Text cut to the length of a name."""
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1].rstrip() + "…"


def whole_number(text: str) -> int | None:
    """The number that `text` spells, if it is whole and there is only one way to read it.

    Figures are never fractions, so a mark before three digits separates thousands.

    >>> [whole_number(text) for text in ("1,250", "1.250", "1 250 pts", "1250.0", "1.25E+03")]
    [1250, 1250, 1250, 1250, 1250]
    >>> [whole_number(text) for text in ("12.5", "1,25", "990.000", "about 900")]
    [None, None, None, None]
    """
    if len(text) > 40:
        return None
    digits = _UNIT.sub("", normalize("NFKC", text).casefold())
    if re.fullmatch(r"\d{3}\.000", digits):
        return None
    if grouped := _GROUPED.fullmatch(digits):
        return int(grouped[1].replace(grouped[2], ""))
    if not _PLAIN.fullmatch(digits):
        return None
    number = Decimal(digits.replace(",", "."))
    return int(number) if number == number.to_integral_value() else None


def words(value: Loose) -> str:
    """A value as one tidy line, cut to a thousand characters. None is blank."""
    return "" if value is None else tidy(str(value)[:1000])


def figure(value: Loose, place: str) -> int | None:
    """A whole number, which may be negative, or None where the file leaves it blank."""
    if not (text := words(value)):
        return None
    number = whole_number(text.removeprefix("-"))
    if number is None or number > MAX_FIGURE:
        raise Malformed(f"{place}: “{shortened(text)}” is not a whole number up to {MAX_FIGURE:,}.")
    return -number if text.startswith("-") else number


def kept_figures(source: object, *names: str) -> dict[str, int]:
    """The named attributes that are not None, as a campaign keeps them: whole and not negative."""
    given = ((name, getattr(source, name)) for name in names)
    return {name: max(0, round(value)) for name, value in given if value is not None}


def with_ending(name: str, ending: str) -> str:
    """The name, cut short if it must be to make room for the ending."""
    return name[: MAX_NAME - len(ending)] + ending
