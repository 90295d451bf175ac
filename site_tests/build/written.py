"""One page, put through the Markdown extension with no host, and the tables on it.

With a `dialect`, it is read as that tool would, beside any other `files`.
"""

import json
from urllib.parse import quote

import markdown

from macros.book.left_out import is_markdown
from macros.book.settings import Settings
from macros.hosts.extension import RollbookExtension
from macros.html.tree import parse, text_of
from macros.pipeline import Book
from macros.problems import Level
from rules_engine.basics.game import GAME
from rules_engine.tools.screens.request import Press, Request
from site_tests.books import write_book
from site_tests.engine.reader import Reader

EXTENSIONS = ("tables", "toc", "fenced_code", "attr_list", "md_in_html", "admonition")


def pipes(rows):
    """A pipe table, from rows with slashes between them and cells with commas."""
    head, *body = (row.split(",") for row in rows.split(" / "))
    lines = [head, ["-"] * len(head), *body]
    return "".join(f"| {' | '.join(cell.strip() for cell in line)} |\n" for line in lines) + "\n"


class Written:
    def __init__(self, folder, text, files=None, extensions=EXTENSIONS, meta=None, **options):
        write_book(folder, files or {}, **options)
        self.book = Book(Settings("Test", folder / "mkdocs.yml", folder / "docs", **options))
        if options.get("dialect"):
            files = {"index.md": text, **(files or {})}
            text, urls = self._gather(files)
            for path, note in self.book.edition.shape.pages.items():
                self.book.list_page(path, urls[path], note.text, {})
        else:
            self.book.list_page("index.md", "", text, meta or {})
        page = self.book.open("index.md", "", text, meta or {})
        ours = RollbookExtension(self.book, lambda *_: page)
        self.html = self.book.complete(markdown.markdown(text, extensions=[*extensions, ours]))
        self.root = parse(self.html)
        self.tables = [Rolled(each) for each in self.all("rb-random")]
        self.listed = [f"{each.line}: {each.message}" for each in self.book.tables()]

    def _gather(self, files):
        """Other pages are only linked to and embedded. Their addresses end in `.html`."""
        content = {k: v if isinstance(v, bytes) else v.encode() for k, v in files.items()}
        sift = self.book.index.left_out.sift
        pages = {path: sift(path, each) for path, each in content.items() if is_markdown(path)}
        self.book.gather({k: v for k, v in pages.items() if v is not None}, content.keys() - pages)
        shaped = self.book.edition.shape.pages
        urls = {path: quote(path.removesuffix(".md")) + ".html" for path in shaped}
        return shaped["index.md"].text or "<!-- -->", urls | {"index.md": ""}

    def tool(self, name, **request):
        """A reader of the page's first tool of a kind."""
        found = next(e for e in self.root.descendants() if e.attrs.get("data-tool") == name)
        return Reader(f"dice.{name}", preset=json.loads(found.attrs["data-preset"]), **request)

    def all(self, name):
        return [each for each in self.root.descendants() if each.has_class(name)]

    @property
    def dice(self):
        return [each.attrs.get("data-roll") for each in self.all("rb-dice")]

    def said(self, level):
        return [f"{p.line}: {p.message}" for p in self.book.problems() if p.level is level]

    @property
    def faults(self):
        return self.said(Level.WARNING) + self.said(Level.ERROR)


class Rolled:
    """A table in a page. It is rolled with real dice, as the page's script would ask."""

    def __init__(self, element):
        self.element, self.anchor = element, element.attrs["id"]
        self.preset = json.loads(element.elements[0].attrs["data-preset"])
        self.title = self.preset["title"]

    def ask(self, link="", press=None, **inputs):
        request = Request(preset=self.preset, drafts={"inputs": inputs}, press=press, link=link)
        self.shown = parse(GAME.answer("table", request).html)
        return self

    def roll(self, faces, **inputs):
        return self.ask(press=Press("real"), faces=faces, **inputs).result

    def first(self, name):
        return next((each for each in self.shown.descendants() if each.has_class(name)), None)

    @property
    def result(self):
        verdict = self.first("rb-verdict")
        return verdict.elements[0].text if verdict else self.shown.text

    @property
    def button(self):
        return self.ask().first("rb-roll").text

    @property
    def marked(self):
        """The words of the cells that the last roll marks."""
        marks = self.first("rb-verdict").attrs["data-marks"].split()
        cells = (each for each in self.element.descendants() if "data-entry" in each.attrs)
        return [
            text_of(node for node in cell.children if "rb-chance" not in str(node))
            for cell in cells
            if {(mark := cell.attrs["data-entry"]), mark.partition(":")[0]} & set(marks)
        ]

    def chances(self, **inputs):
        self.ask(chances="on", **inputs)
        found = (each.attrs.get("data-chances") for each in self.shown.descendants())
        return list(json.loads(next(filter(None, found))).values())
