"""Reads a creature's fields, from a fence or from front matter. Every value is text in the end."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeAlias

import yaml

from macros.data.structured import yaml_nodes
from macros.data.table import DataFile
from macros.problems import BookError, Remark

Value: TypeAlias = "str | list[Value] | dict[str, Value]"
Fields: TypeAlias = dict[str, Value]

# The plugin hides links from YAML, so they need no quotation marks.
_LINK = re.compile(r"!?\[\[[^\[\]\n]+\]\]|!?\[[^\[\]\n]*\]\([^()\n]+\)")
_SIGNS, _STAND_INS = "![]#:,|", "\ue010\ue011\ue012\ue013\ue014\ue015\ue016"
_HIDDEN, _SHOWN = str.maketrans(_SIGNS, _STAND_INS), str.maketrans(_STAND_INS, _SIGNS)
_BEFORE_A_FIELD = re.compile(r"(?m)^(?=[^\s#-][^:\n]*:)")
_PART_NAME = re.compile(r"(?m)^[ \t-]*(?:(?:name|desc):)?[ \t]*[\"']?|[\"'][ \t]*$")
_DEEPEST = 6


def read_fence(text: str) -> tuple[Fields, list[Remark]]:
    """A fence's fields. If it is not YAML, each is read by itself, and a faulty one is its text."""
    text = _LINK.sub(lambda link: link[0].translate(_HIDDEN), text)
    try:
        return _fields(text), []
    except BookError:
        pass
    fields, faults, line = Fields(), list[Remark](), 0
    for part in _BEFORE_A_FIELD.split(text):
        try:
            fields |= _fields(part)
        except BookError as error:
            faults.append(Remark(line + error.problems[0].line, error.problems[0].message))
            key, _, rest = (
                part.partition(":") if _BEFORE_A_FIELD.match(part) else ("desc", "", part)
            )
            fields[key.strip("\"' ")] = _PART_NAME.sub("", rest).strip().translate(_SHOWN)
        line += part.count("\n")
    return fields, faults


def from_front_matter(meta: Mapping[str, object]) -> Fields:
    """A note's fields."""
    return {key: _plain(value, _DEEPEST) for key, value in meta.items()}


def words_of(value: Value) -> str:
    """A value in one line."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return ", ".join(f"{key} {words_of(each)}".strip() for key, each in value.items())
    items = [*filter(None, map(words_of, value))]
    return ("; " if any("," in each for each in items) else ", ").join(items)


def names_in(value: Value) -> Iterator[str]:
    """The names that a value lists, each without the brackets of a link."""
    if isinstance(value, list):
        yield from (name for each in value for name in names_in(each))
    elif name := words_of(value).strip("[]").partition("|")[0].strip():
        yield name


def _fields(text: str) -> Fields:
    data = DataFile("")
    documents = [each for each in map(_of_node, yaml_nodes(text, data)) if each]
    if not all(isinstance(each, dict) for each in documents):
        raise data.error(1, "Write one name to a line, each with its value.")
    return {k: v for each in documents if isinstance(each, dict) for k, v in each.items()}


def _of_node(node: yaml.Node) -> Value:
    if isinstance(node, yaml.MappingNode):
        return {words_of(_of_node(key)): _of_node(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return list(map(_of_node, node.value))
    is_null = node.value in ("null", "~") and not getattr(node, "style", "")
    return "" if is_null else str(node.value).translate(_SHOWN).strip()


def _plain(value: object, room: int) -> Value:
    match value:
        case [[str(note)]]:
            # In front matter, a link with no quotation marks is a list in a list.
            return f"[[{note}]]"
        case list() if room:
            return [_plain(each, room - 1) for each in value]
        case dict() if room:
            return {str(key): _plain(each, room - 1) for key, each in value.items()}
        case None | list() | dict():
            return ""
    return str(value).lower() if isinstance(value, bool) else str(value).strip()
