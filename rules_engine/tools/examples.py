"""Replays worked examples through the engine, and checks that each ends as it says."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from rules_engine.dice.real import TypedDice
from rules_engine.errors import RulesError, quoted
from rules_engine.language import ENGLISH, english, speaking
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.tracker import Action, Tracker
from rules_engine.tools.tool import Tool, rolled
from rules_engine.views import Note, View
from rules_engine.views.results import verdict_of


@dataclass(frozen=True)
class Beat:
    """One step of an example: its story, what is done, the dice, and the verdict it must give."""

    story: str
    does: Tool[Any] | Action[Any, Any]
    faces: str = ""
    verdict: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.faces, str) or not isinstance(self.verdict, str):
            raise TypeError('Give the faces and the verdict as text, such as "5 3" and "2".')


@dataclass(frozen=True)
class Example:
    """A worked example. Its actions play out on `tracker`, after the unseen ones in `setup`."""

    id: str
    title: str
    beats: Sequence[Beat]
    tracker: type[Tracker[Any, Any]] | Tracker[Any, Any] | None = None
    setup: Sequence[Action[Any, Any]] = ()
    ours: bool = False

    def play(self, rulings: Rulings, faces: Mapping[int, str]) -> Iterator[View]:
        """Give the view of each beat in turn, with the reader's faces in place of the story's."""
        session: Session[Any] | None = None
        if self.tracker:
            tracker = self.tracker() if isinstance(self.tracker, type) else self.tracker
            session = Session(tracker, self.id, tracker.start(), rulings)
            for action in self.setup:
                session = session.act(action, TypedDice(()))
        for index, beat in enumerate(self.beats):
            dice = TypedDice(faces.get(index, beat.faces))
            if isinstance(beat.does, Tool):
                yield rolled(beat.does.under(rulings).checked(), dice)
                continue
            if session is None:
                raise RulesError(f"The example {quoted(self.id)} has actions, but no tracker.")
            session = session.act(beat.does, dice)
            assert session.done
            yield session.done.view or [Note(session.done.says)]

    def check(self, rulings: Rulings) -> None:
        """Refuse an example whose stated outcome is not what the engine gives."""
        for number, (beat, view) in enumerate(zip(self.beats, self.play(rulings, {}), strict=True)):
            if not (beat.faces or beat.verdict) or str(headline(view)) == beat.verdict:
                continue
            # The verdict may be written in English, whatever the book's language.
            with speaking(ENGLISH):
                given = english(headline(view))
                with suppress(RulesError):
                    given = headline(next(islice(self.play(rulings, {}), number, None)))
                if given != beat.verdict:
                    raise RulesError(
                        f"Step {number + 1} of the example {quoted(self.id)} says "
                        f"{quoted(beat.verdict)}, but the rules give {quoted(given)}."
                    )


def headline(view: View) -> str:
    """The headline of a view's verdict, or nothing if it has none."""
    verdict = verdict_of(view)
    return verdict.headline if verdict else ""
