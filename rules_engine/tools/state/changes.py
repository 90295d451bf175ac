"""Lists the changes between two states, in a form that can be applied to a later state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from rules_engine.errors import require
from rules_engine.tools.state.outline import ABSENT, Path, Tree, are_alike, at, number, put
from rules_engine.tools.state.records import DAMAGED, lines_in

# A number goes up or down BY so much, or a part is SET. To ADD an item twice makes two, but to HAVE
# it twice makes one. An item can also DROP out, and a list can SORT into another order.
BY, SET, ADD, HAVE, DROP, SORT = _KINDS = ("by", "set", "add", "have", "drop", "sort")


class Change(NamedTuple):
    """One part's change, from `old` to `new`.

    Attributes:
        beside: For an item, the key of the one after it. For a part that is set, the marks of the
            events that had set it before.
        notes: What the ledger had on an item that is dropped, or on a number that is set. Whatever
            another copy has beyond that, this event's player did not know of.
    """

    kind: str
    path: Path
    old: Tree
    new: Tree
    beside: str = ""
    notes: Tree = None

    @property
    def difference(self) -> Fraction | int:
        """How far a number has moved."""
        return (number(self.new) or 0) - (number(self.old) or 0)

    def reversed(self, mark: str) -> Change:
        """What takes it back, if it was made by the event with this mark."""
        kind = {ADD: DROP, HAVE: DROP, DROP: ADD}.get(self.kind, self.kind)
        if kind == SET:
            return Change(kind, self.path, self.new, self.old, mark)
        return self._replace(kind=kind, old=self.new, new=self.old)


def changes(old: Tree, new: Tree, path: Path = ()) -> Iterator[Change]:
    """What turns one tree into another. Every number is taken to have moved by a difference."""
    if old is new:
        return
    if not are_alike(old, new):
        if old != new:
            yield Change(SET if None in (number(old), number(new)) else BY, path, old, new)
        return
    common = [key for key in old if key in new]
    for key in common:
        yield from changes(old[key], new[key], (*path, key))
    if len(common) < len(old):
        yield from (Change(DROP, (*path, k), old[k], None, n) for k, n in _odd(old, new))
    if common != (order := [key for key in new if key in old]):
        yield Change(SORT, path, common, order)
    if len(common) < len(new):
        yield from (Change(ADD, (*path, k), None, new[k], n) for k, n in _odd(new, old)[::-1])


def _odd(items: dict[str, Tree], others: dict[str, Tree]) -> list[tuple[str, str]]:
    """The key of each item that the other list lacks, with the key after it."""
    pairs = zip(items, [*items, ""][1:], strict=True)
    return [(key, after) for key, after in pairs if key not in others]


def reversal(made: Iterable[Change], mark: str) -> tuple[Change, ...]:
    """What takes back all of an event's changes."""
    return tuple(change.reversed(mark) for change in made)[::-1]


def inserted(items: dict[str, Tree], key: str, item: Tree, before: str) -> dict[str, Tree]:
    """A list with an item put before another, or at the end if that has gone."""
    pairs = list(items.items())
    pairs.insert([*items].index(before) if before in items else len(pairs), (key, item))
    return dict(pairs)


def in_order(items: dict[str, Tree], order: list[str]) -> dict[str, Tree]:
    """A list with some of its items in another order. The rest keep their places."""
    wanted = dict.fromkeys(key for key in order if key in items)
    moving = iter(wanted)
    return {key: items[key] for key in (next(moving) if k in wanted else k for k in items)}


def forced(tree: Tree, change: Change) -> Tree:
    """A tree with a part made as a change left it, whatever it was. Its parent must be there."""
    path, parent = change.path, change.path[:-1]
    if change.kind in (ADD, HAVE):
        return put(tree, parent, inserted(at(tree, parent), path[-1], change.new, change.beside))
    if change.kind == SORT:
        return put(tree, path, in_order(at(tree, path), change.new))
    return put(tree, path, ABSENT if change.kind == DROP else change.new)


def changes_in(data: Iterable[Any]) -> tuple[Change, ...]:
    """Read changes from a save."""
    read = tuple(Change(kind, lines_in(list(path)), *rest) for kind, path, *rest in data)
    for change in read:
        require(change.kind in _KINDS and isinstance(change.beside, str), DAMAGED)
        require(change.path or change.kind in (SET, SORT), DAMAGED)
        if change.kind == SORT:
            lines_in(change.old), lines_in(change.new)
    return read
