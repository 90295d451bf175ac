"""A move reads its character from their save, with no visit to their sheet."""

from site_tests.books import build, write_book
from site_tests.browser.test_characters import PAGES, with_ada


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
    player.open(gm.invite("Share")).sees("Who are you?").press("Ada")
    player.open("moves/").sees("Ada's grit is 2.")
    gm.scope.get_by_label("More").first.tap()
    player.sees("Ada's grit is 3.")
