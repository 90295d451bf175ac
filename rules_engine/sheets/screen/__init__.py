"""Draws a character sheet for play."""

from rules_engine.sheets.screen.tracker import SheetTracker, sheet_tracker
from rules_engine.sheets.screen.whereabouts import character_of

__all__ = ["SheetTracker", "character_of", "sheet_tracker"]
