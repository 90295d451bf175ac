"""Finishes a built site, in one step that needs only its folder and its book."""

from __future__ import annotations

import json
import shutil
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from macros.book.page import BookPage
from macros.draw.tools import tool_element
from macros.games.registry import BASICS
from macros.pipeline import Book
from macros.problems import Problem
from macros.runtime.fetch import named_runtime, runtime_folder
from macros.runtime.pack import Packed, pack
from macros.site import search
from macros.site.frontend import TEMPLATES, Frontend
from macros.site.lenders import lenders
from macros.site.libraries import libraries
from macros.site.offline import write_offline_index
from macros.site.open_graph import with_open_graph
from macros.site.plans import as_attribute, plans_of
from macros.site.theme import Theme
from macros.site.web_manifest import write_web_manifest
from rules_engine.language import speaking
from rules_engine.views.markup import escape, tag
from rules_engine.views.part import Page

_NOT_FOUND = "404.html"
_MARK = "<rb-page hidden"


@dataclass
class Site:
    """What a host has built.

    Attributes:
        path: Where its address starts, such as `/games/`.
        sections: The title of each page's part of the book, by the page's address.
        shown: Errors to show on every page, where a preview goes on despite them.
    """

    folder: Path
    theme: Theme
    path: str = "/"
    sections: Mapping[str, str] = field(default_factory=dict)
    shown: Sequence[Problem] = ()


def finish_site(site: Site, book: Book) -> None:
    """Add the engine, scripts, styles, redirects and search, and list it all for offline use."""
    with speaking(book.language):
        _finish(site, book, _frontend(book, site.theme))


def _finish(site: Site, book: Book, frontend: Frontend) -> None:
    _dress_pages(site, book, frontend)
    for name, content in {**frontend.files, **book.index.tables.files, **_redirects(book)}.items():
        (site.folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, site.folder / name)
        else:
            (site.folder / name).write_bytes(content)
    search.improve(site.folder, site.theme, book.index.hits, site.sections, _synonyms(book))
    site.theme.patch_files(site.folder)
    write_web_manifest(site.folder, site.theme, book.settings.title, frontend.icons)
    write_offline_index(site.folder)


def _frontend(book: Book, theme: Theme) -> Frontend:
    settings, games = book.settings, book.games
    used = {BASICS, *(game for page in book.pages.values() for game in page.needs.games)}
    folder = runtime_folder(settings.pyodide and str(book.settings.root / settings.pyodide))
    packed = pack({game: games.modules[game] for game in used}, book.settings.root, folder)
    shared = libraries(settings.relay, is_offline=bool(named_runtime(settings.pyodide)))
    for more in (shared, lenders(book)):
        packed = Packed(packed.files | more.files, packed.manifest | more.manifest)
    about = {
        "book": book.id,
        "is_named": bool(settings.book_id),
        "former_books": book.former_ids,
        "flat": settings.flat,
    }

    def tray() -> str:
        return tool_element(games.get(BASICS), "tray", {}, Page(anchor="rb-tray-roller"))

    return Frontend(packed, about, tray, theme)


def _dress_pages(site: Site, book: Book, frontend: Frontend) -> None:
    files = {_file_of(page.url): page for page in book.pages.values()}
    book.draw_waiting()
    # All at once, which is quicker than in turn with the rest of each page's work.
    plans_in = {name: plans_of(page) for name, page in files.items()}
    lines = [tag("p", str(problem)) for problem in site.shown]
    banner = tag("div.rb-problems", tag("b", "This book will not build:"), lines) if lines else ""
    for path in sorted(site.folder.rglob("*.html")):
        name = path.relative_to(site.folder).as_posix()
        page = path.read_bytes().decode("utf-8", "surrogateescape")
        if (name in files or name == _NOT_FOUND or _MARK in page) and not frontend.has_dressed(
            page
        ):
            language = files[name].language if name in files else book.language
            mark = f"<rb-page {frontend.mark(language)}"
            if moved := book.index.addresses.moved_anchors(name):
                mark += f' data-moved="{escape(json.dumps(moved))}"'
            page = page.replace("<h1", f"{banner}<h1", 1) if banner else page
            page = site.theme.patch(book.complete(page), name)
            if name in files and (preview := book.index.previews.get(files[name].path)):
                page = with_open_graph(page, preview, book.settings.title)
            if language.code != book.language.code:
                page = site.theme.in_language(page, language.code)
            plans = plans_in.get(name, {})
            has_tools = _has_tools(files[name], plans) if name in files else _MARK in page
            page = page.replace(_MARK, f"{mark}{as_attribute(plans)} hidden", 1)
            root = site.path if name == _NOT_FOUND else "../" * name.count("/") or "./"
            page = frontend.dress(page, root, language, has_tools=has_tools)
            # Linux writes a file to disk at once if it is emptied and then filled again.
            with path.open("r+b") as file:
                file.write(page.encode("utf-8", "surrogateescape"))
                file.truncate()


def _has_tools(page: BookPage, plans: Container[str]) -> bool:
    return page.needs.has_tools or any(f"#{roller}" not in plans for roller in page.needs.tables)


def _file_of(url: str) -> str:
    url = unquote(url).removeprefix("./")
    return f"{url}index.html" if url.endswith("/") or not url else url


def _redirects(book: Book) -> dict[str, bytes]:
    template = TEMPLATES.get_template("redirect.html")
    return {
        _file_of(page): template.render(
            target=to, anchors=book.index.addresses.moved_anchors(page), lang=book.language.code
        ).encode()
        for page, to in book.index.addresses.moved_pages()
    }


def _synonyms(book: Book) -> dict[str, Sequence[str]]:
    games = sorted(
        {game for page in book.pages.values() for game in page.needs.games | page.output.figures_of}
    )
    own = {word: others for game in games for word, others in book.games.get(game).synonyms.items()}
    return {**own, **book.settings.synonyms}
