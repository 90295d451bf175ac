"""Follows a part of a rule back through a roll: to the side that was chosen, and to its dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules_engine.dice.named import written
from rules_engine.dice.notation.syntax import (
    COUNTS,
    Call,
    Group,
    Node,
    Number,
    Operation,
    Term,
    Typed,
    count_of,
)
from rules_engine.rules.formulas.measures import Kinds, times, worth
from rules_engine.rules.formulas.syntax import DiceName, LineName, Logic, Read, is_condition
from rules_engine.rules.formulas.throws import Throw, ThrownDie
from rules_engine.rules.play import Play
from rules_engine.rules.views.lines import is_rolled, is_value, lines_in


class Kept(NamedTuple):
    """A die that was not dropped."""

    throw: Throw
    die: ThrownDie

    @property
    def worth(self) -> int:
        """Its face as a number."""
        return worth(self.throw.dice.die, self.die.face)

    @property
    def face(self) -> str:
        """Its face as a player reads it."""
        return written(self.throw.dice.die, self.die.face)


class Trace:
    """Looks into a roll. Like the roll, it never visits a part that was not reached."""

    def __init__(self, play: Play) -> None:
        self.play, self.rule = play, play.rule
        self._changes = [pair for each in play.taken for pair in each.changes.items()]
        self._dice_of_lines: dict[str, set[int]] = {}

    def number(self, node: Node) -> Number:
        """What a part came to."""
        total: Number = self.play.worked(node).total + 0
        return total

    def kinds(self, count: Read) -> Kinds:
        """The faces that a count looks for."""
        kinds: Kinds = self.play.working.evaluator.kinds(count.arguments[1:])
        return kinds

    def formula(self, name: str) -> Node | None:
        """What explains a line's total. Nothing does once a follow-up has changed it."""
        return None if name in dict(self._changes) else self.rule.lines[name].formula.root

    def step(self, node: Node) -> Node | None:
        """The side that an `if`, a `min` or a `max` chose, or the dice that a name holds."""
        if isinstance(node, DiceName):
            return node.part
        if isinstance(node, Logic) and node.name == "if":
            return node.arguments[1 if self.number(node.arguments[0]) else 2]
        if type(node) is Call and node.name in ("min", "max"):
            return (min if node.name == "min" else max)(node.arguments, key=self.number)
        return None

    def chosen(self, node: Node) -> Node:
        """A part with all such choices made."""
        while (side := self.step(node)) is not None:
            node = side
        return node

    def path(self, node: Node) -> list[Node]:
        """A part, and each that it stands for in turn, through choices and through lines."""
        path: list[Node] = []
        part: Node | None = node
        while part is not None:
            path.append(part)
            part = self.formula(part.name) if isinstance(part, LineName) else self.step(part)
        return path

    def addends(self, node: Node, is_taken_away: bool = False) -> Iterator[tuple[bool, Node]]:
        """The parts of a sum, each with whether it is taken away.

        A zero is left out unless it is a rolled value or a condition.
        """
        part = self.chosen(node)
        if isinstance(part, Operation) and part.symbol in "+-":
            yield from self.addends(part.left, is_taken_away)
            yield from self.addends(part.right, is_taken_away != (part.symbol == "-"))
        elif self.number(node) or (
            is_rolled(self.rule, node)
            and (part is not node or is_value(part) or is_condition(part))
        ):
            yield is_taken_away, node

    def lines_used(self, nodes: Iterable[Node]) -> set[str]:
        """The lines that went into some parts' values."""
        names, waiting = set[str](), [*nodes]
        while waiting:
            node = waiting.pop()
            if isinstance(node, LineName):
                formula = None if node.name in names else self.formula(node.name)
                waiting += [] if formula is None else [formula]
                names.add(node.name)
            elif isinstance(node, Operation) and node.symbol in "+-":
                waiting += [part for _, part in self.addends(node)]
            elif isinstance(node, Logic) and (side := self.step(node)) is not None:
                waiting.append(side)
            elif not isinstance(node, Read):
                waiting += self.reached(node)
        return names

    def kept(self, node: Node) -> list[Kept]:
        """The kept dice that are a part's own."""
        throws = [t for _, t in dict.fromkeys(self.play.worked(node).pools) if isinstance(t, Throw)]
        return [Kept(throw, die) for throw in throws for die in throw.shown if not die.dropped]

    def picked(self, read: Read) -> list[Kept]:
        """The dice that a read picks out."""
        (pool, *more), name = read.arguments, read.name
        dice = self.kept(pool)
        if name == "count":
            kinds = self.kinds(read)
            return [k for k in dice if not kinds or times(kinds, k.throw.dice.die, k.die.face)]
        if name in ("highest", "lowest"):
            size = max(0, self.number(more[0]) // 1) if more else 1
            return sorted(dice, key=lambda each: each.worth, reverse=name == "highest")[:size]
        widths = Counter(each.face for each in dice)
        best = max(dice, key=lambda each: (widths[each.face], each.worth), default=None)
        return [each for each in dice if best and each.face == best.face and widths[best.face] > 1]

    def deciding(self, node: Node) -> set[int]:
        """The identities of the dice that gave a part its value."""
        if (side := self.step(node)) is not None and is_rolled(self.rule, side):
            return self.deciding(side)
        if isinstance(node, LineName):
            if node.name not in self._dice_of_lines:
                self._dice_of_lines[node.name] = self._deciding_line(node.name)
            return self._dice_of_lines[node.name]
        if isinstance(node, Read):
            return self._with_members(self.picked(node))
        if isinstance(node, Term | Group):
            return self._with_members([each for each in self.kept(node) if _scores(each)])
        return {die for part in self.reached(node) for die in self.deciding(part)}

    def reached(self, node: Node) -> list[Node]:
        """The parts directly inside some arithmetic or some logic that were worked out."""
        if isinstance(node, Operation):
            return [node.left, node.right]
        if isinstance(node, Logic) and node.name in ("and", "or"):
            for place, side in enumerate(node.arguments, 1):
                if bool(self.number(side)) == (node.name == "or"):
                    return [*node.arguments[:place]]
        if isinstance(node, Logic) and (chosen := self.step(node)) is not None:
            return [node.arguments[0], chosen]
        if isinstance(node, Call):
            return [*node.arguments]
        return [node.part] if isinstance(node, Typed) else []

    def _deciding_line(self, name: str) -> set[int]:
        dice = self.deciding(self.rule.lines[name].formula.root)
        for formula in (formula for line, formula in self._changes if line == name):
            terms = {*map(id, formula.terms)}
            throws = [throw for throw in self.play.throws if id(throw.node) in terms]
            added = {id(die) for throw in throws for die in throw.shown if not die.dropped}
            dice = dice | added if name in lines_in([formula.root]) else added
        return dice

    def _with_members(self, dice: list[Kept]) -> set[int]:
        found = {id(die) for _, die in dice}
        for throw, die in dice:
            if isinstance(throw.node, Group):
                place = [*map(id, throw.shown)].index(id(die))
                found |= self.deciding(throw.node.members[place])
        return found


def _scores(kept: Kept) -> bool:
    rules = kept.throw.dice.rules
    return not any(rule.kind in COUNTS for rule in rules) or bool(count_of(kept.die.face, rules))
