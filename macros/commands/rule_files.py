"""Reads the rules and the inputs that a command names, and puts each fault at its file's line."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from macros.data.texts.documents import TextFault
from macros.data.texts.rule_text import MAX_LETTERS, RuleText
from macros.problems import BookError, Problem
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.dice.real import FACES_FIELD
from rules_engine.dice.walking.limits import TooBig
from rules_engine.rules.checks import check_rule, why_unrollable
from rules_engine.rules.model import Route
from rules_engine.rules.sweeps import Version, versions_of
from rules_engine.rules.sweeps.versions import input_name, told_apart


class RuleFile:
    """A rule in a file, which need not be in any book."""

    def __init__(self, name: str) -> None:
        self.name = name
        try:
            self.text = RuleText(_text_of(Path(name)))
            self.rule = self.text.rule()
        except TextFault as fault:
            raise BookError(Problem(name, fault.line, str(fault))) from fault

    def problem(self, route: Route, says: str) -> Problem:
        """Something to say of a place in the rule."""
        return Problem(self.name, self.text.line(route), says)

    def warn(self) -> None:
        """Print what a book's build would find wrong with it."""
        for finding in check_rule(self.rule):
            print(self.problem(finding.route, finding.says), file=sys.stderr)

    @contextmanager
    def blamed(self, version: Version) -> Iterator[None]:
        """Put at its line the reason that the rule cannot be rolled with some values."""
        try:
            yield
        except TooBig as error:
            raise RulesError(f"{error} {error.advice}") from error
        except RulesError as error:
            if error.field == FACES_FIELD:
                raise
            finding = why_unrollable(version.rule, version.values, version.then, error)
            raise BookError(self.problem(finding.route, finding.says)) from error


def read_rules(
    words: Sequence[str], then: Sequence[str], over: str = ""
) -> tuple[list[RuleFile], list[Version]]:
    """The files among some words, and each one's rule with the words that are `name=value`."""
    files, values = list[RuleFile](), dict[str, str]()
    for place, word in enumerate(words):
        name, is_pair, value = word.strip().partition("=")
        if is_pair and place:
            require(input_name(name) not in values, f"{quoted(name)} is given twice.")
            values[input_name(name)] = value
        else:
            require(
                "." in word or not place, f"Write each input as name=value, not {quoted(word)}."
            )
            files.append(RuleFile(word))
    rules = told_apart([each.name for each in files], [each.rule for each in files])
    versions = versions_of(rules, values, [*filter(None, then)])
    for file in files:
        _require_borrowed(file, {*values, input_name(over)})
    return files, versions


def _require_borrowed(file: RuleFile, given: set[str]) -> None:
    """A name that a rule does not declare is a character's value, unless it is a slip."""
    rule = file.rule
    for name, route in rule.borrows.items():
        if name not in given:
            says = f"If it is a character's, give its value, as in {name}=2."
            slip = unknown("input or line", name, [*rule.inputs, *rule.lines])
            raise BookError(file.problem(route, f"{slip} {says}"))


def _text_of(path: Path) -> str:
    if not path.exists():
        beside = [each.name for each in path.parent.glob("*.y*ml")]
        raise unknown(f"file in {path.parent.resolve()}", path.name, beside)
    try:
        with path.open(encoding="utf-8") as file:
            return file.read(MAX_LETTERS + 1)
    except UnicodeError:
        # What works out other encodings is slow to import.
        from macros.data.files import DataFiles

        return DataFiles(Path(), path.parent).text("", path.name)[1]
