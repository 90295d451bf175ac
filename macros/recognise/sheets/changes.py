"""Rewrites each change to a choice, a list or a check as the changes to numbers that it means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from macros.data.described import Described
from macros.recognise.sheets.written import Route, WrittenField
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.rosters import MAX_NAME
from rules_engine.sheets.field import TICKS, Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.numbers import CheckField
from rules_engine.sheets.kinds.words import ChoiceField, TextField
from rules_engine.words import slug

_NOTHING = ("", "none", "0")
_CHANGERS = ("rolls", "buttons", "when")
_ALL = "all "
# A hyphen with no space before it is a part of a name.
_SIGN = re.compile(r"(\+|(?:^| )[-−])")

_Fields = Mapping[str, Field]
_Changes = dict[str, Any]


def spell_out_changes(file: Described, written: Sequence[WrittenField], fields: _Fields) -> None:
    """Rewrite every `set` and `each` in a sheet's file, before any is read."""
    in_rows = {key: part for each in fields.values() for key, part in each.parts.items()}
    found = [*_changes_in({key: file.data.get(key) for key in _CHANGERS}, (), fields)]
    # One of the sheet's rules may be for its rows, whose names then come first.
    found += _changes_in(file.data.get("rules"), ("rules",), {**fields, **in_rows})
    for each in (each for each in written if "rows" in each.given):
        deeds = {key: each.given.get(key) for key in _CHANGERS}
        found += _changes_in(deeds, each.route, {**fields, **fields[each.key].parts})
    # Rows that are `like` others have the very same changes, so all are read before any is altered.
    spelt = [(sets, _spelt_out(file, sets, route, scope)) for sets, route, scope in found]
    for sets, new in spelt:
        sets.clear()
        sets.update(new)


def _changes_in(
    data: Any, route: Route, scope: _Fields
) -> Iterator[tuple[_Changes, Route, _Fields]]:
    for key, each in data.items() if isinstance(data, dict) else ():
        # The second key of a route is the author's own name for a roll or a condition.
        keyword = key.lower() if route[1:] and isinstance(each, dict) else ""
        if keyword == "set":
            yield each, (*route, key), scope
        elif keyword == "each":
            for name in (name for name in each if name.lower() in scope):
                yield each[name], (*route, key, name), {**scope, **scope[name.lower()].parts}
        else:
            yield from _changes_in(each, (*route, key), scope)


def _spelt_out(file: Described, sets: _Changes, route: Route, scope: _Fields) -> _Changes:
    spelt: _Changes = {}
    for name, text in sets.items():
        field, text = scope.get(name.lower()), "" if text == [] else text
        try:
            numbers = _as_numbers(field, text) if field and isinstance(text, str) else None
        except RulesError as error:
            raise file.error((*route, name), str(error)) from error
        # What the author says of one option by its own name comes before all else.
        spelt |= {name: text} if numbers is None else numbers | spelt
    return spelt


def _as_numbers(field: Field, text: str) -> _Changes | None:
    if isinstance(field, CheckField) and text.lower() in TICKS:
        return {field.key: TICKS[text.lower()]}
    if isinstance(field, ChoiceField):
        is_cleared = field.is_optional and text.lower() in _NOTHING and text not in field.options
        return {field.place_name: field.name_for("" if is_cleared else _option(field, text))}
    if isinstance(field, ChoicesField):
        return _of_choices(field, text)
    require(not isinstance(field, TextField), f"Only a player can write in {quoted(field.key)}.")
    return _of_list(field, text) if isinstance(field, ListField) else None


def _of_choices(field: ChoicesField, text: str) -> _Changes:
    if text.lower() in _NOTHING:
        return dict.fromkeys(field.saved, "0")
    advice = f"Write {field.key} + Name to turn one on, {field.key} - Name, or none for all off."
    terms = _terms(field, text, advice)
    return {field.name_of(_option(field, words)): str(int(adds)) for adds, words in terms}


def _of_list(field: ListField, text: str) -> _Changes:
    key, changes = field.key, dict[str, str]()
    advice = f"Write {key} + Name to add an item, {key} - Name to take one, or {key} - all Name."
    for adds, words in _terms(field, text, advice):
        is_all = not adds and words.lower().startswith(_ALL)
        item = words[len(_ALL) :].strip() if is_all else words
        says = f"{quoted(item)} must be an item's name, of at most {MAX_NAME} letters."
        require(any(map(str.isalpha, item)) and len(item) <= MAX_NAME, says)
        name = field.name_for(item)
        changes[name] = "0" if is_all else f"{changes.get(name, name)} {'+' if adds else '-'} 1"
    return changes


def _terms(field: Field, text: str, advice: str) -> list[tuple[bool, str]]:
    """Each of the words in `pack + Rope - Torch`, and whether it is added."""
    first, *rest = (each.strip() for each in _SIGN.split(text))
    require(rest and first.lower() in (field.key, ""), advice)
    return [(sign == "+", words) for sign, words in zip(rest[::2], rest[1::2], strict=True)]


def _option(field: ChoiceField | ChoicesField, text: str) -> str:
    for option in (each for each in field.options if slug(each) == slug(text)):
        return option
    raise unknown("option", text, field.options)
