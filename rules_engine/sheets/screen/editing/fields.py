"""Draws the control that edits one field, with its label, its modifier and any fault."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from rules_engine.language import tr
from rules_engine.rules.quantity import as_typed
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import signed
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.marks import BoxesField, DotsField, ProgressField
from rules_engine.sheets.kinds.numbers import CheckField, NumberField
from rules_engine.sheets.kinds.words import ChoiceField, DiceField, LongTextField, TextField
from rules_engine.sheets.model import NAME
from rules_engine.sheets.places import opens
from rules_engine.sheets.random_character import stand_in_name
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import cells, marks
from rules_engine.sheets.screen.editing.picker import needs_picker, rule_link
from rules_engine.sheets.screen.editing.saving import SavingForm
from rules_engine.sheets.screen.figures import changed_mark, figure
from rules_engine.sheets.screen.scene import EDITOR, Scene
from rules_engine.tools import Action, Rename
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Content, Html, join, tag

# A line is one button, and marks stand beside their label. The rest are under theirs.
_Shape: TypeAlias = Literal["line", "marks", "number", "short", "long"]

# A rating of no more dots than this is one button, which goes through them in turn.
_FEW_DOTS = 2
_FEW_SWITCHES, _FEW_MARKS, _SHORT_OPTION = 6, 5, 14
_LETTERS_IN_A_LINE, _FEWEST_LINES, _MOST_LINES = 36, 3, 16


@dataclass
class Editor:
    """Edits the fields of a character, or of one of their rows.

    Attributes:
        is_roomy: Whether each field has its hint and its link under it.
        die: The button that rolls the field, if it has one.
        thrown: The dice that this rolls, or has rolled.
    """

    scene: Scene
    reading: Reading
    is_roomy: bool = False
    die: Html | None = None
    thrown: Html | None = None

    def name(self) -> Html:
        """The character's name."""
        hero = self.reading.hero
        is_unnamed = hero.name == stand_in_name(self.reading.sheet)
        return self.name_for(Rename(who=hero), "" if is_unnamed else hero.name)

    def name_for(self, rename: Action[Any, Any], saved: str) -> Html:
        """The name that an action changes."""
        form = SavingForm(self.scene.page, rename, NAME, saved, is_words=True)
        control = form.control(autocapitalize="words", enterkeyhint="done")
        return self.cell("long", NAME, tr("Name"), control, form=form)

    def field(self, field: Field) -> Html:
        """A field that is no list."""
        if isinstance(field, ChoicesField | ChoiceField) and needs_picker(field):
            return self._picked(field)
        if isinstance(field, ChoicesField):
            if len(field.options) > _FEW_SWITCHES and not self.is_roomy:
                return self._picked(field)
            return self._of(field, "long", cells.switches(self.scene, self.reading, field))
        if isinstance(field, ChoiceField):
            return self._menu(field)
        if isinstance(field, TextField):
            return self._words(field)
        if isinstance(field, CheckField):
            says = [field.label, " ", self._modifier(field)]
            return self._line(field, marks.switch(self.scene, self.reading, field, field.key, says))
        if isinstance(field, DotsField | BoxesField) and cells.box_count(self.reading, field):
            return self._marks(field)
        if isinstance(field, NumberField) and not self._fills_itself(field):
            return self._numbers(field)
        if cells.is_words(field):
            words = tag("span.rb-written", field.summary(self.reading) or "—")
            return self._of(field, "long", words)
        label = tag("span.rb-called", field.label)
        return self._line(field, tag("div.rb-face", label, " ", figure(self.reading, field)))

    def _fills_itself(self, field: Field) -> bool:
        """Whether it is a new character's track that starts at whatever its formula comes to."""
        is_given = field.default or field.rolled or field.within
        return bool(self.reading.hero.is_unfinished and field.most and not is_given)

    def _numbers(self, field: NumberField) -> Html:
        """A track with its own maximum has two. While a character is being made, those are one."""
        if self.reading.hero.is_unfinished and field.most_name in field.saved and not field.within:
            return self._number(field, field.most_name, field.label)
        return join(self._number(field, name) for name in field.saved)

    def _number(self, field: NumberField, name: str, label: str = "") -> Html:
        reading = self.reading
        action, saved = field.action(reading, name), as_typed(reading.own(name))
        form = SavingForm(self.scene.page, action, "value", saved, is_words=False)
        is_last, control = name == field.saved[-1], form.control(enterkeyhint="done")
        label = label or form.input.label
        after = [self._modifier(field) if is_last else None, changed_mark(reading, [name])]
        if field.most:
            after.insert(0, tag("small", "/", reading.figure(field.most_name)))
        if isinstance(field, ProgressField):
            control = join(control, tag("span.rb-ticks", marks.ticks(reading, field)))
        shape: _Shape = "long" if field.coins or isinstance(field, ProgressField) else "number"
        notes = self.help(field) if is_last else None
        return self.cell(shape, name, label, control, after=after, notes=notes, form=form)

    def _marks(self, field: DotsField | BoxesField) -> Html:
        scene, reading, style = self.scene, self.reading, cells.mark_style(field)
        count, now = cells.box_count(reading, field), reading.own(field.key)
        if isinstance(field, BoxesField) or count > _FEW_DOTS or self.die:
            shape: _Shape = "marks" if count + bool(self.die) <= _FEW_MARKS else "long"
            return self._of(field, shape, marks.boxes(scene, reading, field, count, style))
        press = scene.press(field.action(reading), value=str(now + 1 if now < count else field.low))
        label = tag("span.rb-called", field.label)
        content = [marks.pips(now, count, style), " ", label, " ", self._modifier(field)]
        return self._line(field, layout.button(content, press, "rb-face"))

    def _words(self, field: TextField) -> Html:
        saved = self.reading.text(field)
        form = SavingForm(
            self.scene.page, field.action(self.reading), "value", saved, is_words=True
        )
        if isinstance(field, DiceField):
            return self._of(field, "short", form.control(enterkeyhint="done"), form)
        attributes = form.attributes | {"autocapitalize": "sentences", "spellcheck": "true"}
        if isinstance(field, LongTextField):
            lines = sum(len(line) // _LETTERS_IN_A_LINE + 1 for line in form.text.split("\n"))
            rows = max(_FEWEST_LINES, min(lines + 1, _MOST_LINES))
            # A browser drops a line break that comes first in a text area.
            control = tag("textarea", "\n", form.text, rows=rows, **attributes)
        else:
            control = tag("input", type="text", value=form.text, enterkeyhint="done", **attributes)
        return self._of(field, "long", control, form)

    def _menu(self, field: ChoiceField) -> Html:
        action = field.action(self.reading)
        saved = action.inputs["value"].settled(self.reading.text(field), action)
        form = SavingForm(self.scene.page, action, "value", saved, is_words=False)
        is_short = max(map(len, field.options)) <= _SHORT_OPTION
        return self._of(field, "short" if is_short else "long", form.control(), form)

    def _picked(self, field: ChoiceField | ChoicesField) -> Html:
        reading = self.reading
        within = [field.within, reading.row.key] if reading.row else []
        chosen = field.summary(reading) or tag("small", tr("Choose…"))
        content = [tag("span.rb-unseen", field.label), " ", chosen]
        button = marks.opener(content, opens(EDITOR, *within, field.key), "rb-chooser")
        link = field.about(reading).link
        about = rule_link(self.scene.page, link, field.summary(reading)) if link else None
        return self._of(field, "long", join(button, about))

    def _modifier(self, field: Field) -> Html | None:
        if not field.modifier:
            return None
        name = field.modifier_name
        number = tag("b", signed(self.reading, name), changed_mark(self.reading, [name]))
        return tag("span.rb-figure-of", number)

    def help(self, field: Field) -> Content:
        """A field's hint and its link, with the note of any entry that it has chosen."""
        if not self.is_roomy:
            return None
        notes = filter(
            None, (field.hint, None if field.is_list else field.about(self.reading).note)
        )
        link = tag("a", tr("Read the rule"), href=self.scene.page.address(field.link))
        return [[tag("small", each) for each in notes], link if field.link else None]

    def _line(self, field: Field, control: Html) -> Html:
        return self.cell("line", field.key, "", control, notes=self.help(field))

    def _of(
        self, field: Field, shape: _Shape, control: Html, form: SavingForm | None = None
    ) -> Html:
        after, notes = self._modifier(field), self.help(field)
        return self.cell(
            shape, field.key, field.label, control, after=after, notes=notes, form=form
        )

    def cell(
        self,
        shape: _Shape,
        key: str,
        label: str,
        control: Html,
        *,
        after: Content = None,
        notes: Content = None,
        form: SavingForm | None = None,
    ) -> Html:
        """A control with all that goes round it. `after` follows its label."""
        called = tag("label", label, for_=form.id) if form else tag("span", label)
        problem = layout.problem_text(form.problem, form.text) if form and form.problem else None
        drawn = tag(
            "div.rb-field",
            tag("div.rb-edit-label", called, " ", after) if label else None,
            tag("div.rb-edit-control", control),
            self.die,
            self.thrown,
            tag("div.rb-edit-help", problem, notes, id=form and f"{form.id}-help"),
        )
        return tag("div.rb-edit", form.html(drawn) if form else drawn, data_as=shape, data_key=key)
