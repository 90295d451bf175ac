"""Declares the arguments of each `rollbook` command, and runs the one that is named."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from macros.commands import dice, terminal
from macros.problems import BookError, SetupError
from rules_engine import RulesError

_DICE_HELP = (
    "a dice expression, such as 4d6kh3, '1d20+5 adv', '6x 4d6kh3' or 'd20+5; 2d6+3'; "
    "or a rule's file and its inputs, such as risk.yml stat=2"
)
_NEGATIVE_ROLL = r"-(\d*[dDwW][\d%F({]|[a-z]*\(|[{\[]|[\d.]+[-+*/])"


class _Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, and has the arguments that several commands take."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")

    def takes_expression(self) -> None:
        self.add_argument("values", nargs="+", metavar="EXPR|FILE", help=_DICE_HELP)
        says = "for a rule: take this follow-up whenever it is allowed; may be repeated"
        self.add_argument("--then", action="append", default=[], metavar="NAME", help=says)

    def takes_dice(self) -> None:
        source = self.add_mutually_exclusive_group()
        source.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
        source.add_argument("--faces", metavar="'5 3 1'", help="use real dice")

    def takes_json(self, detail: str = "chances as exact fractions") -> None:
        self.takes_flag("--json", f"print JSON, with {detail}")

    def takes_flag(self, name: str, says: str) -> None:
        self.add_argument(name, action="store_true", help=says)

    def takes_path(self, *names: str, metavar: str, says: str, default: str | None = None) -> None:
        self.add_argument(*names, type=Path, metavar=metavar, help=says, default=default)

    def takes_book(self, folder: str = "") -> None:
        """With the help for it, a folder may be named in place of a configuration."""
        book = self.add_mutually_exclusive_group()
        if folder:
            book.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help=folder)
        from macros.commands.loading import config_in

        says, usual = "the book's mkdocs.yml", config_in(Path())
        book.add_argument(
            "-f", "--config-file", type=Path, metavar="FILE", help=says, default=usual
        )

    def takes_source(self) -> None:
        self.takes_book("a book's folder, any folder of Markdown, or one Markdown file")
        self.takes_dialect()

    def takes_dialect(self) -> None:
        says = "the tool that the pages were written for, such as obsidian or github"
        self.add_argument("--dialect", default="", metavar="NAME", help=says)


_Command = Callable[[argparse.Namespace], int]


def _parser(wanted: str = "") -> _Parser:
    parser = _Parser(prog="rollbook", description="Roll dice, work out odds, and build rulebooks.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, function: _Command, example: str) -> _Parser:
        summary, epilog = function.__doc__, f"Example: rollbook {name} {example}"
        command = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
        command.set_defaults(run=function)
        return command

    command = add("roll", dice.roll, "4d6kh3 --seed 7")
    command.takes_expression()
    command.takes_dice()
    command.takes_json()

    command = add("odds", dice.odds, "'2d20kh1+5>=15'")
    command.takes_expression()
    says = "for one rule or two: sweep this input, or a range of it, as in stat=0..3"
    command.add_argument("--over", default="", metavar="INPUT", help=says)
    says = "for a rule: compare taking this follow-up with not taking it"
    command.add_argument("--compare", action="append", default=[], metavar="NAME", help=says)
    command.takes_flag("--csv", "for a rule: print CSV")
    command.takes_json()

    # The other commands take longer to import than a roll takes to make.
    if wanted not in commands.choices:
        _add_the_rest(parser, add)
    return parser


def _add_the_rest(parser: _Parser, add: Callable[[str, _Command, str], _Parser]) -> None:
    from importlib.metadata import version

    from macros.commands import books, diff, host, language, merge, new, pin, run, serve, tools
    from macros.commands.kits import NAMES as KITS

    parser.add_argument("--version", action="version", version=version("rollbook"))

    command = add("tools", tools.listing, "pool-party.resolver")
    command.add_argument("tool", nargs="?", metavar="TOOL", help="show this tool's inputs")
    command.takes_json()
    command.takes_book()

    command = add("run", run.run, "pool-party.resolver pool='Physical: 3d6' creature=kobold")
    command.add_argument("tool", metavar="TOOL", help="a name that `rollbook tools` lists")
    says = "its inputs; ruling.NAME=on sets a ruling"
    command.add_argument("values", nargs="*", metavar="name=value", help=says)
    command.takes_flag("--odds", "show the odds, and do not roll")
    command.takes_path("--save", metavar="FILE", says="a tracker's save, read and then updated")
    command.takes_dice()
    command.takes_json()
    command.takes_book()

    command = add("merge", merge.merge, "mine.json theirs.json")
    command.takes_path("mine", metavar="MINE", says="the save that is updated")
    command.takes_path("theirs", metavar="THEIRS", says="another copy of that game")
    command.takes_book()

    command = add("new", new.new, "my-game --kit d20")
    start, says = command.add_mutually_exclusive_group(required=True), "where to write a new book"
    start.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=says)
    says = "a folder of pages that you already have"
    start.add_argument("--from", dest="pages", type=Path, metavar="FOLDER", help=says)
    says = f"start from a small, complete game: {KITS}"
    command.add_argument("--kit", metavar="NAME", help=says)
    command.takes_dialect()

    command = add("serve", serve.serve, "my-vault")
    says = "without this, it takes the first free one from 8000"
    command.add_argument("--port", type=int, metavar="N", help=says)
    command.takes_flag("--verbose", "show every warning and note")
    command.takes_source()

    command = add("build", books.build, "my-vault -d site")
    says, builders = "the site generator", ("mkdocs", "zensical")
    command.add_argument("--with", dest="builder", choices=builders, default="mkdocs", help=says)
    says = "a new folder, or an earlier build's"
    command.takes_path("-d", "--site-dir", metavar="DIR", says=says)
    command.takes_flag("--strict", "fail on a warning too")
    command.takes_flag("--verbose", "show every warning and note")
    command.takes_source()

    command = add("check", books.check, "my-vault")
    command.takes_flag("--tables", "also list each table that looks random, and its dice")
    command.takes_source()

    add("publish", books.publish, "my-game").takes_book("the book's folder")
    add("pin", pin.pin, "my-game").takes_book("the book's folder")

    command = add("diff", diff.diff, "main")
    says = "a branch, a tag or a commit, such as HEAD"
    command.add_argument("revision", metavar="REF", help=says)
    command.takes_json("nothing left out")
    command.takes_book()

    command = add("pdf", books.pdf, "--paper letter")
    command.takes_source()
    says, papers = "the paper size", ("a4", "letter", "a5")
    command.add_argument("--paper", choices=papers, default="a4", type=str.lower, help=says)
    command.takes_path("--out", metavar="DIR", says="where to write the files")
    command.takes_flag("--whole", "write the whole book as one file")

    command = add("host", host.host, "--lan")
    command.takes_flag("--lan", "let other devices on the network in")
    says = "the book's port; the relay has the next"
    command.add_argument("--port", type=int, default=8000, metavar="N", help=says)
    command.takes_source()

    command = add("language", language.language, "it")
    command.add_argument("tag", metavar="TAG", help="the language, such as de or pt-BR")
    command.takes_book()

    command = add("schema", books.schema, "sheet > sheet.schema.json")
    command.add_argument("format", choices=("rule", "sheet", "entries"), help="the kind of file")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Bad input prints one message and gives 2."""
    # A space keeps argparse from taking “-1d4” for an option.
    words = [
        f" {word}" if re.match(_NEGATIVE_ROLL, word) else word
        for word in (sys.argv[1:] if argv is None else argv)
    ]
    parser = _parser(words[0] if words else "")
    arguments, extra = parser.parse_known_args(words)
    if "values" in arguments and not any(word.startswith("-") for word in extra):
        arguments.values += extra
    elif extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    # Exact odds can have more digits than Python will otherwise print.
    sys.set_int_max_str_digits(0)
    terminal.write_plainly()
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (RulesError, SetupError, BookError, OSError) as error:
        print(f"rollbook: {error}", file=sys.stderr)
        return 2
    return status
