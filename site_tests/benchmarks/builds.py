"""How the build grows with the book, and how soon an edit shows."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from site_tests.benchmarks.rows import alone, within
from site_tests.books import ROOT, run, serving

RUNS = 3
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


def _book(folder, pages):
    run(folder, "rollbook", "new", f"book-{pages}")
    for n in range(1, pages):
        path = folder / f"book-{pages}" / "docs" / f"part-{n // 25}" / f"page-{n}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(PAGE.format(n=n, dice=n % 9 + 1), encoding="utf-8")
    return folder / f"book-{pages}"


def _build(book):
    """Seconds, and the most memory in MB."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=book)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    assert not child.returncode
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def _rebuild(book):
    times = []
    with serving(book) as shows:
        shows("</html>")
        for n in range(RUNS):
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
        _build(books[1])
        large, small = (
            [median(each) for each in zip(*(_build(book) for _ in range(RUNS)), strict=True)]
            for book in books
        )
        yield within("Building 500 pages, against 50", large[0], small[0], "s", 12)
        yield within("Its memory", large[1], small[1], "MB", 3)
        shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(ROOT / "mkdocs.yml", folder)
        yield alone("A one-line edit to this book, under `mkdocs serve`", _rebuild(folder), "s")
        yield alone("The same in a new book", _rebuild(_book(folder, 1)), "s")
