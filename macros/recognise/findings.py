"""What a recogniser tells an author. A finding's code says how much it matters."""

from enum import Enum, auto
from typing import NamedTuple

from macros.html.tree import Element
from macros.problems import Place


class Code(Enum):
    """The kinds of finding."""

    UNROLLABLE_DICE = auto()
    # One of Obsidian's `dice:` spans, which is not read as its plugin would.
    UNREAD_DICE_SPAN = auto()
    # “d8+d8”, which may or may not be a sum.
    UNPAIRED_DICE = auto()
    # A gap or an overlap in a table that is certainly random.
    TABLE_FAULT = auto()
    # The same in a data file.
    DATA_TABLE_FAULT = auto()
    # The same in a table that only looks random.
    POSSIBLE_TABLE_FAULT = auto()
    # How a table was read, for `rollbook check --tables`.
    TABLE_READ = auto()
    # A sheet's formula that loses a fraction.
    ROUNDS_DOWN = auto()
    # A part of a sheet's rule that can never happen, or the like.
    RULE_DOUBT = auto()
    # Which of a rule's inputs a tapped field was taken to fill.
    INPUT_GUESSED = auto()


class Finding(NamedTuple):
    """One finding, at an element of the page or at a line of another file."""

    code: Code
    at: Element | Place
    says: str
