"""Draws the `statblock` fences of a note, with its own tool's Markdown in their values."""

import re
from collections.abc import Iterable, Sequence

from macros.book.page import BookPage
from macros.data.files import DataFiles
from macros.data.statblocks.lines import Creature, Line
from macros.data.statblocks.traits import Trait
from macros.draw.stat_blocks import Drawn, Layout, draw, layout_for
from macros.html.tree import Element, made, mend, parse
from macros.manuscript.creatures import Creatures, fences_in
from macros.manuscript.note import Note
from macros.markdown.dialects.dialect import Dialect
from macros.markdown.dialects.marks import LINE
from macros.markdown.dialects.tokens import Reading
from rules_engine import RulesError
from rules_engine.tools import StatBlock
from rules_engine.views.markup import Html, join, tag
from rules_engine.words import slug

# Most values have nothing that a parser would change.
_MARKUP = re.compile(r"[\n*_`\[<&\\~=#$@]|://|www\.")
_BLOCKS = re.compile(r"\n\s*(?:\n|[-*>|]|\d+\.)")


def draw_fences(
    root: Element,
    note: Note,
    page: BookPage,
    creatures: Creatures,
    dialect: Dialect,
    data: DataFiles,
) -> None:
    """Put a stat block in each fence's place. Its links are still as they were written."""
    for code in fences_in(root):
        fields, faults = creatures.shown_by(code, note)
        line, writer = int(code.attrs.get(LINE, 1)), _Writer(dialect, Reading(note.file, note.meta))
        for at, says, level in faults:
            page.diagnostics.report(line + at, f"In this stat block: {says}", level)
        try:
            block = writer.block(Creature(fields), page, layout_for(data, page.folder, ""))
        except RulesError as error:
            page.diagnostics.report(line, str(error))
            continue
        for _, says, level in writer.reading.remarks:
            page.diagnostics.report(line, says, level)
        for each in block.descendants():
            if LINE in each.attrs:
                each.rewrite({**each.attrs, LINE: str(line)})
        # The fence's block id stays, for links and embeds.
        frame = made(tag("div.rb-creature", id=code.attrs.get("id"))).fill(block.children)
        frame.made = True
        (code.parent if code.parent and code.parent.tag == "pre" else code).replace(frame)


class _Writer:
    """Writes the HTML of one fence."""

    def __init__(self, dialect: Dialect, reading: Reading) -> None:
        self._dialect, self.reading = dialect, reading

    def block(self, creature: Creature, page: BookPage, template: Layout) -> Element:
        name = parse(self._prose(creature.name)).text
        stats: dict[str, str] = {}
        for line in creature.lines:
            # Labels may repeat, or be empty, where a template's keys may not.
            label = line.label
            while label in stats:
                label += " "
            stats[label] = Drawn.of(line.text, self._value(line))
        kind = Drawn.of(creature.kind, self._prose(creature.kind))
        picture = Drawn.of(creature.image, self._picture(creature.image))
        # The ending leaves every anchor that the page had as it was.
        anchor = f"{slug(name)}-stat-block".lstrip("-")
        return parse(draw(StatBlock(name, kind, stats, picture), page, template, anchor))

    def _value(self, line: Line) -> Html:
        if line.among:
            return tag("span", self._prose(line.text), data_among=line.among)
        return join(self._prose(line.text), self._listed(line.traits))

    def _listed(self, traits: Sequence[Trait]) -> Html | None:
        return tag("ul.rb-actions", self._items(traits)) if traits else None

    def _items(self, traits: Sequence[Trait]) -> Iterable[Html]:
        for name, text, parts in traits:
            # The styles add the stop, since “Natural 1.” would be read as a row of a table.
            needs_stop = bool(text) and (name[-1:].isalnum() or name.endswith((")", "+")))
            title = [tag("b", self._prose(name), data_stop=needs_stop), " "] if name else None
            yield tag("li", title, self._prose(text), self._listed(parts))

    def _picture(self, image: str) -> Html:
        name = image.removeprefix("!")
        if name and not name.startswith("["):
            name = f"[](<{name}>)" if "://" in name else f"[[{name}]]"
        return self._prose(f"!{name}" if name else "")

    def _prose(self, text: str) -> Html:
        if not _MARKUP.search(text):
            return join(text)
        parser = self._dialect.parser
        render = parser.render if _BLOCKS.search(text) else parser.renderInline
        root = parse(render(text, {"reading": self.reading}).strip())
        mend(root)
        return Html(str(root))
