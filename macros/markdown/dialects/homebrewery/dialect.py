"""Reads a brew as the Homebrewery does, and lays it out for a screen."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from macros.markdown.dialects.dialect import Dialect, Surroundings, Syntax
from macros.markdown.dialects.homebrewery.aligned import aligned
from macros.markdown.dialects.homebrewery.blocks import blocks
from macros.markdown.dialects.homebrewery.breaks import PAGE_BREAK, breaks
from macros.markdown.dialects.homebrewery.definitions import definitions
from macros.markdown.dialects.homebrewery.headings import headings
from macros.markdown.dialects.homebrewery.icons import icons
from macros.markdown.dialects.homebrewery.injection import injection
from macros.markdown.dialects.homebrewery.layout.flow import flowed
from macros.markdown.dialects.homebrewery.legacy_boxes import legacy_boxes
from macros.markdown.dialects.homebrewery.metadata import metadata, metadata_of
from macros.markdown.dialects.homebrewery.sections import with_whole_sections
from macros.markdown.dialects.homebrewery.spacing import spacing
from macros.markdown.dialects.homebrewery.spans import spans
from macros.markdown.dialects.homebrewery.superscripts import superscripts
from macros.markdown.dialects.homebrewery.tables import tables
from macros.markdown.dialects.homebrewery.variables import with_variables
from macros.markdown.dialects.homebrewery.wrappers import wrappers
from macros.markdown.dialects.shared.dashes import dashes
from macros.markdown.dialects.shared.emoji import emoji
from macros.markdown.dialects.tokens import Reading


class Homebrewery(Dialect):
    """A folder of brews. Each may be for either renderer, for GM Binder, or plain Markdown."""

    name, title, has_braces = "homebrewery", "the Homebrewery", True
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "{{blocks": re.compile(
            r"(?m)^ *\{\{(?:[a-zA-Z][\w,:#%.-]* *$|pageNumber\b|footnote |\w+Cover\}\})"
        ),
        "breaks such as \\page": re.compile(r"(?mi)^\\(?:page|column)(?:break(?:num)?)? *$"),
        "a block of metadata": re.compile(r"(?m)^```metadata$"),
        "stat blocks in quotes": re.compile(r"(?m)^___ *\n> ?##.*\n> ?[*_]"),
        "its classes": re.compile(r"""<div class=["'](?:pageNumber|classTable|spellList)\b"""),
    }

    def syntax(self) -> Iterator[Syntax]:
        yield from super().syntax()
        yield from (metadata, breaks, spacing, spans, blocks, injection, wrappers, tables)
        yield from (definitions, aligned, headings, legacy_boxes, superscripts, icons)
        yield from (emoji, dashes)

    def settings_in(self, text: str) -> Mapping[str, Any]:
        return metadata_of(text, self.parser)

    def filled_in(self, text: str, reading: Reading, book: Surroundings) -> str:
        return with_whole_sections(with_variables(text, reading), self.parser)

    def html(self, text: str, reading: Reading) -> str:
        return flowed(super().html(text, reading).split(PAGE_BREAK), reading.remarks)
