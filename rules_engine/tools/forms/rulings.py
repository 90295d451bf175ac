"""A game's switches and house numbers, which a reader can change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Self

from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.tools.forms.form import Form
from rules_engine.tools.forms.inputs import Toggle, for_reader
from rules_engine.views import Value


class Rulings(Form):
    """The base of a game's switches and house numbers. Declare each as an input."""

    def changes(self) -> dict[str, str]:
        """The texts of the rulings that differ from their defaults."""
        usual = type(self)()
        return {
            name: text
            for name, text in self.texts.items()
            if getattr(self, name) != getattr(usual, name)
        }

    def __hash__(self) -> int:
        return hash(frozenset(self.texts.items()))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Form) and other.texts == self.texts

    @classmethod
    def read(cls, texts: Mapping[str, str]) -> Self:
        """Make rulings from a link or from storage, refusing any that are not known."""
        return cls(**texts).checked()

    @classmethod
    def readable(cls, texts: Mapping[str, str]) -> tuple[Self, list[RulesError]]:
        # What was stored may name rulings that a later release dropped or narrowed.
        rulings = cls().filled({name: str(text) for name, text in texts.items()})
        problems = rulings.problems() if texts else []
        return rulings.filled({p.field: cls.inputs[p.field].default for p in problems}), problems

    @classmethod
    def change_between(cls, before: Mapping[str, str], after: Mapping[str, str]) -> str:
        # The log's line for a change of rulings, or nothing if the two come to the same.
        old, new = cls.readable(before)[0], cls.readable(after)[0]
        changed = [
            f"{field.label}: {_shown(old, name)} → {_shown(new, name)}"
            for name, field in cls.inputs.items()
            if (name in before or name in after) and getattr(old, name) != getattr(new, name)
        ]
        if not changed:
            return ""
        # Translators: A line in a game's log. Each change reads like "Health: 30 → 10".
        return tr("The rulings change from here on. {changes}.", changes="; ".join(changed))


def _shown(rulings: Rulings, name: str) -> str:
    field = rulings.inputs[name]
    if isinstance(field, Toggle):
        return tr("on") if getattr(rulings, name) else tr("off")
    return for_reader(field, rulings.text_of(name))


class Switch(Toggle):
    """Turns on another reading of a rule. `effect(rulings)` gives the figures that it changes."""

    def __init__(self, label: str, effect: Callable[[Any], Mapping[str, Value]]) -> None:
        super().__init__(label)
        self.effect = effect
