import io
import re
from unicodedata import normalize

from pypdf import PdfReader

from site_tests.books import ROOT, run

GAMES = ("pool-party", "homebrew-d20", "alpha", "new-combat")
# The narrower paper, A4, less its margins, in CSS pixels.
PAPER = {"viewport": {"width": 688, "height": 1000}, "is_mobile": False}
FAULTS = """() => [...document.querySelectorAll("article :is(table, .rb-button, .rb-link)")]
  .filter((each) => each.checkVisibility() && !each.closest(".rb-body"))
  .filter((each) => each.tagName !== "TABLE" || each.getBoundingClientRect().right > innerWidth)
  .map((each) => `${location.pathname} ${each.textContent.slice(0, 40)}`)"""
# What a group needs in order to play, from each draft or from our rulings on it.
NEEDED = {
    "homebrew-d20": (
        *("easy 5, medium 10, hard 15", "Hard 15, +2 40%", "Pick one ideal and one form"),
        *("players make every roll", "A failure is one hit on you†", "one hit on the foe†"),
        *("takes 3 hits†", "Start with 2, and hold at most 3", "its target is 10"),
        *("The GM gives a point", "while no other part is disabled", "until an ally heals it"),
    ),
    "alpha": (
        *("+2, +1, 0, 0, −1 and −2", "10 + sta", "At 0 you are badly hurt", "pick 3", "gives +1†"),
        *("from 2 (trivial) to 6", "the defender wins ties", "spd check against 4†"),
        *("does 2 less damage†", "takes 1 off", "cost 1 spd, rounded up†", "below −5†"),
        *("Astonishing 6", "Heavy, two hands d4", "lands where the table says†"),
    ),
    "pool-party": (
        *("six-sided", "A basic task is one 5", "meet any one threshold", "Magic + 1 Magical"),
        *("threshold is Any: 5, 3", "wounds are Any: 4, 4, 4", "Brobarian 2 2 – – – 2"),
        *("Kobold Physical: 4 or Magical: 2 Any: 3", "Froggo (horde) None Any: 4 Physical: 2d6"),
    ),
    "new-combat": (
        *("Very low is 2, low 4, medium 6 and high 8†", "2H weapon does × 1.4", "round half up"),
        *("25% of swings and 35% of thrusts", "15% of swings and 5% of thrusts", "resists 75%"),
        *("25% of swings and 40% of thrusts", "reaches 11†", "20%, ± 5 points", "lands 95%"),
        *("0.8 against a fast attack or 1.2", "Each level leaves 50%", "50% + their move penalty"),
        *("Arming Sword low high medium 1 1", "Chainmail 1000 55 25% 100% 50% 10%"),
        *("14 50% 0% 40% 3.5", "after 5 wins", "under 25% health: gain 20%", "A coin decides"),
    ),
}


def test_no_page_prints_a_control_or_a_clipped_table(visit, site):
    reader, found = visit(site, **PAPER, java_script_enabled=False), []
    reader.page.emulate_media(media="print")
    for game in GAMES:
        for page in (site.folder / game).rglob("index.html"):
            reader.open(page.relative_to(site.folder).as_posix(), wait=False)
            found += reader.page.evaluate(FAULTS)
            found += re.findall(r"\bTap .*", reader.scope.inner_text())
    assert found == []


def test_a_switch_prints_its_name_and_a_list_with_nothing_ticked_prints_no_label(visit, site):
    reader = visit(site, **PAPER, java_script_enabled=False)
    reader.page.emulate_media(media="print")
    reader.open("homebrew-d20/rulings/", wait=False)
    assert reader.scope.get_by_label("The shield breaks in one hit").is_visible()
    printed = reader.open("homebrew-d20/", wait=False).scope.inner_text()
    assert ("Using" in printed, "Disabled" in printed) == (True, False)


def test_cheat_sheets_fit_one_leaf_and_no_stat_block_is_split(reader):
    def on_each_paper():
        for paper in ("A4", "Letter"):
            pages = PdfReader(io.BytesIO(reader.page.pdf(format=paper))).pages
            yield [page.extract_text() for page in pages]

    reader.open()
    for game in GAMES:
        reader.follow(f"{game}/cheat-sheet/")
        sides = 2 if game == "new-combat" else 1
        papers = list(on_each_paper())
        assert list(map(len, papers)) == [sides, sides], game
        text = "".join(normalize("NFKC", "".join(papers[0])).split())
        assert [fact for fact in NEEDED[game] if "".join(fact.split()) not in text] == []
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
