"""Gives a site its scripts and styles, and each page the markup that loads them."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from macros.languages import browser
from macros.runtime.pack import ASSETS, Packed, stamped
from macros.site import bundle
from macros.site.offline import SERVICE_WORKER
from macros.site.theme import Theme
from rules_engine.language import Language, speaking, tr

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent.parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.globals["tr"] = tr
_PRINTED_SHEET = '<div class="rb-folio"'


class _Edition(NamedTuple):
    folder: str
    holders: Mapping[str, str]
    tray: str


class _Dress(NamedTuple):
    head: str
    foot: str
    character_button: str


def _manifests(manifest: Mapping[str, Any]) -> dict[str, str]:
    """The worker has its own, since a module that it shared with the page would be a request."""
    module = f"export const manifest = {json.dumps(manifest, sort_keys=True)};\n"
    return dict.fromkeys(("page/manifest.js", "engine/worker/manifest.js"), module)


class Frontend:
    """Everything that a book adds to its site besides pages."""

    def __init__(
        self, packed: Packed, settings: Mapping[str, Any], tray: Callable[[], str], theme: Theme
    ) -> None:
        self._theme, self._tray, self._manifest = theme, tray, {**packed.manifest, **settings}
        self._sources = {
            path: theme.styles(text) if path.endswith(".css") else text
            for path, text in bundle.sources().items()
        }
        # The folder's name covers the manifest, and so the exact engine that goes with a page.
        self.version = bundle.stamp(self._sources | _manifests(self._manifest))
        self.files = dict(packed.files)
        self._editions: dict[Language, _Edition] = {}
        self._markup: dict[tuple[str, bool, bool, Language], _Dress] = {}
        self.icons = {
            size: self._add(f"icon-{size}.png", (bundle.WEB / f"icons/{size}.png").read_bytes())
            for size in (192, 512)
        }
        self.files[SERVICE_WORKER] = bundle.WEB / "offline" / "service-worker.js"

    def mark(self, language: Language) -> str:
        """The attributes by which a script knows whether a page is for it."""
        stamp = language.stamp and f' data-language="{language.stamp}"'
        return f'data-version="{self.version}"{stamp}'

    def dress(self, page: str, root: str, language: Language, *, has_tools: bool) -> str:
        """Add the scripts, the styles, the dice tray and the character's button to a page."""
        if not (place := self._theme.head_end(page)):
            return page
        kind = root, has_tools, has_tools and _PRINTED_SHEET in page, language
        with speaking(language):
            dress = self._markup[kind] = self._markup.get(kind) or self._dress(*kind)
            page = f"{page[:place]}{dress.head}{page[place:]}"
            return self._theme.with_tray(page, dress.foot, dress.character_button)

    def _dress(self, root: str, has_tools: bool, has_sheet: bool, language: Language) -> _Dress:
        if language not in self._editions:
            self._editions[language] = self._edition(language)
        folder, holders, tray = self._editions[language]
        given = {
            "root": root,
            "folder": root + folder,
            "holders": holders,
            "icon": self.icons[192],
            "has_tools": has_tools,
            "has_sheet": has_sheet,
            "book": self._manifest["book"],
        }
        names = "head", "foot", "character"
        head, foot, button = (TEMPLATES.get_template(f"{n}.html").render(given) for n in names)
        return _Dress(head, tray + foot, button if self._manifest["sheets"] else "")

    def _edition(self, language: Language) -> _Edition:
        """Each language has its own scripts, so that none waits for a catalogue to be fetched."""
        words = language.stamp and self._add(f"{language.code}.json", browser.for_engine(language))
        manifests = _manifests({**self._manifest, "language": words})
        translations = {"page/translations.js": browser.for_scripts(language)}
        files, holders = bundle.bundle(self._sources | manifests | translations)
        folder = f"{ASSETS}/{self.version}{language.stamp and '-'}{language.stamp}/"
        self.files |= {folder + name: data for name, data in files.items()}
        tray = TEMPLATES.get_template("tray.html")
        return _Edition(folder, holders, tray.render(tray=Markup(self._tray()), lang=language.code))

    @staticmethod
    def has_dressed(page: str) -> bool:
        """Whether a page is already finished, as those that a quick rebuild skips are."""
        return 'id="rb-announcer"' in page

    def _add(self, name: str, data: bytes) -> str:
        self.files[path := stamped(name, data)] = data
        return path
