"""A made-up language, in which every message is written without a Latin letter."""

import html
import re
import string
from functools import cache

from babel.messages import Catalog

from macros.languages.catalogues import key_of
from macros.languages.editing import as_written
from rules_engine.language import Language
from site_tests.messages import extracted

# Set aside for private use, so that no real language has it.
CODE = "qaa"
_SMALL = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _SMALL + _SMALL.upper())
_SPOKEN = r"\b(?:aria-label|aria-valuetext|title|alt|placeholder|data-label|data-says)=\"([^\"]*)\""


def garbled(text):
    """Some English in the made-up language. What stands in braces is kept."""
    pieces = re.split(r"(\{\w+\})", text)
    return "".join(each if n % 2 else each.translate(_LETTERS) for n, each in enumerate(pieces))


def _translation(message):
    return tuple(map(garbled, message.id)) if message.pluralizable else garbled(message.id)


@cache
def made_up():
    messages = {key_of(each): _translation(each) for each in extracted() if each.id}
    return Language(CODE, messages, "10" + "1" * 198, ",.", "{n} %", CODE)


def write_made_up(path):
    """Write it as an author would add a language."""
    catalogue = Catalog(fuzzy=False)
    for each in extracted():
        if each.id:
            catalogue.add(each.id, _translation(each), context=each.context)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(as_written(catalogue))


def english_in(shown):
    """The Latin words that a reader would see or hear in some HTML or text, less dice notation."""
    shown = re.sub(r"(?s)<(script|style)\b.*?</\1>", " ", shown)
    text = " ".join([re.sub(r"<[^<>]*>", " ", shown), *re.findall(_SPOKEN, shown)])
    words = re.findall(r"(?<![\w])[A-Za-z]{2,}(?![\w])", html.unescape(text))
    return sorted(set(words) - {"dF"})
