"""The public classes for writing tools, trackers and games."""

from rules_engine.errors import require
from rules_engine.tools.examples import Beat, Example
from rules_engine.tools.forms.choices import Choice, Choices, OptionalChoice
from rules_engine.tools.forms.form import Form, with_inputs
from rules_engine.tools.forms.inputs import Amount, Layout, Name, Number, Parsed, Percentage, Toggle
from rules_engine.tools.forms.rulings import Rulings, Switch
from rules_engine.tools.game import Game, StatBlock
from rules_engine.tools.mechanic import mechanic
from rules_engine.tools.screens.board.hidden_foes import (
    Hide,
    HidingTracker,
    added_unseen,
    hidden_piece,
)
from rules_engine.tools.screens.board.parts import Board, Offer, Opens, Panel, Piece
from rules_engine.tools.screens.paper.parts import Box, Paper
from rules_engine.tools.screens.tracker.controls import (
    Ask,
    Button,
    GameLink,
    LastResult,
    Prompt,
    Tabs,
    ToolLink,
    character_sheets,
    removal,
)
from rules_engine.tools.state.party import Personal, Rename, Retire
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import Event
from rules_engine.tools.state.tracker import Action, Done, Tracker
from rules_engine.tools.tool import Tool

__all__ = [
    "Action",
    "Amount",
    "Ask",
    "Beat",
    "Board",
    "Box",
    "Button",
    "Choice",
    "Choices",
    "Done",
    "Event",
    "Example",
    "Form",
    "Game",
    "GameLink",
    "Hide",
    "HidingTracker",
    "LastResult",
    "Layout",
    "Name",
    "Number",
    "Offer",
    "Opens",
    "OptionalChoice",
    "Panel",
    "Paper",
    "Parsed",
    "Percentage",
    "Personal",
    "Piece",
    "Prompt",
    "Rename",
    "Retire",
    "Rulings",
    "Session",
    "StatBlock",
    "Switch",
    "Tabs",
    "Toggle",
    "Tool",
    "ToolLink",
    "Tracker",
    "added_unseen",
    "character_sheets",
    "hidden_piece",
    "mechanic",
    "removal",
    "require",
    "with_inputs",
]
