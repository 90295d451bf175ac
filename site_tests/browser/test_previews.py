"""Looking up a link's target without leaving the page."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.browser.test_access import faults
from site_tests.browser.test_other_books import THEME
from site_tests.browser.visitor import DESK
from site_tests.build.written import pipes
from site_tests.serving import Server

FILLER = "The marsh goes on for many miles, and so does the rain.\n\n" * 20
FILES = {
    ".obsidian/app.json": "{}",
    "index.md": "# Home\n\n{{ offline() }}\n\nStart with a [[Fight]].",
    "Fight.md": f"""\
{FILLER}You fall [[Conditions#Prone|prone]], and get [[Conditions#^wet|wet]].[^1]

Read the [[Conditions|conditions]], or how to [[#Flee|flee]]. Beware the [[Omens|omens]].

- [[Conditions|First]]
- [[Omens|Second]]

{FILLER}## Flee

Run for it.

## Onward

{FILLER}[^1]: Or muddy.
""",
    "rules/Conditions.md": f"""\
## Prone

Take 2d6 harm, and see the [[Omens|signs]]. %% The duke pushed you. %%

### Flee

Crawl.

{FILLER}## Soaked

1. Cold
2. Dripping ^wet
""",
    "rules/Omens.md": pipes("d2, Omen / 1, A crow / 2, A bell"),
}
TWICE = """() => {
  const ids = [...document.querySelectorAll("[id]")].map((each) => each.id);
  return ids.filter((id, at) => ids.indexOf(id) !== at);
}"""


@contextmanager
def served(folder, builder, *, is_instant):
    """With instant navigation its addresses are folders, and without they are files."""
    with Server(folder / "site", "/book/") as server:
        features = ["navigation.instant"] * is_instant
        theme = THEME | {"features": features}
        config = {"theme": theme, "site_url": server.url, "use_directory_urls": is_instant}
        builder(write_book(folder, FILES, config))
        server.ending = "/" if is_instant else ".html"
        yield server


@pytest.fixture(scope="module", params=[True, False], ids=["instant", "plain"])
def vault(request, tmp_path_factory):
    with served(tmp_path_factory.mktemp("vault"), build, is_instant=request.param) as server:
        yield server


def in_the_fight(visit, vault, **options):
    vault.reset()
    reader = visit(vault, **options).open().open(f"Fight{vault.ending}")
    link(reader, "prone").evaluate("link => link.scrollIntoView({block: 'center'})")
    return reader.still(), reader.page.locator(".rb-preview")


def link(reader, words):
    return reader.scope.get_by_role("link", name=words, exact=True)


def test_a_tap_previews_a_second_goes_and_back_keeps_the_place(visit, vault):
    reader, preview = in_the_fight(visit, vault)
    page, prone = reader.page, link(reader, "prone")
    place = prone.bounding_box()
    reader.touch(prone)
    expect(preview).to_contain_text("Take 2d6 harm")
    text, box = preview.text_content(), preview.bounding_box()
    assert ("Crawl" in text, "Soaked" in text, "duke" in text) == (True, False, False)
    assert box["y"] > place["y"] + place["height"] or box["y"] + box["height"] < place["y"]
    assert 0 <= box["y"] <= page.viewport_size["height"] - box["height"]
    assert (page.evaluate(TWICE), faults(reader.still(), ".rb-preview")) == ([], [])
    page.go_back()
    expect(preview).to_have_count(0)
    reader.still()
    assert prone.bounding_box() == place

    reader.touch(prone)
    expect(preview).to_contain_text("Take 2d6 harm")
    reader.touch(prone)
    expect(page.locator(".rb-target")).to_have_text("Prone")
    expect(preview).to_have_count(0)
    page.go_back()
    expect(prone).to_be_in_viewport()
    reader.ready().still()
    assert prone.bounding_box() == pytest.approx(place, abs=2)
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_have_text("Home")


def test_each_kind_of_target_shows_and_its_dice_and_links_work(visit, vault):
    reader, preview = in_the_fight(visit, vault)
    vault.faults["worker.js"] = 404
    for words, title, text in [
        ("wet", "Conditions", "Dripping"),
        ("[1]", "Footnote", "Or muddy."),
        ("flee", "Flee", "Run for it."),
        ("omens", "Omens", "d2 Omen 1 A crow 2 A bell"),
    ]:
        link(reader, words).tap()
        expect(preview.locator(".rb-passage")).to_have_text(text, use_inner_text=True)
        expect(preview).to_have_accessible_name(title)
        preview.get_by_role("button", name="Close").tap()
        expect(reader.page.locator(".rb-preview, .rb-shield")).to_have_count(0)
    link(reader, "conditions").tap()
    preview.get_by_role("button", name="2d6").tap()
    assert 2 <= int(preview.locator(".rb-verdict strong").inner_text()) <= 12
    preview.get_by_role("link", name="signs").tap()
    reader.page.wait_for_url(f"{vault.url}rules/Omens{vault.ending}")
    reader.page.locator(".rb-backlinks").get_by_role("link", name="Fight").tap()
    link(reader, "First").tap()
    reader.page.wait_for_url(f"{vault.url}rules/Conditions{vault.ending}")


def test_a_mouse_and_a_keyboard_preview_and_still_follow_links(visit, vault):
    reader, preview = in_the_fight(visit, vault, **DESK, has_touch=False)
    page = reader.page
    link(reader, "prone").focus()
    expect(preview).to_contain_text("Take 2d6 harm")
    page.keyboard.press("Tab")
    expect(preview).to_contain_text("Dripping")
    page.keyboard.press("ArrowDown")
    expect(preview.locator(".rb-passage")).to_be_focused()
    page.keyboard.press("Escape")
    expect(link(reader, "wet")).to_be_focused()
    expect(preview).to_have_count(0)
    link(reader, "omens").hover()
    expect(preview).to_contain_text("A crow")
    page.mouse.move(5, 5)
    expect(preview).to_have_count(0)
    link(reader, "flee").hover()
    preview.get_by_role("link", name="Go there").click()
    expect(page.locator(".rb-target")).to_be_in_viewport()
    link(reader, "omens").click()
    expect(page.locator("h1")).to_have_text("Omens")


def test_a_saved_book_previews_offline_and_a_failed_fetch_follows_the_link(visit, vault):
    reader, preview = in_the_fight(visit, vault)
    reader.page.route("**/Omens*{,/}", lambda route: route.abort(), times=1)
    link(reader, "omens").tap()
    expect(reader.page.locator("h1")).to_have_text("Omens")
    reader.open().press("Save for offline").sees("Saved for offline use")
    vault.down = True
    link(reader.open(f"Fight{vault.ending}"), "prone").tap()
    expect(preview).to_contain_text("Take 2d6 harm")


def test_a_book_for_mkdocs_can_ask_for_previews_which_find_moved_parts(visit, server, tmp_path):
    pages = {
        "index.md": '# Home\nA <a href="old/#holds">hold</a>, <a href="new/#trip">trip</a> '
        "or [pike](foes.md#pike).",
        "foes.md": '# Foes\n{{ catalogue("foes.yml") }}',
        "foes.yml": "- {name: Pike, bite: Sharp}\n- {name: Eel, bite: Weak}",
        "new.md": "# New\n## Holds\nHang on.",
        "other.md": "# Other\n## Falls\nFall down.",
    }
    moves = {"old/": "new/", "new/#trip": "other/#falls"}
    build(write_book(tmp_path, pages, redirects=moves, previews=True))
    reader = visit(server).open()
    for words, text in [("hold", "Hang on."), ("trip", "Fall down."), ("pike", "Sharp")]:
        link(reader, words).tap()
        expect(reader.page.locator(".rb-passage")).to_contain_text(text)
    assert "Eel" not in reader.page.locator(".rb-passage").text_content()
