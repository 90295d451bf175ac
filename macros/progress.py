"""Shows how far a long build has come: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable
from typing import NoReturn

from tqdm import tqdm

# In seconds. A quick build shows nothing.
_BEFORE_BAR, _BETWEEN_LINES = 1.0, 15.0
_BAR = "{desc} {bar:20} {n:,} of {total:,}"


class Progress:
    """The stages of one build, one at a time.

    Attributes:
        is_shown: A host sets this, unless its log is to be quiet.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_shown, self._clock = False, clock
        self._started = self._said = clock()
        self._bar: tqdm[NoReturn] | None = None
        self._doing, self._done, self._total = "", 0, 0

    def start(self, doing: str, total: int = 0) -> None:
        """Go on to a stage, which has so many steps if they can be counted."""
        self.close()
        self._doing, self._done, self._total = doing, 0, total
        self._show()

    def step(self) -> None:
        """Count one step of the stage."""
        self._done = min(self._done + 1, self._total)
        self._show()

    def close(self) -> None:
        """Take the bar away, so that a message has its own line. The next step brings it back."""
        if self._bar is not None:
            self._bar.close()
        self._bar = None

    def _show(self) -> None:
        now, doing, done, total = self._clock(), self._doing, self._done, self._total
        if not self.is_shown:
            return
        if not sys.stderr.isatty():
            if now - self._said >= _BETWEEN_LINES:
                self._said = now
                print(f"{doing}: {done:,} of {total:,}" if total else doing, file=sys.stderr)
        # A host may print lines of its own before the first step and after the last.
        elif total and done in (0, total):
            self.close()
        elif self._bar is not None:
            self._bar.update(done - self._bar.n)
        # A stage with no steps has no later chance.
        elif now - self._started >= _BEFORE_BAR or not total:
            form = _BAR if total else "{desc}..."
            self._bar = tqdm(desc=doing, total=total, initial=done, leave=False, bar_format=form)
