"""Gives a result from an earlier build, if nothing that it came from has changed."""

from __future__ import annotations

import hashlib
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from macros.games.cache.code import Code
from macros.games.cache.reading import digest_of, noting
from macros.games.cache.store import Entry, Store, packed, unpacked
from rules_engine.tools import Game
from rules_engine.tools.tool import ADVICE

T = TypeVar("T")


class Results:
    """What the games of one book have worked out."""

    def __init__(self, root: Path) -> None:
        self.store = Store(root)
        self._digest_of = cache(digest_of)

    def recall(self, game: Game, code: Code, asked: object, work: Callable[[], T]) -> T:
        """The result of some work, which `asked` must tell from all other work of the game's."""
        state, key = code.state(), b""
        with suppress(Exception):
            key = hashlib.sha256(packed([code.digest, state, game.id, asked])).digest()
            entry = self.store.get(key)
            if entry and all(self._digest_of(name) == was for name, was in entry.files.items()):
                known: T
                known, advice = unpacked(entry.packed)
                ADVICE.update({kind: advice[n] for n, kind in _kinds(game) if n in advice})
                return known
        generator = code.reading and random.getstate()
        with _advice_given(game) as advice, noting(code.reading):
            value = work()
        # Work that leaves something behind must be done every time.
        is_pure = code.state() == state and (code.reading and random.getstate()) == generator
        if key and is_pure and (not code.reading or code.reading.is_known):
            with suppress(Exception):
                unpacked(data := packed([value, advice]))
                self.store.put(key, Entry(data, dict(code.reading.files) if code.reading else {}))
        return value


def _kinds(game: Game) -> list[tuple[int, type]]:
    return [(number, kind) for number, kind in enumerate(game.tools) if isinstance(kind, type)]


@contextmanager
def _advice_given(game: Game) -> Iterator[dict[int, str]]:
    """Collect the notes that some work leaves for a game's author, by the tool's number."""
    kinds, given = _kinds(game), dict[int, str]()
    earlier = {kind: ADVICE.pop(kind) for _, kind in kinds if kind in ADVICE}
    try:
        yield given
    finally:
        given |= {number: ADVICE[kind] for number, kind in kinds if kind in ADVICE}
        for kind, says in earlier.items():
            ADVICE.setdefault(kind, says)
