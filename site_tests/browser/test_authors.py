"""A designer installs Rollbook and publishes a game."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from zipfile import ZipFile

from playwright.sync_api import expect

from site_tests.books import ROOT, build, write_book

TUTORIAL = (ROOT / "docs" / "manual" / "tutorial.md").read_text(encoding="utf-8")


def call(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def source_copy(folder):
    for name in ("rules_engine", "macros"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def follow_the_tutorial(folder, programs):
    for kind, title, text in re.findall(r'```(\w+)(?: title="(.*?)")?\n(.*?)```', TUTORIAL, re.S):
        if title:
            with (folder / title.removeprefix("add to ")).open("a", encoding="utf-8") as file:
                file.write(text)
        elif kind == "console":
            line, output = text.removeprefix("$ ").split("\n", 1)
            program, *arguments = shlex.split(line)
            assert call(folder, programs / program, *arguments) == output
        else:
            for program, *arguments in map(shlex.split, text.splitlines()):
                if program == "cd":
                    folder /= arguments[0]
                else:
                    call(folder, programs / program, *arguments)
    return folder / "site"


def play_the_game_without_python(reader):
    reader.open("city/").tool("a-job-generator").real("3 1 2").sees("Rob a judge of 300 coins.")
    reader.scope.get_by_text("300", exact=True).click()
    reader.settled().press("Generate").sees("of 300 coins").tool("alarm-clock").press("+").sees(
        "1/6"
    )

    reader.open("crew/").press("Roll up a character")
    reader.set("What the dice show", "1 2 3 2").press("Use these").sees("Vey Thrush").sees("Sap")
    reader.menu("Real dice").press("Close").sees("72%").press("Wanted").sees("58%")
    track = reader.scope.locator(".rb-stepping")
    for _ in range(3):
        track.get_by_label("Less").tap()
    reader.sees("4 /7").press("Slip away")
    expect(reader.scope.locator(".rb-rise")).to_contain_text("Slip away")
    reader.reload().sees("4 /7").press("Lie low").sees("7 /7").press("Undo").sees("4 /7")
    reader.open("moves/").sees("Vey Thrush's charm is 2").sees("41.7%")
    reader.open("city/").tool("alarm-clock").sees("1/6")

    names = reader.open("foes/").scope.locator(".rb-line > b")
    expect(reader.press("Level") and names).to_have_text(["Guard dog", "Watchman", "Inspector"])
    reader.set("Kind", "law").set("Level to", "1").reload()
    expect(names).to_have_text(["Watchman"])
    reader.press("Pick one").sees("Cudgel").page.evaluate("location.hash = 'inspector'")
    reader.sees("Pistol")
    assert 2 <= int(reader.tool("inspector").roll_inline()) <= 12


def test_the_tutorial_from_a_wheel_and_an_install_from_git(visit, server, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("SITE_URL", server.url)
    source, programs = source_copy(tmp_path / "source"), tmp_path / "venv" / "bin"
    call(source, sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path)
    call(tmp_path, sys.executable, "-m", "venv", "venv")
    install = (programs / "pip", "install", "--no-compile", "-c", ROOT / "constraints.txt")
    call(tmp_path, *install, next(tmp_path.glob("*.whl")))
    with ZipFile(next(tmp_path.glob("*.whl"))) as built:
        assert {name for name in built.namelist() if ".dist-info/" not in name} == {
            path.relative_to(source).as_posix() for path in source.glob("*/**/*") if path.is_file()
        }
    server.folder = follow_the_tutorial(tmp_path, programs)

    reader = visit(server).open("moves/").set("Charm", 1).sees("27.8%")
    reader.real("3 3").verdict("Doubted").press("Roll").sees("Rolled")
    reader.open("actions/").tool("action-roll-rule").sees("2.8%").real("6 6").verdict("Critical")
    reader.set("Dice", 3).sees("7.4%")
    reader.open("fences/").tool("fence").sees("44.1%").real("KS 4D").verdict("Sold")
    reader.open("city/").tool("on-the-street-table").real("4 4 2", "Options")
    reader.verdict("3 (1d4+1) bored guards")
    expect(reader.scope.locator("tr[aria-current]")).to_contain_text("7–9")
    reader.tick("Show chances").sees("41.7%")
    reader.real("6 6 3", "Options").sees("judge")
    # The table of where its chain ends must not cover the button that closes the options.
    reader.scope.locator("summary").first.tap()
    assert 1 <= int(reader.open("tools/").tool("tools").roll_inline()) <= 6

    play_the_game_without_python(reader)

    for name in ("GIT_AUTHOR", "GIT_COMMITTER"):
        monkeypatch.setenv(f"{name}_NAME", "Test")
        monkeypatch.setenv(f"{name}_EMAIL", "test@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for step in ("init", "add -A", "commit -m Start"):
        call(source, "git", *step.split())
    call(tmp_path, *install, "--force-reinstall", "--no-deps", f"git+{source.as_uri()}")
    call(tmp_path, programs / "rollbook", "new", "second")
    for step in ("init", "add -A", "commit -m Start", "clone . ../clone"):
        call(tmp_path / "second", "git", *step.split())
    # As its workflow would, on a machine that has nothing but the book.
    for gone in (source, tmp_path / "second"):
        shutil.rmtree(gone)
    required = ("--force-reinstall", "--no-deps", "--no-index", "-r", "requirements.txt")
    call(tmp_path / "clone", *install, *required)
    call(tmp_path / "clone", programs / "mkdocs", "build", "--strict")


def test_own_python_gets_the_rest_of_the_library_when_it_needs_it(visit, server, tmp_path):
    rules = """\
import statistics
from rules_engine.tools import Number, mechanic

@mechanic("Middle", count=Number("Dice", 3, 1, 5))
def middle(dice, count):
    return statistics.median_low(dice.pool(count, 6))
"""
    files = {"index.md": '# Hi\n1d6\n\n{{ tool("rules.middle") }}', "rules.py": rules}
    build(write_book(tmp_path, files, {"use_directory_urls": False}, modules=["rules"]))
    reader = visit(server).open()
    reader.roll_inline()
    assert not [path for path in server.requests if "stdlib" in path or "game-" in path]
    reader.tool("middle").real("6 1 4").verdict("4").set("Dice", 1).sees("16.7%")
    assert sum("stdlib" in path for path in server.requests) == 1


def test_odds_too_big_to_be_exact_are_simulated_and_can_be_cancelled(visit, server, tmp_path):
    rules = """\
from rules_engine.tools import Number, mechanic

@mechanic("First", count=Number("Dice", 1, 1, 13))
def first(dice, count):
    faces = dice.pool(count, 20)
    # Thirteen dice are slow enough to be still running when the reader cancels.
    sum(range(50_000 if count == 13 else 0))
    return faces[0]
"""
    files = {"index.md": '# Hi\n\n{{ tool("rules.first") }}', "rules.py": rules}
    build(write_book(tmp_path, files, modules=["rules"]))
    reader = visit(server).open().tool("first")
    reader.field("Dice").fill("13")
    expect(reader.page.locator(".rb-status progress[value]")).to_be_visible()
    reader.page.get_by_role("button", name="Cancel").click()
    reader.told("Cancelled").ready().set("Dice", 12)
    reader.sees("10,000 simulated rolls").sees("±1 percentage point")
