"""Fills in a page's Liquid as Jekyll would."""

from collections.abc import Callable
from functools import partial

from liquid.token import TOKEN_CONTENT

from macros.markdown.dialects.jekyll.liquid.context import Context
from macros.markdown.dialects.jekyll.liquid.filters import filters
from macros.markdown.dialects.jekyll.liquid.guards import Guarded
from macros.markdown.dialects.jekyll.liquid.layouts import in_layouts
from macros.markdown.dialects.jekyll.liquid.run import Run
from macros.markdown.dialects.jekyll.liquid.site import Page, Site
from macros.markdown.dialects.jekyll.liquid.tags import tags
from macros.markdown.dialects.tokens import Reading


def filled_in(text: str, reading: Reading, site: Site, to_html: Callable[[str], str]) -> str:
    """A page's text without its Liquid. Our macros are still to be run."""
    start = partial(_start, site, site.pages[reading.file], to_html)
    if ("{{" in text or "{%" in text) and reading.meta.get("render_with_liquid") is not False:
        context = start()
        text = context.env.whole(text, context)
        reading.remarks += context.env.remarks
    return in_layouts(text, reading, site, start)


def _start(site: Site, page: Page, to_html: Callable[[str], str]) -> Context:
    run = Run(site, page, to_html)
    run.filters |= {**filters(site.config), "markdownify": lambda it: to_html(str(it or ""))}
    run.tags |= tags(run)
    run.tags |= {name: Guarded(run, tag) for name, tag in run.tags.items() if name != TOKEN_CONTENT}
    given = {"site": site, "page": page, "jekyll": {"environment": "production"}}
    return Context(run.from_string(""), globals=given)
