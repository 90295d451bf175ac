"""Draws a body diagram, for games that track or roll where a blow lands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page, Part

_TORSO = "M36 41h28l-2 47H38z"
_OUTLINES = {
    "shield": "M50 1C16 1 3 30 3 78s13 77 47 77 47-29 47-77S84 1 50 1z",
    "head": "M50 8a11 12 0 1 0 .01 0z",
    "neck": "M45 33h10v6H45z",
    "torso": _TORSO,
    "core": _TORSO,
    "arms": "M33 41l-7 3-10 42 8 2 10-31zM67 41l7 3 10 42-8 2-10-31z",
    "legs": "M38 91h11l-2 55H36zM51 91h11l2 55H53z",
}


@dataclass
class Region:
    """One part of a body. `harm` runs from 0 to 3, and tapping the part works its `control`."""

    name: str
    harm: int = 0
    note: str = ""
    control: Part | None = None


@dataclass
class Body(Part):
    """A figure beside the list of its parts. A body of another shape gets the list alone."""

    regions: Sequence[Region]

    def html(self, page: Page) -> Html:
        names = [region.name.lower() for region in self.regions]
        shapes = [
            tag("path", d=outline, data_harm=self.regions[names.index(name)].harm, data_region=name)
            for name, outline in _OUTLINES.items()
            if name in names
        ]
        human = set(names) <= set(_OUTLINES)
        drawing = tag("svg", shapes, viewBox="0 0 100 156", aria_hidden="true") if human else None
        items = (
            tag(
                "li",
                region.control.html(page)
                if region.control
                else [tag("b", region.name), " ", tag("small", region.note)],
                data_harm=region.harm,
                data_region=region.name.lower(),
            )
            for region in self.regions
        )
        return tag("div.rb-body", drawing, tag("ul", items))

    def text(self) -> str:
        return ", ".join(f"{region.name}: {region.note}" for region in self.regions if region.note)
