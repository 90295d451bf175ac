"""Writes the files that an author keeps."""

from __future__ import annotations

import os
import shutil
from pathlib import Path


def write_over(path: Path, data: bytes) -> None:
    """Write a file, so that a full disk or Ctrl+C leaves the old one. Its mode and links stay."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(data)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
