"""Reads a sheet's effects, which are under `while`, and its thresholds, which are under `when`."""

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
        sets = {name.lower(): formula for name, formula in given.get("set", {}).items()}
        with formulas.at(*route, "when", condition):
            formulas.without_dice(condition, None, _NO_DICE)
            require(given.get("say") or sets, "Give it something to “say”, or to “set”.")
        for name, formula in given.get("set", {}).items():
            with formulas.at(*route, "when", condition, "set", name):
                if name.lower() not in sheet.numbers:
                    raise unknown("number, track or check", name, sheet.numbers)
                formulas.without_dice(formula, sheet.numbers[name.lower()], _NO_DICE)
        tone = given.get("tone", "warning")
        yield Threshold(condition, given.get("say", ""), sets, tone, sheet.within)
