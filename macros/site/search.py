"""Adds to the theme's search index: rows as hits, other spellings, and each page's section."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from macros.recognise.hits import Hit
from macros.site.theme import Theme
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


def improve(
    site: Path,
    theme: Theme,
    extra: Iterable[Hit],
    sections: Mapping[str, str],
    synonyms: Mapping[str, Sequence[str]],
) -> None:
    """Rewrite a site's index, if it has one. `sections` has the title of each page's section."""
    if not (index := site / theme.search_index).exists():
        return
    data = json.loads(index.read_text(encoding="utf-8"))
    hits: list[dict[str, Any]] = data[theme.search_hits]
    known = {hit["location"]: hit for hit in hits}
    # A hit is shown under its page, so it is left out if the page is.
    hits += [
        theme.hit_within(page)
        | {"location": address, "title": escape(title), "text": tag("p", text)}
        for address, title, text in extra
        if address not in known and (page := known.get(address.partition("#")[0]))
    ]
    groups = [(word, *others) for word, others in {**_SPELLINGS, **synonyms}.items()]
    for hit in hits:
        in_title = _other_words(hit["title"], groups)
        in_text = [word for word in _other_words(hit["text"], groups) if word not in in_title]
        section = sections.get(hit["location"])
        if section and section.lower() not in hit["title"].lower():
            hit["title"] += f" · {escape(section)}"
        # Search splits words at spaces alone, so no bracket may come before one.
        if in_title:
            # Translators: After the title of a search hit, its other names.
            hit["title"] += " " + tag("small", tr("also {words}", words=", ".join(in_title)))
        if in_text:
            hit["text"] += " " + tag("p", tr("Also: {words}", words=", ".join(in_text)))
    index.write_text(json.dumps(data, separators=(",", ":")), encoding="utf-8")


def _other_words(text: str, groups: Sequence[Sequence[str]]) -> list[str]:
    """The words that a text lacks, from each group of synonyms that it has a word of."""
    folded = text.casefold()
    # A plain look is far quicker than a pattern, and rules out nearly every word.
    there = {
        word
        for group in groups
        for word in group
        if word.casefold() in folded and re.search(rf"\b{re.escape(word)}s?\b", text, re.IGNORECASE)
    }
    used = [group for group in groups if not there.isdisjoint(group)]
    return [word for group in used for word in group if word not in there]
