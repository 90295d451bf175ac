"""Finds the vault of Obsidian's that a folder belongs to."""

from pathlib import Path

# The folder of settings at the top of every vault.
VAULT = ".obsidian"


def vault_of(folder: Path) -> Path | None:
    """The vault that a folder is, or is in."""
    return next((each for each in (folder, *folder.parents) if (each / VAULT).is_dir()), None)
