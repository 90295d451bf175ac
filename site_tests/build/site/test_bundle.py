"""The scripts and the stylesheet as they are shipped."""

import json
import re

import pytest

from macros.site.bundle import WEB, sources
from site_tests.books import build, write_book

IMPORTED = re.compile(r'(?:\bfrom|\bimport) ?"\./([\w.-]+)"')


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    return build(write_book(folder, {"index.md": '# Roll 2d6\n\n{{ clock("Alarm", 4) }}'}))


@pytest.fixture(scope="module")
def folder(built):
    return next(built.glob("assets/rollbook/*/main.js")).parent


@pytest.fixture(scope="module")
def styles(folder):
    return (folder / "styles.css").read_text("utf-8")


def test_a_first_tap_and_the_worker_each_need_one_file(built, folder):
    first = re.search(
        r'<script type="module" async src="(.*?)"', (built / "index.html").read_text()
    )
    for script in (built / first[1], folder / "worker.js"):
        assert IMPORTED.findall(script.read_text("utf-8")) == []
    held = json.loads((built / f"{first[1]}.map").read_bytes())["sources"]
    assert {"../first.js", "../dice/plans.js"} <= set(held)
    assert [path for path in held if re.match(r"\.\./(storage|live|lists)/", path)] == []


def test_a_page_names_every_script_that_it_will_import(built, folder):
    named = set(re.findall(rf'{folder.name}/([\w-]+\.js)"', (built / "index.html").read_text()))
    imported = {each for name in named for each in IMPORTED.findall((folder / name).read_text())}
    assert len(imported) == 3
    assert imported | {"main.js", "tools.js"} == named


def test_source_maps_have_every_source_and_no_path_of_this_machine(built, folder):
    mapped = {}
    for path in folder.glob("*.map"):
        found = json.loads(path.read_bytes())
        mapped |= zip(found["sources"], found["sourcesContent"], strict=True)
    assert mapped["../tool/tool.js"] == (WEB / "tool/tool.js").read_text("utf-8")
    assert all(re.fullmatch(r"\.\./[a-z/-]+\.(js|css)", path) for path in mapped)
    unused = {path for path in sources() if f"../{path}" not in mapped}
    assert {path for path in unused if not path.endswith("-worker.js")} <= {
        "styles.css",
        "character.js",
        "live.js",
        "bench.js",
    }
    assert ".map" not in (built / "offline.json").read_text()


def test_our_styles_have_nothing_that_safari_16_4_would_drop(styles):
    bare = re.sub(r'"[^"]*"', "", styles)
    assert re.findall(r"&|\(from |light-dark|contrast-color|@scope|@starting-style", bare) == []
    spoken = re.findall(r'(?:content:([^;{}]+);)?content:([^;{}]+?) ?/ ?""', styles)
    assert spoken
    assert [(plain, shown) for plain, shown in spoken if plain != shown] == []


def test_no_rule_for_the_screen_has_chromium_restyle_the_whole_page_at_each_tap(styles):
    """One that styles any child of a `:has()` does, whatever that `:has()` asks for."""
    on_screen = re.sub(r"@media print\{(?:[^{}]*\{[^{}]*\})*\}", "", styles)
    inner = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
    assert ".rb-board" in on_screen
    assert re.findall(rf":has{inner}[^,{{()]*[ >+~](?:\*|:not{inner})[,{{]", on_screen) == []
