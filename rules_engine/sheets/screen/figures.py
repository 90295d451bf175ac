"""Writes a field's value and a roll's chance as the playing screen shows them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rules_engine.language import tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import in_words
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.chances import Chance
from rules_engine.views.markup import Html, join, tag

# A longer chance goes under its label, and a much longer one needs a whole line.
_SHORT_CHANCE, _LONG_CHANCE = 7, 16


def figure(reading: Reading, field: Field) -> Html:
    """A field's number, large, with a track's maximum or a modifier's score beside it."""
    if field.most_name in field.names and field.is_number:
        large, small = reading.figure(field.key), f"/{reading.figure(field.most_name)}"
    elif field.modifier and field.kind == "number":
        large, small = in_words(reading, field), reading.figure(field.key)
    else:
        large, small = in_words(reading, field) or "—", ""
    return tag(
        "span.rb-figure-of",
        tag("b", large, changed_mark(reading, field.gives)),
        [" ", tag("small", small, data_score=bool(field.modifier))] if small else None,
    )


def changed_mark(reading: Reading, names: Iterable[str]) -> Html | None:
    """The mark on a value that an effect has changed."""
    if not any(reading.effects_on(name) for name in names):
        return None
    # Translators: Said of a number on a sheet that a condition or an item has altered.
    return tag("sup.rb-affected", "✦", role="img", aria_label=tr("changed"))


def chance_text(chance: Chance, legend: Sequence[str]) -> Html:
    """A chance, in bare figures only if its group's `legend` says what they mean."""
    is_bare = bool(chance.legend) and chance.legend == legend
    if not chance.named:
        return join()
    is_long = len("·".join(chance.figures) if is_bare else chance.named) > _SHORT_CHANCE
    is_long &= not (is_bare and len(chance.figures) == 2)
    shown = in_a_row(chance.figures, aria_hidden="true") if is_bare else chance.named
    spoken = tag("span.rb-unseen", chance.named) if is_bare else None
    is_wordy = not is_bare and len(chance.named) > _LONG_CHANCE
    return join(" ", tag("span.rb-stakes", shown, spoken, data_long=is_long, data_wordy=is_wordy))


def in_a_row(texts: Sequence[str], **attributes: object) -> Html:
    """Some figures, or their legend. Both run in the page's direction, whatever their script."""
    each = (tag("span", text) for text in texts)
    return tag("span.rb-series", each, data_pair=len(texts) == 2, **attributes)
