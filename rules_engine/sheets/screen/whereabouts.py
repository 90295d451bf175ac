"""Settles whom a sheet's screen shows and in what mode, and lends their values to the book."""

from __future__ import annotations

from collections.abc import Mapping
from typing import get_args

from rules_engine.sheets.actions import Create
from rules_engine.sheets.places import PLACE, Mode
from rules_engine.sheets.reading import Reading
from rules_engine.tools.screens.request import Character, Seat
from rules_engine.tools.screens.tracker_page import NEWCOMER, TrackerPage, action_name
from rules_engine.tools.state.tracker import action_key

# The draft that has the `keys` of the characters as last drawn, and the reader's `seat`.
_KNOWN = "known"


def settled(
    page: TrackerPage, readings: Mapping[str, Reading], *, acted: bool
) -> tuple[Mode, Reading | None]:
    """The mode, and the character who is chosen out of some by their keys."""
    place, known = page.drafts.setdefault(PLACE, {}), page.draft(_KNOWN)
    page.drafts[_KNOWN] = {"keys": " ".join(readings), "seat": page.who}
    new = [key for key in readings if "keys" in known and key not in known["keys"].split()]
    if place.get("sheet") == NEWCOMER:
        place |= {"mode": "new", "sheet": ""}
    if page.seat and not place.keys() & {"mode", "who"}:
        place["mode"] = _first_mode(page.seat, page.who)
    # Someone else's first character must not take away a form that is being filled in.
    if not readings and page.drafts.get(action_name(Create)):
        place["mode"] = "new"
    if new and (not page.seat or (acted and _is_on_nobody(page))):
        is_blank = acted and _last_action(page) == action_key(Create)
        place |= {"who": new[0], "mode": "edit" if is_blank else "play"}
    elif page.who and page.who != known.get("seat"):
        place |= {"who": page.who, "mode": "play"}
    if place.get("who", "") not in ("", *readings):
        place |= {"who": "", "mode": "play"}
    last = page.character["id"] if page.character else ""
    wanted = (place.get("who", ""), page.who, last, *readings)
    reading = next((readings[key] for key in wanted if key in readings), None)
    if reading:
        place["who"], page.character = reading.hero.key, character_of(reading)
    elif page.character:
        page.character = Character(id="", name="", values={})
    mode: Mode = next((each for each in get_args(Mode) if each == place.get("mode")), "play")
    if reading and reading.hero.is_unfinished and mode in ("play", "edit"):
        mode = "make"
    return mode if reading else "new", reading


def _first_mode(seat: Seat, who: str) -> Mode:
    """What someone at a live table opens on."""
    if seat["who"] == NEWCOMER:
        return "new"
    return "everyone" if seat["is_gm"] and not who else "play"


def _is_on_nobody(page: TrackerPage) -> bool:
    """Whether the last action may have added a character. Another's can arrive along with any."""
    return all("who" not in step.event.values for step in page.session.history.recent[-1:])


def _last_action(page: TrackerPage) -> str:
    return "".join(step.event.action for step in page.session.history.recent[-1:])


def character_of(reading: Reading) -> Character:
    """A character as rolls elsewhere in the book see them."""
    names = reading.sheet.givers
    known = {name: reading.value(name) for name in names if not reading.fault(name)}
    values = {name: n if isinstance(n, int) else str(n) for name, n in known.items()}
    doubts = {name: [*map(str, reading.doubts(name))] for name in names if reading.doubts(name)}
    return Character(id=reading.hero.key, name=reading.hero.name, values=values, doubts=doubts)
