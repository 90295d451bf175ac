"""Writes a file whole or not at all."""

import os
import shutil
from pathlib import Path


def write_over(path: Path, data: bytes, mode: int = 0) -> None:
    """A full disk or Ctrl+C leaves the old file. Links stay, as does the mode if none is given."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        partial.touch(mode or 0o666)
        partial.write_bytes(data)
        if mode:
            partial.chmod(mode)
        elif path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
