"""Checks a sheet's fields against each other: their formulas, their renames and any circles."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from macros.recognise.sheets.formulas import SheetFormulas
from macros.recognise.sheets.written import WrittenField
from rules_engine import quoted, require
from rules_engine.language import english
from rules_engine.sheets.dice_values import as_notation
from rules_engine.sheets.needs import Value, needed_by
from rules_engine.sheets.random_character import rolled_first
from rules_engine.words import listed


class FieldChecks:
    """Reports each mistake at the field that has it."""

    def __init__(self, formulas: SheetFormulas, written: Sequence[WrittenField]) -> None:
        self._formulas, self._sheet = formulas, formulas.sheet
        self._written = {(each.within, each.key): each for each in written}

    def check_formulas(self) -> None:
        """Check all that needs nothing else of the book."""
        for each in self._written.values():
            self._check_field(each)
        values = (Value(e.within, name) for e in self._sheet.all_fields for name in e.gives)
        self._check_circles({each: needed_by(self._sheet, each) for each in values}, "worked out")

    def check_rolls(self) -> None:
        """Check that the fields can be rolled in some order."""
        needs = {
            Value("", key): [Value("", first) for first in rolled_first(self._sheet, field)]
            for key, field in self._sheet.fields.items()
        }
        self._check_circles(needs, "rolled")

    def _check_field(self, written: WrittenField) -> None:
        formulas, route = self._formulas.seen_from(written.within), written.route
        fields = formulas.sheet.fields
        field = fields[written.key]
        for old in (fields[key] for key in field.was if key in fields):
            with formulas.at(*route, "was"):
                require(
                    old is field or old.within != field.within or not (old.saved and field.saved),
                    f"{quoted(old.key)} is still a field, so both would read one value. "
                    "Give that field a new name too.",
                )
        for setting, text in field.formulas.items():
            with formulas.at(*route, setting):
                advice = "A formula has no dice. To roll a new character's, use roll."
                formula = formulas.without_dice(text, field, advice)
            formulas.note_rounding(formula, field, (*route, setting))
        with formulas.at(*route, "roll"):
            is_sound = not (field.within and "roll" in written.given)
            require(is_sound, "A row's fields are not rolled. Give “roll” to the rows themselves.")
            for (dice,) in field.rolled:
                formulas.checked(str(dice), field)
        with formulas.at(*route, "default"):
            if field.key in field.dice_names:
                as_notation(field.default, formulas.sheet.givers, lambda _: 1)

    def _check_circles(self, needs: Mapping[Value, Sequence[Value]], verb: str) -> None:
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            circle: list[Value] = error.args[1][1:]
            field = self._sheet.seen_from(circle[0].within).field_of(circle[0].name)
            names = english(listed(quoted(each.name) for each in circle))
            says = f"{names} cannot be {verb}: that goes in a circle."
            route = self._written[field.within, field.key].route
            raise self._formulas.file.error(route, says) from error
