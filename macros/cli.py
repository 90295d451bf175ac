"""The `rollbook` command."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from macros.commands import books, dice, diff, host, language, merging, new, pin, terminal, tools
from macros.problems import BookError, SetupError
from rules_engine import RulesError

_DICE_HELP = "a dice expression, such as 4d6kh3, '1d20+5 adv', '6x 4d6kh3' or 'd20+5; 2d6+3'"
_NEGATIVE_ROLL = r"-(\d*[dDwW][\d%F({]|[a-z]*\(|[{\[]|[\d.]+[-+*/])"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def _parser() -> _Parser:
    parser = _Parser(prog="rollbook", description="Roll dice, work out odds, and build rulebooks.")
    parser.add_argument("--version", action="version", version=version("rollbook"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, run: Callable[[argparse.Namespace], int], example: str) -> _Parser:
        summary = (run.__doc__ or "").strip()
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=f"Example: rollbook {name} {example}"
        )
        command.set_defaults(run=run)
        return command

    roll = add("roll", dice.roll, "4d6kh3 --seed 7")
    odds = add("odds", dice.odds, "'2d20kh1+5>=15'")
    listing = add("tools", tools.listing, "pool-party.resolver")
    run = add("run", tools.run, "pool-party.resolver pool='Physical: 3d6' creature=kobold")
    merge = add("merge", merging.merge, "mine.json theirs.json")
    merge.add_argument("mine", type=Path, metavar="MINE", help="the save that is updated")
    merge.add_argument("theirs", type=Path, metavar="THEIRS", help="another copy of that game")
    start = add("new", new.new, "my-game")
    build = add("build", books.build, "--with zensical --strict")
    build.add_argument(
        "--with",
        dest="builder",
        choices=("mkdocs", "zensical"),
        default="mkdocs",
        help="the site generator",
    )
    build.add_argument(
        "-d", "--site-dir", type=Path, metavar="DIR", help="a new folder, or an earlier build's"
    )
    build.add_argument("--strict", action="store_true", help="fail on a warning too")
    check = add("check", books.check, "-f my-game/mkdocs.yml")
    publish = add("publish", books.publish, "-f my-game/mkdocs.yml")
    pinning = add("pin", pin.pin, "-f my-game/mkdocs.yml")
    compare = add("diff", diff.diff, "main")
    compare.add_argument(
        "revision", metavar="REF", help="a branch, a tag or a commit, such as HEAD"
    )
    compare.add_argument("--json", action="store_true", help="print JSON, with nothing left out")
    pdf = add("pdf", books.pdf, "--paper letter")
    hosting = add("host", host.host, "--lan")
    hosting.add_argument("--lan", action="store_true", help="let other devices on the network in")
    hosting.add_argument(
        "--port",
        type=int,
        default=8000,
        metavar="N",
        help="the book's port; the relay has the next",
    )
    words = add("language", language.language, "it")
    words.add_argument("tag", metavar="TAG", help="the language, such as de or pt-BR")
    schema = add("schema", books.schema, "sheet > sheet.schema.json")
    schema.add_argument("format", choices=("sheet", "entries"), help="the kind of YAML file")

    for command in (roll, odds):
        command.add_argument("expression", nargs="+", metavar="EXPR", help=_DICE_HELP)
    listing.add_argument("tool", nargs="?", metavar="TOOL", help="show this tool's inputs")
    run.add_argument("tool", metavar="TOOL", help="a name that `rollbook tools` lists")
    run.add_argument(
        "values", nargs="*", metavar="name=value", help="its inputs; ruling.NAME=on sets a ruling"
    )
    run.add_argument("--odds", action="store_true", help="show the odds, and do not roll")
    run.add_argument(
        "--save", type=Path, metavar="FILE", help="a tracker's save, read and then updated"
    )
    for command in (roll, run):
        source = command.add_mutually_exclusive_group()
        source.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
        source.add_argument("--faces", metavar="'5 3 1'", help="use real dice")
    for command in (roll, odds, listing, run):
        command.add_argument(
            "--json", action="store_true", help="print JSON, with chances as exact fractions"
        )
    check.add_argument(
        "--tables", action="store_true", help="also list each table that looks random, and its dice"
    )
    start.add_argument("folder", type=Path, metavar="DIR", help="where to write the book")
    in_a_book = (listing, run, merge, build, check, publish, pinning, compare, pdf, hosting, words)
    for command in in_a_book:
        command.add_argument(
            "-f",
            "--config-file",
            type=Path,
            default=Path("mkdocs.yml"),
            metavar="FILE",
            help="the book's mkdocs.yml",
        )
    pdf.add_argument(
        "--paper",
        choices=("a4", "letter", "a5"),
        default="a4",
        type=str.lower,
        help="the paper size",
    )
    pdf.add_argument(
        "--out", type=Path, default=Path("pdf"), metavar="DIR", help="where to write the files"
    )
    pdf.add_argument("--whole", action="store_true", help="write the whole book as one file")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Bad input prints one message and gives 2."""
    # A space keeps argparse from taking “-1d4” for an option.
    words = [
        f" {word}" if re.match(_NEGATIVE_ROLL, word) else word
        for word in (sys.argv[1:] if argv is None else argv)
    ]
    parser = _parser()
    arguments, extra = parser.parse_known_args(words)
    if arguments.command == "run" and not any(word.startswith("-") for word in extra):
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
    except (RulesError, SetupError, BookError, OSError) as error:
        print(f"rollbook: {error}", file=sys.stderr)
        return 2
    return status
