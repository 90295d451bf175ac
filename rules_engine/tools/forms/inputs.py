"""Typed inputs. Each turns text from a form, a link or a command line into a value."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, Generic, Protocol, Self, TypedDict, TypeVar, Unpack, overload

from rules_engine.errors import RulesError, quoted
from rules_engine.language import current, english, numeral, tr, tr_as
from rules_engine.rosters import MAX_NAME, key_of
from rules_engine.views.markup import Html, tag
from rules_engine.words import decimal, grouped, plain

T = TypeVar("T")

MAX_TEXT = 500


class Filled(Protocol):
    """All that an input needs of the form that it is in."""

    def text_of(self, name: str) -> str:
        """The text of an input."""


class Layout(TypedDict, total=False):
    """How an input is shown.

    Attributes:
        hint: Small print under the input.
        fold: The summary of a fold to put it in, such as "More".
        shown: Whether to show it, given the form's other values. A hidden one takes its default.
        doubt: Given its text, a warning about what is allowed but may be a slip, or nothing.
    """

    hint: str
    fold: str
    shown: Callable[[Any], bool]
    doubt: Callable[[str], str]


class Input(ABC, Generic[T]):
    """One input, declared as a class attribute of a form and read as its typed value."""

    width = "half"

    def __init__(self, label: str, default: object, **layout: Unpack[Layout]) -> None:
        self.name = ""
        self.label = label
        self.default = as_text(default)
        self.layout = layout

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, form: None, owner: type) -> Self: ...
    @overload
    def __get__(self, form: Filled, owner: type) -> T: ...
    def __get__(self, form: Filled | None, owner: type) -> Self | T:
        return self if form is None else self.value_in(form)

    def value_in(self, form: Filled) -> T:
        text = form.text_of(self.name) if self.is_shown(form) else self.default
        try:
            value = self.read(text, form)
        except RulesError as error:
            error.field = self.name
            raise
        # An instance attribute hides this descriptor, so each input is read once.
        vars(form)[self.name] = value
        return value

    def is_shown(self, form: Filled) -> bool:
        """Whether the input applies, given the form's other values."""
        try:
            return self.layout.get("shown", bool)(form)
        except RulesError:
            return False

    def describe(self) -> str:
        """Say what the input takes, for the command line's help."""
        return "text"

    @abstractmethod
    def read(self, text: str, form: Filled) -> T:
        """Turn text into a value, or say why it cannot be."""

    def still_offered(self, text: str, form: Filled) -> str:
        return text

    def settled(self, text: str, form: Filled) -> str:
        return text

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        """Show the control that holds this text."""
        return tag("input", type="text", value=text, autocomplete="off", **attributes)


def as_text(value: object) -> str:
    """Write any input's value as a form would hold it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Enum) or hasattr(value, "name"):
        return key_of(value)
    if isinstance(value, list | tuple | set | frozenset):
        return ",".join(map(key_of, value))
    return "" if value is None else english(value)


def _check_order(default: float, low: float, high: float) -> None:
    if not low <= default <= high:
        raise ValueError(
            f"Give the default, then the lowest and the highest: not {default}, {low}, {high}."
        )


def _check_length(label: str, text: str, most: int) -> None:
    if len(text) > most:
        says = tr("{label} may be at most {n} characters.", label=label, n=grouped(most))
        raise RulesError(says)


class Number(Input[int]):
    """A whole number within bounds."""

    width = "small"

    def __init__(
        self, label: str, default: int, low: int, high: int, **layout: Unpack[Layout]
    ) -> None:
        super().__init__(label, default, **layout)
        self.low, self.high = low, high
        _check_order(default, low, high)

    def describe(self) -> str:
        return f"a whole number from {decimal(self.low)} to {decimal(self.high)}"

    def read(self, text: str, form: Filled) -> int:
        digits = plain(text).strip()
        if re.fullmatch(r"[-+]?[0-9]{1,15}", digits) and self.low <= int(digits) <= self.high:
            return int(digits)
        bounds = {"low": decimal(self.low), "high": decimal(self.high)}
        raise RulesError(
            tr("{label} must be a whole number from {low} to {high}.", label=self.label, **bounds)
        )

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        return stepper(
            tag("input", type="number", value=text, min=self.low, max=self.high, **attributes)
        )


def stepper(field: Html) -> Html:
    """A field between its − and +. It steps by keyboard too, so those are for fingers alone."""
    less, more = (
        tag("button", sign, type="button", data_step=step, tabindex=-1, aria_label=label)
        for sign, step, label in (
            ("−", -1, tr_as("number", "Less")),
            ("+", 1, tr_as("number", "More")),
        )
    )
    return tag("span.rb-stepper", less, field, more)


class Amount(Input[Fraction]):
    """An exact decimal within bounds."""

    width = "small"

    def __init__(
        self, label: str, default: float, low: float, high: float, **layout: Unpack[Layout]
    ) -> None:
        super().__init__(label, default, **layout)
        self.low, self.high = Fraction(str(low)), Fraction(str(high))
        _check_order(default, low, high)

    def describe(self) -> str:
        return f"a number from {decimal(self.low)} to {decimal(self.high)}"

    def read(self, text: str, form: Filled) -> Fraction:
        # Either sign is a point in every language. A thousand has three digits, and is refused.
        digits = plain(text).strip().replace(",", ".")
        written = re.fullmatch(r"-?(?:[0-9]{1,9}(?:\.[0-9]{0,2})?|\.[0-9]{1,2})", digits)
        if written and self.low <= Fraction(digits) <= self.high:
            return Fraction(digits)
        says = tr(
            "{label} must be a number from {low} to {high}, with at most two decimals.",
            label=self.label,
            low=decimal(self.low),
            high=decimal(self.high),
        )
        raise RulesError(says)

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        return super().control(for_reader(self, text), form, inputmode="decimal", **attributes)


def for_reader(field: Input[Any], text: str) -> str:
    """An input's text, with a decimal comma where the reader's language has one."""
    has_comma = isinstance(field, Amount) and current().signs[0] == ","
    if has_comma and re.fullmatch(r"-?[0-9]+\.[0-9]{1,2}", text):
        return numeral(text)
    return text


class Percentage(Amount):
    """A percentage, which is read as a fraction of 1."""

    def __init__(
        self,
        label: str,
        default: float,
        low: float = 0,
        high: float = 100,
        **layout: Unpack[Layout],
    ) -> None:
        super().__init__(label, default, low, high, **layout)

    @property
    def label(self) -> str:
        """Its label, with its unit."""
        # Translators: The label of a field that takes a percentage.
        return tr("{label}, %", label=self._label)

    @label.setter
    def label(self, label: str) -> None:
        self._label = label

    def read(self, text: str, form: Filled) -> Fraction:
        return super().read(text.strip().removesuffix("%"), form) / 100


class Toggle(Input[bool]):
    """On or off."""

    width = "toggle"

    def __init__(self, label: str, default: bool = False, **layout: Unpack[Layout]) -> None:
        super().__init__(label, default, **layout)

    def describe(self) -> str:
        return "on or off"

    def read(self, text: str, form: Filled) -> bool:
        if text.lower() not in (*_ON, "off", "no", "false", "0", ""):
            raise RulesError(
                tr("{label} is on or off, not {text}.", label=self.label, text=quoted(text))
            )
        return text.lower() in _ON

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        return tag("input", type="checkbox", checked=text.lower() in _ON, **attributes)


_ON = ("on", "yes", "true", "1")


class Parsed(Input[T]):
    """Text in a notation, read by `parse`. `keys` maps a keypad's labels to edits of the text."""

    width = "full"

    def __init__(
        self,
        label: str,
        default: str,
        parse: Callable[[str], T],
        *,
        lines: int = 1,
        keys: Mapping[str, Callable[[str], str]] | None = None,
        **layout: Unpack[Layout],
    ) -> None:
        super().__init__(label, default, **layout)
        self.parse, self.lines, self.keys = parse, lines, keys or {}

    def read(self, text: str, form: Filled) -> T:
        _check_length(self.label, text, MAX_TEXT * self.lines)
        return self.parse(text)

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        attributes |= {"autocapitalize": "off", "spellcheck": "false"}
        if self.lines > 1:
            return tag("textarea", text, rows=self.lines, **attributes)
        return super().control(text, form, **attributes)


class Name(Input[str]):
    """A short piece of free text, which is required unless `optional`."""

    def __init__(
        self, label: str, default: str = "", *, optional: bool = False, **layout: Unpack[Layout]
    ) -> None:
        super().__init__(label, default, **layout)
        self.optional = optional

    def read(self, text: str, form: Filled) -> str:
        name = " ".join(text.split())
        _check_length(self.label, name, MAX_NAME)
        if not name and not self.optional:
            raise RulesError(tr("{label} cannot be empty.", label=self.label))
        return name
