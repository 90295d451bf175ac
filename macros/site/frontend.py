"""The scripts and styles of a book, and the markup that every page gets around its text."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from macros.languages import browser
from macros.runtime.pack import ASSETS, Packed, stamped
from macros.site.offline import SERVICE_WORKER
from macros.site.scripts import FIRST, MAIN, TOOLS, in_lots, without_comments
from macros.site.styles import shipped
from macros.site.theme import Theme
from rules_engine.language import Language, speaking, tr

_HERE = Path(__file__).parent.parent
_SOURCES = _HERE / "web"
TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.globals["tr"] = tr


class _Edition(NamedTuple):
    folder: str
    tray: str


class Frontend:
    """Everything that a book adds to its site besides pages."""

    def __init__(
        self, packed: Packed, settings: Mapping[str, Any], tray: Callable[[], str], theme: Theme
    ) -> None:
        self._theme, self._tray, self._manifest = theme, tray, {**packed.manifest, **settings}
        self._sources = {
            path.relative_to(_SOURCES).as_posix(): without_comments(path.read_text("utf-8"))
            for path in sorted(_SOURCES.rglob("*.js"))
            if not path.name.endswith("-worker.js")
        }
        # The folder's name covers the manifest, and so the exact engine that goes with a page.
        named = json.dumps([self._sources, self._manifest], sort_keys=True)
        self.version = hashlib.sha256(named.encode()).hexdigest()[:12]
        self.files = dict(packed.files)
        self._editions: dict[Language, _Edition] = {}
        self._markup: dict[tuple[str, bool, Language], tuple[str, str]] = {}
        sheets = re.findall(r'@import "(.*)"', (_SOURCES / "styles.css").read_text("utf-8"))
        styles = b"".join((_SOURCES / name).read_bytes() for name in sheets)
        self._style = self._add("rollbook.css", shipped(theme.styles(styles.decode())).encode())
        self.icons = {
            size: self._add(f"icon-{size}.png", (_SOURCES / "icons" / f"{size}.png").read_bytes())
            for size in (192, 512)
        }
        self.files[SERVICE_WORKER] = _SOURCES / "offline" / "service-worker.js"

    def mark(self, language: Language) -> str:
        """The attributes by which a script knows whether a page is for it."""
        stamp = language.stamp and f' data-language="{language.stamp}"'
        return f'data-version="{self.version}"{stamp}'

    def dress(self, page: str, root: str, language: Language, *, has_tools: bool) -> str:
        """Add the scripts, the styles and the dice tray to a finished page."""
        if not (place := self._theme.head_end(page)):
            return page
        kind = root, has_tools, language
        with speaking(language):
            head, foot = self._markup[kind] = self._markup.get(kind) or self._head_and_foot(*kind)
            return self._theme.with_tray(f"{page[:place]}{head}{page[place:]}", foot)

    def _head_and_foot(self, root: str, has_tools: bool, language: Language) -> tuple[str, str]:
        if language not in self._editions:
            self._editions[language] = self._edition(language)
        folder, tray = self._editions[language]
        given = {
            **{"root": root, "style": self._style, "icon": self.icons[192]},
            "first": folder + FIRST,
            "main": folder + MAIN,
            "tools": has_tools and folder + TOOLS,
        }
        head, foot = (TEMPLATES.get_template(f"{n}.html").render(given) for n in ("head", "foot"))
        return head, tray + foot

    def _edition(self, language: Language) -> _Edition:
        """Each language has its own scripts, so that none waits for a catalogue to be fetched."""
        words = language.stamp and self._add(f"{language.code}.json", browser.for_engine(language))
        manifest = json.dumps({**self._manifest, "language": words}, sort_keys=True)
        made = {
            "page/manifest.js": f"export const manifest = {manifest};\n",
            "page/translations.js": browser.for_scripts(language),
        }
        scripts = in_lots(self._sources | made)
        folder = f"{ASSETS}/{self.version}{language.stamp and '-'}{language.stamp}/"
        self.files |= {folder + name: text.encode() for name, text in scripts.items()}
        tray = TEMPLATES.get_template("tray.html")
        return _Edition(folder, tray.render(tray=Markup(self._tray()), lang=language.code))

    @staticmethod
    def has_dressed(page: str) -> bool:
        """Whether a page is already finished, as those that a quick rebuild skips are."""
        return 'id="rb-announcer"' in page

    def _add(self, name: str, data: bytes) -> str:
        self.files[path := stamped(name, data)] = data
        return path
