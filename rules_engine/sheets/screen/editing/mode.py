"""Draws a character in editing: the sheet's own tabs and sections, with Done at the thumb."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.language import tr
from rules_engine.sheets.arrangement import Arrangement
from rules_engine.sheets.model import NAME, Group, Section, Sheet
from rules_engine.sheets.places import goes
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.editing.fields import Editor
from rules_engine.sheets.screen.editing.glance import glance
from rules_engine.sheets.screen.editing.groups import edited_group, removal
from rules_engine.sheets.screen.scene import Scene
from rules_engine.sheets.screen.sections import Sections
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, join, tag


class EditedSections(Sections):
    """One drawing of a character in editing."""

    def __init__(self, scene: Scene, reading: Reading) -> None:
        super().__init__(replace(scene, layout=_for_editing(scene.layout, reading.sheet)), reading)

    def vitals(self) -> Html | None:
        """Those that are worked out stay in view, to show what each change does to them."""
        vitals = (self.fields[key] for key in self.scene.layout.vitals if key in self.fields)
        needs = self.reading.sheet.needs
        return glance(self.reading, [e for e in vitals if not e.saved or needs(e.most, e)])

    def groups(self, place: str) -> Html:
        """The section that has the name ends with the way to remove them."""
        section = self.tabs[place]
        is_first = section is self.scene.layout.sections[0]
        groups = map(self._group, section.groups)
        return join(groups, removal(self.scene, self.reading) if is_first else None)

    def _group(self, group: Group) -> Html:
        editor = Editor(self.scene, self.reading, is_roomy=NAME in group.keys)
        return join(edited_group(group, lambda key: editor))

    def bar(self) -> Html:
        # Translators: The mode of a character sheet in which its values are changed.
        says = [tag("b", tr("Editing")), " ", tag("small", tr("Each change is saved."))]
        done = layout.button(tr("Done"), goes("play"), "rb-button.rb-main", data_leaves=True)
        return tag("div.rb-mode-bar", tag("span", says), done)


def _for_editing(layout: Arrangement, sheet: Sheet) -> Arrangement:
    """Without rolls and buttons. The name goes first, with all else that is only over the tabs."""
    placed = {key for each in layout.sections for group in each.groups for key in group.keys}
    above = dict.fromkeys(k for k in (*layout.subtitle, *layout.vitals) if k not in placed)
    written = [key for key in above if key in sheet.fields and sheet.fields[key].saved]
    first, *rest = (
        Section(title, [Group(g.title, [k for k in g.keys if k in sheet.fields]) for g in groups])
        for title, groups in layout.sections
    )
    first = first._replace(groups=[Group("", [NAME, *written]), *first.groups])
    return layout._replace(sections=[first, *rest])
