"""A three-way merge, for two people who have edited one pack at the same time."""

from typing import Any, Final

_ABSENT: Final = object()


def merged(was: Any, mine: Any, theirs: Any) -> Any:
    """`theirs`, with what differs between `was` and `mine`. Where both changed a value, mine wins.

    Tables are merged key by key, and lists of named rows name by name.

    >>> merged({"days": 7, "cap": 1}, {"days": 14, "cap": 1}, {"days": 7, "cap": 2})
    {'days': 14, 'cap': 2}
    >>> merged([{"name": "A"}], [{"name": "B"}], [{"name": "A"}, {"name": "C"}])
    [{'name': 'B'}, {'name': 'C'}]
    """
    if mine == was:
        return theirs
    if theirs == was:
        return mine
    versions = (was, mine, theirs)
    if all(isinstance(each, dict) for each in versions):
        return _by_key(*versions)
    if all(map(_has_named_rows, versions)):
        return list(_by_key(*({row["name"]: row for row in each} for each in versions)).values())
    return mine


def _by_key(was: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    values = {
        key: merged(was.get(key, _ABSENT), mine.get(key, _ABSENT), theirs.get(key, _ABSENT))
        for key in mine | theirs
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}


def _has_named_rows(rows: object) -> bool:
    if not isinstance(rows, list) or not all(isinstance(r, dict) and "name" in r for r in rows):
        return False
    return len({row["name"] for row in rows}) == len(rows)
