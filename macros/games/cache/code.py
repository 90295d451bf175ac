"""What a game's results depend on besides their arguments: its code, and what that has read."""

from __future__ import annotations

import hashlib
import importlib
import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType

from macros.games.cache.reading import Reading, noting
from macros.games.cache.store import packed
from macros.runtime.sources import Bundle, bundle_of, engine_files, imports_in
from rules_engine import Dice

_GENERATOR = Path(__file__).parent.parent.parent
# Code that asks these can give another answer with no file changed.
_UNSTEADY = frozenset("datetime getpass locale os platform secrets sys time uuid".split())
_LOOKS_FOR_FILES = re.compile(rb"\.(?:exists|is_file|is_dir|stat|today)\(")


def digest(files: Mapping[str, bytes]) -> bytes:
    """Tells one set of files from any other."""
    return hashlib.sha256(packed(sorted(files.items()))).digest()


def _generator() -> dict[str, bytes]:
    paths = _GENERATOR.rglob("*.py")
    return {path.relative_to(_GENERATOR).as_posix(): path.read_bytes() for path in paths}


# Taken once, since `mkdocs serve` goes on running the code that it started with.
_CORE = digest(engine_files() | _generator() | {"": sys.version.encode()})


@dataclass
class Code:
    """The code of some games.

    Attributes:
        reading: What it has read, unless it is Rollbook's own, whose data is in its digest.
        tops: The top-level modules that come from outside Rollbook.
    """

    digest: bytes = _CORE
    reading: Reading | None = None
    tops: set[str] = field(default_factory=set)

    def add(self, bundle: Bundle) -> None:
        """Take in a bundle, and the shipped games that it uses."""
        used = (
            installed(each).digest for each in {".".join(n.split(".")[:3]) for n in bundle.uses}
        )
        parts = [self.digest, digest(bundle.files), *sorted(used)]
        self.digest = hashlib.sha256(b"".join(parts)).digest()
        if bundle.parent:
            return
        self.reading = self.reading or Reading()
        self.tops |= {name.partition("/")[0].removesuffix(".py") for name in bundle.files}
        sources = (source for name, source in bundle.files.items() if name.endswith(".py"))
        self.reading.is_known &= not any(map(_is_unsteady, sources))

    def state(self) -> bytes:
        """The values in its modules' own variables, which one call might leave for the next."""
        if not self.tops:
            return b""
        modules = [m for name, m in [*sys.modules.items()] if name.partition(".")[0] in self.tops]
        values = [_value(each) for module in modules for each in _variables(module)]
        return hashlib.sha256(packed([os.getcwd(), values])).digest()


@cache
def installed(module: str) -> Code:
    """The code of an installed game, which a process imports only once."""
    code = Code()
    if not module.startswith("rules_engine."):
        with noting(reading := Reading()):
            importlib.import_module(module)
        code.reading = reading
    if bundle := bundle_of(module, Path(__file__).parent):
        code.add(bundle)
    return code


def _is_unsteady(source: bytes) -> bool:
    modules = {module.partition(".")[0] for _, module in imports_in(source)}
    return bool(modules & _UNSTEADY or _LOOKS_FOR_FILES.search(source))


def _variables(module: ModuleType) -> Iterable[object]:
    # An author's own `macros.py` has the name of this package.
    if Path(getattr(module, "__file__", None) or "").is_relative_to(_GENERATOR):
        return []
    return [v for name, v in vars(module).items() if not name.startswith("__") and _can_change(v)]


def _can_change(value: object) -> bool:
    if type(value).__module__.startswith("rules_engine"):
        return isinstance(value, Dice)
    is_code = isinstance(value, FunctionType | ModuleType | type) or hasattr(value, "cache_info")
    return not is_code


def _value(value: object) -> object:
    try:
        return sorted(map(packed, value)) if isinstance(value, set | frozenset) else packed(value)
    except Exception:
        # What cannot be looked into may have changed.
        return os.urandom(16)
