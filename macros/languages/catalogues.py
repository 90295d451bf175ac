"""Reads gettext catalogues, and keeps only the translations that are safe to fill in."""

import gettext
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from macros.problems import BookError, Level, Problem
from rules_engine.errors import quoted
from rules_engine.language import IN_CONTEXT, PLURALS_KNOWN

SHIPPED = Path(__file__).parent.with_name("locales")
TEMPLATE = SHIPPED / "rollbook.pot"

_BRACES = re.compile(r"\{\{|\}\}|(\{[^{}]*\}|[{}])")
_MANY_FORMS = re.compile(r"nplurals[^=;]*=[^;\d]*0*[1-9]_?\d", re.IGNORECASE)
_NO_RULE = "This catalogue's Plural-Forms is not a rule for plurals."


class Compiled(NamedTuple):
    """What one file translates. `plurals` is empty if it has no message with a count."""

    messages: dict[str, str | list[str]]
    plurals: str
    problems: list[Problem]


def read(path: Path, name: str) -> Catalog:
    """A catalogue as it is written. `name` is what a fault calls its file."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        # Babel makes room for as many forms as a header asks for.
        if _MANY_FORMS.search(re.sub(r'"\s*"', "", text)):
            raise BookError(Problem(name, 1, _NO_RULE))
        return read_po(io.StringIO(text), abort_invalid=True)
    except UnicodeDecodeError as error:
        raise BookError(Problem(name, 1, "Save this catalogue as UTF-8.")) from error
    except PoFileError as error:
        says = f"This line is not part of a gettext catalogue: {quoted(error.line)}"
        raise BookError(Problem(name, error.lineno + 1, says)) from error
    except ValueError as error:
        raise BookError(
            Problem(name, 1, f"This catalogue's header is at fault: {error}")
        ) from error


def key_of(message: Message) -> str:
    """What the engine and the scripts look a message up by."""
    english = _forms(message.id)[0]
    return f"{message.context}{IN_CONTEXT}{english}" if message.context else english


@cache
def template() -> dict[str, Message]:
    """Every message of the core, by its key."""
    return {key_of(each): each for each in read(TEMPLATE, TEMPLATE.name) if each.id}


def compiled(path: Path, name: str) -> Compiled:
    """The translations in a file. One that is at fault is reported, and left out."""
    catalogue = read(path, name)
    messages: dict[str, str | list[str]] = {}
    problems = []
    for message in catalogue:
        forms = _forms(message.string or "")
        if not (message.id and any(forms)):
            continue
        if fault := next(_faults(message, forms), None):
            says = f"{quoted(_forms(message.id)[0])} {fault[0]}, so its translation is not used."
            problems.append(Problem(name, message.lineno or 1, says, fault[1]))
        else:
            messages[key_of(message)] = forms if message.pluralizable else forms[0]
    has_counts = any(isinstance(each, list) for each in messages.values())
    return Compiled(messages, _plurals(catalogue, name) if has_counts else "", problems)


def _faults(message: Message, forms: list[str]) -> Iterator[tuple[str, Level]]:
    # A later release may reword a message, and that must not stop a build.
    ours = template().get(key_of(message))
    if ours is None:
        yield "is not one of Rollbook's messages", Level.NOTE
    elif message.fuzzy:
        yield "is marked as fuzzy, or as needing work", Level.NOTE
    elif ours.pluralizable != message.pluralizable or not all(forms):
        needs = "a msgid_plural, and a msgstr for each form" if ours.pluralizable else "one msgstr"
        yield f"needs {needs}", Level.WARNING
    else:
        known = {name for form in _forms(ours.id) for name in _BRACES.findall(form)}
        known |= {"", "{n}"} if ours.pluralizable else {""}
        for stranger in sorted({name for form in forms for name in _BRACES.findall(form)} - known):
            yield f"has no {stranger} to fill in", Level.WARNING


def _plurals(catalogue: Catalog, name: str) -> str:
    try:
        form = gettext.c2py(catalogue.plural_expr)
        forms = [form(count) for count in range(PLURALS_KNOWN)]
    # Babel gives a tuple for a header that has a star in it.
    except (ValueError, ArithmeticError, TypeError):
        forms = [-1]
    if not all(0 <= each < catalogue.num_plurals for each in forms):
        raise BookError(Problem(name, 1, _NO_RULE))
    return "".join(map(str, forms))


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
