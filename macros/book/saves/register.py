"""All the saves of one build. Pages add their trackers, and then the names are settled."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from macros.book.addresses import Addresses
from macros.book.published import Published, Record
from macros.book.saves.naming import clashes, saves_of, stem_name, usual_name
from macros.book.saves.placed import GENERATOR, Placed, Save
from macros.book.saves.succession import hand_down, lost_fields, lost_save
from macros.problems import Problem


class Register:
    """A book's saves. One at a private address is not lost, but waits to be published again."""

    def __init__(
        self, addresses: Addresses, published: Published, is_private: Callable[[str], bool]
    ) -> None:
        self._addresses, self._published, self._is_private = addresses, published, is_private
        self._placed: dict[str, Placed] = {}
        self._saves: dict[str, Save] = {}
        self._by_address: dict[str, Save] = {}
        self._by_any_name: dict[str, list[Save]] = {}
        self._lost: list[Record] = []

    def add(self, placed: Placed) -> None:
        """Take note of a tracker or a generator."""
        self._placed[placed.address] = placed

    def settle(self, *, is_partial: bool) -> None:
        """Name every save, once the pages are read. A quick rebuild reads only some of them."""
        # A macro may have run, and yet be in no page.
        shown = (e for _, e in sorted(self._placed.items()) if self._addresses.exists(e.address))
        saves = saves_of(list(shown), self._addresses)
        self._saves = {save.name: save for save in saves}
        self._by_address = {each.address: save for save in saves for each in save.placed}
        records = self._published.saves
        if is_partial:
            # Any other may be in a page that was not read.
            records = [each for each in records if each.save in self._saves]
        self._lost = hand_down(records, self._played, self._is_private)
        self._by_any_name = defaultdict(list)
        for save in saves:
            inherited = {name for each in save.records for name in (each.save, *each.formerly)}
            # What is under a name that sheets shared is given out by their fields. See `rivals`.
            stems = {stem_name(save.kind, sheet.path) for sheet in save.sheets} - {save.name}
            save.formerly = {
                name
                for name in save.formerly | inherited
                if (name in stems or name not in self._saves) and len(name.split()) == 1
            }
            for name in (save.name, *save.formerly):
                self._by_any_name[name].append(save)
            self._keep_addresses(save)

    def name(self, placed: Placed) -> str:
        """The name of a tracker's save, or of what a generator keeps."""
        save = self._save_of(placed)
        return save.name if save else usual_name(placed)

    def rivals(self, placed: Placed) -> list[list[str]]:
        """The keys of each other sheet whose characters may be under one of this one's names."""
        if not (save := self._save_of(placed)):
            return []
        others = (each for name in (save.name, *save.formerly) for each in self._by_any_name[name])
        keys = {s.path: s.keys for each in others if each is not save for s in each.sheets}
        return [keys[path] for path in sorted(keys)]

    def former_names(self, name: str) -> str:
        """The other names that a save has had, with spaces between them."""
        return " ".join(sorted(self._saves[name].formerly)) if name in self._saves else ""

    def clashes(self) -> Iterator[Problem]:
        """Each tracker that would share a save by accident."""
        return clashes(self._played)

    def losses(self) -> Iterator[Problem]:
        """Each published save or field that is gone."""
        for record in self._lost:
            if not self._is_private(record.at[-1]):
                yield lost_save(record, self._played, self._published.file)
        for save in self._played:
            yield from lost_fields(save)

    def records(self) -> list[Record]:
        """All that `rollbook publish` should have on record."""
        return [*map(_record, self._played), *self._lost]

    @property
    def _played(self) -> list[Save]:
        return [save for save in self._saves.values() if save.kind != GENERATOR]

    def _save_of(self, placed: Placed) -> Save | None:
        # A blog shows a post's tools again, at addresses that are not their own.
        same = (
            save
            for save in self._saves.values()
            if placed.sheet and any(each.path == placed.sheet.path for each in save.sheets)
        )
        return self._by_address.get(placed.address) or next(same, None)

    def _keep_addresses(self, save: Save) -> None:
        """Redirect the anchor that a tracker had, if it has a new one in the same page."""
        addresses = self._addresses
        for old in (address for record in save.records for address in record.at):
            if not (addresses.follow(old) or old in addresses.redirects or save.name == save.kind):
                page = addresses.follow(old.partition("#")[0])
                if new := [e.address for e in save.placed if e.address.startswith(f"{page}#")]:
                    addresses.redirect(old, new[0])


def _record(save: Save) -> Record:
    now = [each.address for each in save.placed]
    before = [address for record in save.records for address in record.at if address not in now]
    files = {
        sheet.path: sorted(set(sheet.keys) - sheet.formulas - set(sheet.removed))
        for sheet in save.sheets
    }
    return Record(
        save.name, save.kind, [*dict.fromkeys(before), *now], sorted(save.formerly), files
    )
