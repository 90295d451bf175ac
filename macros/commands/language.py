"""`rollbook language` writes a catalogue of messages for an author to translate."""

import os
from argparse import Namespace

from macros.commands.loading import require_book
from macros.problems import SetupError
from macros.writing import write_over
from rules_engine import quoted


def language(arguments: Namespace) -> int:
    """Write a catalogue to translate or reword, or add new messages to one."""
    # Imported here, so that rolling dice does not wait for Babel.
    from macros.languages.editing import as_written, to_edit
    from macros.languages.registry import FOLDER, files_for
    from macros.languages.tags import tag_in

    config = require_book(arguments.config_file)
    if not (tag := tag_in(arguments.tag)):
        raise SetupError(f"{quoted(arguments.tag)} is not a language's tag, such as de or pt-BR.")
    folder = config.parent / FOLDER
    own = [path for path in files_for(tag, folder) if tag_in(path.stem) == tag]
    path = own[-1] if own else folder / f"{tag}.po"
    catalogue = to_edit(tag, path)
    written = as_written(catalogue)
    folder.mkdir(exist_ok=True)
    write_over(path, written)
    done = sum(1 for each in catalogue if each.id and any(each.string or ""))
    print(f"{os.path.relpath(path)} translates {done} of {len(catalogue)} messages.")
    return 0
