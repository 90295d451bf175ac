"""What a sheet's save is known by, so that it can be followed through renames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from macros.problems import Place


@dataclass(frozen=True)
class SheetIdentity:
    """What a sheet's file says of its save.

    Attributes:
        path: Its path within the docs folder.
        was: The paths that it had before.
        fields: The earlier keys of each field, by its key.
        formulas: The keys of the fields that hold no value.
        removed: The keys of the fields that have gone on purpose.
        places: Where each field is written, by its key.
        top: The file's first line.
    """

    path: str
    was: Sequence[str]
    fields: Mapping[str, Sequence[str]]
    formulas: frozenset[str]
    removed: Sequence[str]
    places: Mapping[str, Place]
    top: Place

    @property
    def keys(self) -> list[str]:
        """Every key that its fields answer to."""
        return [each for key, was in self.fields.items() for each in (key, *was)]
