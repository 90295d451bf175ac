"""`rollbook new` starts a book from the files in `starter`."""

import re
from argparse import Namespace
from pathlib import Path

from macros.commands.blanks import STARTER, create, filled, require_absent
from macros.commands.pin import carried, carry
from macros.problems import SetupError
from rules_engine.words import slug


def new(arguments: Namespace) -> int:
    """Start a book, or make a folder of pages ready to deploy. No file is ever overwritten."""
    if arguments.pages:
        # Imported here, so that rolling dice does not wait for MkDocs.
        from macros.commands.new_from import new_from

        return new_from(arguments)
    if arguments.dialect:
        raise SetupError("--dialect is for pages that you already have, so it needs --from.")
    folder: Path = arguments.folder
    name = folder.resolve().name
    title = " ".join(re.findall(r"[^\W_]+", name)).title() or "My Game"
    blanks = {"title": title, "id": slug(name) or "my-game", "rollbook": carried()}
    # Packaging tools skip files whose names start with a dot, so the starter spells it out.
    files = {
        folder / path.relative_to(STARTER).as_posix().replace("dot-", "."): filled(path, **blanks)
        for path in sorted(STARTER.rglob("*"))
        if path.is_file()
    }
    require_absent([*files, folder / carried()])
    create(files)
    carry(folder)
    print(f"Started “{title}” in {folder.resolve()}. To see it, run `rollbook serve` there.")
    return 0
