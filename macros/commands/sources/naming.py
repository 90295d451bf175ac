"""Works out which source a command's arguments name."""

import os
import shlex
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from macros.book.left_out import is_markdown
from macros.book.settings import option_fault
from macros.commands.loading import config_in, require_book
from macros.commands.sources.bare_folder import BareFolder
from macros.commands.sources.single_file import SingleFile
from macros.commands.sources.source import Source
from macros.problems import SetupError


@contextmanager
def source_of(arguments: Namespace, *, has_id: bool = True) -> Iterator[Source]:
    """The source, for as long as a command needs it. See `BareFolder` for `has_id`."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    # An author's modules must leave no `__pycache__` in the book's folder.
    writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with tempfile.TemporaryDirectory() as scratch:
            yield _source(arguments, Path(scratch).resolve(), has_id=has_id)
    finally:
        sys.dont_write_bytecode = writing


def dialect_in(arguments: Namespace) -> str:
    """The one that `--dialect` names, if any."""
    if fault := option_fault("dialect", arguments.dialect):
        raise SetupError(fault)
    return str(arguments.dialect).lower()


def command_for(name: str, *words: object) -> str:
    """A command as its reader would type it."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["rollbook", name, *map(str, words)])


def check_for(arguments: Namespace) -> str:
    """The command that lists every problem of the same source."""
    words: list[object] = []
    if arguments.folder:
        words.append(arguments.folder)
    elif arguments.config_file != config_in(Path()):
        words += "-f", arguments.config_file
    if arguments.dialect:
        words += "--dialect", arguments.dialect
    return command_for("check", *words)


def _source(arguments: Namespace, scratch: Path, *, has_id: bool) -> Source:
    path: Path | None = arguments.folder
    dialect = dialect_in(arguments)
    if path is None:
        config = require_book(arguments.config_file, f"rollbook {arguments.command} .")
    elif not path.exists():
        raise SetupError(f"There is no folder or file called {path}.")
    elif path.is_dir():
        if not (config := config_in(path)).is_file():
            return BareFolder(path.resolve(), dialect, has_id=has_id)
    elif is_markdown(path.name):
        return SingleFile(path.parent.resolve() / path.name, scratch, dialect, has_id=has_id)
    elif path.suffix in (".yml", ".yaml"):
        config = path
    else:
        raise SetupError(f"{path} is neither a folder nor a Markdown file.")
    if dialect:
        raise SetupError(f"This book has {config}, so write `dialect: {dialect}` there instead.")
    return Source(config)
