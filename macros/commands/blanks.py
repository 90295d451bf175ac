"""Fills in the `@BLANKS@` of the files that a book starts with."""

import json
import re
from pathlib import Path

from macros.problems import SetupError
from rules_engine.words import listed

_PACKAGE = Path(__file__).parent.parent
STARTER, STARTER_FROM = _PACKAGE / "starter", _PACKAGE / "starter_from"
KITS = _PACKAGE / "kits"


def filled(template: Path, **blanks: str) -> str:
    """A template's text. A blank in quotation marks is written as YAML needs it to be."""
    blanks["look"] = (_PACKAGE / "templates/look.yml").read_text("utf-8").rstrip()

    def value(blank: re.Match[str]) -> str:
        text = blanks[blank[2].lower()]
        return json.dumps(text, ensure_ascii=False) if blank[1] else text

    return re.sub(r'("?)@([A-Z]+)@\1', value, template.read_text("utf-8"))


def require_absent(paths: list[Path]) -> None:
    """Refuse to go on if any of these is there, or a file has the name of its folder."""
    taken = [path for path in paths if path.exists() or path.is_symlink()]
    taken += sorted({folder for path in paths for folder in path.parents if folder.is_file()})
    if taken:
        raise SetupError(f"Nothing was written, because it would overwrite {listed(taken)}.")


def create(files: dict[Path, str]) -> None:
    """Write files that are not there yet."""
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
