"""`rollbook serve` shows a book in a browser while its author writes it."""

import signal
from argparse import Namespace
from contextlib import suppress

from macros.hosts.log import BriefLog, Log
from macros.problems import SetupError


def serve(arguments: Namespace) -> int:
    """Show a book, a folder or a file in your browser, and follow your edits."""
    # Imported here, so that rolling dice does not wait for MkDocs.
    from macros.commands.sources.naming import check_for, source_of
    from macros.hosts.mkdocs.serving import serve_book

    if arguments.port is not None and not 0 < arguments.port < 2**16:
        raise SetupError(f"The port is from 1 to {2**16 - 1}.")
    log = Log() if arguments.verbose else BriefLog(check_for(arguments))
    # So that being told to stop also clears away the temporary site.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.default_int_handler)
    with suppress(KeyboardInterrupt), source_of(arguments) as source:
        serve_book(source, log, arguments.port, _tell)
    return 0


def _tell(address: str) -> None:
    print(f"The book is at {address} (Ctrl+C stops it)", flush=True)
