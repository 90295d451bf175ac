"""Draws a character's vitals, their tabs and their sections, over the bar that rolls share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rules_engine.language import tr
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.marks import DotsField
from rules_engine.sheets.kinds.numbers import CheckField
from rules_engine.sheets.model import Group
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import items, marks
from rules_engine.sheets.screen.bar import BAR, input_for
from rules_engine.sheets.screen.cells import box_count, button_cell, cell
from rules_engine.sheets.screen.chances import Legend
from rules_engine.sheets.screen.figures import in_a_row
from rules_engine.sheets.screen.origins import has_help
from rules_engine.sheets.screen.scene import ABOUT, Scene
from rules_engine.tools.forms.choices import pills
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, join, tag
from rules_engine.words import decimal, percent

# The draft that has the place of the open tab.
TAB = "sheet-tab"
# More vitals than this scroll away with the page.
_FEW_VITALS = 6
# More stats than this in one group are lines, and not tiles.
_FEW_TILES, _LONGEST_ON_TILE = 12, 13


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
        lists = [key for key in keys if isinstance(self.fields.get(key), ListField)]
        cells = (self._cell(key, (), is_tile=True) for key in keys if key not in lists)
        vitals = tag("div.rb-vitals", cells, [self._list(key, "") for key in lists])
        titles = {place: each.title for place, each in self.tabs.items()}
        # Translators: The tabs of a character sheet.
        picker = pills("tab", tr("Sections"), titles, self.chosen)
        tabs = tag("form.rb-play-tabs", picker, data_form=TAB, data_local=True, autocomplete="off")
        is_pinned = len(keys) <= _FEW_VITALS and not lists and len(titles) > 1
        parts = [vitals if keys else None, tabs if len(titles) > 1 else None]
        return tag("div.rb-play-top", parts, data_pinned=is_pinned)

    def body(self) -> Html:
        """Every section. A narrow sheet shows only the chosen one."""
        drawn = (
            tag(
                "div.rb-section",
                tag("b.rb-section-title", each.title) if len(self.tabs) > 1 else None,
                map(self._group, each.groups),
                role="group",
                aria_label=each.title,
                data_tabs=place,
                data_away=place != self.chosen,
            )
            for place, each in self.tabs.items()
        )
        return tag("div.rb-sections", drawn)

    def bar(self) -> Html | None:
        """The shared inputs. A narrow sheet shows those that the rolls in view ask for."""
        scene, page = self.scene, self.scene.page
        asked = {
            place: self._asked([*scene.layout.vitals, *(k for g in each.groups for k in g.keys)])
            for place, each in self.tabs.items()
        }

        def shown(*names: str) -> dict[str, object]:
            places = [place for place, own in asked.items() if own & {*names}]
            return {"data_tabs": " ".join(places), "data_away": self.chosen not in places}

        typed, prefix = page.draft(BAR), f"{page.anchor}--{BAR}"
        inputs = [input_for(ask, typed, prefix, **shown(n)) for n, ask in scene.shared.items()]
        bar = tag("div.rb-shared", inputs, **shown(*scene.shared))
        return layout.form_tag(BAR, bar) if inputs else None

    def _asked(self, keys: Sequence[str]) -> set[str]:
        deeds = [deed for key in keys for deed in self._deeds(key)]
        return {name for deed in deeds for name in deed.asks.keys() - self.scene.own_asks(deed)}

    def _deeds(self, key: str) -> Sequence[SheetRule]:
        field = self.fields.get(key)
        deed = self.scene.deed_of(field) if field else self.scene.deeds[key]
        return [deed] if deed else self.scene.in_rows(key)

    def _group(self, group: Group) -> Iterator[Html]:
        """Its cells under its heading. A list has a heading of its own, unless it is the group."""
        title = group.title
        for key, run in groupby(group.keys, lambda key: key if self._is_list(key) else ""):
            if key and title and len(group.keys) > 1:
                yield tag("div.rb-group", _head(title))
            yield (
                self._list(key, title * (len(group.keys) == 1))
                if key
                else self._cells([*run], title)
            )
            title = ""

    def _is_list(self, key: str) -> bool:
        return isinstance(self.fields.get(key), ListField)

    def _cells(self, keys: Sequence[str], title: str) -> Html:
        scene, reading = self.scene, self.reading
        fields = [self.fields[key] for key in keys if key in self.fields]
        deeds = (deed for key in keys for deed in self._deeds(key))
        legend = _commonest([scene.tap(deed, reading).chance.legend for deed in deeds])
        is_tile = self._are_tiles(fields)
        cells = [self._cell(key, legend, is_tile=is_tile) for key in keys]
        helped = [each.key for each in fields if has_help(reading, each)]
        head = _head(title, legend, _help(helped, title)) if title or legend or helped else None
        # Five would leave a gap in rows of three, and so would four.
        across = len(fields) if is_tile and len(fields) in (4, 5) else None
        return tag(
            "div.rb-group",
            head,
            tag("div.rb-cells-of", cells, data_across=across, data_steady=True),
        )

    def _are_tiles(self, fields: Sequence[Field]) -> bool:
        """Whether a group is a few plain stats. Ratings and many small tracks are lines."""
        longest = max((len(word) for each in fields for word in each.label.split()), default=0)
        is_rated = any(
            isinstance(e, DotsField) or (isinstance(e, CheckField) and e.modifier) for e in fields
        )
        is_boxes = all(box_count(self.reading, each) for each in fields)
        return (
            len(fields) <= _FEW_TILES and longest <= _LONGEST_ON_TILE and not (is_rated or is_boxes)
        )

    def _cell(self, key: str, legend: Legend, *, is_tile: bool) -> Html:
        if field := self.fields.get(key):
            return cell(self.scene, self.reading, field, legend, is_tile=is_tile)
        return button_cell(self.scene.tap(self.scene.deeds[key], self.reading), legend)

    def _list(self, key: str, title: str) -> Html:
        scene, reading, field = self.scene, self.reading, self.fields[key]
        assert isinstance(field, ListField)
        rows = reading.rows(field) if field.parts else ()
        taps = filter(None, (items.main_tap(scene, row, field) for row in rows))
        legend = _commonest([each.chance.legend for each in taps])
        head = _head(
            title or field.label,
            legend,
            tag("small", field.summary(reading)) if field.most else None,
            _help([key] if has_help(reading, field) else [], field.label),
            items.adder(field) if reading.sheet.is_in_play(field) else None,
        )
        return tag("div.rb-group", head, items.lines(scene, reading, field, legend))


def _commonest(legends: Sequence[Legend]) -> Legend:
    return next((legend for legend, _ in Counter(filter(None, legends)).most_common(1)), ())


def _head(title: str, legend: Legend = (), *more: Html | None) -> Html:
    sign = percent(0, 0).replace(decimal(0), "").strip()
    says = tag("small", sign, " ", in_a_row(legend)) if legend else None
    return tag("div.rb-group-head", tag("b", title) if title else None, says, more)


def _help(keys: Sequence[str], title: str) -> Html:
    """The button that shows some fields' hints and links."""
    if not keys:
        return join()
    label = tr("About {name}", name=title) if title else tr("About")
    return marks.opener(tag("span", "?"), opens(ABOUT, *keys), "rb-helper", aria_label=label)
