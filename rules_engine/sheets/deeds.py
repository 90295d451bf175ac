"""Fits the rule of a roll or a button to its sheet: what it asks, and what it takes from there."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rules_engine import RulesError, TypedDice, require
from rules_engine.dice.notation.prose import find_dice
from rules_engine.language import tr
from rules_engine.rules.amounts import Amount, written
from rules_engine.rules.formulas.evaluator import Given
from rules_engine.rules.model import Ask, DiceAsk, Rule
from rules_engine.rules.play import Play
from rules_engine.rules.reading import Setting, Target, names_set, read_rule, with_dice
from rules_engine.sheets.characters import MAX_ITEMS
from rules_engine.sheets.dice_values import as_notation, with_texts, words_in
from rules_engine.sheets.field import Field
from rules_engine.sheets.model import Deed, Sheet
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.shifts import Shifts, shifts_of
from rules_engine.sheets.stock import UNCHOSEN

# A number for each of a rule's names, or else a choice's option, or dice as notation.
Answers = Mapping[str, Amount | str]
_Pairs = tuple[tuple[str, str], ...]
# What a rule is read with until a character's own dice are known.
_SAMPLE = "1d6"
# That of a button which only sets something in each row.
_NO_RULE = Rule("", {}, {}, {})


class SheetRule:
    """A deed's rule, read against its sheet.

    Attributes:
        sheet: As the deed sees it, so for a row's with that row's fields.
        key: What events call it.
        sources: The formula or the option that the sheet gives for each of the rule's names.
        unlabelled: Its rule before its inputs are named after the fields that fill them.
        picks: For each input that the player picks a stat for, each formula under its label.
        asks: The inputs that are left for the player.
    """

    def __init__(self, sheet: Sheet, deed: Deed) -> None:
        sheet = sheet.seen_from(deed.within)
        self.sheet, self.deed, self.key = sheet, deed, deed.key
        # With `{resource: supply}`, to set the one is to set the other.
        filled = {name: text.lower() for name, text in deed.fills.items()}
        self._saved_as = {name: name for name in sheet.numbers}
        self._saved_as |= {name: key for name, key in filled.items() if key in sheet.numbers}
        rule = self._read() if deed.rule or not deed.each else _NO_RULE
        inputs: dict[str, Ask | DiceAsk] = {**rule.asks, **rule.dice_asks}
        own = [name for name, ask in inputs.items() if self._has(ask) and name not in deed.picks]
        self.sources = {n: n for n in (*own, *rule.borrows, *rule.set_borrows)} | dict(deed.fills)
        self.asks = {name: ask for name, ask in inputs.items() if name not in self.sources}
        self.picks = {name: self._by_label(texts) for name, texts in deed.picks.items()}
        for name in self.picks.keys() & self.asks.keys():
            options = dict.fromkeys(self.picks[name])
            self.asks[name] = Ask(name, inputs[name].label, "choice", options=options)
        self.unlabelled, self.rule = rule, self._labelled(rule)
        self._answered = lru_cache(MAX_ITEMS)(self._read_with)

    def rule_for(self, answers: Answers) -> Rule:
        """Its rule, with the dice that these answers have, and named after what they pick."""
        dice = tuple((name, str(answers[name])) for name in self.rule.dice_asks if name in answers)
        picked = tuple((name, str(answers[name])) for name in self.picks if name in answers)
        return self._answered(dice, picked) if dice or picked else self.rule

    def title(self, reading: Reading) -> str:
        """What a roll of it is called. A row's has that row's name."""
        if not reading.row:
            return self.deed.name
        is_whole_row = self.deed.of_field == self.deed.within
        return reading.row.name if is_whole_row else f"{reading.row.name}, {self.deed.name}"

    @property
    def has_dice(self) -> bool:
        """Whether it may roll any."""
        formulas = [each.formula for each in self.rule.lines.values()]
        formulas += [each.formula for each in self.rule.all_sets]
        return bool(self.rule.dice_asks) or any(each.terms for each in formulas)

    @property
    def asks_one_number(self) -> bool:
        """Whether that is all that it asks for."""
        return [isinstance(e, Ask) and e.kind for e in self.asks.values()] == ["number"]

    @property
    def has_result(self) -> bool:
        """Whether it has more to show than its changes."""
        return bool(self.rule.lines or self.rule.outcomes or self.rule.follow_ups)

    @property
    def changed_fields(self) -> list[Field]:
        """Those that it may set."""
        return [self.sheet.numbers[self._saved_as[each.name]] for each in self.rule.all_sets]

    def answers(self, reading: Reading) -> Answers:
        """What a character gives the rule. An input's bounds do not hold their numbers back."""
        return {name: self._answer(name, text, reading) for name, text in self.taken.items()}

    @property
    def taken(self) -> dict[str, str]:
        """Its sources, and every formula that the player could pick."""
        return self.sources | {
            _picked(name, label): text
            for name, formulas in self.picks.items()
            for label, text in formulas.items()
        }

    def given(self, answers: Answers) -> Given:
        """The character's answers and the player's, as a roll takes them."""
        picked = {name: answers[_picked(name, str(answers[name]))] for name in self.picks}
        answers = {name: answers[name] for name in (*self.sources, *self.asks)} | picked
        numbers = {name: each for name, each in answers.items() if not isinstance(each, str)}
        options = {}
        for name, ask in self.rule.asks.items():
            if ask.options:
                options[name] = int(ask.read(answers[name]))
                numbers[name] = [*ask.options.values()][options[name]] or 0
        return Given(numbers, options)

    def shifts(self, play: Play) -> Shifts:
        """What a roll asks of the character, by the sheet's names."""
        return shifts_of(play, self._saved_as)

    def _read(self) -> Rule:
        """Eighteen skills fill the same input of one rule, and so share one reading of it."""
        deed, known = self.deed, self.sheet.rules_read
        rolled = [name for name, text in deed.fills.items() if self._names_dice(text)]
        changed = [self._saved_as.get(name) for name in names_set(deed.rule)]
        key = json.dumps([deed.rule, deed.is_plain, [*deed.fills], rolled, changed], default=str)
        if key not in known:
            known[key] = read_rule(deed.rule, self._setting(rolled))
        return known[key]

    def _setting(self, rolled: Sequence[str]) -> Setting:
        sheet, fills = self.sheet, self.deed.fills
        targets = {
            name: Target(sheet.label_of(key), sheet.numbers[key].coins, sheet.numbers[key].is_exact)
            for name, key in self._saved_as.items()
        }
        choices = {name: ask for name, ask in sheet.choices.items() if name not in fills}
        dice = [*(name for name in sheet.dice_givers if name not in fills), *rolled]
        values = [name for name in (*sheet.givers, *fills) if name not in rolled]
        return Setting(values, targets, self.deed.is_plain, choices, dict.fromkeys(dice, _SAMPLE))

    def _names_dice(self, text: str) -> bool:
        return bool(self.sheet.dice_givers.keys() & words_in(text) or any(find_dice(text)))

    def _read_with(self, dice: _Pairs, picked: _Pairs) -> Rule:
        rule = self._labelled(with_dice(self.unlabelled, dict(dice))) if dice else self.rule
        named = {name: rule.asks[name]._replace(label=label) for name, label in picked}
        return replace(rule, asks={**rule.asks, **named})

    def _by_label(self, formulas: Sequence[str]) -> dict[str, str]:
        sheet = self.sheet
        labels = [sheet.label_of(e.lower()) if e.lower() in sheet.givers else e for e in formulas]
        return {
            label if labels.count(label) == 1 else text: text
            for label, text in zip(labels, formulas, strict=True)
        }

    def _labelled(self, rule: Rule) -> Rule:
        """A result then says “Edge 2”, and not “stat 2”."""
        asks = {name: ask._replace(label=self._label(ask)) for name, ask in rule.asks.items()}
        return replace(rule, asks=asks)

    def _label(self, ask: Ask) -> str:
        key, sheet = self.sources.get(ask.name, "").lower(), self.sheet
        return sheet.label_of(key) if key in sheet.fields or key in sheet.givers else ask.label

    def _has(self, ask: Ask | DiceAsk) -> bool:
        if isinstance(ask, DiceAsk):
            return ask.name in self.sheet.dice_givers or ask.name in self.sheet.givers
        return ask.name in self.sheet.givers or bool(ask.options and ask.name in self.sheet.choices)

    def _dice(self, text: str, reading: Reading) -> str:
        if (key := text.lower()) in self.sheet.dice_givers:
            says = tr("{item} names no dice.", item=self.title(reading))
            require(reading.dice(key) or key != self.deed.of_field, says)
            return reading.dice(key) or "0"
        named = self.sheet.dice_givers.keys() & words_in(text)
        text = with_texts(text, {name: f"({reading.dice(name) or 0})" for name in named})
        return as_notation(text, self.sheet.givers, lambda name: reading.values([name])[name])

    def _answer(self, name: str, text: str, reading: Reading) -> Amount | str:
        if name in self.rule.dice_asks:
            return self._dice(text, reading)
        ask, key = self.rule.asks.get(name), text.lower()
        if ask and ask.options:
            if key in self.sheet.choices:
                return reading.option(key) or UNCHOSEN
            if name in self.deed.fills and (option := option_called(ask, text)):
                return option
        number = reading.total(None, text, TypedDice(()))
        return _option_worth(ask, number) if ask and ask.options else number


def _picked(name: str, label: str) -> str:
    """What answers call the value of one of an input's picks."""
    return f"{name}: {label}"


def option_called(ask: Ask, text: str) -> str:
    """The option that some text names in any letter case, if it names one."""
    return next((option for option in ask.options if option.lower() == text.lower()), "")


def _option_worth(ask: Ask, number: Amount) -> str:
    for option, worth in ask.options.items():
        if worth == number:
            return option
    raise RulesError(tr("{label} cannot be {value}.", label=ask.label, value=written(number)))
