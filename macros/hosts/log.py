"""Prints what a `rollbook` command's build has to say, in full or in brief."""

import logging
import sys

from macros.problems import Level
from rules_engine.words import counted

# The `extra` of a note that even a brief log shows.
HEADLINE = {"is_headline": True}
_MOST_WARNINGS = 10


class Log(logging.Handler):
    """Prints every message, as MkDocs does."""

    def say(self, level: Level, what: object, **extra: bool) -> None:
        """Take a message from a host that has no logger."""
        name = logging.getLevelName(level)
        given = {"levelno": level, "levelname": name, "msg": what, **extra}
        self.handle(logging.makeLogRecord(given))

    def emit(self, record: logging.LogRecord) -> None:
        print(f"{record.levelname:7} -  {self.format(record)}", file=sys.stderr)

    def sum_up(self) -> None:
        """End the log of one build."""


class BriefLog(Log):
    """Prints every error, and a few warnings that the last build did not have.

    Attributes:
        check: The command that lists them all.
    """

    def __init__(self, check: str) -> None:
        super().__init__()
        self.check = check
        self._known: set[str] = set()
        self._warnings: set[str] = set()
        self._headlines: set[str] = set()
        self._shown = 0

    def emit(self, record: logging.LogRecord) -> None:
        says = record.getMessage()
        if record.levelno >= Level.ERROR:
            super().emit(record)
        elif record.levelno >= Level.WARNING:
            if says not in self._known and self._shown < _MOST_WARNINGS:
                self._shown += 1
                super().emit(record)
            self._warnings.add(says)
        elif HEADLINE.keys() <= vars(record).keys() and says not in self._headlines:
            self._headlines.add(says)
            super().emit(record)

    def sum_up(self) -> None:
        if len(self._warnings) > self._shown:
            warnings = counted(len(self._warnings), "warning")
            print(f"The book has {warnings}. For the list, run: {self.check}", file=sys.stderr)
        self._known, self._warnings, self._shown = self._warnings, set(), 0
