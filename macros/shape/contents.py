"""Draws the list of a section's pages, by their letters if it is long."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from macros.manuscript.note import Note
from macros.shape.entry import Entry
from macros.shape.names import in_order
from rules_engine.language import tr
from rules_engine.views.markup import Html, tag

_MOST_UNLETTERED = 40
# Chinese has no letters to go by, and numbered pages are best left in their order.
_MOST_LETTERS, _FEWEST_LETTERS = 60, 4


def contents(entries: Sequence[Entry], link_to: Callable[[Note], str], *, is_titled: bool) -> Html:
    """Links to some entries. Under other text, they need a title."""

    def item(entry: Entry) -> Html:
        if entry.page:
            link = tag(
                "a", entry.label, href=link_to(entry.page), data_section=bool(entry.children)
            )
        else:
            link = tag("a", entry.label, " ", tag("small", _site_of(entry.url)), href=entry.url)
        return tag("li", link)

    def listed(some: Iterable[Entry]) -> Html | str:
        items = [item(each) for each in some]
        return tag("ul", items) if items else ""

    letters = _by_letter([each for each in entries if not (each.is_ordered or each.children)])
    lettered = {each for group in letters.values() for each in group}
    jumps = [tag("a", letter, href=f"#rb-letter-{at}") for at, letter in enumerate(letters)]
    return tag(
        "nav.rb-contents",
        _heading(tr("Contents")) if is_titled else "",
        listed(each for each in entries if each not in lettered),
        tag("p.rb-letters", jumps) if jumps else "",
        [
            tag("section", _heading(letter, f"rb-letter-{at}"), listed(group))
            for at, (letter, group) in enumerate(letters.items())
        ],
        aria_label=tr("Contents"),
        data_search_exclude=True,
    )


def _heading(words: str, anchor: str | None = None) -> Html:
    """A heading that stays out of a printed book's own contents."""
    return tag("p", words, id=anchor, role="heading", aria_level=2)


def _by_letter(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """Some entries by their first letters, or none of them if that would not help."""
    groups = defaultdict(list)
    for entry in sorted(entries, key=lambda each: in_order(each.label)):
        letters = (c for c in unicodedata.normalize("NFD", entry.label) if c.isalnum())
        first = next(letters, "#")
        groups[first.upper() if first.isalpha() else "#"].append(entry)
    helps = len(entries) > _MOST_UNLETTERED and _FEWEST_LETTERS <= len(groups) <= _MOST_LETTERS
    return dict(sorted(groups.items())) if helps else {}


def _site_of(url: str) -> str:
    return url.partition("//")[2].partition("/")[0].removeprefix("www.")
