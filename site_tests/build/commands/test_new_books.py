"""A new book must deploy from a clone, with nothing of its author's machine."""

import base64
import csv
import hashlib
import re
from importlib.metadata import version
from zipfile import ZipFile

import pytest
import yaml

from macros.cli import main
from macros.commands import pin
from site_tests.books import ROOT, write_book

CARRIED = f"./vendor/rollbook-{version('rollbook')}-py3-none-any.whl"
OLD = "./vendor/rollbook-0.9-py3-none-any.whl"
WORKFLOWS = [*ROOT.glob(".github/workflows/*"), *ROOT.glob("macros/starter/dot-github/workflows/*")]
WORKFLOWS.append(ROOT / "macros/starter_from/workflow.yml")


def test_a_new_book_requires_only_a_whole_wheel_of_its_own(tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    lines = (tmp_path / "requirements.txt").read_text().splitlines()
    assert [line for line in lines if not line.startswith("#")] == [CARRIED]
    with ZipFile(tmp_path / CARRIED) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    assert {"macros/locales/de.po", "macros/starter/dot-gitignore"} <= files.keys()
    assert "macros/kits/d20/docs/wader.yml" in files
    assert not [name for name in files if name.endswith(".pyc")]
    record = next(name for name in files if name.endswith("/RECORD"))
    rows = list(csv.reader(files[record].decode().splitlines()))
    assert [name for name, _, _ in rows] == list(files)
    for name, digest, size in rows[:-1]:
        found = base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
        assert (found, int(size)) == (hashlib.sha256(files[name]).digest(), len(files[name]))
    assert pin.advice(tmp_path) is None


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"rollbook==1.0.0\nrollbook-extras\n", f"{CARRIED}\nrollbook-extras\n"),
        (b"# Mine\r\nrollbook @ file:///home/me/rollbook\r\nsix", f"# Mine\n{CARRIED}\nsix\n"),
        ("Rollbook[pdf]>=1\n".encode("utf-16"), f"{CARRIED}[pdf]\n"),
        (f"{OLD}[pdf]\n".encode(), f"{CARRIED}[pdf]\n"),
        (b"six", f"six\n{CARRIED}\n"),
    ],
)
def test_pin_replaces_any_other_rollbook_and_keeps_the_rest(tmp_path, before, after):
    write_book(tmp_path, {f"../{OLD}": "Old", "../requirements.txt": before})
    assert bool(pin.advice(tmp_path)) == (before != b"six")
    assert main(["pin", "-f", str(tmp_path / "mkdocs.yml")]) == 0
    assert (tmp_path / "requirements.txt").read_text() == after
    assert (tmp_path / OLD).exists() == (OLD.encode() not in before)


def test_publish_notes_a_copy_of_other_code(tmp_path, capsys):
    write_book(tmp_path, {"index.md": "# Hi"})
    pin.carry(tmp_path)
    with ZipFile(tmp_path / CARRIED, "a") as wheel:
        wheel.writestr("macros/since_removed.py", "")
    assert main(["publish", "-f", str(tmp_path / "mkdocs.yml")]) == 0
    assert "Run `rollbook pin`" in capsys.readouterr().err
    (tmp_path / "requirements.txt").write_text("rollbook @ git+https://example.com/rollbook.git")
    assert pin.advice(tmp_path) is None


@pytest.mark.parametrize("path", WORKFLOWS, ids=lambda path: path.name)
def test_only_the_deploying_job_may_write(path):
    workflow = yaml.safe_load(path.read_text(encoding="utf-8"))
    (writer,) = (
        job
        for job in workflow["jobs"].values()
        if "write" in str(job.get("permissions", workflow["permissions"]))
    )
    assert [step["uses"].partition("@")[0] for step in writer["steps"]] == ["actions/deploy-pages"]
    assert writer["if"] in ("github.event_name == 'push'", "github.event_name != 'pull_request'")
    # YAML reads the key `on` as true.
    assert workflow[True].keys() <= {"push", "pull_request", "workflow_dispatch"}


def test_nobody_is_told_to_install_rollbook_from_an_index():
    by_name = re.compile(r"""\b(pipx?|uv)\b.* (install|add) (-\S+ )*["']?rollbook(?![/\w.-]| @)""")
    assert by_name.search("Run pip install -U 'rollbook[pdf]'")
    paths = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("macros/**/*.py")]
    assert not [p for p in [*paths, *WORKFLOWS] if by_name.search(p.read_text(encoding="utf-8"))]
