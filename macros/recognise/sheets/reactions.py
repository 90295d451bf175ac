"""Reads what a sheet changes with no dice: effects, thresholds, and what is set in each row."""

from collections.abc import Iterator, Mapping
from typing import Any

from macros.recognise.sheets.formulas import SheetFormulas
from macros.recognise.sheets.written import Route
from rules_engine import require, unknown
from rules_engine.sheets.model import Effect, Threshold

_NO_DICE = "No dice are rolled here. Give those to a roll or a button."


def effects_in(data: Mapping[str, Any], route: Route, formulas: SheetFormulas) -> Iterator[Effect]:
    """Those of the sheet, or of the rows that these formulas are seen from."""
    sheet = formulas.sheet
    for condition, changes in data.get("while", {}).items():
        with formulas.at(*route, "while", condition):
            formulas.without_dice(condition, None, _NO_DICE)
        for name, formula in changes.items():
            with formulas.at(*route, "while", condition, name):
                if (key := name.lower()) not in sheet.givers:
                    raise unknown("number, track or check", name, sheet.givers)
                formulas.without_dice(formula, sheet.givers[key], _NO_DICE)
            yield Effect(condition, key, formula, sheet.within)


def thresholds_in(
    data: Mapping[str, Any], route: Route, formulas: SheetFormulas
) -> Iterator[Threshold]:
    """Those of the sheet, or of the rows that these formulas are seen from."""
    sheet = formulas.sheet
    for condition, written in data.get("when", {}).items():
        given: Any = {"say": written} if isinstance(written, str) else written
        sets = _sets(given.get("set", {}), (*route, "when", condition, "set"), formulas)
        with formulas.at(*route, "when", condition):
            formulas.without_dice(condition, None, _NO_DICE)
            require(given.get("say") or sets, "Give it something to “say”, or to “set”.")
        tone = given.get("tone", "warning")
        yield Threshold(condition, given.get("say", ""), sets, tone, sheet.within)


def sets_in_rows(
    data: Mapping[str, Mapping[str, str]], route: Route, formulas: SheetFormulas
) -> dict[str, dict[str, str]]:
    """What a button's `each` sets, under the key of each field of rows."""
    rows = [key for key, field in formulas.sheet.fields.items() if field.parts]
    for name in (name for name in data if name.lower() not in rows):
        raise formulas.file.error((*route, name), str(unknown("field with rows", name, rows)))
    return {
        name.lower(): _sets(sets, (*route, name), formulas.seen_from(name.lower()))
        for name, sets in data.items()
    }


def _sets(data: Mapping[str, str], route: Route, formulas: SheetFormulas) -> dict[str, str]:
    numbers = formulas.sheet.numbers
    for name, formula in data.items():
        with formulas.at(*route, name):
            if name.lower() not in numbers:
                raise unknown("number, track or check", name, numbers)
            formulas.without_dice(formula, numbers[name.lower()], _NO_DICE)
    return {name.lower(): formula for name, formula in data.items()}
