"""A book's creatures by their names, and the rules by which one builds on others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from macros.data.statblocks.fields import Fields, Value, names_in, words_of
from macros.data.statblocks.traits import are_traits, name_of

_BASES = ("extends", "monster", "creature")
_MOST_BASES = 50


def bases_of(creature: Fields) -> list[str]:
    """The names of those that a creature builds on, of which each overrides the one before."""
    return [name for key in _BASES for name in names_in(creature.get(key, ""))]


class Bestiary:
    """Creatures, of which the first with a name is the one that the name means."""

    def __init__(self, creatures: Iterable[Fields]) -> None:
        self._named: dict[str, list[Fields]] = defaultdict(list)
        for each in creatures:
            self._named[words_of(each.get("name", "")).casefold()].append(each)

    @property
    def names(self) -> list[str]:
        """Those of all its creatures."""
        return [words_of(each[0]["name"]) for name, each in self._named.items() if name]

    def whole(self, creature: Fields) -> tuple[Fields, list[str]]:
        """A creature with all that it builds on, and the names among those that are unknown."""
        whole, unknown = Fields(), list[str]()
        for layer in self._layers(creature, [creature], unknown):
            _lay(layer, whole)
        return whole, unknown

    def _layers(self, creature: Fields, seen: list[Fields], unknown: list[str]) -> Iterator[Fields]:
        """From the bottom. No creature is used twice, so a loop stops."""
        for name in bases_of(creature):
            namesakes = [each for each in self._named.get(name.casefold(), ()) if each != creature]
            if not namesakes:
                unknown.append(name)
            elif namesakes[0] not in seen and len(seen) <= _MOST_BASES:
                seen.append(namesakes[0])
                yield from self._layers(namesakes[0], seen, unknown)
        yield creature


def _lay(layer: Fields, whole: Fields) -> None:
    """`key-` removes entries. `key` replaces a value, or traits by their names. `key+` adds."""
    for key, value in sorted(layer.items(), key=lambda pair: _step(pair[0])):
        below = whole.get(own := key.rstrip("+-"), "")
        if key.endswith("-"):
            whole[own] = _without(below, value) if isinstance(below, list) else below
        elif key.endswith("+") and isinstance(below, str) and isinstance(value, str):
            whole[own] = f"{below} {value}".strip()
        elif key.endswith("+"):
            whole[own] = [*_listed(below), *_listed(value)]
        elif are_traits(below) and are_traits(value):
            whole[own] = [*_without(below, value), *_listed(value)]
        else:
            whole[own] = value


def _step(key: str) -> int:
    return key.endswith("+") - key.endswith("-")


def _without(entries: Value, others: Value) -> list[Value]:
    names = set(map(name_of, _listed(others)))
    return [each for each in _listed(entries) if name_of(each) not in names]


def _listed(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value] if value else []
