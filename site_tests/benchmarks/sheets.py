"""A long character sheet's first roll and a later one, against those of a game's board."""

import tempfile
from pathlib import Path
from statistics import median

import yaml
from playwright.sync_api import sync_playwright

from site_tests.benchmarks.browser import RECORD, RUNS, TAP, TAPS, phone, set_up
from site_tests.benchmarks.rows import within
from site_tests.books import build, write_book
from site_tests.browser.visitor import Visitor
from site_tests.serving import Server

ASKS = """ask: {stat: number, edge: {options: [Plain, Good, Bad]}, bonus: dice, target: 15}
dice:
  die: if(edge = Good, 2d20kh1, if(edge = Bad, 2d20kl1, 1d20))
  total: die + stat + bonus
"""
CHECK = f"{ASKS}outcomes: {{total >= target: Success., otherwise: Failure.}}"
ATTACK = f"""{ASKS}  dealt: if(total >= target, harm + if(die = 20, harm, 0), 0)
outcomes: {{total >= target: "Hit for {{dealt}}.", otherwise: Miss.}}"""
STATS = ("might", "speed", "grit", "wits", "sense", "charm")
# Taps as soon as the page can hear it, and notes when the dice have been painted.
FIRST_ROLL = """(label) => window.firstRoll = new Promise((done, fail) => {
  setTimeout(fail, 60_000, `${label} did not roll.`);
  const look = () => {
    const buttons = [...document.querySelectorAll(".rb-live rb-tool button")];
    const button = buttons.find((each) => each.textContent.trim().startsWith(label));
    if (button && !window.tapped) window.tapped = !button.click();
    if (document.querySelector(".rb-result .rb-die")) setTimeout(() => done(performance.now()));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
})"""


def _sheet():
    """Six stats, each with a save and three skills, and three attacks: 33 rolls of two rules."""
    fields = {"health": {"type": "track", "default": 10}}
    for number, stat in enumerate(STATS):
        fields[stat] = {"default": 8 + 2 * number, "modifier": "(this - 10) / 2", "rule": "Check"}
        for use in ("save", "skill_a", "skill_b", "skill_c"):
            trained = {"type": "dots", "max": 2, "modifier": f"{stat}_mod + 2 * this"}
            fields[f"{stat}_{use}"] = {**trained, "rule": "Check"}
    fields["attacks"] = {
        "rows": {"harm": {"type": "dice", "default": "1d8 + might_mod"}},
        "default": ["Axe", "Bow", "Club"],
        "rule": "Attack",
        "with": {"stat": "might_mod + 2"},
    }
    rules = {"Check": yaml.safe_load(CHECK), "Attack": yaml.safe_load(ATTACK)}
    return yaml.safe_dump({"rules": rules, "fields": fields}, sort_keys=False)


def _start_sheet(reader):
    reader.start_sheet("Ada")
    return "Might"


def _times(playwright, server, address, start):
    """Milliseconds to the first roll of a later visit, and for the median roll after it."""
    with tempfile.TemporaryDirectory() as profile:
        with phone(playwright, profile) as page:
            label = start(Visitor(page, server.url).open(address))
            # The worker takes its snapshot meanwhile.
            page.wait_for_timeout(3000)
        with phone(playwright, profile) as page:
            page.add_init_script(RECORD)
            page.add_init_script(f"({FIRST_ROLL})({label!r})")
            page.goto(server.url + address, wait_until="commit")
            first, reader, taps = page.evaluate("firstRoll"), Visitor(page, server.url), []
            for _ in range(TAPS):
                reader.settled().press("Undo")
                page.wait_for_timeout(100)
                taps.append(reader.button(label).evaluate(TAP)[0])
                assert page.locator(".rb-result .rb-die").count()
            return first, median(taps)


def rows():
    pages = {
        "index.md": '{{ sheet("hero.yml") }}',
        "board.md": '{{ tool("pool-party.table") }}',
        "hero.yml": _sheet(),
    }
    sides = {"": _start_sheet, "board/": lambda reader: set_up(reader, "pool-party")}
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(build(write_book(Path(scratch), pages)), like_a_host=True) as server,
        sync_playwright() as playwright,
    ):
        runs = [[_times(playwright, server, *side) for side in sides.items()] for _ in range(RUNS)]
    sheet, board = ([*map(median, zip(*side, strict=True))] for side in zip(*runs, strict=True))
    yield within("A sheet's first roll, later visit, against a board's", sheet[0], board[0], "ms")
    yield within("A later roll on it, against one on the board", sheet[1], board[1], "ms")
