"""The result of a roll on a table, with the links and emphasis that its author gave it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.language import Wording, tr
from rules_engine.tables.rich_text import Piece, html_of, text_of
from rules_engine.tables.rolling import Drawn, Found, Led
from rules_engine.tables.wording import filled_in
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.views import Faces, Note, Verdict, View
from rules_engine.views.markup import Content, Html, tag
from rules_engine.views.part import Page

# A result of more letters than this is a paragraph to read, and no headline.
HEADLINE = 48
NOTHING = Wording("Nothing")
# Translators: The answer to a row such as “20% chance of a trap”.
MISSED = Wording("Not this time")


@dataclass
class Entry(Verdict):
    """What came up, and what that led to. The page marks the printed cells of it."""

    drawn: Sequence[Drawn] = ()

    def html(self, page: Page) -> Html:
        is_parted = sum(1 for each in self.drawn for _ in each.chain()) > 1
        cells = [cell for each in self.drawn for cell in _cells(each, is_parted)]
        own = (e for each in self.drawn for e in each.chain() if e.asked.table is each.asked.table)
        marks = (
            f"{entry}{'' if each.asked.column is None else f':{each.asked.column}'}"
            for each in own
            for entry in each.entries
        )
        shown = Html(" ".join(cells)) if cells else self.headline
        return verdict_html(shown, self.detail, " ".join(marks))


def verdict_html(shown: str, totals: str, marks: str) -> Html:
    """What came up, the totals that gave it, and which printed cells to mark."""
    parts = tag("strong", shown), " ", tag("span", totals)
    return tag("p.rb-verdict.rb-rolled", parts, data_tone="plain", data_marks=marks)


def cell_html(
    name: str, pieces: Sequence[Piece], *after: Content, is_long: bool, leads: bool = False
) -> Html:
    """One cell that came up, under any name."""
    label = [tag("small", name), " "] if name else None
    return tag("span", label, html_of(pieces), after, data_long=is_long, data_leads=leads)


def again_button(path: str, first: Sequence[Piece]) -> Html:
    """The button that rolls one part of a result again. It is named after the part's first cell."""
    label = tr("Roll again: {result}", result=text_of(first)[:40])
    return layout.button("", Press("go", values={"again": path}), "rb-again", aria_label=label)


def result_of(drawn: Sequence[Drawn], *notes: str) -> View:
    """Show some rolls on a table."""
    every = [each for first in drawn for each in first.chain()]
    nothing = str(NOTHING) if any(each.entries for each in drawn) else tr("No result")
    detail = ", ".join(total for each in every for total in each.totals)
    doubts = dict.fromkeys([*(doubt for each in every for doubt in each.doubts), *notes])
    faces = [face for each in every for face in each.faces]
    return [
        Entry(_said(drawn) or nothing, "plain", detail, drawn),
        *(Note(doubt, "warning") for doubt in doubts),
        Faces(faces) if faces else None,
    ]


def _said(drawn: Sequence[Drawn]) -> str:
    def said(cell: Found) -> str:
        own = f"{cell.name}: {text_of(cell.pieces)}" if cell.name else text_of(cell.pieces)
        after = [_said([each]) for led in cell.then for each in led.results]
        after += [str(MISSED) for led in cell.then if led.is_missed]
        if not after:
            return own
        return f"{own} → ({' · '.join(after)})" if after[1:] else f"{own} → {after[0]}"

    return " · ".join(said(cell) for each in drawn for cell in filled_in(each).found)


def _cells(drawn: Drawn, is_parted: bool, title: str = "") -> list[Html]:
    drawn = filled_in(drawn)
    again = again_button(drawn.path, drawn.found[0].pieces if drawn.found else ())
    return [
        cell_html(
            cell.name or title,
            cell.pieces,
            again if is_parted and cell is drawn.found[-1] else None,
            [_led(each, drawn) for each in cell.then],
            _offers(cell.then),
            is_long=len(text_of(cell.pieces)) > HEADLINE,
            leads=any(each.results or each.offer or each.is_missed for each in cell.then),
        )
        for cell in drawn.found
    ]


def _led(led: Led, drawn: Drawn) -> Content:
    shown = [
        _cells(each, True, led.title * (each.asked.table is not drawn.asked.table))
        for each in led.results
    ]
    shown += [[cell_html("", [str(MISSED)], is_long=False)]] * led.is_missed
    return [[" ", tag("span.rb-led", each)] for each in shown]


def _offers(then: Sequence[Led]) -> Content:
    buttons = [
        layout.press_button(
            tr("Roll on {table}", table=each.lead.words or each.title), "go", again=each.offer
        )
        for each in then
        if each.offer
    ]
    return [" ", tag("span.rb-offers", buttons)] if buttons else None
