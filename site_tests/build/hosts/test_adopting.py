"""A site that builds without the plugin builds with it, whatever else it uses."""

import os
import re

import pytest

from macros.hosts.mkdocs.building import read_book
from macros.hosts.themes import Material
from site_tests.books import build, problems, run, write_book

SEVEN = '{{ number("2d6") }}'


def article(site, page=""):
    html = (site / page / "index.html").read_text(encoding="utf-8")
    return html[html.index("<article") : html.rindex("</article>")]


def test_faults_in_plain_markdown_stop_only_strict_and_check(tmp_path):
    page = "{% include a.html %} 3d0\n\n| d6 | A |\n|-|-|\n| 1-5 | B |\n"
    book = write_book(tmp_path, {"index.md": page, "empty.md": ""})
    assert run(book, "mkdocs", "build").returncode == 0
    assert 'class="rb-random"' in article(book / "site")
    assert "Aborted with 3 warnings" in run(book, "mkdocs", "build", "--strict").stdout
    assert len(problems(book)) == 3


def test_check_lists_tables_and_works_beside_a_macros_file(tmp_path):
    files = {
        "index.md": '| Roll | A |\n|-|-|\n| 1-6 | B |\n\n{{ tool("rules.flip") }}',
        "macros.py": "SIDES = 2\n",
        "rules.py": "import macros\nfrom rules_engine.tools import mechanic\n"
        "@mechanic('Flip')\ndef flip(dice):\n    return dice.roll(macros.SIDES)\n",
    }
    done = run(write_book(tmp_path, files, modules=["rules"]), "rollbook", "check", "--tables")
    assert done.stdout == "docs/index.md:1: Rolls d6, from the span of the rows.\n"
    assert done.returncode == 0


def test_macros_run_in_snippets_and_their_faults_name_the_snippet(tmp_path):
    snippets = {"pymdownx.snippets": {"base_path": str(tmp_path / "docs")}}
    files = {"index.md": '# Hi\n\n--8<-- "a.txt"\n\nEnd', "a.txt": f"A\n\n{SEVEN} `{{{{ x }}}}`\n"}
    book = write_book(tmp_path, files, {"markdown_extensions": [snippets]})
    assert "7 <code>{{ x }}</code>" in article(build(book))
    (book / "docs" / "a.txt").write_text('A\n\n{{ odsd("2d6") }}\n\nB 3d0')
    (book / "docs" / "index.md").write_text('# Hi\n\n--8<-- "a.txt"\n\nEnd 2d0')
    places = [line.partition(": ")[0] for line in problems(book)]
    assert places == ["docs/a.txt:3", "docs/a.txt:5", "docs/index.md:5"]


def test_macros_run_in_a_blogs_excerpts(tmp_path):
    post = f"""---\ndate: 2026-01-01\n---\n# News\n{SEVEN} 1d6\n\n{{{{ tool("dice.roll") }}}}\n"""
    files = {"index.md": "# Hi", "blog/index.md": "# Blog"}
    files |= {f"blog/posts/{n}.md": post.replace("News", f"News {n}") for n in "ab"}
    listing = article(build(write_book(tmp_path, files, {"plugins": ["blog", "rollbook"]})), "blog")
    assert listing.count('<p>7 <button class="rb-dice"') == 2
    assert re.findall(r'<rb-tool id="(.*?)"', listing) == ["roll", "roll-2"]
    assert "<rb-page" not in listing


@pytest.mark.parametrize("plugins", [["macros", "rollbook"], ["rollbook", "macros"]])
def test_beside_mkdocs_macros_plugin_both_work(tmp_path, plugins):
    files = {
        "index.md": "{{ shout('a') }} {% for d in dice %}{{ number(d) }} {% endfor %}"
        '{{ roll("1d4") }}\n\n{{ chart("2d6") }}',
        "ours.md": f"# Ours {{#top}}\n`{SEVEN}` {{{{ number('2d6') | int + 1 }}}}",
        "theirs.md": "{% raw %}{{ a }}{% endraw %} {{ dice[0] }}",
        "macros.py": "def define_env(env):\n    env.macro(str.upper, 'shout')\n"
        "    env.macro(lambda text: 'Their roll', 'roll')\n",
    }
    plugins = [{"macros": {"module_name": "macros"}} if p == "macros" else p for p in plugins]
    book = write_book(tmp_path, files, {"plugins": plugins, "extra": {"dice": ["2d4", "2d6"]}})
    site = build(book)
    home = article(site)
    assert ("A 5 7" in home, "rb-plot" in home) == (True, True)
    assert ("Their roll" in home) == (plugins[0] != "rollbook")
    assert "</code> 8" in article(site, "ours")
    assert "{{ a }} 2d4" in re.sub("<.*?>", "", article(site, "theirs"))
    assert problems(book) == []


def test_a_dirty_build_reports_no_false_loss(tmp_path):
    book = write_book(tmp_path, {"index.md": "# Hi\n## Kept", "other.md": "# Other\n## Old"})
    assert run(book, "rollbook", "publish").returncode == 0
    site, other = build(book), book / "docs" / "other.md"
    os.utime(other, (4e9, 4e9))
    assert run(book, "mkdocs", "build", "--dirty").returncode == 0
    assert (site / "index.html").read_text(encoding="utf-8").count('<aside class="rb-dock') == 1
    other.write_text("# Other")
    os.utime(other, (4e9, 4e9))
    assert "other/#old is gone" in run(book, "mkdocs", "build", "--dirty").stderr


def test_a_data_file_is_read_once_a_build(tmp_path, monkeypatch):
    from macros.data import files

    reads, read = [], files.read_data
    monkeypatch.setattr(files, "read_data", lambda *given: reads.append(1) or read(*given))
    page = '{{ table("a.csv") }}\n\n{{ stat_block("a.csv") }}'
    book = write_book(tmp_path, {"index.md": page, "b.md": page, "a.csv": "Name,HP\nImp,1\n"})
    assert (read_book(book / "mkdocs.yml").problems, reads) == ([], [1])


def test_a_patch_to_material_complains_when_its_markup_has_changed(tmp_path):
    theme = Material()
    minified = "<div class=md-search data-md-component=search role=dialog>"
    assert theme.patch(minified, "a.html") == minified[:-1] + ' aria-label="Search">'
    assert list(theme.complaints()) == []
    theme.patch('<dialog data-md-component="search"><nav aria-labelledby="__nav_1"><b>', "b.html")
    (tmp_path / "search").mkdir()
    (tmp_path / "search" / "search_index.json").touch()
    theme.patch_files(tmp_path)
    parts = [re.search("adapts the (.*) of Material", each)[1] for each in theme.complaints()]
    assert parts == ["search", "section menu", "search worker"]
