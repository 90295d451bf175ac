"""Writes a sheet as the JSON that its page holds, and reads it back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rules_engine.sheets.kinds import field_data, field_in
from rules_engine.sheets.model import Deed, Effect, Group, Section, Sheet, Step, Threshold
from rules_engine.tables.linked import tables_in


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    """All but its tables and its rivals. A rule that several deeds have is written once."""
    rules: list[Mapping[str, Any]] = []
    deeds = []
    for deed in sheet.deeds:
        rules += [] if deed.rule in rules else [deed.rule]
        deeds.append(
            {k: v for k, v in asdict(deed).items() if v} | {"rule": rules.index(deed.rule)}
        )
    return {
        "title": sheet.title,
        "fields": [*map(field_data, sheet.fields.values())],
        "rules": rules,
        "deeds": deeds,
        "overview": sheet.overview,
        "name": sheet.rolled_name,
        "effects": sheet.effects,
        "thresholds": sheet.thresholds,
        "sections": sheet.sections,
        "vitals": sheet.vitals,
        "subtitle": sheet.subtitle,
        "steps": sheet.steps,
    }


def sheet_in(data: Mapping[str, Any]) -> Sheet:
    """Read a sheet from a page."""
    return Sheet(
        data["title"],
        {each["key"]: field_in(each) for each in data["fields"]},
        [Deed(**each | {"rule": data["rules"][each["rule"]]}) for each in data["deeds"]],
        data["overview"],
        data["name"],
        tables_in(data),
        data.get("rivals", ()),
        [Effect(*each) for each in data["effects"]],
        [Threshold(*each) for each in data["thresholds"]],
        [Section(title, [Group(*each) for each in groups]) for title, groups in data["sections"]],
        data["vitals"],
        data["subtitle"],
        [Step(*each) for each in data["steps"]],
    )
