"""Detects whether a big table has changed, so that its key need not be made again."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from operator import is_
from typing import Any

from rules_engine.dice.walking.namespaces import PLAIN


class Snapshot:
    """Lists, dicts, tuples and plain objects within one another, as they were.

    Attributes:
        key: Equal for those with the same layout and the same plain values.
        met: Each part by its id, with a name that tells it from the rest.
        others: All else that is in them, and the classes of the parts.
    """

    def __init__(self, table: Any, has_only_vars: Callable[[type], bool]) -> None:
        self._dicts: list[dict[Any, Any]] = []
        self._lists: list[list[Any]] = []
        parts, others = {id(table): (0, table)}, dict[int, tuple[int, Any]]()
        layout: list[Any] = []
        waiting = [table]
        for part in waiting:
            contents = [type(part), *self._contents(part)]
            layout.append(len(contents))
            for each in contents:
                kind = type(each)
                if kind in PLAIN:
                    layout.append(each)
                    continue
                is_tuple = isinstance(each, tuple) and not hasattr(each, "__dict__")
                is_part = is_tuple or kind is dict or kind is list or has_only_vars(kind)
                known = parts if is_part else others
                if is_part and id(each) not in parts:
                    waiting.append(each)
                layout.append((is_part, known.setdefault(id(each), (len(known), each))[0]))
        self.key = frozenset([tuple(layout)])
        self.met = {at: ((self.key, place), part) for at, (place, part) in parts.items()}
        self.others = [each for _, each in others.values()]
        self._held, self._sizes = [*self._now()], self._lengths()

    def stands(self) -> bool:
        """Whether every part still holds the same objects."""
        return self._lengths() == self._sizes and all(map(is_, self._now(), self._held))

    def _contents(self, part: Any) -> Any:
        if isinstance(part, tuple):
            return part
        if type(part) is list:
            self._lists.append(part)
            return part
        self._dicts.append(held := part if type(part) is dict else vars(part))
        return [*held, *held.values()]

    def _now(self) -> Any:
        return chain(*self._lists, *self._dicts, *map(dict.values, self._dicts))

    def _lengths(self) -> list[int]:
        return [*map(len, self._lists), *map(len, self._dicts)]
