"""Reads a sheet's rolls and buttons: each is a rule written in place, or one that it names."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from macros.recognise.findings import Code, Finding
from macros.recognise.sheets.formulas import SheetFormulas
from macros.recognise.sheets.reactions import sets_in_rows
from macros.recognise.sheets.tapped import inputs_for_tap
from macros.recognise.sheets.written import Route, WrittenField
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.rules.checks import check_rule
from rules_engine.rules.model import ROLL, Rule
from rules_engine.rules.reading import RuleFault
from rules_engine.sheets.deeds import SheetRule, option_called
from rules_engine.sheets.dice_values import words_in
from rules_engine.sheets.field import TAPPED
from rules_engine.sheets.model import Deed
from rules_engine.sheets.stock import UNCHOSEN
from rules_engine.words import slug

# Finds one of the book's rules by its title or its file, and is told which names are filled.
FindRule = Callable[[str, Iterable[str]], Rule]

_GROUPS = ("rolls", "buttons")


class _Written(NamedTuple):
    """A deed that has no rule yet, with its settings and where they are."""

    deed: Deed
    given: Mapping[str, Any]
    route: Route


class SheetDeeds:
    """Those written in place are checked at once. The rest wait for the book's rules."""

    def __init__(self, formulas: SheetFormulas, fields: Sequence[WrittenField]) -> None:
        self._formulas, self._sheet, self._file = formulas, formulas.sheet, formulas.file
        self._own_rules = {slug(title): title for title in self._file.data.get("rules", {})}
        self._written = [*self._listed(self._file.data, (), "")]
        for each in fields:
            self._written += self._of_field(each)
        self._checked: set[Route] = set()
        self._guessed: set[tuple[str, ...]] = set()
        self._fitted_at = {
            each.route: self._own(each) for each in self._written if "rule" not in each.given
        }

    def all(self, find: FindRule) -> list[Deed]:
        """Every roll, every button, and then those of the fields."""
        return [(self._fitted_at.get(e.route) or self._used(e, find)).deed for e in self._written]

    def changed(self) -> set[str]:
        """The paths of the fields that any of those may change."""
        return {field.path() for each in self._fitted_at.values() for field in each.changed_fields}

    def _listed(self, data: Mapping[str, Any], route: Route, within: str) -> Iterator[_Written]:
        taken = [slug(name) for group in _GROUPS for name in data.get(group, {})]
        for group in _GROUPS:
            for name, each in data.get(group, {}).items():
                with self._formulas.at(*route, group, name):
                    is_own = slug(name) and taken.count(slug(name)) == 1
                    require(is_own, f"Give {quoted(name)} a name of its own.")
                deed = Deed(name, {}, is_button=group == "buttons", within=within)
                given: Any = {"dice": each} if isinstance(each, str) else dict(each)
                if "each" in given:
                    at = (*route, group, name, "each")
                    with self._formulas.at(*at):
                        require(not within, "Only the sheet's own rolls and buttons take “each”.")
                    deed.each = sets_in_rows(given.pop("each"), at, self._formulas)
                yield _Written(deed, given, (*route, group, name))

    def _of_field(self, written: WrittenField) -> Iterator[_Written]:
        field = self._sheet.seen_from(written.within).fields[written.key]
        given = {key: each for key, each in written.given.items() if key in TAPPED}
        within = field.key if field.parts else field.within
        with self._formulas.at(*written.route, "dice"):
            require(not given.keys() >= {"rule", "dice"}, "Give it a “rule” or “dice”, not both.")
        if given or field.key in field.dice_names:
            deed = Deed(field.label, {}, of_field=field.key, within=within)
            yield _Written(deed, given or {"dice": field.key}, written.route)
        yield from self._listed(written.given, written.route, within)

    def _own(self, written: _Written) -> SheetRule:
        deed, data, route = written
        with self._formulas.at(*route, "with"):
            require("with" not in data, "“with” needs “rule”, which names one of the book's rules.")
        with self._formulas.at(*route), self._advising_picks(data):
            fitted = SheetRule(self._sheet, replace(deed, rule=data, is_plain=_is_plain(data)))
            if fitted.deed.is_plain:
                _check_plain(fitted)
        self._check_rule(route, fitted)
        self._check_sources(route, fitted)
        return fitted

    @contextmanager
    def _advising_picks(self, rule: Mapping[str, Any]) -> Iterator[None]:
        """Add to a rule's fault, if one of its inputs has the sheet's stats for its options."""
        try:
            yield
        except RuleFault as fault:
            asks = rule["ask"] if isinstance(rule.get("ask"), dict) else {}
            for name, ask in ((k, each) for k, each in asks.items() if isinstance(each, dict)):
                stats = [*map(str, ask.get("options", ()))]
                if stats and all(each.lower() in self._sheet.givers for each in stats):
                    says = (
                        f"{fault} For the player to pick a stat, make {quoted(name)} a number, "
                        f"and use the rule with `with: {{{name}: [{', '.join(stats)}]}}`."
                    )
                    raise RuleFault(fault.route, says) from fault
            raise

    def _check_rule(self, route: Route, fitted: SheetRule) -> None:
        if route in self._checked:
            return
        self._checked.add(route)
        formulas = self._formulas.seen_from(fitted.deed.within)
        for found in check_rule(fitted.rule, is_plain=fitted.deed.is_plain):
            if found.is_fault:
                raise self._file.error((*route, *found.route), found.says)
            place = self._file.place((*route, *found.route))
            formulas.findings.append(Finding(Code.RULE_DOUBT, place, found.says))
        for change in fitted.rule.all_sets:
            if field := fitted.sheet.numbers.get(change.name):
                formulas.note_rounding(change.formula, field, (*route, *change.route))

    def _used(self, written: _Written, find: FindRule) -> SheetRule:
        given = {name.lower(): each for name, each in written.given.get("with", {}).items()}
        fills = {name: each for name, each in given.items() if isinstance(each, str)}
        picks = {name: each for name, each in given.items() if name not in fills}
        written = written._replace(deed=replace(written.deed, picks=picks))
        fitted = self._fitted(written, fills, find)
        self._check_picks(written.route, fitted)
        with self._formulas.at(*written.route, "rule"):
            inputs = inputs_for_tap(fitted)
        if inputs:
            field = fitted.sheet.fields[fitted.deed.of_field]
            fitted = self._fitted(
                written, {inputs[0]: field.modifier_name or field.key} | fills, find
            )
            self._note_guess(written, inputs)
        self._check_sources(written.route, fitted)
        self._fitted_at[written.route] = fitted
        return fitted

    def _note_guess(self, written: _Written, inputs: Sequence[str]) -> None:
        """Say once for each rule which of several inputs a field was taken to fill."""
        if inputs[1:] and (guess := (written.given["rule"], *inputs)) not in self._guessed:
            self._guessed.add(guess)
            says = (
                f"A tap on {quoted(written.deed.of_field)} fills {quoted(inputs[0])}, and not "
                f"{quoted(inputs[1])}. To say which, write as in `with: {{{inputs[0]}: this}}`."
            )
            place = self._file.place((*written.route, "rule"))
            self._formulas.findings.append(Finding(Code.INPUT_GUESSED, place, says))

    def _check_picks(self, route: Route, fitted: SheetRule) -> None:
        formulas = self._formulas.seen_from(fitted.deed.within)
        numbers = [name for name, ask in fitted.rule.asks.items() if ask.kind == "number"]
        for name, texts in fitted.deed.picks.items():
            with formulas.at(*route, "with", name):
                says = (
                    f"To let the player pick, {quoted(name)} must be a number in the rule's “ask”."
                )
                require(name in numbers, says)
                for text in texts:
                    formulas.without_dice(text, None, "What the player picks has no dice.")

    def _fitted(self, written: _Written, fills: Mapping[str, str], find: FindRule) -> SheetRule:
        (deed, given, route), title = written, self._own_rules.get(slug(written.given["rule"]))
        if title:
            data = self._file.data["rules"][title]
            data = {"title": title, **({"dice": data} if isinstance(data, str) else data)}
            with self._formulas.at("rules", title), self._advising_picks(data):
                fitted = SheetRule(self._sheet, replace(deed, rule=data, fills=fills))
            self._check_fills(route, fills, fitted.rule)
            self._check_rule(("rules", title), fitted)
            return fitted
        with self._formulas.at(*route, "rule"):
            parts = self._sheet.fields[deed.within].parts.values() if deed.within else ()
            names = [*fills, *(name for each in parts for name in each.gives)]
            rule = self._found(given["rule"], names, find)
        self._check_fills(route, fills, rule)
        try:
            return SheetRule(self._sheet, replace(deed, rule=rule.data, fills=fills))
        except RuleFault as fault:
            says = (
                f"{quoted(given['rule'])} does not fit this sheet. {fault} "
                "Add that field, or give one in its place under “with”."
            )
            raise self._file.error((*route, "rule"), says) from fault

    def _found(self, title: str, filled: Iterable[str], find: FindRule) -> Rule:
        try:
            return find(title, filled)
        except RulesError:
            if get_close_matches(slug(title), self._own_rules):
                raise unknown("rule", title, self._own_rules.values()) from None
            raise

    def _check_fills(self, route: Route, fills: Mapping[str, str], rule: Rule) -> None:
        names = [*rule.asks, *rule.dice_asks, *rule.borrows, *rule.set_borrows]
        names += [each.name for each in rule.all_sets]
        for name in (name for name in fills if name not in names):
            raise self._file.error((*route, "with", name), str(unknown("input", name, names)))

    def _check_sources(self, route: Route, fitted: SheetRule) -> None:
        """Refuse what the sheet could not give the rule."""
        fills, choices = fitted.deed.fills, fitted.sheet.choices
        formulas = self._formulas.seen_from(fitted.deed.within)
        for name, text in fitted.sources.items():
            ask = fitted.rule.asks.get(name)
            with formulas.at(*route, *(("with", name) if name in fills else ("ask", name))):
                if name in fitted.rule.dice_asks:
                    formulas.check_dice(text)
                elif ask and ask.options and text.lower() in choices:
                    for option in (e for e in choices[text.lower()].options if e != UNCHOSEN):
                        ask.read(option)
                elif not (ask and name in fills and option_called(ask, text)):
                    if ask and not ask.has_number:
                        raise unknown("option", text, [*ask.options, *choices])
                    has_dice = fitted.sheet.dice_givers.keys() & words_in(text)
                    says = "An input has no dice, unless the rule gives it “type: dice”."
                    require(not has_dice, says)
                    formulas.without_dice(text, None, says)


def _is_plain(data: Mapping[str, Any]) -> bool:
    given = {key.lower(): each for key, each in data.items()}
    outcomes, ask = given.get("outcomes", {}), given.get("ask", "")
    texts = [given.get("dice", ""), ask, *(outcomes.values() if isinstance(outcomes, dict) else ())]
    is_text = all(isinstance(each, str) for each in texts)
    return given.keys() <= {"dice", "outcomes", "ask", "set"} and is_text and "," not in ask


def _check_plain(fitted: SheetRule) -> None:
    for name in fitted.rule.asks.keys() & fitted.sheet.givers.keys() - fitted.sheet.choices.keys():
        raise RuleFault(("ask",), f"{quoted(name)} is a field. Ask for another name.")
    if (line := fitted.rule.lines.get(ROLL)) and line.formula.label:
        raise RuleFault(line.route, f"Put a sign before {quoted(line.formula.label)}.")
