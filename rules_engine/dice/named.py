"""Dice with names or symbols on their faces, and decks of cards.

Each different face has a number, from 1. Sources and events deal in those, and a rule in the names.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar

from rules_engine.dice.die import Die
from rules_engine.dice.letter import lettered
from rules_engine.errors import RulesError, quoted, require
from rules_engine.language import Wording, english, tr
from rules_engine.words import plain

F = TypeVar("F")

MAX_NAMED = 1_000
# Translators: The suits of playing cards.
SUITS = {
    "♣": Wording("clubs"),
    "♦": Wording("diamonds"),
    "♥": Wording("hearts"),
    "♠": Wording("spades"),
}
_COURT = {11: Wording("Jack"), 12: Wording("Queen"), 13: Wording("King"), 14: Wording("Ace")}
_JOKER = 15


class PlayingCard(NamedTuple):
    """A card of `Deck.standard()`.

    Attributes:
        rank: From 2 to 10, then 11 for a jack, up to 14 for an ace and 15 for a joker.
        suit: One of ♣, ♦, ♥ and ♠, or empty for a joker.
    """

    rank: int
    suit: str

    @property
    def rank_name(self) -> str:
        """The rank in words, such as 10 or King."""
        return _COURT.get(self.rank, str(self.rank)) if self.suit else "Joker"

    def __str__(self) -> str:
        is_court = self.rank in _COURT
        return f"{self.rank_name[0] if is_court else self.rank_name}{self.suit}"


class NamedDie(Die, Generic[F]):
    """A die whose faces are texts or enum members, listed from low to high.

    A face with several symbols joins them with a plus, as in `"hit+hit"`.
    """

    _sides: tuple[F, ...]
    _hash: int

    def __new__(cls, name: str, faces: Iterable[F]) -> Self:
        given = list(faces)
        require(
            0 < len(given) <= MAX_NAMED and not isinstance(faces, str),
            f"{quoted(name)} needs a list of from 1 to {MAX_NAMED:,} faces.",
        )
        numbers: dict[str, int] = {}
        sides: list[F] = []
        for face in given:
            text = _text(face)
            require(
                re.fullmatch(r"[^,;:()\[\]~]{1,40}", text) and text.strip(),
                f"{quoted(name)} cannot have the face {quoted(text)}. Each needs a name that can "
                "be typed, such as “blank”: up to 40 characters, with none of , ; : ~ or brackets.",
            )
            if numbers.setdefault(spelling(text), len(sides) + 1) > len(sides):
                sides.append(face)
        return cls._made(name, sorted(numbers[spelling(_text(face))] for face in given), sides)

    @classmethod
    def _made(cls, name: str, numbers: Sequence[int], sides: Sequence[F]) -> Self:
        die = tuple.__new__(cls, (name, tuple(numbers)))
        die._sides, die._hash = tuple(sides), hash((name, die.faces))
        return die

    def __reduce__(self) -> tuple[Any, ...]:
        return self._made, (self.name, self.faces, self._sides)

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, NamedDie) and type(other) is type(self)
        return is_alike and tuple.__eq__(self, other) and self._sides == vars(other)["_sides"]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _numbers(self) -> dict[str, int]:
        numbered = enumerate(self._sides, 1)
        return {spelling(text): number for number, side in numbered for text in _spellings(side)}


class Deck(NamedDie[F]):
    """Cards, listed from low to high. Use it wherever a die goes.

    Each roll starts with the whole deck, and no card is drawn twice within it.
    """

    def __new__(cls, name: str, cards: Iterable[F]) -> Self:
        return super().__new__(cls, name, cards)

    @staticmethod
    def standard(jokers: int = 0) -> Deck[PlayingCard]:
        """The 52 playing cards, with aces high."""
        cards = [PlayingCard(rank, suit) for rank in range(2, _JOKER) for suit in SUITS]
        return Deck(Wording("card"), cards + [PlayingCard(_JOKER, "")] * jokers)

    def without(self, cards: Iterable[F | str]) -> Deck[F]:
        """The deck less some cards, given as they are or by name, such as a tracker's discards."""
        left = list(self.faces)
        for card in cards:
            number = number_of(self, _text(card))
            if number is None or number not in left:
                raise RulesError(tr("{card} is not in the deck.", card=quoted(_text(card))))
            left.remove(number)
        return self._made(self.name, left, self._sides)


def cards_left(deck: Deck[F], dealt: Iterable[int], wanted: int) -> Deck[F]:
    """What remains once these numbers are dealt, which must be at least `wanted` cards."""
    left = list(deck.faces)
    for number in dealt:
        left.remove(number)
    if wanted > len(left):
        raise RulesError(
            tr("The deck has {left} left, too few to draw {wanted}.", left=len(left), wanted=wanted)
        )
    return deck._made(deck.name, left, deck._sides)


def side_of(die: Die, number: int) -> Any:
    """A face as a rule sees it."""
    return die._sides[number - 1] if isinstance(die, NamedDie) else number


def written(die: Die, number: int) -> str:
    """A face as a player reads and types it."""
    return _text(side_of(die, number))


def number_of(die: NamedDie[Any], text: str) -> int | None:
    """The number of the face that a player typed, if there is one."""
    return die._numbers.get(spelling(text))


def name_of(die: Die) -> str:
    """What a reader calls a die."""
    return die.name if isinstance(die, NamedDie) else lettered(die.name)


def names_of(die: NamedDie[Any]) -> list[str]:
    """Every way to type each of a die's faces."""
    return [plain(text) for side in die._sides for text in _spellings(side)]


def spelling(text: str) -> str:
    """A name without what does not matter: its case, and the order of its symbols."""
    return "+".join(sorted(symbols(plain(text).lower())))


def symbols(text: str) -> list[str]:
    """The symbols on a face."""
    parts = text.split("+")
    if "" in parts:
        # A plus at either end, or beside another, is part of a symbol.
        parts = re.split(r"(?<=[^+])\+(?=[^+])", text)
    return [each.strip() for each in parts]


def _text(side: object) -> str:
    if isinstance(side, Enum):
        return side.value if isinstance(side.value, str) else side.name.lower().replace("_", " ")
    return str(side)


def _spellings(side: object) -> list[str]:
    if not isinstance(side, PlayingCard) or not side.suit:
        return [_text(side)]
    # Links and saves hold these, so they are the same in every language.
    suit = english(SUITS[side.suit])
    return [str(side), str(side)[:-1] + suit[0], f"{english(side.rank_name)} of {suit}"]
