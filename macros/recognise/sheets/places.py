"""Reads where a sheet's fields and rolls stand: its sections, its vitals and its steps."""

from collections.abc import Mapping
from typing import Any

from macros.data.described import Described
from macros.recognise.sheets.written import Route, as_names
from rules_engine import quoted, unknown
from rules_engine.sheets.model import NAME, Group, Section, Sheet, Step
from rules_engine.words import slug

_IN_OVERVIEW = 8


class Places:
    """Finds what each name in a list of places stands for, in a sheet that has all its deeds."""

    def __init__(self, file: Described, sheet: Sheet) -> None:
        self._file, self._data, self._sheet = file, file.data, sheet
        self._fields = {key: key for key in sheet.fields}
        self._deeds = {e.name: e.key for e in sheet.deeds if not (e.of_field or e.within)}

    def fill(self) -> None:
        """Give the sheet its places."""
        data, sheet = self._data, self._sheet
        usual = [
            key for key, each in sheet.fields.items() if each.in_overview and not each.is_hidden
        ]
        shown = data.get(
            "overview", (data.get("vitals") and self._vital_fields()) or usual[:_IN_OVERVIEW]
        )
        sheet.overview = self._keys(shown, ("overview",), self._fields)
        sheet.subtitle = self._keys(data.get("subtitle", []), ("subtitle",), self._fields)
        sheet.vitals = self._keys(data.get("vitals", []), ("vitals",), self._anything)
        placed: set[str] = set()
        sheet.sections = [
            self._section(k, each, placed) for k, each in data.get("sections", {}).items()
        ]
        sheet.steps = [self._step(*each) for each in data.get("steps", {}).items()]

    @property
    def _anything(self) -> dict[str, str]:
        return self._deeds | self._fields

    def _vital_fields(self) -> list[str]:
        keys = self._keys(self._data["vitals"], ("vitals",), self._anything)
        return [key for key in keys if key in self._fields]

    def _section(self, title: str, written: Any, placed: set[str]) -> Section:
        groups = []
        for heading, names in written.items() if isinstance(written, dict) else [("", written)]:
            route = ("sections", title, *filter(None, [heading]))
            keys = self._keys(names, route, self._anything)
            for name, key in zip(as_names(names), keys, strict=True):
                if key in placed:
                    raise self._file.error(route, f"{quoted(name)} is in the sections twice.")
                placed.add(key)
            groups.append(Group(heading, keys))
        return Section(title, groups)

    def _step(self, title: str, written: Any) -> Step:
        given = written if isinstance(written, dict) else {"fields": written}
        known = self._anything | {NAME: NAME}
        keys = self._keys(given.get("fields", []), ("steps", title), known)
        return Step(title, given.get("say", ""), keys)

    def _keys(self, names: str | list[str], route: Route, known: Mapping[str, str]) -> list[str]:
        """A roll that has the name of a field is told from it by its capital."""
        alike = {slug(name): key for name, key in known.items()}
        for name in (each for each in as_names(names) if slug(each) not in alike):
            kind = "field, roll or button" if known.keys() - self._fields.keys() else "field"
            raise self._file.error(route, str(unknown(kind, name, known)))
        return [known.get(name) or alike[slug(name)] for name in as_names(names)]
