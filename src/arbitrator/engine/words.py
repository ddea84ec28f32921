"""Small helpers for writing sentences."""

import re
from collections.abc import Iterable
from datetime import date


def listed(items: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["Alpha", "Beta", "Delta"])
    'Alpha, Beta and Delta'
    """
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "battle"), counted(3, "territory", "territories")
    ('1 battle', '3 territories')
    """
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def capitalised(words: str) -> str:
    """
    >>> capitalised("enemies Out of Action")
    'Enemies Out of Action'
    """
    return words[:1].upper() + words[1:]


def day(when: date) -> str:
    """
    >>> day(date(2027, 1, 4))
    'Mon 4 Jan'
    """
    return f"{when:%a} {when.day} {when:%b}"


def snake_case(name: str) -> str:
    """
    >>> snake_case("IssueChallenge")
    'issue_challenge'
    """
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
