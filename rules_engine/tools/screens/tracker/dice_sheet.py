"""Draws the panel in which a player enters the real dice that an action is waiting for."""

from __future__ import annotations

import json

from rules_engine.dice.real import FACES_FIELD
from rules_engine.language import tr
from rules_engine.tools.screens import keypad, layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET, TrackerPage
from rules_engine.tools.tool import FACES_HINT
from rules_engine.views.markup import Html, tag

# The draft that holds the press whose roll waits for its real dice.
WAITING = "keypad"


def dice_sheet(page: TrackerPage) -> Html | None:
    """The panel, if an action is waiting."""
    draft, session = page.drafts.get(WAITING, {}), page.session
    if not draft.get("press"):
        return None
    press = Press(**json.loads(draft["press"]))
    action = session.action(press.action).filled(press.values)
    action = action.on(session.state, session.rulings).within(session.tracker)
    hint = FACES_HINT if action.problems() else action.faces_hint()
    problems = list(filter(None, [page.refused.pop(WAITING, None)]))
    form = layout.form_tag(
        WAITING,
        layout.faces_field(f"{page.anchor}--{WAITING}", draft.get(FACES_FIELD, ""), hint, problems),
        layout.stray_problems(action, problems, action.inputs),
        keypad.keypad(lambda dice: session.act(action, dice), draft, press),
        layout.button(tr("Roll for me this time"), press),
        data_submit=draft["press"],
    )
    cancel = Press(SET, WAITING, {"press": ""})
    body = tag("div.rb-sheet-body", form)
    return layout.sheet(tr("Your dice"), cancel, body, kind="keypad", closes=tr("Cancel"))
