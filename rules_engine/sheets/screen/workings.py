"""Says where a character's number came from, in words that have each label and value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rules_engine import RulesError, TypedDice
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.syntax import Node, with_parts
from rules_engine.language import run_on, tr
from rules_engine.rules.amounts import written
from rules_engine.rules.formulas.syntax import Chosen, Formula, Logic, Name
from rules_engine.rules.formulas.throws import total_of
from rules_engine.rules.model import Rule
from rules_engine.rules.views.spelling import Speller
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import label_in_full
from rules_engine.sheets.kinds.look_ups import LookUpField
from rules_engine.sheets.kinds.marks import ProgressField
from rules_engine.sheets.reading import Reading
from rules_engine.words import listed


def workings(reading: Reading, field: Field) -> Iterator[str]:
    """How each of a field's values was worked out, and what each effect then did to it."""
    if isinstance(field, LookUpField):
        keys = [_spelt(reading, _as_it_stands(reading, field, field.formula))]
        keys += [_with_value(reading, name) for name in field.reads]
        # Translators: A number comes from a table in the book. The keys are such as "Level (5)".
        yield tr("Looked up by {keys}.", keys=listed(filter(None, keys)))
    for name in _shown_names(field):
        label = [] if name == field.key else [label_in_full(field, name)]
        if words := _spelt(reading, _formula(reading, field, name)):
            yield run_on([*label, f"{words} = {reading.own_figure(name)}"], ": ")
        for each in reading.effects_on(name):
            before, after = (written(amount, field.coin) for amount in (each.before, each.after))
            yield run_on([f"✦ {each.label}", run_on([*label, before, "→", after])], ": ")
        yield from reading.doubts(name)


def sources(reading: Reading, field: Field) -> dict[str, Field]:
    """The other fields that its workings name, by their keys."""
    formulas = filter(None, (_formula(reading, field, name) for name in _shown_names(field)))
    parts = (part for each in formulas for part in parts_in(each.root))
    used = (reading.sheet.field_of(part.name) for part in parts if isinstance(part, Name | Chosen))
    return {each.key: each for each in used if each is not field}


def _shown_names(field: Field) -> list[str]:
    return [n for n in field.gives if n in (field.key, field.modifier_name, field.most_name)]


def _formula(reading: Reading, field: Field, name: str) -> Formula | None:
    """The formula that gives a value. That of a track only caps it."""
    is_read = name == field.key and isinstance(field, ProgressField | LookUpField)
    text = "" if is_read or name in field.saved else field.formula_for(name)
    return _as_it_stands(reading, field, text)


def _as_it_stands(reading: Reading, field: Field, text: str) -> Formula | None:
    """A formula with only the side of each `if` that holds. One that names nothing is left out."""
    if not reading.sheet.needs(text, field):
        return None
    formula = reading.sheet.formula(text, field)

    def chosen(node: Node) -> Node:
        if not (isinstance(node, Logic) and node.name == "if"):
            return with_parts(node, chosen)
        test, first, second = node.arguments
        holds = total_of(formula._replace(root=test), reading.given(formula), TypedDice(()), "")
        return chosen(first if holds else second)

    # Where nothing would be left but a number, the conditions are the reason for it.
    with suppress(RulesError):
        root = chosen(formula.root)
        if any(isinstance(part, Name) for part in parts_in(root)):
            return formula._replace(root=root)
    return formula


def _spelt(reading: Reading, formula: Formula | None) -> str:
    speller = Speller(Rule("", {}, reading.sheet.choices, {}), partial(_with_value, reading))
    return speller.formula(formula) if formula else ""


def _with_value(reading: Reading, name: str) -> str:
    sheet, field = reading.sheet, reading.sheet.field_of(name)
    option = (
        [reading.text(field) or "—"] if name in sheet.choices or name not in sheet.givers else []
    )
    figure = [reading.figure(name)] if name in sheet.givers else []
    return f"{label_in_full(field, name)} ({run_on([*option, *figure], ', ')})"
