"""Draws a group of fields under its heading, which says once what their chances mean."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules_engine.language import tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.marks import DotsField
from rules_engine.sheets.kinds.numbers import CheckField
from rules_engine.sheets.model import Group
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import cells, items, marks
from rules_engine.sheets.screen.chances import Legend
from rules_engine.sheets.screen.figures import in_a_row
from rules_engine.sheets.screen.origins import has_help
from rules_engine.sheets.screen.scene import ABOUT, Scene, Tap
from rules_engine.views.markup import Html, tag
from rules_engine.words import decimal, percent

# More stats than this in one group are lines, and so are those with a longer word in a label.
_FEW_TILES, _LONGEST_ON_TILE = 12, 13
# So many tiles stand in one row, since rows of three would leave a gap.
_ACROSS = (4, 5)


def group_html(scene: Scene, reading: Reading, group: Group) -> Iterator[Html]:
    """A group's cells and lists. A list has a heading of its own, unless it is the whole group."""
    fields, title = reading.sheet.fields, group.title
    runs = groupby(group.keys, lambda key: isinstance(fields.get(key), ListField) and key)
    for key, run in runs:
        if not key:
            yield _cells(scene, reading, [*run], title)
        elif len(group.keys) == 1 or not group.title:
            yield _list(scene, reading, fields[key], title)
        else:
            yield tag(
                "div.rb-inner",
                group_head(title) if title else None,
                _list(scene, reading, fields[key]),
            )
        title = ""


def vitals_html(scene: Scene, reading: Reading) -> Html:
    """The vitals, which have no heading."""
    keys, fields = scene.layout.vitals, reading.sheet.fields
    lists = [key for key in keys if isinstance(fields.get(key), ListField)]
    tiles = (_cell(scene, reading, key, (), is_tile=True) for key in keys if key not in lists)
    return tag("div.rb-vitals", tiles, (_list(scene, reading, fields[key]) for key in lists))


def _cells(scene: Scene, reading: Reading, keys: Sequence[str], title: str) -> Html:
    fields = [reading.sheet.fields[key] for key in keys if key in reading.sheet.fields]
    legend = _legend(
        scene.tap(deed, reading) for key in keys for deed in scene.deeds_at(reading, key)
    )
    is_tile = _are_tiles(reading, fields)
    drawn = [_cell(scene, reading, key, legend, is_tile=is_tile) for key in keys]
    helped = [each for each in fields if has_help(reading, each)]
    # With no heading to stand in, it is there only for those whose own tap does something else.
    is_needed = title or legend or any(_hides_help(scene, reading, each) for each in helped)
    helper = help_button([each.key for each in helped], title) if is_needed else None
    across = is_tile and len(keys) in _ACROSS
    return tag(
        "div.rb-group",
        group_head(title, legend, helper) if title or legend or helper else None,
        tag("div.rb-cells-of", drawn, data_across=across, data_steady=True),
    )


def _hides_help(scene: Scene, reading: Reading, field: Field) -> bool:
    return bool(scene.deed_of(field)) or (
        reading.sheet.is_in_play(field) and not cells.has_panel(field)
    )


def _are_tiles(reading: Reading, fields: Sequence[Field]) -> bool:
    """Whether a group is a few plain stats. Ratings, words and small tracks are better as lines."""

    def is_line(field: Field) -> bool:
        is_rated = isinstance(field, DotsField) or (
            isinstance(field, CheckField) and field.modifier
        )
        is_long = any(len(word) > _LONGEST_ON_TILE for word in field.label.split())
        return bool(is_rated or is_long or cells.is_words(field))

    are_boxes = all(cells.box_count(reading, each) for each in fields)
    return len(fields) <= _FEW_TILES and not are_boxes and not any(map(is_line, fields))


def _cell(scene: Scene, reading: Reading, key: str, legend: Legend, *, is_tile: bool) -> Html:
    if field := reading.sheet.fields.get(key):
        return cells.cell(scene, reading, field, legend, is_tile=is_tile)
    return cells.button_cell(scene.tap(scene.deeds[key], reading), legend)


def _list(scene: Scene, reading: Reading, field: Field, title: str = "") -> Html:
    assert isinstance(field, ListField)
    rows = reading.rows(field) if field.parts else ()
    legend = _legend(filter(None, (items.main_tap(scene, row, field) for row in rows)))
    head = group_head(
        title or field.label,
        legend,
        tag("small", field.summary(reading)) if field.most else None,
        help_button([field.key] * has_help(reading, field), field.label),
        items.adder(field) if reading.sheet.is_in_play(field) else None,
    )
    return tag("div.rb-group", head, items.lines(scene, reading, field, legend))


def _legend(taps: Iterable[Tap]) -> Legend:
    """The one that most of some rolls have."""
    counts = Counter(each.chance.legend for each in taps if each.chance.legend)
    return max(counts, key=counts.__getitem__, default=())


def group_head(title: str, legend: Legend = (), *more: Html | None) -> Html:
    """A group's heading, with what its chances mean and anything `more` at its end."""
    sign = percent(0, 0).replace(decimal(0), "").strip()
    says = tag("small", in_a_row([f"{sign} {legend[0]}", *legend[1:]])) if legend else None
    return tag("div.rb-group-head", tag("b", title) if title else None, says, more)


def help_button(keys: Sequence[str], title: str) -> Html | None:
    """The button that shows some fields' hints and links."""
    label = tr("About {name}", name=title) if title else tr("About")
    button = marks.opener(tag("span", "?"), opens(ABOUT, *keys), "rb-helper", aria_label=label)
    return button if keys else None
