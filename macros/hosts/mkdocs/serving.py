"""Previews a book with MkDocs' server, which here outlasts a faulty edit and a taken port."""

import errno
import html
import logging
import os
import tempfile
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer
from watchdog.observers.polling import PollingObserverVFS

from macros.hosts.log import Log
from macros.hosts.mkdocs.building import load_book, logging_to
from macros.problems import BookError, Level, SetupError

_PORTS_TRIED = 50
# The server adds its script only to a file, so this page asks again by itself.
_BROKEN = (
    '<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="2">'
    "<title>The book did not build</title><h1>The book did not build</h1><p>{}</p>"
    "<p>The terminal says why. This page reloads once that is mended.</p>"
)


class Previewed(Protocol):
    """A book that is being written."""

    @property
    def file(self) -> Path:
        """Where its configuration is, or would be."""

    def prepare(self) -> str | None:
        """Get ready for a build, and give the configuration if it has no file."""

    def watched(self, docs: Path) -> Mapping[Path, Callable[[Path], bool]]:
        """The folders that it is written in, each with a test of what matters there."""


def serve_book(book: Previewed, log: Log, port: int | None, tell: Callable[[str], None]) -> None:
    """Serve a book until Ctrl+C. `tell` gets its address after each build."""
    with tempfile.TemporaryDirectory() as site, logging_to(log, logging.INFO):
        _Preview(book, log, Path(site), tell).run(port)


class _Server(LiveReloadServer):
    """Takes its port when it is asked to, and not only once the book has been built."""

    # On Windows, this would let two servers have one port.
    allow_reuse_address = os.name != "nt"

    def server_bind(self) -> None:
        if not hasattr(self, "server_port"):
            super().server_bind()
            self.server_activate()


class _Preview:
    def __init__(self, book: Previewed, log: Log, site: Path, tell: Callable[[str], None]) -> None:
        self._book, self._log, self._site, self._tell = book, log, site, tell
        self._address = self._fault = ""

    def run(self, port: int | None) -> None:
        config = self._load()
        server = self._listening(config, port)
        try:
            config.plugins.on_startup(command="serve", dirty=False)
            if not self._build(config):
                raise SetupError("The book did not build, so there is nothing to serve.")
            self._watch(server, config)
            self._tell(self._address)
            server.serve()  # type: ignore[no-untyped-call]
        finally:
            server.shutdown()
            config.plugins.on_shutdown()

    def _load(self) -> MkDocsConfig:
        return load_book(self._book.file, self._book.prepare(), site_dir=str(self._site))

    def _listening(self, config: MkDocsConfig, port: int | None) -> _Server:
        """A server on the port that was asked for, or else on the first that is free."""
        host, usual = config.dev_addr
        path = urlsplit(config.site_url or "/").path
        for each in [port] if port else range(usual, min(usual + _PORTS_TRIED, 2**16)):
            server = _Server(self._rebuild, host, each, str(self._site), path)
            try:
                server.server_bind()
            except OSError as error:
                server.server_close()
                if port or error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    says = f"Port {each} cannot be used. {error.strerror}. Try another --port."
                    raise SetupError(says) from error
            else:
                self._address, server.error_handler = server.url, self._error_page
                return server
        raise SetupError(f"No port near {usual} is free. Name one with --port.")

    def _watch(self, server: _Server, config: MkDocsConfig) -> None:
        watched = self._book.watched(Path(config.docs_dir))

        def entries(folder: str | None) -> Iterator[os.DirEntry[str]]:
            tests = [test for top, test in watched.items() if Path(str(folder)).is_relative_to(top)]
            with os.scandir(folder) as found:
                yield from (e for e in found if all(t(Path(e)) for t in (*tests, _is_not_our_log)))

        server.observer = PollingObserverVFS(os.stat, entries)  # type: ignore[assignment]
        for path in (*watched, *config.watch, *filter(Path.is_file, [self._book.file])):
            server.watch(str(path))
        config.plugins.on_serve(server, config=config, builder=self._rebuild)

    def _rebuild(self) -> None:
        if self._build():
            self._tell(self._address)

    def _build(self, config: MkDocsConfig | None = None) -> bool:
        """If this raised, the server would keep every browser waiting."""
        self._fault = ""
        try:
            config = config or self._load()
            config.site_url = self._address
            build(config, serve_url=self._address)
        except (MkDocsException, SetupError, BookError, OSError) as error:
            self._fault = str(error)
            self._log.say(Level.ERROR, error)
        except Exception as error:
            self._fault = repr(error)
            self._log.say(Level.ERROR, traceback.format_exc())
        self._log.sum_up()
        return not self._fault

    def _error_page(self, code: int) -> bytes | None:
        if self._fault:
            return _BROKEN.format(html.escape(self._fault)).encode()
        page = self._site / f"{code}.html"
        return page.read_bytes() if page.is_file() else None


def _is_not_our_log(path: Path) -> bool:
    """If the output goes to a file among the pages, each build would set off the next."""
    with suppress(OSError):
        return not any(os.path.samestat(path.stat(), os.fstat(output)) for output in (1, 2))
    return True
