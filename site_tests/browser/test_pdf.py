"""`rollbook pdf`, judged by what can be read from its files."""

import re

import pytest
from pypdf import PdfReader

from macros.cli import main
from site_tests.books import run, write_book

SITE = "https://example.org/marsh/"
POINTS_IN_MM = 72 / 25.4
STEPS = [f"Step {letter}" for letter in "ABCDEFGHIJKL"]


def table(name, rows, columns=2):
    lines = [[f"{name}Head{column}" for column in range(columns)], ["---"] * columns]
    lines += [[f"{name}{row}x{column}z" for column in range(columns)] for row in range(rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


# The steps differ in length, so that headings and tables fall at many heights on a page.
TRAVEL = "# Travel\n\n" + "\n\n".join(
    f"## {step}\n\nAfter{step[-1]} {'<br>reeds' * number}\n\n{table(step[-1], 7)}"
    for number, step in enumerate(STEPS)
)
BOOK = {
    "index.md": "# Welcome\n\nHello.",
    "rules/start.md": "# Start\n\n[Far](travel.md#step-k) [Notes](gear.md#notes)\n"
    "[Wisp](../beasts/wisp.md#habits) [Secret](secret.md) [Wiki](https://example.com/wiki)\n\n"
    "## Notes\n\nFirst notes.",
    "rules/rest.md": '# Rest\n\nSleep.\n\n??? note "Dreams"\n    Folded words.\n\n'
    "![A lost map](https://example.org/marsh/map.png)",
    "rules/stub.md": "# Stub",
    "rules/secret.md": "---\npdf: false\n---\n# Secret\n\nUnprinted.",
    "rules/travel.md": TRAVEL,
    "rules/gear.md": f"# Gear\n\n{table('Wide', 3, 14)}\n\n{table('Long', 60)}\n\n"
    "## Notes\n\nSecond notes.\n\n### Small print\n\nThe end.",
    "beasts/wisp.md": "# Wisp\n\nIt glows.\n\n## Habits\n\nIt lures.",
}
RULES = [f"rules/{name}.md" for name in ("start", "rest", "stub", "secret", "travel")]
CONFIG = {
    "site_name": "Marsh & Mire",
    "site_url": SITE,
    "site_author": "Ada Reed",
    "markdown_extensions": ["admonition", "pymdownx.details"],
    "nav": [
        "index.md",
        {"Rules": [*RULES, {"Extras": ["rules/gear.md"]}]},
        {"Звери": ["beasts/wisp.md"]},
    ],
}


def read(page):
    """A page's text, and each run of it after its distance from the left and from the top."""
    pieces, height = [], float(page.mediabox.height)

    def note(text, frame, line, *_):
        if text.strip():
            x, y = line[4] * frame[0] + frame[4], line[5] * frame[3] + frame[5]
            pieces.append((x, height - y, " ".join(text.split())))

    return page.extract_text(visitor_text=note), pieces


class Printed:
    """A PDF. `texts`, `pieces` and `lines` are by page number, which counts from 1."""

    def __init__(self, path):
        self.file = PdfReader(path)
        self.pages = dict(enumerate(self.file.pages, 1))
        self.texts, self.pieces = {}, {}
        for number, page in self.pages.items():
            self.texts[number], self.pieces[number] = read(page)
        self.lines = {
            number: [" ".join(line.split()) for line in text.splitlines() if line.strip()]
            for number, text in self.texts.items()
        }

    def page_of(self, words):
        (number,) = (number for number, text in self.texts.items() if words in text)
        return number

    def margins(self, number):
        """The words in the top and in the bottom 15 mm of a page."""
        depth, height = 15 * POINTS_IN_MM, float(self.pages[number].mediabox.height)
        pieces = self.pieces[number]
        return (
            " ".join(text for _, y, text in pieces if y < depth),
            " ".join(text for _, y, text in pieces if y > height - depth),
        )

    def links(self, number):
        """Where a page's links lead: an address, or a page of this file."""
        links = [each.get_object() for each in self.pages[number].get("/Annots", ())]
        places = self.file.named_destinations
        return [
            link["/A"]["/URI"] if "/A" in link else self._number(places[link["/Dest"]])
            for link in links
        ]

    def bookmarks(self, level=None, depth=0):
        for each in self.file.outline if level is None else level:
            if isinstance(each, list):
                yield from self.bookmarks(each, depth + 1)
            else:
                yield depth, each.title, self._number(each)

    def millimetres(self):
        boxes = (page.mediabox for page in self.pages.values())
        return {(round(b.width / POINTS_IN_MM), round(b.height / POINTS_IN_MM)) for b in boxes}

    def _number(self, place):
        return self.file.get_destination_page_number(place) + 1


@pytest.fixture(scope="module")
def marsh(tmp_path_factory):
    folder = write_book(tmp_path_factory.mktemp("marsh"), BOOK, CONFIG)
    done = run(folder, "rollbook", "pdf", "--paper", "A5")
    assert done.returncode == 0, done.stderr
    return folder / "pdf", done


@pytest.fixture(scope="module")
def rules(marsh):
    return Printed(marsh[0] / "rules.pdf")


@pytest.fixture(scope="module")
def outline(rules):
    """Each title with its depth, and the page of the words that follow it in the source."""
    following = [
        (0, "Start", "Wiki"),
        (1, "Notes", "First notes"),
        (0, "Rest", "Sleep"),
        (0, "Travel", "AfterA"),
        *((1, step, f"After{step[-1]}") for step in STEPS),
        (0, "Extras", "WideHead0"),
        (1, "Gear", "WideHead0"),
        (2, "Notes", "Second notes"),
        (3, "Small print", "The end"),
    ]
    return [(depth, title, rules.page_of(words)) for depth, title, words in following]


def test_each_section_is_a_file_with_a_cover(marsh, rules):
    assert {path.name for path in marsh[0].iterdir()} == {"rules.pdf", "звери.pdf"}
    assert rules.lines[1] == ["MARSH & MIRE", "Rules", "Ada Reed", "example.org/marsh"]
    assert (rules.file.metadata.title, rules.file.metadata.author) == ("Rules", "Ada Reed")
    assert "Звери" in Printed(marsh[0] / "звери.pdf").lines[1]
    assert rules.millimetres() == {(148, 210)}


def test_the_contents_give_the_page_of_each_heading_and_lead_there(rules, outline):
    listed = outline[:-1]
    assert rules.lines[2] == ["Table of contents", *(f"{title} {at}" for _, title, at in listed)]
    assert rules.links(2) == [at for *_, at in listed]
    assert len({at for *_, at in listed}) > 6


def test_a_heading_is_on_the_page_of_what_follows_it(rules, outline):
    for _, title, at in outline:
        assert title in rules.lines[at]


def test_bookmarks_are_nested_as_the_book_is(rules, outline):
    assert list(rules.bookmarks()) == outline


def test_each_page_of_text_has_a_running_head_and_its_number(rules):
    travel, gear = rules.page_of("AfterA"), rules.page_of("WideHead0")
    assert rules.margins(2) == ("", "")
    assert rules.margins(3) == ("Rules Start", "3")
    assert travel + 1 < gear < len(rules.pages)
    for number in range(travel + 1, gear):
        assert rules.margins(number) == ("Rules Travel", str(number))
    assert rules.margins(gear + 1) == ("Extras Gear", str(gear + 1))


def test_links_lead_within_the_file_or_else_to_the_site(rules):
    assert rules.links(3) == [
        rules.page_of("AfterK"),
        rules.page_of("Second notes"),
        f"{SITE}beasts/wisp/#habits",
        f"{SITE}rules/secret/",
        "https://example.com/wiki",
    ]


def test_short_pages_run_on_and_none_is_blank(rules):
    assert rules.page_of("First notes") == rules.page_of("Sleep") == 3
    for number in range(3, len(rules.pages) + 1):
        assert any(17 < y / POINTS_IN_MM < 194 for _, y, _ in rules.pieces[number]), number


def test_a_small_table_stays_whole_and_a_long_one_repeats_its_header(rules):
    for *_, name in STEPS:
        assert rules.page_of(f"{name}Head0") == rules.page_of(f"{name}6x1z")
    pages = {rules.page_of(f"Long{row}x0z") for row in range(60)}
    assert len(pages) > 1
    assert all("LongHead0" in rules.texts[number] for number in pages)


def test_a_wide_table_fits_between_the_margins(rules):
    number = rules.page_of("WideHead0")
    cells = re.findall(r"Wide2x\d+z", rules.texts[number])
    assert cells == [f"Wide2x{column}z" for column in range(14)]
    assert all(12.5 < x / POINTS_IN_MM < 135 for x, *_ in rules.pieces[number])


def test_what_is_printed_and_what_is_left_out(marsh, rules):
    text = "".join(rules.texts.values())
    assert "Folded words" in text
    assert "A lost map" in text
    assert f"rules.pdf lacks {SITE}map.png" in marsh[1].stderr
    assert not re.search("Stub|Unprinted|Hello|It glows", text)


def test_a_whole_book_from_right_to_left(tmp_path):
    files = {
        "index.md": "# פתיחה\n\nOpening [onward](war/fight.md) [unprinted](play.md)\n\n7–9",
        "play.md": "---\npdf: false\n---\n# Play\n\nNow.",
        "war/fight.md": "# קרב\n\nFighting\n\n" + "\n\n".join(["חרב ומגן"] * 90),
        "war/notes.md": "---\nlang: en\n---\n# Notes\n\nEnglish",
    }
    config = {
        "site_name": "ביצה",
        "site_url": "http://localhost:8000/",
        "theme": {"name": "material", "font": False, "language": "he"},
        "nav": ["index.md", "play.md", {"מלחמה": ["war/fight.md", "war/notes.md"]}],
    }
    done = run(write_book(tmp_path, files, config), "rollbook", "pdf", "--whole", "--out", "out")
    assert done.returncode == 0, done.stderr
    (path,) = (tmp_path / "out").iterdir()
    assert path.name == "ביצה.pdf"
    book = Printed(path)
    assert book.millimetres() == {(210, 297)}
    assert book.file.viewer_preferences.direction == "/R2L"
    assert set(book.lines[2][0].split()) == {"תוכן", "העניינים"}
    last = book.page_of("English")
    marks = [(0, "פתיחה", 3), (0, "מלחמה", 4), (1, "קרב", 4), (1, "Notes", last)]
    assert list(book.bookmarks()) == marks
    assert book.page_of("Fighting") == 4
    assert [(text, x < 100) for x, _, text in book.pieces[2] if text.isdigit()] == [
        (str(at), True) for *_, at in marks
    ]
    assert book.links(1) == []
    assert book.links(3) == [4]
    assert "7–9" in book.texts[3]
    starts = {text: x for number in (4, last) for x, _, text in book.pieces[number]}
    assert starts["English"] < 100 < 400 < starts["Fighting"]


def test_a_book_with_nothing_to_print_says_so(tmp_path, capsys):
    write_book(tmp_path, {"index.md": "---\npdf: false\n---\n# Home"})
    assert main(["pdf", "-f", str(tmp_path / "mkdocs.yml"), "--out", str(tmp_path / "out")]) == 2
    assert "nothing to print" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
