import json

import pytest
from playwright.sync_api import expect

from site_tests.books import build, eventually, serving, write_book
from site_tests.browser.visitor import DESK
from site_tests.serving import Server

SAVED_LISTING = """async () => (await caches.match("/book/offline.json")).json()"""
RULE = """\
from rules_engine.tools import mechanic

@mechanic("Edition")
def edition(dice):
    return "%s"
"""


@pytest.mark.first_visit
def test_with_the_server_stopped_everything_still_works(visit, site):
    reader = visit(site, **DESK).open().sees(" MB)")
    errors = reader.page.context.new_cdp_session(reader.page).send("Page.getAppManifest")
    assert (errors["errors"], errors["manifest"]["display"]) == ([], "kStandalone")
    reader.scope.get_by_role("button", name="Save for offline").click()
    expect(reader.scope.get_by_role("progressbar")).to_be_visible()
    reader.sees("Saved for offline use")
    site.down = True
    reader.open("pool-party").real("6 6 4 4 4 1 1 1").verdict("3 wounds")
    reader.open("homebrew-d20/").real("8").verdict("Success")
    reader.open("alpha/checks").tool("check").real("3").verdict("Failure")
    reader.open("new-combat/").tool("exchange").real("86").verdict("Missed")
    reader.page.get_by_role("textbox", name="Search").press_sequentially("halberd")
    expect(reader.page.locator(".md-search-result__list")).to_contain_text("Armoury")
    reader.open("pool-party/no-such-rule/", wait=False)
    expect(reader.page.locator("h1")).to_contain_text("Not found")
    expect(reader.page.get_by_role("link", name="Dice lab").first).to_be_attached()


def test_a_preview_can_be_saved_though_mkdocs_adds_a_script_to_its_pages(visit, tmp_path):
    write_book(tmp_path, {"index.md": "# Épée ⚔\n\n{{ offline() }}", "next.md": "# Ærial"})
    with Server() as spare:
        address = spare.url.split("/")[2]
    with serving(tmp_path, address) as shows:
        assert shows("var livereload")
        reader = visit(spare).open(wait=False).press("Save for offline")
        reader.sees("Saved for offline use")
    expect(reader.open("next/", wait=False).page.locator("h1")).to_have_text("Ærial")


def deploy(folder, server, edition):
    page = f'# {edition} edition\n{{{{ tool("rules.edition") }}}}\n\n[Next](next.md)'
    files = {
        "index.md": page + '\n\n{{ offline() }}\n\n{{ tool("homebrew-d20.sheet") }}',
        "next.md": page,
        "rules.py": RULE % edition,
    }
    theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
    build(write_book(folder, files, {"theme": theme, "site_url": server.url}, modules=["rules"]))


def test_a_deployment_in_mid_game_never_mixes_versions(visit, server, tmp_path):
    deploy(tmp_path, server, "First")
    reader = visit(server).open().press("Save for offline").sees("Saved for offline use")
    reader.create("Mara")
    deploy(tmp_path, server, "Second")
    server.reset()
    reader.hit("Head: unhurt").tool("edition").press("Roll").verdict("First")

    with reader.page.expect_event("load"):
        reader.page.locator("article").get_by_role("link", name="Next").click()
    reader.ready().press("Roll").verdict("Second")
    latest = json.loads((server.folder / "offline.json").read_bytes())
    assert eventually(lambda: reader.page.evaluate(SAVED_LISTING) == latest)
    assert not [path for path in server.requests if "pyodide" in path or "library." in path]

    server.down = True
    reader.open().press("Roll").verdict("Second").tool("sheet").sees("Head: minor")
    expect(reader.page.locator("h1")).to_have_text("Second edition")


def test_a_page_with_no_tool_brings_the_copy_up_to_date_too(visit, server, tmp_path):
    build(write_book(tmp_path, {"index.md": "# Home\n\n{{ offline() }}", "next.md": "# First"}))
    reader = visit(server).open().press("Save for offline").sees("Saved for offline use")
    build(write_book(tmp_path, {"next.md": "# Second"}))
    latest = json.loads((server.folder / "offline.json").read_bytes())
    reader.open("next/")
    assert eventually(lambda: reader.page.evaluate(SAVED_LISTING) == latest)


def test_a_page_whose_files_have_gone_asks_for_a_reload(visit, server, tmp_path):
    deploy(tmp_path, server, "First")
    reader = visit(server).open().tool("edition")
    deploy(tmp_path, server, "Second")
    reader.press("Roll").told("Reload the page").reload().press("Roll").verdict("Second")


def test_a_save_that_is_cut_off_says_so_and_can_be_finished(reader, site):
    site.faults["armoury"] = "cut"
    reader.open().press("Save for offline").sees("Saving stopped")
    site.faults.clear()
    reader.press("Save for offline").sees("Saved for offline use")
