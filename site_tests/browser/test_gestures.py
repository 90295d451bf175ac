"""One gesture is one action, and nothing moves under a finger."""

import pytest
from playwright.sync_api import expect

from rules_engine.tools.screens.request import Press
from rules_engine.tools.state import saves
from rules_engine.tools.state.tracker import action_key
from site_tests.engine.reader import TRACKERS, Reader, new_game

PAGES = {"table": "play", "sheet": "play", "duel": "play", "gm": "gm", "loadout": "loadout"}
# These are taken by whatever follows a roll, by a change to a menu, and only on a second device.
NO_BUTTON = {"ApplyWounds", "Equip", "ShowDefence"}
# Steps that between them leave every action on offer.
STEPS = {
    "pool-party": [
        "StartScene scene=the-ghoul", "AddHero hero=carp", "MagicalMeleeAttack who=ace",
        "RollPool faces=5313", "DirectSpell who=carp", "FightTheHorde who=bex",
        "RollPool pool=carps-pool faces=66666",
        "MagicalMeleeAttack who=ace", "RollPool pool=aces-pool faces=6666",
        "restart", "StartScene scene=an-ambush",
    ],
    "homebrew-d20": [
        "StartScene", "Hit part=legs", "Act faces=1", *["HitFoe"] * 6,
        "restart", "StartScene", "Hide",
    ],
    "alpha": [
        "StartScene", "SaveShape name=Wolf", "Cast who=sage", "ApplyEffect who=sage effect=stun",
        "Harm who=bandit points=9", "Harm who=orc points=9", "Hide",
    ],
    "new-combat": [
        "Equip shield=pavise first=mace", "Begin surprised=champion-is", "Strike faces=100",
    ],
}  # fmt: skip
NEXT_DRAWING = """() => {
  window.drawn = new Promise((done) => addEventListener("rb-drawn", () => done(), { once: true }));
}"""
SHOW = """(drafts) => {
  const button = document.querySelector("article rb-tool").appendChild(document.createElement("i"));
  button.dataset.press = JSON.stringify({ action: "@set", form: "board", values: drafts });
  return button;
}"""


def screens(name):
    """The screens that can be reached by choosing, in each of some states."""
    played = Reader(name).press("restart")
    for step in [None, *STEPS[name.split(".")[0]]]:
        if step:
            action, *values = step.split()
            played.press(action, **dict(value.split("=") for value in values))
        waiting, seen = [{"who": "", "offer": "", "sheet": "", "tapped": ""}], []
        for chosen in waiting:
            reader = Reader(name, save=played.save, drafts={"board": chosen})
            yield played.save, chosen, reader.page
            for each in [p["values"] for p in reader.page.presses if p.get("form") == "board"]:
                # A piece is chosen once, and each other choice once for each piece.
                choice = {"who": chosen["who"]} | each
                if choice not in seen and chosen["sheet"] in ("", "Menu"):
                    seen.append(choice)
                    waiting.append(chosen | {"sheet": ""} | each)


def controls(name, wanted):
    """For each action, a screen with a button or a form that takes it."""
    found = {}
    for save, chosen, page in screens(name):
        for press in [*page.presses, *filter(None, page.submits.values())]:
            if press["action"] in wanted - found.keys():
                fields = page.forms.get(press["form"], {}) if "preset" in press else {}
                names = {key: "Zed" for key in ("name", "effect") if fields.get(key) == [""]}
                tried = Reader(name, save=save, drafts={press["form"]: names})
                is_covered = chosen["sheet"] and press in Reader(name, save=save).page.presses
                if not is_covered and tried.send(press=Press(**press), seed=1).reply.save:
                    found[press["action"]] = save, chosen, press, names
        if found.keys() == wanted:
            break
    return found


def centre(control):
    control.tap(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("game", STEPS)
def test_a_double_tap_takes_each_action_once(reader, site, game):
    names = [name for name in TRACKERS if name.startswith(game)]
    blank = new_game(names[0])
    wanted = {action.__name__ for action in blank.tracker.actions} - NO_BUTTON
    key = f"rollbook:{site.prefix}:rollbook:save:{blank.name}"
    for name in names:
        reader.open(f"{game}/{PAGES[name.split('.')[1]]}/")
        for action, (save, chosen, press, typed) in controls(name, wanted).items():
            is_new = save != reader.game(blank.name)
            reader.page.evaluate(NEXT_DRAWING)
            reader.put_game(key, save).page.evaluate("drawn" if is_new else "0")
            button = reader.page.evaluate_handle(SHOW, chosen)
            reader.settled().page.evaluate(
                """([button, tool]) => { tool.append(button); button.click(); }""",
                [button, reader.scope.locator("rb-tool").element_handle()],
            )
            reader.settled().scope.locator("details").evaluate_all(
                "all => all.map((e) => e.open = true)"
            )
            form = reader.scope.locator(f'[data-key="{press["form"]}"]:not([inert] *)').first
            for field, text in typed.items():
                form.locator(f"[name={field}]").fill(text)
            reader.settled()
            is_a_target = "preset" in press and not form.count()
            aimed = f"""[data-press*='"{action}"']:not([inert] *)"""
            control = form.locator(".rb-main") if "preset" in press else form
            spot = centre(reader.scope.locator(aimed).first if is_a_target else control)
            reader.page.touchscreen.tap(*spot)
            reader.page.touchscreen.tap(*spot)
            before, after = (
                saves.read(blank, e) for e in (save, reader.settled().game(blank.name))
            )
            steps = after.history.recent[before.history.count - after.history.count :]
            taken = [(step.secret or step).event.action for step in steps]
            assert taken == [action_key(blank.action(action))], action
            wanted.remove(action)
    assert wanted == set()


def test_the_second_tap_misses_what_has_slid_under_it(reader):
    reader.open("new-combat/play/").tick("A second player").press("Begin the duel")
    was_covered = """([x, y]) => new Promise((done) => {
      const check = () => document.querySelector(".rb-moves").innerText.includes(", act.")
        ? done(document.elementFromPoint(x, y).className) : requestAnimationFrame(check);
      check();
    })"""
    spot = centre(reader.button("Stand ground"))
    reader.page.evaluate(f"(spot) => {{ window.under = ({was_covered})(spot); }}", spot)
    reader.page.touchscreen.tap(*spot)
    assert reader.page.evaluate("under") == "rb-shield"


def test_steppers_and_the_trays_dice_repeat_and_nothing_moves(reader):
    reader.open("new-combat/workbench/").tool("house-number-editor").unfold("Health and stamina")
    more = reader.scope.get_by_label("More").first
    spot = centre(more)
    for _ in range(3):
        reader.page.touchscreen.tap(*spot)
    expect(reader.field("Health")).to_have_value("33")
    reader.tool("workbench").sees("Health 33").tool("house-number-editor").settled()
    assert centre(more) == pytest.approx(spot, abs=1)
    reader.field("Health").select_text()
    reader.page.keyboard.type("600", delay=150)
    reader.sees("It stays at 33").reload().tool("workbench").sees("Health 33")
    expect(reader.tool("house-number-editor").field("Health")).to_have_value("600")

    reader.page.get_by_label("Dice tray").tap()
    d6, roll = (centre(reader.tool("rb-tray").button(label)) for label in ("d6", "Roll"))
    place = reader.button("Roll").bounding_box()
    for spot in (d6, d6, roll):
        reader.page.touchscreen.tap(*spot)
    assert reader.sees("2d6").settled().button("Roll").bounding_box() == place


def test_the_tray_button_covers_nothing(reader):
    reader.open("pool-party/", wait=False)
    header, button = (
        reader.page.locator(s).bounding_box() for s in (".md-header", ".rb-tray-toggle")
    )
    assert button["y"] + button["height"] <= header["y"] + header["height"]


# The page gets a notice about another game's rulings, which another tab then sets.
REDRAW_IN_MID_SCROLL = """(height) => {
  const notice = `<div data-assumes="other" style="height: ${height}px"></div>`;
  document.querySelector("article h1").insertAdjacentHTML("afterend", notice);
  const page = document.querySelector("rb-page");
  page.parentElement.append(page);
  const key = "rollbook:/games/rollbook/:rollbook:rulings:other";
  const rule = () => {
    localStorage.setItem(key, JSON.stringify({ format: 1, values: { luck: "on" } }));
    dispatchEvent(new StorageEvent("storage", { key }));
  };
  addEventListener("rb-drawn", () => queueMicrotask(rule), { once: true });
}"""


@pytest.mark.parametrize("grown", [0, 60])
def test_a_result_still_comes_into_view_if_the_page_is_redrawn_on_the_way(reader, grown):
    roll = reader.open("alpha/combat/").tool("attack-2").scope.locator(".rb-main").first
    roll.evaluate("button => button.scrollIntoView({ block: 'end' })")
    reader.page.evaluate(REDRAW_IN_MID_SCROLL, grown)
    reader.touch(roll)
    expect(reader.scope.locator(".rb-result")).to_be_in_viewport(ratio=0.99)
    expect(reader.page.locator("[data-assumes=other]")).to_have_js_property("hidden", False)


def test_dice_tumble_only_when_they_are_rolled(reader):
    reader.open("pool-party/play/").press("The ghoul").press("Real dice")
    for _ in range(2):
        reader.scope.locator(".rb-moves .rb-main").tap()
        reader.settled()
    reader.set("What the dice show", "1 1 1 1").press("Use these")
    die = reader.scope.locator(".rb-result .rb-faces .rb-die").first.element_handle()
    reader.press("Menu").press("Done")
    assert die.evaluate("die => die.isConnected")
