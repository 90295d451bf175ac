"""Tells a player about a field: its hint, where its number came from, and its rule's page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from rules_engine.language import run_on, tr
from rules_engine.rules.amounts import written
from rules_engine.rules.model import Rule
from rules_engine.rules.views.spelling import Speller
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import in_words, label_in_full
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.look_ups import LookUpField
from rules_engine.sheets.kinds.marks import ProgressField
from rules_engine.sheets.kinds.words import TextField
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.scene import ABOUT, address
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page
from rules_engine.words import listed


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
    names = [
        name for name in field.gives if name in (field.key, field.modifier_name, field.most_name)
    ]
    is_text = isinstance(field, TextField) and not field.names
    sources = {each.key: each for each in _sources(reading, field, names) if each is not field}
    onward = [
        layout.button(each.label, opens(ABOUT, address(reading, key)))
        for key, each in sources.items()
        if has_more_to_tell(reading, each)
    ]
    links = [tag("a.rb-button", says, href=page.address(to)) for says, to in _links(reading, field)]
    value = tag("span.rb-written", field.summary(reading)) if is_text else in_words(reading, field)
    notes = filter(None, [field.hint, field.about(reading).note])
    return tag(
        "div.rb-about-field",
        tag("p", tag("b", field.label), " ", value) if is_titled else None,
        [tag("p.rb-note", note, data_tone="plain") for note in notes],
        [tag("p", line) for line in _looked_up(reading, field)],
        [tag("p", line) for name in names for line in _workings(reading, field, name)],
        tag("div.rb-row", links, onward) if links or onward else None,
    )


def _links(reading: Reading, field: Field) -> Iterator[tuple[str, str]]:
    if field.link:
        yield tr("Read the rule"), field.link
    if isinstance(field, ChoicesField):
        yield from ((n, link) for n in field.chosen(reading) if (link := field.stocked(n).link))
    elif link := field.about(reading).link:
        named = reading.row.name if reading.row and field.parts else reading.text(field)
        yield named or tr("See the table"), link


def _formula(field: Field, name: str) -> str:
    """The formula that gives a value. That of a track only caps it."""
    is_saved = name in field.saved or (isinstance(field, ProgressField) and name == field.key)
    is_found = isinstance(field, LookUpField) and name != field.modifier_name
    return "" if is_saved or is_found else field.formula_for(name)


def _sources(reading: Reading, field: Field, names: Sequence[str]) -> Iterator[Field]:
    for name in names:
        yield from map(reading.sheet.field_of, reading.sheet.needs(_formula(field, name), field))


def _with_value(reading: Reading, name: str) -> str:
    giver = reading.sheet.field_of(name)
    if name in reading.sheet.choices or name not in reading.sheet.givers:
        number = f", {reading.figure(name)}" if name in reading.sheet.givers else ""
        return f"{giver.label} ({reading.text(giver) or '—'}{number})"
    return f"{label_in_full(giver, name)} ({reading.figure(name)})"


def _spelt(reading: Reading, field: Field, formula: str) -> str:
    """A formula in words, with each label and value in it. One that names nothing says nothing."""
    if not reading.sheet.needs(formula, field):
        return ""
    speller = Speller(Rule("", {}, reading.sheet.choices, {}), partial(_with_value, reading))
    return speller.formula(reading.sheet.formula(formula, field))


def _looked_up(reading: Reading, field: Field) -> Iterator[str]:
    if isinstance(field, LookUpField):
        keys = [
            _spelt(reading, field, field.formula),
            *(_with_value(reading, e) for e in field.reads),
        ]
        # Translators: A number comes from a table in the book. The keys are such as "Level (5)".
        yield tr("Looked up by {keys}.", keys=listed(filter(None, keys)))


def _workings(reading: Reading, field: Field, name: str) -> Iterator[str]:
    """How one value was worked out, and what each effect then did to it."""
    if words := _spelt(reading, field, _formula(field, name)):
        yield run_on([label_in_full(field, name), f"{words} = {reading.own_figure(name)}"], ": ")
    for each in reading.effects_on(name):
        before, after = (written(n, field.coin) for n in (each.before, each.after))
        yield f"✦ {each.label}: {label_in_full(field, name)} {before} → {after}"
    yield from reading.doubts(name)
