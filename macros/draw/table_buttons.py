"""Draws each link that rolls a table as a button, whose result opens under it."""

from functools import partial

from macros.book.page import BookPage
from macros.draw.tools import Tools, tool_data
from macros.games.registry import BASICS
from macros.html.prose import prose_in
from macros.html.tree import Element, made
from macros.markdown.dialects.marks import LINE
from macros.problems import Level, Place
from macros.recognise.dice import OPT_OUT
from macros.recognise.tables.table_links import TableLink
from rules_engine import RulesError, quoted
from rules_engine.language import tr
from rules_engine.tables.from_afar import TableFromAfar
from rules_engine.views.markup import tag
from rules_engine.views.part import Page
from rules_engine.words import slug


def draw_table_buttons(root: Element, page: BookPage, tools: Tools) -> None:
    """Keep a place for each, since its table may be in a page that has not been read."""
    for element in prose_in(root, lambda each: each.has_class(OPT_OUT)):
        for each in element.elements:
            if link := TableLink.of(each.attrs):
                line = each.attrs.get(LINE)
                at = page.diagnostics.place(int(line)) if line else None
                draw = partial(_button, link, each.text, at, page, tools)
                anchor = page.claim(f"{slug(each.text)}-table-button".lstrip("-"))
                basics, top = tools.games.get(BASICS), page.diagnostics.place(1)
                each.replace(made(tools.later(page, basics, TableFromAfar.id, anchor, top, draw)))


def _button(
    link: TableLink, words: str, at: Place | None, page: BookPage, tools: Tools, view: Page
) -> str:
    """The button, or a plain link if it cannot roll. That is reported if it has a place."""
    index = tools.index.tables
    try:
        lead = index.lead_for(link, page.url)
    except RulesError as error:
        if at:
            says = f"The roll on {quoted(words)} is shown as a link. {error}"
            page.diagnostics.report(at, says, Level.WARNING)
        return tag("a", words, href=link.href)
    preset = {"title": words, "lead": lead.written(), "tables": index.shipped(page.url)}
    return tag(
        "button.rb-dice.rb-from-table",
        words,
        type="button",
        aria_label=tr("Roll on {table}", table=words),
        data_opens=view.anchor,
        **tool_data(tools.games.get(BASICS), TableFromAfar.id, preset, view),
    )
