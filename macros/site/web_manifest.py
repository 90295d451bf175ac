"""The web manifest, by which a book is installed on a phone."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from pathlib import Path

_OURS = {"background_color": "#faf6ee", "theme_color": "#8c2318"}
_HAS_OUR_LOOK = re.compile(rb"""<body\b[^<>]*data-md-color-primary=["']?rollbook\b""")


def write_web_manifest(site: Path, title: str, icons: Mapping[int, str]) -> None:
    """Write the manifest. `icons` has the path of each icon by its size."""
    manifest = {
        **{"name": title, "short_name": title, "start_url": "./", "scope": "./"},
        **{"display": "standalone", **_colours(site)},
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png"}
            for size, path in icons.items()
        ],
    }
    (site / "manifest.webmanifest").write_text(json.dumps(manifest), encoding="utf-8")


def _colours(site: Path) -> dict[str, str]:
    """None for another palette, since Material gives the browser its header's colour."""
    # Material writes this page for every book, even one with no home page.
    page = site / "404.html"
    return _OURS if page.is_file() and _HAS_OUR_LOOK.search(page.read_bytes()) else {}
