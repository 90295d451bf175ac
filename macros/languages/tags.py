"""Reads language tags, such as `de` and `pt-BR`, and finds Unicode's locale data for each."""

import re
from contextlib import suppress

from babel import Locale, UnknownLocaleError
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

# A language, a script, a region and a variant. A browser refuses any other shape.
_TAG = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?(-[a-z\d]{5,8})?")


def tag_in(written: object) -> str:
    """A tag in its usual spelling, or nothing if that is not one."""
    # YAML reads Norwegian's as false.
    text = "no" if written is False else str(written).strip().lower().replace("_", "-")
    if not _TAG.fullmatch(text):
        return ""
    language, *rest = text.split("-")
    cased = ({2: each.upper(), 4: each.title()}.get(len(each), each) for each in rest)
    return "-".join([language, *cased])


def widening(tag: str) -> list[str]:
    """A tag and those that it falls back on: `pt-BR`, then `pt`."""
    parts = tag.split("-")
    # Norwegian is written in Bokmål unless it says otherwise, and Nynorsk has the same dice.
    nearest = ["nb"] if parts[0] in ("no", "nn") else []
    return ["-".join(parts[:size]) for size in range(len(parts), 0, -1)] + nearest


def locale_of(tag: str) -> Locale:
    """The nearest locale. A language that Unicode does not know writes as English does."""
    for each in widening(tag):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(each, sep="-")
    return Locale("en")


def numbers_in(locale: Locale) -> tuple[list[str], str]:
    """Its decimal point and thousands' separator, and its pattern for a percentage."""
    signs = [get_decimal_symbol(locale), get_group_symbol(locale)]
    return signs, format_percent(0.5, locale=locale).replace("50", "{n}")
