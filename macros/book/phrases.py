"""A book's phrases. What one that names a rule comes to is known once every page has been read."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from macros.book.rules import RuleCall, RuleIndex, WrittenRule, is_a_file
from macros.book.settings import Settings
from macros.book.values import Borrowing, SheetValues
from macros.games.registry import Games
from macros.problems import BookError, Level, Problem
from macros.recognise.phrases import Phrase, RuleUse
from macros.recognise.rule_phrases import RulePhrase, read_phrase
from macros.runtime.pack import stamped
from rules_engine import RulesError, fetched, quoted
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.syntax import Operation
from rules_engine.rules.formulas.parser import names_in
from rules_engine.rules.formulas.syntax import holders
from rules_engine.rules.model import Ask, DiceAsk, Rule
from rules_engine.words import slug

# With no sheet to say which words are stats, these at least are not.
_NO_STAT = frozenset(
    "an and any another each every her him his it its my no one or other our same that the their "
    "them these they this those to whatever whichever you your".split()
)


class Phrases:
    """Those of the option `rolls`.

    Attributes:
        every: Each that could be read.
        files: The file that has their rules, by its path in the site, once a page has needed it.
    """

    def __init__(self, settings: Settings, rules: RuleIndex, values: SheetValues) -> None:
        self._settings, self._rules, self._values = settings, rules, values
        self.every: list[Phrase] = []
        self.files: dict[str, bytes] = {}
        self._meant: dict[str, WrittenRule] = {}
        self._faults: list[Problem] = []

    def read(self, games: Games) -> None:
        """Read the option, before any page."""
        for words, meaning in self._settings.rolls.items():
            with self._blaming(words):
                self.every.append(phrase := read_phrase(words, meaning, games))
                place = self._settings.place_of(phrase.meaning)
                self._values.borrowings.append(Borrowing(phrase.borrows, (), place))
                if isinstance(phrase, RulePhrase) and is_a_file(phrase.rule):
                    # From now on, pages can use it by its title.
                    self._rules.named(phrase.rule)

    @property
    def others(self) -> list[Phrase]:
        """Those that name no rule."""
        meant = (self._as_dice(e) if isinstance(e, RulePhrase) else e for e in self.every)
        return [*filter(None, meant)]

    def call_for(self, use: RuleUse) -> RuleCall | None:
        """What some words roll, unless they only look like a phrase. A bad value is refused."""
        if not (written := self._meant.get(use.phrase)):
            return None
        values, lends = dict(use.values), {}
        for name, word in use.words.items():
            ask = written.ask(name)
            options = ask.options if isinstance(ask, Ask) else {}
            if slug(word) in map(slug, options):
                values[name] = word
            elif not options and (value := self._value_called(word, use.phrase, written.rule, ask)):
                lends[name] = value
            else:
                return None
        return written.call(values, lends)

    def shipped(self, use: RuleUse) -> dict[str, str]:
        """What tells a tool where its rule is. No page holds it, since one may have fifty uses."""
        if not self.files:
            presets = {words: written.preset for words, written in self._meant.items()}
            text = json.dumps(presets, separators=(",", ":"), ensure_ascii=False)
            self.files[name := stamped("rules.json", text.encode())] = text.encode()
            fetched.hand_over(name, text)
        return {"file": next(iter(self.files)), "key": use.phrase}

    def problems(self) -> Iterator[Problem]:
        """Their faults, each at its line of the configuration."""
        meanings = (each.meaning for each in self.every if not isinstance(each, RulePhrase))
        for meaning in filter(self._rules.has, meanings):
            says = (
                f"In rolls, {quoted(meaning)} is read as dice. For the rule, write '\"{meaning}\"'."
            )
            yield Problem(*self._settings.place_of(meaning), says, Level.WARNING)
        yield from self._faults

    def settle(self) -> None:
        """Find the rule of each that names one, once the pages are read."""
        for phrase in self.every:
            if isinstance(phrase, RulePhrase) and not self._as_dice(phrase):
                with self._blaming(phrase.written):
                    written = self._rules.named(phrase.rule)
                    fixed = {name: v for name, v in phrase.inputs.items() if "$" not in v}
                    written.call(fixed, dict.fromkeys(phrase.inputs, ""))
                    self._meant[phrase.written] = written

    @contextmanager
    def _blaming(self, words: str) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            says = f"In rolls, {quoted(words)}: {error}"
            self._faults.append(Problem(*self._settings.place_of(words), says))
        except BookError as error:
            self._faults += error.problems

    def _as_dice(self, phrase: RulePhrase) -> Phrase | None:
        if not phrase.as_dice or self._rules.has(phrase.rule):
            return None
        return phrase.as_dice if self._values.names.issuperset(phrase.as_dice.borrows) else None

    def _value_called(self, word: str, phrase: str, rule: Rule, ask: Ask | DiceAsk) -> str | None:
        """The sheet's value that a word names. In a book with no sheet, the reader will type it."""
        if self._values.has_sheet:
            is_dice, is_added = isinstance(ask, DiceAsk), _adds_to_dice(rule, ask.name)
            return self._values.called(word.lower(), is_dice=is_dice, is_added=is_added)
        # Only a plus sign or a capital sets a stat apart from prose, such as “easy to hit”.
        is_marked = re.search(r"\+ *\$", phrase) or not word.islower()
        return word.lower() if is_marked and word.lower() not in _NO_STAT else None


def _adds_to_dice(rule: Rule, name: str) -> bool:
    """Whether a rule has an input in a sum with dice or a line, as a roll under it has not."""
    roots = [each.formula.root for each in rule.lines.values()]
    roots += [each.condition for each in rule.outcomes]
    sums = (p for root in roots for p in parts_in(root) if isinstance(p, Operation))
    return any(p.symbol in "+-" and name in names_in(p) and any(holders(p)) for p in sums)
