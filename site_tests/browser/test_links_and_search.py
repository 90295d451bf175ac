import re

import pytest
from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.browser.visitor import DESK


def test_a_copied_link_lands_highlighted_and_stays(reader):
    # A changed ruling makes every tool above the target grow once the engine is up.
    reader.open("alpha/rulings/").tick("Str adds to damage")
    for page, name in (
        ("alpha/combat/", "Armour"),
        ("pool-party/bestiary/", "Cockatrice"),
        ("new-combat/armoury/", "Halberd"),
        ("alpha/odds/", "Winning a contest"),
    ):
        reader.follow(page)
        reader.scope.get_by_role("button", name=f"Copy link to {name}", exact=True).click()
        link = reader.clipboard()
        reader.page.goto("about:blank")
        target = reader.open(link).page.locator(".rb-target")
        expect(target).to_contain_text(name)
        assert 40 < target.bounding_box()["y"] < 200, name


def test_a_shared_roll_replays_under_its_rulings(reader, visit, site):
    reader.open("alpha/rulings/").tick("Str adds to damage")
    reader.open("alpha/combat/").sees("printed figures assume").tool("attack-2")
    link = reader.set("Attacker's str", 2).real("6 1 20 2").copied("Copy link to this roll")
    friend = visit(site).open(link).tool("attack-2").verdict("4 to the head").sees("Replay")
    friend.sees("Rulings from this link: Str adds to damage")
    assert not [key for key in friend.stored() if key.startswith("rollbook")]
    assert not friend.database()["games"]
    assert not friend.screens()
    friend.open(link[:-40] + "#attack-2").sees("could not be read").real("1 6").verdict("Miss")


def test_a_linked_game_never_overwrites_the_readers_own(reader):
    reader.open("homebrew-d20/play/").create("Mara")
    link = reader.press("Menu").copied("Copy link")
    reader.press("Save file").press("Start afresh").create("Odo").hit("Head: unhurt")
    before = reader.database()
    reader.open(link).sees("another copy").hit("Legs: unhurt").sees("Head: unhurt")
    assert reader.database() == before
    reader.press("Back to mine").sees("Head: minor").press("Take a hit").sees("Legs: unhurt")


def test_two_phones_merge_their_games_by_swapping_links(reader, visit, site):
    gm = reader.open("homebrew-d20/gm/").create("Mara")
    first = gm.press("Menu").copied("Copy link")
    player = visit(site).open(first).open("homebrew-d20/play/").hit("Head: unhurt")
    gm.press("Done").hit("Legs: unhurt").hit("Legs: minor")
    links = [each.press("Menu").copied("Copy link") for each in (player, gm)]
    for each, link, news in zip((gm, player), links, ("Head: 0 → 1", "Legs: 0 → 2"), strict=True):
        own = each.page.url.partition("?")[0]
        each.open(link, wait=False).sees("After merging").sees(news).press("Merge")
        assert each.reload().sees("Head: minor").sees("Legs: moderate").page.url == own
    player.open(first, wait=False).sees("already has all").press("Undo").sees("Head: minor")
    expect(player.scope.locator(".rb-piece")).not_to_contain_text("Legs")


def test_house_numbers_are_shared_and_reset(reader, visit, site):
    reader.open("new-combat/workbench/").tool("house-number-editor")
    link = reader.unfold("Health and stamina").set("Health", 12).copied("Copy link")
    friend = visit(site).open(link).press("Make them mine")
    friend.open("new-combat/play/").press("Begin the duel").sees("12/12")
    expect(reader.press("Reset all").field("Health")).to_have_value("30")


def test_old_links_work_through_redirects(visit, server, tmp_path):
    pages = {"index.md": "# Home\n## Stays", "new.md": '# New\n## Holds\n{{ tool("dice.roll") }}'}
    moves = {"old/": "new/", "#grappling": "new/#holds"}
    build(write_book(tmp_path, pages, redirects=moves))
    reader = visit(server)
    for address in ("old/#holds", "#grappling"):
        expect(reader.open(address, wait=False).page.locator(".rb-target")).to_have_text("Holds")
    reader.open("old/?rb=1&tool=roll&set.dice=1d8&faces=7&end=1#roll").verdict("7")


@pytest.mark.parametrize("way", ["tap", "hover", "focus"])
def test_a_term_previews_its_definition(visit, site, way):
    reader = visit(site, has_touch=way == "tap").open("pool-party/chains/", wait=False)
    getattr(reader.scope.locator(".rb-term").first, way)()
    preview = reader.page.get_by_role("tooltip")
    expect(preview).to_contain_text("A run of actions")
    preview.get_by_role("link").click()
    expect(reader.page.locator(".rb-target")).to_have_text("Chain")


def test_search_knows_other_spellings_and_names_the_game(visit, site):
    page = visit(site, **DESK).open(wait=False).page
    for words, hit, game in [
        ("tenacity", "Tanacity", "Homebrew d20"),
        ("speed", "Spd", "Alpha 2.0"),
        ("armor", "Armour", "New Combat"),
        ("armour", "Leather Armor", "New Combat"),
        ("defense", "Defences", "New Combat"),
        ("cockatrice", "Cockatrice", "Pool Party"),
        ("quarterstaff", "Quarterstaff", "New Combat"),
    ]:
        box = page.get_by_role("textbox", name="Search")
        box.fill("")
        box.press_sequentially(words)
        found = page.locator(".md-search-result__item:nth-child(-n+5)", has_text=hit)
        expect(found.filter(has=page.locator("h1", has_text=game)).first).to_be_visible()


@pytest.mark.parametrize("game", ["alpha", "new-combat"])
def test_hits_in_the_current_game_come_first(reader, game):
    hits = reader.open(f"{game}/glossary/", wait=False).search("“armour”,")
    expect(hits.first.locator("a").first).to_have_attribute("href", re.compile(f"/{game}/"))
    reader.page.keyboard.press("Enter")
    reader.page.wait_for_url(lambda url: f"/{game}/" in url and not url.endswith("glossary/"))


def test_a_hit_with_every_word_comes_before_one_in_the_current_game(reader):
    hits = reader.open("alpha/glossary/", wait=False).search("dice lab")
    expect(hits.first.locator("a").first).to_have_attribute("href", re.compile("/dice-lab/"))
