"""The tracker for clocks and counters, and the dial that draws a clock."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from rules_engine import Dice, RulesError
from rules_engine.language import Wording, tr
from rules_engine.rosters import Member, check_roster, joined, updated, without
from rules_engine.tools import Action, Ask, Choice, Done, Name, Number, Rulings, Tracker, removal
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.tracker_page import TrackerPage, press_for
from rules_engine.tools.state.outline import Outline, Tree, spread
from rules_engine.views import Card, Fold, Grid, Part, Row, View
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page

MAX_SEGMENTS = 24
MAX_COUNT = 999_999
_OWN = "own"


@dataclass(frozen=True)
class Clock(Member):
    """A clock of so many segments. With none, it is a counter."""

    segments: int = 0
    filled: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.segments <= MAX_SEGMENTS:
            raise RulesError(tr("A clock has at most {n} segments.", n=MAX_SEGMENTS))


@dataclass(frozen=True)
class Clocks:
    """How far the page's own clock has come, if it has been touched, and those added since."""

    filled: int | None = None
    added: tuple[Clock, ...] = ()

    def __post_init__(self) -> None:
        check_roster(self.added, Wording("clocks"))


_Change = Action[Clocks, Rulings]


class Turn(_Change):
    """Set a clock or a counter."""

    # Translators: The verb: to give a counter its number.
    verb = Wording("Set")
    # Translators: A progress clock, whose segments are filled in.
    clock: Choice[Clock] = Choice(Wording("Clock"), lambda form: form.tracker.clocks(form.state))
    to = Number(Wording("Now at"), 0, -MAX_COUNT, MAX_COUNT)

    def apply(self, dice: Dice) -> Done[Clocks]:
        return _turned(self.state, self.clock, self.to)


class Tick(_Change):
    """Move a clock on or back. Unlike setting it, this adds up when two people do it at once."""

    verb = "Move"
    clock: Choice[Clock] = Choice(Wording("Clock"), lambda form: form.tracker.clocks(form.state))
    by = Number("By", 1, -MAX_SEGMENTS, MAX_SEGMENTS)

    def apply(self, dice: Dice) -> Done[Clocks]:
        return _turned(self.state, self.clock, self.clock.filled + self.by)


def _turned(state: Clocks, clock: Clock, to: int) -> Done[Clocks]:
    most = clock.segments
    if most and not 0 <= to <= most:
        raise RulesError(tr("{name} runs from 0 to {most}.", name=clock.name, most=most))
    added = updated(state.added, replace(clock, filled=to))
    after = Clocks(to if clock.key == _OWN else state.filled, added)
    if not most:
        return Done(after, f"{clock.name}: {to}.")
    return Done(after, tr("{name}: {filled} of {most}.", name=clock.name, filled=to, most=most))


class AddClock(_Change):
    """Add a clock at the table."""

    verb = Wording("Add")
    name = Name(Wording("Name"))
    segments = Number(Wording("Segments"), 4, 0, MAX_SEGMENTS, hint=Wording("0 makes a counter."))

    def apply(self, dice: Dice) -> Done[Clocks]:
        added = joined(self.state.added, Clock(self.name, self.segments, id=self.new_id))
        return Done(replace(self.state, added=added), tr("{name} is added.", name=self.name))


class RemoveClock(_Change):
    """Take away a clock that was added."""

    verb = Wording("Remove")
    clock: Choice[Clock] = Choice(Wording("Clock"), lambda form: form.state.added)

    def apply(self, dice: Dice) -> Done[Clocks]:
        added = without(self.state.added, self.clock)
        says = tr("{name} is removed.", name=self.clock.name)
        return Done(replace(self.state, added=added), says)


class RenameClock(RemoveClock):
    """Give a clock that was added another name."""

    verb = Wording("Rename")
    name = Name(Wording("New name"))

    def apply(self, dice: Dice) -> Done[Clocks]:
        added = updated(self.state.added, self.clock.renamed(self.name))
        says = tr("{old} is now {new}.", old=self.clock.name, new=self.name)
        return Done(replace(self.state, added=added), says)


@dataclass
class Dial(Part):
    """A clock's face, between buttons that turn it. A tap on a segment fills it up to there."""

    clock: Clock

    def html(self, page: Page) -> Html:
        assert isinstance(page, TrackerPage)
        clock, filled = self.clock, self.clock.filled
        segments = [
            tag(
                "path",
                d=_wedge(number, clock.segments),
                data_filled=number < filled,
                data_press=layout.written(
                    press_for(Turn(clock=clock, to=number + (number + 1 != filled)), page)
                ),
            )
            for number in range(clock.segments)
        ]
        less, more = (
            layout.button(
                sign,
                press_for(Tick(clock=clock, by=by), page),
                "rb-button.rb-key",
                disabled=not 0 <= filled + by <= clock.segments,
                aria_label=says,
            )
            for sign, says, by in (
                ("−", tr("Turn back {name}", name=clock.name), -1),
                ("+", tr("Advance {name}", name=clock.name), 1),
            )
        )
        face = tag("svg", segments, viewBox="-52 -52 104 104", aria_hidden="true")
        count = tag("b", f"{filled}/{clock.segments}")
        return tag("div.rb-dial", less, face, more, count, data_steady=True)

    def text(self) -> str:
        return f"{self.clock.filled}/{self.clock.segments}"


def _wedge(number: int, of: int) -> str:
    angles = (2 * math.pi * (number + share) / of for share in (0, 0.5, 1))
    start, *ends = (f"{50 * math.sin(a):.1f} {-50 * math.cos(a):.1f}" for a in angles)
    return f"M0 0L{start}{''.join(f'A50 50 0 0 1 {end}' for end in ends)}z"


class _ClocksOutline(Outline[Clocks]):
    """Lays clocks out for merging: the page's own always has a number, and none overflows."""

    def __init__(self, tracker: ClockTracker) -> None:
        super().__init__(Clocks)
        self.tracker = tracker

    def tree(self, state: Clocks) -> Tree:
        return spread(replace(state, filled=self.tracker.begins) if state.filled is None else state)

    def state(self, tree: Tree) -> Clocks:
        state = super().state(tree)
        added = tuple(replace(e, filled=_within(e.filled, e.segments)) for e in state.added)
        return Clocks(self.tracker.clocks(state)[0].filled, added)

    def label(self, key: str) -> str:
        return "" if key in ("filled", "added") else super().label(key)


def _within(filled: int, segments: int) -> int:
    return max(0, min(filled, segments)) if segments else filled


@dataclass
class ClockTracker(Tracker[Clocks, Rulings]):
    """A clock that a page sets up, and any that are added beside it."""

    id = "clock"
    in_pages_only = True
    actions = (Turn, Tick, AddClock, RemoveClock, RenameClock)
    title: str = Wording("Clock")
    segments: int = 4
    begins: int = 0

    def start(self) -> Clocks:
        return Clocks()

    def clocks(self, state: Clocks) -> list[Clock]:
        """The page's own, which its author may have made smaller, and then the rest."""
        filled = self.begins if state.filled is None else state.filled
        own = Clock(self.title, self.segments, _within(filled, self.segments), id=_OWN)
        return [own, *state.added]

    def outline(self, state: Clocks) -> Outline[Clocks]:
        return _ClocksOutline(self)

    def view(self, state: Clocks, rulings: Rulings) -> View:
        own, *added = self.clocks(state)
        return [_face(own), Grid([Card(each.name, [_face(each)]) for each in added])]

    def more(self, state: Clocks) -> View:
        return [
            Fold(tr("Add a clock"), [Ask(AddClock())]),
            *(
                Fold(e.name, removal(e.name, RenameClock(clock=e), RemoveClock(clock=e)))
                for e in state.added
            ),
        ]


def _face(clock: Clock) -> Part:
    if clock.segments:
        return Dial(clock)
    return Row([Ask(Turn(clock=clock), {"to": clock.filled}, "change")])
