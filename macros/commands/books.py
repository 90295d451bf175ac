"""The commands for a book's author: `build`, `check`, `publish`, `pdf` and `schema`."""

import os
import sys
import tempfile
from argparse import Namespace
from importlib import metadata
from pathlib import Path

from macros.commands import pin
from macros.commands.loading import built, report_on, require_book
from macros.problems import Level, SetupError
from rules_engine.words import counted

# The version in the `zensical` extra.
ZENSICAL = "0.1.6"


def build(arguments: Namespace) -> int:
    """Build a book's site, with MkDocs or with Zensical."""
    require_book(arguments.config_file)
    if arguments.builder == "mkdocs":
        from macros.hosts.mkdocs.building import build_book
    else:
        _require_zensical()
        from macros.hosts.zensical.host import build_book
    site = arguments.site_dir and arguments.site_dir.absolute()
    # An author's modules must leave no `__pycache__` in the book's folder.
    writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return 0 if build_book(arguments.config_file, site, strict=arguments.strict) else 1
    finally:
        sys.dont_write_bytecode = writing


def check(arguments: Namespace) -> int:
    """Report every problem of a book, as file:line: message."""
    report = report_on(arguments.config_file)
    faults = [problem for problem in report.problems if problem.level > Level.NOTE]
    for note in (problem for problem in report.problems if problem.level is Level.NOTE):
        print(note._replace(message=f"Note: {note.message}"), file=sys.stderr)
    for line in sorted([*faults, *(report.book.tables() if arguments.tables else ())]):
        print(line)
    print(f"{counted(len(faults), 'problem')}.", file=sys.stderr)
    return 1 if faults else 0


def publish(arguments: Namespace) -> int:
    """Add a book's addresses and saves to the list of those that must keep working."""
    from macros.book.addresses import listed_in

    book = built(arguments.config_file).book
    listing, addresses, saves = (
        book.index.published,
        book.index.addresses.public,
        book.index.saves.records(),
    )
    known = listed_in(listing)
    added = counted(len(addresses - known), "address", "addresses")
    if new := {each.save for each in saves} - {each.save for each in listing.saves}:
        added += f" and {counted(len(new), 'save')}"
    listing.write(known | addresses, saves, book.id)
    print(f"Added {added} to {os.path.relpath(listing.path)}.")
    if advice := pin.advice(arguments.config_file.parent):
        print(f"Note: {advice}", file=sys.stderr)
    return 0


def pdf(arguments: Namespace) -> int:
    """Write a PDF for each game of a book, or one for all of it."""
    try:
        from macros.hosts.printing import ThemedPages
        from macros.site.pdf import write_pdfs
    except ImportError as error:
        raise SetupError("PDFs need more packages: pip install playwright pypdf") from error
    with tempfile.TemporaryDirectory() as site:
        report = built(arguments.config_file, Path(site))
        pages, out, paper = ThemedPages(Path(site)), arguments.out, arguments.paper
        for path in write_pdfs(pages, report, out, paper, whole=arguments.whole):
            print(path)
    return 0


def schema(arguments: Namespace) -> int:
    """Print the JSON Schema of a kind of YAML file, for an editor."""
    from macros.data.described import SCHEMAS

    print((SCHEMAS / f"{arguments.format}.schema.json").read_text(encoding="utf-8"), end="")
    return 0


def _require_zensical() -> None:
    try:
        found = metadata.version("zensical")
    except metadata.PackageNotFoundError:
        found = None
    if found != ZENSICAL:
        trouble = f"This needs Zensical {ZENSICAL}, not {found}" if found else "This needs Zensical"
        raise SetupError(f"{trouble}: pip install zensical=={ZENSICAL}")
