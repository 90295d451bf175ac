"""Tells a player about a field: its hint, where its number came from, and its rule's page."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.language import tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import in_words
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.words import TextField
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.scene import ABOUT, address
from rules_engine.sheets.screen.workings import sources, workings
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page


def has_help(reading: Reading, field: Field) -> bool:
    """Whether a field has a hint or a link."""
    return bool(field.hint or any(_links(reading, field)))


def has_more_to_tell(reading: Reading, field: Field) -> bool:
    """Whether there is more to say of a field than its value."""
    is_derived = not field.saved or field.modifier or field.most
    is_affected = any(reading.effects_on(name) for name in field.gives)
    return bool(is_derived or is_affected or has_help(reading, field) or field.about(reading).note)


def told_of(reading: Reading, field: Field, page: Page, *, is_titled: bool = True) -> Html:
    """All that there is to say of a field, with a way on to each derived number that it uses."""
    is_text = isinstance(field, TextField) and not field.names
    onward = [
        layout.button(each.label, opens(ABOUT, address(reading, key)))
        for key, each in sources(reading, field).items()
        if has_more_to_tell(reading, each)
    ]
    links = [tag("a.rb-button", says, href=page.address(to)) for says, to in _links(reading, field)]
    value = tag("span.rb-written", field.summary(reading)) if is_text else in_words(reading, field)
    notes = filter(None, [field.hint, field.about(reading).note])
    parts = [
        *([tag("p", tag("b", field.label), " ", value)] if is_titled else []),
        *(tag("p.rb-note", note, data_tone="plain") for note in notes),
        *(tag("p", line) for line in workings(reading, field)),
        *([tag("div.rb-row", links, onward)] if links or onward else []),
    ]
    return tag("div.rb-about-field", parts) if parts else join()


def _links(reading: Reading, field: Field) -> Iterator[tuple[str, str]]:
    if field.link:
        yield tr("Read the rule"), field.link
    if isinstance(field, ChoicesField):
        yield from ((n, link) for n in field.chosen(reading) if (link := field.stocked(n).link))
    elif link := field.about(reading).link:
        named = reading.row.name if reading.row and field.parts else reading.text(field)
        # A row's panel has its name as its title.
        is_titled = reading.row and field.parts and not field.link
        yield tr("Read the rule") if is_titled else named or tr("See the table"), link
