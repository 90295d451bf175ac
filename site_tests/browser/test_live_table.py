"""Phones with profiles of their own, at one table, through a real broker."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from macros.site.libraries import MQTT
from site_tests.books import build, eventually, write_book
from site_tests.browser.test_access import faults

# Takes in whatever is sent to the relay, as whoever runs it could.
LISTEN = """async ([library, relay]) => {
  window.overheard = [];
  window.spy = await (await import(library)).connectAsync(relay, { timerVariant: "native" });
  spy.on("message", (topic, bytes) => overheard.push([topic, String.fromCharCode(...bytes)]));
  await spy.subscribeAsync("rollbook/#");
}"""


@pytest.fixture(autouse=True)
def running(broker):
    broker.start()


def join(phone, invitation, who):
    return phone.open(invitation).sees("Who are you?").press(who)


def tiles(phone):
    return phone.scope.locator(".rb-piece > :not(.rb-aim)").evaluate_all(
        """(parts) => parts.map((part) => [part.textContent,
          [...part.querySelectorAll("[aria-label]")].map((slot) => slot.ariaLabel)])"""
    )


def enter(phone, faces):
    phone.scope.get_by_label("What the dice show").fill(faces)
    return phone.press("Use these")


def test_the_channelled_fireball_outlasts_a_restart_of_the_broker(visit, site, broker):
    gm, carp, bren = visit(site), visit(site, persists=False), visit(site)
    sockets = []
    gm.page.on("websocket", lambda socket: sockets.append(socket.url))
    gm.open("pool-party/play/").press("The cockatrice")
    assert not sockets
    assert not [path for path in site.requests if re.search("/(mqtt|ciphers|qr)-|/sharing/", path)]
    invitation = gm.invite()
    assert {address.rstrip("/") for address in sockets} == {broker.address}
    join(carp, invitation, "Carp"), join(bren, invitation, "Bren"), gm.sees("3 here")
    assert "#" not in carp.page.url
    expect(carp.scope).not_to_contain_text("may clear")

    carp.press("Direct Spell")
    bren.sees("Carp's pool"), gm.sees("Carp's pool")
    broker.stop()
    bren.sees("Not connected").press("Bren").press("Channel")
    gm.sees("Not connected")
    broker.start()
    gm.sees("Bren uses Channel"), carp.sees("Bren uses Channel")

    enter(carp.press("Real dice").press("Roll Carp's pool"), "6 6 4 4 1 1 1 1")
    for phone in (gm, carp, bren):
        phone.sees("2 wounds").sees("3 here")
    # An action's words come before its board.
    eventually(lambda: tiles(gm) == tiles(carp) == tiles(bren) != [])
    assert faults(bren.press("3 here")) == []


def test_luck_and_damage_both_count_and_a_latecomer_needs_no_gm(visit, site, broker):
    gm, mara, pip = visit(site), visit(site), visit(site)
    gm.open("homebrew-d20/gm/").press("Start a ready-made scene").menu("Add a foe")
    gm.set("Foe", "Lurker").tick("Hidden from the players").press("Add foe").press("Done")
    library = f"{site.url}assets/rollbook/mqtt-{MQTT.version}/dist/mqtt.esm.js"
    gm.page.evaluate(LISTEN, [library, broker.address])
    invitation = gm.invite()
    assert "/homebrew-d20/play/#table=" in invitation
    enter(join(mara, invitation, "Mara").press("Real dice").press("Attack"), "1")
    gm.sees("Mara fails").sees("Lurker")
    overheard = gm.page.evaluate("overheard")
    assert len(overheard) > 3
    assert not re.search(f"Mara|Lurker|party|{invitation[-16:]}", str(overheard))

    # What a stranger puts on the table's topics is passed over.
    topic = overheard[-1][0]
    gm.page.evaluate("(topic) => spy.publishAsync(topic, 'x'.repeat(99), { qos: 1 })", topic)
    broker.stop()
    mara.sees("Not connected"), gm.sees("Not connected")
    enter(mara.press("Spend luck"), "2")
    gm.hit("Legs: unhurt").hit("Legs: minor")
    broker.start()
    for phone in (gm, mara):
        tile = phone.scope.locator(".rb-piece").first
        expect(tile).to_contain_text(re.compile(r"Legs: moderate.*1/3", re.DOTALL))
    assert "Lurker" not in mara.scope.inner_text()

    gm.page.close()
    mara.sees("1 here").press("Undo")
    expect(mara.scope.locator(".rb-piece").first).to_contain_text("2/3")
    join(pip, invitation, "Pip").sees("Legs: moderate").sees("2 here")
    eventually(lambda: tiles(pip) == tiles(mara))
    assert "Lurker" not in pip.follow("homebrew-d20/gm/").sees("Ogre").scope.inner_text()
    pip.reload().sees("2 here").sees("Ogre")


# All that comes to a phone through the table, once the table's key has opened it.
HEARS = """window.heard = [];
  const decode = TextDecoder.prototype.decode;
  TextDecoder.prototype.decode = function (...given) {
    const text = decode.apply(this, given);
    if (text.startsWith('{"format":1,"tab"')) heard.push(text);
    return text;
  };"""


def test_secrets_reach_the_gms_other_device_and_no_players(visit, site):
    gm, tablet, player = visit(site), visit(site), visit(site, HEARS)
    gm.open("homebrew-d20/gm/").press("Start a ready-made scene").menu("Add a foe")
    gm.set("Foe", "Lurker").tick("Hidden from the players").press("Add foe").press("Done")
    row = gm.menu("Share").scope.get_by_role("group", name="With secrets")
    link = row.get_by_text("Copy link").get_attribute("data-link")
    invitation = gm.press("Done").invite()
    tablet.open(f"homebrew-d20/gm/{link}").sees("Lurker")
    join(tablet, invitation, "Just watch").follow("homebrew-d20/gm/").sees("Lurker")
    join(player, invitation, "Mara").hit("Legs: unhurt")
    gm.sees("Legs: minor").menu("Add a foe").set("Foe", "Shade").tick("Hidden from the players")
    gm.press("Add foe").press("Done")
    tablet.sees("Shade").sees("Lurker").sees("Legs: minor")

    # The GM's rolls are private until one tap shows them, on either device.
    for screen in (gm, tablet):
        screen.page.get_by_label("Dice tray").evaluate("toggle => toggle.click()")
        screen.dock.press("d12").press("Roll").told("Only you saw")
    gm.dock.press("Clear").press("d8").press("Roll").press("Show the table")
    player.told("d8)")
    heard = player.page.evaluate("heard")
    assert any('"sealed"' in each for each in heard)
    player.page.get_by_label("Dice tray").evaluate("toggle => toggle.click()")
    with player.page.expect_download() as download:
        player.dock.press("Back up")
    has = [heard, player.database(), player.stored(), player.screens()]
    assert "Mara" in (backup := download.value.path().read_text(encoding="utf-8"))
    assert not re.search(r"Lurker|Shade|d12\)", str([*has, backup]))


STALL = """() => {
  const [send, held] = [Worker.prototype.postMessage, []];
  Worker.prototype.postMessage = function (job) { held.push(() => send.call(this, job)); };
  window.resume = () => { Worker.prototype.postMessage = send; held.map((job) => job()); };
}"""


def test_an_action_is_told_without_waiting_for_the_engine_or_the_board(visit, site):
    gm, pip = visit(site), visit(site)
    name = "<img src=x>"
    gm.open("homebrew-d20/gm/").press("Start a ready-made scene")
    join(pip, gm.invite(), "Pip").sees("2 here").settled().page.evaluate(STALL)
    gm.menu("Add a foe").set("Foe", name).press("Add foe").press("Done")
    expect(pip.scope.locator(".rb-said")).to_contain_text(name)
    assert name not in str(tiles(pip))
    pip.page.evaluate("resume()")
    eventually(lambda: name in str(tiles(pip)))

    pip.follow("homebrew-d20/luck/")
    gm.press("Undo")
    pip.told(f"Taken back: {name}")
    assert pip.page.locator("img[src=x]").count() == 0
    pip.follow("homebrew-d20/play/")
    eventually(lambda: name not in str(tiles(pip)))


SHEET = "title: Hero\nfields:\n  hp: {default: 7}\nbuttons:\n  Ouch: {set: {hp: hp - 1}}\n"
PAGES = {
    "index.md": '# Heroes\n\n{{ sheet("hero.yml") }}\n\n{{ clock("Doom") }}',
    "rules.md": '# Rules\n\nRoll 1d20+100.\n\n{{ switch("homebrew-d20.one-hit-shield") }}',
    "hero.yml": SHEET,
}


def test_a_sheet_a_clock_and_rolls_are_shared_until_the_gm_ends_it(visit, server, broker, tmp_path):
    book = write_book(tmp_path, PAGES, {"site_url": server.url}, relay=broker.address)
    build(book)
    gm, player = visit(server), visit(server)
    gm.page.on("dialog", lambda dialog: dialog.accept())
    name = "<img src=x onerror=alert(1)>"
    player.open().tool("hero-sheet").start_sheet(name)
    invitation = gm.open().tool("hero-sheet").invite()
    join(player, invitation, f"Add {name} to the table").tool("hero-sheet").press("Ouch")
    gm.sees("Hp 6")
    gm.tool("doom-clock").press("Share").press("Add to the table").dock.sees(name).press("Done")
    gm.press("+")
    player.tool("doom-clock").sees("1/4")

    rolled = player.open("rules/").roll_inline()
    player.page.get_by_label("Dice tray").click()
    player.tool("rb-tray").tick("Roll privately").press("d4").press("Roll")
    player.field("Roll privately").uncheck()
    player.press("Clear").press("d6").press("Roll")
    gm.page.get_by_label("Dice tray").click()
    assert (
        "d4"
        not in gm.dock.sees(f"{name}: {rolled} (1d20+100)")
        .sees("d6)")
        .scope.locator("rb-log")
        .inner_text()
    )
    assert gm.page.locator("img[src=x]").count() == 0

    gm.dock.press("The table: 2 here").press("Change the key")
    player.told("changed the table's key")
    renewed = gm.dock.copied("Copy the invitation")
    assert renewed != invitation
    join(player, renewed, name)

    # The GM's page is of the edition before.
    (book / "docs" / "rules.md").write_text('# Rules\n\n{{ tool("alpha.check") }}')
    build(book)
    player.reload()
    gm.told("another version of this book").dock.press("Done").press("Reload")
    gm.ready().tool("hero-sheet").press("2 here").dock.press("Close the table")
    player.told("closed the table").tool("hero-sheet")
    expect(player.scope.locator("[data-key=hp] b")).to_have_text("6")


def test_a_renamed_player_has_the_new_name_at_the_table(visit, site):
    gm, pip = visit(site), visit(site)
    gm.open("homebrew-d20/gm/").press("Start a ready-made scene")
    join(pip, gm.invite(), "Pip").sees("2 here")
    pip.press("Sheet").unfold("Rename").set("New name", "Pippin").press("Rename")
    gm.press("2 here").dock.sees("Pippin")
    gm.page.evaluate("history.back()")
    expect(gm.page.get_by_role("dialog", name="The table")).to_have_count(0)


def test_without_a_relay_a_game_still_goes_by_qr_code(visit, server, tmp_path):
    build(write_book(tmp_path, {"index.md": '# Doom\n\n{{ clock("Doom") }}'}))
    assert not list(server.folder.rglob("mqtt*"))
    reader = (
        visit(server, device_scale_factor=2)
        .open(f"#table=1.{'0' * 64}")
        .told("this book has no relay")
    )
    reader.dock.press("OK")
    assert "Share this table" not in reader.press("+").press("Share").scope.inner_text()
    link = reader.scope.locator(".rb-sent").get_by_text("Copy link").get_attribute("data-link")
    code = reader.press("QR code").dock.scope.get_by_role("img", name="QR code")
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
    assert scanned.text == server.url + link
    visit(server).open(scanned.text).sees("1/4")
