"""`rollbook diff` compares a book with one of its git revisions."""

import sys
from argparse import Namespace

from macros.commands.loading import require_book


def diff(arguments: Namespace) -> int:
    """Show the chances, stats, rows, examples and addresses that differ from a git revision's."""
    # Imported here, so that rolling dice does not wait for them.
    from macros.diff.building import both_built
    from macros.diff.built_pages import read_sites
    from macros.diff.comparing import compare
    from macros.diff.report import as_json, as_markdown

    config, revision = require_book(arguments.config_file), arguments.revision.strip()
    if sys.stderr.isatty():
        print("Building both versions of the book…", file=sys.stderr)
    with both_built(config, revision) as (commit, before, after):
        changes = compare(*read_sites(before, after))
    changes.is_new = before is None
    print((as_json if arguments.json else as_markdown)(changes, revision, commit))
    return 0
