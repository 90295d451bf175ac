"""One page's run of Liquid: the work that it has done, and the faults that it has met."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from liquid import BoundTemplate, Environment, Mode, RenderContext, Token
from liquid.exceptions import LiquidError, LiquidInterrupt, ResourceLimitError

from macros.markdown.dialects.jekyll.liquid.site import Page, Site
from macros.markdown.dialects.jekyll.liquid.source import for_liquid
from macros.markdown.dialects.shared.templates import DEEPEST, MOST_LETTERS, released
from macros.markdown.verbatim import Hidden
from macros.problems import Remark

MOST_STEPS = 200_000
LETTERS_IN_A_STEP = 200


class Run(Environment):
    """Liquid's environment for one page. A tag that fails is left out, and the rest go on.

    Attributes:
        to_html: Reads some Markdown.
        asked: The page's own settings that a tag has asked for.
        remarks: What to tell the page's author, with no repeats.
    """

    output_stream_limit = MOST_LETTERS
    logical_parentheses = True

    def __init__(self, site: Site, page: Page, to_html: Callable[[str], str]) -> None:
        super().__init__(tolerance=Mode.LAX)
        self.site, self.page, self.to_html = site, page, to_html
        self.asked: set[str] = set()
        self.remarks: dict[Remark, None] = {}
        self._hidden, self._templates = Hidden(), dict[str, BoundTemplate]()
        self._tags: list[Token] = []
        self._depth = self._steps = 0

    def whole(self, text: str, context: RenderContext) -> str:
        """The page's own text, filled in. Past a limit, its words are kept and its tags are not."""
        filled = []
        for node in self._parsed(text).nodes:
            try:
                node.render(context, buffer := context.get_buffer())
                filled.append(buffer.getvalue())
            except (ResourceLimitError, LiquidInterrupt) as error:
                self.error(error, token=node.token)
        return released(self._hidden.shown("".join(filled)))

    def nested(self, text: str, context: RenderContext) -> str:
        """Fill in some text that a tag has brought."""
        if self._depth > DEEPEST:
            raise ResourceLimitError(f"includes go at most {DEEPEST} deep", token=None)
        self.spend(1 + len(text) // LETTERS_IN_A_STEP)
        self._depth += 1
        try:
            buffer = context.get_buffer()
            for node in self._parsed(text).nodes:
                node.render(context, buffer)
            return buffer.getvalue()
        finally:
            self._depth -= 1

    def spend(self, steps: int) -> None:
        """Count some work, and refuse it if the page has done too much."""
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise ResourceLimitError(f"a page may take at most {MOST_STEPS:,} steps", token=None)

    @contextmanager
    def at(self, tag: Token) -> Iterator[None]:
        """Note which of the page's own tags is at work. A fault in what it includes is its own."""
        self._tags.append(self._tags[-1] if self._depth else tag)
        try:
            yield
        finally:
            self._tags.pop()

    def error(self, exc: Any, msg: str | None = None, token: Token | None = None) -> None:
        """Report a fault. Liquid calls this too."""
        cause = msg or (exc.message if isinstance(exc, LiquidError) else exc)
        self.report(f"This Liquid is left out: {cause}.", token)

    def report(self, says: str, token: Token | None = None) -> None:
        """Tell the author something about the tag that is at work, or else about another."""
        at = self._tags[-1] if self._tags else token
        self.remarks[Remark(at.source.count("\n", 0, at.start_index) + 1 if at else 1, says)] = None

    def _parsed(self, text: str) -> BoundTemplate:
        if text not in self._templates:
            source, strays = for_liquid(text, self.site.book.macros, self._hidden)
            for stray in strays:
                self.report("These braces start no tag of Liquid's, so they stay as text.", stray)
            self._templates[text] = self.from_string(source)
        return self._templates[text]
