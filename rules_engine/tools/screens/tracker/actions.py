"""Takes the tracker's action that a press names, with its dice and what the player changed."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from rules_engine.dice.real import FACES_FIELD, MoreDice
from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError, require
from rules_engine.language import run_on, tr
from rules_engine.tools.forms.form import Texts, settled
from rules_engine.tools.screens import keypad, layout
from rules_engine.tools.screens.action_form import PRESET
from rules_engine.tools.screens.request import Press, Stamp
from rules_engine.tools.screens.tracker.dice_sheet import WAITING
from rules_engine.tools.screens.tracker.open_game import OpenGame
from rules_engine.tools.screens.tracker_page import ASKS
from rules_engine.tools.state.intent import Edit
from rules_engine.tools.state.merging import is_same_game
from rules_engine.tools.state.session import Session
from rules_engine.tools.tool import dice_for
from rules_engine.views.part import as_text

# Before an input's name, in a press: it was moved by its + or −. The value is by how much, if that
# one tap sent the form.
STEPPED = "@step."
# Before an input's name, in a press: it takes what is typed in the press's form under another name,
# if anything is. So many buttons can share a form. A minus before that name is put before the text.
TAKEN = "@from."


def take_action(game: OpenGame, press: Press, before: Session[Any]) -> None:
    """Take an action on the game as its player saw it, and then on the game as it is."""
    now, request = game.session.under(game.rulings), game.request
    seen = game.held or (game.store.opened(request.shown) if request.shown else before)
    is_behind = seen.state != now.state and is_same_game(seen, now)
    is_known = is_behind or seen.state == now.state or seen.is_blank
    require(is_known, tr("The game has changed. Choose again."))
    on = seen.under(game.rulings) if is_behind else now
    if not (taken := _pressed(on, press, game.drafts, request.seed, game.store.stamp())):
        return
    session, dice = taken
    assert session.done
    says, game.shown = session.done.says, session.done.view
    if is_behind:
        session = now.taking(session.history.recent[-1])
        says = session.history.recent[-1].says
    game.keep(session, run_on([says, tr("Not saved.")]) if game.held else says)
    if dice.drawn:
        unsaid = (line for line in as_text(game.shown).split("\n") if line not in says)
        game.reply.log = "\n".join([says, *unsaid])


def _pressed(
    session: Session[Any], press: Press, drafts: dict[str, Texts], seed: int | None, stamp: Stamp
) -> tuple[Session[Any], Dice] | None:
    """The game after a press, and its dice. There is none while real dice are still wanted."""
    waiting = drafts.get(WAITING, {})
    if press.form == WAITING and not waiting.get("press"):
        return None
    form = waiting["form"] if press.form == WAITING else press.form
    action, edit, values = session.action(press.action), Edit(), _taken(press, drafts)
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


def _taken(press: Press, drafts: dict[str, Texts]) -> Texts:
    """A press's values, with those that it takes from its form."""
    typed, values = drafts.get(press.form, {}), dict(press.values)
    for key in [key for key in values if key.startswith(TAKEN)]:
        _, sign, name = values.pop(key).rpartition("-")
        if text := typed.get(name, "").strip():
            values[key.removeprefix(TAKEN)] = sign + text
    return values


def _as_changed(press: Press, preset: Texts, steps: Texts) -> Texts:
    """A form's values, with those that the player left alone taken from the current preset."""
    sent = press.preset or {}
    values = {
        name: preset.get(name, text) if text == sent.get(name) else text
        for name, text in press.values.items()
    }
    for name, by in steps.items():
        with suppress(KeyError, ValueError):
            values[name] = str(int(preset[name]) + int(by))
    return values
