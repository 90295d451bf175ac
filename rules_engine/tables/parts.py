"""A roll that is made of parts, any of which can be kept while the others are rolled again."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from rules_engine import Dice, RulesError, TypedDice
from rules_engine.dice.resumed import Resumed
from rules_engine.language import tr
from rules_engine.tools import Rulings, Tool
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.request import Press, Reply
from rules_engine.tools.screens.tool.screen import ToolScreen

T = TypeVar("T")

# The draft that holds the faces of each part of the last roll.
PARTS = "parts"
# The value of a press that holds the faces which a plan drew.
BEGUN = "begun"
_MOST_TRIES = 5_000


def is_within(path: str, outer: str) -> bool:
    """Whether a part is another, or follows from it. Paths are numbers with dots."""
    return f"{path}.".startswith(f"{outer}.")


class Throws:
    """Gives each part its dice: the faces that are `kept` for it, or else new ones.

    `made` has the faces that stand. In order, they replay the whole roll. A part that is only
    offered is rolled if it is kept or `asked` for, and is then among those `chosen`.
    """

    def __init__(
        self, dice: Dice, kept: Mapping[str, str] | None = None, asked: Sequence[str] = ()
    ) -> None:
        self.dice, self.kept, self.asked = dice, kept or {}, asked
        self.made: dict[str, str] = {}
        self.chosen: list[str] = []

    def is_asked_for(self, path: str) -> bool:
        """Whether the reader has taken an offer."""
        is_taken = any(is_within(each, path) for each in (*self.kept, *self.asked))
        self.chosen += [path] * is_taken
        return is_taken

    def peek(self, path: str, roll: Callable[[Dice], T]) -> T | None:
        """What a part's kept faces give, unless the book has changed under them."""
        if path in self.kept:
            with suppress(RulesError):
                result = roll(typed := TypedDice(self.kept[path]))
                typed.finish()
                return result
        return None

    def part(
        self, path: str, roll: Callable[[Dice], T], fits: Callable[[T], bool] | None = None
    ) -> T:
        """Roll one part, and again for as long as it does not fit."""
        if (result := self.peek(path, roll)) is not None:
            self.made[path] = self.kept[path]
            return result
        for _ in range(_MOST_TRIES):
            start, result = len(self.dice.drawn), roll(self.dice)
            if fits is None or fits(result):
                self.made[path] = ",".join(str(draw.face) for draw in self.dice.drawn[start:])
                return result
        raise RulesError(tr("What is left is too unlikely to come up. Draw fewer."))


class PartedTool(Tool[Rulings]):
    """A tool whose roll has parts. `begun` has any faces that its page has rolled already."""

    in_pages_only = True
    kept: Mapping[str, str] | None = None
    begun: Sequence[int] = ()
    asked: Sequence[str] = ()
    thrown: Throws

    def throws(self, dice: Dice) -> Throws:
        """Begin a roll."""
        dice = Resumed(self.begun, dice) if self.begun else dice
        self.thrown = Throws(dice, self.kept, self.asked)
        return self.thrown


class PartsScreen(ToolScreen):
    """Remembers a roll's parts. A press that names one as `again` rolls only that."""

    chosen: Sequence[str] = ()

    def kept(self, press: Press | None) -> dict[str, str]:
        """The parts that stand as they are."""
        again = press.values.get("again") if press else None
        last = self.drafts.get(PARTS, {}).items()
        return {path: faces for path, faces in last if again and not is_within(path, again)}

    def open_link(self, link: Link) -> None:
        super().open_link(link)
        if link.faces is not None:
            tool = self.preset.filled(link.values)
            assert isinstance(tool, PartedTool)
            tool.roll(TypedDice(link.faces))
            self.drafts[PARTS], self.chosen = tool.thrown.made, tool.thrown.chosen

    def make_roll(self, tool: Tool[Any], press: Press, reply: Reply) -> None:
        assert isinstance(tool, PartedTool)
        tool.kept, tool.asked = self.kept(press), [press.values.get("again", "")]
        tool.begun = [
            int(face) for face in re.findall(r"-?[0-9]{1,9}", press.values.get(BEGUN, ""))
        ]
        super().make_roll(tool, press, reply)
        if reply.acted:
            self.drafts[PARTS], self.chosen = tool.thrown.made, tool.thrown.chosen
            self.faces = ",".join(filter(None, tool.thrown.made.values()))
