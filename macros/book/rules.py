"""The index of a book's rules, which finds each by its title or by its file."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple

from macros.book.values import Borrowing, SheetValues
from macros.data.files import DataFiles, title_of
from macros.data.texts.documents import TextFault
from macros.data.texts.rule_text import RuleText
from macros.html.tree import Element
from macros.problems import BookError, Place, Problem
from rules_engine import RulesError, quoted, unknown
from rules_engine.language import english, remembered
from rules_engine.rules.fields import asked
from rules_engine.rules.model import Ask, DiceAsk, Rule, Setting
from rules_engine.rules.portable import preset_of, setting_in
from rules_engine.rules.reading import RuleFault, read_rule
from rules_engine.words import listed, slug

# The name of its tool, and of its fence.
RULE = "rule"
_FILE = re.compile(r"(?i)\.(ya?ml|json)$")


@dataclass(frozen=True, eq=False)
class WrittenRule:
    """A rule's text. What that means depends on the book's sheets, which may be in later pages.

    Attributes:
        data: That of its text, with any title that it has been given.
        placed: Gives the place in the book of a line of its text.
        setting: Gives what it is read against.
    """

    data: Mapping[str, Any]
    text: RuleText
    placed: Callable[[int], Place]
    setting: Callable[[], Setting]

    @staticmethod
    def of(
        written: str, placed: Callable[[int], Place], setting: Callable[[], Setting]
    ) -> WrittenRule:
        """Read a rule's YAML, or raise a `BookError` at the line of its mistake."""
        try:
            text = RuleText(written)
        except TextFault as fault:
            raise BookError(Problem(*placed(fault.line), str(fault))) from fault
        return WrittenRule(text.data, text, placed, setting)

    def read(self, setting: Setting | None = None) -> Rule:
        """The rule, or else a `BookError` at the line of its mistake."""
        try:
            return _read(self, setting or self.setting())
        except RuleFault as fault:
            raise BookError(Problem(*self.place(fault.route), str(fault))) from fault

    @property
    def rule(self) -> Rule:
        """The same, once every sheet is known."""
        return self.read()

    @property
    def title(self) -> str:
        """Its title, which is known before it is read."""
        titles = (each for key, each in self.data.items() if key.strip().lower() == "title")
        return str(next(titles, "")).strip()

    @property
    def preset(self) -> dict[str, Any]:
        """What its tool needs of it."""
        return preset_of(self.rule)

    @property
    def contents(self) -> str:
        """What it has in common with a copy of itself, and with no other rule."""
        return json.dumps(self.data)

    def place(self, route: Sequence[str | int] = ()) -> Place:
        """Where some keys of its data lead."""
        return self.placed(self.text.line(route))

    def ask(self, name: str) -> Ask | DiceAsk:
        """One of its inputs, or a value that it borrows."""
        asks = asked(self.rule)
        if name not in asks:
            raise unknown(f"input of {quoted(self.title)}", name, asks)
        return asks[name]

    def call(self, values: Mapping[str, object], lends: Mapping[str, str]) -> RuleCall:
        """A use of it, unless that has an input or a value that it lacks."""
        given = {key.lower().replace("-", "_"): str(value) for key, value in values.items()}
        self.read()
        for name in {**lends, **given}:
            ask = self.ask(name)
            if name in given:
                ask.read(given[name])
        return RuleCall(self, given, lends)

    def borrowings(self) -> Iterator[Borrowing]:
        """Each name that it takes from a character or changes, where that is first written."""
        rule = self.rule
        changed = {each.name: each.route for each in reversed(rule.all_sets)}
        shifted = {each.name for each in rule.all_sets if each.name in each.formula.names}
        own = [*rule.inputs, *rule.lines]
        for name, route in {**changed, **rule.set_borrows, **rule.borrows}.items():
            known = own if name in rule.borrows or name in rule.set_borrows else [*rule.asks]
            is_only_marked = name in shifted and name not in rule.borrows
            if name not in rule.asks:
                yield Borrowing([name], known, self.place(route), is_only_marked)

    def titled(self, title: str) -> WrittenRule:
        """The same, with this title if it has none."""
        if self.title:
            return self
        rest = {key: value for key, value in self.data.items() if key.lower() != "title"}
        return replace(self, data={"title": title, **rest})


@remembered(1024)
def _read(written: WrittenRule, setting: Setting) -> Rule:
    return read_rule(written.data, setting)


class RuleCall(NamedTuple):
    """A rule, with `values` for some of its inputs. `lends` has the sheet's name for others."""

    written: WrittenRule
    values: Mapping[str, str] = {}
    lends: Mapping[str, str] = {}

    @property
    def preset(self) -> dict[str, Any]:
        """What its tool needs besides the rule's own."""
        return {key: each for key, each in (("values", self.values), ("lends", self.lends)) if each}


def is_a_file(name: str) -> bool:
    """Whether a rule's name is that of its file."""
    return bool(_FILE.search(name))


class RuleIndex:
    """The rules that a book's fences hold, and those of the files that it has named."""

    def __init__(self, files: DataFiles, values: SheetValues) -> None:
        self._files, self._values = files, values
        self._rules: dict[tuple[Place, str], WrittenRule] = {}
        self._in_files: dict[str, WrittenRule] = {}
        self._kept: list[WrittenRule] = []
        self._faults: set[Problem] = set()

    def __iter__(self) -> Iterator[WrittenRule]:
        return (self._rules[key] for key in sorted(self._rules))

    def sound(self) -> Iterator[WrittenRule]:
        """Those that have no mistake. Any other's is reported where it is used."""
        for each in self:
            with suppress(BookError):
                each.read()
                yield each

    def written(self, text: str, placed: Callable[[int], Place]) -> WrittenRule:
        """A rule of this book's, of which no note is taken."""
        return WrittenRule.of(text, placed, lambda: self._values.setting)

    def add(self, written: str, placed: Callable[[int], Place], title: str = "") -> WrittenRule:
        """Read a rule and take note of it. It has the `title` unless it gives its own."""
        try:
            found = self.written(written, placed)
        except BookError as error:
            self._faults.update(error.problems)
            raise
        found = found.titled(title) if title else found
        self._rules[found.place(), found.contents] = found
        return found

    def keep(self, elements: Iterable[Element]) -> None:
        """Take note of the rules in a page that was built earlier. They may be stale copies."""
        tools = (e for e in elements if e.tag == "rb-tool" and e.attrs.get("data-tool") == RULE)
        for tool in tools:
            preset = json.loads(tool.attrs["data-preset"])
            data = json.dumps(preset[RULE], ensure_ascii=False)
            setting = partial(setting_in, preset.get("sheet", {}))
            with suppress(BookError):
                self._kept.append(WrittenRule.of(data, partial(Place, ""), cache(setting)))

    def named(self, name: str, folder: str = "") -> WrittenRule:
        """The rule with a title, in any case, or in a file whose path starts from `folder`.

        A file can be asked for at any time, and a title once every page has been read.
        """
        return self._in_file(name, folder) if is_a_file(name) else self._titled(name)

    def has(self, title: str) -> bool:
        """Whether any rule has a title."""
        return bool(_called(title, [*self._rules.values(), *self._kept]))

    def _in_file(self, name: str, folder: str) -> WrittenRule:
        file, written = self._files.text(folder, name)
        if file not in self._in_files:
            self._in_files[file] = self.add(written, partial(Place, file), title_of(name))
        return self._in_files[file]

    def _titled(self, title: str) -> WrittenRule:
        found = _called(title, [*self]) or _called(title, self._kept)[:1]
        different = {each.contents: each for each in reversed(found)}
        if len(different) > 1:
            places = sorted(each.place(["title"]) for each in different.values())
            where = english(listed(f"{file}:{line}" for file, line in places))
            raise RulesError(
                f"Different rules are called {quoted(title)}, at {where}. "
                "Give each a title of its own, or put one in a file and name that."
            )
        if not found and self._faults:
            # It may be a rule that could not be read, whose fault is then reported once.
            raise BookError(*self._faults)
        if not found:
            raise self._no_such(title)
        return found[0]

    def _no_such(self, title: str) -> RulesError:
        if titles := {each.title for each in self} - {""}:
            return unknown("rule", title, titles)
        return RulesError(
            f"There is no rule called {quoted(title)}. Write it in a page, or name its file."
        )


def _called(title: str, rules: Sequence[WrittenRule]) -> list[WrittenRule]:
    return [each for each in rules if slug(title) and slug(each.title) == slug(title)]
