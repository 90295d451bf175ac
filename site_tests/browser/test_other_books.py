"""A book that was not written for Rollbook, in a reader's hands."""

from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.browser.test_access import faults
from site_tests.build.written import pipes

PAGE = "".join(
    [
        "# Marsh\n\nA heron strikes, +4 to hit. Wading is DC 5.\n\n## Smells\n\n",
        pipes(
            "d4, Smells, d4, Smells / 1, Tar, 3, [Smoke](smoke.md) / 2, Salt, 4, A **pike** (d8)"
        ),
        pipes("2d6 + CHA, Mood / 6-, Cold / 7-9, Wary / 10+, Warm"),
        pipes("d6 Coast, d6 Hills, Beast / 1-4, 1-2, None / 5-6, 3-6, Wolves"),
        "## Omens (d2)\n\n1. A crow\n2. A bell\n",
    ]
)
FILES = {"index.md": PAGE, "smoke.md": "# Smoke"}
THEME = {"name": "material", "font": False, "palette": {"primary": "rollbook"}}
ROLLS = {"$n to hit": "1d20+$n", "DC $n": "alpha.check difficulty=$n"}


def marked(reader):
    return reader.scope.locator("[aria-current]").all_inner_texts()


def test_tables_of_several_shapes_and_a_books_phrases_roll(visit, server, tmp_path):
    build(write_book(tmp_path, FILES, {"theme": THEME}, rolls=ROLLS))
    reader = visit(server).open()
    assert 5 <= int(reader.roll_inline()) <= 24
    reader.press("DC 5").sees("33.3%")
    expect(reader.scope.locator(".rb-inline rb-tool .rb-verdict")).to_be_visible()
    check = reader.copied("Copy link to this roll")

    reader.tool("smells-table").real("4", "Options").verdict("A pike (d8)")
    assert marked(reader) == ["4", "A pike (d8)"]
    assert 1 <= int(reader.roll_inline()) <= 8
    reader.tool("mood-table").sees("16.7%").set("CHA", 3).sees("58.3%").press("Roll 2d6+3")
    expect(reader.scope.locator("tr[aria-current]")).to_have_count(1)
    reader.tool("beast-table").set("Roll on", "Hills").real("3", "Options").verdict("Wolves")
    hills = reader.copied("Copy link to this roll")
    reader.tool("omens-table").real("2", "Options")
    assert (marked(reader), faults(reader, "article")) == (["A bell"], [])

    reader.open(hills).tool("beast-table").sees("Replay").verdict("Wolves")
    reader.open(check).page.locator(".rb-inline rb-tool .rb-verdict").wait_for()
    reader.open().tool("smells-table").real("3", "Options")
    reader.scope.locator(".rb-result a").click()
    expect(reader.page.locator("h1")).to_have_text("Smoke")


def test_shared_links_work_in_mkdocs_own_themes(visit, server, tmp_path):
    for theme in ("mkdocs", "readthedocs"):
        build(write_book(tmp_path, FILES, {"theme": {"name": theme, "highlightjs": False}}))
        reader = visit(server).open().tool("smells-table").real("2", "Options")
        reader.open(reader.copied("Copy link to this roll")).tool("smells-table")
        reader.sees("Replay").verdict("Salt")


def test_a_page_opened_as_a_file_says_why_dice_cannot_roll(browser, tmp_path):
    site = build(write_book(tmp_path, FILES))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        notice = page.get_by_text("Dice cannot roll in a page that is opened as a file")
        page.get_by_role("button", name="OK").click()
        expect(notice).to_be_hidden()
        page.locator(".rb-roll").first.click()
        expect(notice).to_be_visible()
