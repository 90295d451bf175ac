"""Draws the panels that edit a field or a row, and that add to a list. They open in any mode."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.language import tr
from rules_engine.rosters import MAX_NAME, key_of
from rules_engine.sheets.characters import Item
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.lists import (
    SOMETHING_ELSE,
    DropItem,
    ListField,
    RenameItem,
    ResizeItem,
)
from rules_engine.sheets.kinds.words import ChoiceField
from rules_engine.sheets.places import CLOSES, PLACE, Drawn, Panel, opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.editing.fields import Editor
from rules_engine.sheets.screen.editing.leftovers import leftovers
from rules_engine.sheets.screen.editing.lists import mover, whose_item
from rules_engine.sheets.screen.editing.picker import SEARCH, picker, rule_link
from rules_engine.sheets.screen.editing.saving import SavingForm
from rules_engine.sheets.screen.scene import EDITOR, Scene
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.action_form import ActionForm
from rules_engine.tools.screens.request import Press
from rules_engine.views.markup import Content, Html, tag

# In the place of an item's key: one of the player's own is being added.
_OWN = "+"


def editor(scene: Scene, reading: Reading, field: Field, keys: Sequence[str]) -> Panel | None:
    """The panel for a field. For a list, `keys` may name an item, and then one of its fields."""
    if isinstance(field, ChoiceField | ChoicesField):
        return _choosing(scene, reading, field)
    if not isinstance(field, ListField):
        cell = Editor(scene, reading, is_roomy=True).field(field)
        return Panel(field.label, [Drawn(_cells(cell)), Drawn(_foot())], stays=True)
    if not keys or keys[0] == _OWN:
        return _adding(scene, reading, field, is_own=bool(keys))
    item = next((each for each in field.held(reading) if each.key == keys[0]), None)
    part = field.parts.get("".join(keys[1:]))
    if not (item and isinstance(part, ChoiceField | ChoicesField)):
        return _item(scene, reading, field, item) if item else None
    if scene.acted and isinstance(part, ChoiceField):
        return _turned_to(scene, reading, field, item.key)
    back = layout.button(tr("Back"), opens(EDITOR, field.key, item.key))
    return _choosing(scene, reading.of_row(field.key, item.key), part)._replace(beside=back)


def _adding(scene: Scene, reading: Reading, field: ListField, *, is_own: bool) -> Panel | None:
    """A row that has just been added has its event's id, and opens at once."""
    if scene.acted and field.parts:
        return _turned_to(scene, reading, field, scene.page.session.history.recent[-1].event.id)
    return (_own if is_own or not field.stock else _stock)(scene, reading, field)


def _turned_to(scene: Scene, reading: Reading, field: ListField, key: str) -> Panel | None:
    """An item's editor, in the place of the panel that was open."""
    scene.page.drafts[PLACE] |= opens(EDITOR, field.key, key).values
    return editor(scene, reading, field, [key])


def _choosing(scene: Scene, reading: Reading, field: ChoiceField | ChoicesField) -> Panel:
    page, is_several = scene.page, isinstance(field, ChoicesField)
    chosen = field.chosen(reading) if isinstance(field, ChoicesField) else [reading.text(field)]

    def press(option: str) -> Press:
        if isinstance(field, ChoiceField):
            return scene.press(field.action(reading), value=key_of(option))
        action = field.action(reading, field.name_of(option))
        return scene.press(action, value="off" if option in chosen else "on")

    # Translators: The button that leaves a choice unmade.
    clear = (
        layout.button(tr("Choose none"), press("")) if field.is_optional and any(chosen) else None
    )
    drawn = picker(page, field, field.options, press, chosen, clear)
    link = rule_link(page, field.link, field.label) if field.link else None
    return Panel(field.label, [Drawn(drawn)], stays=is_several, beside=link)


def _stock(scene: Scene, reading: Reading, field: ListField) -> Panel:
    add = field.actions[f"add-{field.key}"](who=reading.hero)
    own = layout.button(tr("Something else"), opens(EDITOR, field.key, _OWN))
    drawn = picker(
        scene.page, field, field.stock, lambda e: scene.press(add, item=key_of(e)), last=own
    )
    return Panel(tr("Add to {list}", list=field.label), [Drawn(drawn)])


def _own(scene: Scene, reading: Reading, field: ListField) -> Panel:
    """The form for an item that is in no source. Its name starts as whatever was searched for."""
    page, add = scene.page, field.actions[f"add-{field.key}"]
    other = {"item": key_of(SOMETHING_ELSE)} if field.stock else {}
    searched = page.draft(SEARCH).get("for", "").strip()[:MAX_NAME]
    form = ActionForm(add(who=reading.hero, **other), {"name": searched}, page)
    drawn = form.html(form.fields(form.assessed()[1]), layout.submit(add.verb))
    return Panel(tr("Add to {list}", list=field.label), [Drawn(tag("div.rb-adding", drawn))])


def _item(scene: Scene, reading: Reading, field: ListField, item: Item) -> Panel:
    """Its title is not the item's name, since a panel under a new title loses the focus."""
    page, given, stocked = scene.page, whose_item(reading, field, item), field.stocked(item)
    row = reading.of_row(field.key, item.key) if field.parts else None
    own = Editor(scene, row or reading, is_roomy=True)
    cells = [own.name_for(RenameItem(**given), item.name)]
    cells += [own.field(each) for each in field.parts.values() if not each.is_hidden]
    if field.most and not row and item.origin not in field.stock:
        size = SavingForm(page, ResizeItem(**given), "size", str(item.size), is_words=False)
        cells.append(own.cell("number", "size", size.input.label, size.control(), form=size))
    note = stocked.note or item.note
    remove = layout.button(tr("Remove"), scene.press(DropItem(**given)), data_tone="bad")
    parts = [
        Drawn(_cells(cells)),
        Drawn(tag("p.rb-note", note, data_tone="plain")) if note else None,
        leftovers(row) if row else None,
        Drawn(_foot(remove, mover(scene, reading, field, item))),
    ]
    link = stocked.link or field.link
    beside = rule_link(page, link, item.name) if link else None
    return Panel(field.label, parts, stays=True, beside=beside)


def _cells(cells: Content) -> Html:
    return tag("div.rb-edits", cells)


def _foot(*buttons: Content) -> Html:
    return tag("div.rb-panel-foot", buttons, layout.button(tr("Done"), CLOSES, "rb-button.rb-main"))
