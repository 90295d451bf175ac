"""Reads a site as Jekyll does."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar

from mdit_py_plugins.deflist import deflist_plugin

from macros.markdown.dialects.dialect import Dialect, Surroundings, Syntax
from macros.markdown.dialects.jekyll.abbreviations import abbreviations
from macros.markdown.dialects.jekyll.block_attributes import block_attributes
from macros.markdown.dialects.jekyll.bold import bold
from macros.markdown.dialects.jekyll.callouts import callouts
from macros.markdown.dialects.jekyll.config import NAMES, Config
from macros.markdown.dialects.jekyll.contents import contents
from macros.markdown.dialects.jekyll.extensions import extensions
from macros.markdown.dialects.jekyll.front_matter import front_matter
from macros.markdown.dialects.jekyll.liquid.fill import filled_in
from macros.markdown.dialects.jekyll.liquid.site import Site
from macros.markdown.dialects.jekyll.lists import lists
from macros.markdown.dialects.jekyll.maths import double_dollars
from macros.markdown.dialects.jekyll.spaced_links import spaced_links
from macros.markdown.dialects.jekyll.tables import tables
from macros.markdown.dialects.marks import LINE
from macros.markdown.dialects.shared.attributes import attributes
from macros.markdown.dialects.shared.dashes import dashes
from macros.markdown.dialects.shared.emoji import emoji
from macros.markdown.dialects.shared.markdown_in_html import markdown_in_html
from macros.markdown.dialects.tokens import Reading
from macros.problems import Remark


class Jekyll(Dialect):
    """A site for Jekyll, such as GitHub Pages builds."""

    name, title, has_braces, keeps_anchors = "jekyll", "Jekyll", True, True
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "Liquid's tags": re.compile(
            r"\{%-? *(?:link|post_url|include_relative|highlight|assign|include +[\w/-]+\.\w+)\s"
            r"|\{\{-? *site\.\w|\| *(?:relative|absolute)_url"
        ),
        "kramdown's marks": re.compile(r"\{:(?:toc\}|:comment\}| *\.no_toc)"),
        "its front matter": re.compile(
            r"\A---\n(?:(?!---).*\n)*?(?:nav_order|has_children|grand_parent|redirect_from"
            r"|layout: *(?:default|page|post|home)$)",
            re.MULTILINE,
        ),
    }
    hints: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "lines such as {: .note }": re.compile(r"(?m)^\{: *\.[\w-]+ *\}")
    }
    classes: ClassVar[Mapping[str, str]] = {
        "details": "rb-box",
        "dl": "rb-definitions",
        "a.btn": "rb-link-button",
        ".label": "rb-tag",
        ".text-center": "rb-centred",
        ".float-left": "rb-left",
        ".float-right": "rb-right",
        ".d-none": "rb-hidden",
    }
    _site: Site | None = None

    def marker(self) -> str | None:
        return next((name for name in NAMES if (self.docs / name).is_file()), None)

    def is_own(self, path: str) -> bool:
        file = self.docs / path
        is_template = file.suffix in (".html", ".htm") and _has_front_matter(file)
        is_spare = file.name == "README.md" and file.with_name("index.md").is_file()
        return is_template or is_spare or not self.config.is_published(path)

    def surprises(self, paths: Collection[str]) -> Iterator[tuple[str, Remark]]:
        for path in paths:
            is_page = path.endswith((".html", ".htm")) and posixpath.basename(path) != "404.html"
            if is_page and self.config.is_published(path):
                yield (
                    path,
                    Remark(
                        1, "This page is left out, because it is in HTML. Write it in Markdown."
                    ),
                )

    def front_matter(self, file: str, written: Mapping[str, Any]) -> Mapping[str, Any]:
        return front_matter(file, written, self.config)

    def syntax(self) -> Iterator[Syntax]:
        kramdown = self.config.part("kramdown")
        in_all = kramdown.get("parse_block_html") is True
        yield from super().syntax()
        yield from (attributes, block_attributes, extensions, tables, lists, deflist_plugin)
        yield from (spaced_links, abbreviations, bold, dashes, double_dollars, emoji)
        yield partial(markdown_in_html, every_element=True, in_all=in_all)
        yield partial(callouts, named=self.config.part("callouts"))
        yield partial(contents, anchor=self.anchor, levels=kramdown.get("toc_levels"))
        yield lambda md: md.options.update(breaks=kramdown.get("hard_wrap") is True)

    def filled_in(self, text: str, reading: Reading, book: Surroundings) -> str:
        if not (self._site and self._site.book is book):
            self._site = Site(self.docs, self.config, book)

        def to_html(part: str) -> str:
            # These would not be the page's lines.
            return re.sub(rf' {LINE}="\d+"', "", self.html(part, Reading(reading.file)))

        return filled_in(text, reading, self._site, to_html)

    def plain_link(self, link: str) -> str:
        return super().plain_link(self._own_address.sub("/", link, count=1))

    @cached_property
    def config(self) -> Config:
        """The site's settings."""
        return Config(self.docs)

    @cached_property
    def _own_address(self) -> re.Pattern[str]:
        """What stands before the path of a page, in a link that starts from the top."""
        cname = self.docs / self.config.top / "CNAME"
        hosts = cname.read_text("utf-8", "replace").split() if cname.is_file() else []
        hosts += filter(None, [self.config.text("url").rpartition("//")[2]])
        base = re.escape(f"/{self.config.text('baseurl').lstrip('/')}".rstrip("/"))
        folder = re.escape(f"/{self.config.prefix}".rstrip("/"))
        # Any other folder at the same host may be another site.
        starts = [rf"(?:https?:)?//(?:www\.)?{re.escape(each)}{base}" for each in hosts]
        start = "|".join([*starts, rf"(?=/(?!/))(?:{base})?"])
        return re.compile(rf"^(?:{start})(?:{folder})?(?:/+|(?=[?#])|$)")


def _has_front_matter(file: Path) -> bool:
    return file.is_file() and file.read_bytes().startswith(b"---")
