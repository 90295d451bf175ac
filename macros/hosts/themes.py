"""Adapts Rollbook to each theme's markup, as `site/theme.py` asks.

A whole page is mostly menus, and too slow to parse, so these find single tags by pattern.
"""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from macros.html.tree import parse
from macros.languages.tags import locale_of
from rules_engine.language import Wording, tr
from rules_engine.views.markup import escape, tag

_ASSETS = Path(__file__).parent.parent / "web" / "theme"
_HEADER_END = re.compile(r"</nav>\s*<(?:nav|/header)")
_PAGE_END = "<rb-page hidden></rb-page>"
_BODY_DIRECTION = re.compile(r"""(<body\b[^<>]* dir=["']?)(?:ltr|rtl)""")


def _tray_button() -> str:
    given = {"aria_expanded": "false", "aria_controls": "rb-tray", "aria_label": tr("Dice tray")}
    return tag("button.rb-tray-toggle", type="button", **given)


def _before_end(page: str, markup: str) -> str:
    before, end, after = page.rpartition("</body>")
    return f"{before}{markup}{end}{after}" if end else page + markup


class Patch(NamedTuple):
    """A change to a part of a theme. A page that has its `sign` must have its `markup` too."""

    part: str
    sign: str
    markup: str
    change: Callable[[re.Match[str]], str]


def _named(component: str, role: str, label: str) -> Patch:
    """Give one of Material's components the name that a screen reader needs."""
    sign = rf"""data-md-component=["']?{component}(?![\w-])(?=[^<>]*>)(?![^<>]*aria-label)"""
    markup = rf"""{sign}[^<>]* role=["']?{role}[^<>]*"""
    return Patch(component, sign, markup, lambda m: f'{m[0]} aria-label="{escape(str(label))}"')


def _menu_named(found: re.Match[str]) -> str:
    # Translators: What a screen reader calls the menu of one part of the book.
    label = tr("{section} pages", section=html.unescape(found[2]))
    return f'aria-label="{escape(label)}"{found[1]}{found[2]}'


class AnyTheme:
    """A theme that we know nothing of. Our styles need Material's classes, so it is lent them."""

    name = "the theme"
    search_index = "search/search_index.json"
    search_hits = "docs"
    patches: tuple[Patch, ...] = ()
    text_start = r"""<div(?= dir=["']?auto["']?><div class="md-typeset)"""

    def __init__(self) -> None:
        self.missing: dict[str, str] = {}

    def patch(self, page: str, path: str) -> str:
        for patch in self.patches:
            patched, times = re.subn(patch.markup, patch.change, page)
            if not times and re.search(patch.sign, page):
                self.missing.setdefault(patch.part, path)
            page = patched
        return page

    def patch_files(self, site: Path) -> None:
        pass

    def has_our_palette(self, site: Path) -> bool:
        # Material writes this page for every book, even one with no home page.
        page = site / "404.html"
        tags = parse(page.read_text("utf-8", "replace")).descendants() if page.is_file() else []
        body = next((each.attrs for each in tags if each.tag == "body"), {})
        return body.get("data-md-color-primary") == "rollbook"

    def hit_within(self, page: Mapping[str, Any]) -> dict[str, Any]:
        return {}

    def complaints(self) -> Iterator[str]:
        """What could not be patched."""
        for part, path in self.missing.items():
            yield (
                f"Rollbook adapts the {part} of {self.name}, but its markup in {path} is not as "
                "expected. Use a version of the theme that Rollbook supports."
            )

    def content(self, markup: str) -> str:
        """The text of a page, ready for the theme."""
        return f'<div dir="auto"><div class="md-typeset rb-guest">{markup}</div></div>'

    def in_language(self, page: str, code: str) -> str:
        page = _BODY_DIRECTION.sub(rf"\1{locale_of(code).text_direction}", page, 1)
        return re.sub(self.text_start, rf'\g<0> lang="{code}"', page, count=1)

    def after_text(self, page: str, markup: str) -> str:
        return page.replace("</rb-page>", f"</rb-page>{markup}", 1)

    def with_tray(self, page: str, tray: str, beside: str) -> str:
        """Its button floats in a corner."""
        return _before_end(page, beside + _tray_button() + tray)

    def styles(self, css: str) -> str:
        """Our styles, at the size that they have in Material, whose `rem` is a quarter larger."""
        return re.sub(r"\b([\d.]+)rem\b", lambda size: f"{float(size[1]) * 1.25:g}rem", css)

    def head_end(self, page: str) -> int:
        found = re.search(r"</head>|<body\b", page, re.IGNORECASE)
        return found.start() if found else 0


class Material(AnyTheme):
    """Material for MkDocs."""

    name = "Material"
    search_prelude = "material-search-worker.js"
    text_start = r"""<article(?= class=["']?md-content__inner)"""
    patches = (
        _named("search", "dialog", Wording("Search")),
        _named("progress", "progressbar", Wording("Page loading")),
        # Each section's menu is named by a label that a phone does not show.
        Patch(
            "section menu",
            r"""aria-labelledby=["']?__nav_(?![^<>]*>\s*<label [^<>]*md-nav__title)""",
            r"""aria-labelledby=["']?__nav_\w+["']?([^<>]*>\s*<label [^<>]*md-nav__title[^<>]*>"""
            r"""\s*<span[^<>]*></span>)\s*([^<"]+?)\s*(?=</label>)""",
            _menu_named,
        ),
    )

    def patch(self, page: str, path: str) -> str:
        # It scrolls a wide table sideways, which a keyboard can do only from inside it.
        return super().patch(page, path).replace("<table>", '<table tabindex="0">')

    def patch_files(self, site: Path) -> None:
        """Put our script before the search worker's own."""
        prelude = (_ASSETS / self.search_prelude).read_bytes()
        workers = list(site.glob("assets/javascripts/workers/search.*.js"))
        for worker in workers:
            worker.write_bytes(prelude + worker.read_bytes().removeprefix(prelude))
        if not workers and (site / self.search_index).exists():
            self.missing["search worker"] = "assets/javascripts/workers"

    def content(self, markup: str) -> str:
        return markup

    def after_text(self, page: str, markup: str) -> str:
        """It follows the article, whose class gives it the same margins."""
        before, end, after = page.rpartition("</article>")
        # A blog's post is laid out in a row, and a book's own template may have no article.
        if "md-content--post" in before or "</rb-page>" not in before:
            return super().after_text(page, markup)
        return f'{before}{end}<div class="md-content__inner">{markup}</div>{after}'

    def with_tray(self, page: str, tray: str, beside: str) -> str:
        """Its button goes in the header, unless an author's own header has no place for it."""
        inner = re.search(r"""<nav class=["']?md-header__inner""", page)
        if end := inner and _HEADER_END.search(page, inner.end()):
            buttons = beside + _tray_button()
            return _before_end(f"{page[: end.start()]}{buttons}{page[end.start() :]}", tray)
        return super().with_tray(page, tray, beside)

    def styles(self, css: str) -> str:
        return css

    def head_end(self, page: str) -> int:
        """Before the book's own styles, so that an author can override ours."""
        end = super().head_end(page)
        own = r'<script>__md_scope|<link rel="stylesheet" href="(?![^"]*assets/stylesheets/)'
        return found.start() if (found := re.search(own, page[:end])) else end


class Zensical(Material):
    """Zensical's theme, which has Material's markup and a search of its own."""

    name = "Zensical"
    search_index = "search.json"
    search_hits = "items"
    search_prelude = "zensical-search-worker.js"

    def patch(self, page: str, path: str) -> str:
        """A blog's list shows posts as they were finished, but a page must end only once."""
        before, end, after = page.partition(_PAGE_END)
        return super().patch(before + end + after.replace(_PAGE_END, ""), path)

    def hit_within(self, page: Mapping[str, Any]) -> dict[str, Any]:
        return {"level": 2, "path": page["path"], "tags": page["tags"]}


def theme_named(name: str | None) -> AnyTheme:
    """The adapter for a theme."""
    return Material() if name == "material" else AnyTheme()
