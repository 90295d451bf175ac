"""Reports the progress of slow work, so that a page can show a bar."""

from __future__ import annotations

from collections.abc import Callable

__all__ = ["report"]

_listeners: list[Callable[[float], object]] = []


def listen(listener: Callable[[float], object] | None) -> None:
    """Send every later report to this listener alone, or to nobody."""
    _listeners[:] = [listener] if listener else []


def report(done: int, total: int) -> None:
    """Say that `done` of `total` steps are finished."""
    for listener in _listeners:
        listener(done / total)
