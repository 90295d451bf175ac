"""Notices the files and folders that an author's code reads, through Python's audit events."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

_READS = frozenset({"open", "os.listdir", "os.scandir"})
_BEYOND = frozenset({"sqlite3.connect", "socket.connect", "subprocess.Popen", "os.system"})


@dataclass
class Reading:
    """All that some code has read. It may have remembered a file, so none is ever struck off.

    Attributes:
        files: The digest of each, when it was first read.
        is_known: Whether it has done nothing else, such as write a file or query a database.
    """

    files: dict[str, str] = field(default_factory=dict)
    is_known: bool = True


_current: ContextVar[Reading | None] = ContextVar("reading", default=None)


def digest_of(name: str) -> str:
    """Tells a file's contents, or a folder's names, from any others. It is empty for neither."""
    path = Path(name)
    with noting(None):
        try:
            data = ascii(sorted(os.listdir(path))).encode() if path.is_dir() else path.read_bytes()
        except (OSError, ValueError):
            return ""
    return hashlib.sha256(data).hexdigest()


@contextmanager
def noting(reading: Reading | None) -> Iterator[None]:
    """Add to a reading whatever this thread reads meanwhile."""
    if reading:
        _listen()
    token = _current.set(reading)
    try:
        yield
    finally:
        _current.reset(token)


@cache
def _listen() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, given: tuple[Any, ...]) -> None:
    if (event not in _READS and event not in _BEYOND) or not (reading := _current.get()):
        return
    # Modules are covered as code, and a folder is listed for every import.
    if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
        return
    if event in _BEYOND or (event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR)):
        reading.is_known = False
    elif not isinstance(given[0], int):
        name = os.path.abspath(os.fsdecode(given[0] or "."))
        # A device or a pipe would be used up by a look at it.
        if os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name)):
            reading.is_known = False
        elif name not in reading.files:
            reading.files[name] = digest_of(name)
