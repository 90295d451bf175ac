"""Works out the front matter and the address that Jekyll gives a page."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from macros.markdown.dialects.jekyll.config import POSTS, Config

_DATED = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)-(.+)")
_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "none": "/:categories/:title:output_ext",
}


def front_matter(file: str, written: Mapping[str, Any], config: Config) -> dict[str, Any]:
    """A page's settings with the site's defaults. A collection gives its pages a `permalink`."""
    meta, collection = {**config.defaults(file), **written}, config.collection_of(file)
    if collection == POSTS and (dated := _DATED.fullmatch(PurePosixPath(file).stem)):
        title = dated[4].replace("-", " ").title()
        meta = {"title": title, "date": "-".join(dated.groups()[:3]), **meta}
    if collection or meta.get("permalink"):
        meta["permalink"] = address(file, meta, config)
    return meta


def address(file: str, meta: Mapping[str, Any], config: Config) -> str:
    """A page's address within the site."""
    collection, style = config.collection_of(file), str(config.values.get("permalink") or "date")
    for_posts = _STYLES.get(style, style if "/" in style else _STYLES["date"])
    ending = "/" if for_posts.endswith("/") else ".html"
    if collection:
        usual = for_posts if collection == POSTS else f"/:collection/:path{ending}"
        pattern = config.collections[collection].get("permalink") or usual
    else:
        pattern = "/:path/" if PurePosixPath(file).stem == "index" else f"/:path/:basename{ending}"
    parts = _placeholders(file, meta, config)
    names = "|".join(sorted(parts, key=len, reverse=True))
    filled = re.sub(
        f":({names})", lambda name: parts[name[1]], str(meta.get("permalink") or pattern)
    )
    return re.sub("//+", "/", f"/{filled}")


def slug_of(words: object) -> str:
    """Words as Jekyll puts them in an address."""
    return re.sub(r"[\W_]+", "-", str(words)).strip("-").lower()


def _placeholders(file: str, meta: Mapping[str, Any], config: Config) -> dict[str, str]:
    stem, collection = PurePosixPath(file).stem, config.collection_of(file)
    whole = config.prefix + file
    inside = posixpath.splitext(whole.removeprefix(config.folder_of(collection or "")))[0]
    name = dated[4] if (dated := _DATED.fullmatch(stem)) else stem
    day = _DATED.match(f"{str(meta.get('date'))[:10]}-x")
    numbers = [each.zfill(2) for each in day.groups()[:3]] if day else ["", "", ""]
    named = meta.get("categories") or meta.get("category") or []
    categories = whole.rpartition(f"_{POSTS}/")[0].split("/")
    categories += map(str, named) if isinstance(named, list) else str(named).split()
    return {
        **dict(zip(("year", "month", "day"), numbers, strict=True)),
        "path": inside if collection else posixpath.dirname(whole),
        "basename": stem,
        "name": slug_of(stem),
        "title": str(meta.get("slug") or name).replace(" ", "-"),
        "slug": slug_of(meta.get("slug") or name),
        "collection": collection or "",
        "categories": "/".join(categories).lower(),
        "output_ext": ".html",
    }
