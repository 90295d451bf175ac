"""`build`, `check` and `new --from`, on a folder or a file that has no `mkdocs.yml`."""

import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from macros.book.clutter import Contents
from macros.cli import main
from macros.commands.sources.bare_folder import BareFolder
from macros.hosts.log import BriefLog
from site_tests.books import files_in, write_files

VAULT = {
    ".obsidian/templates.json": "{}",
    "index.md": "Roll 1d6 on [[Loot]], or see [[Nowhere]].\n\n![[map.png]]",
    "templates/Loot.md": "Gold. %% The mayor did it. %%",
    "Plot.md": "---\npublish: false\n---\nThe mayor did it.",
    "map.png": "A map",
    "taxes.csv": "The mayor did it.",
    "node_modules/left [pad]/README.md": "The mayor did it.",
}


@pytest.fixture
def rollbook(tmp_path, monkeypatch, capsys):
    def call(*words, within=""):
        monkeypatch.chdir(tmp_path / within)
        return main(list(map(str, words))), *capsys.readouterr()

    for name in ("GIT_AUTHOR", "GIT_COMMITTER"):
        monkeypatch.setenv(f"{name}_NAME", "Test")
        monkeypatch.setenv(f"{name}_EMAIL", "test@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    return call


def assert_is_the_vaults(site):
    files = files_in(site)
    assert {"templates/Loot/index.html", "map.png"} <= files.keys()
    assert not [name for name, content in files.items() if b"The mayor" in content]
    assert not [name for name in files if name.endswith((".whl", ".yml", "requirements.txt"))]
    for part in (b'data-md-color-primary="rollbook"', b'data-roll="1d6"', b"templates/Loot/"):
        assert part in files["index.html"]


def test_a_vault_is_built_from_within_and_left_as_it_was(tmp_path, rollbook):
    before = files_in(vault := write_files(tmp_path / "vault", VAULT))
    status, out, _ = rollbook("build", ".", within="vault")
    assert (status, out.split()[-1]) == (0, str(tmp_path / "vault-site"))
    assert_is_the_vaults(tmp_path / "vault-site")
    status, out, _ = rollbook("check", "vault")
    assert (status, [line.split()[0] for line in out.splitlines()]) == (1, ["index.md:1:"])
    assert files_in(vault) == before


@pytest.mark.parametrize(
    ("image", "others"),
    [("![A map](../art/big%20map.png)", {}), ("![[big map.png]]", {".obsidian/app.json": "{}"})],
)
def test_a_single_file_brings_only_what_it_uses(tmp_path, rollbook, image, others):
    text = f"# Heist\n\n!!! note\n    {image} is not in taxes.csv or [the plot](Plot.md)."
    beside = {"in/heist.md": text, "in/taxes.csv": "", "in/Plot.md": "", "art/big map.png": ""}
    write_files(tmp_path / "papers", beside | others)
    assert rollbook("build", "papers/in/heist.md")[0] == 0
    files = files_in(tmp_path / "heist-site")
    assert [name for name in files if name.endswith(("map.png", ".csv"))] == ["art/big map.png"]
    assert b"art/big%20map.png" in files["index.html"]
    assert not [name for name in files if "Plot" in name]


@pytest.mark.parametrize(
    "start", ["---\ntitle: Salt %% x %%\n---", "```metadata\ntitle: Salt\n```"]
)
def test_a_single_file_names_its_site_once(tmp_path, rollbook, start):
    write_files(tmp_path / "papers", {"draft.md": f"{start}\nWords."})
    assert rollbook("build", "papers/draft.md")[0] == 0
    assert b"<title>Salt</title>" in files_in(tmp_path / "draft-site")["index.html"]


@pytest.mark.parametrize(
    ("files", "flags", "title"),
    [
        ({"index.md": "Plain"}, [], "GitHub"),
        ({"index.md": "```\n!!! note\n```"}, [], "GitHub"),
        ({"index.md": '=== "A"\n    [B](b.md)', "b.md": "B"}, [], "MkDocs"),
        ({"index.md": "Plain"}, ["--dialect", "Obsidian"], "Obsidian"),
    ],
)
def test_the_pages_alone_choose_the_dialect(tmp_path, rollbook, files, flags, title):
    write_files(tmp_path / "rules", files)
    status, _, said = rollbook("check", "rules", *flags)
    assert (status, f"as {title} reads it" in said) == (0, True)
    assert ("pymdownx.tabbed" in BareFolder(tmp_path / "rules").prepare()) == (title == "MkDocs")


@pytest.mark.parametrize(
    ("name", "files", "title", "docs"),
    [
        ("the-heist-of_ash-srd-2e", {"a.md": ""}, "The Heist of Ash SRD 2e", ""),
        ('GM\'s "D&D" #1: A-Z', {"a.md": ""}, 'GM\'s "D&D" #1: A-Z', ""),
        ("x", {"a.md": "", "_config.yml": "title: 1984"}, "1984", ""),
        ("x", {"a.md": "", "_config.yml": "title: ["}, "X", ""),
        ("x", {"docs/a.md": "", "docs/_config.yml": "title: Fen"}, "Fen", "docs"),
        ("x", {"in/a.md": "", "book.toml": '[book]\ntitle="Fen"\nsrc="in"'}, "Fen", "in"),
        ("x", {"a.md": "", "index.html": "window.$docsify = {name: 'Fen'}"}, "Fen", ""),
    ],
)
def test_a_folder_says_what_it_is_called(tmp_path, name, files, title, docs):
    folder = write_files(tmp_path / name, files)
    config = yaml.load(BareFolder(folder).prepare(), yaml.BaseLoader)
    assert (config["site_name"], Path(config["docs_dir"])) == (title, folder / docs)


def test_what_programs_leave_is_no_part_of_a_book(tmp_path):
    left = ["_site/a.md", "env/pyvenv.cfg", "env/a.md", "out/.rollbook-files.json", "out/a.md"]
    files = dict.fromkeys([*left, "site/a.md", "GM/a.md", "GM/map.png"], "")
    write_files(tmp_path, {**files, ".gitignore": "!\n/GM/"})
    (tmp_path / "site/loop").symlink_to(tmp_path)
    (tmp_path / "gone.md").symlink_to("nowhere.md")
    contents = Contents(tmp_path, tmp_path)
    assert (contents.files, contents.ignored) == (["GM/map.png", "site/a.md"], ["GM/a.md"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("build", "rollbook build ."),
        ("build gone", "no folder or file called gone"),
        ("build empty", "no Markdown file"),
        ("build vault/map.png", "neither a folder nor a Markdown file"),
        ("build vault --dialect obsidain", "obsidian"),
        ("build vault -d vault/out", "among the book's pages"),
        ("build vault -d .", "the book is in there"),
        ("build vault", "mine.txt"),
        ("serve vault --port 70000", "65535"),
        ("publish vault", "rollbook new --from"),
        ("new --from vault/index.md", "not a folder"),
        ("new --from vault", "rollbook.yml"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, rollbook, words, cause):
    write_files(tmp_path / "vault", {**VAULT, ".github/workflows/rollbook.yml": "Mine"})
    before = files_in(write_files(tmp_path, {"vault-site/mine.txt": "", "empty/a.txt": ""}))
    status, _, said = rollbook(*words.split())
    assert (status, cause in said, files_in(tmp_path) == before) == (2, True, True)


@pytest.mark.parametrize("inside", [".", "my rules"])
def test_the_workflow_that_new_from_adds_builds_a_clone(tmp_path, rollbook, inside):
    def shell(script, folder, **variables):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        variables = os.environ | variables | {"PATH": path, "RUNNER_TEMP": str(tmp_path)}
        subprocess.run(["bash", "-ec", script], cwd=folder, env=variables, check=True)

    folder = write_files(tmp_path / "repo" / inside, {**VAULT, ".gitignore": "vendor/\n.obsidian"})
    before = files_in(folder)
    shell("git init -qb trunk", tmp_path / "repo")
    status, _, said = rollbook("new", "--from", folder)
    assert (status, "2 notes, such as Plot.md" in said) == (0, True)
    assert "templates.json" in said
    assert before.items() <= files_in(folder).items()
    assert all(name.startswith(".") for name in files_in(folder).keys() - before.keys())
    assert [rollbook(each, within=folder)[0] for each in ("publish", "pin")] == [0, 0]

    shell("git add -A; git commit -qm Start; git clone -q . ../clone", tmp_path / "repo")
    workflow = yaml.safe_load((tmp_path / "clone/.github/workflows/rollbook.yml").read_text())
    assert "trunk" in workflow[True]["push"]["branches"]
    for step in (each for each in workflow["jobs"]["build"]["steps"] if "run" in each):
        script = step["run"].replace("pip install", "pip install --dry-run --no-index --no-deps")
        shell(script, tmp_path / "clone" / step["working-directory"], SITE_URL="https://a.test/b/")
    assert_is_the_vaults(tmp_path / "site")


def test_a_brief_log_shows_errors_and_a_few_new_warnings(capsys):
    def shown(*messages):
        for level, says in messages:
            log.say(level, says)
        log.sum_up()
        return [line.split()[-1] for line in capsys.readouterr().err.splitlines()]

    log, many = BriefLog("check"), [(logging.WARNING, n) for n in range(300)]
    first = shown((logging.INFO, "note"), *many, (logging.ERROR, "error"))
    assert first == [*"0123456789", "error", "check"]
    assert shown(*many, (logging.WARNING, "new")) == ["new", "check"]
