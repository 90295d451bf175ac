"""Measures each speed beside its baseline. Name groups to run only those."""

import os
import platform
import sys

from site_tests.benchmarks import (
    browser,
    builds,
    first_tap,
    history,
    lists,
    odds,
    recipes,
    rules,
    sheets,
    table,
    vaults,
)

GROUPS = {
    "odds": odds.rows,
    "recipes": recipes.rows,
    "rules": rules.rows,
    "first-tap": first_tap.rows,
    "browser": browser.rows,
    "sheets": sheets.rows,
    "table": table.rows,
    "history": history.rows,
    "lists": lists.rows,
    "builds": builds.rows,
    "long-book": builds.long_rows,
    "vaults": vaults.rows,
}

os.environ["NO_MKDOCS_2_WARNING"] = "1"
print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
for group in sys.argv[1:] or GROUPS:
    print("\n| What | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    for row in GROUPS[group]():
        print(row, flush=True)
