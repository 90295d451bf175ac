"""Lays out a PDF's chapters as one long page in a browser, and prints it."""

import io
import ipaddress
import mimetypes
import sys
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from playwright.sync_api import Browser, Route
from pypdf import PdfReader, PdfWriter

from macros.site.pdf import contents
from macros.site.pdf.binding import bind, places_in
from macros.site.pdf.contents import Entry
from macros.site.pdf.volumes import Volume, file_at

# Every request is answered from the built files, so no server and no network is needed.
_ORIGIN = "http://book.invalid"
_HERE = Path(__file__).parent
_TEMPLATES = Environment(loader=FileSystemLoader(_HERE), autoescape=True, undefined=StrictUndefined)
# The first page may have no sheet, and so no link to the styles of one.
_STYLES = ("../../web/tool/paper.css", "book.css")
_PIXELS_IN_MM = 96 / 25.4


class Paper(NamedTuple):
    """A page and its margins, in millimetres. All that is on it is drawn at `scale`."""

    width: float
    height: float
    side: float
    top: float
    bottom: float
    scale: float

    @property
    def room(self) -> tuple[int, int]:
        """The width and height within the margins, in the pixels that the text is set in."""
        pixels = _PIXELS_IN_MM / self.scale
        width, height = self.width - 2 * self.side, self.height - self.top - self.bottom
        return int(width * pixels), int(height * pixels)


PAPERS = {
    "a4": Paper(210, 297, 22, 23, 21, 1),
    "letter": Paper(215.9, 279.4, 24, 22, 20, 1),
    "a5": Paper(148, 210, 13, 17, 16, 0.85),
}


class Printer:
    """Prints the volumes of one built site."""

    def __init__(self, browser: Browser, site: Path, site_url: str, paper: str) -> None:
        self._site, self._paper = site, PAPERS[paper.lower()]
        self._root = urlsplit(site_url).path.rstrip("/") + "/"
        self._published = site_url.rstrip("/") + "/" if _is_public(site_url) else ""
        width, height = self._paper.room
        # Without scripts a page is just its text and figures, and Python is never started.
        self._page = browser.new_page(
            java_script_enabled=False, viewport={"width": width, "height": height}
        )
        self._page.emulate_media(media="print")
        self._page.route("**/*", self._serve)

    def print(self, volume: Volume) -> PdfWriter:
        """It is printed twice, since only the first printing tells which page anything is on."""
        entries = self._set(volume)
        proof = PdfReader(io.BytesIO(self._pdf(tagged=False)))
        places = places_in(proof)
        entries = [entry for entry in entries if entry.id in places]
        self._run("number.js", {name: place.page + 1 for name, place in places.items()})
        text = self._pdf(tagged=True)
        # Chromium's margin boxes cannot name a chapter unless each chapter starts a page.
        heads = contents.running_heads(entries, places, len(proof.pages))
        overlay = self._render("heads.html", volume=volume, heads=heads)
        self._page.evaluate("(markup) => { document.body.innerHTML = markup; }", overlay)
        return bind(volume, text, self._pdf(tagged=False), entries, places)

    def _set(self, volume: Volume) -> list[Entry]:
        # The volume takes the place of its first page, and so has the book's own styles.
        self._page.goto(_ORIGIN + self._root + volume.chapters[0].url)
        opened = contents.parts_opened(volume.chapters)
        given = {
            "title": volume.title,
            "direction": volume.direction,
            "styles": self._render("paper.css.jinja", paper=self._paper)
            + "".join((_HERE / name).read_text("utf-8") for name in _STYLES),
            "root": _ORIGIN + self._root,
            "published": self._published,
            "chapters": [
                {**chapter._asdict(), "parts": parts}
                for chapter, parts in zip(volume.chapters, opened, strict=True)
            ],
        }
        entries = [Entry(**each) for each in self._run("gather.js", given)]
        self._run("../../web/page/directions.js", None)
        front = self._render(
            "front.html",
            volume=volume,
            published=self._published,
            listed=contents.listed(entries),
            entries=entries,
        )
        self._page.evaluate(
            "(front) => document.body.insertAdjacentHTML('afterbegin', front)", front
        )
        for image in self._run("fit.js", self._paper.room[1]):
            name = unquote(image.removeprefix(_ORIGIN + self._root).removeprefix(_ORIGIN))
            print(f"{volume.name}.pdf lacks {name}, which is not in the book.", file=sys.stderr)
        return entries

    def _run(self, script: str, given: object) -> Any:
        source = (_HERE / script).read_text("utf-8").replace("export default ", "return ", 1)
        return self._page.evaluate(f"(given) => (() => {{ {source} }})()(given)", given)

    @staticmethod
    def _render(template: str, **given: object) -> str:
        return _TEMPLATES.get_template(template).render(given)

    def _pdf(self, *, tagged: bool) -> bytes:
        return self._page.pdf(
            prefer_css_page_size=True, print_background=True, scale=self._paper.scale, tagged=tagged
        )

    def _serve(self, route: Route) -> None:
        url = route.request.url
        for root in filter(None, (_ORIGIN + self._root, _ORIGIN + "/", self._published)):
            if url.startswith(root):
                path = file_at(self._site, urlsplit(url).path[len(urlsplit(root).path) :])
                if path.is_file():
                    return route.fulfill(path=path, content_type=mimetypes.guess_type(path)[0])
        return route.abort()


def _is_public(site_url: str) -> bool:
    """Whether an address would mean anything on a reader's machine."""
    host = urlsplit(site_url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] != "localhost"
    return not (address.is_loopback or address.is_unspecified)
