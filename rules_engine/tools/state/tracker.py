"""The base classes of a tracker, which is a tool with saved state, and of its actions."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from typing import Any, ClassVar, Generic, Self, TypeVar, get_type_hints

from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError, quoted, unknown
from rules_engine.language import tr
from rules_engine.tools.forms.form import Form
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.state.outline import Outline
from rules_engine.tools.state.records import from_data
from rules_engine.tools.tool import FACES_HINT, finish
from rules_engine.views import View
from rules_engine.words import slug

S = TypeVar("S")
R = TypeVar("R", bound=Rulings)


@dataclass
class Done(Generic[S]):
    """The result of an action: the new state, a line for the log, and any roll to show."""

    state: S
    says: str
    view: View = ()


class Action(Form, ABC, Generic[S, R]):
    """Something that a player does to a tracker. Its inputs are declared as a tool's are.

    Saved events call it by its class's name, with hyphens. If you rename the class, keep that
    name as `known_as`.

    Attributes:
        verb: The label of its button.
        rolls: Whether it takes dice, and so offers real ones.
        repeats: Whether its form stays as it was set, because it is often taken again.
        stops_early: Whether it can end before it needs all the real dice thrown for it.
        state: The state that it acts on.
        rulings: The rulings that it is taken under.
        tracker: The tracker that it is taken in, with its presets.
        new_id: The id to give a `Member` that it adds.
    """

    verb: ClassVar[str]
    rolls: ClassVar[bool] = False
    repeats: ClassVar[bool] = False
    stops_early: ClassVar[bool] = False
    state: S
    rulings: R
    tracker: Tracker[S, R]
    new_id: str = ""

    def on(self, state: S, rulings: R) -> Self:
        """A copy that acts on this state under these rulings."""
        other = self.filled({})
        other.state, other.rulings = state, rulings
        return other

    def within(self, tracker: Tracker[S, R], new_id: str = "") -> Self:
        given = {"tracker": tracker, "new_id": new_id}
        other = self.filled({})
        vars(other).update({name: given[name] for name in given if name not in self.inputs})
        return other

    def odds(self) -> View:
        """The odds to show before the action is taken."""
        return ()

    @abstractmethod
    def apply(self, dice: Dice) -> Done[S]:
        """Take the action, or raise `RulesError` with the reason that it is not allowed."""

    def faces_hint(self) -> str:
        """Tell a player with real dice what to type."""
        return str(FACES_HINT)


def action_key(action: Action[Any, Any] | type[Action[Any, Any]]) -> str:
    """The name of an action in events and on the command line."""
    kind = action if isinstance(action, type) else type(action)
    known_as = vars(kind).get("known_as")
    return known_as if isinstance(known_as, str) else hyphenated(kind.__name__)


@cache
def hyphenated(name: str) -> str:
    """`AddFoe` as `add-foe`."""
    return slug(re.sub(r"(?=[A-Z])", " ", name))


def action_named(tracker: Tracker[S, Any], name: str) -> Action[S, Any]:
    """One of a tracker's actions, by its key or the name of its class."""
    kinds = {action_key(kind): kind for kind in tracker.actions}
    found = kinds.get(name) or {kind.__name__: kind for kind in tracker.actions}.get(name)
    if found is None:
        # Translators: The kind in "There is no {kind} called {name}."
        raise unknown(tr("action"), name, kinds)
    return found()


def take(action: Action[S, Any], dice: Dice) -> Done[S]:
    """Check an action's inputs, and take it. Nothing is recorded."""
    done = action.checked().apply(dice)
    if not isinstance(done, Done):
        raise TypeError(f"{type(action).__name__}.apply must return Done(state, says).")
    spare = finish(dice, action.stops_early)
    return replace(done, view=[*done.view, *spare]) if spare else done


class Tracker(ABC, Generic[S, R]):
    """A screen over saved state. The state is a frozen dataclass that checks itself.

    Each of its fields is an int, str, bool, Fraction, enum or another such dataclass, or else
    `tuple[X, ...]` or `X | None` of one of those.

    A tracker may be a dataclass too. Then a page can preset its fields, and a `Game` can list
    values of it, built from data.

    Attributes:
        id: The tracker's name in macros, links and commands, after its game's.
        title: Its heading.
        save: The name of its save, which is its id unless trackers share their state.
        version: The version of the state's format. Raise it together with `migrate`.
        actions: Everything that can be done to the state.
        players_screen: For a GM's screen, the `page#anchor` where its links take players.
        has_fixed_cast: Whether a player at a live table can only pick a character, and not add one.
    """

    id: str
    title: str
    save: str
    version: int = 1
    actions: Sequence[type[Action[Any, Any]]]
    players_screen: ClassVar[str] = ""
    has_fixed_cast: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if hasattr(cls, "id") and not hasattr(cls, "save"):
            cls.save = cls.id

    @abstractmethod
    def start(self) -> S:
        """The state before anything has happened."""

    @abstractmethod
    def view(self, state: S, rulings: R) -> View:
        """Show the state, with the controls that act on it."""

    def more(self, state: S) -> View:
        """Controls that are seldom needed. They share one fold with the log and the save."""
        return ()

    def merges(self, mine: S, theirs: S) -> Mapping[str, S]:
        """Each way to bring a linked state into mine, under a label that says what it changes.

        A player at a live table is offered only those whose label is a `rosters.Way`.
        """
        return {}

    def joined(self, mine: S, theirs: S) -> S | None:
        """My state with what a `GameLink` brings, or None if the reader must be asked first."""
        return None

    def without_secrets(self, state: S) -> S:
        """The state without what players may not know, for their links and devices."""
        return state

    def with_secrets(self, state: S, known: S) -> S:
        """A state with the secrets of another, in place of its own, where those still apply."""
        return state

    def migrate(self, data: Any, version: int) -> Any:
        """Turn saved data of one version into the next version's."""
        return data

    # The rest is for the trackers that every book has.

    def outline(self, state: S) -> Outline[S]:
        return Outline(type(state))

    def own_share(self, state: S) -> S:
        # For a save that it once shared with another tracker.
        return state


class FromPage(ABC):
    """A base for a tracker that reads its own preset."""

    @abstractmethod
    def for_preset(self, preset: Mapping[str, Any]) -> Any:
        """The tracker that a page has described."""


def save_of(tracker: Tracker[Any, Any]) -> str:
    """The name of a tracker's save. A value with an id of its own has a save of its own."""
    kind, own = type(tracker), vars(tracker)
    follows_id = getattr(kind, "save", None) == getattr(kind, "id", None)
    return str(own.get("save") or (tracker.id if follows_id else tracker.save))


def with_preset(tracker: Tracker[S, R], preset: Mapping[str, Any]) -> Tracker[S, R]:
    """A tracker as a page has set it up."""
    if not preset:
        return tracker
    if isinstance(tracker, FromPage):
        placed: Tracker[S, R] = tracker.for_preset(preset)
        return placed
    if not is_dataclass(tracker):
        raise RulesError(f"{quoted(tracker.id)} takes no presets, since it is not a dataclass.")
    hints = get_type_hints(type(tracker))
    known = [each.name for each in fields(tracker)]
    values = {}
    for name, data in preset.items():
        if name not in known:
            raise unknown("preset", name, known)
        values[name] = from_data(hints[name], data)
    return replace(tracker, **values)
