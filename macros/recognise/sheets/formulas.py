"""Checks the formulas that are written in a sheet's file, and notes any that round unawares."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from macros.data.described import Described
from macros.recognise.findings import Code, Finding
from rules_engine import RandomDice, RulesError, quoted, require
from rules_engine.dice.notation.parser import UnknownValue
from rules_engine.rules.formulas.evaluator import Given
from rules_engine.rules.formulas.rounding import rounds_unasked
from rules_engine.rules.formulas.syntax import Formula
from rules_engine.rules.formulas.throws import total_of
from rules_engine.rules.reading import RuleFault
from rules_engine.sheets.dice_values import as_notation, with_texts, words_in
from rules_engine.sheets.field import Field
from rules_engine.sheets.model import Sheet

# The first value, and the step to each next. Unlike ones make no difference of two into nothing.
_TRIALS = ((1, 0), (3, 2), (9, -1), (20, 0))


class SheetFormulas:
    """The formulas of one sheet. `settled` has the paths of the fields that say how they round."""

    def __init__(self, file: Described, sheet: Sheet, settled: Collection[str]) -> None:
        self.file, self.sheet, self._settled = file, sheet, settled
        self.findings: list[Finding] = []

    def seen_from(self, within: str) -> "SheetFormulas":
        """Those of each of some rows, given their key."""
        inner = copy(self)
        inner.sheet = self.sheet.seen_from(within)
        return inner

    @contextmanager
    def at(self, *route: str) -> Iterator[None]:
        """Report a mistake at a place in the file, or further in if it is a rule's."""
        try:
            yield
        except RuleFault as fault:
            says = self._without_number(fault.__cause__) or str(fault)
            raise self.file.error((*route, *fault.route), says) from fault
        except RulesError as error:
            raise self.file.error(route, self._without_number(error) or str(error)) from error

    def checked(self, text: str, owner: Field | None = None) -> Formula:
        """A formula, once it has been tried on values that no character has yet."""
        formula, refusals = self.sheet.formula(text, owner), []
        self.use(names := sorted(formula.names))
        for first, step in _TRIALS:
            numbers = {name: first + step * place for place, name in enumerate(names)}
            try:
                total_of(formula, Given(numbers, dict.fromkeys(names, 0)), RandomDice(0))
            except RulesError as refusal:
                refusals.append(refusal)
            else:
                return formula
        raise refusals[0]

    def without_dice(self, text: str, owner: Field | None, advice: str) -> Formula:
        """The same, for a formula that may roll none."""
        formula = self.checked(text, owner)
        require(not formula.terms, advice)
        return formula

    def check_dice(self, text: str) -> None:
        """Refuse what is not dice, though it may name the sheet's dice and its values."""
        self.use(words_in(text))
        samples = dict.fromkeys(self.sheet.dice_givers, "1d6")
        as_notation(with_texts(text, samples), self.sheet.givers, lambda _: 1)

    def use(self, names: Iterable[str]) -> None:
        """Note that some values are named. Any sum among them now counts on the sheet."""
        for name in self.sheet.givers.keys() & set(names):
            self.sheet.givers[name].use(name)

    def note_rounding(self, formula: Formula, field: Field, route: Sequence[str]) -> None:
        """Halving a whole number is meant to round down. A weight or a price may not be."""
        if field.is_exact or "exact" not in field.settings or field.path() in self._settled:
            return
        givers, text = self.sheet.givers, formula.text
        has_fractions = any(givers[n].has_fractions(n) for n in formula.names if n in givers)
        if ("." in text or has_fractions) and rounds_unasked(formula.root):
            says = (
                f"{quoted(text)} rounds down as it divides. To keep the fraction, give "
                f"{quoted(field.key)} `exact: true`. If that is meant, write floor()."
            )
            self.findings.append(Finding(Code.ROUNDS_DOWN, self.file.place(route), says))

    def _without_number(self, error: BaseException | None) -> str:
        field = self.sheet.fields.get(error.name) if isinstance(error, UnknownValue) else None
        if field and field.dice_names:
            return f"{quoted(field.key)} holds dice, which only a roll or a button can use."
        return f"{quoted(field.key)} has no number for a formula to use." if field else ""
