"""Prints a built book as PDFs, each with a cover, contents, running heads and bookmarks."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from macros import chromium
from macros.problems import SetupError
from macros.site.pdf.binding import is_ours
from macros.site.pdf.printer import Printer
from macros.site.pdf.volumes import Pages, volumes
from macros.site.report import Report
from macros.writing import write_over
from rules_engine.words import listed

_SLOW_FROM_PAGES = 200


def write_pdfs(
    pages: Pages, report: Report, out: Path, paper: str, *, whole: bool = False
) -> Iterator[Path]:
    """Write a PDF for each section of the navigation, or one for the `whole` book."""
    planned = volumes(pages, report, whole=whole)
    paths = [out / f"{volume.name}.pdf" for volume in planned]
    if taken := [path for path in paths if path.exists() and not is_ours(path)]:
        raise SetupError(
            f"Nothing was written, because it would overwrite {listed(taken)}, which Rollbook did "
            "not make or which has been edited since. Move it, or choose another folder with --out."
        )
    out.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        printer = Printer(browser, pages.folder, report.site_url, paper)
        for volume, path in zip(planned, paths, strict=True):
            if (count := len(volume.chapters)) >= _SLOW_FROM_PAGES:
                print(f"Printing {count} web pages, which can take minutes.", file=sys.stderr)
            printer.print(volume).write(printed := io.BytesIO())
            write_over(path, printed.getvalue())
            yield path
