"""Finds the kit that `rollbook new --kit` names. Each is a small game in the folder `kits`."""

import re
from pathlib import Path

from macros.commands.blanks import KITS
from macros.problems import SetupError
from rules_engine import quoted

# Each kit's folder, with the other names that its family of games goes by.
_ALIASES = {
    "d20": ("1d20",),
    "pool": ("pools", "dicepool", "dicepools"),
    "moves": ("move", "2d6", "pbta"),
    "percentile": ("percent", "d100", "1d100", "d%"),
}
NAMES = ", ".join(_ALIASES)


def kit_called(name: str) -> Path:
    """A kit's folder, by any of its names. Capitals, spaces and hyphens do not matter."""
    for kit, aliases in _ALIASES.items():
        if re.sub(r"[\s_-]", "", name).lower() in (kit, *aliases):
            return KITS / kit
    raise SetupError(f"There is no kit called {quoted(name)}. Choose from {NAMES}.")


def title_of(kit: Path) -> str:
    """The name of a kit's game, which is the heading of its home page."""
    return (kit / "docs/index.md").read_text("utf-8").splitlines()[0].removeprefix("# ")
