"""Finds the rows, stat blocks and rules of a page that get a search hit of their own."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from macros.html.tree import Element, text_of
from rules_engine.rules.model import Rule, filled


class Hit(NamedTuple):
    """Something to find by its title or its text, which are both plain."""

    address: str
    title: str
    text: str


def hits_in(url: str, elements: Iterable[Element]) -> Iterator[Hit]:
    """One for each of a page's elements that is a linkable row or a stat block."""
    for each in elements:
        if "data-linkable" not in each.attrs or "id" not in each.attrs:
            continue
        is_block = each.tag == "div" and [part.tag for part in each.elements[:1]] == ["p"]
        if each.tag == "tr" or is_block:
            shown = [part for part in each.elements if "data-search-exclude" not in part.attrs]
            yield Hit(f"{url}#{each.attrs['id']}", each.attrs["data-linkable"], text_of(shown))


def rule_words(rule: Rule) -> str:
    """What a rule is found by, besides its title."""
    labels = {name: each.label.lower() for name, each in (dict(rule.lines) | rule.inputs).items()}
    outcomes = (f"{each.verdict}. {each.detail}" for each in (*rule.outcomes, *rule.also))
    return " ".join(filled(" ".join([*outcomes, *rule.follow_ups]), labels.get).split())
