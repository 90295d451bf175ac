"""Reads a YAML file that a JSON Schema describes, and knows the line of everything in it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from macros.data.table import DataFile
from macros.data.texts.documents import Document, Route, nodes_in, only_node
from macros.data.texts.slips import cut_formulas
from macros.problems import BookError, Place, Problem
from rules_engine import quoted, unknown

if TYPE_CHECKING:
    from jsonschema import ValidationError

SCHEMAS = Path(__file__).parent.with_name("schemas")
_RULE = "rule.schema.json"
_KINDS = {
    **{"integer": "a whole number", "string": "text", "boolean": "true or false"},
    **{"array": "a list", "object": "names with values"},
}


def schema_of(name: str, *, with_rule: bool = True) -> dict[str, Any]:
    """A schema that stands alone, with that of a rule inside it if it refers to that."""
    text = (SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8")
    schema: dict[str, Any] = json.loads(text.replace(f'"{_RULE}"', '"#/$defs/rule"'))
    if f'"{_RULE}"' in text:
        inner = (SCHEMAS / _RULE).read_text(encoding="utf-8").replace('"#/', '"#/$defs/rule/')
        rule = {key: each for key, each in json.loads(inner).items() if key != "$schema"}
        schema["$defs"]["rule"] = rule if with_rule else {}
    return schema


class Described:
    """A file's data, or else `BookError` with every mistake that its schema finds.

    Its keywords may be in any letter case, and `no` and `010` stay text.
    """

    def __init__(self, node: yaml.Node, file: str, schema_name: str) -> None:
        # It takes a tenth of a second to import, and most books never need it.
        from jsonschema import Draft202012Validator

        # The reader of rules says more about their mistakes than their schema can.
        schema = schema_of(schema_name, with_rule=False)
        self.file, self._defined = file, schema.get("$defs", {})
        self.lines: dict[Route, int] = {}
        with DataFile(file).reading():
            self._document = Document(node)
        self.data: Any = self._typed(self._document.data, (), schema)
        errors = Draft202012Validator(schema).iter_errors(self.data)
        if problems := [each for error in errors for each in self._problems(error)]:
            raise BookError(*problems)

    @staticmethod
    def read(text: str, file: str, schema_name: str) -> Described:
        """Read and check a file's text."""
        with (data := DataFile(file)).reading():
            node = only_node(nodes_in(text, data.require_size))
            for slip in cut_formulas(text):
                raise slip
        return Described(node, file, schema_name)

    def error(self, route: Sequence[str | int], message: str) -> BookError:
        """A fault at some place in the data."""
        return BookError(self._problem(tuple(route), message))

    def place(self, route: Sequence[str | int]) -> Place:
        """Where some place in the data is written."""
        return Place(self.file, self._document.line(route))

    def _problem(self, route: Route, message: str) -> Problem:
        return Problem(self.file, self._document.line(route), message)

    def _typed(self, value: Any, route: Route, schema: dict[str, Any]) -> Any:
        """A value with the numbers and the keywords that its schema expects."""
        self.lines[route] = self._document.line(route)
        schema = self._defined.get(schema.get("$ref", "").removeprefix("#/$defs/"), schema)
        if isinstance(value, list):
            items = enumerate(value)
            return [self._typed(each, (*route, n), schema.get("items", {})) for n, each in items]
        if not isinstance(value, dict):
            return _scalar(value, schema)
        data, keywords = {}, schema.get("properties", {})
        for name, each in value.items():
            key = _keyword(name, keywords)
            if key in data:
                raise self.error((*route, name), f"{quoted(key)} is given twice.")
            inner = keywords.get(key) or schema.get("additionalProperties") or {}
            data[key] = self._typed(each, (*route, key), inner if isinstance(inner, dict) else {})
        return data

    def _problems(self, error: ValidationError) -> Iterator[Problem]:
        route, schema = tuple(error.absolute_path), error.schema
        assert isinstance(schema, dict)
        what = quoted(next((key for key in reversed(route) if isinstance(key, str)), self.file))
        wanted: Any = error.validator_value
        given: Any = error.instance
        if error.validator == "additionalProperties":
            for key in given.keys() - schema["properties"].keys():
                says = str(unknown("setting", key, schema["properties"]))
                yield self._problem((*route, key), says if given[key] != "" else _cut_off(key))
        elif error.validator == "enum":
            yield self._problem(route, str(unknown("type", given, wanted)))
        elif error.validator == "type":
            kinds = " or ".join(
                _KINDS[kind] for kind in ([wanted] if isinstance(wanted, str) else wanted)
            )
            advice = " Put quotation marks round text that starts with a bracket or holds a colon."
            needs_quotes = "string" in wanted and isinstance(given, list | dict)
            yield self._problem(route, f"{what} must be {kinds}.{advice * needs_quotes}")
        elif error.validator == "required":
            missing = next(key for key in wanted if key not in given)
            yield self._problem(route, f"{what} needs {quoted(missing)}.")
        elif error.validator == "dependentRequired":
            yield self._problem(route, schema["description"])
        elif error.validator in ("maxProperties", "maxItems", "maxLength"):
            yield self._problem(route, f"{what} is too long: the limit is {wanted}.")
        else:
            says = schema.get("description", error.message)
            yield self._problem(
                (*route, given) if isinstance(given, str) else route,
                f"{quoted(given)} will not do. {says}",
            )


def _cut_off(key: str) -> str:
    return (
        f"There is no setting called {quoted(key)}. If it belongs to the one before, put square "
        "brackets round a list, or quotation marks round text that holds a comma."
    )


def _scalar(text: str, schema: dict[str, Any]) -> Any:
    kinds = schema.get("type", ())
    known = [*schema.get("enum", ()), *schema.get("then", {}).get("enum", ())]
    if "integer" in kinds and re.fullmatch(r"[-+−]?(?:0|[1-9][0-9]{0,8})", text):
        return int(text.replace("−", "-"))
    if "boolean" in kinds and text.lower() in ("true", "false"):
        return text.lower() == "true"
    return _keyword(text, known)


def _keyword(text: str, known: Iterable[str]) -> str:
    """The keyword that a text is, whatever its letter case and whatever joins its words."""
    words = re.split("[ _-]", text.lower())
    return next((each for each in known if re.split("[ _-]", each) == words), text)
