"""A form: a class whose attributes are inputs."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar

from rules_engine.errors import RulesError, unknown
from rules_engine.language import tr
from rules_engine.tools.forms.inputs import Input, as_text

Texts = dict[str, str]


class Form:
    """Holds the text of each input, and gives its value when the attribute is read."""

    inputs: Mapping[str, Input[Any]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.inputs = {
            name: value
            for base in reversed(cls.__mro__)
            for name, value in vars(base).items()
            if isinstance(value, Input)
        }

    def __init__(self, /, **values: object) -> None:
        require_inputs(self, values)
        self.texts = {name: as_text(value) for name, value in values.items()}

    def text_of(self, name: str) -> str:
        """The text of an input: what was given, or else its default."""
        return self.texts.get(name, self.inputs[name].default)

    def filled(self, texts: Mapping[str, str]) -> Self:
        """A copy with these texts too. Any that name no input are ignored."""
        other = copy.copy(self)
        other.texts = self.texts | {name: texts[name] for name in self.inputs if name in texts}
        for name in self.inputs:
            other.__dict__.pop(name, None)
        return other

    def refreshed(self) -> Self:
        """A copy without choices that are no longer on offer, such as a foe who has fallen."""
        form = self
        for name, field in self.inputs.items():
            if (text := field.still_offered(form.text_of(name), form)) != form.text_of(name):
                form = form.filled({name: text})
        return form

    def problems(self) -> list[RulesError]:
        """What is wrong with each input."""
        found: dict[str, RulesError] = {}
        for name, field in self.inputs.items():
            try:
                if field.is_shown(self):
                    value_of(self, name)
            except RulesError as error:
                found.setdefault(error.field, error)
        return list(found.values())

    def checked(self) -> Self:
        """This form, once every input is known to be good."""
        for problem in self.problems():
            raise problem
        return self


def require_inputs(form: Form, names: Iterable[str]) -> None:
    """Refuse a name that is not one of a form's inputs."""
    for name in set(names) - form.inputs.keys():
        # Translators: A field of a form, as the kind in "There is no {kind} called {name}."
        raise unknown(tr("input"), name, form.inputs)


def add_inputs(form: Form, inputs: Mapping[str, Input[Any]]) -> None:
    """Give one form more inputs, which were made from data. `value_of` reads them."""
    for name, field in inputs.items():
        field.name = name
    form.inputs = {**form.inputs, **inputs}


def value_of(form: Form, name: str) -> Any:
    """The value of an input."""
    return vars(form)[name] if name in vars(form) else form.inputs[name].value_in(form)


def settled(form: Form) -> Texts:
    """The text of each input that applies, with every choice spelt out as its key."""
    shown = ((name, field) for name, field in form.inputs.items() if field.is_shown(form))
    return {name: field.settled(form.text_of(name), form) for name, field in shown}


F = TypeVar("F", bound=type[Form])


def with_inputs(inputs: Mapping[str, Input[Any]]) -> Callable[[F], F]:
    """Decorate a form, to put inputs that were made from data before its own."""

    def add(form: F) -> F:
        for name, field in inputs.items():
            field.__set_name__(form, name)
            setattr(form, name, field)
        form.inputs = {**inputs, **form.inputs}
        return form

    return add
