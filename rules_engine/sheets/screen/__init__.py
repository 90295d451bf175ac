"""Draws a character sheet for play."""

from rules_engine.sheets.screen.tracker import SheetTracker, character_of, sheet_tracker

__all__ = ["SheetTracker", "character_of", "sheet_tracker"]
