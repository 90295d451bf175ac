"""The emphasis, code and links of a line of Markdown from a data file. Raw HTML stays text."""

import re
from collections.abc import Callable
from functools import cache

from markdown import Markdown

from macros.html.tree import Element, Node, parse
from rules_engine.views.markup import Html, join, tag

_KEPT = frozenset({"em", "strong", "code", "br"})
_SAFE = re.compile(r"https?://|mailto:|[^:]*$")
# Obsidian's own links name a note, which is no address.
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\]|]*\\?\|)?([^\]]*)\]\]")


@cache
def _reader() -> Markdown:
    md = Markdown(extensions=["nl2br"])
    md.preprocessors.deregister("html_block")
    for name in ("html", "entity", "image_link", "image_reference", "short_image_ref", "automail"):
        md.inlinePatterns.deregister(name)
    for name in "indent code hashheader setextheader hr olist ulist quote reference".split():
        md.parser.blockprocessors.deregister(name)
    return md


def inline_markdown(text: str, address_of: Callable[[str], str]) -> Html:
    """Some text as markup. `address_of` turns a link to a page's source into its address."""
    text = re.sub(r"(?i)<br */?>|\n+", "\n", _WIKI_LINK.sub(r"\1", text))
    if not re.search(r"[*_`\[\n\\]", text):
        return join(text)

    def kept(node: Node) -> Html:
        if not isinstance(node, Element):
            return Html(node)
        inside, link = join(map(kept, node.children)), node.attrs.get("href", ":")
        if node.tag == "a" and _SAFE.match(link):
            return tag("a", inside, href=address_of(link))
        return tag(node.tag, inside) if node.tag in _KEPT else inside

    return kept(parse(_reader().reset().convert(text)))
