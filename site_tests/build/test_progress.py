"""What a long build shows."""

import sys

import pytest

from macros.progress import Progress


@pytest.mark.parametrize(
    ("seconds_a_page", "is_shown", "lines"),
    [
        (0.1, True, []),
        (1, True, ["Reading: 15 of 40", "Reading: 30 of 40"]),
        (1, False, []),
    ],
)
def test_a_log_gets_a_plain_line_now_and_then(capsys, seconds_a_page, is_shown, lines):
    read(40, seconds_a_page, is_shown)
    assert capsys.readouterr().err.splitlines() == lines


def test_a_terminal_gets_a_bar_that_leaves_nothing_behind(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    read(40, 0.25, True)
    shown = capsys.readouterr().err
    assert ("4 of 40" in shown, "\n" in shown, shown.split("\r")[-2].strip()) == (True, False, "")


def read(pages, seconds_a_page, is_shown):
    done = 0
    progress = Progress(lambda: done * seconds_a_page)
    progress.is_shown = is_shown
    progress.start("Reading", pages)
    while done < pages:
        done += 1
        progress.step()
    progress.close()
