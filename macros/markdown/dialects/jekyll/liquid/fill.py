"""Fills in a page's Liquid as Jekyll would."""

from collections.abc import Callable

from liquid.token import TOKEN_CONTENT

from macros.markdown.dialects.jekyll.liquid.context import Context
from macros.markdown.dialects.jekyll.liquid.filters import filters
from macros.markdown.dialects.jekyll.liquid.guards import Guarded
from macros.markdown.dialects.jekyll.liquid.run import Run
from macros.markdown.dialects.jekyll.liquid.site import Site
from macros.markdown.dialects.jekyll.liquid.tags import tags
from macros.markdown.dialects.tokens import Reading


def filled_in(text: str, reading: Reading, site: Site, to_html: Callable[[str], str]) -> str:
    """A page's text without its Liquid. Our macros are still to be run."""
    run = Run(site, site.pages[reading.file], to_html)
    run.filters |= {**filters(site.config), "markdownify": lambda it: to_html(str(it or ""))}
    run.tags |= tags(run)
    run.tags |= {name: Guarded(run, tag) for name, tag in run.tags.items() if name != TOKEN_CONTENT}
    given = {"site": site, "page": run.page, "jekyll": {"environment": "production"}}
    filled = run.whole(text, Context(run.from_string(""), globals=given))
    reading.remarks += run.remarks
    return filled
