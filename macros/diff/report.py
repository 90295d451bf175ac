"""Writes a comparison as Markdown for people, or as JSON for programs."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from macros.diff.changes import Change, Changes, Move, Name
from macros.diff.figures import CHANCE, DICE, Figure
from rules_engine.words import counted, decimal

FORMAT = 1
# For each of five tables. GitHub drops a job summary of more than 1 MiB.
MOST_LINES, _MOST_BYTES = 200, 150_000
_LONGEST = 120
# This many rows that moved alike, as all do when a random table grows, share a line.
_ALIKE = 4
# Markup, and what GitHub would make into a link or maths.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$]|:(?=//)|(?<=www)\.", re.IGNORECASE)
# Emails, mentions, issues and emoji are found once backslashes are gone, so a zero-width space
# has to break them.
_FOUND_LATER = re.compile(r"@(?=\S)|(?<!/)#(?=\d)|:(?=[\w\\+-]+:)")


def as_json(changes: Changes, revision: str, commit: str) -> str:
    """Every change, with nothing cut short."""

    def named(name: Name) -> dict[str, str]:
        parts = name._asdict()
        return {**parts.pop("place")._asdict(), **parts}

    def figure(each: Figure) -> dict[str, object]:
        return {"text": each.shown, "value": each.value, "margin": round(each.margin, 4)}

    def change(each: Change) -> dict[str, str]:
        sides = {"before": each.before, "after": each.after}
        return {"how": each.how, "what": each.what, **named(each.name), **sides}

    report = {
        "format": FORMAT,
        "revision": revision,
        "commit": commit,
        "is_new": changes.is_new,
        "figures": [
            {"kind": move.after.kind, **named(move.name)}
            | {"before": figure(move.before), "after": figure(move.after), "by": move.by}
            for move in changes.figures
        ],
        "within_margin": changes.within_margin,
        "rows": [*map(change, changes.rows)],
        "examples": [*map(change, changes.examples)],
        "addresses": [each._asdict() for each in changes.addresses],
    }
    return json.dumps(report, indent=2)


def as_markdown(changes: Changes, revision: str, commit: str) -> str:
    """A table for each kind of change, in GitHub's Markdown."""
    chances = [move for move in changes.figures if move.after.kind == CHANCE]
    stats = [move for move in changes.figures if move.after.kind != CHANCE]
    moved, changed = ("Page", "Figure", "Before", "After", "By"), ("Page", "What", "How")
    addresses = [(each.address, each.how, each.leads_to) for each in changes.addresses]
    tables = [
        *_table("Chances", moved, _moves(chances)),
        *_table("Averages and stats", moved, _moves(stats)),
        *_table("Table rows", (*changed, "Before", "After"), [*map(_change, changes.rows)]),
        *_table("Examples", (*changed, "Before", "After"), [*map(_change, changes.examples)]),
        *_table("Addresses", ("Address", "How", "Now leads to"), addresses),
    ]
    since = commit[:7] if commit.startswith(revision) else f"{revision} ({commit[:7]})"
    lines = [f"## Changes to the game since {_text(since)}"]
    if changes.is_new:
        lines += ["", "That revision has no book in this folder, so everything is new."]
    lines += tables
    if not tables:
        lines += ["", "No figure, table row, example or address changed."]
    if changes.within_margin:
        left_out = counted(changes.within_margin, "simulated figure")
        lines += ["", f"Left out: {left_out} that moved by no more than the margin."]
    return "\n".join(lines)


def _table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if not rows:
        return
    yield from ("", f"### {title}", "", f"| {' | '.join(heads)} |", "|---" * len(heads) + "|")
    written = 0
    for number, row in enumerate(rows):
        line = f"| {' | '.join(map(_text, row))} |"
        written += len(line.encode(errors="replace"))
        if number == MOST_LINES or written > _MOST_BYTES:
            yield from ("", f"And {len(rows) - number:,} more, which `--json` lists.")
            return
        yield line


def _text(words: str) -> str:
    escaped = _SPECIAL.sub(r"\\\g<0>", " ".join(words.split()))
    return _FOUND_LATER.sub(r"\g<0>&#8203;", escaped)


def _short(words: str, most: int = _LONGEST) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"


def _moves(moves: Sequence[Move]) -> list[Sequence[str]]:
    groups = defaultdict(list)
    for move in moves:
        groups[move._replace(name=move.name._replace(row=""))].append(move)
    rows: list[Sequence[str]] = []
    for alike in groups.values():
        if len(alike) >= _ALIKE and (first := alike[0]).name.row:
            alike = [first._replace(name=first.name._replace(row=counted(len(alike), "row")))]
        rows += [
            (*_where(m.name), _short(m.before.shown), _short(m.after.shown), _by(m)) for m in alike
        ]
    return rows


def _by(move: Move) -> str:
    if move.by is None:
        return ""
    kinds = move.before.kind, move.after.kind
    says = "+" * (move.by > 0) + decimal(move.by, 2 if DICE in kinds else 4)
    if move.after.kind == CHANCE:
        says += " point" if abs(move.by) == 1 else " points"
    elif DICE in kinds:
        says += " on average"
    return says + (f" (margin {decimal(move.margin, 1)})" if move.margin else "")


def _where(name: Name) -> tuple[str, str]:
    # A figure in a row's own name is quoted with that name, which need not be said twice.
    row = "" if name.sentence and name.sentence.strip("…") in name.row else name.row
    heading = name.place.heading
    caption = "" if heading.startswith(name.caption) else name.caption
    parts = dict.fromkeys((heading, caption, row, name.column))
    words = [_short(each, _LONGEST // 2) for each in parts if each]
    words += [f"“{_short(name.sentence)}”"] if name.sentence else []
    return name.place.page, " › ".join(words) or _short(name.place.title)


def _change(change: Change) -> Sequence[str]:
    before, after = change.before, change.after
    # Long texts are shown from just before they part.
    same = next((n for n, pair in enumerate(zip_longest(before, after)) if len({*pair}) > 1), 0)
    if max(len(before), len(after)) > _LONGEST and same > _LONGEST // 3:
        start = before.rfind(" ", same - _LONGEST // 3, same - 15) + 1 or same - 15
        before, after = f"…{before[start:]}", f"…{after[start:]}"
    return *_where(change.name), f"{change.what} {change.how}", _short(before), _short(after)
