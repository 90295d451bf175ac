"""Shares a roll's total among the types, such as `[fire]`, that are written in it."""

from __future__ import annotations

from collections.abc import Callable

from rules_engine.dice.notation.syntax import COMPARISONS, Call, Node, Number, Operation, Typed
from rules_engine.language import Wording

# Translators: It follows a number, as in "7 fire, 3 untyped": damage that has no type.
UNTYPED = Wording("untyped")


def shares_by_type(root: Node, value: Callable[[Node], Number]) -> dict[str, Number]:
    """What each type came to, given the value of each part. They add up to the total."""
    shares = _shares(root, value)
    return {} if set(shares) == {UNTYPED} else shares


def _shares(node: Node, value: Callable[[Node], Number]) -> dict[str, Number]:
    if isinstance(node, Typed):
        inner = _shares(node.part, value)
        return _added({}, [(node.name if k == UNTYPED else k, n) for k, n in inner.items()])
    parts: list[dict[str, Number]] = []
    if isinstance(node, Call):
        parts = [_shares(each, value) for each in node.arguments]
    elif isinstance(node, Operation) and node.symbol not in COMPARISONS:
        left, right = parts = [_shares(node.left, value), _shares(node.right, value)]
        if node.symbol in "+-":
            sign = 1 if node.symbol == "+" else -1
            start = {} if node.left == 0 else left
            return _added(start, [(name, sign * share) for name, share in right.items()])
        for scaled, factor in ((left, right), (right, left)):
            if node.symbol == "*" and set(factor) == {UNTYPED}:
                return {name: share * factor[UNTYPED] for name, share in scaled.items()}
    # Rounding cannot be shared out, so a mixture that is divided loses its types.
    typed = [part for part in parts if set(part) != {UNTYPED}]
    names = {name for part in typed for name in part}
    return {names.pop() if len(names) == 1 else UNTYPED: value(node)}


def _added(shares: dict[str, Number], more: list[tuple[str, Number]]) -> dict[str, Number]:
    for name, share in more:
        shares[name] = shares.get(name, 0) + share
    return shares
