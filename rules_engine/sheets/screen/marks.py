"""Draws what is marked in play: dots, boxes, progress, switches and a number's − and +."""

from __future__ import annotations

from rules_engine.language import run_on, tr, tr_as
from rules_engine.rules.amounts import Amount
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.marks import MAX_MARKS, ProgressField
from rules_engine.sheets.kinds.numbers import STEP
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.scene import PAD, Scene, address
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.views.markup import Content, Html, tag

# So many strokes draw a full box of progress.
_STROKES = 4


def pips(filled: Amount, count: Amount, style: str) -> Html:
    """A row of dots or boxes that is only looked at."""
    marks = (tag("i", data_on=n < filled) for n in range(min(int(max(count, filled)), MAX_MARKS)))
    return tag(f"span.rb-pips.{style}", marks, role="img", aria_label=f"{filled}/{count}")


def boxes(scene: Scene, reading: Reading, field: Field, count: Amount, style: str) -> Html:
    """A tap on a box fills the row up to there, and one on the last that is filled clears it."""
    now, action = reading.own(field.key), field.action(reading)
    marks = (
        layout.button(
            tag("i", data_on=n <= now),
            scene.press(action, value=str(n - (n == now))),
            "rb-pip",
            aria_label=f"{called(reading, field)} {n}",
            aria_pressed=str(n <= now).lower(),
        )
        for n in range(1, min(int(count), MAX_MARKS) + 1)
    )
    return tag(f"div.rb-pips.{style}", marks, data_steady=True, style=f"--count:{count}")


def stepper(scene: Scene, reading: Reading, field: Field, middle: Html) -> Html:
    """Something between a − and a +, each of which counts however fast it is tapped."""
    less, more = (
        layout.button(
            sign,
            scene.press(field.action(reading), **{STEP: by}),
            "rb-step",
            aria_label=run_on([called(reading, field), words], ": "),
            data_repeats=True,
        )
        for sign, by, words in (
            ("−", "-1", tr_as("number", "Less")),
            ("+", "1", tr_as("number", "More")),
        )
    )
    return tag("div.rb-stepping", less, middle, more)


def switch(scene: Scene, reading: Reading, field: Field, name: str, label: Content) -> Html:
    """A tick box, or one of several options."""
    is_on = bool(reading.own(name))
    press = scene.press(field.action(reading, name), value="off" if is_on else "on")
    content = [tag("i", data_on=is_on), tag("span", label)]
    return layout.button(content, press, "rb-switch", aria_pressed=str(is_on).lower())


def ticks(reading: Reading, field: ProgressField) -> list[Html]:
    """The boxes of a progress track, each with its strokes."""

    def box(place: int) -> Html:
        own = max(0, min(reading.own(field.ticks_name) - place * field.ticks, field.ticks))
        is_full = own == field.ticks
        strokes = _STROKES if is_full else min(own, _STROKES - 1)
        return tag("i", data_strokes=strokes or None)

    return [*map(box, range(field.boxes))]


def progress(scene: Scene, reading: Reading, field: ProgressField) -> Html:
    """Its boxes, which open the pad, and a button that marks one step."""
    drawn, says = ticks(reading, field), f"{called(reading, field)} {field.summary(reading)}"
    if not field.in_play:
        return tag("div.rb-progress", tag("span.rb-ticks", drawn, role="img", aria_label=says))
    step = scene.press(field.action(reading), **{STEP: str(reading.value(field.step_name))})
    track = opener(drawn, opens(PAD, address(reading, field.key)), "rb-ticks", aria_label=says)
    # Translators: The verb: to fill in some more of a progress track.
    return tag("div.rb-progress", track, layout.button(tr("Mark"), step))


def opener(content: Content, press: Press, style: str, **attributes: object) -> Html:
    """A button, which says so if it opens a panel."""
    popup = "dialog" if press.values.get("sheet") else None
    return layout.button(content, press, style, aria_haspopup=popup, **attributes)


def called(reading: Reading, field: Field) -> str:
    """A field's label, with its row's name if it is in one."""
    return f"{reading.row.name}, {field.label}" if reading.row and field.within else field.label
