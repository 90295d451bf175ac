"""A vault with private text in every place, for both builders. Each secret has “hush” in it."""

import gzip
import json

from site_tests.books import write_book

FILES = {
    ".obsidian/app.json": "{}",
    ".obsidian/templates.json": '{"folder": "Forms"}',
    ".obsidian/publish.json": '{"excluded": ["Mine"]}',
    "Mine/hush.md": "hush",
    "Mine/Map.md": "---\npublish: true\n---\n![[Steps]]\n\n- ![[Steps]]",
    "Steps.md": "## One\n## Two\nGo.",
    ".trash/hush.md": "hush",
    "Forms/hush.md": "hush {{title}}",
    "hush.canvas": "hush",
    "hush.excalidraw.md": "hush",
    "Home.md": "---\nplot: hush\nicon: 🎲\ntemplate: hush\ntags: hush\n---\n"
    "The [[Inn|inn]] hides [[GM/Plot|a plot]]. <!-- hush -->\n\n![[Plot]]\n\n![[Inn]]\n\n"
    '![[Plot#^who]]\n\n![[map.png|200]] %% ![[hush-too.png]] %%\n\n{{ catalogue("GM") }}\n\n'
    "| d4 | Guest |\n|-|-|\n| 1-2 | [[Inn#^moods]] |\n| 3-4 | [[Plot#^who\\|Nobody]] |\n",
    "Places/Inn.md": "## Rooms\nWarm. %% hush %%\n[Menu](menu.html)\n\n| d4 | Mood |\n|-|-|\n"
    "| 1-4 | Cross %% hush %% |\n^moods\n\n```dataview\nlist from #hush\n```\n\n[[Home]]",
    "GM/Plot.md": "---\npublish: false\ntitle: hush\n---\n[[Inn]] ![[hush.png]]\n\n"
    "| d4 | hush |\n|-|-|\n| 1-4 | hush |\n^who",
    "GM/Ogre.md": "---\npublish: false\nstatblock: true\nname: Ogre\nhp: hush\n---\n",
    "Places/Road.md": "`dice: [[Plot#^who]]` `dice: [[Inn#^moods]]`\n\n"
    "- `dice: [[Plot^who]]`\n- Calm %% hush %%\n^days\n\n`dice: [[#^days]]`\n\n"
    '{{ generator("Mood", "[[Inn#^moods]]") }}\n\n'
    "```statblock\nmonster: Ogre\nnote: GM/Ogre\nac: 9 %% hush %%\n```",
    "GM/Advice.md": "Be fair.",
    "Art/map.png": "map",
    "Art/hush.png": "hush",
    "Art/hush-too.png": "hush",
    "hush/hush.pdf": "hush",
    "Places/menu.html": '<link href="../menu.css" rel="stylesheet">',
    "menu.css": "body { background: url('Art/paper.png') }",
    "Art/paper.png": "paper",
    "own.css": "",
    "CNAME": "example.com",
}


def private_vault(folder):
    config = {"markdown_extensions": [], "extra_css": ["own.css"]}
    return write_book(folder, FILES, config)


def assert_vault_is_published(site, log):
    for path in (each for each in site.rglob("*") if each.is_file()):
        name, content = path.relative_to(site).as_posix(), path.read_bytes()
        content = gzip.decompress(content) if name == "sitemap.xml.gz" else content
        is_code = name.startswith("assets/") and not name.endswith(".json")
        assert "hush" not in name
        assert is_code or b"hush" not in content.lower(), name
    assert (site / "Mine/Map/index.html").is_file()
    assert not (site / "hush").exists()
    for name in (
        "Art/map.png",
        "Places/menu.html",
        "menu.css",
        "Art/paper.png",
        "own.css",
        "CNAME",
    ):
        assert (site / name).is_file(), name
    (home,) = (p for p in site.rglob("index.html") if "hides a plot." in p.read_text("utf-8"))
    markup = home.read_text("utf-8")
    assert "Warm." in markup
    for link in ("Places/Inn/", "Art/map.png", "Places/menu.html"):
        assert f'"{"../" * (home.parent != site)}{link}"' in markup.replace('"./', '"')
    (index,) = (*site.glob("search/search_index.json"), *site.glob("search.json"))
    assert json.dumps(json.loads(index.read_bytes())).count("Warm.") == 1
    assert "as Obsidian reads it" in log
