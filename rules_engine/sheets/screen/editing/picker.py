"""Draws a list of entries to pick from, which the page's script narrows as the player types."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from rules_engine.language import tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.words import ChoiceField
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import TrackerPage
from rules_engine.views.markup import Content, Html, tag

# The draft that has what is searched `for`.
SEARCH = "search"
# So many entries are taken in at a glance.
_FEW = 16


def needs_picker(field: ChoiceField | ChoicesField) -> bool:
    """Whether a field's options are too many for a menu, or have more to them than their names."""
    return len(field.options) > _FEW or any(e.note or e.link for e in field.stock.values())


def picker(
    page: TrackerPage,
    field: Field,
    names: Collection[str],
    press: Callable[[str], Press],
    chosen: Collection[str] | None = None,
    last: Content = None,
) -> Html:
    """Some of a field's entries by their groups, and then `last`. Any that are `chosen` say so."""

    def entry(name: str) -> Html:
        stocked = field.stocked(name)
        note = [" ", tag("small", stocked.note)] if stocked.note else None
        is_on = None if chosen is None else str(name in chosen).lower()
        button = layout.button([tag("b", name), note], press(name), "rb-pick", aria_pressed=is_on)
        link = rule_link(page, stocked.link, name) if stocked.link else None
        return tag("div.rb-pickable", button, link)

    groups = (
        tag("div.rb-picks", tag("div.rb-group-head", tag("b", title)) if title else None, entries)
        for title, own in _grouped(field, names).items()
        if (entries := [*map(entry, own)])
    )
    return tag(
        "div.rb-picker",
        _search(page) if len(names) > _FEW else None,
        tag("div", groups, data_steady=True),
        tag("p.rb-note", tr("Nothing matches."), data_tone="plain", role="status", hidden=True),
        tag("div.rb-picker-foot", last) if last else None,
    )


def rule_link(page: TrackerPage, link: str, name: str) -> Html:
    """The small link to where the book tells of something."""
    says = tr("About {name}", name=name)
    return tag("a.rb-about-link", "?", href=page.address(link), aria_label=says)


def _grouped(field: Field, names: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(field.stocked(name).group, []).append(name)
    return groups


def _search(page: TrackerPage) -> Html:
    control = tag(
        "input",
        type="search",
        name="for",
        value=page.draft(SEARCH).get("for", ""),
        placeholder=tr("Search"),
        aria_label=tr("Search"),
    )
    return layout.form_tag(SEARCH, tag("div.rb-field", control), data_local=True)
