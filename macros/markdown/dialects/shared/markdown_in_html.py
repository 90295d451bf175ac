"""`<div markdown>`: HTML whose content is Markdown, as kramdown and `md_in_html` read it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph

from macros.markdown.dialects.shared.html_elements import TAG, Span, elements_in
from macros.markdown.dialects.tokens import blocks_of

# Whether an element needs no attribute to hold Markdown, in a parser's environment.
IN_ALL_HTML = "Markdown in all HTML"
_DEPTH, _DEEPEST = "depth in HTML", 20
_ASKS = re.compile(r"""\smarkdown(?:=["']?(\w*)["']?)?(?=[^<>]*>)(?=[\s/>])""")
_IN_LINES = frozenset(
    "a abbr b big br button cite code del dfn em font i img input ins kbd label mark q s samp "
    "select small span strong sub sup tt u var".split()
)
_HOLD_LINES = frozenset("caption dt h1 h2 h3 h4 h5 h6 legend p summary th".split())
_HOLD_BLOCKS = frozenset(
    "address article aside blockquote center dd details div fieldset figcaption figure footer "
    "form header li main nav section td".split()
)
_VERBATIM = re.compile(r"<(?:script|style|pre|textarea)\b", re.IGNORECASE)
# GitHub reads such text as Markdown, so its author has most likely seen it that way.
_AFTER_A_GAP = re.compile(r"\n[ \t]*\n {0,3}[^\s<]")
_RAW, _LINE, _BLOCKS = "0", "span", "block"


def markdown_in_html(md: MarkdownIt, *, every_element: bool = False, in_all: bool = False) -> None:
    """Read such elements.

    Args:
        every_element: Whether any HTML ends at its end tag, and not at the next blank line.
        in_all: Whether an element needs no attribute, unless its page says otherwise.
    """
    rule = partial(_html, every_element=every_element, in_all=in_all)
    md.block.ruler.before("code", "markdown_in_html", rule)


def _html(
    state: StateBlock, line: int, end: int, silent: bool, *, every_element: bool, in_all: bool
) -> bool:
    start, depth = state.bMarks[line] + state.tShift[line], state.env.get(_DEPTH, 0)
    tag = TAG.match(state.src, start)
    if not tag or _VERBATIM.match(tag[0]) or (state.is_code_block(line) and not depth):
        return False
    if tag["name"].lower() in _IN_LINES:
        # CommonMark would take all the text under a lone `<br>` for HTML.
        return every_element and paragraph(state, line, end, silent)
    stop = _end_of(state.src, start)
    last = bisect_left(state.eMarks, stop, line, end)
    is_wanted = every_element or depth or _ASKS.search(state.src, start, stop)
    if last == end or depth > _DEEPEST or not is_wanted:
        return False
    text = state.getLines(line, last + 1, state.blkIndent, False)
    state.env[_DEPTH], state.line = depth + 1, last + 1
    for kind, piece in _pieces(text, in_all=state.env.get(IN_ALL_HTML, in_all)):
        _add(state, kind, piece, line)
        line += piece.count("\n")
    state.env[_DEPTH] = depth
    return True


def _end_of(text: str, at: int) -> int:
    """Where the element ends that starts here, with any others that follow it straight away."""
    while tag := TAG.match(text, at):
        if tag["name"].lower() in _IN_LINES:
            break
        element = elements_in(text).get(at)
        at = element.end if element else tag.end()
    return at


def _pieces(text: str, *, in_all: bool) -> Iterator[tuple[str, str]]:
    """Some lines of HTML, cut where the way to read them changes."""
    at, stop = 0, _end_of(text, len(text) - len(text.lstrip()))
    if _AFTER_A_GAP.search(text) and not (_ASKS.search(text) or _VERBATIM.search(text)):
        in_all = True
    for start, element in elements_in(text).items():
        if at <= start < stop and (kind := _kind(text[start : element.content], element, in_all)):
            yield _RAW, text[at : element.content]
            yield kind, text[element.content : element.closing]
            at = element.closing
    yield _RAW, text[at:stop]
    yield _LINE, text[max(at, stop) :]


def _kind(opening: str, element: Span, in_all: bool) -> str:
    """How an element's content is read, if that is as Markdown."""
    asked = _ASKS.search(opening)
    if asked and asked[1] in (_LINE, _BLOCKS):
        return asked[1]
    if asked[1] == _RAW if asked else not in_all:
        return ""
    if element.name in _HOLD_BLOCKS:
        return _BLOCKS
    return _LINE if element.name in _HOLD_LINES or element.name in _IN_LINES else ""


def _add(state: StateBlock, kind: str, text: str, line: int) -> None:
    if kind == _BLOCKS:
        first, _, rest = text.partition("\n")
        state.tokens += blocks_of(f"{first.lstrip()}\n{dedent(rest)}", line, state, state.level + 1)
    elif text.strip():
        token = state.push("inline" if kind == _LINE else "html_block", "", 0)
        token.map = [line, line + text.count("\n") + 1]
        token.content, token.children = text if kind == _LINE else _ASKS.sub("", text), []
