"""Starts a rule's inputs at the chosen character's values, and says whose they are."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress

from rules_engine import RulesError
from rules_engine.language import tr
from rules_engine.rules.amounts import MAX_AMOUNT, written
from rules_engine.rules.fields import PREFIX, in_words
from rules_engine.rules.model import Ask, DiceAsk
from rules_engine.rules.quantity import as_typed
from rules_engine.sheets.loans import Loan
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens.tool.screen import FORM
from rules_engine.views import Note
from rules_engine.words import listed

# The draft that has whose value each input started at, and what that was.
_LENT = "lent"


def reaching(ask: Ask | DiceAsk, loan: Loan | None) -> Ask | DiceAsk:
    """An input whose bounds take in a character's value, since those do not hold it back."""
    if isinstance(ask, DiceAsk) or ask.kind != "number" or not loan or loan.value is None:
        return ask
    value = max(-MAX_AMOUNT, min(loan.value, MAX_AMOUNT))
    return ask._replace(low=min(ask.low, value), high=max(ask.high, value))


def starts(asks: Mapping[str, Ask | DiceAsk], lent: Mapping[str, Loan]) -> Texts:
    """Where the fields start that a character has a value for."""
    found = ((name, _start(ask, lent[name])) for name, ask in asks.items() if name in lent)
    return {PREFIX + name: text for name, text in found if text is not None}


def _start(ask: Ask | DiceAsk, loan: Loan) -> str | None:
    """A field's text. For a value that cannot be worked out, it is such as stops the roll."""
    if isinstance(ask, DiceAsk):
        return loan.text or ("?" if loan.value is None else str(math.floor(loan.value)))
    if ask.kind == "choice" and loan.text:
        with suppress(RulesError):
            return [*ask.options][int(ask.read(loan.text))]
    if loan.value is None:
        return "" if ask.kind == "number" and not loan.text else None
    if ask.kind == "number":
        return as_typed(loan.value)
    if ask.kind == "check":
        return "on" if loan.value else "off"
    return next((name for name, number in ask.options.items() if number == loan.value), None)


def forget_overrides(
    drafts: dict[str, Texts], asks: Mapping[str, Ask | DiceAsk], lent: Mapping[str, Loan]
) -> None:
    """Drop what was typed over a value that has since changed, or become another character's."""
    now = {PREFIX + name: _mark(lent[name]) if name in lent else "" for name in asks}
    for key, before in drafts.get(_LENT, {}).items():
        if before != now.get(key):
            drafts.get(FORM, {}).pop(key, None)
    drafts |= {_LENT: now} if now else {}


def _mark(loan: Loan) -> str:
    return " ".join(
        [loan.id, loan.name, str(loan.value or 0), *filter(None, [loan.text]), *loan.doubts]
    )


def whose(
    asks: Mapping[str, Ask | DiceAsk], lent: Mapping[str, Loan], values: Texts
) -> Note | None:
    """Says which of a roll's values a character has, and where the roll differs from them."""
    known = (name for name in asks if name in lent and _has(lent[name]))
    said = [_whose(asks[name], lent[name], values[name]) for name in known]
    return Note(f"{listed(said)}.") if said else None


def _has(loan: Loan) -> bool:
    return loan.value is not None or bool(loan.text)


def _whose(ask: Ask | DiceAsk, loan: Loan, text: str) -> str:
    start, used = _start(ask, loan), in_words(ask, text)
    is_named = (isinstance(ask, DiceAsk) or ask.kind != "number") and start is not None
    own = str(loan.text) if loan.value is None else written(loan.value)
    own = in_words(ask, start or "") if is_named else own
    words = {"name": loan.name, "stat": ask.name.replace("_", " "), "value": own}
    if used == own:
        return tr("{name}'s {stat} is {value}", **words)
    return tr("{name}'s {stat} is {value}, but this roll has {used}", used=used, **words)
