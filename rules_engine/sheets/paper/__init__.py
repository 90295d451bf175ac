"""Draws a character sheet for printing, blank or filled in."""

from rules_engine.sheets.paper.printable import Printable
from rules_engine.sheets.paper.remarks import entry_text

__all__ = ["Printable", "entry_text"]
