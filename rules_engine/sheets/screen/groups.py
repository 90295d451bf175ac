"""Draws a group of fields under its heading, which says once what their chances mean."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules_engine.language import tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.marks import DotsField
from rules_engine.sheets.kinds.numbers import CheckField, FormulaField
from rules_engine.sheets.model import Group
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import cells, items, marks
from rules_engine.sheets.screen.chances import Legend
from rules_engine.sheets.screen.figures import in_a_row
from rules_engine.sheets.screen.origins import has_help
from rules_engine.sheets.screen.scene import ABOUT, Scene, Tap
from rules_engine.views.markup import Content, Html, tag
from rules_engine.words import slug

# More stats than this in one group are lines, and so are those with a longer word in a label.
_FEW_TILES, _LONGEST_ON_TILE = 12, 13
# So many tiles stand in one row, since rows of three would leave a gap.
_ACROSS = (4, 5)


def group_html(scene: Scene, reading: Reading, group: Group) -> Iterator[Html]:
    """A group's cells and lists. A list has a heading of its own, unless it is the whole group."""
    fields, title = reading.sheet.fields, group.title
    lists = [key for key in group.keys if isinstance(fields.get(key), ListField)]
    for key, run in groupby(group.keys, lambda key: key in lists and key):
        if not key:
            yield _cells(scene, reading, [*run], title)
        elif not group.title or len(group.keys) == 1:
            yield _list(scene, reading, fields[key], title)
        elif title and len(lists) == 1:
            yield _list(scene, reading, fields[key], title, is_named=True)
        else:
            head = group_head(title) if title else None
            yield tag("div.rb-inner", head, _list(scene, reading, fields[key]))
        title = ""


def first_heading(reading: Reading, group: Group) -> str:
    """The heading that a group starts with, if it has one."""
    first = reading.sheet.fields.get("".join(group.keys[:1]))
    return group.title or (first.label if isinstance(first, ListField) else "")


def vitals_html(scene: Scene, reading: Reading) -> Html:
    """The vitals, which have no heading."""
    keys, fields = scene.layout.vitals, reading.sheet.fields
    lists = [key for key in keys if isinstance(fields.get(key), ListField)]
    tiles = (_vital(scene, reading, key) for key in keys if key not in lists)
    return tag("div.rb-vitals", tiles, (_list(scene, reading, fields[key]) for key in lists))


def _vital(scene: Scene, reading: Reading, key: str) -> Html:
    """It has no room to say what a chance is of, unless that takes several figures."""
    legend = _legend(scene.tap(each, reading) for each in scene.deeds_at(reading, key))
    return _cell(scene, reading, key, legend if len(legend) == 1 else (), is_tile=True)


def _cells(scene: Scene, reading: Reading, keys: Sequence[str], title: str) -> Html:
    fields = [reading.sheet.fields[key] for key in keys if key in reading.sheet.fields]
    taps = (scene.tap(deed, reading) for key in keys for deed in scene.deeds_at(reading, key))
    legend = _legend(taps, fewest=2)
    helped = [each for each in fields if has_help(reading, each)]
    # With no heading to stand in, it is there only for those whose own tap does something else.
    is_needed = title or legend or any(_hides_help(scene, reading, each) for each in helped)
    helper = help_button([each.key for each in helped], title) if is_needed else None
    is_tile = _are_tiles(reading, fields)
    drawn = [_cell(scene, reading, key, legend, is_tile=is_tile) for key in keys]
    head = group_head(title, legend, helper) if title or legend or helper else None
    if head and not is_tile and _is_led(reading, keys, title):
        drawn, head = [head, *drawn], None
    across = is_tile and len(keys) in _ACROSS
    cells_of = tag("div.rb-cells-of", drawn, data_across=across, data_steady=True)
    return tag("div.rb-group", head, cells_of)


def _is_led(reading: Reading, keys: Sequence[str], title: str) -> bool:
    """Whether a group is named after a number that sums up the rest, and stands beside the name."""
    first = reading.sheet.fields.get(keys[0])
    is_sum = isinstance(first, FormulaField) and len(keys) > 1
    return is_sum and slug(keys[0]) == slug(title)


def _hides_help(scene: Scene, reading: Reading, field: Field) -> bool:
    return bool(scene.deed_of(field)) or (field.in_play and not cells.has_panel(field))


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


def _list(
    scene: Scene, reading: Reading, field: Field, title: str = "", *, is_named: bool = False
) -> Html:
    """Under a group's `title`, it says its own label too if it `is_named`."""
    assert isinstance(field, ListField)
    rows = reading.rows(field) if field.parts else ()
    legend = _legend(filter(None, (items.main_tap(scene, row, field) for row in rows)))
    head = group_head(
        [title, " ", tag("small", field.label)]
        if is_named and field.label != title
        else title or field.label,
        legend,
        tag("small", field.summary(reading)) if field.most else None,
        help_button([field.key] * has_help(reading, field), field.label),
        items.adder(field) if field.in_play else None,
    )
    return tag("div.rb-group", head, items.lines(scene, reading, field, legend))


def _legend(taps: Iterable[Tap], fewest: int = 1) -> Legend:
    """The one that most of some rolls have, if that is enough of them."""
    counts = Counter(each.chance.legend for each in taps if each.chance.legend)
    return next((legend for legend, count in counts.most_common(1) if count >= fewest), ())


def group_head(title: Content, legend: Legend = (), *more: Html | None) -> Html:
    """A group's heading, with what its chances mean and anything `more` at its end."""
    says = tag("small", in_a_row(legend)) if legend else None
    return tag("div.rb-group-head", tag("b", title) if title else None, says, more)


def help_button(keys: Sequence[str], title: str) -> Html | None:
    """The button that shows some fields' hints and links."""
    label = tr("About {name}", name=title) if title else tr("About")
    # With no heading beside it, the sign alone would look lost.
    content = [None if title else [tag("small", label), " "], tag("span", "?")]
    button = marks.opener(content, opens(ABOUT, *keys), "rb-helper", aria_label=label)
    return button if keys else None
