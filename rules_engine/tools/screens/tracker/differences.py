"""Describes how two states of a game differ, by its fields or by its board's pieces."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules_engine.language import tr
from rules_engine.tools.screens.board.parts import Piece, board_in
from rules_engine.tools.state.changes import ADD, DROP, SORT, Change, changes
from rules_engine.tools.state.outline import (
    ABSENT,
    ITEM,
    Outline,
    Path,
    Tree,
    at,
    members,
    number,
    spread,
)
from rules_engine.tools.state.session import Session
from rules_engine.views.part import as_text
from rules_engine.words import decimal

_LONGEST = 90


class Differences(NamedTuple):
    """What will go, what will come, and a line for each thing that will change."""

    going: list[str]
    coming: list[str]
    changing: list[str]


def differences(before: Session[Any], after: Session[Any]) -> Differences:
    """How one state of a game differs from another."""
    was, now, outline = _pieces(before), _pieces(after), after.position.outline
    # A player's screen does not give away what its device knows for the GM's.
    is_whole = after.tracker.players_screen or not (was or now)
    old, new = (outline.tree(s.state) if is_whole else s.position.tree for s in (before, after))
    going, coming = (
        [e.name for key, e in a.items() if key not in b] for a, b in ((was, now), (now, was))
    )
    lines, told, untold = list[str](), set[str](), set[str]()
    for change in changes(old, new):
        path, item = change.path, change.old if change.kind == DROP else change.new
        piece = next((key for key in path[1:2] if key.removeprefix(ITEM) in was | now), "")
        if change.kind == SORT or any(key.startswith("_") or key == "acted" for key in path):
            continue
        if change.kind in (ADD, DROP) and isinstance(item, dict) and "name" in item:
            if path[2:] or not piece:
                name = subject(outline, old if change.kind == DROP else new, path)
                (going if change.kind == DROP else coming).append(name)
        elif not (was or now) or _reads_plainly(change, path[2:] if piece else path):
            lines.append(changed(outline, old, new, path))
        else:
            untold.add(piece)
        told.add(piece)
    for key in (key for key in now if key in was and ITEM + key not in told - untold):
        lines += (f"{now[key].name}, {line}" for line in _piece_changes(was[key], now[key]))
    return Differences(going, coming, [*dict.fromkeys(lines)])


def _reads_plainly(change: Change, path: Path) -> bool:
    """Whether a change can be told by its data. A row or a record is better told by its piece."""
    values = (_opened(change.old), _opened(change.new))
    return not (any(map(str.isdigit, path)) or any(isinstance(each, dict) for each in values))


def subject(outline: Outline[Any], tree: Tree, path: Path) -> str:
    """What a part is called, such as "Mara, Luck"."""
    words: list[str] = []
    for depth, key in enumerate(path):
        part = at(tree, path[: depth + 1])
        if isinstance(part, dict) and "name" in part and (key.isdigit() or key.startswith(ITEM)):
            words = [*(words if depth > 1 else ()), str(part["name"])]
        elif key.isdigit():
            words[-1:] = [" ".join([*words[-1:], str(int(key) + 1)])]
        elif not key.startswith(ITEM) and (label := outline.label(key)):
            words.append(label)
    return ", ".join(words)


def changed(outline: Outline[Any], old: Tree, new: Tree, path: Path) -> str:
    """A part's name, and its value before and after. An item stands for its whole list."""
    path = path[:-1] if path and path[-1].startswith(ITEM) else path
    values = " → ".join(value(outline, tree, path) for tree in (old, new))
    return f"{name}: {values}" if (name := subject(outline, new, path)) else values


def value(outline: Outline[Any], tree: Tree, path: Path, beside: Tree = ABSENT) -> str:
    """A part in a few words. A big one gives only what differs from the same part `beside` it."""
    names = {each[-1].removeprefix(ITEM): at(tree, each)["name"] for each in members(tree)}
    part, other = (_opened(at(each, path)) for each in (tree, beside))
    if isinstance(part, dict) and isinstance(other, dict) and part.keys() == other.keys():
        paths = (change.path for change in changes(other, part))
        text = "; ".join(f"{subject(outline, part, p)} {_text(at(part, p), names)}" for p in paths)
    else:
        text = _text(part, names)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def _opened(part: Tree) -> Tree:
    return spread(part[0]) if isinstance(part, list) and len(part) == 1 else part


def _text(part: Tree, names: dict[str, str]) -> str:
    part = _opened(part)
    if isinstance(part, bool):
        return tr("on") if part else tr("off")
    if (amount := number(part)) is not None:
        return decimal(amount)
    if part is ABSENT or not part:
        return tr("none")
    if not isinstance(part, dict):
        return str(names.get(str(part), part))
    if "name" in part:
        return str(part["name"])
    return ", ".join(_text(each, names) for each in part.values())


def _pieces(session: Session[Any]) -> dict[str, Piece]:
    board = board_in(session.tracker.view(session.state, session.rulings))
    return board.pieces if board else {}


def _piece_changes(was: Piece, now: Piece) -> Iterator[str]:
    if was.name != now.name:
        yield f"{was.name} → {now.name}"
    old, new = (_facts(piece) for piece in (was, now))
    for label in dict.fromkeys([*old, *new]):
        before, after = old.get(label), new.get(label)
        if before != after and label:
            yield f"{label}: {before or tr('none')} → {after or tr('none')}"
        elif before != after:
            yield f"{before or tr('none')} → {after or tr('none')}"


def _facts(piece: Piece) -> dict[str, str]:
    """Each value that a piece shows, by its label. What has none is under an empty one."""
    facts: dict[str, str] = {}
    for view in (piece.parts, piece.facts):
        own: dict[str, list[str]] = {}
        for line in filter(None, re.split(r"\n|, (?=[^,:]+: )", as_text(view))):
            label, _, text = line.partition(": ") if ": " in line else ("", "", line)
            own.setdefault(label, []).append(text)
        for label, texts in own.items():
            text = ", ".join(texts)
            facts[label] = (
                facts.get(label, text) if label else f"{facts.get('', '')} {text}".strip()
            )
    return facts
