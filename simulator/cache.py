"""The one kind of cache that the engine uses. What a cache holds can be made again, so it never changes a result."""

from __future__ import annotations

from typing import Any, Final, Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")
USUAL_LIMIT: Final = 100_000


class Budget:
    """How much a group of caches may hold between them. When it is spent, all of them are emptied."""

    def __init__(self, limit: int = USUAL_LIMIT) -> None:
        self.limit = limit
        self.spent = 0
        self._filled: list[dict[Any, Any]] = []

    def spend(self, entries: dict[Any, Any], size: int) -> None:
        """Make room for one more entry in a cache of this group."""
        if self.spent + size > self.limit:
            while self._filled:
                self._filled.pop().clear()
            self.spent = 0
        if not entries:
            self._filled.append(entries)
        self.spent += size


class Cache(Generic[K, V]):
    """A bounded cache, used as `cache.get(key) or cache.put(key, make())`."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self._entries: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        """What is kept under `key`, if anything."""
        return self._entries.get(key)

    def put(self, key: K, value: V, size: int = 1) -> V:
        """Keep a value, and give it back. `size` is what it takes of the budget."""
        self.budget.spend(self._entries, size)
        self._entries[key] = value
        return value
