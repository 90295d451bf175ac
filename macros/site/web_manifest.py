"""Writes the web manifest, by which a book is installed on a phone."""

import json
from collections.abc import Mapping
from pathlib import Path

from macros.site.theme import Theme

# Another palette gets none, since Material gives the browser its header's colour.
_OUR_COLOURS = {"background_color": "#faf6ee", "theme_color": "#8c2318"}


def write_web_manifest(site: Path, theme: Theme, title: str, icons: Mapping[int, str]) -> None:
    """Write the manifest. `icons` has the path of each icon by its size."""
    manifest = {
        "name": title,
        "short_name": title,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        **(_OUR_COLOURS if theme.has_our_palette(site) else {}),
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png"}
            for size, path in icons.items()
        ],
    }
    (site / "manifest.webmanifest").write_text(json.dumps(manifest), encoding="utf-8")
