"""Refuses, before any die is rolled, a roll that is too big, endless or undefined."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import zip_longest

from rules_engine.dice.die import MAX_SIDES, Die
from rules_engine.dice.notation.reach import FEW, Reach, call_reach, operation_reach, parts_in
from rules_engine.dice.notation.syntax import (
    CLAMPS,
    COMPARISONS,
    COMPOUNDS,
    COUNTS,
    EXPLOSIONS,
    KEEPS,
    PENETRATING,
    Call,
    Decimal,
    Group,
    Modifier,
    Named,
    Node,
    Operation,
    Rule,
    Term,
    Typed,
)
from rules_engine.errors import RulesError
from rules_engine.language import run_on, tr, tr_n
from rules_engine.words import grouped

MAX_DICE = 10_000
MAX_EXPECTED_DRAWS = 40_000
MAX_TOTAL = 10**15
OPEN_ENDED_REMAINDER = 1e-12
_ONCE = ("xo", "ro")


class Survey:
    """Walks an expression, checks it, and counts the dice that it may need."""

    def __init__(self) -> None:
        self.dice = 0
        self.draws = 0.0

    @property
    def cutoff(self) -> float:
        """How little each explosion may leave out, for the whole roll to leave out under 1e-12."""
        return OPEN_ENDED_REMAINDER / (4 * max(self.draws, 1))

    def repeat(self, root: Node, times: int) -> None:
        """Check an expression that is rolled several times, on top of those before it."""
        dice, draws = self.dice, self.draws
        self.reach(root)
        self._count((self.dice - dice) * (times - 1), (self.draws - draws) * (times - 1), 0)

    def reach(self, node: Node) -> Reach:
        """Check one part of an expression and bound its value."""
        if isinstance(node, int):
            return Reach(node, node, frozenset((node,)))
        if isinstance(node, Operation):
            reach = operation_reach(node, self.reach(node.left), self.reach(node.right))
        elif isinstance(node, Typed):
            reach = self.reach(node.part)
        elif isinstance(node, Call):
            reach = call_reach(node, self.reach)
        else:
            assert not isinstance(node, Decimal)
            reach = self._group(node) if isinstance(node, Group) else self._term(node)
        if max(-reach.low, reach.high) > MAX_TOTAL:
            message = tr("A total may be at most {most}.", most=grouped(MAX_TOTAL))
            raise RulesError(message, position=node.position)
        return reach

    def _group(self, group: Group) -> Reach:
        members = [self.reach(member) for member in group.members]
        if not group.modifiers:
            return Reach(sum(each.low for each in members), sum(each.high for each in members))
        each = Reach(min(each.low for each in members), max(each.high for each in members))
        size = Reach(len(members), len(members))
        for modifier in group.modifiers:
            size, each = _select(modifier, self._number(modifier, 0), size, each)
        return _total(size, each)

    def _term(self, term: Term) -> Reach:
        size = self.reach(term.dice)
        if size.low < 0:
            raise RulesError(tr("The number of dice could be negative."), position=term.position)
        self._count(size.high, 0, term.position)
        smallest, largest = self._extreme_dice(term)
        each = fresh = Reach(largest[0], largest[-1])
        draws = float(size.high)
        run: list[tuple[Modifier, Reach]] = []
        # The numbers that `min` and `max` may have turned every die into.
        forced: list[Reach] = []
        for modifier, following in zip_longest(term.modifiers, term.modifiers[1:]):
            number = self._number(modifier, largest[-1])
            if modifier.kind in KEEPS + COUNTS:
                size, each = _select(modifier, number, size, each)
            elif modifier.kind in CLAMPS:
                low, high = modifier.settle(number.low), modifier.settle(number.high)
                each = Reach(low.clamp(each.low), high.clamp(each.high))
                forced.append(number)
            elif modifier.kind == "u":
                draws = _unique_draws(modifier, size.high, smallest)
            elif modifier.kind == "r":
                run.append((modifier, number))
                _check_trigger(modifier, number, (smallest, largest), each)
                # An unbroken run of `r` modifiers is one reroll, so it is judged at its end.
                if following and following.kind == "r":
                    continue
                chance = max(_run_chance(run, faces) for faces in (smallest, largest))
                if chance >= 1:
                    raise _endless(modifier)
                draws /= 1 - chance
                each, run = _passing(run, _either(each, fresh)), []
            else:
                chance = _check_trigger(modifier, number, (smallest, largest), each)
                if any(_can_match(modifier, number, face) for face in forced):
                    draws *= 2
                draws *= 1 + chance if modifier.kind in _ONCE else 1 / (1 - chance)
                size, each = _rolled_again(modifier.kind, chance, size, each, fresh)
        self._count(0, draws, term.position)
        if size.high == size.low == 1 and not term.modifiers and len(largest) <= FEW:
            return Reach.among(largest)
        return _total(size, each)

    def _count(self, dice: int, draws: float, position: int) -> None:
        self.dice += dice
        self.draws += draws
        if self.dice > MAX_DICE:
            message = tr("A roll may have at most {most} dice.", most=grouped(MAX_DICE))
            raise RulesError(message, position=position)
        if self.draws > MAX_EXPECTED_DRAWS:
            message = tr(
                "Rerolls and explosions here would take over {most} dice.",
                most=grouped(MAX_EXPECTED_DRAWS),
            )
            raise RulesError(message, position=position)

    def _extreme_dice(self, term: Term) -> tuple[Sequence[int], Sequence[int]]:
        if isinstance(term.die, Die):
            return term.die.faces, term.die.faces
        sides = self.reach(term.die)
        if sides.low < 1 or sides.high > MAX_SIDES:
            message = tr("A die has from 1 to {most} sides.", most=grouped(MAX_SIDES))
            raise RulesError(message, position=term.position)
        return range(1, sides.low + 1), range(1, sides.high + 1)

    def _number(self, modifier: Modifier, highest: int) -> Reach:
        return self.reach(highest if modifier.number is None else modifier.number)


def explosion_depth(chance: float, cutoff: float) -> int:
    """How many explosions in a row to follow before what is left is under the cutoff."""
    return math.ceil(math.log(cutoff) / math.log(chance)) if chance else 0


def check_rollable(root: Node) -> Survey:
    """Refuse an expression that cannot be rolled."""
    survey = Survey()
    survey.reach(root)
    return survey


def matching(rule: Rule, faces: Sequence[int]) -> int:
    """How many of a die's faces meet a rule's condition."""
    return len(_places(rule, faces))


def _places(rule: Rule, faces: Sequence[int]) -> range:
    """Where the faces that meet a condition lie among a die's faces."""
    below, upto = bisect_left(faces, rule.number), bisect_right(faces, rule.number)
    start = {">": upto, ">=": below, "=": below}.get(rule.compare, 0)
    return range(start, {"<": below, "<=": upto, "=": upto}.get(rule.compare, len(faces)))


def _trigger_chance(modifier: Modifier, number: Reach, faces: Sequence[int]) -> float:
    """The highest chance that one die sets off a reroll or an explosion."""
    targets = [faces[-1]] if modifier.number is None else number.listed()
    if targets is None:
        telling = faces[:FEW] if isinstance(faces, range) else faces
        targets = [number.low, number.high, *filter(number.allows, telling)]
    return max(matching(modifier.settle(target), faces) for target in targets) / len(faces)


def _run_chance(run: Sequence[tuple[Modifier, Reach]], faces: Sequence[int]) -> float:
    """The highest chance that one die sets off any of several rerolls."""
    fixed, possible, rolled = [], [], 0
    for modifier, number in run:
        if modifier.compare == "=" and number.low != number.high:
            rolled += round(_trigger_chance(modifier, number, faces) * len(faces))
            possible.append(range(bisect_left(faces, number.low), bisect_right(faces, number.high)))
        else:
            widest = number.high if "<" in modifier.compare else number.low
            fixed.append(_places(modifier.settle(widest), faces))
    # A rolled face adds one face at the most, and none that it cannot come to.
    return min(_covered(fixed) + rolled, _covered(fixed + possible)) / len(faces)


def _covered(places: Sequence[range]) -> int:
    covered = end = 0
    for each in sorted(places, key=lambda each: each.start):
        covered += max(0, each.stop - max(end, each.start))
        end = max(end, each.stop)
    return covered


def _check_trigger(
    modifier: Modifier, number: Reach, dice: Sequence[Sequence[int]], each: Reach
) -> float:
    """Refuse a condition that always holds or never does, and give its highest chance."""
    chance = max(_trigger_chance(modifier, number, faces) for faces in dice)
    if chance == 1 and modifier.kind not in _ONCE:
        raise _endless(modifier)
    if chance == 0 and _is_idle(modifier, number, each):
        message = tr("No face of the die meets this condition.")
        if modifier.kind == "!":
            message = run_on([message, tr("To multiply, write *{number}.", number=number.low)])
        raise RulesError(message, position=modifier.position)
    return chance


def _endless(modifier: Modifier) -> RulesError:
    if modifier.kind in EXPLOSIONS:
        message = tr("This roll could never end, because every face explodes.")
    else:
        message = tr("This roll could never end, because every face is rerolled.")
    return RulesError(message, position=modifier.position)


def _unique_draws(modifier: Modifier, count: int, faces: Sequence[int]) -> float:
    """How many dice it takes, on average, for `count` of them to differ."""
    if not isinstance(faces, range) and len(set(faces)) < len(faces):
        raise RulesError(tr("u needs a die whose faces all differ."), position=modifier.position)
    if count > len(faces):
        message = tr_n(
            "{n} die cannot differ when a die has only {faces} to show.",
            "{n} dice cannot all differ when a die has only {faces} to show.",
            count,
            faces=grouped(len(faces)),
        )
        raise RulesError(message, position=modifier.position)
    return sum(len(faces) / (len(faces) - taken) for taken in range(count))


def _rolled_again(
    kind: str, chance: float, size: Reach, each: Reach, fresh: Reach
) -> tuple[Reach, Reach]:
    """How many dice there are after an explosion or a single reroll, and what each is worth."""
    if kind == "ro":
        return size, _either(each, fresh)
    depth = 1 if kind == "xo" else explosion_depth(chance, OPEN_ENDED_REMAINDER)
    added = Reach(fresh.low - 1, fresh.high - 1) if kind in PENETRATING else fresh
    if kind in COMPOUNDS:
        more = _total(Reach(0, depth + 1), added)
        return size, Reach(each.low + more.low, each.high + more.high)
    return Reach(size.low, size.high * (depth + 2)), _either(each, added)


def _either(one: Reach, other: Reach) -> Reach:
    return Reach(min(one.low, other.low), max(one.high, other.high))


def _is_idle(modifier: Modifier, number: Reach, each: Reach) -> bool:
    """Whether no die can meet a condition as written. A character's value may rightly put it so."""
    if _can_match(modifier, number, each):
        return False
    parts = () if modifier.number is None else parts_in(modifier.number)
    return not any(isinstance(part, Named | Decimal) for part in parts)


def _can_match(modifier: Modifier, number: Reach, each: Reach) -> bool:
    if modifier.compare == "=":
        return number.low <= each.high and number.high >= each.low
    compare = COMPARISONS[modifier.compare]
    return compare(each.high, number.low) or compare(each.low, number.high)


def _passing(run: Sequence[tuple[Modifier, Reach]], each: Reach) -> Reach:
    """What is left of a die's range once it is rerolled until it passes."""
    rules = [modifier.settle(number.low) for modifier, number in run if number.low == number.high]
    edges = sorted({each.low, each.high, *(r.number + step for r in rules for step in (-1, 0, 1))})

    def passes(face: int) -> bool:
        return each.allows(face) and not any(rule.matches(face) for rule in rules)

    return Reach(next(filter(passes, edges)), next(filter(passes, reversed(edges))))


def _select(modifier: Modifier, number: Reach, size: Reach, each: Reach) -> tuple[Reach, Reach]:
    """How many dice are left after a keep, a drop or a count, and what each is worth."""
    if modifier.kind == "cs" and _is_idle(modifier, number, each):
        message = tr("No die can meet this count. To check the total, put the dice in brackets.")
        raise RulesError(message, position=modifier.position)
    if modifier.kind in COUNTS:
        return size, Reach(0 if modifier.kind == "cs" else -1, 1)
    if number.low < 0:
        raise RulesError(
            tr("The number to keep or drop could be negative."), position=modifier.position
        )
    if modifier.kind in ("kh", "kl"):
        return Reach(min(size.low, number.low), min(size.high, number.high)), each
    return Reach(max(0, size.low - number.high), max(0, size.high - number.low)), each


def _total(size: Reach, each: Reach) -> Reach:
    corners = [count * face for count in (size.low, size.high) for face in (each.low, each.high)]
    return Reach(min(corners), max(corners))
