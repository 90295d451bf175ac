"""A creature's traits, actions and the like, which may be written in several ways."""

from collections.abc import Iterator
from typing import NamedTuple

from macros.data.statblocks.fields import Value, words_of

_TEXT = ("desc", "description", "text")
# The SRD's actions have these, and their text says the same.
_REPEATS = ("attack_bonus", "damage_dice", "damage_bonus")


class Trait(NamedTuple):
    """A name and its text, either of which may be empty, with any traits under it."""

    name: str
    text: str = ""
    parts: tuple["Trait", ...] = ()


def are_traits(value: Value) -> bool:
    """Whether a value has any entry with a name and a text, or any pair."""
    return any(
        bool(each.keys() & {"name", *_TEXT}) if isinstance(each, dict) else len(each) > 1
        for each in _entries(value)
        if not isinstance(each, str)
    )


def traits_in(value: Value) -> Iterator[Trait]:
    """Each entry of a value: `{name, desc}`, `[Name, text]`, `Name: text`, or only text."""
    for each in _entries(value):
        yield from (trait for trait in _read(each) if any(trait))


def name_of(entry: Value) -> str:
    """What an entry goes by when another creature replaces or removes it."""
    return next((trait.name or trait.text for trait in traits_in([entry])), "")


def _entries(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]


def _read(entry: Value) -> Iterator[Trait]:
    if isinstance(entry, str):
        yield Trait("", entry)
    elif isinstance(entry, list):
        yield Trait(words_of(entry[:1]), " ".join(map(_sentence, entry[1:])))
    elif entry.keys() & {"name", *_TEXT}:
        more = {
            key: value for key, value in entry.items() if key not in ("name", *_TEXT, *_REPEATS)
        }
        parts = [part for value in more.values() if are_traits(value) for part in traits_in(value)]
        parts += _read({key: v for key, v in more.items() if words_of(v) and not are_traits(v)})
        text = " ".join(words_of(entry[key]) for key in _TEXT if key in entry)
        yield Trait(words_of(entry.get("name", "")), text, tuple(parts))
    else:
        yield from (Trait(key, words_of(value)) for key, value in entry.items())


def _sentence(part: Value) -> str:
    """With no quotation marks, YAML takes “Hit: 4” for a name and its value."""
    if isinstance(part, dict):
        return " ".join(f"{key}: {words_of(value)}" for key, value in part.items())
    return words_of(part)
