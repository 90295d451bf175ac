"""Finds a Chromium for Playwright. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from macros.problems import SetupError

# It has no window of its own to draw, so it opens and prints pages sooner.
_SHELL = "chromium-headless-shell"
_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_ADVICE = (
    "No Chromium or Chrome was found. Install one, run `playwright install chromium`, "
    "or name its program in ROLLBOOK_CHROMIUM."
)


def find(playwright: Playwright, *, whole: bool = False) -> str | None:
    """The browser that the user names, one on this machine, or Playwright's own.

    The headless shell comes first, unless a `whole` browser is wanted, as a reader has.
    """
    if named := os.environ.get("ROLLBOOK_CHROMIUM"):
        return shutil.which(named)
    browsers = (*map(shutil.which, _COMMANDS), *_PLACES, playwright.chromium.executable_path)
    shell = shutil.which(_SHELL)
    candidates = (*browsers, shell) if whole else (shell, *browsers)
    return next((each for each in candidates if each and Path(each).is_file()), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    """Start a browser without a window."""
    if not (program := find(playwright)):
        raise SetupError(_ADVICE)
    return playwright.chromium.launch(executable_path=program, args=flags)


def install() -> None:
    """Get a browser if there is none: Playwright's, or Debian's if that fails and we are root."""
    attempts = [[[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        attempts[0][0].append("--with-deps")
        get = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
        # Not every release has the shell, so it is asked for by itself.
        attempts.append(
            [["apt-get", "update", "-qq"], [*get, "chromium", "fonts-liberation"], [*get, _SHELL]]
        )
    with sync_playwright() as playwright:
        for commands in attempts:
            for command in [] if find(playwright) else commands:
                subprocess.run(command, check=False)
        if not find(playwright):
            sys.exit(_ADVICE)


if __name__ == "__main__":
    install()
