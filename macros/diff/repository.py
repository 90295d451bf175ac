"""Copies a revision, or the working files, out of a git repository, which is only read."""

import os
import shutil
import subprocess
from pathlib import Path

from macros.problems import SetupError
from rules_engine.errors import quoted

_SUBMODULE = "160000 "
# These would write beside the real index, or leave files out.
_PLAIN_INDEX = ("core.splitIndex=false", "core.sparseCheckout=false", "core.fsmonitor=false")
# Git sets these for its hooks, and they would lead every command to the real repository.
_PLACES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


class _GitError(SetupError):
    """Git's own complaint."""


def environment() -> dict[str, str]:
    """This process's environment, without what ties git to one repository."""
    return {name: value for name, value in os.environ.items() if name not in _PLACES}


def _git(folder: Path, *arguments: str, **variables: str) -> str:
    settings = [word for each in _PLAIN_INDEX for word in ("-c", each)]
    try:
        done = subprocess.run(
            ["git", *settings, *arguments],
            cwd=folder,
            env=environment() | {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"} | variables,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise SetupError("Comparing revisions needs git, which is not installed.") from None
    if done.returncode:
        raise _GitError(f"git {arguments[0]} failed: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout).removesuffix("\n")


class Repository:
    """The repository that a folder is in."""

    def __init__(self, folder: Path) -> None:
        try:
            self.top = Path(_git(folder, "rev-parse", "--show-toplevel")).resolve()
        except _GitError as error:
            says = f"{folder} is not in a git repository that can be read, so it has no revisions"
            raise SetupError(f"{says} to compare. {error}") from None

    def branch(self) -> str:
        """The name of the branch that is checked out, if one is."""
        return _git(self.top, "branch", "--show-current")

    def ignored(self, paths: list[Path]) -> list[Path]:
        """Those of some files that git would not add."""
        asked = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--")
        names = _git(self.top, *asked, *map(str, paths), GIT_LITERAL_PATHSPECS="1")
        return [self.top / name for name in names.split("\0") if name]

    def commit(self, revision: str) -> str:
        """The full name of the commit that a branch, a tag or any other revision stands for."""
        verify = ("rev-parse", "--verify", "--end-of-options")
        try:
            # In two steps, since a revision such as `:/words` would take in the suffix.
            return _git(self.top, *verify, _git(self.top, *verify, revision) + "^{commit}")
        except _GitError:
            says = f"This repository has no revision {quoted(revision)}."
        names = _git(self.top, "for-each-ref", "--format=%(refname:short)").splitlines()
        if f"origin/{revision}" in names:
            says += f" Did you mean {quoted(f'origin/{revision}')}?"
        elif not _git(self.top, "rev-list", "--all", "--max-count=1"):
            says += " Nothing has been committed yet."
        elif _git(self.top, "rev-parse", "--is-shallow-repository") == "true":
            says += (
                " It is a shallow clone: run `git fetch --unshallow`,"
                " or give actions/checkout `fetch-depth: 0`."
            )
        raise SetupError(says)

    def copy_revision(self, commit: str, to: Path) -> None:
        """Write a commit's files into a new folder, with those of its submodules that are here."""
        to.mkdir(parents=True, exist_ok=True)
        # `git archive` would leave out whatever is marked export-ignore.
        index = {"GIT_INDEX_FILE": str(to / ".git-index")}
        _git(self.top, "read-tree", commit, **index)
        _git(self.top, "checkout-index", "--all", f"--prefix={to.as_posix()}/", **index)
        for entry in _git(self.top, "ls-files", "--stage", "-z", **index).split("\0"):
            about, _, name = entry.partition("\t")
            if entry.startswith(_SUBMODULE) and (self.top / name / ".git").exists():
                Repository(self.top / name).copy_revision(about.split()[1], to / name)
        (to / ".git-index").unlink(missing_ok=True)

    def copy_working(self, to: Path) -> None:
        """Copy every file that git does not ignore, as it stands, whether tracked or not."""
        listed = _git(self.top, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        to.mkdir(parents=True, exist_ok=True)
        for name in set(listed.split("\0")) - {""}:
            source = self.top / name
            # A tracked folder may have become a link, through which the copy would lead back here.
            if source.parent.resolve() != source.parent:
                continue
            if source.is_symlink() or source.is_file():
                (to / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, to / name, follow_symlinks=False)
            elif (source / ".git").exists():
                Repository(source).copy_working(to / name)

    def lend_history(self, commit: str, to: Path) -> None:
        """Make a copy into a repository of its own, for plugins that date pages by git's log."""
        asked = ("--show-object-format", "--git-path", "objects", "--git-path", "shallow")
        hashes, objects, shallow = _git(self.top, "rev-parse", *asked).split("\n")
        _git(to, "init", "--quiet", "--template=", f"--object-format={hashes}")
        (to / ".git/objects/info/alternates").write_bytes(os.fsencode(self.top / objects))
        (to / ".git/HEAD").write_bytes(f"{commit}\n".encode())
        if (self.top / shallow).exists():
            shutil.copyfile(self.top / shallow, to / ".git/shallow")
