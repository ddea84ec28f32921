"""Changed copies of the mappings in a state, which is never changed in place."""

from collections.abc import Mapping
from typing import TypeVar

from rpds import HashTrieMap

K = TypeVar("K")
V = TypeVar("V")


def inserted(mapping: Mapping[K, V], key: K, value: V) -> Mapping[K, V]:
    """A persistent mapping with one more item. The others are shared, not copied."""
    return HashTrieMap.convert(mapping).insert(key, value)


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    rest = dict(mapping)
    rest.pop(key, None)
    return rest
