"""Holds the site's JSON files that tools share, as the build or the worker hands them over."""

from __future__ import annotations

import json
from typing import Any

# A preview builds again and again in one process.
_MOST_KEPT = 32
_files: dict[str, Any] = {}


def hand_over(name: str, text: str) -> None:
    """Keep a JSON file, whose name changes whenever its contents do."""
    _files.pop(name, None)
    _files[name] = json.loads(text)
    for stale in list(_files)[:-_MOST_KEPT]:
        del _files[stale]


def contents(name: str) -> Any:
    """What a file holds, or None if it has not come."""
    return _files.get(name)
