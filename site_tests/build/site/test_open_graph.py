"""What a chat shows of a link, and what a phone shows of an installed book."""

import json

import pytest

from macros.hosts.themes import Material
from macros.html.tree import parse
from macros.recognise.opening import Preview
from macros.site.open_graph import with_open_graph
from macros.site.web_manifest import write_web_manifest
from site_tests.books import build, write_book
from site_tests.build.written import Written, pipes

RULE = "A heron strikes from the reeds."
FOES = {"foes.yml": "- {name: Heron, hp: 3, bite: 1d4}"}


@pytest.mark.parametrize(
    "before",
    [
        "# Marsh\n\n## Birds",
        pipes("d2, Smell / 1, It smells of old tar. / 2, It smells of salt."),
        "!!! note\n    This page is only a draft.",
        "```\nSome code comes first.\n```",
        "<details><summary>Secret</summary>The heron is a prince.</details>",
        "<p hidden>The heron is a prince.</p>\n\n<!-- So is the frog. -->",
        '{{ odds("2d6") }}\n\n{{ clock("Alarm", 4) }}',
        "- [Birds of the marsh.](#a)\n- [Frogs of the marsh.](#b)",
        "© The Marsh Press.\n\nBy Ann Reed.\n\nConversion by Bo Sedge.",
        "Based on the long and famous tale of [Fen](https://example.org/).",
        "> [!info] Obsidian has a callout here.",
        "**Heron**\n\nand the rest of a broken line.",
        "*Level 2 charm*\n\n**Range:** As far as you see.",
    ],
)
def test_the_opening_comes_after_whatever_is_not_prose(tmp_path, before):
    book = Written(tmp_path, f"{before}\n\n{RULE} It never misses.").book
    assert book.index.previews["index.md"].description == RULE


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        (
            "It deals 2d6+1 *cold* [harm](#a) & more. Then it flies.",
            "It deals 2d6+1 cold harm & more.",
        ),
        ("Roll 2d6. Add your grit to it. Then look.", "Roll 2d6. Add your grit to it."),
        ("**Fen** is a game of\nherons and frogs. Play it.", "Fen is a game of herons and frogs."),
        ("By means of this charm you float. It ends.", "By means of this charm you float."),
        ("Each wader may ask [[npcs/ann|Ann]] once. No more.", "Each wader may ask Ann once."),
        (
            "The heron is kept in a loft by Dr. Reed. Go.",
            "The heron is kept in a loft by Dr. Reed.",
        ),
        ("It strikes all within 30 ft. of it. Run.", "It strikes all within 30 ft. of it."),
        ("Der Reiher fliegt ab der 3. Stufe. Gut.", "Der Reiher fliegt ab der 3. Stufe."),
        ("The heron cries “Leave my marsh!” Then it bites.", "The heron cries “Leave my marsh!”"),
        ("サギは葦の間から襲いかかる。外れない。", "サギは葦の間から襲いかかる。"),
        ("هل يهاجم مالك الحزين من بين القصب؟ نعم.", "هل يهاجم مالك الحزين من بين القصب؟"),
        ("Reed " * 60 + "bed.", "Reed " * 47 + "Reed…"),
        ("*Bird*\n\n**HP** 3\n\n**Speed** 9\n\n## Actions\n\nIt bites.", "Bird · HP 3 · Speed 9"),
        ('{{ stat_block("foes.yml") }}', "hp 3 · bite 1d4"),
        ('# Odds\n\n{{ odds("2d6") }}', ""),
    ],
)
def test_the_opening_is_a_sentence_or_else_the_stats(tmp_path, text, opening):
    assert Written(tmp_path, text, FOES).book.index.previews["index.md"].description == opening


def tags_in(page):
    found = (each.attrs for each in parse(page).descendants() if each.tag == "meta")
    return sorted((tag["property"], tag["content"]) for tag in found if "property" in tag)


def test_tags_of_the_social_plugin_are_kept_and_not_repeated():
    theirs = {"og:type": "website", "og:title": "Marsh - Fen", "og:image:type": "image/png"}
    head = "".join(
        f'<meta property="{name}" content="{text}" />\n' for name, text in theirs.items()
    )
    page = with_open_graph(f"<head>{head}</head><body></body>", Preview("Marsh", RULE), "Fen")
    assert tags_in(page) == sorted(
        {**theirs, "og:description": RULE, "og:site_name": "Fen"}.items()
    )


def test_each_page_of_a_built_book_has_its_tags(tmp_path):
    files = {
        "index.md": f'# The "Marsh" &lt;b&gt;\n\n{RULE}',
        "own.md": f"---\ntitle: 1066\ndescription: '\"><i> & co'\n---\n# Other\n\n{RULE}",
        "bog-hound.md": "",
    }
    theme = {"name": "material", "font": False, "palette": {"primary": "rollbook"}}
    site = build(write_book(tmp_path, files, {"theme": theme}))
    common = {"og:site_name": "Test", "og:type": "website"}
    for folder, own in {
        ".": {"og:title": 'The "Marsh" <b>', "og:description": RULE},
        "own": {"og:title": "1066", "og:description": '"><i> & co'},
        "bog-hound": {"og:title": "Bog hound"},
    }.items():
        head = (site / folder / "index.html").read_text("utf-8").partition("</head>")[0]
        assert tags_in(head) == sorted((common | own).items())
    manifest = json.loads((site / "manifest.webmanifest").read_text("utf-8"))
    assert (manifest["name"], manifest["theme_color"]) == ("Test", "#8c2318")
    assert [(site / icon["src"]).is_file() for icon in manifest["icons"]] == [True, True]


def test_a_book_in_another_palette_is_not_installed_in_oxblood(tmp_path):
    (tmp_path / "404.html").write_text('<body dir="ltr" data-md-color-primary="teal">')
    write_web_manifest(tmp_path, Material(), "Fen", {})
    assert "color" not in (tmp_path / "manifest.webmanifest").read_text("utf-8")
