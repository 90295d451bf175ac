"""Gives every field, roll and button of a sheet its place, whether or not its author did."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rules_engine.language import run_on, tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.marks import ProgressField
from rules_engine.sheets.kinds.numbers import CheckField, TrackField
from rules_engine.sheets.kinds.words import TextField
from rules_engine.sheets.model import Deed, Group, Section, Sheet
from rules_engine.words import slug

_MOST_VITALS = 4
# A sheet with more fields and rolls than the first has tabs, and each of those has at most the
# second, which is under two screens of a phone. A list counts as several.
_NO_TABS, _ONE_TAB, _LIST = 32, 44, 8
# So many like fields in a row are a group, as six abilities are.
_RUN = 4
# More rolls than this have a tab of their own.
_FEW_ROLLS = 12
# Among no more fields than this, money stands with the stats.
_FEW_FIELDS = 12
# Two words that start with so many of the same letters are taken for one, as Str and Strength are.
_STEM = 3


class Arrangement(NamedTuple):
    """Where everything is on a sheet. Only hidden fields are left out.

    Attributes:
        taps: The key of the deed that a tap on a field rolls, by the field's key.
    """

    subtitle: Sequence[str]
    vitals: Sequence[str]
    sections: Sequence[Section]
    taps: Mapping[str, str]


def arranged(sheet: Sheet) -> Arrangement:
    """A sheet as its author laid it out, with a place for whatever they did not name."""
    deeds = [each for each in sheet.deeds if not each.within]
    taps = {each.of_field: each.key for each in deeds if each.of_field}
    named = {key for section in sheet.sections for group in section.groups for key in group.keys}
    named |= {*sheet.vitals, *sheet.subtitle}
    free = [each for each in deeds if not each.of_field and each.key not in named]
    shown = [each for each in sheet.fields.values() if not each.is_hidden]
    vitals = sheet.vitals
    if not sheet.sections:
        taps |= _plainly_theirs([each for each in shown if each.key not in taps], free, sheet)
        vitals = vitals or _vitals([each for each in shown if each.key not in named], sheet)
    fields = [each for each in shown if each.key not in {*named, *vitals}]
    groups = _sorted(fields, [each for each in free if each.key not in taps.values()], taps)
    if not sheet.sections:
        return Arrangement(sheet.subtitle, vitals, [*_tabs(groups, sheet)], taps)
    rest = [group for each in groups for group in each.groups]
    tabs = {each.title: each.groups for each in sheet.sections}
    tabs |= {tr("More"): [*tabs.get(tr("More"), ()), *rest]} if rest else {}
    return Arrangement(sheet.subtitle, vitals, [Section(*each) for each in tabs.items()], taps)


def _vitals(fields: Sequence[Field], sheet: Sheet) -> list[str]:
    """The tracks, or the first of many, with any short list that the author chose for the GM."""
    tracks = [each.key for each in fields if isinstance(each, TrackField)]
    tracks = tracks if len(tracks) <= _MOST_VITALS else tracks[:1]
    is_chosen = [*sheet.overview] != [e.key for e in sheet.fields.values() if e.in_overview]
    figures = [e.key for e in fields if e.key in sheet.overview and e.is_number | bool(e.formula)]
    both = [*dict.fromkeys([*tracks, *figures])]
    return both if is_chosen and len(both) <= _MOST_VITALS else tracks


def _plainly_theirs(fields: Sequence[Field], deeds: Sequence[Deed], sheet: Sheet) -> dict[str, str]:
    """Each roll that has a field's name, or that is its only roll and is called much the same."""
    stats = {each.key: each for each in fields if each.names and not _is_words_or_list(each)}
    uses = {
        each.key: _words([each.rule.get("dice"), [*each.fills.values()]]) & stats.keys()
        for each in deeds
        if not each.is_button
    }
    alone = Counter(key for used in uses.values() if len(used) == 1 for key in used)
    same, alike = dict[str, str](), dict[str, str]()
    for deed in (each for each in deeds if each.key in uses):
        for field in (stats[key] for key in sorted(uses[deed.key])):
            if slug(deed.name) in (slug(field.key), slug(field.label)):
                same[field.key] = deed.key
            elif len(uses[deed.key]) == alone[field.key] == 1 and _is_alike(deed.name, field.label):
                alike[field.key] = deed.key
    return alike | same


def _is_words_or_list(field: Field) -> bool:
    return field.is_list or isinstance(field, TextField)


def _words(data: object) -> set[str]:
    return {*re.findall(r"\w+", str(data).lower())}


def _is_alike(name: str, label: str) -> bool:
    return {word[:_STEM] for word in _words(label)} <= {word[:_STEM] for word in _words(name)}


def _sorted(
    fields: Sequence[Field], deeds: Sequence[Deed], taps: Mapping[str, str]
) -> list[Section]:
    """Some fields and deeds by their kinds, under the tabs that a long sheet has."""
    rolled, stats, state, gear, words = (list[str]() for _ in range(5))
    for each in fields:
        if each.key in taps and not each.is_list:
            rolled.append(each.key)
        elif each.coins and len(fields) <= _FEW_FIELDS:
            stats.append(each.key)
        elif each.is_list or each.coins:
            gear.append(each.key)
        elif isinstance(each, TextField):
            words.append(each.key)
        elif isinstance(each, TrackField | CheckField | ProgressField) or each.in_play:
            state.append(each.key)
        else:
            stats.append(each.key)
    rolls = [each.key for each in deeds if not each.is_button]
    buttons = [each.key for each in deeds if each.is_button]
    is_few = len(rolled) + len(rolls) <= _FEW_ROLLS
    runs = _runs([each for each in fields if each.key in stats])
    # Translators: This and the next four are tabs of a character sheet.
    first = tr("Stats")
    tabs = {
        first: [rolled, *runs, rolls] if is_few else runs,
        tr("Rolls"): [] if is_few else [rolled, rolls],
        tr("Status"): [state, buttons],
        tr("Gear"): [gear],
        tr("Details"): [words],
    }
    return [
        Section(title, [Group("", keys) for keys in groups if keys])
        for title, groups in tabs.items()
        if any(groups)
    ]


def _runs(fields: Sequence[Field]) -> list[list[str]]:
    """Some fields in their order, set apart wherever several are of one kind and end alike."""
    alike = groupby(fields, lambda each: (each.kind, each.key.partition("_")[2]))
    runs = ([each.key for each in run] for _, run in alike)
    parted = groupby(runs, lambda run: len(run) >= _RUN and run[0])
    return [[key for run in some for key in run] for _, some in parted]


def _tabs(sections: Sequence[Section], sheet: Sheet) -> Iterator[Section]:
    """One section if all fits in a tab. Otherwise each, with any that is too long cut in parts."""

    def size(key: str) -> int:
        field = sheet.fields.get(key)
        return _LIST if field and field.is_list else 1

    groups = [group for each in sections for group in each.groups]
    if sum(size(key) for group in groups for key in group.keys) <= _NO_TABS:
        yield Section(sheet.title, groups)
        return
    for title, own in sections:
        parts, room = [list[Group]()], _ONE_TAB
        for keys in (
            g.keys[n : n + _ONE_TAB] for g in own for n in range(0, len(g.keys), _ONE_TAB)
        ):
            if parts[-1] and sum(map(size, keys)) > room:
                parts, room = [*parts, []], _ONE_TAB
            parts[-1].append(Group("", keys))
            room -= sum(map(size, keys))
        for number, part in enumerate(parts, 1):
            yield Section(run_on([title, str(number)]) if number > 1 else title, part)
