"""Keeps a bench's two texts in its drafts, each with the last rule that it could be read as."""

from __future__ import annotations

import json

from macros.bench.alone import standing_alone
from macros.bench.reading import Mark, Reading, findings, read
from macros.bench.writing import as_yaml, example
from rules_engine import fetched
from rules_engine.basics.rule.form import rule_in
from rules_engine.rules.fields import PREFIX, asked, field_for
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens.tool.screen import FORM

# The page's script writes the first two drafts, and links hold the last two.
OPENED, VERSIONS, LAST_GOOD = "opened", "versions", "last-good"
RULE, ORIGINAL, BORROWED = "rule", "original", "borrowed"


def write_first_texts(drafts: dict[str, Texts]) -> None:
    """Start a new bench on the rule of the tool that it was opened from, if that has one."""
    preset = fetched.whole(json.loads(drafts.pop(OPENED, {}).get("preset") or "{}"))
    typed = {PREFIX + name: text for name, text in preset.get("values", {}).items()}
    typed |= drafts.pop(FORM, {})
    if "rule" not in preset:
        drafts[VERSIONS] = {RULE: example()}
        return
    rule = rule_in(preset)
    text, borrowed = as_yaml(standing_alone(rule)), " ".join([*rule.borrows, *rule.set_borrows])
    drafts[VERSIONS] = {RULE: text, ORIGINAL: text, BORROWED: borrowed}
    usual = {PREFIX + name: field_for(ask).default for name, ask in asked(rule).items()}
    drafts[FORM] = {
        name: typed[name] for name in usual if typed.get(name, "") not in ("", usual[name])
    }


class Version:
    """What one editor holds.

    Attributes:
        mistake: Why its text cannot be read, if it cannot.
        rule: That of its text, or else of the last text that could be read.
        is_new: Whether that is another rule than the last request had.
    """

    def __init__(self, name: str, drafts: dict[str, Texts]) -> None:
        self._text = drafts[VERSIONS].get(name, "")
        self._borrowed = drafts[VERSIONS].get(BORROWED, "")
        last_good = drafts.setdefault(LAST_GOOD, {})
        before = last_good.get(name, "")
        is_unused = name == ORIGINAL and not self._text.strip()
        reading = None if is_unused else read(self._text, self._borrowed)
        self.mistake = reading if isinstance(reading, Mark) else None
        if self.mistake:
            reading = read(before, self._borrowed)
        else:
            last_good[name] = self._text
        self.rule = reading.rule if isinstance(reading, Reading) else None
        self.is_new = last_good.get(name, "") != before

    def marks(self, *, is_checked: bool = False) -> list[Mark]:
        """What to show at its lines. Only a check finds gaps, and outcomes that cannot happen."""
        if self.mistake:
            return [self.mistake]
        return findings(self._text, self._borrowed) if is_checked else []
