"""Tells our Jinja from the tags of another tool, such as Jekyll's `{% include %}`."""

import difflib
import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from jinja2 import Environment, StrictUndefined, TemplateSyntaxError, meta, nodes

from macros.markdown.verbatim import Hidden

# Jinja's own comment mark would swallow the `{#id}` of a Markdown heading.
JINJA = Environment(
    undefined=StrictUndefined,
    comment_start_string="{##",
    comment_end_string="##}",
    keep_trailing_newline=True,
)
OPENING = re.compile(r"\{\{|\{%|\{##")
_WHOLE = re.compile(r"(?s)\{##.*?##\}|\{%[-+]?\s*raw\s*[-+]?%\}.*?\{%[-+]?\s*endraw\s*[-+]?%\}")
_PIECE = re.compile(r"""(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|%\}|[{}]|\n\s*\n""")
_CALLED = re.compile(r"(?<![\w.|])(?<!\| )([^\W\d]\w*)\s*\(")
_BLOCKS = ("for", "if", "macro", "call", "filter", "with", "block", "autoescape")
_IN_BLOCKS = frozenset({"loop", "caller", "varargs", "kwargs"})
# Jinja defines these, but nothing comes of printing them.
_JINJAS = frozenset({"self", *JINJA.globals})
_LOADS = (nodes.Include, nodes.Extends, nodes.Import, nodes.FromImport)


# A page is read once to find whose its tags are, and again to run them.
@lru_cache(maxsize=8)
def read_tags(text: str) -> tuple[nodes.Template, frozenset[str]]:
    """Some Jinja as a tree, and the names that it uses without declaring them."""
    tree = JINJA.parse(text)
    used = list(tree.find_all((nodes.Name, nodes.Filter, nodes.Test)))
    names = [each.name for each in used if isinstance(each, nodes.Name)]
    # Jinja's own search compiles the text, which only statements, filters and tests call for.
    if "{%" in text or len(names) < len(used):
        return tree, frozenset(meta.find_undeclared_variables(tree))
    return tree, frozenset(names) - _JINJAS


def foreign_tags(text: str, macros: Collection[str]) -> list[slice]:
    """The places of the tags that are not ours. A call that is nearly one of ours is ours."""
    declared = _declared_by(text, macros)
    if declared is not None and not _bare(text, {*macros, *_JINJAS} - declared):
        return []
    known, foreign = set(macros), []
    blocks: list[tuple[str, bool, list[slice]]] = []
    for span in _tags(text):
        tag = text[span]
        word = found[1] if (found := re.match(r"\{%[-+]?\s*(\w+)", tag)) else ""
        if blocks and word in ("else", "elif", f"end{blocks[-1][0]}"):
            _, is_ours, spans = blocks.pop() if word.startswith("end") else blocks[-1]
            spans.append(span)
        else:
            opens = word in _BLOCKS or (word == "set" and "=" not in tag)
            names = known | _IN_BLOCKS if any(ours for _, ours, _ in blocks) else known
            declared = _declared_by(tag + (f"{{% end{word} %}}" if opens else ""), names)
            is_other = word == "raw" or _bare(tag, {*macros, *_JINJAS - known})
            is_ours = calls_ours(tag, macros) or (declared is not None and not is_other)
            known |= (declared or _stored(tag)) if is_ours else set()
            if opens:
                blocks.append((word, is_ours, [] if calls_ours(tag, macros) else [span]))
        foreign += [] if is_ours else [span]
    unended = [span for _, is_ours, spans in blocks if is_ours for span in spans]
    return sorted([*foreign, *unended], key=lambda span: span.start)


def our_tags(text: str, macros: Collection[str]) -> list[slice]:
    """The places of the tags that are ours, in a text whose other tags another tool will run."""
    if not (calls_ours(text, macros) or (macros and re.search(r"\{##|\{%[-+]?\s*set\s", text))):
        return []
    foreign = {span.start for span in foreign_tags(text, macros)}
    comments = (slice(*each.span()) for each in _WHOLE.finditer(text) if each[0].startswith("{##"))
    ours = (span for span in _tags(text) if span.start not in foreign)
    return sorted([*comments, *ours], key=lambda span: span.start)


def calls_ours(text: str, macros: Collection[str]) -> bool:
    """Whether any tag in a text calls one of the macros, or misspells one."""
    return any(
        name not in JINJA.globals and difflib.get_close_matches(name.lower(), macros, 1, 0.75)
        for span in _tags(text)
        for name in _called(text[span])
    )


def is_ours_alone(markdown: str, ours: Collection[str], theirs: Collection[str]) -> bool:
    """Whether a page calls our macros, and has no tag for another plugin's."""
    text = Hidden().code(markdown)
    rivals = [name for name in theirs if name not in ours and f"{name}(" in text]
    return calls_ours(markdown, ours) and not rivals and not foreign_tags(text, ours)


def _called(tag: str) -> list[str]:
    """The names that a tag calls. In prose such as `{{note roll (d20)}}`, a bracket is no call."""
    try:
        JINJA.parse(tag if tag.startswith("{{") else "")
    except (TemplateSyntaxError, RecursionError):
        return re.findall(r"^\{\{[\W\d]*(\w+)(?:\(| \([\"'])", tag)
    return _CALLED.findall(_PIECE.sub(" ", tag))


def _bare(text: str, macros: Collection[str]) -> bool:
    """Whether a macro's name stands alone in a tag, as the variable of another tool might."""
    return any(name in macros for name in re.findall(r"\{\{-?\s*(\w+)\s*(?:[.|]|-?\}\})", text))


def _declared_by(text: str, known: Collection[str]) -> set[str] | None:
    """The names that some Jinja declares, or None unless it could be run with the known ones."""
    try:
        tree, undeclared = read_tags(text)
        if undeclared.difference(known):
            return None
        if any(tree.find_all(_LOADS)):
            return None
    # Jinja works out constants as it looks for names, and a list is no key.
    except (TemplateSyntaxError, RecursionError, TypeError):
        return None
    stored = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    return stored | {macro.name for macro in tree.find_all(nodes.Macro)}


def _stored(tag: str) -> set[str]:
    """The names that a faulty tag of ours was meant to declare."""
    found = re.match(r"\{%[-+]?\s*(?:set|for|with)\s(.*?)(?:=|\sin\s)", tag)
    return set(re.findall(r"\w+", found[1])) if found else set()


def _tags(text: str) -> Iterator[slice]:
    at = 0
    while opening := OPENING.search(text, at):
        if whole := _WHOLE.match(text, opening.start()):
            at = whole.end()
        else:
            at = tag_end(text, opening)
            yield slice(opening.start(), at)


def tag_end(text: str, opening: re.Match[str]) -> int:
    """Where a tag ends. One that never does is cut at the end of its line."""
    depth = 0
    for piece in _PIECE.finditer(text, opening.end()) if opening[0] != "{##" else ():
        if not depth and (piece[0].isspace() or text.startswith(("{{", "{%"), piece.start())):
            break
        if not depth and text.startswith("}}" if opening[0] == "{{" else "%}", piece.start()):
            return piece.start() + 2
        depth = max(0, depth + {"{": 1, "}": -1}.get(piece[0], 0))
    line = text[opening.end() :].partition("\n")[0]
    closed = re.match(r".*?(?:\}\}|%\})", line)
    return opening.end() + (closed.end() if closed else len(OPENING.split(line)[0]))
