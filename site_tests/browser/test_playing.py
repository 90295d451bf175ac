"""An evening of each game, on a phone."""

import pytest
from playwright.sync_api import expect

from site_tests.books import eventually


@pytest.fixture(autouse=True)
def only_the_first_library(site):
    yield
    assert not [path for path in site.requests if "python_stdlib" in path]


def add(reader, heroes, foe, count=1):
    for hero in heroes:
        reader.unfold("Add heroes and foes").set("Hero", hero).press("Add hero")
    reader.unfold("Add heroes and foes").set("Creature", foe).set("How many", count)
    return reader.press("Add foe")


def choose(reader, hero, action):
    return reader.tick(hero).set("Action", action)


def test_pool_party(reader):
    add(reader.open("pool-party/play/"), ["Carp", "Bren"], "Cockatrice")
    choose(reader, "Carp", "Direct Spell").sees("3.1%").press("Direct Spell")
    choose(reader, "Bren", "Channel").sees("31.3%").press("Channel")
    reader.reload().sees("Magical: 7d6; Physical: 1d6")
    reader.real("Magical: 6 5 4 4 3 2 1; Physical: 4").verdict("3 wounds")
    reader.reload().verdict("3 wounds").press("Apply wounds").sees("Cockatrice down")

    add(reader, ["Ace", "Bex"], "Ghoul")
    choose(reader, "Ace", "Magical Melee Attack").press("Magical Melee Attack")
    reader.real("5 3 1 3").verdict("1 wound").press("Apply wounds")
    choose(reader, "Bex", "Sneak Attack").press("Sneak Attack").sees("97.2%")
    reader.real("4 3").verdict("1 wound").press("Apply wounds").sees("Ghoul down")

    add(reader.press("End the round"), ["Tan", "Brobarian"], "Froggo", 14)
    choose(reader, "Tan", "Throw a Teammate").set("Teammate", "Brobarian").press("Throw a Teammate")
    reader.set("Action", "Defeat the Hordes").press("Defeat the Hordes").sees("Physical: 9d6")
    reader.real("6 5 5 4 4 3 2 2 1").verdict("5 wounds").press("Apply wounds").sees("9/14")

    reader.tick("Froggo").set("Target", "Brobarian").sees("91.1%").press("Attack")
    reader.real("6 6 6 5 5 5 4 4 4 3 3 3 2 2 2 1 1 1").verdict("3 wounds")
    reader.press("Apply wounds").sees("Brobarian down").press("Undo").verdict("3 wounds")
    reader.press("Redo").sees("Brobarian down")

    reader.open("pool-party/designer/").scope.get_by_text("Take it to the table").click()
    reader.press("Add Bog Hound to my game").sees("Bog Hound").sees("9/14")
    assert reader.fits()


def test_homebrew_d20(reader):
    reader.open("homebrew-d20/play/").set("Name", "Mara").set("Form", "Bulky")
    reader.press("Create character").sees("65%")
    expect(reader.scope.get_by_role("button", name="Arms: unhurt")).to_be_disabled()
    for state in ("unhurt", "minor", "moderate"):
        reader.press(f"Shield: {state}")
    for _ in range(3):
        reader.scope.locator("path[data-region=arms]").click(position={"x": 6, "y": 20})
        reader.settled()
    reader.sees("Arms: major, disabled").sees("42.3%").real("18 7").verdict("Failure")
    reader.sees("Chance that luck helps").press("Spend 1 luck to reroll").sees("1/3")
    expect(reader.scope.get_by_role("button", name="Spend 1 luck")).to_have_count(0)
    reader.tick("Heal").real("12 10").verdict("Success").sees("Arms: moderate")

    reader.tick("Act").set("Target", 15).real("19 17").verdict("Success")
    rule = reader.scope.locator("a.rb-rule").first
    rule.scroll_into_view_if_needed()
    place = rule.bounding_box()
    rule.click()
    reader.page.wait_for_url("**/acting/**")
    expect(reader.page.locator("#sheet")).to_have_count(0)
    reader.page.go_back()
    expect(reader.verdict("Success").field("Target")).to_have_value("15")
    eventually(lambda: rule.bounding_box() == place)

    reader.open("homebrew-d20/gm/").press("Award luck").sees("Mara has 2 luck")
    assert reader.fits()


def test_alpha(reader):
    reader.open("alpha/gm/").set("Name", "Orc").press("Add foe")
    reader.open("alpha/play/").set("Name", "Brand").set("wil", 2).press("Create character")
    reader.sees("Change +2 to 0").set("wil", 0).press("Create character").sees("11/11")
    reader.tick("Attack").sees("72.2%").real("3 4 19 2").verdict("2 to the head").sees("8 hp left")
    reader.tick("Traits").press("Add trait").press("Use Graceful").sees("used today")
    reader.tick("Magic").set("Spell", "Shove").set("Agreed cost", 3).press("Add spell").press(
        "Cast"
    )
    reader.tick("Check").set("Attribute", "Str").real("3").verdict("Failure")
    reader.tick("Upkeep").press("Rest for the night").tick("Check").real("3").verdict("Success")
    assert reader.fits()


def test_new_combat(reader):
    reader.open("new-combat/loadout/").set("Weapon one", "None").set("Shield", "None")
    reader.sees("only fists").set("Polearm or two-hander", "Spear").set("Shield", "Kite Shield")
    reader.set("Armour", "Chainmail").sees("73 lb").press("Spear")
    reader.open("new-combat/play/").sees("Spear, Chainmail").scope.locator("rb-tool").evaluate(
        "tool => tool.dataset.seed = 1"
    )
    reader.press("Begin the duel")
    for _ in range(80):
        text = reader.scope.inner_text()
        if "Back to the loadouts" in text:
            break
        assert reader.fits()
        reader.press("Stand ground" if "prepare a defence" in text else "Advancing thrust")
    reader.sees("wins").sees("0/30").press("Undo").sees("Abandon the duel")


def test_the_armoury_sorts_filters_and_pins_its_names(reader):
    table = reader.open("new-combat/armoury/").tool("the-weapons").scope
    reader.press("Weight, lb").press("Weight, lb")
    expect(table.locator("tbody th").first).to_have_text("Greatsword")
    table.get_by_role("searchbox").fill("axe")
    expect(table.locator("tbody th:visible")).to_have_text(["Dane Axe", "Handaxe"])
    assert table.locator(".rb-scroll").evaluate("e => (e.scrollLeft = 400, e.scrollLeft)") == 400
    assert table.locator("tbody th:visible").first.bounding_box()["x"] > 0


def test_a_worked_example_is_stepped_through_and_changed(reader):
    reader.open("pool-party/thresholds/").tool("example-fireball").unfold("Next: step 2")
    reader.sees("1 wound").set("What the dice show", "6 6 4 4 1").sees("2 wounds")
    reader.sees("In the story: 1 wound").press("Back to the story's dice").sees("1 wound")


def test_the_designer_and_the_finder(reader):
    reader.open("pool-party/designer/").tool("designer").set("Thresholds", "Red: 5 or Red: 4")
    assert 'thresholds: ["Red: 5", "Red: 4"]' in reader.sees("never the best").copied(
        "Copy the stat block"
    )
    reader.tool("finder").press("Find patterns").sees("Closest patterns")
