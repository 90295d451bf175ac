"""Loads what a command is run on: a book, its games, or a saved game."""

from __future__ import annotations

import os
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from macros.games.registry import Games
from macros.problems import BookError, Level, SetupError
from rules_engine import RulesError
from rules_engine.tools import Session
from rules_engine.tools.state import saves

if TYPE_CHECKING:
    from macros.commands.sources.source import Source
    from macros.site.report import Report

# Who a save's history says has acted, when a command has.
COMMAND = "command"


def config_in(folder: Path) -> Path:
    """The configuration of the book in a folder, or the usual path if there is none."""
    paths = [folder / name for name in ("mkdocs.yml", "mkdocs.yaml", ".rollbook/mkdocs.yml")]
    return next(filter(os.path.isfile, paths), paths[0])


def require_book(config: Path, instead: str = "rollbook new --from .") -> Path:
    """The path of a book's configuration, which must be there."""
    if not config.is_file():
        says = f"There is no {config}. Run this in a book's folder, or name one with -f."
        raise SetupError(f"{says} For a folder of pages, run `{instead}` there.")
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    return config


def config_of(arguments: Namespace) -> Path:
    """The configuration of the book that a command names, by its folder or with `-f`."""
    return require_book(config_in(arguments.folder) if arguments.folder else arguments.config_file)


def report_on(source: Source, site: Path | None = None, **changed: str) -> Report:
    """Read a book. With a folder for it, build its site too."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    # Imported here, so that rolling dice does not wait for MkDocs.
    from macros.hosts.mkdocs.building import read_book

    return read_book(source.file, source.prepare(), site, **changed)


def built(source: Source, site: Path | None = None, **changed: str) -> Report:
    """As `report_on`, for a book that must have no errors. Its warnings are printed."""
    report = report_on(source, site, **changed)
    if errors := [problem for problem in report.problems if problem.level is Level.ERROR]:
        raise BookError(*errors)
    for warning in (problem for problem in report.problems if problem.level is Level.WARNING):
        print(warning, file=sys.stderr)
    return report


def games_of(config: Path) -> Games:
    """The installed games, and those of the book in this folder if there is one."""
    modules: list[str] = []
    if config.is_file():
        try:
            # This loader builds no objects, so MkDocs' own tags need no support.
            plugins = yaml.load(config.read_bytes(), yaml.BaseLoader).get("plugins") or []
        except (yaml.YAMLError, AttributeError) as error:
            raise SetupError(f"{config} cannot be read: {error}") from error
        for entry in [plugins] if isinstance(plugins, dict) else plugins:
            if isinstance(entry, dict) and isinstance(entry.get("rollbook"), dict):
                modules = entry["rollbook"].get("modules") or []
    games = Games(config.absolute().parent, modules)
    if games.problems:
        raise BookError(*games.problems)
    return games


def opened(blank: Session[Any], path: Path) -> Session[Any]:
    """The game in a save file, as a new copy, since the file may have been copied or put back."""
    with opening(path):
        session = saves.read(blank, path.read_text("utf-8", errors="replace"))
    return session.as_copy(secrets.token_hex(4)) if session.lineage.origin else session


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Name the file in any problem with it."""
    try:
        yield
    except RulesError as error:
        raise RulesError(f"{path} was not opened. {error}") from error
