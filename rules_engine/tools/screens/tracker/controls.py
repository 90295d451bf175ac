"""The buttons, forms, tabs and links that a tracker's view can hold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules_engine.language import english, run_on, tr
from rules_engine.tools.forms.choices import pills
from rules_engine.tools.forms.inputs import as_text
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.action_form import ActionForm
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.tracker_page import TrackerPage, press_for
from rules_engine.tools.state.saves import packed
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.tracker import Action
from rules_engine.views import Fold, Note, Part, Row, Tone, View
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page, as_html
from rules_engine.words import slug

_MOST_TABS = 7


@dataclass
class Button(Part):
    """Takes an action in one tap. With a reason in `barred`, it is disabled and says why."""

    label: str
    action: Action[Any, Any]
    detail: str = ""
    barred: str = ""
    tone: Tone = "plain"

    def html(self, page: Page) -> Html:
        assert isinstance(page, TrackerPage)
        detail, press = self.barred or self.detail, press_for(self.action, page)
        refusal = page.refused.pop(press.form, None)
        button = layout.button(
            [tag("span", self.label), [" ", tag("small", detail)] if detail else None],
            press,
            data_key=press.form,
            data_tone=None if self.tone == "plain" else self.tone,
            disabled=bool(self.barred),
        )
        return join(button, layout.problem_text(refusal) if refusal else None)


@dataclass
class Ask(Part):
    """A form for an action. Inputs given to the action are fixed, and `preset` starts the rest.

    It is sent by its "button", by any "change" to it, or only with "real dice". `real_dice` is
    the label of the fold for those.
    """

    action: Action[Any, Any]
    preset: Mapping[str, object] = field(default_factory=dict)
    sent_by: Literal["button", "change", "real dice"] = "button"
    real_dice: str = layout.REAL_DICE

    def html(self, page: Page) -> Html:
        assert isinstance(page, TrackerPage)
        is_instant = self.sent_by == "change"
        refusal = page.refused.get(key := press_for(self.action, page).form)
        if is_instant and refusal and not refusal.field:
            # With no button to press, whatever it shows is taken to be saved.
            page.drafts.pop(key, None)
        form = ActionForm(self.action, self.preset, page)
        odds, problems = form.assessed()
        fields, strays = form.fields(problems)
        faces = None
        if self.sent_by == "real dice":
            faces = form.faces_entry(problems)
        elif self.action.rolls and not page.is_board:
            entry = form.faces_entry(problems)
            faces = layout.real_dice(entry, problems, page.real_dice, self.real_dice)
        is_unsent = is_instant and form.draft and not (page.keeps_outcome or page.has_heard)
        return form.html(
            fields,
            tag("div.rb-odds", as_html(odds, page), data_key="odds") if odds else None,
            strays,
            layout.submit(self.action.verb) if self.sent_by == "button" or is_unsent else None,
            faces,
            instant=is_instant,
        )


@dataclass
class Tabs(Part):
    """Shows one of several views. It starts on `first`, and the choice is not saved."""

    label: str
    views: Mapping[str, View]
    key: str = ""
    first: str = ""

    def chosen(self, page: TrackerPage) -> str:
        chosen = page.draft(self._key(page)).get("tab", self.first)
        return chosen if chosen in self.views else next(iter(self.views), "")

    def _key(self, page: TrackerPage) -> str:
        return f"tabs-{slug(self.key or english(self.label))}{page.scope}"

    def html(self, page: Page) -> Html:
        assert isinstance(page, TrackerPage)
        key, chosen = self._key(page), self.chosen(page)
        labels = {english(each): each for each in self.views}
        if len(self.views) > _MOST_TABS:
            name = f"{page.anchor}--{key}"
            options = (
                tag("option", label, value=tab, selected=tab == chosen)
                for tab, label in labels.items()
            )
            control = tag("select", options, id=name, name="tab")
            picker = tag("div.rb-field", tag("label", self.label, for_=name), control)
        else:
            picker = pills("tab", self.label, labels, chosen)
        outer, page.scope = page.scope, f"{page.scope}-{slug(chosen)}"
        shown = as_html(self.views[chosen], page) if self.views else None
        page.scope = outer
        form = layout.form_tag(key, picker) if len(self.views) > 1 else None
        return tag("div.rb-tabbed", form, shown, data_key=key)


@dataclass
class LastResult(Part):
    """Marks where the result of the last action goes. Without one, it goes at the top.

    A result that is part of the state, and so outlasts a reload, is given as `parts`.
    """

    parts: View = ()

    def html(self, page: Page) -> Html:
        assert isinstance(page, TrackerPage)
        if self.parts:
            page.outcome, page.keeps_outcome = layout.result(self.parts, page), False
        page.has_outcome = True
        return page.take_outcome()


@dataclass
class Prompt(Part):
    """A note to a player. `on_one_device` is put first, unless they are at a live table."""

    says: str
    on_one_device: str = ""

    def html(self, page: Page) -> Html:
        is_live = isinstance(page, TrackerPage) and page.seat
        return (Note(self.says) if is_live else self.plain()).html(page)

    def plain(self) -> Part:
        return Note(run_on(filter(None, [self.on_one_device, self.says])))


@dataclass
class GameLink(Part):
    """Takes a game to the tracker at `page#anchor`. Books without that page omit it.

    It opens as a copy, unless that tracker's `joined` can add it to the reader's own.
    """

    label: str
    tracker: str
    save: Session[Any]

    def html(self, page: Page) -> Html:
        where, _, anchor = (page.rule_address(self.tracker) or "").partition("#")
        query = Link(anchor, game=packed(self.save, with_secrets=True), joins=True).address()
        if not where or not query:
            return join()
        return tag("div.rb-row", tag("a.rb-button", self.label, href=where + query))


@dataclass
class ToolLink(Part):
    """Fills in the inputs of the tool with this anchor, on the same page. The rest stay."""

    label: str
    anchor: str
    values: Mapping[str, object]

    def html(self, page: Page) -> Html:
        values = {name: as_text(value) for name, value in self.values.items()}
        link = Link(self.anchor, values, joins=True)
        return tag("button.rb-button", self.label, type="button", data_fills=link.address())


def removal(name: str, rename: Action[Any, Any], remove: Action[Any, Any]) -> View:
    """Two folds for the end of a sheet: one renames `name`, and the other removes them."""
    return [
        Fold(tr("Rename"), [Ask(rename, {"name": name})]),
        Fold(tr("Remove"), [Row([Button(tr("Remove {name}", name=name), remove, tone="bad")])]),
    ]


def character_sheets(
    sheets: Mapping[str, View], create: Action[Any, Any], advice: str = ""
) -> View:
    """A tab for each sheet, and the form for a new character, which is open until there is one."""
    form = [Note(advice) if advice else None, Ask(create)]
    return [Tabs(tr("Character"), sheets), Fold(tr("New character"), form, open=not sheets)]
