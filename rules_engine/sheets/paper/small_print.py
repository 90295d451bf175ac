"""Writes out all that the screen would work out: formulas, rolls, effects and thresholds."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rules_engine.language import run_on, tr
from rules_engine.rules.model import Ask, Change, Rule, filled
from rules_engine.rules.views.changes import changes_in_words
from rules_engine.rules.views.figures import titled
from rules_engine.rules.views.lines import name_in_words
from rules_engine.rules.views.printed import as_sentence, rule_in_words, worths_in_words
from rules_engine.rules.views.spelling import Speller
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.dice_values import with_texts, words_in
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import label_in_full
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.marks import DotsField, ProgressField
from rules_engine.sheets.kinds.numbers import CheckField
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.paper.measures import LEADING, Strip, lines_for, share, width_of
from rules_engine.sheets.paper.statements import Gap, Statement, said_once
from rules_engine.views.markup import Html, tag
from rules_engine.words import sentence

_SIZE, _COLUMNS = 0.76, 3
# The numbers of a longer choice are left to the book.
_MOST_OPTIONS = 20


class SmallPrint:
    """Each distinct rule of a sheet, under what it is about."""

    def __init__(self, sheet: Sheet, deeds: Collection[SheetRule]) -> None:
        self._sheet = sheet
        self._numbered: dict[str, Ask] = {}
        shown = [each for each in sheet.all_fields if each.hint and not each.is_hidden]
        self._workings = [
            *said_once(Statement(each.label, text=each.hint) for each in shown),
            *said_once(one for each in sheet.all_fields for one in self._workings_of(each)),
        ]
        self._rules = [
            *said_once(self._deed(each) for each in deeds if not _is_plain_dice(each)),
            *self._reactions(),
        ]
        self._worths = [*self._options()]

    def strip(self, room: float, is_brief: bool) -> Strip:
        """It, in columns across a page. A brief one leaves out how numbers are worked out."""
        notes = self._rules if is_brief else [*self._workings, *self._rules, *self._worths]
        if not notes:
            return Strip(Html(), 0)
        width = share(room / _SIZE, _COLUMNS) - 1
        lines = sum(lines_for(width_of(f"{a}: {b}"), width) + 0.2 for a, b in notes)
        html = (tag("div", tag("b", titled(sentence(a), "")), b, dir="auto") for a, b in notes)
        return Strip(tag("div.rb-small-print", html), (lines / _COLUMNS + 2) * LEADING * _SIZE)

    def _speller(self, sheet: Sheet, called: Callable[[str], str] | None = None) -> Speller:
        """One for the sheet's own formulas, which knows what is ticked and what is chosen."""
        asks = _ticks(sheet) | sheet.choices
        speller = Speller(Rule("", {}, asks, {}), called or partial(_called, sheet))
        speller.numbered = self._numbered
        return speller

    def _workings_of(self, field: Field) -> Iterator[Statement]:
        sheet = self._sheet.seen_from(field.within)
        # A maximum that is a plain number is drawn in its field, but not that of choices.
        is_told = sheet.needs(field.most, field) or isinstance(field, ChoicesField)
        formulas = {field.key: field.formula, field.most_name: field.most if is_told else ""}
        if isinstance(field, ProgressField) and field.step != "1":
            formulas[field.step_name] = field.step
        for name, formula in (formulas | {field.modifier_name: field.modifier}).items():
            if formula:
                yield self._working(sheet, field, name, formula)

    def _working(self, sheet: Sheet, field: Field, name: str, formula: str) -> Statement:
        is_modifier = name == field.modifier_name
        said = Statement(field.label if is_modifier else _called(sheet, name))

        def called(used: str) -> str:
            if used != field.key:
                return said.mark(Gap(_called(sheet, used)))
            # Translators: This and the next are a stat's own value, as in "(score − 10) ÷ 2".
            return tr("dots") if isinstance(field, DotsField | CheckField) else tr("score")

        words = self._speller(sheet, called).formula(sheet.formula(formula, field))
        if field.formula_setting == "look_up" and not is_modifier:
            words = tr("look up {value} in its table", value=words)
        said.text = tr("modifier = {formula}", formula=words) if is_modifier else words
        return said

    def _deed(self, deed: SheetRule) -> Statement:
        sheet, rule = deed.sheet, deed.unlabelled
        # The rule's own words test an input by its options, so the player is told which it is.
        fixed = {
            n: titled(rule.asks[n].label, t) for n, t in deed.sources.items() if _is_option(deed, n)
        }
        gaps = {name: self._gap(deed, name) for name in deed.sources if name not in fixed}
        said = Statement(deed.deed.name, rule.title)
        if fixed:
            said = Statement(f"{said.subject} ({', '.join(fixed.values())})")
        ticked = {n: ask for n, ask in _ticks(sheet).items() if deed.sources.get(n) == n}
        rule = replace(rule, asks=ticked | dict(rule.asks))
        speller = Speller(rule, lambda name: said.mark(gaps[name]) if name in gaps else None)
        spelt = [each for part in rule_in_words(speller) for each in part]
        # The numbers of the sheet's own choices are given once, at the end.
        chosen = {n: sheet.choices[n] for n in speller.numbered if n in gaps and n in sheet.choices}
        self._numbered |= chosen
        clauses = [each.words for each in spelt if each.name not in map(speller.name, chosen)]
        for within, sets in deed.deed.each.items():
            rows = self._sheet.fields[within].label
            clauses.append(titled(rows, self._changes(self._sheet.seen_from(within), sets)))
        said.text = run_on(each if len(clauses) == 1 else as_sentence(each) for each in clauses)
        return said

    def _gap(self, deed: SheetRule, name: str) -> Gap:
        rule, key = deed.unlabelled, deed.sources[name].lower()
        is_input = name in rule.inputs and name not in deed.sheet.givers
        tapped = deed.sheet.fields.get(deed.deed.of_field)
        return Gap(
            self._source(deed, name),
            sentence(name_in_words(rule, name)) if is_input else "",
            is_own=bool(is_input and tapped and key in tapped.gives),
            is_clause=not key.replace("_", "").isalnum(),
        )

    def _source(self, deed: SheetRule, name: str) -> str:
        """What the sheet gives a rule for one of its names."""
        sheet, text = deed.sheet, deed.sources[name]
        known = {*sheet.givers, *sheet.dice_givers, *sheet.choices}
        if text.lower() in known:
            return _called(sheet, text.lower())
        if name in deed.rule.dice_asks:
            return with_texts(text, {n: _called(sheet, n) for n in known & {*words_in(text)}})
        return self._speller(sheet).formula(sheet.formula(text))

    def _reactions(self) -> Iterator[tuple[str, str]]:
        """The effects, with those of one condition together, and then the thresholds."""
        effects: dict[tuple[str, str], dict[str, str]] = {}
        for each in self._sheet.effects:
            effects.setdefault((each.within, each.condition), {})[each.name] = each.formula
        for (within, condition), sets in effects.items():
            sheet = self._sheet.seen_from(within)
            opening = tr("While {test}", test=self._test(sheet, condition))
            yield self._within(within, opening), self._changes(sheet, sets)
        for condition, say, changes, _, within in self._sheet.thresholds:
            sheet = self._sheet.seen_from(within)
            opening = tr("When {test}", test=self._test(sheet, condition))
            says = run_on(
                filter(None, [_with_labels(sheet, say), changes and self._changes(sheet, changes)])
            )
            yield self._within(within, opening), says

    def _within(self, within: str, words: str) -> str:
        return titled(self._sheet.fields[within].label, words) if within else words

    def _test(self, sheet: Sheet, condition: str) -> str:
        return self._speller(sheet).test(sheet.formula(condition).root)

    def _changes(self, sheet: Sheet, sets: Mapping[str, str]) -> str:
        changes = (
            Change(name, _called(sheet, name), sheet.formula(text, sheet.givers[name]), ())
            for name, text in sets.items()
        )
        return as_sentence(changes_in_words(self._speller(sheet), changes))

    def _options(self) -> Iterator[tuple[str, str]]:
        """What each option is worth, of the choices that the formulas have used as numbers."""
        for ask in self._numbered.values():
            if len(ask.options) <= _MOST_OPTIONS and (worths := worths_in_words(ask)):
                yield ask.label, worths


def _is_option(deed: SheetRule, name: str) -> bool:
    """Whether a deed always gives an input the same option."""
    ask, key = deed.rule.asks.get(name), deed.sources[name].lower()
    return bool(ask and ask.options) and key not in {*deed.sheet.givers, *deed.sheet.choices}


def _is_plain_dice(deed: SheetRule) -> bool:
    """Whether it only rolls the dice that are written in its field."""
    return deed.deed.rule == {"dice": deed.deed.of_field}


def _with_labels(sheet: Sheet, words: str) -> str:
    return filled(words, lambda n: f"[{_called(sheet, n)}]" if n in sheet.givers else None)


def _ticks(sheet: Sheet) -> dict[str, Ask]:
    """The values that are on or off, which a condition names with no comparison."""
    fields = (e for e in sheet.fields.values() if isinstance(e, CheckField | ChoicesField))
    return {name: Ask(name, name, "check") for each in fields for name in each.saved}


def _called(sheet: Sheet, name: str) -> str:
    field = sheet.field_of(name)
    if isinstance(field, ProgressField) and name == field.step_name:
        # Translators: The label is that of a progress track.
        return tr("{label} ticks for one mark", label=field.label)
    return label_in_full(field, name)
