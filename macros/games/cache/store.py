"""The file that holds a book's results between builds. Any fault in it only empties it."""

from __future__ import annotations

import hashlib
import io
import os
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from macros.runtime.fetch import cache_folder, write_whole
from rules_engine.views import Part

_FORMAT = b"rollbook results 1\n"
_MOST_BOOKS = 200
_PLAIN = ("fractions.Fraction", "rules_engine.dice.distribution.Distribution")


class Entry(NamedTuple):
    """A packed result, and the digest of each file that had been read when it was worked out."""

    packed: bytes
    files: dict[str, str]


class _Unpickler(pickle.Unpickler):
    """Makes only plain values and views. A copy of anything else might not do for the original."""

    def find_class(self, module: str, name: str) -> type:
        if module.partition(".")[0] in ("rules_engine", "fractions"):
            kind = super().find_class(module, name)
            is_view = module.startswith("rules_engine.views.") or issubclass(kind, Part)
            if isinstance(kind, type) and (is_view or f"{module}.{name}" in _PLAIN):
                return kind
        raise pickle.UnpicklingError(f"{module}.{name} is not kept.")


def packed(value: object) -> bytes:
    """A value as bytes, which do not depend on which of its equal parts are one object."""
    pickler = pickle.Pickler(buffer := io.BytesIO(), 5)
    pickler.fast = True
    pickler.dump(value)
    return buffer.getvalue()


def unpacked(data: bytes) -> Any:
    """A new copy of a value."""
    return _Unpickler(io.BytesIO(data)).load()


def results_folder() -> Path:
    """Where every book's results are."""
    return cache_folder() / "results"


class Store:
    """One book's entries. Those that a whole build does not ask for are dropped."""

    def __init__(self, root: Path) -> None:
        name = hashlib.sha256(os.fsencode(root.absolute())).hexdigest()[:32]
        self.path = results_folder() / name
        self._old = self._read()
        self._used: dict[bytes, Entry] = {}

    def get(self, key: bytes) -> Entry | None:
        """An entry from this build or the last."""
        if key in self._old:
            self._used.setdefault(key, self._old[key])
        return self._used.get(key)

    def put(self, key: bytes, entry: Entry) -> None:
        """Add an entry, or replace one."""
        self._used[key] = entry

    def write(self, *, is_whole: bool) -> None:
        """Keep the entries for the next build, and forget the books built longest ago."""
        entries = self._used if is_whole else self._old | self._used
        with suppress(OSError):
            if entries == self._old:
                os.utime(self.path)
                return
            body = pickle.dumps({key: tuple(entry) for key, entry in entries.items()})
            write_whole(self.path, _FORMAT + hashlib.sha256(body).digest() + body)
            # The cache's folder is the user's choice, so not all that is in it need be ours.
            stores = self.path.parent.glob("[0-9a-f]" * len(self.path.name))
            for other in sorted(stores, key=os.path.getmtime)[:-_MOST_BOOKS]:
                other.unlink()

    def _read(self) -> dict[bytes, Entry]:
        with suppress(Exception):
            data = self.path.read_bytes()
            body = data[len(_FORMAT) + hashlib.sha256().digest_size :]
            if data.startswith(_FORMAT + hashlib.sha256(body).digest()):
                return {key: Entry(*entry) for key, entry in unpacked(body).items()}
        return {}
