"""Works out what each entry of a source writes in the fields of a row that is picked from it."""

from collections.abc import Collection, Iterator, Mapping

from macros.recognise.listings.cells import mentions
from macros.recognise.listings.listing import Offer, key_of
from macros.recognise.sheets.stock.columns import Cells, some
from macros.recognise.sheets.stock.offered import Stock
from rules_engine import RulesError, quoted
from rules_engine.rules.amounts import Units
from rules_engine.sheets.dice_values import as_notation
from rules_engine.sheets.field import TICKS, Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.numbers import CheckField
from rules_engine.sheets.kinds.rows import RowsField
from rules_engine.sheets.kinds.words import ChoiceField, DiceField
from rules_engine.sheets.stock import is_blank
from rules_engine.tools.forms.inputs import MAX_TEXT
from rules_engine.words import slug

_UNTICKED = ("0", "✗", "✘", "☐")


def fill_rows(
    rows: RowsField, stock: Stock, headings: Mapping[str, str], names: Collection[str], coins: Units
) -> Iterator[str]:
    """Give each entry its cells, and say what could not be read.

    Args:
        headings: The one that fills each field, by its key.
        names: Those of the values that a row's dice can name.
    """
    entries, in_fields = stock.listing.entries, {name: list[str]() for name in stock.offers}
    for key, heading in headings.items():
        part, cells = rows.parts[key], Cells(heading, entries, coins)
        unfit: dict[str, None] = {}
        partly: dict[str, str] = {}
        for name, offer in stock.offers.items():
            if is_blank(text := offer.under(heading)):
                continue
            written, is_whole = _written(part, offer, cells, names)
            rows.stock[name].cells = {**rows.stock[name].cells, **(written or {})}
            if written is None:
                unfit[quoted(text)] = None
            elif is_whole:
                in_fields[name].append(heading)
            elif not isinstance(part, CheckField | ChoicesField):
                partly[text] = f"{quoted(text)} as {written[key]}"
        if partly:
            yield f"For {quoted(key)}, the sheet reads {some([*partly.values()])}."
        if unfit:
            yield f"{quoted(key)} cannot be {some([*unfit])}, so a row keeps its default there."
    for name, offer in stock.offers.items():
        rows.stock[name].note = stock.note(offer, in_fields[name])


def _written(
    part: Field, offer: Offer, cells: Cells, names: Collection[str]
) -> tuple[dict[str, str] | None, bool]:
    """What a cell is saved as, if it fits a field, and whether that is all that the cell says."""
    text = offer.under(cells.heading)
    if isinstance(part, CheckField):
        return {part.key: str(int(_is_ticked(part, text, cells.heading)))}, False
    if isinstance(part, ChoicesField):
        return {name: "1" for name, each in part.by_name.items() if mentions(text, each)}, False
    if isinstance(part, ChoiceField):
        option = next((each for each in part.options if slug(each) == slug(text)), None)
        return {part.key: option} if option else None, True
    if isinstance(part, DiceField):
        if _is_dice(text, names):
            return {part.key: text}, True
        return {part.key: dice} if (dice := cells.dice(offer)) else None, False
    if not part.is_number:
        return {part.key: text[:MAX_TEXT]}, True
    number = cells.number(offer)
    saved = {name: part.as_saved(name, str(number)) for name in part.saved}
    fitting = {name: each for name, each in saved.items() if each is not None}
    return fitting if part.key in fitting else None, cells.is_whole(offer)


def _is_ticked(box: Field, text: str, heading: str) -> bool:
    """A box's own column ticks it by any mark. Another, such as “Properties”, must name it."""
    if (plain := TICKS.get(text.lower(), text)) in ("1", *_UNTICKED):
        return plain == "1"
    is_own = key_of(heading) in (box.key, key_of(box.label)) or len(text) == 1
    return is_own or mentions(text, box.key) or mentions(text, box.label)


def _is_dice(text: str, names: Collection[str]) -> bool:
    try:
        return bool(as_notation(text, names, lambda _: 1))
    except RulesError:
        return False
