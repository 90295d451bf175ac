"""Finds the kind of each field that an author wrote, and has that kind read its settings."""

from typing import Any

from macros.recognise.listings.cells import units_in
from macros.recognise.sheets.written import WrittenField
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.rosters import MAX_NAME
from rules_engine.rules.amounts import Units
from rules_engine.sheets.field import Field, Settings
from rules_engine.sheets.kinds import KINDS
from rules_engine.sheets.kinds.rows import RowsField
from rules_engine.sheets.stock import StockFile
from rules_engine.words import sentence

_COINS = "coins"
FOR_ANY = ("type", "label", "was", "like", "hint", "link", "hidden", "in_play")


def kind_of(given: Settings) -> type[Field]:
    """A field's kind. Money is a number, or a formula if it has one."""
    if given.get("type") == _COINS:
        return KINDS["formula" if "formula" in given else "number"]
    implied = (kind for kind in KINDS.values() if kind.implied_by and kind.implied_by in given)
    usual = KINDS["choice" if "from" in given else "number"]
    return KINDS[given["type"]] if "type" in given else next(implied, usual)


def stray_settings(written: WrittenField) -> list[str]:
    """The settings that a field of its kind does not take. One in a row may name its `column`."""
    taken = (*FOR_ANY, *kind_of(written.given).settings, *(["column"] if written.within else []))
    return [each for each in written.given if each not in taken]


def own_units(given: Settings) -> list[str]:
    """The units that a number's own settings are written in."""
    texts = (str(given[each]) for each in ("default", "min", "max") if each in given)
    return units_in(texts) if kind_of(given).takes_rolls == "dice" else []


def read_field(written: WrittenField, stock: StockFile | None, coins: Units) -> Field:
    """A field, with all but its rows' fields and what its `roll` takes from tables."""
    given, kind = written.given, kind_of(written.given)
    require(not (written.within and kind.is_list), "A row cannot hold a list, or rows of its own.")
    label = given.get("label") or sentence(written.name.replace("_", " "))
    # The build advises a row's field by its whole name, such as attacks.damage.
    was = [each.lower().rpartition(".")[2] for each in as_list(given.get("was", []))]
    is_money = given.get("type") == _COINS or coins.keys() & set(own_units(given))
    field = kind(written.key, label, was, coins if is_money else {}, within=written.within)
    field.modifier, field.is_signed = str(given.get("modifier", "")), given.get("signed", False)
    field.hint, field.link = given.get("hint", ""), given.get("link", "")
    field.is_hidden = given.get("hidden", False)
    field.configure(given, stock, coins)
    return field


def is_in_play(field: Field, given: Settings, *, is_set: bool) -> bool:
    """Whether it changes in play. A tick box that a roll adds up, as for a skill, does not."""
    is_a_rating = field.kind == "check" and given.keys() & {"modifier", "rule", "dice"}
    is_usual = (field.is_played and not is_a_rating) or bool(field.coins) or is_set
    return bool(field.saved and given.get("in_play", is_usual))


def starting_rows(rows: RowsField, default: Any) -> dict[str, dict[str, str]]:
    """The cells of the rows that a new character has, from their names or from their values too."""
    written: Any = default if isinstance(default, dict) else dict.fromkeys(as_list(default), "")
    starting = {}
    for name, values in written.items():
        require(0 < len(name) <= MAX_NAME, f"A row needs a name of at most {MAX_NAME} letters.")
        says = f"Give the values of {quoted(name)} in braces, each after its field's name."
        require(not values or isinstance(values, dict), says)
        starting[name] = {
            key.lower(): _cell(rows, key, value) for key, value in dict(values).items()
        }
    return starting


def _cell(rows: RowsField, name: str, value: Any) -> str:
    saved = {key: part for part in rows.fields for key in part.saved}
    if (key := name.lower()) not in saved:
        raise unknown("field", name, saved)
    text = saved[key].as_saved(key, value) if isinstance(value, str) else None
    if text is None:
        raise RulesError(f"{quoted(name)} cannot be {quoted(value)}.")
    return text


def as_list(names: str | list[str]) -> list[str]:
    """One name or several."""
    return [names] if isinstance(names, str) else names
