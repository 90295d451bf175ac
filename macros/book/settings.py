"""Declares the plugin's options, and the other settings that a book takes from `mkdocs.yml`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from jsonschema import Draft202012Validator


@dataclass(kw_only=True)
class Options:
    """What may be written under `rollbook` in the plugins. Every host checks against these."""

    book_id: str = ""
    modules: Sequence[str] = ()
    redirects: Mapping[str, str] = field(default_factory=dict)
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    pyodide: str = ""
    rolls: Mapping[str, str] = field(default_factory=dict)
    macros: bool = True
    relay: str = ""


@dataclass
class Settings(Options):
    """The plugin's options, with what the host knows of the book.

    Attributes:
        flat: Whether a page's address ends in `.html`, and is not a folder.
        language: The theme's.
    """

    title: str
    config_file: Path
    docs: Path
    flat: bool = False
    language: str = "en"


OPTIONS = get_type_hints(Options)


def given_options(written: Mapping[str, Any]) -> dict[str, Any]:
    """The options that we have, less those that were left empty."""
    return {name: written[name] for name in OPTIONS if written.get(name) is not None}


def option_faults(written: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The name of each option whose value has the wrong type, and what is wrong with it."""
    for name, value in given_options(written).items():
        for error in Draft202012Validator(_schema(OPTIONS[name])).iter_errors(value):
            yield name, error.message


def _schema(kind: Any) -> dict[str, Any]:
    if get_origin(kind) is Sequence:
        return {"type": "array", "items": _schema(get_args(kind)[0])}
    if get_origin(kind) is Mapping:
        keys, values = map(_schema, get_args(kind))
        return {"type": "object", "propertyNames": keys, "additionalProperties": values}
    return {"type": {str: "string", bool: "boolean"}[kind]}
