"""A page reads and changes a character in their save, with no visit to their sheet."""

from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.browser.test_characters import PAGES, with_ada

DIG = """title: Dig deep
dice: 1d6
then:
  Push: {reroll: roll, set: {grit: grit - 1}}
"""


def test_a_move_follows_a_renamed_field_and_a_moved_sheet(visit, server, tmp_path):
    build(write_book(tmp_path, PAGES))
    reader = with_ada(visit(server)).set("Grit", 3)
    reader.field("Grit").blur()
    reader.sees("Grit: 3")
    later = {name: text.replace("grit", "nerve") for name, text in PAGES.items()}
    sheet = later["hero.yml"].replace("nerve: {", "nerve: {was: grit, ")
    later |= {"index.md": '{{ sheet("rogue.yml") }}', "rogue.yml": f"was: hero.yml\n{sheet}"}
    build(write_book(tmp_path, later))
    reader.open("moves/").sees("Ada's nerve is 3.").sees("Odds of 4dF + 3")


def test_a_move_follows_what_the_gm_does_at_a_live_table(visit, server, broker, tmp_path):
    build(write_book(tmp_path, PAGES, {"site_url": server.url}, relay=broker.start().address))
    gm, player = with_ada(visit(server)), visit(server)
    player.open(gm.invite()).sees("Who are you?").press("Ada")
    player.open("moves/").sees("Ada's grit is 2.")
    gm.scope.get_by_label("More").first.tap()
    player.sees("Ada's grit is 3.")


def test_a_rule_changes_the_character_for_the_page_and_the_table(visit, server, broker, tmp_path):
    pages = PAGES | {"moves.md": f"{PAGES['moves.md']}\n\n```rule\n{DIG}```"}
    build(write_book(tmp_path, pages, {"site_url": server.url}, relay=broker.start().address))
    gm, player = with_ada(visit(server)), visit(server)
    player.open(gm.invite()).sees("Who are you?").press("Ada")
    player.open("moves/").tool("dig-deep-rule").press("Roll").press("Push").sees("Ada: Grit 2 → 1")
    player.tool("dare").sees("Ada's grit is 1.")
    expect(gm.field("Grit")).to_have_value("1")
    player.reload().tool("dig-deep-rule").press("Undo").sees("Taken back: Ada, Dig deep, Push")
    player.tool("dare").sees("Ada's grit is 2.")
    expect(gm.field("Grit")).to_have_value("2")
