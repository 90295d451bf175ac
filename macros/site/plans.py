"""The plans that a page carries, so that its plain rolls need not wait for Python."""

from __future__ import annotations

import json

from macros.book.page import BookPage
from rules_engine.basics.plans.rolls import roll_plan
from rules_engine.basics.plans.steps import Step
from rules_engine.basics.plans.tables import table_plan
from rules_engine.language import speaking


def plans_of(page: BookPage) -> dict[str, list[Step]]:
    """Those of its dice by their expressions, and those of its tables by `#` and a roller's id."""
    with speaking(page.language):
        plans = {text: roll_plan(text) for text in sorted(page.needs.rolls)}
        plans |= {f"#{name}": table_plan(table, name) for name, table in page.needs.tables.items()}
    return {key: plan for key, plan in plans.items() if plan}


def as_attribute(plans: dict[str, list[Step]]) -> str:
    """Plans are full of double quotation marks, so they go between single ones."""
    text = json.dumps(plans, separators=(",", ":"), ensure_ascii=False)
    for sign, name in (("&", "amp"), ("'", "#39"), ("<", "lt"), (">", "gt")):
        text = text.replace(sign, f"&{name};")
    return f" data-plans='{text}'" if plans else ""
