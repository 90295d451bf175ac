"""A book with private text in every place, for both builders. Each secret has “hush” in it."""

import gzip

from site_tests.books import write_book

HOME = """\
---
title: Home %% hush %%
description: "An inn. %% hush %%"
---
# The inn %% hush %%

The host %% hush %% smiles. See [the plot](hush.md#who), [a map](gm/hush-map.md)
and <a href="hush/">the raw plot</a>.

%%
## Hush

{{ chanse("hush") }}

--8<-- "hush-missing.md"
%%

| d4 | Guest |
|----|-------|
| 1-2 | A [foe](foes/rat.md#moods) %% hush %% |
%% | 9 | hush | %%
| 3-4 | A [spy](hush.md#who) |

--8<-- "docs/hush.md"

--8<-- "parts/rumour.md"

--8<-- "parts/rumour.md:4:6"

--8<-- "parts/note.txt"

```mermaid
--8<-- "parts/chart.txt"
```

{{ catalogue("foes", columns=["level"]) }}

Mud is 100%% wet.
"""
FILES = {
    "index.md": HOME,
    "hush.md": "\ufeff---\r\nPublish: 'No'\r\nname: [hush\r\n---\r\n# Hush\r\n## Who\r\n",
    "gm/hush-map.md": "---\ndraft: true\n---\n# Hush",
    "foes/hush.md": "---\npublished: false\nlevel: hush\n---\n# Hush",
    "foes/rat.md": "---\nlevel: 1 %% hush %%\n---\n# Rat %% hush %%\n## Moods\n\n"
    "| d4 | Mood |\n|-|-|\n| 1-4 | Cross %% hush %% |\n\n%% hush\n\n## Hush",
    "terms.md": "---\nglossary: true\n---\n# Terms\n\n## Mud\n\nWet %% hush %% earth.",
    "loose.MD": "Loose %% hush %%",
    "../parts/rumour.md": "A rumour. %% hush %%\n\n%%\nhush\n%%\nAnother rumour.\n",
    "../parts/note.txt": "A note. %% hush %%\n",
    "../parts/chart.txt": "%% a chart's own\ngraph LR\n",
    "blog/index.md": "# News",
    "blog/posts/one.md": "---\ndate: 2024-01-01\n---\n# First %% hush %%\n\nOut %% hush %% now.",
    "blog/posts/two.md": "---\ndate: 2024-01-02\npublish: false\n---\n# Hush",
    "blog/posts/three.md": "---\ndate: 2024-01-03\ndraft: true\n---\n# Coming, hush",
    ".published": "./\n./#hush\nhush/\nhush/#who\n",
}


def private_book(folder):
    snippets = {"base_path": [str(folder)], "check_paths": True}
    config = {
        "site_url": "https://example.com/",
        "markdown_extensions": ["pymdownx.superfences", {"pymdownx.snippets": snippets}],
        "plugins": ["search", "blog", "rollbook"],
        "validation": {"anchors": "warn", "omitted_files": "warn", "unrecognized_links": "warn"},
        "nav": [
            *("index.md", {"Hush": "hush.md"}, {"Hush too": [{"Hush": ["gm/hush-map.md"]}]}),
            *({"Foes": ["foes/hush.md", "foes/rat.md"]}, "terms.md", "blog/index.md"),
        ],
    }
    return write_book(folder, FILES, config)


def assert_kept_private(site, log):
    for path in (each for each in site.rglob("*") if each.is_file()):
        name, content = path.relative_to(site).as_posix(), path.read_bytes()
        content = gzip.decompress(content) if name == "sitemap.xml.gz" else content
        assert "hush" not in name
        is_code = name.startswith("assets/") and not name.endswith(".json")
        assert is_code or b"hush" not in content.lower(), name
    (tables,) = site.glob("assets/rollbook/tables.*.json")
    assert "Cross" in tables.read_text("utf-8")
    home = " ".join((site / "index.html").read_text("utf-8").split())
    for words in (
        *("The host smiles. See the plot, a map and the raw plot.", "A spy"),
        *("A rumour.", "A note.", "%% a chart", "100%% wet", "Wet earth."),
    ):
        assert words in home
    assert home.count("Another rumour.") == 2
    assert "Out now." in (site / "blog/2024/01/01/first/index.html").read_text("utf-8")
    for words in (
        "docs/hush.md:2: This page is left out, because it has “Publish: 'No'”.",
        "docs/index.md:2: Left out 7 comments, at lines 2, 3, 5, 7, 10–16, 20 and 21.",
        "docs/foes/rat.md:11: All from this %% to the end is left out",
        "parts/rumour.md:1: Left out 2 comments",
        "docs/index.md:30: Left out a comment",
    ):
        assert words in log, log
