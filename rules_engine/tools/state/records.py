"""Turns a tracker's state into JSON data and back, trusting nothing in the data."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum, EnumType
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from rules_engine.errors import RulesError, quoted, require
from rules_engine.language import Wording, tr

T = TypeVar("T")

MAX_ITEMS = 1_000
MAX_STRING = 5_000
MAX_NUMBER = 10**9
# Translators: "It" is a saved game.
DAMAGED = Wording("It is damaged.")
_PLAIN = frozenset({int, str, bool, NoneType})
_MOST = {int: MAX_NUMBER, str: MAX_STRING}
_SAVEABLE = "int, str, bool, Fraction, an enum, a dataclass, tuple[X, ...] or X | None"


def to_data(value: object) -> Any:
    """Write dataclasses, tuples, enums, fractions and plain values as JSON data."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple):
        return [to_data(item) for item in value]
    if is_dataclass(value):
        return {field.name: to_data(getattr(value, field.name)) for field in fields(value)}
    return [value.numerator, value.denominator] if isinstance(value, Fraction) else value


def from_data(kind: type[T], data: object) -> T:
    """Rebuild a value of this type, or say what is wrong with the data."""
    value: T = _reader(kind)(data)  # type: ignore[arg-type]
    return value


def check_record(kind: type) -> None:
    """Refuse a type of state that could not be saved."""
    if not is_dataclass(kind):
        raise TypeError(f"A tracker's state is a frozen dataclass, not {kind.__name__}.")
    _reader(kind)


def lines_in(data: object) -> tuple[str, ...]:
    """Read a list of texts of any length, such as a log."""
    if not isinstance(data, list) or not all(isinstance(line, str) for line in data):
        # Translators: "It" is a saved game.
        raise RulesError(tr("Its log is damaged."))
    return tuple(data)


def texts_in(data: dict[str, Any]) -> dict[str, str]:
    """Read texts under their names."""
    return dict(zip(data, lines_in([*data.values()]), strict=True))


def count_in(data: object) -> int:
    """Read a count. It only grows, so it has more room than a number in a state."""
    if type(data) is not int or not 0 <= data < 10**15:
        raise RulesError(DAMAGED)
    return data


@contextmanager
def checked_data() -> Iterator[None]:
    """Report data of the wrong shape as damaged."""
    try:
        yield
    except RulesError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise RulesError(DAMAGED) from error


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    arguments = get_args(kind)
    if get_origin(kind) in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        read = _reader(next(each for each in arguments if each is not NoneType))
        return lambda data: None if data is None else read(data)
    if get_origin(kind) is tuple and len(set(arguments) - {...}) == 1:
        read = _reader(arguments[0])
        return lambda data: tuple(map(read, _plain(list, data)))
    if is_dataclass(kind):
        return _record_reader(kind)
    if isinstance(kind, EnumType):
        return lambda data: _member(kind, data)
    if kind in (int, str, bool):
        return lambda data: _plain(kind, data)
    if kind is Fraction:
        return _fraction
    raise TypeError(f"Use {_SAVEABLE}, not {kind.__name__ if type(kind) is type else kind}.")


def _record_reader(kind: Any) -> Callable[[Any], Any]:
    hints, readers = get_type_hints(kind), {}
    for field in fields(kind):
        try:
            readers[field.name] = _reader(hints[field.name])
        except TypeError as error:
            raise TypeError(f"{kind.__name__}.{field.name} cannot be saved. {error}") from error
    needed = {field.name for field in fields(kind) if field.default is MISSING}

    def read(data: object) -> Any:
        given = _plain(dict, data)
        is_whole = given.keys() == readers.keys()
        for name in () if is_whole else (given.keys() - readers.keys()) | (needed - given.keys()):
            raise RulesError(tr("The entry {name} is missing or out of place.", name=quoted(name)))
        return kind(**{name: readers[name](value) for name, value in given.items()})

    return read


def _plain(kind: Any, data: Any) -> Any:
    if type(data) is not kind:
        raise RulesError(tr("{value} is not the right kind of value.", value=quoted(data)))
    size = abs(data) if isinstance(data, int) else len(data)
    if size > _MOST.get(kind, MAX_ITEMS):
        raise RulesError(tr("{value} is too big.", value=quoted(data)))
    return data


def _member(kind: Any, data: object) -> Any:
    for member in kind:
        if member.value == data:
            return member
    raise RulesError(tr("{value} is not a known choice.", value=quoted(data)))


def _fraction(data: object) -> Fraction:
    parts = [_plain(int, part) for part in _plain(list, data)]
    require(len(parts) == 2 and parts[1] > 0, tr("{value} is not a fraction.", value=quoted(data)))
    return Fraction(*parts)
