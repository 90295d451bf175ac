"""The contents of a table's cell: text, with its author's links, emphasis and dice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from rules_engine.views.markup import Html, join, tag

Piece: TypeAlias = "str | Tag"
_ROLL, _COUNTED, _LEADS_TO = "data-roll", "data-counted", "data-table"


@dataclass(frozen=True)
class Tag:
    """An element of HTML."""

    name: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    inside: Sequence[Piece] = ()

    @property
    def dice(self) -> str:
        """The dice that it rolls, if it is a button for some."""
        return self.attributes.get(_ROLL, "")

    @property
    def is_counted(self) -> bool:
        """Whether its dice are rolled with their row, as in “1d4 rats”."""
        return _COUNTED in self.attributes

    @property
    def leads_to(self) -> str | None:
        """The address of the random table that it links to. That of its own table is empty."""
        return self.attributes.get(_LEADS_TO)

    def having(self, attributes: Mapping[str, str]) -> Tag:
        """A copy with these attributes added or changed."""
        return replace(self, attributes={**self.attributes, **attributes})

    def rolling(self, dice: str) -> Tag:
        """A copy that rolls other dice."""
        return self.having({_ROLL: dice})

    def counted(self) -> Tag:
        """A copy whose dice are rolled with their row."""
        return self.having({_COUNTED: ""})

    def leading_to(self, table: str) -> Tag:
        """A copy that is known to link to a random table."""
        return self.having({_LEADS_TO: table})


def read_pieces(data: Iterable[Any]) -> list[Piece]:
    """Read pieces from JSON."""
    return [
        each
        if isinstance(each, str)
        else Tag(each["name"], each["attributes"], read_pieces(each.get("inside", ())))
        for each in data
    ]


def changed(pieces: Iterable[Piece], change: Callable[[Tag], Piece]) -> list[Piece]:
    """Some pieces with each tag put through `change`, in the order that they are read."""
    outer = (each if isinstance(each, str) else change(each) for each in pieces)
    return [
        each if isinstance(each, str) else replace(each, inside=changed(each.inside, change))
        for each in outer
    ]


def html_of(pieces: Iterable[Piece]) -> Html:
    """Some pieces as HTML."""
    return join(
        each if isinstance(each, str) else tag(each.name, html_of(each.inside), **each.attributes)
        for each in pieces
    )


def text_of(pieces: Iterable[Piece]) -> str:
    """Some pieces as plain text."""
    return "".join(
        each if isinstance(each, str) else " " if each.name == "br" else text_of(each.inside)
        for each in pieces
    )
