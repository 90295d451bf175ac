"""Takes a `Book` through its steps under Zensical, as the plugin does under MkDocs."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, urlsplit

from macros.book.links import broken_links
from macros.hosts.log import HEADLINE, Log
from macros.hosts.themes import Zensical
from macros.hosts.zensical.config import Config
from macros.hosts.zensical.extension import FirstRun, SecondRun, running
from macros.hosts.zensical.links import Links
from macros.hosts.zensical.stage import Stage
from macros.pipeline import Book
from macros.problems import Level, Problem
from macros.site import folder
from macros.site.finish import Site, finish_site
from rules_engine.words import counted


def build_book(
    config_file: Path, text: str | None, site: Path | None, log: Log, *, strict: bool = False
) -> Path | None:
    """Build a book's site, and give its folder. If it cannot, the last site is left as it was."""
    config = Config(config_file, text)
    site, strict = site or config.site, strict or config.values.get("strict") is True
    folder.require_apart(site, config.docs, config.root)
    folder.require_ours(site, config.docs)
    book, theme = Book(config.settings()), Zensical()
    book.lists_tables, book.progress.is_shown = False, True
    with tempfile.TemporaryDirectory() as scratch, closing(book.progress):
        stage = Stage(config, book, Path(scratch).resolve())
        problems = _read(book, config, stage, log, strict=strict)
        faults = [p for p in problems if p.level >= (Level.WARNING if strict else Level.ERROR)]
        for problem in problems:
            log.say(problem.level, problem)
        if not faults:
            path = urlsplit(config.values.get("site_url") or "/").path.rstrip("/")
            finish_site(Site(stage.site, theme, f"{path}/"), book)
        # A book's own templates may have any markup.
        level = Level.NOTE if config.theme.get("custom_dir") else Level.WARNING
        for complaint in (complaints := list(theme.complaints())):
            log.say(level, complaint)
        if failures := len(faults) + len(complaints) * (strict and level is Level.WARNING):
            log.say(Level.ERROR, f"The book has {counted(failures, 'problem')}, listed above.")
            return None
        # Zensical takes a while, and the folder may have changed.
        folder.require_ours(site, config.docs)
        try:
            stage.deliver(site)
        finally:
            folder.record(site)
    return site


def _read(book: Book, config: Config, stage: Stage, log: Log, *, strict: bool) -> list[Problem]:
    problems = [*stage.prepare(book)]
    book.progress.close()
    log.say(Level.NOTE, book.choice, **HEADLINE)
    listing, links = (
        FirstRun(book.progress),
        Links(resolves_absolute=config.resolves_absolute_links),
    )
    book.progress.start("Listing pages", len([*stage.docs.rglob("*.md")]))
    with running(listing):
        stage.build(strict=False)
    links.urls = _addresses_of_files(stage)
    for path, page in sorted(listing.pages.items()):
        book.list_page(path, page.url, page.markdown, page.meta)
        links.urls[path] = page.url
        # Markdown runs no extension on an empty page.
        if not page.markdown and (stage.docs / path).is_file():
            with (stage.docs / path).open("a", encoding="utf-8") as file:
                file.write("\n<!-- -->\n")
    order = list(config.plugins)
    ours_first = order.index("rollbook") < order.index("macros") if "macros" in order else None
    book.progress.start("Reading pages", len(listing.pages))
    with running(SecondRun(book, listing, links, ours_first)):
        stage.build(strict=strict)
    book.progress.close()
    stage.drop_unused(book)
    problems += [*book.problems(), *config.problems(set(listing.pages))]
    built = set(_files_in(stage.site))
    for path, link, kind in links.doubtful():
        if level := config.link_level(kind):
            broken = broken_links(book.pages[path], [link], book.index.addresses, built)
            problems += [problem._replace(level=level) for problem in broken]
    return sorted(problems)


def _addresses_of_files(stage: Stage) -> dict[str, str]:
    """Where each file of the book or its theme has gone. A blog's leave their `posts` folder."""
    built = set(_files_in(stage.site))
    places = {name: name for name in built if not name.endswith(".html")}
    for name in _files_in(stage.docs):
        if (to := name if name in built else name.replace("posts/", "", 1)) in built:
            places[name] = to
    return {name: quote(to) for name, to in places.items()}


def _files_in(folder: Path) -> Iterator[str]:
    return (each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file())
