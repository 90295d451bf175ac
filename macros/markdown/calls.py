"""Runs a page whose tags only call macros with plain values. Compiling it would cost far more."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from typing import Any

from jinja2 import nodes

from macros.book.later import at_line

_LITERALS = (nodes.Const, nodes.List, nodes.Tuple, nodes.Dict, nodes.Pair)


def only_calls(tree: nodes.Template, macros: Container[str]) -> bool:
    """Whether some Jinja has nothing but text and such calls."""
    return all(
        isinstance(output, nodes.Output)
        and all(isinstance(n, nodes.TemplateData) or _is_call(n, macros) for n in output.nodes)
        for output in tree.body
    )


def run_calls(
    tree: nodes.Template,
    macros: Mapping[str, Callable[..., Any]],
    finalize: Callable[[object], object],
) -> str:
    """What Jinja would print for it."""

    def value(node: Any) -> object:
        if not isinstance(node, nodes.Call):
            return node.as_const()
        assert isinstance(node.node, nodes.Name)
        given = [value(each) for each in node.args]
        return macros[node.node.name](*given, **{k.key: value(k.value) for k in node.kwargs})

    def printed(node: nodes.Node) -> str:
        if isinstance(node, nodes.TemplateData):
            return node.data
        with at_line(node.lineno):
            return str(finalize(value(node)))

    return "".join(printed(node) for output in tree.body for node in output.iter_child_nodes())


def _is_call(node: nodes.Node, macros: Container[str]) -> bool:
    if not (isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name)):
        return False
    named = {each.key: each.value for each in node.kwargs}
    is_usual = not (node.dyn_args or node.dyn_kwargs) and len(named) == len(node.kwargs)
    given = (_is_literal(each) or _is_call(each, macros) for each in (*node.args, *named.values()))
    return node.node.name in macros and is_usual and all(given)


def _is_literal(node: nodes.Node) -> bool:
    # Any other key might not be hashable, and Jinja has a way to report that.
    if isinstance(node, nodes.Pair) and not isinstance(node.key, nodes.Const):
        return False
    return isinstance(node, _LITERALS) and all(map(_is_literal, node.iter_child_nodes()))
