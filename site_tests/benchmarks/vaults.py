"""How the build grows with an Obsidian vault, under the shortest configuration."""

import tempfile
from pathlib import Path
from statistics import median

from site_tests.benchmarks.builds import RUNS, weigh
from site_tests.benchmarks.rows import within

CONFIG = "site_name: Vault\ntheme: material\nplugins: [search, rollbook]\n"
SMALL, LARGE = 500, 5000
LAYOUTS = {
    "in one folder": lambda n: "",
    "in folders of 50": lambda n: f"Region {n // 50}",
}
NOTE = """---
aliases: [Place {n}]
tags: [place]
---
# {name}

The road from [[{before}]] goes on to [[{after}#Rumours|the next town]], and takes 2d4 days. Anyone
who sleeps in the open is [[Conditions#Tired|tired]]. Ask at [[Place {far}]]. {dead}

> [!tip] Weather
> Roll `dice: [[{before}#^events]]` each morning.

## Rumours

A guide asks 2d6 silver a day, and will not go past the standing stones. %% He is lying. %%

## Events

| d6  | Event                         |
|-----|-------------------------------|
| 1–3 | 1d4 wolves                    |
| 4–5 | Nothing                       |
| 6   | [[{after}#^events\\|Trouble]] |
^events

![[{after}#Rumours]]
"""


def write_vault(book, notes, folder_of):
    """Each note has links, an embed and a table that leads to another. A tenth have a dead link."""

    def name(n):
        return f"{chr(65 + n % notes % 26)}{'aeiou'[n % notes % 5]}ton {n % notes}"

    (book / "docs" / ".obsidian").mkdir(parents=True)
    (book / "mkdocs.yml").write_text(CONFIG)
    (book / "docs" / "Conditions.md").write_text("## Tired\n\nRoll twice, and keep the worse.\n")
    for n in range(notes):
        dead = f"The [[Lost mine {n}]] is near." * (n % 10 == 0)
        neighbours = {"before": name(n - 1), "after": name(n + 1), "far": n * 7 % notes}
        path = book / "docs" / folder_of(n) / f"{name(n)}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(NOTE.format(n=n, name=name(n), dead=dead, **neighbours), encoding="utf-8")
    return book


def rows():
    for layout, folder_of in LAYOUTS.items():
        with tempfile.TemporaryDirectory() as scratch:
            books = [write_vault(Path(scratch, str(n)), n, folder_of) for n in (LARGE, SMALL)]
            # This fills the cache of the runtime and its bytecode, which no size of book changes.
            weigh(books[1])
            runs = [[weigh(book) for book in books] for _ in range(RUNS)]
            large, small = (
                [*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True)
            )
            name = f"Building {LARGE:,} notes {layout}, against {SMALL}"
            yield within(name, large[0], small[0], "s", 12)
            yield within("Its memory", large[1], small[1], "MB", 12)
