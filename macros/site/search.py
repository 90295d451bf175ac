"""Improves the theme's search index: games by name, other spellings, and rows as hits."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from macros.html.tree import Element, text_of
from rules_engine.language import tr
from rules_engine.views.markup import escape, tag

_SPELLINGS = {
    "armour": ["armor"],
    "colour": ["color"],
    "defence": ["defense"],
    "offence": ["offense"],
    "practise": ["practice"],
    "recolour": ["recolor"],
}


def own_entries(url: str, elements: Iterable[Element]) -> Iterator[dict[str, str]]:
    """A hit of its own for each linkable row and stat block in a page."""
    for each in elements:
        if "data-linkable" not in each.attrs or "id" not in each.attrs:
            continue
        is_block = each.tag == "div" and [part.tag for part in each.elements[:1]] == ["p"]
        if each.tag == "tr" or is_block:
            shown = [part for part in each.elements if "data-search-exclude" not in part.attrs]
            yield {
                "location": f"{url}#{each.attrs['id']}",
                "title": escape(each.attrs["data-linkable"]),
                "text": f"<p>{escape(text_of(shown))}</p>",
            }


def improve(
    index: Path,
    extra: Iterable[dict[str, str]],
    sections: Mapping[str, str],
    synonyms: Mapping[str, Sequence[str]],
) -> None:
    """Rewrite a search index. `sections` gives the title of each page's part of the book."""
    data = json.loads(index.read_text(encoding="utf-8"))
    entries: list[dict[str, Any]] = data["docs" if "docs" in data else "items"]
    known = {entry["location"]: entry for entry in entries}
    # A hit is shown under its page, so it is left out if the page is.
    entries += [
        _under(page) | entry
        for entry in extra
        if entry["location"] not in known
        and (page := known.get(entry["location"].partition("#")[0]))
    ]
    groups = [(word, *others) for word, others in {**_SPELLINGS, **synonyms}.items()]
    words = {
        word: (word.casefold(), re.compile(rf"\b{re.escape(word)}s?\b", re.IGNORECASE))
        for group in groups
        for word in group
    }
    for entry in entries:
        in_title = _missing(entry["title"], groups, words)
        in_text = [word for word in _missing(entry["text"], groups, words) if word not in in_title]
        section = sections.get(entry["location"])
        if section and section.lower() not in entry["title"].lower():
            entry["title"] += f" · {escape(section)}"
        # Search splits words at spaces alone, so no bracket may come before one.
        if in_title:
            # Translators: After the title of a search hit, its other names.
            entry["title"] += " " + tag("small", tr("also {words}", words=", ".join(in_title)))
        if in_text:
            entry["text"] += " " + tag("p", tr("Also: {words}", words=", ".join(in_text)))
    index.write_text(json.dumps(data, separators=(",", ":")), encoding="utf-8")


def _under(page: Mapping[str, Any]) -> dict[str, Any]:
    """In Zensical's index, each hit says where in the book it is."""
    return {"level": 2, "path": page["path"], "tags": page["tags"]} if "path" in page else {}


def _missing(
    text: str, groups: Sequence[Sequence[str]], words: Mapping[str, tuple[str, re.Pattern[str]]]
) -> list[str]:
    """The other words for those in a text."""
    folded = text.casefold()
    # A plain look is far quicker than a pattern, and rules out nearly every word.
    there = {
        word for word, (key, pattern) in words.items() if key in folded and pattern.search(text)
    }
    used = [group for group in groups if not there.isdisjoint(group)] if there else []
    return [word for group in used for word in group if word not in there]
