"""A search hit or a link lands on its rule, and Back leads to where the reader was."""

import threading

import pytest
from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.browser.visitor import DESK, PHONE
from site_tests.serving import Server

SCREENS = pytest.mark.parametrize("screen", [PHONE, DESK], ids=["phone", "desk"])
PROSE = "\n\n".join(["Some words go here."] * 40)
RULES = f"""# Rules

??? note "Asides"

    {" ".join(["An aside."] * 200)}

{PROSE}

See [the home page](index.md#welcome), or [the end](#the-end).

??? note "Folded"

    === "Foot"

        Walk.

    === "Horse"

        ## Galloping

        Ride.

{PROSE}

## Hazards

??? note "Rare"

    Beware of quicksand.

{PROSE}

## The end

{PROSE}
"""
WIDEST = """() => {
  window.widest = 0;
  const look = () => { widest = Math.max(widest, innerWidth); requestAnimationFrame(look); };
  look();
}"""


@pytest.fixture(scope="module", params=[["navigation.instant"], []], ids=["instant", "plain"])
def folded(request, tmp_path_factory):
    """A book with folds and tabs."""
    folder = tmp_path_factory.mktemp("folded")
    with Server(folder / "site", "/book/") as server:
        tabs = {"pymdownx.tabbed": {"alternate_style": True}}
        config = {
            "site_url": server.url,
            "theme": {"name": "material", "font": False, "features": request.param},
            "markdown_extensions": ["pymdownx.details", "pymdownx.superfences", tabs],
        }
        pages = {"index.md": f"# Home\n\n{PROSE}\n\n## Welcome\n\n{PROSE}", "rules.md": RULES}
        build(write_book(folder, pages, config))
        yield server


def follow_hit(reader, words, address):
    # Until its words are marked, a hit may be the last search's, and about to go.
    marked = reader.page.locator("mark", has_text=words.strip("?"))
    hit = reader.search(words).locator(f'a[href$="{address}"]', has=marked).locator("h1, h2").first
    hit.evaluate("hit => hit.scrollIntoView({ block: 'nearest' })")
    reader.still().touch(hit)
    reader.page.wait_for_url(f"**/{address}")
    return reader


def lands_on(reader, words):
    target = reader.page.locator(".rb-target")
    expect(target).to_contain_text(words)
    reader.still()
    top = target.evaluate("it => it.getBoundingClientRect().top - visualViewport.offsetTop")
    is_at_end = reader.page.evaluate("scrollY + innerHeight >= document.body.scrollHeight - 1")
    assert 48 <= top < (600 if is_at_end else 200), words


def scroll_to(reader, y):
    reader.page.mouse.move(180, 400)
    reader.page.mouse.wheel(0, y - reader.page.evaluate("scrollY"))
    is_at(reader, y)


def is_at(reader, y):
    reader.page.wait_for_function("y => Math.abs(scrollY - y) < 2", arg=y)
    assert reader.still().page.evaluate("scrollY") == pytest.approx(y, abs=2)


@SCREENS
def test_a_hit_lands_on_its_rule_and_back_finds_the_readers_place(visit, site, screen):
    reader = visit(site, **screen).open("new-combat/defences/")
    reader.page.evaluate(WIDEST)
    for y, words, address, rule in [
        (0, "parry", "new-combat/defences/#parry", "Parry"),
        (900, "parry", "new-combat/defences/#parry", "Parry"),
        (600, "riposte?", "new-combat/attacks/#riposte", "Riposte"),
        (300, "quarterstaff", "new-combat/armoury/#quarterstaff", "Quarterstaff"),
    ]:
        scroll_to(reader, y)
        lands_on(follow_hit(reader, words, address), rule)
        reader.page.go_back()
        expect(reader.scope.locator("h1")).to_have_text("Defences")
        is_at(reader, y)
    # A page that is wider than the phone, if only for a moment, is scrolled to the wrong place.
    assert reader.page.evaluate("widest") == screen["viewport"]["width"]


def test_a_pages_title_leads_to_its_best_hit_and_stays_while_tools_redraw(reader):
    reader.open("alpha/rulings/").tick("Str adds to damage").open("alpha/glossary/")
    lands_on(follow_hit(reader, "armour", "alpha/combat/#armour"), "Armour")
    lands_on(reader.ready(), "Armour")
    hit = reader.search("riposte").filter(has=reader.page.locator('a[href$="attacks/#riposte"]'))
    hit.locator("h1").tap()
    lands_on(reader, "Riposte")


@pytest.mark.parametrize(
    ("words", "address", "y"),
    [("riposte", "new-combat/attacks/#riposte", None), ("turns", "new-combat/turns/", 0)],
)
def test_a_page_that_is_slow_to_come_does_not_take_the_last_ones_place(
    reader, site, words, address, y
):
    scroll_to(reader.open("new-combat/glossary/"), 500)
    site.faults[address.partition("#")[0]] = gate = threading.Event()
    follow_hit(reader, words, address)
    # The keyboard goes down, and the theme notes the position for the new address.
    reader.page.evaluate("history.replaceState({ x: 0, y: scrollY }, '')")
    gate.set()
    expect(reader.scope.locator("h1")).not_to_have_text("Glossary")
    lands_on(reader, "Riposte") if y is None else is_at(reader, y)


def test_a_hit_opens_the_folds_and_tabs_that_hide_it(visit, folded):
    reader = visit(folded).open()
    lands_on(follow_hit(reader, "galloping", "rules/#galloping"), "Galloping")
    expect(reader.scope.get_by_text("Ride.")).to_be_in_viewport()
    lands_on(follow_hit(reader.open(), "quicksand", "rules/#hazards"), "Hazards")
    expect(reader.scope.get_by_text("Beware of quicksand.")).to_be_in_viewport()


def test_a_hit_lands_again_when_it_is_the_address_already(visit, folded):
    reader = visit(folded).open("rules/#hazards")
    for y in (300, 600):
        lands_on(reader, "Hazards")
        scroll_to(reader, y)
        follow_hit(reader, "hazards", "rules/#hazards")
    lands_on(reader, "Hazards")


def test_back_and_a_reload_keep_the_place_of_a_reader_who_has_moved_on(visit, folded):
    reader = visit(folded).open("rules/#hazards")
    lands_on(reader, "Hazards")
    scroll_to(reader, 1500)
    is_at(reader.reload(), 1500)
    reader.scope.get_by_role("link", name="the end").tap()
    lands_on(reader, "The end")
    reader.page.go_back()
    is_at(reader, 1500)


@pytest.mark.parametrize("folded", [["navigation.instant"]], ids=["instant"], indirect=True)
def test_back_finds_folds_as_they_were_left(visit, folded):
    reader = visit(folded).open("rules/").unfold("Asides")
    link = reader.scope.get_by_role("link", name="the home page")
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    link.tap()
    lands_on(reader, "Welcome")
    reader.page.go_back()
    expect(link).to_be_in_viewport()
    reader.still()
    assert link.bounding_box() == pytest.approx(place, abs=2)


def test_a_step_and_a_term_lead_to_their_rules(reader):
    reader.open("homebrew-d20/play/").create("Mara").press("Attack")
    step = reader.scope.locator("a.rb-rule[href*='#']").first
    anchor = step.get_attribute("href").partition("#")[2]
    step.tap()
    lands_on(reader, reader.page.locator(f"#{anchor}").inner_text())
    reader.follow("pool-party/chains/").scope.locator(".rb-term").first.tap()
    reader.page.get_by_role("tooltip").get_by_role("link").tap()
    lands_on(reader, "Chain")
