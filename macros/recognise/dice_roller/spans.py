"""Reads the text of one `dice:` span: dice to roll, or a table to roll on."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from macros.recognise.dice_roller.formula import Formula, read_formula
from rules_engine import odds, require

_SPAN = re.compile(r"\s*dice(?:-mod|[+-])?:\s*(\S.*)", re.DOTALL)
_TEXT = re.compile(r"\|text\((.*)\)")
_FLAG = re.compile(
    r"\|(nodice|(?:no)?(?:render|form|parens?|round)|avg|none|ceil|floor|signed)\s*(?=\||$)"
)
_LINK = re.compile(
    r"(?P<times>[^\[]*?)[dD]?\s*"
    r"(?:\[\[(?P<name>[^\[\]|]+)(?:\|[^\[\]]*)?\]\]|\[[^\[\]]*\]\(<?(?P<path>[^|<>]+)>?\))"
    r"\s*(?:\|(?P<column>.*))?"
)
_QUERY = re.compile(r"(?:\d+[dD]?)?(?:#|dv\()")
_ROUNDINGS = ("floor", "ceil", "round")


class Link(NamedTuple):
    """What a span draws from.

    Attributes:
        is_name: Whether the target is that of a wiki link, and not an address.
        times: The formula for how many results it gives.
    """

    target: str
    is_name: bool
    times: str
    column: str


class Span(NamedTuple):
    """A span without its flags. `text` is what its author has it show."""

    formula: str
    text: str
    flags: frozenset[str]

    @property
    def link(self) -> Link | None:
        """The note or the block that it draws from, if it does."""
        if not (found := _LINK.fullmatch(self.formula)):
            return None
        target, times = found["name"] or found["path"], found["times"].strip() or "1"
        return Link(target.strip(), bool(found["name"]), times, (found["column"] or "").strip())

    def dice(self, values: Mapping[str, int]) -> Formula:
        """Its dice, with the words that their button shows."""
        require(not _QUERY.match(self.formula), "Only Obsidian can draw from a tag or a query.")
        rounding = next(filter(self.flags.__contains__, _ROUNDINGS), "")
        formula, text = read_formula(self.formula, values, rounding), self.text
        if "avg" in self.flags and not text:
            text = str(math.floor(odds(formula.notation).mean))
        is_both = self.flags & {"form", "paren", "parens"} or not (
            self.text or self.flags & {"noform", "noparen", "noparens"}
        )
        both = f"{text} ({formula.words})" if is_both and formula.has_dice else text
        return formula._replace(words=both if text else formula.words)


def span_in(code: str) -> Span | None:
    """The span that some code is, if it is one."""
    if not (found := _SPAN.fullmatch(code)):
        return None
    written = found[1].replace("\\|", "|")
    text = _TEXT.search(written)
    rest = _TEXT.sub("", written)
    flags = frozenset(_FLAG.findall(rest))
    return Span(_FLAG.sub("", rest).strip(), text[1].strip() if text else "", flags)
