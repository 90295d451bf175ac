"""GitHub's Markdown, which every other dialect adds to."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from macros.markdown.dialects.shared.attributes import attributes
from macros.markdown.dialects.shared.callouts import callouts
from macros.markdown.dialects.shared.emoji import emoji
from macros.markdown.dialects.shared.headings import headings
from macros.markdown.dialects.shared.leftovers import leftovers
from macros.markdown.dialects.shared.markdown_in_html import markdown_in_html
from macros.markdown.dialects.shared.maths import maths
from macros.markdown.dialects.shared.raw_html import raw_html
from macros.markdown.dialects.shared.tables import tables
from macros.markdown.dialects.tokens import Reading, place_tokens
from macros.problems import Remark

# Adds one piece of syntax to a parser.
Syntax = Callable[[MarkdownIt], None]


@dataclass
class Surroundings:
    """What a template may draw on. None of it is private.

    Attributes:
        pages: The front matter of every page, by its file.
        read: Gives the text of a file, or None if there is none. Its path starts from the pages.
        macros: The names of ours, whose tags the tool's templates must leave alone.
    """

    pages: Mapping[str, Mapping[str, Any]]
    read: Callable[[str], str | None]
    macros: Collection[str] = ()


class Dialect:
    """How one tool reads a folder of Markdown.

    Attributes:
        name: What the option `dialect` calls it.
        title: What a message calls it.
        signs: What gives away a page that was written for it, by the words for that in a message.
        hints: Further signs, which a book with MkDocs' extensions may have too.
        has_braces: Whether `{{` is syntax of its own, which our macros must pass over in silence.
        finds_by_name: Whether a link may leave out the folders of its page.
        keeps_anchors: Whether the web may have links to the anchors that it gives headings.
        classes: Our classes for those of its theme, by a selector: `dl`, `.left` or `a.btn`.
        docs: The folder of pages.
    """

    name: ClassVar[str] = "github"
    title: ClassVar[str] = "GitHub"
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {}
    hints: ClassVar[Mapping[str, re.Pattern[str]]] = {}
    has_braces: ClassVar[bool] = False
    finds_by_name: ClassVar[bool] = False
    keeps_anchors: ClassVar[bool] = False
    classes: ClassVar[Mapping[str, str]] = {}

    def __init__(self, docs: Path) -> None:
        self.docs = docs

    def marker(self) -> str | None:
        """A file or a folder which only this tool leaves with the pages, if there is one."""
        return None

    def is_own(self, path: str) -> bool:
        """Whether a file is the tool's own, and so is never published, even if it is Markdown."""
        return False

    def withholds(self, file: str, meta: Mapping[str, Any]) -> str | None:
        """Why the tool's own settings make a page private, if they do."""
        return "its site's settings do not publish it" if meta.get("published") is False else None

    def surprises(self, paths: Collection[str]) -> Iterator[tuple[str, Remark]]:
        """Each file that its author may wrongly expect to be published, or to be left out."""
        yield from ()

    def front_matter(self, file: str, written: Mapping[str, Any]) -> Mapping[str, Any]:
        """A page's settings, with those that the tool's own files give it."""
        return written

    def syntax(self) -> Iterator[Syntax]:
        """All that it adds to CommonMark."""
        yield from (headings, tables, gfm_autolink_plugin, callouts, admon_plugin)
        yield from (raw_html, leftovers)
        yield lambda md: footnote_plugin(md, inline=False)
        if not self.has_braces:
            yield from (maths, attributes, markdown_in_html, emoji)

    def settings_in(self, text: str) -> Mapping[str, Any]:
        """What a page's text says of the page, if the tool has a way other than front matter."""
        return {}

    def filled_in(self, text: str, reading: Reading, book: Surroundings) -> str:
        """A page's text once the tool's templates have run, which is before anything parses it."""
        return text

    def plain_link(self, link: str) -> str:
        """A link within the book, as a path and perhaps `#` and an anchor."""
        return re.sub(r"\?[^#]*", "", link, count=1)

    def links_from_top(self) -> bool:
        """Whether a link to a page starts from the top of the book, and not from its own folder."""
        return False

    def anchor(self, heading: str) -> str:
        """The anchor that the tool gives a heading. A repeat gets `-1`, the next `-2`."""
        letters = heading.strip().lower().replace(" ", "-")
        return "".join(c for c in letters if c in "-_" or unicodedata.category(c)[0] in "LMN")

    def html(self, text: str, reading: Reading) -> str:
        """Some Markdown as HTML, whose links are still as they were written."""
        return str(self.parser.render(text, {"reading": reading}))

    @cached_property
    def parser(self) -> MarkdownIt:
        """A parser with all its syntax."""
        md = MarkdownIt("commonmark", {"tasklists": True, "xhtmlOut": False, "maxNesting": 40})
        md.enable("strikethrough")
        for syntax in self.syntax():
            syntax(md)
        # Joining runs of text would lose their remarks.
        md.core.ruler.before("text_join", "place_texts", place_tokens)
        md.core.ruler.push("place_tokens", place_tokens)
        return md
