"""Reads the target and the words of a link such as `[[Note#Heading|words]]`."""

import re

WIKI_LINK = re.compile(r"(?P<embed>!?)\[\[(?P<inside>(?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")


def parts_of(inside: str) -> tuple[str, str]:
    """The target of a link, and the words after its bar."""
    target, _, words = inside.partition("|")
    return target.removesuffix("\\").strip(), words.strip()


def words_for(target: str) -> str:
    """What a link with no words of its own shows. Folders and block ids mean nothing to readers."""
    name, *inside = target.partition("^")[0].split("#")
    parts = (name.rpartition("/")[2].removesuffix(".md"), *inside)
    return " › ".join(filter(None, map(str.strip, parts))) or target.strip("#^")
