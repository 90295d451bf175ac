"""Works out what a player meant by an action, with no help from its author.

The action is tried once more on its own result. A part that then stays put was set outright, as a
form's fields are, and the rest moved by a difference. If nothing moves, the result is all that was
meant: "Next fight" clears away the foes whom its player could see, and no others.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rules_engine.tools.state.changes import BY, Change, changes
from rules_engine.tools.state.position import Position
from rules_engine.tools.state.steps import EDIT, NOTHING, RESULT, RULE, Step

S = TypeVar("S")


class Edit(NamedTuple):
    """What a form held before the player touched it, and the inputs that they moved by + or −."""

    preset: Mapping[str, str] = NOTHING
    stepped: Collection[str] = ()


NO_EDIT = Edit()


def as_meant(
    step: Step, before: Position[S], after: Position[S], again: Position[S] | None, edit: Edit
) -> Step:
    """A step as it was meant. `again` is what the action makes of `after`, unless it is refused."""
    made = step.changes
    if not made or not again:
        return step._replace(way=RULE if made else RESULT)
    further = [change.path for change in changes(after.tree, again.tree)]
    event, steps = step.event, _steps(step.event.values, edit)

    def meant(change: Change) -> Change:
        if change.kind == BY:
            moves = any(change.path[: len(path)] == path for path in further)
            moves = moves or abs(change.difference) in steps
        else:
            moves = any(path[:-1] == change.path[:-1] for path in further)
        return change if moves else before.outright(change)

    step = step._replace(changes=tuple(map(meant, made)), way=RULE if further else RESULT)
    if further or event.faces or not edit.preset:
        return step
    changed = {name: text for name, text in event.values.items() if text != edit.preset.get(name)}
    return step._replace(event=replace(event, values=changed), way=EDIT)


def _steps(values: Mapping[str, str], edit: Edit) -> set[int]:
    """How far each stepped input has gone."""
    sizes = set()
    for name in edit.stepped:
        with suppress(KeyError, ValueError):
            sizes.add(abs(int(values[name]) - int(edit.preset[name])))
    return sizes
