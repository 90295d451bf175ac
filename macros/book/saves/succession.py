"""Finds what has become of each published save. Where it cannot tell, it says what to write."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from macros.book.published import Record
from macros.book.saves.placed import Placed, Save
from macros.problems import Problem
from rules_engine.errors import quoted

# The saves that show each sign of being one on record, such as ("file", "hero.yml").
_Signs = dict[tuple[str, str], list[Save]]


def hand_down(
    records: Sequence[Record], saves: Sequence[Save], is_private: Callable[[str], bool]
) -> list[Record]:
    """Give each record to the save that carries it on, and list those that have none."""
    signs: _Signs = defaultdict(list)
    for save in saves:
        known = {("name", save.name), *(("formerly", name) for name in save.formerly)}
        known |= {("was", path) for sheet in save.sheets for path in sheet.was}
        for sign in known | {("file", sheet.path) for sheet in save.sheets}:
            signs[sign].append(save)
    unclaimed = []
    for record in records:
        for heir in (heirs := _heirs(record, signs)):
            heir.records.append(record)
        unclaimed += [] if heirs else [record]
    new = [save for save in saves if not save.records]
    gone = [record for record in unclaimed if not is_private(record.at[-1])]
    pairs = [(record, save) for record in gone for save in new if _is_alike(record, save)]
    for record, save in pairs:
        if sum(other is record or heir is save for other, heir in pairs) == 1:
            save.records.append(record)
            unclaimed.remove(record)
    return unclaimed


def lost_save(record: Record, saves: Sequence[Save], listing: str) -> Problem:
    """The fault of a published save that nothing carries on, at its likeliest heir."""
    what = f"The published sheet {record.files[0]}" if record.files else ""
    what = what or f"The published tracker at {record.at[-1]}"
    gone = f"{what} is gone, and readers' saves of it would be hidden."
    on_purpose = f"If it was removed on purpose, delete line {record.line} of {listing}."
    new = [save for save in saves if not save.records and save.kind == record.kind]
    if not new:
        advice = "Restore it."
        if record.save == record.kind:
            own = record.kind.partition(".")[2]
            advice = f'Restore it. If it has a new id, give its class `save = "{own}"`.'
        return Problem(listing, record.line, f"{gone} {advice} {on_purpose}")
    if record.files:
        sheet = _best_fit(record, new).sheets[0]
        was = _as_yaml([*sheet.was, record.files[0]])
        advice = f"If this is that sheet, write `was: {was}` at the top of this file."
        return Problem(*sheet.top, f"{gone} {advice} {on_purpose}")
    heir = max((each for save in new for each in save.placed), key=lambda e: _nearness(record, e))
    if (given := record.save.removeprefix(f"{record.kind}.")) and "." not in given:
        advice = f'If this is the same one, give it `save="{given}"`.'
    else:
        redirect = f'"{record.at[-1]}": "{heir.address}"'
        advice = f"If this is the same one, put `{redirect}` under `redirects` in mkdocs.yml."
    return Problem(*heir.place, f"{gone} {advice} {on_purpose}")


def lost_fields(save: Save) -> Iterator[Problem]:
    """Each published field that a save's sheets no longer account for."""
    if not (sheets := save.sheets):
        return
    # Of sheets that shared a save and have parted, none answers for the others' fields.
    paths = {path for sheet in sheets for path in (sheet.path, *sheet.was)}
    published = {key for record in save.records for key in record.fields_of(paths)}
    new = {
        key: sheet
        for sheet in sheets
        for key, was in sheet.fields.items()
        if key not in sheet.formulas and published.isdisjoint([key, *was])
    }
    lost = sorted(published - save.accounted_for)
    # A row's fields go with their rows.
    gone_rows = {*lost, *(key for sheet in sheets for key in sheet.removed)}
    for key in (key for key in lost if key.rpartition(".")[0] not in gone_rows):
        gone = f"The published field {quoted(key)} is gone, and readers have values in it."
        heirs = get_close_matches(key, new, 1, cutoff=0)
        # A field that has been renamed twice must keep its first name too.
        heirs = heirs or [k for k, was in sheets[0].fields.items() if was][:1]
        sheet = new.get(heirs[0], sheets[0]) if heirs else sheets[0]
        removed = f"`removed: [{', '.join([*sheet.removed, key])}]`"
        on_purpose = f"If it was removed on purpose, write {removed} at the top of this file."
        if heirs:
            was = _as_yaml([*sheet.fields[heirs[0]], key])
            advice = f"If it is now {quoted(heirs[0])}, give that field `was: {was}`."
            yield Problem(*sheet.places[heirs[0]], f"{gone} {advice} {on_purpose}")
        else:
            advice = f"If it has a new name, give that field `was: {key}`."
            yield Problem(*sheet.top, f"{gone} {advice} {on_purpose}")


def _heirs(record: Record, signs: _Signs) -> list[Save]:
    """The saves that say they are this one. Trackers that once shared it may have parted."""
    if named := signs.get(("name", record.save)):
        return named
    by_file = (signs.get(("was", path)) or signs.get(("file", path), []) for path in record.files)
    if heirs := {save.name: save for saves in by_file for save in saves}:
        return list(heirs.values())
    former = signs.get(("formerly", record.save), [])
    return [_best_fit(record, former)] if former and record.files else former


def _is_alike(record: Record, save: Save) -> bool:
    """Whether a new save is in the place of one that has gone, or is a sheet with its fields."""
    is_in_place = not save.addresses.isdisjoint(record.at)
    if save.kind != record.kind or not record.files:
        return save.kind == record.kind and is_in_place
    published = record.fields_of(())
    has_no_others = all(
        key in sheet.formulas or not published.isdisjoint([key, *was])
        for sheet in save.sheets
        for key, was in sheet.fields.items()
    )
    return published <= save.accounted_for and (is_in_place or has_no_others)


def _best_fit(record: Record, saves: Sequence[Save]) -> Save:
    return max(saves, key=lambda save: len(save.accounted_for & record.fields_of(())))


def _nearness(record: Record, placed: Placed) -> tuple[bool, float]:
    page, _, anchor = record.at[-1].partition("#")
    is_near = placed.address.startswith(f"{page}#") or placed.anchor == anchor
    return is_near, SequenceMatcher(None, record.at[-1], placed.address).ratio()


def _as_yaml(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"[{', '.join(names)}]"
