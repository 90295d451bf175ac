"""Prints a built book as PDFs, each with a cover, contents, running heads and bookmarks."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from macros import chromium
from macros.site.pdf.press import Press
from macros.site.pdf.volumes import volumes
from macros.site.report import Report

_SLOW = 200


def write_pdfs(
    site: Path, report: Report, out: Path, paper: str, *, whole: bool = False
) -> Iterator[Path]:
    """Write a PDF for each section of the navigation, or one for the `whole` book."""
    planned = volumes(site, report, whole=whole)
    out.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        press = Press(browser, site, report.site_url, paper)
        for volume in planned:
            if (pages := len(volume.chapters)) >= _SLOW:
                print(f"Printing {pages} web pages, which can take minutes.", file=sys.stderr)
            press.print(volume).write(path := out / f"{volume.name}.pdf")
            yield path
