"""Runs a page's Jinja, and reports each fault at its true line without stopping at the first."""

from __future__ import annotations

import inspect
import traceback
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from jinja2 import ChainableUndefined, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.runtime import Context

from macros.markdown.braces import without_own_braces
from macros.markdown.stash import Stash
from macros.markdown.tags import JINJA, OPENING, calls_ours, foreign_tags, read_tags
from macros.markdown.verbatim import Hidden, Render
from macros.problems import Level
from rules_engine import Distribution
from rules_engine.errors import quoted, unknown
from rules_engine.views.markup import Html

# A page cannot write this name.
_EXPANSION = "the expansion"
_BRACKETS = "A macro needs brackets after its name."
_VERBATIM = (
    "This macro stays as text, because it is in indented code or between the marks of maths. "
    "To run it, indent it less, or write each dollar as &#36;."
)
_TURN_OFF = (
    "If it is meant for another tool, put `macros: false` in the page's front matter "
    "or in the plugin's options."
)


class Reporter(Protocol):
    """Takes a page's faults, each at a line of its Markdown."""

    def report(self, at: int, says: str, level: Level = ...) -> None:
        """Note a problem."""

    def failed(self, at: int, macro: str, error: Exception) -> None:
        """Note what a macro raised."""


class _Failed(ChainableUndefined):
    """Stands in for a result whose fault has been reported, so the rest of the page can run."""

    def __call__(self, *args: object, **kwargs: object) -> _Failed:  # type: ignore[override]
        return self


@dataclass
class Expansion:
    """Fills in the macros of one page.

    Attributes:
        has_maths: Whether the book has an extension for maths.
        shares_tags: Whether another plugin has had its turn at the page's Jinja, or the page's
            dialect has tags of its own.
        render: How the page is read, unless that is as MkDocs does.
        has_braces: Whether `{{` is also syntax of the page's dialect.
    """

    macros: Mapping[str, Callable[..., Any]]
    stash: Stash
    faults: Reporter
    has_maths: bool
    shares_tags: bool
    render: Render | None = None
    has_braces: bool = False

    def of(self, markdown: str) -> str:
        """Some Markdown with its macros filled in. Code and maths are left as they are."""
        hidden = Hidden()
        source = self._our_tags(markdown, hidden) if OPENING.search(markdown) else markdown
        try:
            return hidden.shown(self._rendered(source)) if OPENING.search(source) else markdown
        except TemplateSyntaxError as error:
            self.faults.report(error.lineno, f"This macro cannot be read: {error.message}")
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [each.lineno or 1 for each in frames if each.filename == "<template>"]
            self.faults.report(lines[-1] if lines else 1, str(error))
        return markdown

    def printed(self, value: object) -> object:
        """What a tag prints for a value."""
        if isinstance(value, Html):
            return self.stash.token(value)
        if isinstance(value, Fraction | Distribution):
            self.faults.report(macro_line(), "Show this with chance(), number() or odds().")
        elif callable(value) and not isinstance(value, Undefined):
            self.faults.report(macro_line(), _BRACKETS)
        return value

    def _rendered(self, source: str) -> str:
        tree, undeclared = read_tags(source)
        _refuse_repeats(tree)
        missing = undeclared - self.macros.keys()
        for name in tree.find_all(nodes.Name):
            if name.name in missing:
                self.faults.report(name.lineno, str(unknown("macro", name.name, self.macros)))
        names = {name: self._guarded(name) for name in self.macros}
        given = {**names, **dict.fromkeys(missing, _Failed()), _EXPANSION: self}
        return _PRINTING.from_string(tree).render(given)

    def _guarded(self, name: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            if not any(isinstance(value, _Failed) for value in (*args, *kwargs.values())):
                try:
                    return self.macros[name](*args, **kwargs)
                except Exception as error:
                    self.faults.failed(macro_line(), name, error)
            return _Failed()

        return call

    def _our_tags(self, markdown: str, hidden: Hidden) -> str:
        """Hide every tag that is not ours to run, and report any that may be another tool's."""
        outside_code = hidden.code(markdown)
        text = hidden.maths(outside_code, every_kind=self.has_maths)
        text = hidden.indented_code(text, self.render)
        text = without_own_braces(text, self.macros, hidden) if self.has_braces else text
        foreign = foreign_tags(text, self.macros)
        # An indented `{% endif %}` looks like code, and dollars in a macro's arguments like maths.
        if foreign and not foreign_tags(outside_code, self.macros):
            return outside_code
        code = set(hidden.parts(outside_code))
        for line, part in hidden.parts(text):
            if (line, part) not in code and calls_ours(part, self.macros):
                self.faults.report(line, _VERBATIM, Level.NOTE)
        for span in reversed(foreign):
            tag, line = hidden.shown(text[span]), text.count("\n", 0, span.start) + 1
            hint = f" {_BRACKETS}" if tag.strip("{} ") in self.macros else ""
            says = f"{quoted(tag)} is not one of Rollbook's macros, so it stays as text.{hint}"
            if not self.shares_tags:
                self.faults.report(line, f"{says} {_TURN_OFF}", Level.WARNING)
            text = text[: span.start] + hidden.token(text[span]) + text[span.stop :]
        return text


def macro_line() -> int:
    """The line of the Markdown whose macro is running."""
    frame = inspect.currentframe()
    while frame and "__jinja_template__" not in frame.f_globals:
        frame = frame.f_back
    template = frame.f_globals["__jinja_template__"] if frame else None
    return int(template.get_corresponding_lineno(frame.f_lineno)) if frame and template else 1


def _refuse_repeats(tree: nodes.Template) -> None:
    """Refuse an argument that is given twice, at its line, which Python's error would lack."""
    for call in tree.find_all(nodes.Call):
        for name, times in Counter(each.key for each in call.kwargs).items():
            if times > 1:
                raise TemplateSyntaxError(f"{quoted(name)} is given more than once.", call.lineno)


@pass_context
def _finalize(context: Context, value: object) -> object:
    return context[_EXPANSION].printed(value)


_PRINTING = JINJA.overlay(finalize=_finalize)
