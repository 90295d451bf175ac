"""Lists what a rule says can happen, and finds the inputs that each such claim depends on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.syntax import EXACT_DIVISION, Node, Operation, Term
from rules_engine.rules.checks.bounds import Bounds
from rules_engine.rules.formulas.parser import dice_names_in, names_in
from rules_engine.rules.formulas.syntax import LineName, Logic
from rules_engine.rules.model import FollowUp, Outcome, Route, Rule

# So many dice of any size can always be rolled.
_SAFE_COUNT = 100


class Claim(NamedTuple):
    """Something that should be able to happen. It does when its `condition` holds."""

    kind: Literal["outcome", "also", "follow-up"]
    name: str
    route: Route
    condition: Node


def claims_of(rule: Rule) -> Iterator[Claim]:
    """Each outcome, each `also` and each follow-up, with any further words of theirs."""
    for place, each in enumerate(rule.outcomes):
        is_first = both(each.condition, none_of(rule.outcomes[:place]))
        yield Claim("outcome", each.verdict or each.key, each.route, is_first)
        # As in a roll, their conditions are worked out only once it is the outcome.
        yield from _words_of(each, both(none_of(rule.outcomes[:place]), each.condition))
    for each in rule.also:
        yield Claim("also", each.verdict, each.route, each.condition)
        yield from _words_of(each, each.condition)
    for follow_up in rule.follow_ups.values():
        yield Claim("follow-up", follow_up.name, (*follow_up.route, "when"), follow_up.when)


def both(one: Node, other: Node) -> Node:
    """The condition that two others hold."""
    return Logic("and", (one, other), 0)


def none_of(outcomes: Sequence[Outcome]) -> Node:
    """The condition that none of some outcomes holds."""
    return Logic("not", (Logic("or", (0, *(each.condition for each in outcomes)), 0),), 0)


def changing(rule: Rule) -> list[FollowUp]:
    """The follow-ups that can change a roll's outcome."""
    return [each for each in rule.follow_ups.values() if each.rerolls or each.changes]


def inputs_of(rule: Rule, condition: Node) -> set[str]:
    """The inputs and borrowed values that can decide whether a condition holds."""
    roots = [condition, *_parts_of_follow_ups(rule)]
    used = {part.name for root in roots for part in parts_in(root) if isinstance(part, LineName)}
    for name, line in reversed([*rule.lines.items()]):
        if name in used:
            roots.append(root := line.formula.root)
            used |= {part.name for part in parts_in(root) if isinstance(part, LineName)}
    return {*names_in(*roots), *dice_names_in(*roots)}


def may_fail(rule: Rule) -> bool:
    """Whether a rule that can be rolled with some values might not be with others."""
    roots = [line.formula.root for line in rule.lines.values()]
    roots += [each.condition for each in (*rule.outcomes, *rule.also)]
    roots += [each.when for each in rule.follow_ups.values()]
    parts = (part for root in (*roots, *_parts_of_follow_ups(rule)) for part in parts_in(root))
    bounds = Bounds(rule)
    return any(_is_risky(part, bounds) for part in parts)


def _is_risky(part: Node, bounds: Bounds) -> bool:
    if isinstance(part, Term):
        count = bounds.of(part.dice)
        if not part.modifiers and 0 <= count.low <= count.high <= _SAFE_COUNT:
            part = part._replace(dice=1)
        return any(type(each) is not int for each in parts_in(part)[1:])
    is_division = isinstance(part, Operation) and part.symbol in ("/", EXACT_DIVISION)
    return is_division and isinstance(part, Operation) and type(part.right) is not int


def _words_of(outcome: Outcome, holds: Node) -> Iterator[Claim]:
    for each in outcome.also:
        yield Claim("also", each.detail.rstrip("."), each.route, both(holds, each.condition))


def _parts_of_follow_ups(rule: Rule) -> Iterator[Node]:
    for each in changing(rule):
        yield each.when
        yield from (formula.root for formula in each.changes.values())
        yield from (part for reroll in each.rerolls for part in (*reroll.kinds, reroll.most or 0))
