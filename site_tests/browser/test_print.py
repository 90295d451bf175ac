import io

from pypdf import PdfReader

from site_tests.books import ROOT, run

GAMES = ("pool-party", "homebrew-d20", "alpha", "new-combat")
# The narrower paper, A4, less its margins, in CSS pixels.
PAPER = {"viewport": {"width": 688, "height": 1000}}
FAULTS = """() => [...document.querySelectorAll("article :is(table, .rb-button, .rb-link)")]
  .filter((each) => each.checkVisibility() && !each.closest(".rb-body"))
  .filter((each) => each.tagName !== "TABLE" || each.getBoundingClientRect().right > innerWidth)
  .map((each) => `${location.pathname} ${each.textContent.slice(0, 40)}`)"""


def test_no_page_prints_a_control_or_a_clipped_table(visit, site):
    reader, found = visit(site, **PAPER, java_script_enabled=False), []
    reader.page.emulate_media(media="print")
    for game in GAMES:
        for page in (site.folder / game).rglob("index.html"):
            reader.open(page.relative_to(site.folder).as_posix(), wait=False)
            found += reader.page.evaluate(FAULTS)
    assert found == []


def test_sheets_fit_one_page_and_no_stat_block_is_split(reader):
    def on_each_paper():
        for paper in ("A4", "Letter"):
            pages = PdfReader(io.BytesIO(reader.page.pdf(format=paper))).pages
            yield [page.extract_text() for page in pages]

    reader.open()
    for game in GAMES:
        reader.follow(f"{game}/cheat-sheet/")
        assert list(map(len, on_each_paper())) == [1, 1], game
    for game, line in (("homebrew-d20", "Head"), ("alpha", "11/11")):
        reader.follow(f"{game}/play/").create("Mara")
        for (sheet,) in on_each_paper():
            assert line in sheet
            assert "Undo" not in sheet
    reader.follow("pool-party/bestiary/")
    for pages in on_each_paper():
        assert all(page.count("Threshold") == page.count("Wounds") for page in pages)


def test_one_bookmarked_pdf_for_each_game(tmp_path):
    done = run(ROOT, "rollbook", "pdf", "--out", tmp_path, "--paper", "letter")
    assert done.returncode == 0, done.stderr
    names = {"pool-party.pdf", "homebrew-d20.pdf", "alpha-2-0.pdf", "new-combat.pdf"}
    assert {path.name for path in tmp_path.iterdir()} == names
    book = PdfReader(tmp_path / "new-combat.pdf")
    marks = {each.title: each for each in book.outline if not isinstance(each, list)}
    page = book.pages[book.get_destination_page_number(marks["Armoury"])]
    assert "A † marks a cell" in page.extract_text()
    assert page.mediabox.height == 792
