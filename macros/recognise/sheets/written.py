"""Lists a sheet's fields as their author wrote them, with `like` and `this` spelt out."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from macros.data.described import Described
from rules_engine import quoted, unknown
from rules_engine.sheets.dice_values import with_texts

Route = tuple[str, ...]

_THIS = "this"
_FORMULAS = ("formula", "modifier", "max", "step", "dice")
# What is a field's own, however like another it is.
_NOT_SHARED = ("label", "was", "hint", "link", "like")


class WrittenField(NamedTuple):
    """A field's name and its settings, with the key of any rows that it is `within`."""

    name: str
    given: Mapping[str, Any]
    route: Route
    within: str = ""

    @property
    def key(self) -> str:
        """Its name in small letters."""
        return self.name.lower()


def written_fields(
    file: Described, fields: Mapping[str, Any], route: Route = ("fields",), within: str = ""
) -> Iterator[WrittenField]:
    """Each field, followed by those of any rows that it has."""
    whole: dict[str, Any] = {k: {"type": e} if isinstance(e, str) else e for k, e in fields.items()}
    by_key = {name.lower(): given for name, given in whole.items()}

    def spelt_out(given: Mapping[str, Any], at: Route, seen: tuple[str, ...]) -> dict[str, Any]:
        if not (like := given.get("like", "").lower()):
            return dict(given)
        if like not in by_key:
            raise file.error((*at, "like"), str(unknown("field", like, by_key.keys() - seen)))
        if like in seen:
            raise file.error((*at, "like"), f"{quoted(like)} cannot be like itself.")
        other = spelt_out(by_key[like], at, (*seen, like))
        shared = {key: each for key, each in other.items() if key not in _NOT_SHARED}
        if given.keys() & {"rule", "dice"}:
            shared = {k: v for k, v in shared.items() if k not in ("rule", "with", "dice")}
        fills = {"with": shared["with"] | given.get("with", {})} if "with" in shared else {}
        return shared | dict(given) | fills

    for name, given in whole.items():
        at = (*route, name)
        given = spelt_out(given, at, (name.lower(),))
        if isinstance(given.get("options"), str):
            given["options"] = as_names(given["options"])
        is_own_word = _THIS not in by_key and "rows" not in given
        yield WrittenField(name, _with_this(given, name) if is_own_word else given, at, within)
        if "rows" in given and not within:
            yield from written_fields(file, given["rows"], (*at, "rows"), name.lower())


def as_names(names: str | list[str]) -> list[str]:
    """A list of names, which may be written without its brackets."""
    if isinstance(names, str):
        return [each.strip() for each in names.split(",") if each.strip()]
    return names


def _with_this(given: dict[str, Any], name: str) -> dict[str, Any]:
    names = {_THIS + end: name.lower() + end for end in ("", "_mod", "_max")}
    keys = [key for key in _FORMULAS if isinstance(given.get(key), str)]
    fills = {
        key: with_texts(e, names) if isinstance(e, str) else [with_texts(one, names) for one in e]
        for key, e in given.get("with", {}).items()
    }
    texts = {key: with_texts(given[key], names) for key in keys}
    return given | texts | ({"with": fills} if "with" in given else {})
