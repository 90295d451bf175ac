"""What a reader does most, in Safari's engine."""

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

VERDICT = ".rb-result .rb-verdict"
PANEL = ".rb-character-panel"
HAS_TOOLS = "customElements.get('rb-tool')"


def roll_real_dice(reader, faces):
    return reader.press("Use real dice").type("What the dice show", faces).press("Use these")


def search(reader, words):
    return reader.tap(".md-header__button[for=__search]").type("Search", words)


def create(reader, name, waits=True):
    reader.holds(HAS_TOOLS).press("Menu").press("New character").type("Name", name)
    return reader.press("Create character", waits)


def test_prose_a_table_and_a_move_roll(reader):
    reader.open().tap("p .rb-dice")
    total = reader.until(lambda: reader.text(".rb-inline .rb-verdict strong"), "total")
    assert 3 <= int(total) <= 10
    reader.tap(".rb-random .rb-roll").sees("Only rain", ".rb-random [aria-current]")
    roll_real_dice(reader, "6 5").sees("Success", VERDICT)
    reader.holds("document.documentElement.scrollWidth <= innerWidth")


def test_search_leads_to_a_page_whose_dice_roll(reader):
    search(reader.open(), "halberd?").sees("Armoury", ".md-search-result__list")
    reader.tap(".md-search-result__link").sees("Armoury", "article h1").tap("p .rb-dice")
    assert (
        1 <= int(reader.until(lambda: reader.text(".rb-inline .rb-verdict strong"), "total")) <= 10
    )


def test_a_saved_game_comes_back_and_can_be_undone(reader):
    create(reader.open("play/"), "Mára ☂")
    reader.press("Take a hit").press("Head: unhurt").sees("Head: minor")
    reader.open("play/").sees("Mára ☂").sees("Head: minor")
    reader.press("Undo").until(lambda: "Head: minor" not in reader.text(".rb-piece"), "undoing")


def test_a_sheet_rolls_on_its_own_page_and_over_another(reader):
    reader.open("hero/").holds(HAS_TOOLS).type("Name", "Ada").press("Start a blank sheet")
    reader.press("Done").press("Brace").sees("Braced", VERDICT)
    reader.open("armoury/").tap(".rb-character-toggle").sees("Braced", f"{PANEL} {VERDICT}")
    reader.press("Undo").until(lambda: not reader.text(VERDICT), "undoing")
    reader.press("Brace").sees("Braced", f"{PANEL} {VERDICT}").driver.back()
    reader.holds(f"!document.querySelector('{PANEL}[data-open]')").sees("Armoury", "article h1")


def test_a_page_that_is_only_opened_does_not_begin_the_database(reader):
    reader.open("busy/#versionchange").holds(f"{HAS_TOOLS} && !window.isBusy")
    create(reader.open("play/"), "Mara").sees("Take a hit")


def test_a_page_left_while_it_makes_the_database_does_not_hold_up_the_next(reader):
    create(reader.open("busy/#versionchange"), "Odo", waits=False).holds("window.isBusy")
    create(reader.open("play/"), "Mara").sees("Take a hit")


def test_a_page_left_while_it_saves_lets_the_next_open_and_saves_after_back(reader):
    create(reader.open("play/"), "Mara").sees("Take a hit")
    reader.open("busy/#readwrite").holds(HAS_TOOLS).press("Take a hit")
    reader.press("Head: unhurt", waits=False).holds("window.isBusy")
    reader.open("play/").holds(HAS_TOOLS).sees("Mara")
    reader.driver.execute_script("history.back()")
    reader.holds("window.isBusy").sees("Head: minor")
    assert "full or blocked" not in reader.text("body")
    reader.open("play/").sees("Head: minor")


def test_back_closes_a_sheet_and_then_leaves(reader):
    reader.open().open("play/").holds(HAS_TOOLS)
    reader.press("Menu").holds("document.querySelector('.rb-sheet')")
    reader.driver.execute_script("history.back()")
    reader.holds("!document.querySelector('.rb-sheet') && location.pathname.endsWith('/play/')")
    reader.driver.execute_script("history.back()")
    reader.holds("!location.pathname.endsWith('/play/')")


def test_a_saved_book_rolls_and_searches_with_the_server_stopped(reader, book):
    reader.open().press("Save for offline").sees("Saved for offline use")
    book.down = True
    reader.open("armoury/").sees("A halberd")
    roll_real_dice(reader.open(), "1 2").sees("Trouble", VERDICT)
    search(reader, "halberd").sees("Armoury", ".md-search-result__list")


def test_the_bench_keeps_indentation_and_undo_and_survives_a_reload(reader):
    reader.open().press("Try a change").sees("the same in both")
    editor = reader.driver.find_element(By.CSS_SELECTOR, "rb-bench textarea")
    text = editor.get_property("value")
    reader.driver.execute_script(
        "arguments[0].focus(); arguments[0].setSelectionRange(arguments[1], arguments[1])",
        editor,
        text.index("\n  10+"),
    )
    editor.send_keys(Keys.ENTER, "x")
    reader.sees("Out of date")
    assert editor.get_property("value") == text.replace("  10+", "  x\n  10+")
    reader.driver.execute_script("document.execCommand('undo')")
    assert "  x" not in editor.get_property("value")
    reader.holds("location.search.includes('bench=')").driver.refresh()
    reader.sees("the same in both")
