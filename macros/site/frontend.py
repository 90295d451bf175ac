"""The scripts and styles of a book, and the markup that every page gets around its text."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from macros.runtime.pack import ASSETS, Packed, stamped
from macros.site.offline import SERVICE_WORKER
from macros.site.scripts import FIRST, needed_by, with_first_joined, without_comments
from macros.site.themes import Theme

_HERE = Path(__file__).parent.parent
_SOURCES = _HERE / "assets"
_MAIN, _TOOLS = "scripts/main.js", "scripts/tools.js"
_STYLE_COMMENT = re.compile(r"(?s)/\*.*?\*/")
_STYLE_SPACE = re.compile(r"""("[^"\n]*")|\s*([{};])\s*|([:,])\s+|\s+""")
TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


class Frontend:
    """Everything that a book adds to its site besides pages."""

    def __init__(
        self, packed: Packed, settings: Mapping[str, Any], tray: str, theme: Theme
    ) -> None:
        self._theme = theme
        self._tray = TEMPLATES.get_template("tray.html").render(tray=Markup(tray))
        scripts = {
            path.relative_to(_SOURCES).as_posix(): without_comments(path.read_text("utf-8"))
            for folder in ("scripts", "worker", "sharing")
            for path in sorted((_SOURCES / folder).glob("*.js"))
        }
        manifest = json.dumps({**packed.manifest, **settings}, sort_keys=True)
        scripts["scripts/manifest.js"] = f"export default {manifest};\n"
        self._scripts = scripts = with_first_joined(scripts)
        # The folder's name covers the manifest, and so the exact engine that goes with a page.
        self.version = hashlib.sha256("".join(scripts.values()).encode()).hexdigest()[:12]
        self.files = packed.files | {
            f"{ASSETS}/{self.version}/{name}": text.encode() for name, text in scripts.items()
        }
        self._markup: dict[tuple[str, bool], tuple[str, str]] = {}
        styles = b"".join(path.read_bytes() for path in sorted((_SOURCES / "styles").glob("*.css")))
        self._style = self._add("rollbook.css", _compact(theme.styles(styles.decode())).encode())
        self.icons = {
            size: self._add(f"icon-{size}.png", (_SOURCES / "icons" / f"{size}.png").read_bytes())
            for size in (192, 512)
        }
        self.files[SERVICE_WORKER] = _SOURCES / SERVICE_WORKER

    def dress(self, page: str, root: str, *, has_tools: bool) -> str:
        """Add the scripts, the styles and the dice tray to a finished page."""
        if not (place := self._theme.head_end(page)):
            return page
        kind = root, has_tools
        head, foot = self._markup[kind] = self._markup.get(kind) or self._head_and_foot(*kind)
        return self._theme.with_tray(f"{page[:place]}{head}{page[place:]}", self._tray + foot)

    def _head_and_foot(self, root: str, has_tools: bool) -> tuple[str, str]:
        folder = f"{ASSETS}/{self.version}/"
        needed = needed_by(self._scripts, _MAIN, *[_TOOLS] * has_tools)
        given = {
            **{"root": root, "style": self._style, "icon": self.icons[192]},
            "first": folder + FIRST,
            "main": folder + _MAIN,
            "scripts": [folder + name for name in needed if name not in (FIRST, _MAIN)],
        }
        head, foot = (TEMPLATES.get_template(f"{n}.html").render(given) for n in ("head", "foot"))
        return head, foot

    @staticmethod
    def has_dressed(page: str) -> bool:
        """Whether a page is already finished, as those that a quick rebuild skips are."""
        return 'id="rb-announcer"' in page

    def _add(self, name: str, data: bytes) -> str:
        self.files[path := stamped(name, data)] = data
        return path


def _compact(styles: str) -> str:
    """Our styles, without their comments and needless spaces."""
    return _STYLE_SPACE.sub(lambda m: m[1] or m[2] or m[3] or " ", _STYLE_COMMENT.sub("", styles))
