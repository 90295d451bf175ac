"""Reads a rule's lines of dice, and which of them it shows."""

from __future__ import annotations

from collections.abc import Collection

from rules_engine.dice.notation.parser import UnknownValue
from rules_engine.errors import quoted
from rules_engine.rules.formulas.parser import dice_names_in
from rules_engine.rules.formulas.syntax import Formula, LineName
from rules_engine.rules.model import ROLL, Line
from rules_engine.rules.reading.entries import Entry, RuleFault, one_of
from rules_engine.rules.reading.inputs import (
    label_of,
    name_of,
)
from rules_engine.rules.reading.names import Names
from rules_engine.views.results import INKS

MAX_LINES = 30


def read_lines(entry: Entry, names: Names, counts: bool) -> None:
    """Add each line to the names. `counts` is for a bare formula, as in a `Vocabulary`."""
    if not entry.has_names:
        if text := entry.text():
            formula = names.formula(entry, text, counts=counts, has_label=names.setting.is_plain)
            names.add(Line(ROLL, label_of(ROLL, {}), formula, entry.route))
        return
    entries = entry.named(MAX_LINES)
    every = [*map(name_of, entries)]
    for name, each in zip(every, entries, strict=True):
        each.require(name not in names.lines, f"{quoted(each.key)} is given twice.")
        says = f"{quoted(each.key)} is an input. Rename the line, as in {each.key}_dice."
        each.require(name not in names.asks and name not in names.dice_asks, says)
        settings = each.settings((ROLL, "label", "colour")) if each.has_names else {ROLL: each}
        each.require(
            ROLL in settings, "Give its dice under “roll”, as in {roll: 2d6, label: Luck}."
        )
        formula = _formula(settings[ROLL], names, every)
        colour = one_of(settings.get("colour"), "colour", [*INKS], "")
        names.add(Line(name, label_of(each.key, settings), formula, each.route, colour))


def _formula(entry: Entry, names: Names, lines: Collection[str]) -> Formula:
    """A line's formula, which may not use that line or any below it."""
    try:
        formula = names.formula(entry, entry.text())
    except RuleFault as fault:
        if isinstance(fault.__cause__, UnknownValue) and fault.__cause__.name in lines:
            raise _too_early(entry, fault.__cause__.name) from fault
        raise
    for early in (used for used in (*formula.names, *dice_names_in(formula.root)) if used in lines):
        raise _too_early(entry, early)
    return formula


def _too_early(entry: Entry, name: str) -> RuleFault:
    return entry.fault(f"{quoted(name)} is not worked out yet. A line uses those above it.")


def read_shown(entry: Entry, names: Names) -> list[str]:
    """The names of the lines to show."""
    shown = [*dict.fromkeys(names.line(entry, each).name for each in entry.texts(MAX_LINES))]
    for name in shown:
        names.require_number(entry, LineName(name, (), 0))
    return shown
