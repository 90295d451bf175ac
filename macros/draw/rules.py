"""Draws the rules that a page holds in fences, and those that it names."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from macros.book.page import BookPage
from macros.book.rules import RULE, RuleCall, WrittenRule, is_a_file
from macros.draw.tools import Tools, tool_element
from macros.games.registry import BASICS
from macros.html.tree import Element, made, raw_text
from macros.markdown.dialects.marks import EMBED, LINE
from macros.markdown.fences import Fence, with_fences
from macros.problems import BookError, Place
from macros.recognise.hits import Hit, rule_words
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page
from rules_engine.words import slug

_CLASS = f"language-{RULE}"


def with_rule_fences(markdown: str, page: BookPage) -> str:
    """MkDocs' Markdown with each rule's fence as the HTML that any other dialect makes of one."""

    def as_code(fence: Fence) -> str | None:
        if not fence.is_closed:
            page.diagnostics.report(fence.line, "This rule's fence is not closed.")
            return None
        code = tag(f"code.{_CLASS}", fence.text, **{LINE: fence.line})
        return page.output.stash.token(tag("pre", code))

    return with_fences(markdown, RULE, as_code)


def draw_rule_fences(root: Element, page: BookPage, tools: Tools) -> None:
    """Put a rule's tool in the place of each such fence. One that is not YAML stays as code."""
    for code in filter(_is_a_rule, root.descendants()):
        # What is embedded belongs to its own page, and is reported there.
        is_embedded = any(each.tag == EMBED for each in code.ancestors())
        shown_in = page.excerpt_in(page) if is_embedded else page
        with suppress(BookError):
            tool = made(_fenced(code, shown_in, tools))
            # A block's id stays, for links and embeds.
            own = [made(tag("span", id=code.attrs["id"]))] if "id" in code.attrs else []
            tool.made = True
            (code.parent if code.parent and code.parent.tag == "pre" else code).replace(*own, tool)


def named_rule(
    name: str, values: Mapping[str, object], anchor: str, at: Place, page: BookPage, tools: Tools
) -> Html:
    """The tool for the rule in a file, or for one with a title, which may be in a later page."""
    rules = tools.index.rules

    def call() -> RuleCall:
        return rules.named(name, page.folder).call(values, {})

    if is_a_file(name):
        return _at_home(rules.named(name, page.folder), call, anchor, at, page, tools)
    return _later(call, page.claim(anchor or f"{slug(name)}-roller"), at, page, tools)


def _is_a_rule(code: Element) -> bool:
    return code.tag == "code" and LINE in code.attrs and _CLASS in map(str.lower, code.classes)


def _fenced(code: Element, page: BookPage, tools: Tools) -> Html:
    source, line, rules = page.diagnostics.source, int(code.attrs[LINE]), tools.index.rules
    read = rules.written if page.is_excerpt else rules.add
    try:
        written = read(raw_text(code), lambda own: source.place(line + own))
    except BookError as error:
        page.diagnostics.problems += error.problems
        raise
    return _at_home(written, lambda: RuleCall(written), "", written.place(), page, tools)


def _at_home(
    written: WrittenRule,
    call: Callable[[], RuleCall],
    wanted: str,
    at: Place,
    page: BookPage,
    tools: Tools,
) -> Html:
    """A rule where it is written, which is where search leads."""
    anchor = page.claim(wanted or f"{slug(written.title)}-{RULE}".lstrip("-"))

    def found() -> RuleCall:
        if written.title and not page.is_excerpt:
            hit = Hit(f"{page.url}#{anchor}", written.title, rule_words(written.rule))
            tools.index.hits.append(hit)
        return call()

    return _later(found, anchor, at, page, tools)


def _later(
    call: Callable[[], RuleCall], anchor: str, at: Place, page: BookPage, tools: Tools
) -> Html:
    basics = tools.games.get(BASICS)

    def draw(place: Page) -> str:
        found = call()
        return tool_element(basics, RULE, found.written.preset | found.preset, place)

    return tools.later(page, basics, RULE, anchor, at, draw)
