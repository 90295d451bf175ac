"""Character sheets, as the text of the PDFs that a reader would get."""

import io
import re
from unicodedata import normalize

import pytest
from pypdf import PdfReader

from site_tests.books import build, write_book
from site_tests.build.long_sheet import PAGE_OF_NOTES, SHEET, leaves, veteran
from site_tests.engine.reader import Reader, query
from site_tests.serving import Server

# The browser's own dialog cannot be worked, so the test prints when the page asks to.
COUNTS_PRINTS = "window.prints = 0; window.print = () => { window.prints += 1; };"
FURNITURE = r"\b(Tap|Undo|Menu|Done|Print|Real dice|Act|Roll|Rename|Remove|Drop|Copy link)\b"
# What is not within its frame.
OVERFLOWING = """() => {
  const isOut = (each) => {
    const frames = ".rb-framed, .rb-plates > div, .rb-ledger > div, .rb-folio";
    const frame = each.parentElement.closest(frames);
    const [own, room] = [each, frame].map((one) => one.getBoundingClientRect());
    const over = [room.left - own.left, own.right - room.right, own.bottom - room.bottom];
    return Math.max(...over) > 1 || each.scrollWidth > each.clientWidth + 1;
  };
  const all = [...document.querySelectorAll(".rb-folio *:not(svg *)")];
  return all.length ? all.filter(isOut).map((each) => each.outerHTML) : ["no sheet"];
}"""


def printed(reader, button="", **paper):
    """The text of each page, after a button that prints or else by the browser's own Print."""
    if button:
        before = reader.page.evaluate("prints")
        assert reader.press(button).page.evaluate("prints") == before + 1
    pdf = PdfReader(io.BytesIO(reader.page.pdf(**paper or {"format": "Letter"})))
    pages = [" ".join(normalize("NFKC", page.extract_text()).split()) for page in pdf.pages]
    assert all(pages)
    assert re.findall(FURNITURE, " ".join(pages)) == []
    return pages


def everyone(reader):
    """What the Print panel starts on. It stays open."""
    return printed(reader.menu("Print"))


def lacks(page, *facts):
    """A PDF's text has spaces wherever its reader guesses them, so they do not count."""
    return [fact for fact in facts if "".join(fact.split()) not in "".join(page.split())]


def brought(reader, address, game, link=0):
    """Open a game that was set up without a browser."""
    return reader.follow(f"{address}{query(game.opened('Share').links[link])}#{game.tool}")


def alpha(reader):
    gm = Reader("alpha.gm").press("StartScene")
    for action, values in (
        ("AddTrait", {"pick": "Sneaky"}),
        ("LearnSkill", {"pick": "Lockpicking"}),
        ("ApplyEffect", {"effect": "dazed"}),
        ("Harm", {"kind": "lose hp", "points": "3"}),
        ("Harm", {"kind": "harm that bypasses hp", "injury": "a <b>broken</b> rib"}),
        ("Equip", {"weapon": "heavy, two hands", "armour": "neck"}),
        ("Cast", {}),
    ):
        gm.press(action, who="Sage", **values)
    gm.press("SaveShape", name="Worm", table="1-15 coils: squeeze\n16-20 maw")
    gm.press("AddFoe", name="Lurker", hidden="on", body="Worm", armour="maw", hit_points="17")

    brand, wren, sage, *foes = everyone(brought(reader, "alpha/gm/", gm, link=1))
    assert lacks(brand, "Brand", "11/11", "heavy, one hand (d3)") + lacks(wren, "Graceful") == []
    assert not lacks(
        sage,
        *("spd −1 (0) str −1 sta −2 wil 0 (+1) int +1 (+2) luck 0", "5/8", "heavy, two hands (d4)"),
        *("Effects dazed", "a <b>broken</b> rib", "18 neck bleed† ☒", "19–20 head daze ☐"),
        *("Sneaky: once a day, creep up on someone", "Lockpicking: open locks with tools"),
        "Shove: push a foe away (cost 2, 1 cast)",
    )
    hidden = ("Lurker", "17/17", "1–15 coils squeeze ☐", "16–20 maw ☒")
    assert lacks(" ".join(foes), "Bandit", "Orc", "6/6", "1–4 legs trip", *hidden) == []
    assert printed(reader.press("Sage"), "Print") == [sage]
    # Small paper takes it smaller. On short paper it runs on, and no page is blank.
    assert len(printed(reader, format="A5")) == 1
    assert len(printed(reader, width="210mm", height="160mm")) == 2

    for_players = " ".join(everyone(reader.follow("alpha/play/")))
    assert lacks(for_players, "Sage", "Orc", *hidden) == [*hidden]
    assert "Lurker" not in reader.scope.inner_html()
    (blank,) = printed(reader.press("A blank sheet"))
    assert lacks(blank, "+2, +1, 0, 0, −1 and −2", "☐ light, two hands (d3)", "Sage") == ["Sage"]


def homebrew_d20(reader):
    gm = Reader("homebrew-d20.gm").press("Create", name="Ash", look="A red cloak", form="Bulky")
    for part in ("shield", "shield", "shield", "legs"):
        gm.press("Hit", part=part)
    gm.press("AddFoe", name="Ogre", hits="4").press("HitFoe")
    gm.press("AddFoe", name="Lurker", hidden="on")

    ash, foes = everyone(brought(reader, "homebrew-d20/gm/", gm, link=1))
    assert not lacks(
        ash,
        *("Ash", "A red cloak", "Attacker: +2 to attack", "Bulky: A shield", "Luck 2/3"),
        *("Shield ☒ minor ☒ moderate ☒ major", "Legs ☒ minor ☐ moderate", "Head ☐ minor"),
        "Easy 5 Medium 10 Hard 15",
    )
    assert lacks(foes, "Ogre", "3/4", "☒ ☐ ☐ ☐", "Lurker") == []
    assert printed(reader.follow("homebrew-d20/play/").sees("Ash")) == [ash]
    assert printed(reader.press("Sheet"), "Print this sheet") == [ash]
    assert lacks(" ".join(everyone(reader.press("Done"))), "Ogre", "Lurker") == ["Lurker"]
    (blank,) = printed(reader.press("A blank sheet"))
    assert lacks(blank, "☐ Healer: +2 to heal", "☐ Midrange", "starts at 2", "☒") == ["☒"]


def pool_party(reader):
    table = Reader("pool-party.table").press("AddHero", hero="Tan")
    table.press("AddFoe", creature="Bell Warden").press("AddFoe", creature="Froggo", count="14")
    tan, foes = everyone(brought(reader, "pool-party/play/", table))
    assert lacks(tan, "Tan", "Strength 3", "Any: 5, 3", "Any: 4, 4, 4") == []
    assert not lacks(
        foes,
        *("Physical: 5, 5", "At 4 left: Magical: 5; Any: 4", "Physical: 5d6"),
        *("horde, 14/14 standing", "Physical: 2d6"),
    )


def new_combat(reader):
    arena = Reader("new-combat.duel").press(
        "Equip", name="Ada", armour="Chainmail", first="Mace", shield="none", perks="Invigorated"
    )
    (ada,) = printed(brought(reader, "new-combat/play/", arena).sees("Ada"))
    # Mail and mace weigh 58.5 lb, a mace costs 1.2, and Invigorated adds a tenth.
    assert not lacks(
        ada,
        *("30/30", "22/20", "58.5 lb", "Armour Chainmail", "Perks Invigorated", "Evade 5.9"),
        "Shoulder swing 2.4 slow ×1.5 2",
    )
    assert lacks(ada, "Parry", "thrust") == ["Parry", "thrust"]


def authors_sheet(reader):
    reader.scope = reader.page.locator("rb-tool[data-tool=sheet]")
    (blank,) = printed(reader, "Print a blank sheet")
    rules = ("Defence: 7 + Wits + Armour", "1d6 + Grit − Weary is at least 5", "7-9: Heard.")
    assert lacks(blank, "None Leather Mail", "Take a blow: Lower HP by Damage.", *rules) == []
    reader.start_sheet("Ada").press("Ada").press("New character")
    reader.set("Name", "Bo").press("Start a blank sheet").set("Armour", "Mail")
    (bo,) = printed(reader.press("Done").press("Menu"), "Print this sheet")
    assert lacks(bo, "Bo", "Armour Mail", "HP 6 / 6", "Defence 9", "Pack (0/4)", *rules) == []
    assert lacks(bo, "Ada", "Generators") == ["Ada", "Generators"]
    reader.press("Close").press("Bo").press("Everyone").press("Menu")
    again, ada = printed(reader, "Print every sheet")
    assert (lacks(ada, "Ada", "Armour None", "Defence 7"), again) == ([], bo)


def test_all_that_is_on_a_sheet_is_printed_and_players_print_no_hidden_foe(visit, site):
    # One visit, so that Python starts once.
    reader = visit(site, COUNTS_PRINTS, color_scheme="dark").open("manual/no-python/").with_engine()
    for kind in (authors_sheet, alpha, homebrew_d20, pool_party, new_combat):
        kind(reader)
        reader.scope = reader.page.locator("article")


@pytest.fixture(scope="module")
def long_sheet(tmp_path_factory):
    files = {"index.md": '# Our sheet\n\n{{ sheet("hero.yml") }}', "hero.yml": SHEET}
    with Server(build(write_book(tmp_path_factory.mktemp("long"), files))) as server:
        yield server


@pytest.mark.parametrize(
    ("character", "pages"),
    [(None, 2), ({}, 2), ({"spells": 60, "items": 40, "notes": PAGE_OF_NOTES * 3}, 3)],
    ids=["blank", "full", "too full"],
)
def test_a_long_sheet_takes_its_pages_and_loses_nothing(
    visit, long_sheet, tmp_path, character, pages
):
    reader, wanted = visit(long_sheet, java_script_enabled=False).open(wait=False), ["Foraging"]
    if character is not None:
        # The engine draws it here, so that the browser need not start Python.
        markup = leaves(veteran(tmp_path, **character))
        reader.page.locator(".rb-leaves").evaluate("(e, markup) => e.innerHTML = markup", markup)
        wanted += [f"Last of the {each}" for each in ("attacks", "spells", "gear")] + ["The end."]
    for paper in ("A4", "Letter"):
        sheets = printed(reader, format=paper)
        assert (len(sheets), lacks(" ".join(sheets), *wanted)) == (pages, [])
        assert all(sheet.startswith("Name" if character is None else "Ada") for sheet in sheets)
    reader.page.set_viewport_size({"width": 688, "height": 1016})
    reader.page.emulate_media(media="print")
    assert reader.page.evaluate(OVERFLOWING) == []
