"""A rule that has been read: its inputs, its lines of dice, its outcomes and its follow-ups."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from rules_engine.dice.bands import Band
from rules_engine.dice.notation.syntax import Node, Term
from rules_engine.errors import RulesError, quoted, unknown
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, Units, amount_in, written
from rules_engine.rules.formulas.evaluator import Given
from rules_engine.rules.formulas.held_dice import require_dice
from rules_engine.rules.formulas.syntax import Formula
from rules_engine.views.part import Tone
from rules_engine.words import slug

# The keys that lead to a place in a rule's data.
Route: TypeAlias = tuple[str, ...]

# The name of the line of a rule that has one bare formula, which ranges read.
ROLL = "roll"
NAME_IN_TEXT = re.compile(r"\{ *([^\W\d]\w*) *\}")
_TICKS = {1: ("1", "on", "true", "yes"), 0: ("0", "off", "false", "no")}


class Ask(NamedTuple):
    """An input. A check is a number that is 1 or 0.

    Attributes:
        options: A choice's options, each with any number that formulas get for it.
        default: Where it starts. For a choice, that is the place of an option.
    """

    name: str
    label: str
    kind: Literal["number", "check", "choice"] = "number"
    low: Amount = -MAX_AMOUNT
    high: Amount = MAX_AMOUNT
    default: Amount = 0
    options: Mapping[str, Amount | None] = {}

    @property
    def has_number(self) -> bool:
        """Whether a formula can use it as one."""
        return None not in self.options.values()

    @property
    def unbounded(self) -> Ask:
        """The same input with no `min` or `max`."""
        return self._replace(low=-MAX_AMOUNT, high=MAX_AMOUNT) if self.kind == "number" else self

    def read(self, value: object) -> Amount:
        """A number, or the place of an option, from text or from a number."""
        text = str(value).strip()
        number = amount_in(text)
        if self.kind == "choice":
            names, numbers = [*self.options], [*self.options.values()]
            for fold in (str, str.lower, slug):
                if fold(text) and fold(text) in (folded := [*map(fold, names)]):
                    return folded.index(fold(text))
            if number is None or number not in numbers:
                raise unknown("option", text, names)
            return numbers.index(number)
        if self.kind == "check":
            number = next((n for n, words in _TICKS.items() if text.lower() in words), None)
        if number is None or not self.low <= number <= self.high:
            wanted = f"a number from {written(self.low)} to {written(self.high)}"
            wanted = "yes or no" if self.kind == "check" else wanted
            raise RulesError(f"{quoted(self.name)} must be {wanted}, not {quoted(text)}.")
        return number


class DiceAsk(NamedTuple):
    """An input that holds dice. Its rule was read with this `text`, which is plain notation."""

    name: str
    label: str
    text: str = "0"

    def read(self, value: object) -> str:
        """Some text, once it is known to be dice. Empty text is 0."""
        require_dice(text := str(value).strip())
        return text or "0"


class Target(NamedTuple):
    """A character's value that a rule may set."""

    label: str
    coins: Units | None = None
    is_exact: bool = False


@dataclass(frozen=True, eq=False)
class Setting:
    """What is known of where a rule is used.

    Attributes:
        values: The names of the character's values. If they are not known, any name may be one.
        targets: Those that it may set. If its `values` are not known, it may set others too.
        is_plain: Whether it is a move or the like, whose braces may be text and whose dice may
            have a label.
        choices: The character's choices. One that the rule names becomes an input of its own.
        dice: The character's values that are dice, each with a sample. So does one of these.
    """

    values: Collection[str] | None = None
    targets: Mapping[str, Target] | None = None
    is_plain: bool = False
    choices: Mapping[str, Ask] = field(default_factory=dict)
    dice: Mapping[str, str] = field(default_factory=dict)


class Line(NamedTuple):
    """A named formula. `colour` is one of the views' `INKS`, or empty."""

    name: str
    label: str
    formula: Formula
    route: Route
    colour: str = ""


class Change(NamedTuple):
    """A new value for one of the character's, whose name and label it has."""

    name: str
    label: str
    formula: Formula
    route: Route


class Outcome(NamedTuple):
    """A condition, and what it means. `{name}` in its words stands for a value.

    Attributes:
        key: The condition or the range, as it was written.
        condition: What must hold. That of `otherwise` is 1.
        verdict: What odds call it: its headline, with a label in the place of any value.
        headline: Its first sentence, without the stop.
        detail: The rest of its words.
        bands: The totals that it covers, if it was written as a range.
        also: Further words, each on a condition of its own. All of theirs are `detail`.
    """

    key: str
    condition: Node
    route: Route
    verdict: str
    headline: str
    detail: str = ""
    tone: Tone = "plain"
    sets: Sequence[Change] = ()
    bands: Sequence[Band] = ()
    also: Sequence[Outcome] = ()


class Reroll(NamedTuple):
    """Dice of a line to roll again: some `kinds` of face, the lowest `most`, or else all."""

    line: str
    terms: Sequence[Term]
    kinds: Sequence[Node] = ()
    most: Node | None = None

    @property
    def is_whole(self) -> bool:
        """Whether the line is rolled afresh."""
        return not self.kinds and self.most is None


class FollowUp(NamedTuple):
    """What a player may do once, after seeing the dice. `changes` has new formulas for lines."""

    name: str
    route: Route
    when: Node = 1
    rerolls: Sequence[Reroll] = ()
    changes: Mapping[str, Formula] = {}
    sets: Sequence[Change] = ()

    @property
    def rolls(self) -> bool:
        """Whether it rolls any dice for a line."""
        return bool(self.rerolls) or any(each.terms for each in self.changes.values())


@dataclass(frozen=True, eq=False)
class Rule:
    """A whole rule.

    Attributes:
        data: What it was read from, which `read_rule` reads again in the browser.
        show: The names of the lines to show, with their odds.
        borrows: The character's values that a roll needs, each with where it is first used.
        set_borrows: Those that only its changes to the character need.
        read_terms: The identities of the dice whose faces it reads.
        dice_asks: Its inputs that hold dice. To change those, use `with_dice`.
        setting: What it was read against.
    """

    title: str
    data: Mapping[str, Any]
    asks: Mapping[str, Ask]
    lines: Mapping[str, Line]
    outcomes: Sequence[Outcome] = ()
    also: Sequence[Outcome] = ()
    show: Sequence[str] = ()
    sets: Sequence[Change] = ()
    follow_ups: Mapping[str, FollowUp] = field(default_factory=dict)
    borrows: Mapping[str, Route] = field(default_factory=dict)
    set_borrows: Mapping[str, Route] = field(default_factory=dict)
    read_terms: frozenset[int] = frozenset()
    dice_asks: Mapping[str, DiceAsk] = field(default_factory=dict)
    setting: Setting = field(default_factory=Setting)

    @property
    def result(self) -> str:
        """The line that is the result if there are no outcomes: `roll`, or else the last."""
        return ROLL if ROLL in self.lines else next(reversed([*self.lines]), "")

    @property
    def inputs(self) -> dict[str, Ask | DiceAsk]:
        """Its inputs of both kinds, in the order that they were written."""
        every: dict[str, Ask | DiceAsk] = {**self.asks, **self.dice_asks}
        own = self.data.get("ask")
        order = [str(key).lower() for key in own] if isinstance(own, Mapping) else []
        return {name: every[name] for name in (*order, *every) if name in every}

    @property
    def all_sets(self) -> list[Change]:
        """Every change to the character that it may make."""
        owners: list[Outcome | FollowUp] = [*self.outcomes, *self.also, *self.follow_ups.values()]
        return [*self.sets, *(change for owner in owners for change in owner.sets)]

    def given(
        self, values: Mapping[str, object] | None = None, *, is_bounded: bool = True
    ) -> Given:
        """Check values for its inputs and for what it borrows. An input may be left out."""
        borrowed = {name: Ask(name, name) for name in (*self.borrows, *self.set_borrows)}
        asks = borrowed | dict(self.asks)
        numbers = {name: ask.default for name, ask in self.asks.items()}
        for key, value in (values or {}).items():
            if (name := key.lower().replace("-", "_")) not in asks:
                raise unknown("input", key, {*asks, *self.dice_asks})
            numbers[name] = (asks[name] if is_bounded else asks[name].unbounded).read(value)
        for name in self.borrows.keys() - numbers.keys():
            raise RulesError(f"Give a value for {quoted(name)}, which a character would supply.")
        options = {name: int(numbers[name]) for name, ask in self.asks.items() if ask.options}
        for name, place in options.items():
            numbers[name] = [*self.asks[name].options.values()][place] or 0
        return Given(numbers, options)

    def follow_up(self, name: str) -> FollowUp:
        """A follow-up by its name, in any letter case."""
        if name in self.follow_ups:
            return self.follow_ups[name]
        for key, each in self.follow_ups.items():
            if slug(key) == slug(name):
                return each
        raise unknown("follow-up", name, self.follow_ups)


def filled(text: str, value_of: Callable[[str], str | None]) -> str:
    """Words with a value in the place of each `{name}` that has one."""
    return NAME_IN_TEXT.sub(lambda found: value_of(found[1].lower()) or found[0], text)
