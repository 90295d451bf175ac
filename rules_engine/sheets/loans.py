"""Reads the values of the reader's chosen characters, for rules elsewhere in the book."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules_engine import RulesError
from rules_engine.language import remembered
from rules_engine.rules.amounts import Amount, exact
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import SheetTracker, sheet_tracker
from rules_engine.tools import Rulings
from rules_engine.tools.screens.live.table import LiveTable
from rules_engine.tools.screens.request import Lender, Request
from rules_engine.tools.screens.tracker.store import SaveStore
from rules_engine.tools.state.history import History, steps_in_force
from rules_engine.tools.state.session import Session


class Loan(NamedTuple):
    """One of a character's values, and whose it is.

    Attributes:
        value: Its number, if it has one that can be worked out.
        text: Its option, or its dice as notation, if it is such.
        doubts: What a player should know before trusting it, or why it cannot be worked out.
        save: That of their sheet, if they were read from it and can be changed there.
    """

    id: str
    name: str
    value: Amount | None
    text: str | None = None
    doubts: Sequence[str] = ()
    save: str = ""


class _Lent(NamedTuple):
    loans: Mapping[str, Loan]
    undone: Collection[str]


def loans(request: Request) -> dict[str, Loan]:
    """Each value by its name. Of two sheets that have one, the later lends it."""
    if request.lenders is not None:
        return {name: loan for _, lent in _lent(request) for name, loan in lent.loans.items()}
    found = {}
    for each in request.characters.values():
        values, doubts = each["values"], each.get("doubts", {})
        for name in (*values, *doubts):
            value = exact(values[name]) if name in values else None
            found[name] = Loan(each["id"], each["name"], value, doubts=doubts.get(name, ()))
    return found


def undone(request: Request) -> dict[str, Collection[str]]:
    """By the name of each sheet's save, the ids of the events that were lately taken back."""
    return {save: lent.undone for save, lent in _lent(request)}


def _lent(request: Request) -> Iterator[tuple[str, _Lent]]:
    for lender in request.lenders or ():
        yield lender["name"], _opened(json.dumps(lender), request.device)


# A page may have dozens of moves, and each asks at every keystroke.
@remembered(4)
def _opened(written: str, device: str) -> _Lent:
    """What a sheet would show if it were opened now. Nothing is stored."""
    lender: Lender = json.loads(written)
    tracker = sheet_tracker(lender["preset"])
    blank = Session(tracker, f"dice.{SheetTracker.id}", tracker.start(), Rulings())
    request = Request(
        save=lender["save"],
        pages=lender["pages"],
        has_all_pages=lender["has_all_pages"],
        others=lender["others"],
        seat=lender["seat"],
        device=device,
    )
    store = SaveStore(blank, request)
    own = LiveTable(seat, store.own, store.stamp()).session if (seat := request.seat) else None
    session = own or store.own
    # As on the sheet, the first takes the place of one who has gone.
    heroes = sorted(session.state.characters, key=lambda hero: hero.key != lender["who"])
    lent = _loans_of(Reading(tracker.sheet, heroes[0]), lender["name"]) if heroes else {}
    return _Lent(lent, _undone(session.history))


def _loans_of(reading: Reading, save: str) -> dict[str, Loan]:
    sheet, blank = reading.sheet, Loan(reading.hero.key, reading.hero.name, None, save=save)
    found = {
        name: blank._replace(
            value=None if reading.fault(name) else reading.value(name), doubts=reading.doubts(name)
        )
        for name in sheet.givers
    }
    for name in sheet.choices:
        found[name] = found.get(name, blank)._replace(text=reading.text(sheet.fields[name]))
    for name in sheet.dice_givers:
        try:
            found[name] = found.get(name, blank)._replace(text=reading.dice(name) or "0")
        except RulesError as problem:
            found[name] = blank._replace(doubts=[problem.shown])
    return found


def _undone(history: History) -> set[str]:
    steps = history.recent[::-1]
    return {step.event.id for step in steps} - {step.event.id for step in steps_in_force(steps)}
