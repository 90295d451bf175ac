"""Remembers the results of work under keys that stand for all that the work depends on."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules_engine.language import remembered

T = TypeVar("T")


@dataclass(frozen=True)
class _Job(Generic[T]):
    key: Hashable
    work: Callable[[], T] = field(compare=False)


class ByValue(Generic[T]):
    """So many of the latest results, for each language."""

    def __init__(self, size: int) -> None:
        self._done: Callable[[_Job[T]], T] = remembered(size)(lambda job: job.work())

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of some work, which is done unless that of an equal key is at hand."""
        return self._done(_Job(key, work))
