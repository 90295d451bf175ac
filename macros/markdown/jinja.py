"""Runs a page's Jinja, and reports each fault at its true line without stopping at the first."""

from __future__ import annotations

import functools
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any

from jinja2 import ChainableUndefined, Template, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.runtime import Context

from macros.book.later import macro_line
from macros.book.page import BookPage
from macros.games.registry import Games
from macros.markdown.calls import only_calls, run_calls
from macros.markdown.tags import JINJA, OPENING, REMEMBERED, calls_ours, foreign_tags, read_tags
from macros.markdown.verbatim import Hidden
from macros.problems import BookError, Level
from rules_engine import Distribution, RulesError
from rules_engine.errors import quoted, unknown
from rules_engine.views.markup import Html

# A page cannot write this name.
_RUN = "the run"
_BRACKETS = "A macro needs brackets after its name."
_IN_SNIPPET = "So the macros in this page's snippets stay as text."
_VERBATIM = (
    "This macro stays as text, because it is in indented code or between the marks of maths. "
    "To run it, indent it less, or write each dollar as &#36;."
)
_TURN_OFF = (
    "If it is meant for another tool, put `macros: false` in the page's front matter "
    "or in the plugin's options."
)


class _Failed(ChainableUndefined):
    """Stands in for a result whose fault has been reported, so the rest of the page can run."""

    def __call__(self, *args: object, **kwargs: object) -> _Failed:  # type: ignore[override]
        return self


def expand(
    markdown: str, page: BookPage, macros: Mapping[str, Callable[..., Any]], games: Games
) -> str:
    """Give a page's Markdown with its macros filled in. Code and maths are left as they are."""
    if not OPENING.search(markdown):
        return markdown
    undo, known = page.checkpoint(), len(page.problems)
    expanded = _expand(markdown, Hidden(), page, macros, games)
    if errors := [each for each in page.problems[known:] if each.level is Level.ERROR]:
        # A snippet may be a sample of any template language, so its faults stop nothing.
        hidden = Hidden()
        if (own := _without_snippets(markdown, hidden, page)) != markdown:
            undo()
            expanded = _expand(own, hidden, page, macros, games)
            page.problems += [
                each._replace(message=f"{each.message} {_IN_SNIPPET}", level=Level.NOTE)
                for each in errors
                if each not in page.problems
            ]
    return expanded


def _without_snippets(markdown: str, hidden: Hidden, page: BookPage) -> str:
    return "\n".join(
        line
        if page.source.place(number).file == page.file
        else OPENING.sub(lambda found: hidden.token(found[0]), line)
        for number, line in enumerate(markdown.split("\n"), 1)
    )


def _expand(
    text: str,
    hidden: Hidden,
    page: BookPage,
    macros: Mapping[str, Callable[..., Any]],
    games: Games,
) -> str:
    source = _our_tags(text, hidden, page, macros)
    if not OPENING.search(source):
        return hidden.shown(text)
    run = _Run(page, games)
    try:
        tree, undeclared = read_tags(source)
        names: dict[str, Any] = {n: run.guarded(n, macros[n]) for n in macros if n in source}
        if only_calls(tree, names):
            return hidden.shown(run_calls(tree, names, run.finalize))
        _refuse_repeats(tree)
        missing = undeclared - names.keys()
        for name in tree.find_all(nodes.Name):
            if name.name in missing:
                page.report(name.lineno, str(unknown("macro", name.name, macros)))
        names |= {**dict.fromkeys(missing, _Failed()), _RUN: run}
        return hidden.shown(_compiled(source).render(names))
    except TemplateSyntaxError as error:
        page.report(error.lineno, f"This macro cannot be read: {error.message}")
    except Exception as error:
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if f.filename == "<template>"
        ]
        page.report(frames[-1].lineno or 1 if frames else 1, str(error))
    return hidden.shown(text)


def _refuse_repeats(tree: nodes.Template) -> None:
    """Python would refuse these too, but at no line of the page."""
    for call in tree.find_all(nodes.Call):
        for name, times in Counter(each.key for each in call.kwargs).items():
            if times > 1:
                raise TemplateSyntaxError(f"{quoted(name)} is given more than once.", call.lineno)


@pass_context
def _finalize(context: Context, value: object) -> object:
    return context[_RUN].finalize(value)


_PRINTING = JINJA.overlay(finalize=_finalize)


@functools.lru_cache(maxsize=REMEMBERED)
def _compiled(source: str) -> Template:
    return _PRINTING.from_string(read_tags(source)[0])


def _our_tags(markdown: str, hidden: Hidden, page: BookPage, macros: Collection[str]) -> str:
    """Hide every tag that is not ours to run, and report those that look like another tool's."""
    outside_code = hidden.code(markdown)
    text = hidden.indented_code(hidden.maths(outside_code, every_kind=page.has_maths))
    foreign = foreign_tags(text, macros)
    # An indented `{% endif %}` looks like code, and dollars in a macro's arguments like maths.
    if foreign and not foreign_tags(outside_code, macros):
        return outside_code
    code = set(hidden.parts(outside_code))
    for line, part in hidden.parts(text):
        if (line, part) not in code and calls_ours(part, macros):
            page.report(line, _VERBATIM, Level.NOTE)
    for span in reversed(foreign):
        tag, line = hidden.shown(text[span]), text.count("\n", 0, span.start) + 1
        hint = f" {_BRACKETS}" if tag.strip("{} ") in macros else ""
        says = f"{quoted(tag)} is not one of Rollbook's macros, so it stays as text.{hint}"
        # Older releases never looked inside snippets.
        is_own = page.source.place(line).file == page.file
        if not page.shares_tags:
            page.report(line, f"{says} {_TURN_OFF}", Level.WARNING if is_own else Level.NOTE)
        text = text[: span.start] + hidden.token(text[span]) + text[span.stop :]
    return text


class _Run:
    def __init__(self, page: BookPage, games: Games) -> None:
        self.page, self.games = page, games

    def guarded(self, name: str, macro: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            if any(isinstance(value, _Failed) for value in (*args, *kwargs.values())):
                return _Failed()
            try:
                return macro(*args, **kwargs)
            except BookError as error:
                self.page.problems += error.problems
            except RulesError as error:
                self.report(str(error))
            except Exception as error:
                if problem := self.games.located(error):
                    self.page.problems.append(problem)
                else:
                    self.report(f"{name}() was not used as its manual says: {error}")
            return _Failed()

        return call

    def finalize(self, value: object) -> object:
        if isinstance(value, Html):
            return self.page.hold(value)
        if isinstance(value, Fraction | Distribution):
            self.report("Show this with chance(), number() or odds().")
        elif callable(value) and not isinstance(value, Undefined):
            self.report(_BRACKETS)
        return value

    def report(self, message: str) -> None:
        self.page.report(macro_line(), message)
