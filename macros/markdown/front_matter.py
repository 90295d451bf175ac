"""Reads whether a page is to be published. It uses no YAML, so that a typo publishes nothing."""

import re
from typing import NamedTuple

FRONT_MATTER = re.compile(r"\s*---+[ \t]*\n(.*?)^(?:---+|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
# MkDocs also takes settings with no dashes round them, and an author may forget the second line.
_LOOSE = re.compile(r"(?:\s*---+[ \t]*\n)?((?: {0,3}[\w-]+ *:.*\n?|[ \t]+\S.*\n?)+)")
_SETTING = re.compile(
    r"""(?imx) (?:^(?P<indent>[ \t]*)|(?P<flow>^\{(?:.*,)?[ ]*))
    (?P<written>
      ["']?(?: (?:publish|published|dg-publish)["']?[ \t]*:\s*(?:-[ ]+)?["'\[]*(?:false|no|n|off|0)
             | (?P<draft>draft)["']?[ \t]*:\s*(?:-[ ]+)?["'\[]*(?:true|yes|y|on|1) )
      ["'\]]*
    )[ \t]*(?:$|[,;}\#]|%%)"""
)
# A line that has others as its value.
_PARENT = re.compile(r".*:[ \t]*(?:[|>][-+]?)?[ \t]*$|[ \t]*- ")


class Mark(NamedTuple):
    """The setting that keeps a page private, as it is written."""

    line: int
    written: str


def without_front_matter(text: str) -> str:
    """What follows a file's front matter, or the whole if it has none."""
    return text[front.end() :] if (front := FRONT_MATTER.match(text)) else text


def private_mark(text: str, *, is_post: bool = False) -> Mark | None:
    """What keeps a page from being published, if anything does. A blog has its own `draft`."""
    if not (front := FRONT_MATTER.match(text) or _LOOSE.match(text)):
        return None
    for found in _SETTING.finditer(settings := front[1]):
        is_the_blogs = is_post and found["draft"] == "draft"
        if not (is_the_blogs or _is_nested(settings[: found.start()], found["indent"] or "")):
            line = text.count("\n", 0, front.start(1) + found.start()) + 1
            return Mark(line, " ".join(found["written"].split()))
    return None


def _is_nested(above: str, indent: str) -> bool:
    """Whether a setting is part of another's value, and not merely indented."""
    outer = [line for line in above.split("\n") if line.strip() and not line.startswith(indent)]
    return bool(outer and _PARENT.match(outer[-1]))
