"""Puts a page in those of the site's layouts that show its front matter, as a monster's may."""

import re
from collections.abc import Callable

from macros.markdown.dialects.jekyll.liquid.context import Context
from macros.markdown.dialects.jekyll.liquid.site import Site, settings_in
from macros.markdown.dialects.shared.templates import DEEPEST
from macros.markdown.dialects.tokens import Reading
from macros.markdown.front_matter import FRONT_MATTER, without_front_matter
from macros.problems import Remark

_CONTENT = "\ue006"
_WHOLE_PAGE = re.compile(r"<(?:html|head|body)\b", re.IGNORECASE)
# A layout that shows only these is a theme's frame, and the book has its own.
_FOR_THEMES = re.compile(
    r"title|subtitle|author.*|date|last_.*|tags?|categor.*|description|excerpt|layout|permalink"
    r"|url|path|dir|name|slug|collection|lang|image|header.*|comments|share|sidebar|toc.*|menu"
    r"|nav.*|has_.*|(?:grand_)?parent|redirect_.*|search.*|order"
)


def in_layouts(text: str, reading: Reading, site: Site, start: Callable[[], Context]) -> str:
    """A page's text with the HTML of such layouts round it. Each has a run of its own."""
    name = reading.meta.get("layout")
    folder = site.config.top + (site.config.text("layouts_dir") or "_layouts")
    for _ in range(DEEPEST):
        layout = site.book.read(f"{folder}/{name}.html") if name else None
        if not layout or _WHOLE_PAGE.search(layout):
            break
        front, context = FRONT_MATTER.match(layout), start()
        settings = settings_in(front[1]) if front else {}
        with context.extend({"content": _CONTENT, "layout": settings}):
            frame = context.env.whole(without_front_matter(layout), context)
        if not all(map(_FOR_THEMES.fullmatch, context.env.asked)) and not _WHOLE_PAGE.search(frame):
            before, _, after = frame.replace(f"<p>{_CONTENT}</p>", _CONTENT).partition(_CONTENT)
            text = f"{_html(before)}\n\n{text}\n\n{_html(after.replace(_CONTENT, ''))}"
            said = (each.says for each in context.env.remarks)
            reading.remarks += (Remark(1, f"In {folder}/{name}.html: {says}") for says in said)
        name = settings.get("layout")
    return text


def _html(markup: str) -> str:
    return f"{{::nomarkdown}}{markup}{{:/nomarkdown}}" if markup.strip() else ""
