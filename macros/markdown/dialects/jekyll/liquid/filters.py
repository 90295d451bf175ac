"""The filters that Jekyll adds to Liquid's, or changes."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import quote, quote_plus

from liquid import RenderContext, is_undefined
from liquid.filter import with_context

from macros.markdown.dialects.jekyll.config import Config
from macros.markdown.dialects.jekyll.front_matter import slug_of
from rules_engine.views.markup import escape

Filter = Callable[..., Any]


def filters(config: Config) -> dict[str, Filter]:
    """Each filter by its name."""

    def relative_url(path: object) -> str:
        is_whole = re.match(r"[a-z]+:|//", link := _text(path))
        return link if is_whole else f"{config.text('baseurl')}/{link.removeprefix('/')}"

    def dated(layout: str) -> Filter:
        return with_context(lambda day, *_, context: context.filter("date", None)(day, layout))

    return {
        # A link stays within the book, wherever that is put.
        **dict.fromkeys(("relative_url", "absolute_url"), relative_url),
        **dict.fromkeys(("jsonify", "inspect"), lambda value: json.dumps(value, default=str)),
        "date_to_string": dated("%d %b %Y"),
        "date_to_long_string": dated("%d %B %Y"),
        "date_to_xmlschema": dated("%Y-%m-%dT%H:%M:%S"),
        "slugify": lambda words, *_: slug_of(_text(words)),
        "smartify": _text,
        "xml_escape": lambda words: escape(_text(words)),
        "cgi_escape": lambda words: quote_plus(_text(words)),
        "uri_escape": lambda words: quote(_text(words), safe="!#$%&'()*+,/:;=?@[]"),
        "normalize_whitespace": lambda words: " ".join(_text(words).split()),
        "number_of_words": lambda words, *_: len(_text(words).split()),
        "to_integer": lambda value: int(_number(value) or 0),
        "array_to_sentence_string": _sentence,
        "push": lambda items, item: [*_items(items), item],
        "unshift": lambda items, item: [item, *_items(items)],
        "pop": lambda items: _items(items)[:-1],
        "shift": lambda items: _items(items)[1:],
        "sort": _sort,
        "where": _where,
        "find": lambda *given: next(iter(_where(*given)), None),
        "group_by": lambda items, key: _groups((_text(_of(e, key)), e) for e in _items(items)),
        "where_exp": _where_exp,
        "find_exp": _find_exp,
        "group_by_exp": _group_by_exp,
    }


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _number(value: object) -> float | None:
    return float(text) if re.fullmatch(r"\s*-?\d+(?:\.\d*)?\s*", text := _text(value)) else None


def _items(items: object) -> list[Any]:
    if isinstance(items, Mapping):
        return [] if is_undefined(items) else list(items.values())
    return list(items) if isinstance(items, list | tuple | range) else []


def _of(item: Any, key: object) -> Any:
    """An item's value for a key, which may have several parts."""
    for part in str(key).split("."):
        item = item.get(part) if isinstance(item, Mapping) else None
    return item


def _sentence(items: object, joint: str = "and") -> str:
    *first, last = [*map(_text, _items(items))] or [""]
    return f"{', '.join(first)}{',' * (len(first) > 1)} {joint} {last}" if first else last


def _sort(items: object, key: object = None, blanks: str = "first") -> list[Any]:
    def rank(item: object) -> tuple[bool, bool, float, str]:
        value = item if key is None else _of(item, key)
        number = None if key is None and isinstance(value, str) else _number(value)
        return (value is None) == (blanks == "last"), number is None, number or 0, _text(value)

    return sorted(_items(items), key=rank)


def _where(items: object, key: object, wanted: object) -> list[Any]:
    def has(value: object) -> bool:
        return _text(wanted) in map(_text, value if isinstance(value, list) else [value])

    return [each for each in _items(items) if has(_of(each, key))]


def _groups(named: Iterator[tuple[str, Any]]) -> list[dict[str, Any]]:
    groups: dict[str, list[Any]] = defaultdict(list)
    for name, item in named:
        groups[name].append(item)
    return [{"name": name, "items": items, "size": len(items)} for name, items in groups.items()]


def _each(
    items: object, name: str, source: str, context: RenderContext
) -> Iterator[tuple[str, Any]]:
    """What some Liquid prints for each item, with that item."""
    nodes = context.env.from_string(source).nodes
    for item in _items(items):
        with context.extend({name: item}), context.get_buffer() as printed:
            for node in nodes:
                node.render(context, printed)
            yield printed.getvalue(), item


@with_context
def _where_exp(items: object, name: str, test: str, *, context: RenderContext) -> list[Any]:
    tried = _each(items, name, f"{{% if {test} %}}yes{{% endif %}}", context)
    return [item for passes, item in tried if passes]


@with_context
def _find_exp(items: object, name: str, test: str, *, context: RenderContext) -> Any:
    return next(iter(_where_exp(items, name, test, context=context)), None)


@with_context
def _group_by_exp(items: object, name: str, value: str, *, context: RenderContext) -> list[Any]:
    return _groups(_each(items, name, f"{{{{ {value} }}}}", context))
