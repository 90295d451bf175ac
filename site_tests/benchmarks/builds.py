"""How the build grows with the book, and how soon an edit shows."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import yaml

from site_tests.benchmarks.rows import alone, within
from site_tests.books import ROOT, copy_our_pages, run, serving

RUNS, PAIRS, EDITS = 3, 7, 11
# How often MkDocs looks for changes, in seconds.
WATCH = 0.5
# A child's peak memory starts at its parent's, so the build gets a small parent.
WEIGHED = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
PAGE = """# Page {n}

Roll 2d6+{n}, which beats 9 {{{{ chance("2d6+{n}", at_least=10) }}}} of the time.

| d6  | Event {n}   |
|-----|-------------|
| 1–3 | 1d4 wolves  |
| 4+  | Nothing     |

{{{{ table("../gear.csv") }}}}

{{{{ odds("3d6+{n}") }}}}

{{{{ tool("pool-party.resolver", pool="Physical: {dice}d6; Magical: 2d6", creature="ghoul") }}}}
"""
LONG = 1000
REGION = """# Region {n}

The road into region {n} follows a river as far as the old toll house, and then climbs through
pines to a bare ridge. Crossing takes {few}d4 days in summer, and twice as long once snow has
fallen. A guide from the [last village](../index.md) asks 2d6 silver a day, and will not go past
the standing stones.

## Travel

Each morning, the party chooses a **pace** and names a *scout*. The scout rolls 1d20+{few} to find
the way. On a failure the day is lost, and everyone eats a ration. Anyone who sleeps in the open
without a fire takes 1d6 damage from the whole, and heals nothing that night.

| Pace   | Miles | Effect                     |
|--------|-------|----------------------------|
| Slow   | 12    | The party can hide         |
| Steady | 18    | None                       |
| Fast   | 24    | The scout has disadvantage |

## Encounters

Roll once by day and once by night. Those who are met are as wary as the party, and most would
sooner talk than fight. A creature that has lost half its health flees to its lair.

| d8  | Encounter {n}                           |
|-----|-----------------------------------------|
| 1–2 | 1d4 wolves, which follow at a distance  |
| 3   | A pedlar with a lame mule               |
| 4   | 2d6 pilgrims on their way to the stones |
| 5   | A rockfall blocks the path              |
| 6–7 | Nothing but wind                        |
| 8   | The beast                               |

## The beast

It has lived under the ridge for as long as anyone remembers. Its lair holds 3d6×10 gold, and the
gear of those who came for it.

{block}
"""


def _book(folder, pages):
    run(folder, "rollbook", "new", f"book-{pages}")
    for n in range(1, pages):
        path = folder / f"book-{pages}" / "docs" / f"part-{n // 25}" / f"page-{n}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(PAGE.format(n=n, dice=n % 9 + 1), encoding="utf-8")
    return folder / f"book-{pages}"


def _creature(n):
    return {
        **{"name": f"Beast {n}", "kind": "Large monstrosity", "Armour": 10 + n % 9},
        **{"Health": f"{n % 12 + 2}d8+{n % 7 + 1}", "Speed": "30 ft., climb 20 ft."},
        "Bite": f"+{n % 9} to hit, 2d{(4, 6, 8, 10)[n % 4]}+{n % 5 + 1} piercing damage",
        "Tactics": "It waits above a path, and drops on whoever walks last.",
    }


def _long_book(folder, *, is_plain):
    """Plain Material has no plugin, and so has each stat block written out in Markdown."""
    run(folder, "rollbook", "new", name := "plain" if is_plain else "ours")
    book = folder / name
    if is_plain:
        config = (book / "mkdocs.yml").read_text()
        (book / "mkdocs.yml").write_text(config.partition("  - rollbook")[0])
    for n in range(1, LONG):
        part, foe = book / "docs" / f"part-{n // 25}", _creature(n)
        part.mkdir(exist_ok=True)
        if is_plain:
            lines = [f"- **{label}** {value}" for label, value in list(foe.items())[2:]]
            block = "\n".join([f"**{foe['name']}** *{foe['kind']}*", "", *lines])
        else:
            block = f'{{{{ stat_block("foes.yml", "{foe["name"]}") }}}}'
            with (part / "foes.yml").open("a") as foes:
                yaml.safe_dump([foe], foes, sort_keys=False)
        text = REGION.format(n=n, few=n % 4 + 1, block=block)
        (part / f"page-{n}.md").write_text(text, encoding="utf-8")
    return book


def weigh(book):
    """Seconds, and the most memory in MB."""
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", WEIGHED], cwd=book)
    return time.perf_counter() - start, int(peak) / 1000


def _rebuild(book):
    times = []
    with serving(book) as shows:
        shows("</html>")
        for n in range(EDITS):
            # Edits that followed at once would keep in step with the watcher.
            time.sleep(WATCH * n / EDITS)
            start = time.perf_counter()
            with (book / "docs" / "index.md").open("a") as page:
                page.write(f"\nEdit {n}.\n")
            shows(f"Edit {n}.")
            times.append(time.perf_counter() - start)
    return median(times)


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        books = [_book(folder, pages) for pages in (500, 50)]
        # This fills the cache of the runtime and its bytecode, which no size of book changes.
        weigh(books[1])
        large, small = (
            [median(each) for each in zip(*(weigh(book) for _ in range(RUNS)), strict=True)]
            for book in books
        )
        yield within("Building 500 pages, against 50", large[0], small[0], "s", 12)
        yield within("Its memory", large[1], small[1], "MB", 3)
        copy_our_pages(folder)
        shutil.copy(ROOT / "mkdocs.yml", folder)
        weigh(folder)
        whole = median(weigh(folder)[0] for _ in range(RUNS))
        edit = "A one-line edit to this book under `mkdocs serve`, against a whole build"
        yield within(edit, _rebuild(folder), whole, "s")
        yield alone("The same edit in a new book", _rebuild(_book(folder, 1)), "s")


def long_rows():
    with tempfile.TemporaryDirectory() as scratch:
        books = [_long_book(Path(scratch), is_plain=each) for each in (False, True)]
        weigh(_book(Path(scratch), 1))
        # The machine's speed drifts, so each build is set against the one that follows it.
        times = [[weigh(book)[0] for book in books] for _ in range(PAIRS)]
        times.sort(key=lambda pair: pair[0] / pair[1])
        page = (books[0] / "site" / "part-0" / "page-1" / "index.html").read_text(encoding="utf-8")
        assert all(mark in page for mark in ("rb-random", "rb-stat-block", "data-plans"))
        name = f"Building {LONG:,} pages, against plain Material"
        yield within(name, *times[PAIRS // 2], "s", 2)
        # Material's default, in which every page lists every other.
        for config in (book / "mkdocs.yml" for book in books):
            config.write_text(config.read_text().replace("navigation.prune, ", ""))
        name = "The same without `navigation.prune`"
        yield within(name, *(weigh(book)[0] for book in books), "s", 2)
