"""Reads the text in one of the bench's editors, and finds what to mark at its lines."""

from __future__ import annotations

from typing import NamedTuple

from macros.data.texts.documents import TextFault
from macros.data.texts.rule_text import RuleText
from rules_engine.language import ENGLISH, remembered, speaking
from rules_engine.rules.checks import check_rule
from rules_engine.rules.model import Rule
from rules_engine.rules.reading import Setting, names_set
from rules_engine.views.part import Tone

_FROM_A_CHARACTER = "To use one of a character's values, add it under “ask”."


class Mark(NamedTuple):
    """Something to tell a rule's author, at a line of its text, or at 0 for none."""

    line: int
    says: str
    tone: Tone


class Reading(NamedTuple):
    """A rule, with the text that has its lines."""

    text: RuleText
    rule: Rule


# Each request has both texts, and the last good one of each.
@remembered(8)
def read(written: str, borrowed: str) -> Reading | Mark:
    """A rule, or its first mistake. `borrowed` has the names that a character would supply.

    Any other unknown name is a mistake, unless the rule sets it, since most are slips.
    """
    with speaking(ENGLISH):
        try:
            text = RuleText(written)
        except TextFault as fault:
            return Mark(fault.line, str(fault), "bad")
        try:
            return Reading(text, text.rule(Setting([*borrowed.split(), *names_set(text.data)])))
        except TextFault as fault:
            advice = f" {_FROM_A_CHARACTER}" if _reads_with_a_character(text) else ""
            return Mark(fault.line, f"{fault}{advice}", "bad")


@remembered(8)
def findings(written: str, borrowed: str) -> list[Mark]:
    """What is wrong with a rule that reads well, as the build would report it. It may be slow."""
    if not isinstance(reading := read(written, borrowed), Reading):
        return []
    with speaking(ENGLISH):
        found = sorted(check_rule(reading.rule), key=lambda each: not each.is_fault)
    return [
        Mark(reading.text.line(each.route), each.says, "bad" if each.is_fault else "warning")
        for each in found
    ]


def _reads_with_a_character(text: RuleText) -> bool:
    try:
        text.rule()
    except TextFault:
        return False
    return True
