"""Where a mechanic gets its dice: at random, or from faces that a player typed in."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from rules_engine.dice.counting import Kind, counts_for, faces_of, read_pools, shaped_like, summed
from rules_engine.dice.die import MAX_SIDES as MAX_SIDES
from rules_engine.dice.die import AnyDie
from rules_engine.dice.die import Die as Die
from rules_engine.dice.letter import lettered
from rules_engine.dice.named import (
    Deck,
    NamedDie,
    cards_left,
    name_of,
    names_of,
    number_of,
    side_of,
    written,
)
from rules_engine.dice.typed import NUMBER, read_faces
from rules_engine.errors import RulesError, quoted
from rules_engine.language import english, run_on, tr, tr_n
from rules_engine.words import grouped, listed

if TYPE_CHECKING:
    from rules_engine.dice.notation.rolling import Roll

T = TypeVar("T")

MAX_DRAWS = 200_000
# Each step takes two or more of Python's thousand frames.
MAX_STEPS_DEEP = 300
FACES_FIELD = "faces"


class Draw(NamedTuple):
    """One die that a source gave out. A named face or a card is given by its number, from 1."""

    die: Die
    face: int
    label: str


class Dice(ABC):
    """A source of dice. A mechanic takes one and never touches `random` itself.

    `total`, `step`, `repeat`, `tally` and `scan` simply roll. When odds are wanted, each is one
    fork over its results, however many ways the dice have to reach them.

    Attributes:
        drawn: Every die given out so far, in order.
    """

    _label = ""
    _steps_deep = 0
    _is_model = False

    def __init__(self) -> None:
        self.drawn: list[Draw] = []

    @overload
    def roll(self, die: NamedDie[T], label: str = "") -> T: ...  # type: ignore[overload-overlap]
    @overload
    def roll(self, die: AnyDie, label: str = "") -> int: ...
    def roll(self, die: AnyDie, label: str = "") -> Any:
        """Roll one die, or draw a card. The label tells a player with real dice what it is for."""
        shape = Die.of(die)
        return side_of(shape, self._record(shape, label, 1))

    @overload
    def pool(self, count: int, die: NamedDie[T], label: str = "") -> tuple[T, ...]: ...  # type: ignore[overload-overlap]
    @overload
    def pool(self, count: int, die: AnyDie, label: str = "") -> tuple[int, ...]: ...
    def pool(self, count: int, die: AnyDie, label: str = "") -> tuple[Any, ...]:
        """Roll dice whose order does not matter, and give their faces from high to low."""
        shape = Die.of(die)
        numbers = self._numbers(count, shape, label)
        return tuple(side_of(shape, n) for n in numbers) if isinstance(die, NamedDie) else numbers

    def chance(self, probability: Fraction, label: str = "") -> bool:
        """Roll d100 against a chance. A roll that lands on its fraction is settled by another."""
        ways, total = probability.as_integer_ratio()
        while 0 < ways < total:
            ways = ways * 100 - (self.roll(100, label) - 1) * total
        return ways >= total

    def total(
        self, expression: str, label: str = "", *, values: Mapping[str, int] | None = None
    ) -> int:
        """Roll an expression such as `8d6` or `4d6kh3 + str`, and give its total."""
        # Notation is built on this module, so it cannot be imported sooner.
        from rules_engine.dice.notation.rolling import roll

        self._label = checked_label(label)
        try:
            return roll(expression, dice=self, values=values).total
        finally:
            self._label = ""

    def step(self, rule: Callable[..., T], *args: Any) -> T:
        """Play `rule(dice, *args)`, whose odds are worked out once for each set of arguments.

        The rule depends on its dice and its arguments alone, and changes nothing. It may take
        further steps, and may take itself again without end.
        """
        if self._steps_deep >= MAX_STEPS_DEEP:
            raise RulesError(tr("One roll may go at most {most} steps deep.", most=MAX_STEPS_DEEP))
        self._steps_deep += 1
        try:
            return rule(self, *args)
        finally:
            self._steps_deep -= 1

    def repeat(self, count: int, rule: Callable[..., Any], *args: Any) -> Any:
        """Add up `count` steps that give whole numbers, or tuples of them, part by part."""
        if pool_size(count):
            return summed([self.step(rule, *args) for _ in range(count)])
        if self._is_model:
            return 0
        # Only a run of the rule can tell whether nothing is 0 or a tuple of them.
        scratch = Scratch()
        scratch._is_model = True
        model = summed([rule(scratch, *args)])
        return shaped_like(model, [0] * len(model)) if isinstance(model, tuple) else 0

    def tally(self, count: int, die: AnyDie, *kinds: Kind, label: str = "") -> tuple[int, ...]:
        """Roll a pool, and give how many of its faces are of each kind.

        A kind is a face, a collection of faces, a symbol, or a function of a face. Kinds may
        overlap, and a symbol counts as often as it is on the face.
        """
        shape = Die.of(die)
        rows = [counts_for(shape, number, kinds) for number in self._numbers(count, shape, label)]
        return tuple(sum(row[place] for row in rows) for place in range(len(kinds)))

    def scan(
        self,
        rule: Callable[..., T],
        start: T,
        *pools: Sequence[AnyDie],
        until: Callable[[T], object] | None = None,
        labels: Sequence[str] = (),
    ) -> T:
        """Roll pools, each a list of dice, and read them face by face from the highest.

        `rule(state, face, *counts)` gives the next state, from how many dice of each pool show
        that face, which may be none. It stops at a state for which `until` is true. The sooner
        it stops, and the less that a state holds, the quicker are the odds.
        """
        read = read_pools(pools, labels)
        shown = [
            Counter(number for count, die in pool for number in self._numbers(count, die, label))
            for pool, label in zip(read, labels or [""] * len(read), strict=True)
        ]
        for number, face in faces_of(read):
            if until and until(start):
                break
            start = rule(start, face, *[counts[number] for counts in shown])
        return start

    def _merged_roll(self, expression: str, values: Mapping[str, int] | None) -> Roll | None:
        """A whole expression at one stroke, from a source that need not roll each of its dice."""
        return None

    def _numbers(self, count: int, die: Die, label: str) -> tuple[int, ...]:
        numbers = [self._record(die, label, left) for left in range(pool_size(count), 0, -1)]
        return tuple(sorted(numbers, reverse=True))

    def _record(self, die: Die, label: str, wanted: int) -> int:
        if len(self.drawn) >= MAX_DRAWS:
            raise RulesError(tr("One roll may use at most {most} dice.", most=grouped(MAX_DRAWS)))
        label, left = checked_label(label) or self._label, die
        if isinstance(die, Deck):
            dealt = (each.face for each in self.drawn if each.die is die or die == each.die)
            left = cards_left(die, dealt, wanted)
        face = self._face(left, label, wanted)
        self.drawn.append(Draw(die, face, label))
        return face

    @abstractmethod
    def _face(self, die: Die, label: str, wanted: int) -> int:
        """Give one face. `wanted` counts this die and the rest of its pool."""


def checked_label(label: str) -> str:
    """Catch `dice.roll(2, 6)`, which would otherwise be one d2."""
    if not isinstance(label, str):
        raise TypeError("A label is text. For several dice, write dice.pool(count, sides).")
    return label


def pool_size(count: int) -> int:
    """Check the number of dice that a mechanic asks for."""
    if not 0 <= count <= MAX_DRAWS:
        raise RulesError(
            tr(
                "A pool has from 0 to {most} dice, not {given}.",
                most=grouped(MAX_DRAWS),
                given=count,
            )
        )
    return count


class RandomDice(Dice):
    """Random dice: the same on every platform for one seed, and fresh without one."""

    # Counted so that a mechanic which goes round its own dice source can be caught.
    made = 0

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        if seed is not None and not isinstance(seed, int):
            raise RulesError(f"A seed is a whole number, not {quoted(seed)}.")
        RandomDice.made += 1
        # A generator of its own, because a restored snapshot would repeat the global one.
        self._random = random.Random(seed)

    def _face(self, die: Die, label: str, wanted: int) -> int:
        return die.faces[self._random.randrange(len(die.faces))]


class Scratch(RandomDice):
    """Seeded dice for the engine's own trials, which are no part of any roll."""

    def __init__(self) -> None:
        super().__init__(0)
        RandomDice.made -= 1


class MoreDice(RulesError):
    """A roll with real dice has run out of faces. It needs `wanted` of this die next."""

    def __init__(self, die: Die, label: str, wanted: int, advice: str = "") -> None:
        self.die, self.label = die, label
        if isinstance(die, Deck):
            asks = tr_n("Now draw {n} card", "Now draw {n} cards", wanted)
        elif isinstance(die, NamedDie):
            asks = tr_n(
                "Now roll {n} {name} die", "Now roll {n} {name} dice", wanted, name=die.name
            )
        else:
            asks = tr("Now roll {dice}", dice=lettered(f"{wanted}{die.name}"))
        self.asks = _labelled(asks, label)
        # Translators: It starts with a whole order, such as "Now roll 2d6 (damage)".
        says = tr("{order}, and type that after the rest.", order=self.asks)
        super().__init__(run_on(filter(None, [says, advice])), field=FACES_FIELD)


class TypedDice(Dice):
    """Real dice: faces in the order they are rolled, or grouped as `Physical 5, 3; Magical 2`.

    Named faces and cards are typed by name, as `hit+hit, blank` or `KS 10H`. In a list of whole
    numbers, such as an event's, they go by their numbers.
    """

    def __init__(self, faces: str | Iterable[int]) -> None:
        super().__init__()
        self._given = faces if isinstance(faces, str) else list(faces)
        self._names: set[str] = set()
        self._read()

    @property
    def spare(self) -> list[int | str]:
        faces = (face for group in self._waiting.values() for face in reversed(group))
        return [int(face) if NUMBER.fullmatch(str(face)) else face for face in faces]

    @property
    def has_labels(self) -> bool:
        return any(self._waiting)

    def finish(self) -> None:
        """Refuse faces that the roll did not use, since they mean that one was misplaced."""
        spare = self.spare
        for face in spare:
            if isinstance(face, str) and not self._names:
                raise _not_a_number(face)
        if spare:
            are_cards = self.drawn and all(isinstance(each.die, Deck) for each in self.drawn)
            raise _left_over(len(self.drawn), quoted(" ".join(map(str, spare))), bool(are_cards))

    def _read(self) -> None:
        given = self._given
        groups: Mapping[str, Sequence[int | str]] = (
            read_faces(given, self._names) if isinstance(given, str) else {"": given}
        )
        self._waiting: dict[str, list[int | str]] = {
            label: [*reversed(group)] for label, group in groups.items()
        }

    def _face(self, die: Die, label: str, wanted: int) -> int:
        if isinstance(die, NamedDie) and not self._names.issuperset(names := names_of(die)):
            # Only now can these names be told from labels, so the text is read afresh.
            self._names.update(names)
            self._read()
            for draw in self.drawn:
                self._take(draw.die, draw.label, 1)
        return self._take(die, label, wanted)

    def _take(self, die: Die, label: str, wanted: int) -> int:
        names = (str(label).lower(), english(label).lower(), "")
        waiting = next(filter(None, map(self._waiting.get, names)), None)
        if not waiting:
            unused = [name for name, group in self._waiting.items() if group]
            advice = (
                tr("Nothing so far is called {name}.", name=quoted(unused[0])) if unused else ""
            )
            raise MoreDice(die, label, wanted, advice)
        typed = waiting.pop()
        if isinstance(die, NamedDie):
            return _named_face(die, typed, label)
        if isinstance(typed, str) and not NUMBER.fullmatch(typed):
            raise _not_a_number(typed)
        face = int(typed)
        if die.faces[-1] < 10 < face and all(int(digit) in die.faces for digit in str(face)):
            # Small dice can be typed without spaces, as 531.
            waiting += reversed(str(face))
            face = int(waiting.pop())
        if face == 0 and die.name in ("d10", "d100"):
            # These dice print their highest face as 0 or 00.
            face = die.faces[-1]
        if face not in die.faces:
            name = _labelled(name_of(die), label)
            raise _bad_faces(
                tr(
                    "A {die} cannot show {face}: it has {faces}.",
                    die=name,
                    face=face,
                    faces=_range(die),
                )
            )
        return face


def _named_face(die: NamedDie[Any], typed: int | str, label: str) -> int:
    number = number_of(die, typed) if isinstance(typed, str) else typed
    if number is not None and number in die.faces:
        return number
    if not isinstance(die, Deck):
        # Translators: The subject of "{die} cannot show {face}". The name is a game's own.
        name = _labelled(tr("The {name} die", name=die.name), label)
        # Translators: The die is "The boost die", perhaps with its purpose in brackets.
        raise _bad_faces(
            tr(
                "{die} cannot show {face}: it has {faces}.",
                die=name,
                face=quoted(typed),
                faces=_range(die),
            )
        )
    if number is not None:
        raise _bad_faces(tr("{card} is no longer in the deck.", card=quoted(typed)))
    example = written(die, die.faces[-1])
    raise _bad_faces(
        tr(
            "{text} is not a card. Type each by name, such as {example}.",
            text=quoted(typed),
            example=example,
        )
    )


def _labelled(text: str, label: str) -> str:
    return run_on([text, " (", label, ")"], "") if label else text


def _left_over(used: int, spare: str, are_cards: bool) -> RulesError:
    if are_cards:
        return _bad_faces(
            tr_n(
                "This roll uses {n} card, which leaves {spare} over.",
                "This roll uses {n} cards, which leaves {spare} over.",
                used,
                spare=spare,
            )
        )
    return _bad_faces(
        tr_n(
            "This roll uses {n} die, which leaves {spare} over.",
            "This roll uses {n} dice, which leaves {spare} over.",
            used,
            spare=spare,
        )
    )


def _range(die: Die) -> str:
    if isinstance(die.faces, range):
        return tr("{low} to {high}", low=die.faces[0], high=die.faces[-1])
    return listed(written(die, face) for face in sorted(set(die.faces)))


def _not_a_number(typed: str) -> RulesError:
    return _bad_faces(tr("{text} is not a face. Type numbers, such as 5 3 1.", text=quoted(typed)))


def _bad_faces(message: str) -> RulesError:
    return RulesError(message, field=FACES_FIELD)
