"""Says what a rule's lines are, before any roll: what they are called, and what they depend on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rules_engine.dice.die import Die
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.syntax import Decimal, Group, Node, Term, Typed
from rules_engine.language import english
from rules_engine.rules.formulas.measures import has_numbers
from rules_engine.rules.formulas.syntax import Chosen, LineName, Name, Read, holders, is_condition
from rules_engine.rules.model import ROLL, Line, Rule
from rules_engine.words import sentence


def name_in_words(rule: Rule, name: str) -> str:
    """What a line or a value is called in mid-sentence. Its capitals are the author's own."""
    sections = [each for key in ("ask", "dice") if isinstance(each := rule.data.get(key), Mapping)]
    keys = (str(key) for section in sections for key in section)
    written = next((key for key in keys if key.lower() == name), name).replace("_", " ")
    owner = rule.lines.get(name) or rule.asks.get(name) or rule.dice_asks.get(name)
    return owner.label if owner and owner.label != sentence(written) else written


def own_label(line: Line) -> str:
    """A line's label, unless it is only that of a bare roll."""
    return "" if english(line.label) == sentence(ROLL) else line.label


def is_test(rule: Rule, node: Node) -> bool:
    """Whether a part is a condition, or the name of a line that is one."""
    while isinstance(node, LineName):
        node = rule.lines[node.name].formula.root
    return is_condition(node)


def is_yes_or_no(rule: Rule, name: str) -> bool:
    """Whether a line is a condition."""
    return is_test(rule, rule.lines[name].formula.root)


def is_count(rule: Rule, name: str) -> bool:
    """Whether a line counts dice or symbols."""
    parts = parts_in(rule.lines[name].formula.root)
    return any(isinstance(part, Read) and part.name == "count" for part in parts)


def is_value(node: Node) -> bool:
    """Whether a part is one value, and no arithmetic or logic."""
    return isinstance(node, int | Decimal | Name | LineName | Chosen | Read | Term | Group | Typed)


def lines_in(nodes: Iterable[Node]) -> set[str]:
    """The lines that some parts name."""
    return {part.name for node in nodes for part in parts_in(node) if isinstance(part, LineName)}


def lines_behind(rule: Rule, nodes: Iterable[Node]) -> set[str]:
    """The same, with every line that those are worked out from."""
    names = lines_in(nodes)
    for name, line in reversed([*rule.lines.items()]):
        if name in names:
            names |= lines_in([line.formula.root])
    return names


def is_rolled(rule: Rule, node: Node) -> bool:
    """Whether a part depends on any dice."""
    roots = [node, *(rule.lines[name].formula.root for name in lines_behind(rule, [node]))]
    return any(isinstance(part, Term) for root in roots for part in parts_in(root))


def main_line(rule: Rule) -> str:
    """The line that stands for the verdict of a rule with no outcomes, if any does."""
    if rule.outcomes or not rule.lines:
        return ""
    if rule.show:
        return rule.show[0]
    return rule.result if _has_total(rule, rule.result) else ""


def _has_total(rule: Rule, name: str) -> bool:
    """Whether a line's dice have numbers, and not only symbols."""
    names = {name}
    for line in (line for line in reversed([*rule.lines.values()]) if line.name in names):
        for part in holders(line.formula.root):
            if isinstance(part, LineName):
                names.add(part.name)
            elif isinstance(die := getattr(part, "die", None), Die) and not has_numbers(die):
                return False
    return True
