"""The base of the fields that a player fills in with a single input."""

from __future__ import annotations

from abc import abstractmethod
from functools import cached_property
from typing import Any, ClassVar

from rules_engine import Dice
from rules_engine.language import Wording, tr
from rules_engine.sheets.actions import OnHero, action_for
from rules_engine.sheets.characters import Troupe
from rules_engine.sheets.field import Actions, Field
from rules_engine.sheets.reading import Reading
from rules_engine.tools import Done
from rules_engine.tools.forms.inputs import Input


class SingleField(Field):
    """Each of its saved names has a form, which is sent as soon as it changes."""

    @abstractmethod
    def inputs(self, name: str) -> dict[str, Input[Any]]:
        """The inputs of the form for a saved name. The one that is shown is called `value`."""

    @abstractmethod
    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        """A character with what was sent in that form, and their new value in words."""

    @cached_property
    def actions(self) -> Actions:
        made: Actions = {}
        for name in self.saved:
            key, inputs = f"set-{self.path(name)}", self.inputs(name)
            made |= action_for(key, _Write, self.within, field=self, saved=name, **inputs)
        return made


class _Write(OnHero):
    # Translators: The verb.
    verb = Wording("Save")
    field: ClassVar[SingleField]
    saved: ClassVar[str]

    def apply(self, dice: Dice) -> Done[Troupe]:
        after, value = self.field.edited(self.reading, self.saved, self)
        label = self.field.label_of(self.saved)
        label = f"{after.row.name}, {label}" if after.row else label
        says = tr("{name} has {label}: {value}.", name=self.who.name, label=label, value=value)
        return self.leaves(after, says)
