"""A cache of drawn text. After a move, every phone in the club asks for the same map."""

from collections.abc import Callable
from threading import Lock
from typing import Any, Final, TypeVar

import msgspec
from cachetools import LRUCache

Drawn = TypeVar("Drawn", bound=str | bytes)

_CHARACTERS_KEPT: Final = 3_000_000
_LARGEST: Final = 200_000

_kept: LRUCache[tuple[object, bytes, tuple[type, ...]], tuple[Any, int]] = LRUCache(
    _CHARACTERS_KEPT, lambda kept: kept[1]
)
_lock = Lock()


def memoized(draw: Callable[..., Drawn]) -> Callable[..., Drawn]:
    """A macro or a function that remembers what it drew for the same values.

    All of its arguments go into the key, and in place of a page it is handed only the page's
    `CampaignContext`. So it can never show anything stale, or anything that its caller may not see.
    """

    def remembering(first: Any, *rest: Any, **named: Any) -> Drawn:
        arguments = (getattr(first, "context", first), *rest)
        key = (draw, *_frozen((arguments, named)))
        with _lock:
            kept = _kept.get(key)
        drawn: Drawn = kept[0] if kept else draw(*arguments, **named)
        if not kept and (size := len(drawn) + len(key[1])) <= _LARGEST:
            with _lock:
                _kept[key] = (drawn, size)
        return drawn

    return remembering


def _frozen(values: object) -> tuple[bytes, tuple[type, ...]]:
    """Plain values as a key: their bytes, and the classes among them, such as a form's command."""
    classes: list[type] = []

    def plain(value: object) -> object:
        if isinstance(value, type):
            classes.append(value)
            return value.__name__
        if isinstance(value, str | complex | Exception):
            return repr(value)
        raise TypeError(f"A memoized function takes plain values, not a {type(value).__name__}.")

    return msgspec.msgpack.encode(values, enc_hook=plain), tuple(classes)
