"""`rollbook new` starts a book from the files in `starter`."""

import re
from argparse import Namespace
from pathlib import Path

from macros.commands.pin import carried, carry
from macros.problems import SetupError
from rules_engine.words import listed, slug

_STARTER = Path(__file__).parent.parent / "starter"


def new(arguments: Namespace) -> int:
    """Start a book. No file that exists is ever overwritten."""
    folder: Path = arguments.folder
    name = folder.resolve().name
    title = " ".join(re.findall(r"[^\W_]+", name)).title() or "My Game"
    blanks = {"@TITLE@": title, "@ID@": slug(name) or "my-game", "@ROLLBOOK@": carried()}
    # Packaging tools skip files whose names start with a dot, so the starter spells it out.
    files = {
        folder / path.relative_to(_STARTER).as_posix().replace("dot-", "."): path
        for path in sorted(_STARTER.rglob("*"))
        if path.is_file()
    }
    wanted = [*files, folder / carried()]
    if taken := [path for path in wanted if path.exists() or path.is_symlink()]:
        raise SetupError(f"Nothing was written, because it would overwrite {listed(taken)}.")
    for target, source in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8") as file:
            file.write(
                re.sub("|".join(blanks), lambda blank: blanks[blank[0]], source.read_text("utf-8"))
            )
    carry(folder)
    print(f"Started “{title}” in {folder.resolve()}. To see it, run `mkdocs serve` there.")
    return 0
