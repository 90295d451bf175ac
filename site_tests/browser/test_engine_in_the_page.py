import threading

import pytest
from playwright.sync_api import expect

from rules_engine import roll
from site_tests.books import eventually
from site_tests.browser.visitor import DESK
from site_tests.engine.reader import Reader

pytestmark = pytest.mark.first_visit
SNAPSHOTS = """async () => {
  const name = (await caches.keys()).find((each) => each.startsWith("rollbook-snapshot"));
  return name ? (await (await caches.open(name)).keys()).map((key) => [name, key.url]) : [];
}"""


def snapshot(reader):
    return eventually(lambda: reader.page.evaluate(SNAPSHOTS))[0]


def big_roll(reader, **data):
    dice = reader.scope.locator("button.rb-dice").first
    # The page has no plan for this, so the engine rolls it.
    dice.evaluate("(e, data) => Object.assign(e.dataset, data)", {"roll": "9d999999", **data})
    return int(reader.roll_inline())


def test_a_seeded_roll_equals_native_pythons(reader):
    assert big_roll(reader.open(), seed="7") == roll("9d999999", seed=7).total
    expect(reader.scope.locator(".rb-inline .rb-die")).to_have_count(9)
    reader.open("pool-party/").tool("resolver").scope.evaluate("e => e.dataset.seed = 7")
    reader.press("Roll")
    preset = {"pool": "Magical: 7d6; Physical: 1d6", "creature": "cockatrice"}
    native = Reader("pool-party.resolver", preset=preset).press("go", seed=7)
    assert reader.copied("Copy link to this roll").split("faces=")[1][:15] in native.page.links[-1]


def test_odds_worked_out_in_the_page_equal_the_built_ones(reader):
    odds = reader.open("pool-party/odds/").tool("resolver").scope.locator(".rb-odds")
    built = odds.inner_text()
    reader.set("Pool", "Magical: 4d6; Physical: 1d6").sees("3.1%")
    assert odds.inner_text() != built
    reader.set("Pool", "Physical: 1d6; Magical: 7d6").sees("31.3%")
    assert odds.inner_text() == built


def test_python_starts_once_and_one_tap_gives_one_roll(visit, site):
    reader, workers = visit(site, **DESK), []
    reader.page.on("worker", lambda worker: workers.append(worker.url))
    reader.open().scope.get_by_role("link", name="dice lab").click()
    reader.sees("Compare up to six rolls").page.go_back()
    reader.sees("Rules you can roll").roll_inline()
    reader.page.get_by_label("Dice tray").click()
    expect(reader.page.locator("rb-log li")).to_have_count(1)
    assert sum(url.endswith("/worker.js") for url in workers) == 1
    assert not [path for path in site.requests if "game-" in path or "stdlib" in path]


def test_visits_roll_differently_even_from_a_snapshot(reader):
    totals = [big_roll(reader.open())]
    # A normal start would replace the whole cache, and this mark with it.
    mark = "async ([name]) => (await caches.open(name)).put('mark', new Response())"
    reader.page.evaluate(mark, snapshot(reader))
    totals += [big_roll(reader.reload()), big_roll(reader.reload())]
    assert len(set(totals)) == 3
    # The worker takes any snapshot that is due before it answers a tool.
    reader.follow("pool-party/").real("5 2").sees("Now roll 5d6")
    assert len(reader.page.evaluate(SNAPSHOTS)) == 2


@pytest.mark.parametrize("damage", ["fill(7, 200_000)", "fill(7, 900_000, 900_004)"])
def test_a_damaged_snapshot_is_never_started(reader, damage):
    reader.page.evaluate(
        """async ([name, key]) => {
          const cache = await caches.open(name);
          const stored = await cache.match(key);
          const memory = new Uint8Array(await stored.arrayBuffer());
          await cache.put(key, new Response(memory.DAMAGE, stored));
        }""".replace("DAMAGE", damage),
        snapshot(reader.open().with_engine()),
    )
    stored = """async ([name, key]) => {
      const memory = await (await caches.match(key))?.arrayBuffer();
      return memory && new Uint8Array(memory, 900_000, 4).join();
    }"""
    assert 6 <= int(reader.reload().with_engine().roll_inline()) <= 25
    # Only a normal start makes a new one.
    eventually(lambda: reader.page.evaluate(stored, snapshot(reader)) not in (None, "7,7,7,7"))


def test_with_scripts_off_every_table_is_there(visit, site):
    reader = visit(site, java_script_enabled=False)
    reader.open("pool-party/odds/", wait=False).sees("31.3%")
    assert reader.scope.locator("table:visible").count() >= 7
    reader.open("pool-party/bestiary/", wait=False).sees("Magical: 4, 4, 4")
    reader.open("new-combat/armoury/", wait=False).sees("Halberd")


def test_a_tap_while_loading_shows_progress_and_is_answered(reader, site):
    gate = site.faults["rollbook/engine."] = threading.Event()
    reader.open("pool-party/", wait=False).button("Roll").click()
    reader.told("Loading the dice engine")
    expect(reader.page.locator(".rb-status progress")).to_be_visible()
    gate.set()
    expect(reader.scope.locator(".rb-result")).to_have_count(1)


@pytest.mark.parametrize(("part", "fault"), [(".wasm", "cut"), ("library.", 503), ("asm.mjs", 404)])
def test_a_failed_download_offers_a_retry_and_keeps_the_tap(reader, site, part, fault):
    site.faults[part] = fault
    reader.open("pool-party/", wait=False).told("could not load").sees("31.3%")
    expect(reader.page.locator("html")).to_have_attribute("data-engine", "failed")
    site.faults.clear()
    reader.scope.get_by_role("button", name="Roll", exact=True).click()
    expect(reader.scope.locator(".rb-result")).to_have_count(1)


def test_the_retry_button(reader, site):
    site.faults[".wasm"] = 500
    reader.open("pool-party/", wait=False).told("could not load")
    site.faults.clear()
    reader.page.get_by_role("button", name="Retry").click()
    expect(reader.ready().press("Roll").scope.locator(".rb-result")).to_have_count(1)


def test_with_data_saver_the_runtime_waits_for_a_tap(visit, site):
    reader = visit(site, "Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    reader.open("pool-party/", wait=False).sees("31.3%")
    reader.page.evaluate("customElements.whenDefined('rb-tool').then(() => {})")
    assert not reader.has_asked_for_python()
    assert not [path for path in site.requests if "pyodide" in path]
    expect(reader.press("Roll").scope.locator(".rb-result")).to_have_count(1)


def test_a_mistake_is_shown_beside_its_field_and_keeps_what_was_typed(reader):
    reader.open("pool-party/").set("Pool", "Magical: 4x").press("Roll")
    expect(reader.scope.locator("[data-key=pool] .rb-error")).to_contain_text("is not dice")
    expect(reader.field("Pool")).to_have_value("Magical: 4x")
    reader.set("Pool", "Physical: 3d6").set("Creature", "Your own").set("Wounds", "Any: 2")
    reader.real("5 2").sees("Now roll 1d6").real("5 2 1").verdict("1 wound")
    reader.sees("Physical 5 for 5+")


@pytest.mark.parametrize("fault", ["throw new Error('lost')", "for (;;);"], ids=["dies", "hangs"])
def test_a_worker_that_fails_in_mid_action_loses_nothing(reader, fault):
    reader.open("homebrew-d20/play/").create("Mara").press("Take a hit")
    (worker,) = (each for each in reader.page.workers if each.url.endswith("/worker.js"))
    worker.evaluate(f"() => {{ self.onmessage = () => {{ {fault} }} }}")
    reader.scope.get_by_role("button", name="Head: unhurt").click()
    if "for" in fault:
        reader.told("Working it out").page.get_by_role("button", name="Cancel").click()
    reader.told("Cancelled" if "for" in fault else "Nothing was changed")
    reader.ready().hit("Head: unhurt").sees("Head: minor")


def test_the_lab_follows_typing_exports_and_keeps_its_state(reader):
    reader.open("dice-lab/").set("A", "1d4").set("B", "1d2").sees("62.5%")
    reader.set("Show the chance of", "At least").reload().sees("62.5%")
    with reader.page.expect_download() as download:
        reader.press("Export CSV")
    assert "2,0.75,0.5" in download.value.path().read_text()
    reader.set("Roll", "B").real("2").verdict("2")


def test_a_slow_calculation_shows_progress_and_can_be_cancelled(reader):
    reader.open("new-combat/workbench/").tool("workbench").set("Duels", 20_000)
    reader.scope.get_by_role("button", name="Run the duels").click()
    expect(reader.page.locator(".rb-status progress")).to_be_visible()
    reader.page.get_by_role("button", name="Cancel").click()
    reader.ready().set("Duels", 20).press("Run the duels").sees("Simulated over 20 duels")
