"""Stores a game's history: its latest steps at hand, and the rest in pages.

So a tap reads and writes as little after a year of play as after a minute.
"""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules_engine.errors import RulesError
from rules_engine.tools.state.ledger import Counts, ahead, lead, parted
from rules_engine.tools.state.outline import digest
from rules_engine.tools.state.records import DAMAGED, checked_data, lines_in
from rules_engine.tools.state.steps import UNTOLD, Step

MAX_UNDO = 50
AT_HAND, _LONGEST_PAGE = 10, 200
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class NeedsPages(Exception):
    """The work needs pages that did not come with the request."""


class Shelf:
    """Texts under names that are made from them, so that no page is ever written over.

    Attributes:
        added: The pages that are yet to be stored.
        is_whole: Whether every page that there is has been given.
    """

    def __init__(self, pages: Mapping[str, str] | None = None, *, is_whole: bool = True) -> None:
        self.stored, self.is_whole = pages or {}, is_whole
        self.added: dict[str, str] = {}

    def add(self, text: str) -> str:
        """Keep a text, and give its name."""
        name = f"{digest(text)}{zlib.adler32(text.encode(errors='replace')):08x}"
        self.added[name] = text
        return name

    def get(self, name: str) -> str | None:
        """A page, unless it has been lost."""
        text = self.added.get(name, self.stored.get(name))
        if text is None and not self.is_whole:
            raise NeedsPages
        return text

    def everything(self) -> dict[str, str]:
        """Every page."""
        if not self.is_whole:
            raise NeedsPages
        return {**self.stored, **self.added}


@dataclass(frozen=True)
class History:
    """All that has happened in one copy of a game.

    Attributes:
        recent: The latest steps.
        earlier: The name of the page with those before them. Each page names the one before it.
        count: How many steps there have been.
        gaps: For each writer, the last event that is known only by its result, as a link gives it.
        undo: The steps of this copy's that can be taken back, as data.
        redo: Those that have been.
    """

    recent: tuple[Step, ...] = ()
    earlier: str = ""
    count: int = 0
    gaps: Counts = field(default_factory=dict)
    undo: tuple[Mapping[str, Any], ...] = ()
    redo: tuple[Mapping[str, Any], ...] = ()
    shelf: Shelf = field(default_factory=Shelf, compare=False, repr=False)

    def then(self, *steps: Step) -> History:
        """The history with more steps."""
        recent, earlier = (*self.recent, *steps), self.earlier
        while len(recent) >= 2 * AT_HAND:
            size = min(len(recent) - AT_HAND, _LONGEST_PAGE)
            page = {"format": 3, "earlier": earlier, "steps": [s.written() for s in recent[:size]]}
            recent, earlier = recent[size:], self.shelf.add(as_json(page))
        return replace(self, recent=recent, earlier=earlier, count=self.count + len(steps))

    def undoable(self, step: Step) -> History:
        """The history in which undo would next take back a step."""
        return replace(self, undo=(*self.undo, step.written())[-MAX_UNDO:], redo=())

    def retold(self, steps: Iterable[Step]) -> History:
        """The history with what some of its steps have now turned out to do."""
        told = {step.mark: step for step in steps if step.mark}

        def update(step: Step) -> Step:
            new = told.get(step.mark, step)
            # A step that did the same may have been told in another language.
            says = step.says if new.effect == step.effect else new.says
            return step._replace(says=says, did=new.did, reason=new.reason or step.reason)

        undo = (update(Step.read(e)).written() if e.get("mark") in told else e for e in self.undo)
        return replace(self, recent=tuple(map(update, self.recent)), undo=tuple(undo))

    def completed(self, other: History, seen: Counts) -> History:
        """The history with its gaps filled from another, which has `seen` so many events."""
        whole = {w: n for w, n in self.gaps.items() if w not in other.gaps and n <= seen.get(w, 0)}
        if not whole:
            return self
        steps = [*self.backwards()][::-1]
        held = {step.mark for step in steps}
        missing = [step for step in other.news(whole, {}) if step.mark not in held]
        gaps = {writer: count for writer, count in self.gaps.items() if writer not in whole}
        ordered: list[Step] = []
        for step in (step for step in steps if gaps or step.event.action != UNTOLD):
            while missing and step.mark and missing[0].clock < step.clock:
                ordered.append(missing.pop(0))
            ordered.append(step)
        filled = replace(self, recent=(), earlier="", gaps=gaps).then(*ordered, *missing)
        return replace(filled, count=self.count)

    def backwards(self) -> Iterator[Step]:
        """Every step, from the latest."""
        yield from reversed(self.recent)
        name, met = self.earlier, set()
        while name and (text := self.shelf.get(name)):
            if name in met:
                raise RulesError(DAMAGED)
            met.add(name)
            with checked_data():
                page = json.loads(text)
                (name,), steps = lines_in([page["earlier"]]), [*map(Step.read, page["steps"])]
            yield from reversed(steps)

    def news(self, seen: Counts, known: Counts) -> list[Step]:
        """Of the events `seen`, those that are not `known` and are on record, in order."""
        wanted, found = lead(seen, {**known, **ahead(self.gaps, known)}), {}
        for step in self.backwards() if wanted else ():
            writer, count = parted(step.mark) if step.mark else ("", 0)
            if max(known.get(writer, 0), self.gaps.get(writer, 0)) < count <= seen.get(writer, 0):
                found[step.mark] = step
                if len(found) == wanted:
                    break
        return sorted(found.values(), key=lambda step: (step.clock, step.mark))


def steps_in_force(backwards: Iterable[Step]) -> Iterator[Step]:
    """Steps from the latest, without those that were taken back."""
    undone = set()
    for step in backwards:
        if step.undoes:
            undone.add(step.undoes)
        elif step.mark not in undone:
            yield step


def gaps_in(seen: Counts, steps: Iterable[Step], known: Counts | None = None) -> dict[str, int]:
    """For each writer, the last event that is newly `seen` but is not among some steps."""
    marks, gaps = {step.mark for step in steps}, {}
    for writer, count in ahead(seen, known or {}).items():
        while f"{writer}.{count}" in marks:
            count -= 1
        gaps[writer] = count
    return ahead(gaps, known or {})


def as_json(data: object) -> str:
    """Data as the text of a save."""
    # Escapes would make text in other scripts six times as long. Only what UTF-8 lacks gets one.
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return _HALF_CHARACTER.sub(lambda half: f"\\u{ord(half[0]):x}", text)
