"""Tells a player at a live table which of their changes were overruled by another's."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from rules_engine.language import tr, tr_as
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import Step
from rules_engine.views.markup import Html, tag

INSIST = "@insist"
# The draft that has each overruled step, by its mark.
OVERRULED = "overruled"
_MOST_SHOWN = 3


def disputes(session: Session[Any], draft: Mapping[str, str]) -> list[Html]:
    """A notice for each overruled step in a draft, with which its player can insist on it."""
    return [
        layout.notice(
            tag("span", session.line(Step.read(json.loads(text)))),
            # Translators: The reader's own change, in place of another player's.
            layout.press_button(tr_as("change", "Use mine"), INSIST, mark=mark),
            layout.button(tr("OK"), Press(SET, OVERRULED, {mark: ""})),
        )
        for mark, text in [each for each in draft.items() if each[1]][-_MOST_SHOWN:]
    ]
