"""Completes each page that a host has written: its waiting tools, backlinks, plans and scripts."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import unquote

from macros.book.page import BookPage
from macros.pipeline import Book
from macros.problems import Problem
from macros.site.backlinks import BacklinkLists
from macros.site.frontend import Frontend
from macros.site.open_graph import with_open_graph
from macros.site.theme import Theme
from rules_engine.basics.plans.rolls import roll_plan
from rules_engine.basics.plans.steps import Step
from rules_engine.basics.plans.tables import table_plan
from rules_engine.language import speaking
from rules_engine.views.markup import escape, tag

_NOT_FOUND = "404.html"
_MARK = "<rb-page hidden"


def complete_pages(
    folder: Path, book: Book, frontend: Frontend, theme: Theme, path: str, errors: Iterable[Problem]
) -> None:
    """Rewrite the pages of a site whose address starts with `path`, each showing any errors."""
    pages = {file_of(page.url): page for page in book.pages.values()}
    book.draw_waiting()
    plans_in = {name: plans_of(page) for name, page in pages.items()}
    backlinks = BacklinkLists(book.index) if book.wants(book.settings.backlinks) else None
    lines = [tag("p", str(problem)) for problem in errors]
    banner = tag("div.rb-problems", tag("b", "This book will not build:"), lines) if lines else ""
    book.progress.start("Finishing pages", len(files := sorted(folder.rglob("*.html"))))
    for file in files:
        book.progress.step()
        name = file.relative_to(folder).as_posix()
        markup, page = file.read_bytes().decode("utf-8", "surrogateescape"), pages.get(name)
        if not (page or name == _NOT_FOUND or _MARK in markup) or frontend.has_dressed(markup):
            continue
        markup = theme.patch(book.complete(markup).replace("<h1", f"{banner}<h1", 1), name)
        if page and (preview := book.index.previews.get(page.path)):
            markup = with_open_graph(markup, preview, book.settings.title)
        if page and page.leads_to:
            refresh = tag("meta", http_equiv="refresh", content=f"0; url={page.leads_to}")
            markup = markup.replace("<title>", f"{refresh}<title>", 1)
        if page and backlinks and (listed := backlinks.of(page)):
            markup = theme.after_text(markup, listed)
        language, plans = page.language if page else book.language, plans_in.get(name, {})
        if language.code != book.language.code:
            markup = theme.in_language(markup, language.code)
        has_tools = _has_tools(page, plans) if page else _MARK in markup
        moved = book.index.addresses.moved_anchors(name)
        data = f' data-moved="{escape(json.dumps(moved))}"' * bool(moved) + plans_attribute(plans)
        markup = markup.replace(_MARK, f"<rb-page {frontend.mark(language)}{data} hidden", 1)
        root = path if name == _NOT_FOUND else "../" * name.count("/") or "./"
        markup = frontend.dress(markup, root, language, has_tools=has_tools)
        # Linux writes a file to disk at once if it is emptied and then filled again.
        with file.open("r+b") as opened:
            opened.write(markup.encode("utf-8", "surrogateescape"))
            opened.truncate()


def file_of(url: str) -> str:
    """The file that holds the page at an address."""
    url = unquote(url).removeprefix("./")
    return f"{url}index.html" if url.endswith("/") or not url else url


def plans_of(page: BookPage) -> dict[str, list[Step]]:
    """The plans of its dice by their expressions, and of its tables by `#` and a roller's id."""
    with speaking(page.language):
        plans = {text: roll_plan(text) for text in sorted(page.needs.rolls)}
        plans |= {f"#{name}": table_plan(table, name) for name, table in page.needs.tables.items()}
    return {key: plan for key, plan in plans.items() if plan}


def _has_tools(page: BookPage, plans: Mapping[str, object]) -> bool:
    return page.needs.has_tools or any(f"#{roller}" not in plans for roller in page.needs.tables)


def plans_attribute(plans: Mapping[str, object]) -> str:
    """Plans are full of double quotation marks, so they go between single ones."""
    text = json.dumps(plans, separators=(",", ":"), ensure_ascii=False)
    for sign, name in (("&", "amp"), ("'", "#39"), ("<", "lt"), (">", "gt")):
        text = text.replace(sign, f"&{name};")
    return f" data-plans='{text}'" if plans else ""
