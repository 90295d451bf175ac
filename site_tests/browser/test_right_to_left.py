"""A book in Hebrew: the layout is mirrored, and numbers and dice are not."""

from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.browser.visitor import DESK
from site_tests.build.written import pipes

WRITTEN = ["−1", "7–9", "10+", "+2", "DC 15", "3 × 4", "(1 + 2) × 5"]
PAGE = "".join(
    [
        "# ביצה\n\nהאנפה מכה 2d6+1 או 5+1d6 נזק.\n\n",
        f"תוצאות {' או '.join(WRITTEN)} ב-3 סבבים, אחת → שתיים.\n{{#prose}}\n\n",
        "Read [the rules](#weather) first.\n{#english}\n\n## מזג אוויר {#weather}\n\n",
        pipes("2d6, מזג / 2–6, גשם −1 / 7–9, ערפל ואז [ריח](#smells) / 10–12, שמש"),
        "## ריחות {#smells}\n\n",
        pipes("d4, ריח / 1–2, זפת / 3–4, מלח"),
        '{{ move("התגנבות", "2d6+dex", {"6-": "נראית. קח −1 להמשך.", "7-9": "נשמעת.", '
        '"10+": "נעלמת."}, {"dex": [-1, 3, -1]}) }}\n\n',
        '{{ odds("1d4-2") }}\n\n{{ chart("2d6", "1d12") }}\n\n{{ clock("אזעקה", 6) }}\n\n',
        '{{ table("gear.csv", "ציוד") }}\n\n{{ stat_block("foes.yml") }}\n\n',
        '{{ sheet("hero.yml") }}\n\n{{ catalogue("foes.yml", filters=["kind"]) }}\n',
    ]
)
FILES = {
    "index.md": PAGE,
    "gear.csv": "שם,מחיר,משקל,נזק,טווח,תוספת,נדירות,מקור\nחרב,10,3,1d8,1–2,−1,נפוצה,הנפחייה\n",
    "foes.yml": "- {name: אנפה, kind: חיה, שריון: −2, מקור: 1d6+1 נזק}\n",
    "hero.yml": "title: נווד\nfields:\n  hp: {type: track, label: חיים, max: 6}\n"
    "buttons:\n  מכה: {set: {hp: hp - 2}}\n",
}
THEME = {"name": "material", "font": False, "language": "he", "palette": {"primary": "teal"}}
# An element's characters as they stand on the screen, line by line from left to right.
SEEN = """(element) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = new Range(), seen = [];
  for (let text; (text = walker.nextNode()); ) {
    for (let at = 0; at < text.length; at++) {
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      const { x, bottom, width } = range.getBoundingClientRect();
      if (width) seen.push({ x, bottom, letter: text.data[at] });
    }
  }
  seen.sort((a, b) => (Math.abs(a.bottom - b.bottom) > 9 ? a.bottom - b.bottom : a.x - b.x));
  return seen.map(({ letter }) => letter).join("");
}"""


def seen(reader, selector):
    return reader.page.locator(selector).first.evaluate(SEEN)


def gaps(reader, selector, around):
    """The room to the left and to the right of an element, within another."""
    inner, outer = (reader.page.locator(each).first.bounding_box() for each in (selector, around))
    left = inner["x"] - outer["x"]
    return round(left), round(outer["width"] - inner["width"] - left)


def test_a_hebrew_book_is_mirrored_but_its_numbers_are_not(visit, server, tmp_path):
    build(write_book(tmp_path, FILES, {"theme": THEME}))
    reader = visit(server).open()
    expect(reader.page.locator("#prose rb-run").first).to_be_attached()

    prose = seen(reader, "#prose")
    assert [each for each in WRITTEN if each not in prose] == []
    # The hyphen of a Hebrew prefix stays between it and its number.
    assert "3-ב" in prose
    assert " או ".join(WRITTEN) in reader.page.locator("#prose").text_content()
    assert seen(reader, "#english") == "Read the rules first."
    assert seen(reader, "article p:has(.rb-dice)") == ".קזנ 5+1d6 וא 2d6+1 הכמ הפנאה"
    assert seen(reader, ".rb-random tbody tr") == "−1 םשג2–6"
    assert seen(reader, ".rb-printed .rb-bars tbody th") == "−1"

    reader.tool("התגנבות").real("1 2").verdict("נראית")
    assert "−1 חק" in seen(reader, "#התגנבות .rb-verdict")
    assert seen(reader, "#התגנבות .rb-bars tbody tr:last-child th") == "תמלענ :10+"
    assert gaps(reader, "#התגנבות rect >> nth=1", "#התגנבות .rb-bar svg >> nth=1")[1] == 0
    assert gaps(reader, "#התגנבות [data-step]", "#התגנבות .rb-stepper")[1] == 0

    reader.tool("hero-sheet").start_sheet("דנה").press("מכה")
    assert "6 → 4 םייח" in seen(reader, "#hero-sheet .rb-said-line")

    # An arrow between words is mirrored in a tool, but not where the author wrote it.
    reader.scope.locator(".rb-said-line > div").evaluate("line => line.append(' אחת → שתיים')")
    arrows = reader.page.get_by_text("→", exact=True)
    assert arrows.evaluate_all("all => all.map((each) => getComputedStyle(each).scale)") == ["-1 1"]

    # The names of a wide table stay in view, on the right.
    reader.page.locator(".rb-scroll:has(.rb-sort)").evaluate("table => table.scrollBy(-99, 0)")
    assert gaps(reader, ".rb-scroll:has(.rb-sort) tbody th", ".rb-scroll:has(.rb-sort)")[1] == 0
    reader.page.locator(".rb-dice").first.click()
    assert gaps(reader, ".rb-inline > .rb-button", ".rb-inline")[0] == 0
    assert reader.fits()

    reader.page.locator(".rb-tray-toggle").click()
    reader.tool("rb-tray").field("Tap dice, or type them").fill("1d4-9")
    reader.press("Roll")
    assert seen(reader, "#rb-tray .rb-verdict strong")[0] == "−"
    assert reader.fits()
    reader.page.set_viewport_size(DESK["viewport"])
    assert gaps(reader, "#rb-tray", "body")[0] < 50
