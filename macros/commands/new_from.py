"""`rollbook new --from` adds what it takes to deploy a folder, whose pages stay where they are."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from macros.commands.blanks import STARTER, STARTER_FROM, create, filled, require_absent
from macros.commands.loading import config_in, report_on
from macros.commands.pin import carried, carry
from macros.commands.sources.bare_folder import BareFolder
from macros.commands.sources.naming import command_for, dialect_in
from macros.commands.sources.source import place_outside
from macros.diff.repository import Repository
from macros.markdown.dialects.choice import MKDOCS
from macros.markdown.vaults import VAULT, vault_of
from macros.problems import Level, SetupError
from macros.site.report import Report
from rules_engine.words import counted

_WORKFLOWS = ".github/workflows"
_NEXT = """
To put it online:
  1. On GitHub, open the repository's Settings, then Pages, and set the source to GitHub Actions.
  2. Commit these files with your pages. Each push to the branch {branch} then publishes the book.
"""
_PUBLIC = (
    "Anyone can read every file of a public repository, and its history, and GitHub's free plan "
    "publishes only those. Private notes and comments are kept out of the site, not out of the "
    "repository. Name each secret file in .gitignore before you commit it."
)


def new_from(arguments: Namespace) -> int:
    """All goes in one hidden folder, but for what git and GitHub look for elsewhere."""
    named: Path = arguments.pages
    if not named.is_dir():
        raise SetupError(f"{named} is not a folder. Put your pages in a folder of their own.")
    if (config := config_in(named)).is_file():
        raise SetupError(f"Nothing was written, because {config} already makes this a book.")
    source, repository = BareFolder(named.resolve(), dialect_in(arguments)), None
    with suppress(SetupError):
        repository = Repository(source.folder)
    top, own = repository.top if repository else source.folder, source.file.parent
    source.site = place_outside(top, f"{source.folder.name}-site", top)
    branch = (repository.branch() if repository else "") or "main"
    files = _files(source, top, branch)
    require_absent([source.file, *files, own / carried()])

    report = report_on(source)
    choice = report.book.choice
    assert choice
    # What gave the dialect away may not be committed, and must not change under the author.
    source.dialect = choice.dialect.name if choice.dialect else MKDOCS
    text = source.configuration(lambda path: Path(os.path.relpath(path, own)).as_posix())
    files = {source.file: text, **files}
    create(files)
    carry(own)

    written = [*files, own / carried()]
    print(choice, "Your pages are as they were. These files are new:", sep="\n")
    print(
        *(f"  {os.path.relpath(path)}" for path in written),
        _NEXT.format(branch=branch),
        sep="\n",
        flush=True,
    )
    for warning in (*_obstacles(report, named, top, written, repository), _secrets(report)):
        print(f"Warning: {warning}", file=sys.stderr)
    return 0


def _files(source: BareFolder, top: Path, branch: str) -> dict[Path, str]:
    """All but the configuration and the wheel, given the top of the repository."""
    own, ignoring = source.file.parent, source.folder / ".gitignore"
    workflow = filled(STARTER_FROM / "workflow.yml", own=own.relative_to(top).as_posix())
    if branch not in ("main", "master"):
        workflow = workflow.replace("[main, master]", json.dumps([branch]))
    files = {
        own / "requirements.txt": filled(STARTER / "requirements.txt", rollbook=carried()),
        own / ".gitignore": filled(STARTER_FROM / "own-gitignore"),
        top / _WORKFLOWS / "rollbook.yml": workflow,
    }
    if not os.path.lexists(ignoring):
        files[ignoring] = filled(STARTER_FROM / "dot-gitignore")
    return files


def _obstacles(
    report: Report, named: Path, top: Path, written: list[Path], repository: Repository | None
) -> Iterator[str]:
    """What would keep the book from going online as its author sees it."""
    if errors := sum(problem.level is Level.ERROR for problem in report.problems):
        check = command_for("check", named)
        yield f"The book will not build until you mend {counted(errors, 'error')}. Run: {check}"
    if repository and (ignored := repository.ignored(written)):
        yield f"Git ignores {os.path.relpath(ignored[0])}. Add the new files with `git add -f`."
    templates = (vault_of(named.resolve()) or top) / VAULT / "templates.json"
    if repository and templates.is_relative_to(top) and repository.ignored([templates]):
        yield f"Git ignores {VAULT}/templates.json. Without it, your templates will be published."
    for other in sorted((top / _WORKFLOWS).glob("*.y*ml")):
        if other not in written and b"deploy-pages" in other.read_bytes():
            yield f"{os.path.relpath(other)} publishes to GitHub Pages too. Keep only one of them."


def _secrets(report: Report) -> str:
    left_out = report.book.index.left_out
    commented = [path for path, text in left_out.texts.items() if text.comments]
    if not (secret := sorted({*left_out.pages, *commented})):
        return _PUBLIC
    return (
        f"{_PUBLIC} There is private text in {counted(len(secret), 'note')}, such as {secret[0]}."
    )
