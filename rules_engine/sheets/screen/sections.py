"""Draws a character's vitals, their tabs and their sections, over the bar that rolls share."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.language import tr
from rules_engine.rules.model import Ask
from rules_engine.sheets.by_value import ByValue
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.model import Section
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import marks
from rules_engine.sheets.screen.bar import BAR, AnyAsk, input_for, usual
from rules_engine.sheets.screen.groups import first_heading, group_html, vitals_html
from rules_engine.sheets.screen.scene import SETTING, Scene
from rules_engine.tools.forms.choices import pills
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, join, tag

# The draft that has the place of the open tab.
TAB = "sheet-tab"
# More vitals than this scroll away with the page.
_FEW_VITALS = 6
# More inputs than this must be made smaller, or the bar would take two lines of a phone.
_FEW_INPUTS = 2
# Most taps roll or open a panel, and leave the sections as they were.
_DRAWN = ByValue[Html](24)


class Sections:
    """One drawing of a character in play."""

    def __init__(self, scene: Scene, reading: Reading) -> None:
        self.scene, self.reading, self.fields = scene, reading, reading.sheet.fields
        self.tabs = {str(place): each for place, each in enumerate(scene.layout.sections)}
        chosen = scene.page.draft(TAB).get("tab", "")
        self.chosen = chosen if chosen in self.tabs else "0"

    def top(self) -> Html:
        """The vitals and the tabs."""
        keys = self.scene.layout.vitals
        lists = any(isinstance(self.fields.get(key), ListField) for key in keys)
        titles = {place: each.title for place, each in self.tabs.items()}
        # Translators: The tabs of a character sheet.
        picker = pills("tab", tr("Sections"), titles, self.chosen)
        tabs = tag("form.rb-play-tabs", picker, data_form=TAB, data_local=True, autocomplete="off")
        is_pinned = len(keys) <= _FEW_VITALS and not lists and len(titles) > 1
        parts = [self.vitals() if keys else None, tabs if len(titles) > 1 else None]
        return tag("div.rb-play-top", parts, data_pinned=is_pinned)

    def vitals(self) -> Html | None:
        """What stands over the tabs."""
        return vitals_html(self.scene, self.reading)

    def body(self) -> Html:
        """Every section. A narrow sheet shows only the chosen one."""
        drawn = (
            tag(
                "div.rb-section",
                tag("b.rb-section-title", each.title) if self._needs_title(each) else None,
                self.groups(place),
                role="group",
                aria_label=each.title,
                data_under=place,
                data_away=place != self.chosen,
            )
            for place, each in self.tabs.items()
        )
        return tag("div.rb-sections", drawn)

    def _needs_title(self, section: Section) -> bool:
        """A first heading that says the same stands for it."""
        firsts = [first_heading(self.reading, each) for each in section.groups[:1]]
        return len(self.tabs) > 1 and section.title not in firsts

    def groups(self, place: str) -> Html:
        """Those of one section."""
        scene, page, hero = self.scene, self.scene.page, self.reading.hero
        typed = tuple(page.draft(BAR).items())
        key = (
            page.session.tracker,
            place,
            hero.key,
            hero.entries,
            typed,
            page.real_dice,
            page.root,
        )
        groups = (group_html(scene, self.reading, each) for each in self.tabs[place].groups)
        return _DRAWN.get(key, lambda: join(groups))

    def bar(self) -> Html | None:
        """The shared inputs. A narrow sheet shows those that the rolls in view ask for."""
        scene = self.scene
        asked = {
            place: self._asked([*scene.layout.vitals, *(k for g in each.groups for k in g.keys)])
            for place, each in self.tabs.items()
        }

        def shown(*names: str) -> dict[str, object]:
            places = [place for place, own in asked.items() if own & {*names}]
            return {"data_under": " ".join(places), "data_away": self.chosen not in places}

        is_crowded = len(scene.shared) > _FEW_INPUTS
        inputs = [self._input(ask, is_crowded, **shown(name)) for name, ask in scene.shared.items()]
        bar = tag("div.rb-shared", inputs, data_crowded=is_crowded, **shown(*scene.shared))
        return layout.form_tag(BAR, bar) if inputs else None

    def _input(self, ask: AnyAsk, is_crowded: bool, **shown: object) -> Html:
        """In a crowded bar, a target to beat has no − and +, and is set on the pad."""
        page, typed = self.scene.page, self.scene.page.draft(BAR)
        if not (is_crowded and isinstance(ask, Ask) and ask.kind == "number" and ask.default):
            return input_for(ask, typed, f"{page.anchor}--{BAR}", **shown)
        text = typed.get(ask.name) or usual(ask)
        label = tag("span.rb-label", ask.label, aria_hidden="true")
        content = [tag("span.rb-unseen", ask.label), " ", text]
        button = marks.opener(content, opens(SETTING, ask.name), "rb-button")
        return tag(
            "div.rb-input",
            label,
            button,
            data_key=ask.name,
            data_changed=text != usual(ask),
            **shown,
        )

    def _asked(self, keys: Sequence[str]) -> set[str]:
        deeds = [deed for key in keys for deed in self.scene.deeds_at(self.reading, key)]
        return {name for deed in deeds for name in deed.asks.keys() - self.scene.own_asks(deed)}
