"""The inputs that choose among options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar, Unpack

from rules_engine.errors import RulesError, quoted, unknown
from rules_engine.language import Wording, tr
from rules_engine.rosters import Member, key_of, labelled, name_of
from rules_engine.tools.forms.inputs import Filled, Input, Layout
from rules_engine.views.markup import Html, tag
from rules_engine.words import listed, sentence

T = TypeVar("T")

# The most letters that a menu can show in half of a phone's width.
_NARROW = 14
_LINE = 44
_NONE = Wording("none")

Options = Iterable[T] | Callable[[Any], Iterable[T]]


class _Among(Input[T]):
    """An input with options, which may be a function of the form, and so of a tracker's state."""

    def __init__(
        self, label: str, options: Options[Any], default: object, **layout: Unpack[Layout]
    ) -> None:
        super().__init__(label, default, **layout)
        self.varies = not isinstance(options, Iterable)
        self._options = _keyed(options) if isinstance(options, Iterable) else options

    def options(self, form: Filled) -> Mapping[str, Any]:
        """The options on offer, by id."""
        return self._options if isinstance(self._options, dict) else _keyed(self._options(form))

    def offered(self, form: Filled) -> Mapping[str, Any] | None:
        """The options, or None if a rule bars them all. Reading the input then gives the reason."""
        try:
            return self.options(form)
        except RulesError:
            return None

    def describe(self) -> str:
        return ", ".join(self._options) if isinstance(self._options, dict) else "a name"

    def find(self, text: str, form: Filled) -> Any:
        options = self.options(form)
        if text in options:
            return options[text]
        members = (each for each in options.values() if isinstance(each, Member))
        called = [each for each in members if key_of(each.name) == key_of(text)]
        if len(called) > 1:
            ids = listed((each.key for each in called), "or")
            says = tr(
                "More than one is called {name}. Give the id: {ids}.", name=quoted(text), ids=ids
            )
            raise RulesError(says)
        for key in (*map(key_of, called), key_of(text)):
            if key in options:
                return options[key]
        # The advice goes by what the reader sees: no member's id, and no English key.
        known = (key_of(str(name_of(each))) for each in options.values())
        # Translators: The kind in "There is no {kind} called {name}."
        raise unknown(tr("choice for {label}", label=quoted(self.label)), text, known)

    def labels(self, form: Filled) -> dict[str, str]:
        offered = labelled((self.offered(form) or {}).values())
        return {key_of(option): sentence(label) for label, option in offered.items()}

    def still_offered(self, text: str, form: Filled) -> str:
        try:
            if self.varies and text:
                self.read(text, form)
        except RulesError:
            return ",".join(key for key in text.split(",") if key in (self.offered(form) or {}))
        return text

    def keys_in(self, texts: Iterable[str], form: Filled) -> list[str]:
        keys = []
        for text in texts:
            with suppress(RulesError):
                keys.append(key_of(self.find(text, form)))
        return keys


def pills(name: str, label: str, options: Mapping[str, str], chosen: str) -> Html:
    """A row of radio buttons."""
    radios = (
        tag("label", tag("input", type="radio", name=name, value=key, checked=key == chosen), says)
        for key, says in options.items()
    )
    return tag("div.rb-tabs", radios, role="radiogroup", aria_label=label)


def _keyed(options: Iterable[T]) -> dict[str, T]:
    return {key_of(option): option for option in options}


class Choice(_Among[T]):
    """One of several options: texts, enum members, or anything with a `name`."""

    def __init__(
        self,
        label: str,
        options: Options[T],
        default: object = "",
        *,
        aliases: Mapping[str, str] | None = None,
        **layout: Unpack[Layout],
    ) -> None:
        super().__init__(label, options, default, **layout)
        self.aliases = aliases or {}
        if isinstance(self._options, dict) and max(map(len, self._options), default=0) > _NARROW:
            self.width = "wide"

    def read(self, text: str, form: Filled) -> T:
        chosen: T
        if text:
            chosen = self.find(self.aliases.get(key_of(text), text), form)
            return chosen
        for chosen in self.options(form).values():
            return chosen
        raise RulesError(
            tr("There is nothing to choose for {label} yet.", label=quoted(self.label))
        )

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        chosen = self.settled(text, form) if text else ""
        options = (
            tag("option", label, value=key, selected=key == chosen)
            for key, label in self.labels(form).items()
        )
        return tag("select", options, **attributes)

    def buttons(self, text: str, form: Filled) -> Html | None:
        # Each option is one tap away, if they fit in a line.
        labels, chosen = self.labels(form), self.settled(text, form)
        if sum(len(label) + 4 for label in labels.values()) > _LINE:
            return None
        return pills(self.name, self.label, labels, chosen)

    def settled(self, text: str, form: Filled) -> str:
        if not text:
            return next(iter(self.offered(form) or ()), "")
        return "".join(self.keys_in([self.aliases.get(key_of(text), text)], form))


class Choices(_Among[tuple[T, ...]]):
    """Any number of several options."""

    width = "full"

    def __init__(
        self, label: str, options: Options[T], default: object = "", **layout: Unpack[Layout]
    ) -> None:
        super().__init__(label, options, default, **layout)

    def describe(self) -> str:
        return f"any of these, with commas: {super().describe()}"

    def read(self, text: str, form: Filled) -> tuple[T, ...]:
        keys = dict.fromkeys(filter(None, (key.strip() for key in text.split(","))))
        return tuple(self.find(key, form) for key in keys)

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        chosen = self.settled(text, form).split(",")
        boxes = (
            tag(
                "label.rb-check",
                tag("input", type="checkbox", name=self.name, value=key, checked=key in chosen),
                label,
            )
            for key, label in self.labels(form).items()
        )
        return tag("div.rb-checks", boxes, id=attributes["id"], role="group", aria_label=self.label)

    def settled(self, text: str, form: Filled) -> str:
        return ",".join(self.keys_in(filter(None, map(str.strip, text.split(","))), form))


class OptionalChoice(Choice[T | None]):
    """One of several options, or None, which the menu calls `none`.

    That comes first, unless the options have None in another place.
    """

    def __init__(
        self,
        label: str,
        options: Options[T | None],
        default: object = "",
        *,
        none: str = _NONE,
        **layout: Unpack[Layout],
    ) -> None:
        def named(given: Iterable[T | None]) -> list[Any]:
            every = list(given)
            return [none if each is None else each for each in [None] * (None not in every) + every]

        offered = named(options) if isinstance(options, Iterable) else lambda f: named(options(f))
        super().__init__(label, offered, default, **layout)
        self.none = none

    def read(self, text: str, form: Filled) -> T | None:
        chosen: object = super().read(text, form)
        return None if chosen is self.none else chosen  # type: ignore[return-value]
