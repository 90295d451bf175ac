"""Steps through the text of a roll for the parser, and points its errors at a place."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping

from rules_engine.dice.letter import as_d, other_letters
from rules_engine.dice.notation.syntax import Node, negated
from rules_engine.errors import RulesError, quoted
from rules_engine.language import tr

NAME = re.compile(r"[^\W\d]\w*")


class Scanner(ABC):
    """Steps through a text. `hints` gathers how to write what another roller would have read."""

    def __init__(self, text: str, values: Mapping[str, int]) -> None:
        self.typed = text
        self.text = text.lower() if text.isascii() else "".join(c.lower()[0] for c in text)
        # The same, for looking ahead at dice whatever their letter.
        self.with_d = as_d(self.text)
        self.values = {name.lower(): value for name, value in values.items()}
        self.hints: dict[str, str] = {}
        self.at = 0

    def peek(self) -> str:
        """The next character that is not a space."""
        while self.text.startswith(" ", self.at):
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, symbols: str) -> str:
        """Step over the next character, if it is one of these."""
        found = self.peek()
        if not found or found not in symbols:
            return ""
        self.at += 1
        return found

    def match(self, pattern: re.Pattern[str]) -> str:
        """Step over what comes next, if it fits a pattern."""
        found = self.peek() and pattern.match(self.text, self.at)
        if not found:
            return ""
        self.at = found.end()
        return found.group()

    def name_at(self, at: int) -> str:
        """The value that is named at a place, if one is."""
        found = NAME.match(self.text, at) if self.values else None
        return found[0] if found and found[0] in self.values else ""

    @staticmethod
    def is_own_letter(letter: str) -> bool:
        """Whether a small letter stands for a die in the reader's language."""
        return letter.isalpha() and letter in other_letters()

    def fail(self, message: str, position: int | None = None) -> RulesError:
        """A refusal that points here, or at another place."""
        return RulesError(message, position=self.at if position is None else position)

    def expected(self, what: str, **values: str) -> RulesError:
        """The refusal for something that is missing here, which a `Wording` names."""
        what = tr(what, **values)
        if not self.peek():
            # Translators: What it needs is a phrase such as "a number" or "a closing bracket".
            return self.fail(tr("The roll ends too soon: it needs {what}.", what=what))
        # Translators: What is expected is a phrase such as "a number" or "a closing bracket".
        return self.fail(
            tr("Expected {what} at {text}.", what=what, text=quoted(self.typed[self.at :]))
        )

    @abstractmethod
    def amount(self) -> Node | None:
        """Read a number, a name or a bracket, if one comes next."""

    def signed_amount(self, purpose: str, **values: str) -> Node:
        """Read an amount that must be there, and may be negative."""
        position, negative = self.at, self.take("-")
        node = self.amount()
        if node is None:
            raise self.expected(purpose, **values)
        return negated(node, position) if negative else node
