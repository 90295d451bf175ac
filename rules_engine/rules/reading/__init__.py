"""Reads a rule from plain data, such as YAML gives, and refuses each mistake at its place."""

from rules_engine.rules.model import Setting, Target
from rules_engine.rules.reading.changes import names_set
from rules_engine.rules.reading.entries import RuleFault
from rules_engine.rules.reading.rule import read_rule, with_dice, with_values

__all__ = ["RuleFault", "Setting", "Target", "names_set", "read_rule", "with_dice", "with_values"]
