"""Reads a rule's follow-ups, and which dice each rolls again."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.syntax import Node, Operation, Term
from rules_engine.errors import quoted
from rules_engine.rules.formulas.handfuls import can_pick_from
from rules_engine.rules.formulas.syntax import DiceName, Formula, LineName, Logic
from rules_engine.rules.model import FollowUp, Line, Reroll
from rules_engine.rules.reading.changes import read_sets
from rules_engine.rules.reading.entries import Entry, RuleFault
from rules_engine.rules.reading.inputs import (
    MAX_FACES,
    MAX_LABEL,
)
from rules_engine.rules.reading.lines import MAX_LINES
from rules_engine.rules.reading.names import Names
from rules_engine.words import slug

MAX_FOLLOW_UPS = 8

_LOWEST = re.compile(r"(?:the )?lowest(?: +(.+))?", re.IGNORECASE)
_ONE_KIND = "The lowest can be chosen only in a line that rolls one kind of dice."


def read_follow_ups(entry: Entry, names: Names) -> dict[str, FollowUp]:
    """Each follow-up under its name."""
    entries = entry.named(MAX_FOLLOW_UPS)
    for each in entries:
        is_own = [slug(other.key) for other in entries].count(slug(each.key)) == 1
        each.require(slug(each.key) and is_own, f"Give {quoted(each.key)} a name of its own.")
        each.require(len(each.key) <= MAX_LABEL, f"A name has at most {MAX_LABEL} characters.")
    follow_ups = {each.key: _follow_up(each, names) for each in entries}
    _require_known_faces(follow_ups.values(), names)
    return follow_ups


def _require_known_faces(follow_ups: Collection[FollowUp], names: Names) -> None:
    """Refuse a reroll whose choice of dice is not known before the roll."""
    varying = {name for each in follow_ups for name in each.changes}

    def varies(node: Node) -> bool:
        used = {part.name for part in parts_in(node) if isinstance(part, LineName)}
        return bool(used & varying) or any(
            isinstance(part, Term | DiceName) for part in parts_in(node)
        )

    for name, line in names.lines.items():
        if varies(line.formula.root):
            varying.add(name)
    for each in follow_ups:
        for reroll in each.rerolls:
            if any(map(varies, (*reroll.kinds, reroll.most or 0))):
                says = "Which dice to reroll may depend on inputs, but not on dice or on a change."
                raise RuleFault((*each.route, "reroll"), says)


def _follow_up(entry: Entry, names: Names) -> FollowUp:
    settings = entry.settings(("when", "reroll", "change", "set"))
    entry.require(settings.keys() - {"when"}, "Say what it does, with reroll, change or set.")
    when, rerolls, changes = (settings.get(key) for key in ("when", "reroll", "change"))
    follow_up = FollowUp(
        entry.key,
        entry.route,
        names.condition(when, when.text()) if when else 1,
        _rerolls(rerolls, names) if rerolls else [],
        {
            names.line(each, each.key).name: _new_value(each, names)
            for each in (changes.named(MAX_LINES) if changes else ())
        },
        read_sets(settings.get("set"), names),
    )
    terms = [id(term) for reroll in follow_up.rerolls for term in reroll.terms]
    entry.require(len(set(terms)) == len(terms), "This rerolls the same dice twice.")
    return follow_up


def _new_value(entry: Entry, names: Names) -> Formula:
    text = entry.text()
    says = f"A change is the line's new value. To add to it, write {entry.key} {text}."
    entry.require(not text.startswith("+"), says)
    return names.formula(entry, text)


def _rerolls(entry: Entry, names: Names) -> list[Reroll]:
    """Those under `reroll`, which may also be only some lines' names, or `all`."""
    if not entry.has_names:
        lines = entry.texts(MAX_LINES)
        if [*map(str.lower, lines)] == ["all"] and "all" not in names.lines:
            rolled = (line for line in names.lines.values() if line.formula.terms)
            return [Reroll(line.name, line.formula.terms) for line in rolled]
        entry = entry._replace(value=dict.fromkeys(lines, "all"))
    return [_reroll(each, names) for each in entry.named(MAX_LINES)]


def _reroll(entry: Entry, names: Names) -> Reroll:
    line = names.line(entry, entry.key)
    settings: Mapping[str, Entry] = {"faces": entry}
    if entry.has_names:
        settings = entry.settings(("faces", "most"))
    elif isinstance(entry.value, str) and (lowest := _LOWEST.fullmatch(entry.text())):
        settings = {"most": entry._replace(value=lowest[1] or 1)}
    faces = ", ".join(settings["faces"].texts(MAX_FACES)) if "faces" in settings else ""
    is_said = (faces or "most" in settings) and not re.fullmatch(r"(?i)highest[ 0-9]*", faces)
    entry.require(is_said, "Say which dice: all, lowest, or faces as in [1, 2].")
    kinds = names.kinds(entry, faces) if faces.lower() not in ("", "all") else ()
    most = (
        names.condition(settings["most"], settings["most"].text()) if "most" in settings else None
    )
    reroll = Reroll(
        line.name, _terms(line, names, is_whole=not kinds and most is None), kinds, most
    )
    if not reroll.terms and names.may_hold_dice(line.formula.root):
        return reroll
    entry.require(reroll.terms, f"{quoted(line.name)} has no dice of its own to reroll.")
    names.check_kinds(entry, reroll.terms, kinds)
    entry.require(
        most is None or _most_terms(line.formula.root, names) <= 1 or not reroll.terms[1:],
        _ONE_KIND,
    )
    for term in reroll.terms if not reroll.is_whole else ():
        says = "These dice depend on one another, so reroll all of them or none."
        entry.require(can_pick_from(term), says)
    return reroll


def _most_terms(node: Node, names: Names) -> int:
    """The most kinds of dice that a part can have on the table at once."""
    if isinstance(node, Logic) and node.name == "if":
        return max(_most_terms(side, names) for side in node.arguments[1:])
    if isinstance(node, LineName):
        return len(names.dice_of(node))
    if isinstance(node, Operation):
        return _most_terms(node.left, names) + _most_terms(node.right, names)
    written = sum(isinstance(part, Term) for part in parts_in(node))
    return max(written, len(names.dice_of(node)))


def _terms(line: Line, names: Names, is_whole: bool) -> list[Term]:
    """The dice that are written in a line, and those of the lines that it adds up."""
    own = [line.formula.root, *names.dice_of(line.formula.root)]
    terms = {id(part): part for node in own for part in parts_in(node) if isinstance(part, Term)}
    if not is_whole:
        # A die that only says how many others to roll is no part of the pool.
        inner = [part for term in terms.values() for part in parts_in(term)[1:]]
        return [term for term in terms.values() if not any(term is part for part in inner)]
    return [*terms.values()]
