"""What a reader kept of a long file still works once the file is split into pages."""

from playwright.sync_api import expect

from macros.cli import main
from site_tests.books import build, write_book
from site_tests.build.shape.shaped import LONG_FILE, note


def test_addresses_and_saves_outlast_a_split(tmp_path, visit, server):
    write_book(tmp_path, {"index.md": "Home", "Saga.md": LONG_FILE}, dialect="github")
    assert main(["publish", "-f", str(tmp_path / "mkdocs.yml")]) == 0
    build(tmp_path)
    reader = visit(server, service_workers="block").open("Saga/")
    reader.tool("alarm-clock-2").press("+").sees("1/6")

    (tmp_path / "docs" / "Saga.md").write_text(note(LONG_FILE, split="true"))
    build(tmp_path)
    for anchor, part in [("notes", "town"), ("loot-table-2", "wilds"), ("alarm-clock-2", "wilds")]:
        reader.open(wait=False).open(f"Saga/#{anchor}", wait=False)
        reader.page.wait_for_url(f"{server.url}Saga/{part}/#{anchor}")
        expect(reader.page.locator(f"#{anchor}")).to_be_in_viewport()
    reader.sees("1d8").tool("alarm-clock-2").sees("1/6")
    reader.page.locator("#loot-table-2 button.rb-roll").click()
    expect(reader.page.locator("#loot-table-2 .rb-result")).to_contain_text("Gold")
