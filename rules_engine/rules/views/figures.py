"""Puts a roll's values into words: a named number, a tally of faces, or a line's arithmetic."""

from __future__ import annotations

from rules_engine.dice.notation.description import condition_in_words, from_names
from rules_engine.dice.notation.syntax import COMPARISONS, ROUNDINGS, Call, Node, Operation, Typed
from rules_engine.language import Wording, run_on, tr, tr_n
from rules_engine.rules.amounts import exact, written
from rules_engine.rules.formulas.parser import names_in
from rules_engine.rules.formulas.syntax import BETWEEN, UNEQUAL, LineName, Name, Read, Symbol
from rules_engine.rules.model import ROLL
from rules_engine.rules.views.lines import is_rolled, name_in_words
from rules_engine.rules.views.tracing import Kept, Trace
from rules_engine.words import listed

_FEW = (
    # Translators: This and the next say how many dice show a number, as in "two 6s".
    Wording("no {face}s"),
    Wording("one {face}"),
    Wording("two {face}s"),
    Wording("three {face}s"),
)
_SIGNS = {"*": "×", "/": "÷", "÷": "÷"}


def figure(trace: Trace, node: Node) -> str:
    """What a part came to."""
    return written(exact(trace.number(node)))


def named(trace: Trace, node: Node) -> str:
    """The same after its name, as in “armour 15”, or with the values that it comes from."""
    rule, node, number = trace.rule, trace.chosen(node), figure(trace, node)
    if isinstance(node, Name | LineName):
        if node.name == ROLL:
            return number
        # Translators: A value after its name, as in "armour 15".
        return tr("{name} {value}", name=name_in_words(rule, node.name), value=number)
    names = () if is_rolled(rule, node) else names_in(node)
    return from_names(number, [name_in_words(rule, name) for name in names])


def titled(name: str, words: str) -> str:
    """Some words under a name."""
    return tr("{name}: {words}", name=name, words=words)


def yes_or_no(value: object) -> str:
    """Whether something is so."""
    return tr("yes") if value else tr("no")


def tally(trace: Trace, node: Node) -> str:
    """How many dice show something, as in “two 6s”, if that is all that a part is."""
    reads = _reads_added(trace, node)
    if not reads:
        return ""
    read, count = reads[0], int(trace.number(node))
    if read.name != "count":
        dice = trace.picked(read)
        return _how_many(len(dice), dice[0].face) if dice else tr("no dice match")
    faces = _faces(trace, read)
    if any(isinstance(kind, Symbol) for kind in read.arguments[1:]):
        return f"{faces} × {count}" if count else tr("no {symbol}", symbol=faces)
    return _how_many(count, faces)


def tallied_dice(trace: Trace, node: Node) -> list[Kept]:
    """All the dice that a tally looks at."""
    return [die for read in _reads_added(trace, node) for die in trace.kept(read.arguments[0])]


def _reads_added(trace: Trace, node: Node) -> list[Read]:
    """The one look for a set that a part is, or the counts of the same faces that it adds up."""
    parts = [*trace.addends(trace.path(node)[-1])]
    sources = [trace.path(part)[-1] for is_taken_away, part in parts if not is_taken_away]
    reads = [each for each in sources if isinstance(each, Read)]
    if not reads or len(reads) < len(parts):
        return []
    if len(reads) == 1 and reads[0].name == "matches":
        return reads
    kinds = {trace.kinds(each) if each.name == "count" else () for each in reads}
    return reads if len(kinds) == 1 and all(kinds) else []


def _how_many(count: int, face: str) -> str:
    if face.isdigit() and count < len(_FEW):
        return tr(_FEW[count], face=face)
    if not count:
        # Translators: In this and the next, the face may be "6" or "5 or more".
        return tr("no die shows {face}", face=face)
    return tr_n("one die shows {face}", "{n} dice show {face}", count, face=face)


def _faces(trace: Trace, count: Read) -> str:
    return listed([_kind(trace, kind) for kind in count.arguments[1:]], "or")


def _kind(trace: Trace, kind: Node) -> str:
    assert isinstance(kind, Call)
    return kind_in_words(kind, [figure(trace, each) for each in kind.arguments])


def kind_in_words(kind: Call, numbers: list[str]) -> str:
    """A kind of face, such as “5 or more”, given the words for its numbers."""
    if isinstance(kind, Symbol):
        return kind.name
    if kind.name == BETWEEN:
        return tr("{low} to {high}", low=numbers[0], high=numbers[1])
    if kind.name == UNEQUAL:
        return tr("anything but {number}", number=numbers[0])
    return condition_in_words(kind.name, numbers[0])


def arithmetic(trace: Trace, node: Node, *, with_names: bool) -> str:
    """The last step to a part's value, as in “14 + 5 = 19”, if there is one."""
    step = last_step(trace, node, with_names=with_names)
    return step and run_on([step, "=", figure(trace, node)])


def last_step(trace: Trace, node: Node, *, with_names: bool) -> str:
    """The same without what it came to."""
    part = trace.chosen(node)
    while type(part) is Call and part.name in ROUNDINGS:
        part = trace.chosen(part.arguments[0])
    if not isinstance(part, Operation) or part.symbol in COMPARISONS:
        return ""
    if part.symbol in "+-":
        return _sum(trace, part, with_names)
    left, right = (_operand(trace, side, with_names) for side in (part.left, part.right))
    return run_on([left, _SIGNS[part.symbol], right])


def _sum(trace: Trace, total: Operation, with_names: bool) -> str:
    words: list[str] = []
    for is_taken_away, part in trace.addends(total):
        value, text = trace.number(part), _operand(trace, part, with_names)
        if words and value < 0 and text == figure(trace, part):
            is_taken_away, text = not is_taken_away, written(exact(-value))
        words += ["−" if is_taken_away else "+", text]
    if len(words) <= 2:
        return ""
    return run_on(words[1:] if words[0] == "+" else ["0", *words])


def _operand(trace: Trace, node: Node, with_names: bool) -> str:
    part, number = trace.chosen(node), figure(trace, node)
    if isinstance(part, Typed):
        return f"{number} {part.name}"
    if not with_names:
        return number
    if isinstance(part, Read) and part.name == "count" and part.arguments[1:]:
        if isinstance(part.arguments[1], Symbol):
            # Translators: How often a symbol shows, in a sum such as "2 hit − 1 miss = 1".
            return tr("{number} {symbol}", number=number, symbol=_faces(trace, part))
        # Translators: It counts dice, in a sum such as "2 showing 6 + 1 showing 10 = 3".
        return tr("{number} showing {face}", number=number, face=_faces(trace, part))
    if isinstance(part, Name | LineName) and part.name != ROLL and trace.number(part) < 0:
        return f"{name_in_words(trace.rule, part.name)} ({number})"
    return named(trace, part) if isinstance(part, Name | LineName) else number


def line_working(trace: Trace, name: str) -> str:
    """How a line came to its total, unless that is plain from its dice."""
    node = trace.formula(name)
    if node is None or not is_rolled(trace.rule, node):
        return ""
    while (side := trace.step(node)) is not None:
        if type(node) is Call:
            rolled = [each for each in node.arguments if is_rolled(trace.rule, each)]
            if len(rolled) == 1 and side is not rolled[0]:
                return _limited(trace, node, rolled[0])
        node = side
    return tally(trace, node) or arithmetic(trace, node, with_names=True)


def _limited(trace: Trace, limit: Call, rolled: Node) -> str:
    first = arithmetic(trace, rolled, with_names=True) or named(trace, rolled)
    # Translators: A sum such as "6 + 5 = 11" has gone past the most or the least that it can be.
    return tr("{sum}, which counts as {limit}", sum=first, limit=figure(trace, limit))
