"""A GM and two players on phones share a sheet, from its own page and from over a rule."""

from playwright.sync_api import expect

from site_tests.books import build, write_book

SHEET = """title: Hero
vitals: [hp]
sections: {Main: [Brace], Gear: [kit]}
fields:
  hp: {type: track, label: HP, max: 9}
  kit: {rows: {note: text}, default: [Rope]}
rolls:
  Brace: {dice: 1d6, outcomes: {1+: Braced.}}
when:
  hp <= 0: {say: You fall.}
"""
PAGES = {"hero.yml": SHEET, "index.md": "# Rules", "play/hero.md": '{{ sheet("../hero.yml") }}'}


def test_nothing_that_others_do_disturbs_a_player(visit, server, broker, tmp_path):
    build(write_book(tmp_path, PAGES, {"site_url": server.url}, relay=broker.start().address))
    gm = visit(server).open("play/hero/").start_sheet("Ada").open().character()
    invitation = gm.invite()
    assert invitation.startswith(f"{server.url}play/hero/#table=")
    ada = visit(server).open(invitation).sees("Who are you?").press("Ada").open().character()
    bo = visit(server).open(invitation).sees("Who are you?").press("I will add a character")
    bo.set("Name", "Bo")

    ada.press("Brace").verdict("Braced")
    expect(bo.told("Ada, Brace: Braced.").field("Name")).to_have_value("Bo")
    bo.start_sheet("Bo").press("Brace"), ada.told("Bo, Brace: Braced.").verdict("Braced")
    (gear := ada.scope.get_by_role("radio", name="Gear")).check()
    ada.press("HP").press("3")
    gm.press("HP").press("9").press("− Damage")
    expect(ada.sees("HP 0/9").field("Amount")).to_have_value("3")
    ada.press("+ Heal")
    expect(gear).to_be_checked()
    expect(ada.page.get_by_label("Character sheet: Ada")).to_be_visible()

    ada.scope.get_by_label("Edit Rope").click()
    ada.field("Note").press_sequentially("Fray")
    gm.press("HP").press("+ Heal"), ada.sees("4 /9")
    ada.page.keyboard.type("ed")
    expect(ada.field("Note")).to_have_value("Frayed")

    gm.press("Ada").press("Everyone").sees("4 /9").sees("9 /9")
    bo.verdict("Braced")
