"""Draws what taking in another copy would do to the reader's game, with their choices."""

from __future__ import annotations

from typing import Any

from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.tools.forms.choices import pills
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker.comparison import PICKS, Comparison, Conflict
from rules_engine.tools.screens.tracker.differences import differences, subject, value
from rules_engine.tools.state import merging
from rules_engine.tools.state.merging import MINE, THEIRS
from rules_engine.tools.state.outline import ABSENT, at
from rules_engine.tools.state.session import Session
from rules_engine.views import Lines
from rules_engine.views.blocks import fold
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page
from rules_engine.words import listed

_MOST_ACTIONS = 200


def preview(comparison: Comparison, page: Page) -> Html:
    """The merge, if the two copies have anything in common, and the other ways to keep one."""
    try:
        ways, refusal = comparison.ways(), None
    except RulesError as problem:
        # Translators: "It" is the reader's own game.
        says = tr("This copy cannot be added to it. {reason}", reason=problem.shown)
        ways, refusal = {}, tag("p.rb-note", says)
    if not comparison.can_merge:
        first = tag("b", tr("Your own game is untouched, until you choose one of these."))
    elif comparison.merge.is_change:
        first = _merge(comparison, page)
    else:
        first = tag("b", tr("Your game already has all of this."))
    going = differences(comparison.own, comparison.other).going
    return tag(
        "div.rb-merging",
        first,
        refusal,
        [layout.press_button(way, "merge", way=way) for way in ways],
        tag(
            "div.rb-row",
            # Translators: Do not merge the other copy.
            layout.press_button(tr("Leave it"), "leave-link"),
            layout.press_button(tr("Replace my whole game"), "adopt"),
        ),
        tag("p.rb-note", tr("Replacing takes away {names}.", names=listed(going)))
        if going
        else None,
    )


def differences_list(before: Session[Any], after: Session[Any]) -> Html | None:
    """How a game differs, with what goes first."""
    going, coming, changing = differences(before, after)
    items = [
        # Translators: Each is followed by the names of characters, foes or things.
        *([tag("li", tag("b", tr("Gone:")), " ", listed(going), data_tone="bad")] if going else ()),
        *([tag("li", tag("b", tr("New:")), " ", listed(coming))] if coming else ()),
        *(tag("li", line) for line in changing),
    ]
    return tag("ul.rb-lines.rb-differences", items) if items else None


def _merge(comparison: Comparison, page: Page) -> Html:
    own, result = comparison.own, comparison.result
    shown = differences_list(own, result)
    actions = merging.news(own, comparison.merge._replace(session=result))
    lost = [result.line(step) for step in merging.newly_lost(own, result)]
    conflicts = [_conflict(comparison, each) for each in comparison.conflicts]
    # Translators: A heading, over the list of what would differ.
    says = tr("After merging") if shown else tr("Merging changes nothing that you can see.")
    return join(
        layout.form_tag(PICKS, tag("b", tr("You have both changed this. Choose:")), conflicts)
        if conflicts
        else None,
        tag("b", says),
        shown,
        tag("ul.rb-lines", [tag("li", e, data_tone="bad") for e in lost[-_MOST_ACTIONS:]])
        if lost
        else None,
        fold(tr("The actions"), Lines(actions[-_MOST_ACTIONS:]).html(page)) if actions else None,
        layout.button(tr("Merge"), Press("merge"), "rb-button.rb-main"),
    )


def _conflict(comparison: Comparison, conflict: Conflict) -> Html:
    path, outline = conflict.path, comparison.own.position.outline
    mine, theirs = (comparison.copies[side].position.tree for side in (MINE, THEIRS))
    merged = comparison.merge.session.position.tree
    options = {
        MINE: tr("Yours: {value}", value=value(outline, mine, path, theirs)),
        THEIRS: tr("Theirs: {value}", value=value(outline, theirs, path, mine)),
        "": tr("Together: {value}", value=value(outline, merged, path, mine)),
    }
    offered = {
        side: options[side] for side in options if side in (*conflict.sides, conflict.stands)
    }
    chosen = comparison.picks.get(conflict.name, conflict.stands)
    name = subject(outline, theirs if at(mine, path) is ABSENT else mine, path)
    name = name or str(comparison.own.tracker.title)
    choice = pills(conflict.name, name, offered, chosen)
    return tag("div.rb-conflict", tag("span.rb-label", name), choice, data_key=conflict.name)
