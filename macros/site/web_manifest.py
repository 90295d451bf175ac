"""The web manifest, by which a book is installed on a phone in its own colours."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

_OURS = {"background_color": "#faf6ee", "theme_color": "#8c2318"}
_BODY = re.compile(r"<body\b[^<>]*>")
_CHOICE = re.compile(r"""data-md-color-(scheme|primary|accent)=["']?([\w-]+)""")
_SHEET = re.compile(r"""<link\b[^<>]*?\bhref=["']?([^"'<>:?]+\.css)""")
_COMMENT = re.compile(r"(?s)/\*.*?\*/")
_PRIMARY = re.compile(r"--md-primary-fg-color\s*:\s*([^;}!]+)")
# Material's page in each scheme. It paints these two headers without their variable.
_PAPER = {"default": "#ffffff", "slate": "#1e2129"}
_HEADERS = {"black": "#14161a"}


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
    """Those of the book's first palette. What is not known is left to the browser."""
    pages = (each for found in ("index.html", "*/*.html", "*.html") for each in site.glob(found))
    for path in pages:
        page = path.read_text("utf-8", "replace")
        if "<rb-page" in page and (body := _BODY.search(page)):
            break
    else:
        return {}
    chosen = dict(_CHOICE.findall(body[0]))
    if chosen.get("primary") == "rollbook":
        return _OURS
    sheets = (path.parent / unquote(name) for name in _SHEET.findall(page, 0, body.start()))
    styles = "".join(each.read_text("utf-8", "replace") for each in sheets if each.is_file())
    header = _HEADERS.get(chosen.get("primary", "")) or _primary(styles, chosen)
    colours = {
        "background_color": _PAPER.get(chosen.get("scheme", "default")),
        "theme_color": header,
    }
    return {name: colour for name, colour in colours.items() if colour} if header else {}


def _primary(styles: str, chosen: Mapping[str, str]) -> str:
    """The primary colour that wins on a body with these choices."""
    ranked = sorted(_primaries(_COMMENT.sub("", styles), chosen), key=lambda each: each[0])
    return ranked[-1][1] if ranked else ""


def _primaries(styles: str, chosen: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    for found in _PRIMARY.finditer(styles):
        opening = styles.rfind("{", 0, found.start())
        start = max(styles.rfind(mark, 0, opening) for mark in "{};") + 1
        # Material's white is written with a variable for its hue, which makes no difference.
        colour = found[1].strip().replace("var(--md-hue)", "0")
        for selector in styles[start:opening].split(","):
            asked = _CHOICE.findall(selector)
            is_body = asked or re.fullmatch(r"(:root|html)?\s*(>\s*\*|body)?", selector.strip())
            if is_body and "var(" not in colour and all(chosen.get(k) == v for k, v in asked):
                yield len(asked) + (selector.strip() not in (":root", "html")), colour
