"""Builds books with Zensical, and compares them with those of MkDocs."""

import io
import json
from contextlib import redirect_stderr
from urllib.parse import unquote, urljoin

from macros.cli import main
from macros.html.tree import parse, text_of
from site_tests.books import run

INDEXES = {"search/search_index.json": "docs", "search.json": "items"}


def build(folder, site=None, **environment):
    site = site or folder / "site"
    done = run(
        folder, "rollbook", "build", "--with", "zensical", "--strict", "-d", site, **environment
    )
    assert done.returncode == 0, done.stderr
    return site


def attempt(folder, *flags, builder="zensical"):
    """The status of a build in this process, and what it said."""
    with redirect_stderr(io.StringIO()) as said:
        config = str(folder / "mkdocs.yml")
        status = main(["build", "--with", builder, "-f", config, *map(str, flags)])
    return status, said.getvalue()


def contents(site):
    """What a reader can reach in each page of a site, whichever theme has drawn it."""
    names = [path.relative_to(site).as_posix() for path in site.rglob("*.html")]
    return {name: _page(name, (site / name).read_text("utf-8")) for name in names}


def hits(site):
    """The addresses that search can lead to."""
    (name,) = (name for name in INDEXES if (site / name).exists())
    entries = json.loads((site / name).read_bytes())[INDEXES[name]]
    return {unquote(entry["location"]) for entry in entries}


def _page(name, markup):
    everything = parse(markup).descendants()
    article = next((each for each in everything if each.has_class("md-content__inner")), None)
    if not article:
        return {"redirect": markup}
    inside = article.descendants()
    links = [
        unquote(urljoin(f"http://host/one/two/{name}", link)).replace("index.html", "")
        for each in inside
        for link in _links(each.attrs)
        # Zensical lets a name in a docstring link to any heading that is spelt the same.
        if not each.has_class("autorefs")
    ]
    return {
        "text": "".join(text_of([article]).split()),
        "links": links,
        "images": [each.attrs.get("alt") for each in inside if each.tag == "img"],
        "anchors": {each.attrs.get("id") for each in inside} - {None, "__skip"},
        "language": (article.attrs.get("lang"), _first(everything, "body").attrs["dir"]),
        "plans": [each.attrs for each in inside if each.tag == "rb-page"],
        "preview": [e.attrs for e in everything if e.attrs.get("property", "").startswith("og:")],
    }


def _links(attrs):
    sizes = [each.split()[0] for each in attrs.get("srcset", "").split(",") if each]
    return [*(attrs[key] for key in ("href", "src") if key in attrs), *sizes]


def _first(elements, tag):
    return next(each for each in elements if each.tag == tag)
