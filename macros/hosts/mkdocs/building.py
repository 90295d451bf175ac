"""Runs MkDocs in this process, for the `rollbook` commands."""

import io
import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import BufferingHandler
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from macros.hosts.log import Log
from macros.hosts.mkdocs.plugin import RollbookPlugin
from macros.problems import Level, SetupError
from macros.site import folder
from macros.site.report import Report

_LOG = logging.getLogger("mkdocs")


class _PagesRead(BaseException):
    """Ends a build that was only wanted for its report, before it needs the runtime."""


def load_book(config_file: Path, text: str | None, **changed: object) -> MkDocsConfig:
    """A book's configuration. `text` stands in for its file."""
    source = str(config_file) if text is None else io.StringIO(text)
    try:
        config = load_config(source, config_file_path=os.path.abspath(config_file), **changed)
    except MkDocsException as error:
        raise SetupError(error.message) from error
    _our_plugin(config, config_file)
    return config


def build_book(
    config_file: Path, text: str | None, site: Path | None, log: Log, *, strict: bool = False
) -> Path | None:
    """Build a book's site as `mkdocs build` does, and give its folder if it could be built."""
    with tempfile.TemporaryDirectory() as scratch, logging_to(log, logging.INFO):
        # MkDocs would refuse a folder among the pages too, but in its own terms.
        config = load_book(config_file, text, site_dir=site and scratch, strict=strict or None)
        config.site_dir, docs = str(site or config.site_dir), Path(config.docs_dir)
        folder.require_apart(Path(config.site_dir), docs, config_file.absolute().parent)
        folder.require_ours(Path(config.site_dir), docs)
        try:
            _build(config)
        except MkDocsException as error:
            _LOG.error(error.message)
            return None
    return Path(config.site_dir)


def read_book(
    config_file: Path,
    text: str | None = None,
    site: Path | None = None,
    *,
    site_url: str | None = None,
    relay: str = "",
) -> Report:
    """Report on a book, with no log. If it has no errors, build its site in `site`, if given."""
    reports: list[Report] = []

    def receive(report: Report) -> None:
        reports.append(report)
        if not site or any(problem.level is Level.ERROR for problem in report.problems):
            raise _PagesRead

    errors = BufferingHandler(capacity=sys.maxsize)
    with tempfile.TemporaryDirectory() as scratch, logging_to(errors, logging.ERROR):
        try:
            where = str(site or scratch)
            config = load_book(config_file, text, site_dir=where, site_url=site_url, strict=False)
            plugin = _our_plugin(config, config_file)
            plugin.config["relay"] = relay or plugin.config["relay"]
            plugin.report_to = receive
            with suppress(_PagesRead):
                _build(config)
        except (MkDocsException, SetupError) as error:
            causes = [*(record.getMessage() for record in errors.buffer), str(error)]
            raise SetupError("The book did not build:\n" + "\n".join(causes)) from error
    return reports[-1]


def _build(config: MkDocsConfig) -> None:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()


def _our_plugin(config: MkDocsConfig, config_file: Path) -> RollbookPlugin:
    for plugin in config.plugins.values():
        if isinstance(plugin, RollbookPlugin):
            return plugin
    raise SetupError(f"Add `rollbook` to the plugins in {config_file}.")


@contextmanager
def logging_to(handler: logging.Handler, level: int) -> Iterator[None]:
    """Send MkDocs' log, from this level up, to a handler and not to the root's."""
    before = _LOG.level, _LOG.propagate
    _LOG.addHandler(handler)
    _LOG.setLevel(level)
    _LOG.propagate = False
    try:
        yield
    finally:
        _LOG.removeHandler(handler)
        _LOG.setLevel(before[0])
        _LOG.propagate = before[1]
