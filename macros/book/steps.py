"""Finds the steps of verdicts that link to no rule. Most are drawn only in a reader's browser."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from macros.book.addresses import Addresses, resolved
from macros.games.registry import Games
from macros.problems import Problem
from macros.runtime.sources import bundle_of
from rules_engine.errors import quoted
from rules_engine.views.part import Page

_RULE = re.compile(r"[\w/-]+#[\w-]+")
_MAY_CITE = re.compile(rb"Step\(|\w#[\w-]+[\"']")


def leads_nowhere(link: str, url: str, addresses: Addresses) -> bool:
    """Whether a step's link, in the page at `url`, is dead. It may name a page alone."""
    return addresses.follow(resolved(link.removesuffix("#"), url)) is None


def dead_steps(games: Games, game_id: str, addresses: Addresses, flat: bool) -> dict[str, Problem]:
    """Each rule that a game's code cites and the book lacks, by the address that it would have."""
    page, dead = Page(f"{game_id}/", flat), dict[str, Problem]()

    def is_dead(rule: str) -> bool:
        return leads_nowhere(page.rule_address(rule) or "", "", addresses)

    bundle = bundle_of(games.modules[game_id], games.root)
    cited = [
        Problem(file, line, rule)
        for file, source in (bundle.files if bundle else {}).items()
        if file.endswith(".py")
        for line, rule, is_certain in _cited(source)
        # Text outside a step is taken for a rule only if it starts with a page of the game.
        if is_certain or not is_dead(rule.partition("#")[0])
    ]
    for file, line, rule, _ in [*cited, *games.rules_met(game_id)]:
        if is_dead(rule):
            name, _, anchor = rule.partition("#")
            target = Path(game_id, f"{name}.md").as_posix()
            lack = f"There is no {target}" if is_dead(name) else f"{target} has no #{anchor}"
            says = f"A step links to {quoted(rule)}, which leads nowhere. {lack}."
            dead.setdefault(resolved(page.rule_address(rule) or "", ""), Problem(file, line, says))
    return dead


@cache
def _cited(source: bytes) -> list[tuple[int, str, bool]]:
    """The line and text of what may be rules in some code, and whether each is given to a step."""
    try:
        nodes = list(ast.walk(ast.parse(source))) if _MAY_CITE.search(source) else []
    except SyntaxError:
        return []
    given = {each for node in nodes if isinstance(node, ast.Call) for each in _rules_of(node)}
    # A piece of an f-string, or of any other text that is put together, is no rule yet.
    joins = (node for node in nodes if isinstance(node, ast.JoinedStr | ast.BinOp | ast.Attribute))
    pieces = {each for node in joins for each in ast.iter_child_nodes(node)}
    return sorted(
        (node.lineno, node.value, node in given)
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in pieces
        if _RULE.fullmatch(node.value) or (node in given and node.value)
    )


def _rules_of(call: ast.Call) -> Iterator[ast.expr]:
    if getattr(call.func, "id", getattr(call.func, "attr", "")) == "Step":
        rules = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "rule")]
        for rule in rules:
            yield from (rule.body, rule.orelse) if isinstance(rule, ast.IfExp) else (rule,)
