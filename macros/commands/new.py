"""`rollbook new` starts a book from the files in `starter`, and those of any kit."""

import re
from argparse import Namespace
from pathlib import Path

from macros.commands.blanks import STARTER, create, filled, require_absent
from macros.commands.kits import kit_called, title_of
from macros.commands.pin import carried, carry
from macros.problems import SetupError
from rules_engine.words import slug


def new(arguments: Namespace) -> int:
    """Start a book, or make a folder of pages ready to deploy. No file is ever overwritten."""
    if arguments.pages and arguments.kit is not None:
        raise SetupError("--kit starts a new game, so it cannot go with --from. Name a new folder.")
    if arguments.pages:
        # Imported here, so that rolling dice does not wait for MkDocs.
        from macros.commands.new_from import new_from

        return new_from(arguments)
    if arguments.dialect:
        raise SetupError("--dialect is for pages that you already have, so it needs --from.")
    folder: Path = arguments.folder
    kit = None if arguments.kit is None else kit_called(arguments.kit)
    name = folder.resolve().name
    title = title_of(kit) if kit else " ".join(re.findall(r"[^\W_]+", name)).title() or "My Game"
    blanks = {"title": title, "id": slug(name) or "my-game", "rollbook": carried()}
    texts = _texts(STARTER, blanks)
    if kit:
        texts = _with_kit(texts, _texts(kit, blanks))
    files = {folder / path: text for path, text in texts.items()}
    require_absent([*files, folder / carried()])
    create(files)
    carry(folder)
    print(f"Started “{title}” in {folder.resolve()}. To see it, run `rollbook serve` there.")
    return 0


def _texts(source: Path, blanks: dict[str, str]) -> dict[str, str]:
    # Packaging tools skip files whose names start with a dot, so the starter spells it out.
    return {
        path.relative_to(source).as_posix().replace("dot-", "."): filled(path, **blanks)
        for path in sorted(source.rglob("*"))
        if path.is_file()
    }


def _with_kit(starter: dict[str, str], kit: dict[str, str]) -> dict[str, str]:
    """A kit's pages replace the starter's, and its `mkdocs.yml` carries on from the starter's."""
    plumbing = {path: text for path, text in starter.items() if not path.startswith("docs/")}
    return plumbing | {path: plumbing.get(path, "") + text for path, text in kit.items()}
