"""Turns a press into one of a tracker's actions, with its dice and with what the player changed."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from rules_engine.dice.real import FACES_FIELD, MoreDice
from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError
from rules_engine.tools.forms.form import Texts, settled
from rules_engine.tools.screens import keypad, layout
from rules_engine.tools.screens.request import Press, Stamp
from rules_engine.tools.screens.tracker.view import WAITING
from rules_engine.tools.screens.tracker_page import ASKS, PRESET
from rules_engine.tools.state.intent import Edit
from rules_engine.tools.state.session import Session
from rules_engine.tools.tool import dice_for

# Before an input's name, in a press: it was moved by its + or −. The value is by how much, if that
# one tap sent the form.
STEPPED = "@step."


def take_press(
    session: Session[Any], press: Press, drafts: dict[str, Texts], seed: int | None, stamp: Stamp
) -> tuple[Session[Any], Dice] | None:
    """The game after a press, and its dice. There is none while real dice are still wanted."""
    waiting = drafts.get(WAITING, {})
    if press.form == WAITING and not waiting.get("press"):
        return None
    form = waiting["form"] if press.form == WAITING else press.form
    action, edit, values = session.action(press.action), Edit(), press.values
    steps = {k.removeprefix(STEPPED): v for k, v in values.items() if k.startswith(STEPPED)}
    if press.preset is not None:
        preset = drafts.get(form + PRESET, press.preset)
        values = _as_changed(press, preset, steps)
        action = action.on(session.state, session.rulings).within(session.tracker)
        action = action.filled(preset | drafts.get(form, {}) | values).refreshed()
        untouched = settled(action.filled(preset))
        edit = Edit({name: untouched[name] for name in preset if name in untouched}, steps)
    action = action.filled(values)
    faces = "" if ASKS in values else values.get(FACES_FIELD)
    if key := values.get(keypad.KEY):
        draft = drafts.setdefault(press.form, {})
        if not keypad.tap(lambda dice: session.act(action, dice), draft, key):
            return None
        faces = draft[FACES_FIELD]
    dice = dice_for(faces, seed)
    try:
        after = session.edited(action, dice, edit, **stamp)
    except MoreDice:
        if ASKS not in values:
            raise
        drafts[WAITING] = {"press": layout.written(Press(press.action, WAITING, action.texts))}
        drafts[WAITING]["form"] = form
        return None
    except RulesError:
        if any(steps.values()):
            # The next tap starts from what is saved, so that is what the field must show.
            drafts.pop(form, None)
        raise
    drafts.pop(WAITING, None)
    if action.repeats:
        drafts.get(form, {}).pop(FACES_FIELD, None)
    else:
        drafts.pop(form, None)
    return after, dice


def _as_changed(press: Press, preset: Texts, steps: Texts) -> Texts:
    """A form's values on its preset as that is now, which may have moved on since it was sent."""
    sent = press.preset or {}
    values = {
        name: preset.get(name, text) if text == sent.get(name) else text
        for name, text in press.values.items()
    }
    for name, by in steps.items():
        with suppress(KeyError, ValueError):
            values[name] = str(int(preset[name]) + int(by))
    return values
