"""Tables that lead to another page's tables, which the book ships once."""

from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.build.written import pipes

FILES = {
    "index.md": "# Road\n\n"
    + pipes("d2,Road / 1-2,Roll on [Gems](wild/gems.md) or [Beasts](wild/beasts.md)")
    + '{{ catalogue("foes.csv", order={"Size": ["Tiny", "Small", "Large"]}) }}',
    "wild/gems.md": "# Gems\n\n" + pipes("d2,Gem / 1-2,An [opal](beasts.md#beasts-of-prey)"),
    "wild/beasts.md": "# Beasts\n\n" + pipes("d2,Beast / 1-2,Wolf") + "## Beasts of prey\n",
    "foes.csv": "Name,Size\nOgre,Large\nImp,Tiny\nElf,Small\n",
}


def test_a_reader_picks_a_table_and_shares_the_result(tmp_path, server, visit):
    build(write_book(tmp_path, FILES))
    reader = visit(server).open().tool("road-table-roller")
    reader.press("Roll d2").press("Roll on Gems").sees("An opal")
    expect(reader.scope).not_to_contain_text("Wolf")
    friend = visit(server).open(reader.copied("Copy link to this roll"))
    friend.tool("road-table-roller").sees("An opal").scope.get_by_role("link", name="opal").tap()
    friend.page.wait_for_url("**/book/wild/beasts/#beasts-of-prey")

    reader.page.get_by_role("button", name="Size").tap()
    expect(reader.page.locator(".rb-line > b")).to_have_text(["Imp", "Elf", "Ogre"])
