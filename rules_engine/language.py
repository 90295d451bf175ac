"""Translates messages. All that the core shows a reader is written through this module.

    tr("{name} has left.", name=name)         one whole sentence or label, never a piece of one
    tr_n("{n} die", "{n} dice", count)        a sentence with a count in it, which is `{n}`
    tr_as("verb", "Roll")                     a word that needs its sense to be translated
    Wording("Use real dice")                  a constant, translated each time that it is shown
    words_for("dice letter", "d")             what a book in this language may write instead

The English must be a literal, so that Babel finds it, and a brace in it is written twice. A comment
above that starts `Translators:` goes into the catalogue.

The build and the commands speak English whatever the book does, so a translated text keeps its
English. `str(error)` is that of a `RulesError`, and `error.shown` is for the reader. An f-string
loses the English, so a message is put together only by `tr` and `run_on`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# As in gettext, a message's key is its context and its English, with this between them.
IN_CONTEXT = "\x04"
# Every language's plurals repeat by the hundred, after the first hundred.
PLURALS_KNOWN = 200


class Language:
    """A catalogue, as the build compiles it.

    Attributes:
        messages: By its key, each translation, or each of its plural forms.
        plurals: For each count up to `PLURALS_KNOWN`, the digit that picks its form.
        signs: The decimal point and the thousands' separator.
        percent: How a percentage is written.
        stamp: Changes whenever any of those does.
    """

    def __init__(
        self,
        code: str = "en",
        messages: Mapping[str, str | Sequence[str]] | None = None,
        plurals: str = "",
        signs: Sequence[str] = ".,",
        percent: str = "{n}%",
        stamp: str = "",
    ) -> None:
        self.code, self.messages, self.plurals = code, messages or {}, plurals
        self.signs, self.percent, self.stamp = signs, percent, stamp

    def form(self, count: int) -> int:
        """Which of a message's forms goes with a count."""
        count = abs(count)
        return int(self.plurals[count if count < PLURALS_KNOWN else 100 + count % 100])


ENGLISH = Language()
_current = ENGLISH


def current() -> Language:
    """The language of the page that is being drawn or answered."""
    return _current


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Write in a language for a while."""
    global _current
    before, _current = _current, language
    try:
        yield
    finally:
        _current = before


def remembered(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Decorate a function, as `lru_cache` would, whose results go by the reader's language."""

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(size, typed=True)
        def in_language(_: Language, /, *given: Any, **named: Any) -> T:
            return work(*given, **named)

        @wraps(work)
        def recall(*given: Any, **named: Any) -> T:
            return in_language(_current, *given, **named)

        return recall

    return decorate


class Translated(str):
    """Text in the reader's language, which keeps its English."""

    english: str

    @classmethod
    def of(cls, text: str, english: str) -> str:
        """The text, which is a plain string if it is the same in both."""
        if text == english:
            return text
        both = cls(text)
        both.english = english
        return both


class Wording(str):
    """A constant that is English as a key, and translated in markup, `str`, `tr` and f-strings."""

    __slots__ = ()

    def __str__(self) -> str:
        return tr(english(self))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Quotation(str):
    """Text in English quotation marks, which takes the reader's only inside one of our messages."""

    shown: str


def english(text: object) -> str:
    """Some text as it was before it was translated."""
    if isinstance(text, Translated):
        return text.english
    return "".join(text) if isinstance(text, Wording) else str(text)


def tr(text: str, /, **values: object) -> str:
    """A message, or a `Wording`, in the reader's language, with its values filled in."""
    if _current is ENGLISH:
        return text.format_map(values)
    text = english(text)
    return _filled(_current.messages.get(text, text), text, values)


def tr_as(context: str, text: str, /, **values: object) -> str:
    """A message whose English has more than one sense."""
    return _filled(_current.messages.get(f"{context}{IN_CONTEXT}{text}", text), text, values)


def tr_n(one: str, many: str, count: int, /, **values: object) -> str:
    """A message in the form that goes with a count."""
    text, forms = one if count == 1 else many, _current.messages.get(one)
    values.setdefault("n", numeral(f"{count:,}"))
    return _filled(forms[_current.form(count)] if forms else text, text, values)


def words_for(context: str, text: str, /) -> list[str]:
    """What the reader's language writes for some English that we read. The catalogue lists them."""
    listed = str(_current.messages.get(f"{context}{IN_CONTEXT}{text}", ""))
    return [word for each in listed.split(",") if (word := each.strip())]


def numeral(digits: str) -> str:
    """A number that is written in English, with the reader's point and separator."""
    if _current is ENGLISH:
        return digits
    signs: dict[int, Any] = dict(zip(b".,", _current.signs, strict=True))
    return Translated.of(digits.translate(signs), digits)


def run_on(texts: Iterable[object], between: str = " ") -> str:
    """Some texts, one after another."""
    each = list(texts)
    return Translated.of(between.join(map(_shown, each)), between.join(map(english, each)))


def _filled(template: object, text: str, values: dict[str, object]) -> str:
    # The build has checked that a translation names only the message's own values.
    originals = {name: english(value) for name, value in values.items()}
    shown = {name: _shown(value) for name, value in values.items()}
    return Translated.of(str(template).format_map(shown), text.format_map(originals))


def _shown(text: object) -> str:
    return text.shown if isinstance(text, Quotation) else str(text)
