"""Links lead where the author's tool takes them, and embeds bring in what they name."""

import re

import markdown
import pytest

from macros.manuscript.embeds import DEEPEST, MOST_EMBEDS
from macros.problems import Level
from site_tests.build.written import Written, pipes

GRAB = """\
---
aliases: [Wrestling]
---
Take hold. ^start

## Holds & locks
Roll 1d6, as in [[#Escape]].

### Escape
Slip out.

## Throws
### Escape
Land well, by [[dodge]]. ^land

- Roll 2d8 ^item
- Other
"""
FILES = {
    "rules/grab.md": GRAB,
    "rules/dodge.md": "Step aside.",
    "old/rules/dodge.md": "Jump.",
    "Now what?.md": "This.",
    "dodge.md": "At the top.",
    "rules/Café d'Or.md": "## Бой\nFight.",
    "rules/chapter.md": "![[grab#Throws]]",
    "art/map 1.png": b"png",
    "art/song.mp3": b"mp3",
    "plan.canvas": "{}",
    "hush.md": "---\npublish: false\naliases: [Plot]\n---\nHush.",
}


def written(folder, text, files=None):
    return Written(folder, text, FILES | (files or {}), dialect="obsidian")


def links(page):
    found = (e for e in page.root.descendants() if e.tag == "a")
    return [each.attrs["href"] for each in found if not each.has_class("rb-embed-source")]


def said(page, level=Level.WARNING):
    return [str(each) for each in page.book.problems() if each.level is level]


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("[[GRAB]]", "rules/grab.html"),
        ("[[wrestling]]", "rules/grab.html"),
        ("[[rules/grab.md|x]]", "rules/grab.html"),
        ("[[grab#holds locks]]", "rules/grab.html#holds-locks"),
        ("[[grab#Escape]]", "rules/grab.html#escape"),
        ("[[grab#Throws#Escape]]", "rules/grab.html#escape_1"),
        ("[[grab#^Land]]", "rules/grab.html#block-land"),
        ("[x](/Vault/Game/rules/grab.md)", "rules/grab.html"),
        ("[x](<Now what?.md>)", "Now%20what%3F.html"),
        ("![](https://youtu.be/a)", "https://youtu.be/a"),
        ("![[grab#Lost]]", "rules/grab.html"),
        ("[[dodge]]", "dodge.html"),
        ("[[rules/dodge]]", "rules/dodge.html"),
        ("[[Cafe\u0301 d'or]]", "rules/Caf%C3%A9%20d%27Or.html"),
        ("[x](grab.md#Holds%20&%20locks)", "rules/grab.html#holds-locks"),
        ("[x](/rules/grab#escape-1)", "rules/grab.html#escape_1"),
        ("[x](rules/grab.html#holds--locks)", "rules/grab.html#holds-locks"),
        ('<a href="rules/grab.md">x</a>', "rules/grab.html"),
        ("[[map 1.png]]", "art/map%201.png"),
        ("[x](obsidian://open?vault=a)", "obsidian://open?vault=a"),
        ("## Here\n[[#here]]", "#here"),
    ],
)
def test_links(tmp_path, link, address):
    page = written(tmp_path, link)
    assert links(page) == [address]
    assert "data-rb-" not in page.html


@pytest.mark.parametrize(
    ("link", "words", "says"),
    [
        ("[[Grabs|*hold*]]", "hold", "“Grabs” leads nowhere. The nearest page is “rules/grab.md”."),
        ("[**hold**](rules/grap.md)", "hold", "The nearest page is “rules/grab.md”."),
        ("[[hushh]]", "hushh", "“hushh” leads nowhere."),
        ("[[#Lost]]", "Lost", "is to a heading that its page lacks."),
        ("![[Grabs]]", "Grabs", "The embed “Grabs” leads nowhere."),
        ("![A map](lost.png)", "A map", "“lost.png” leads nowhere."),
        ("![[plan.canvas]]", "plan", "only Obsidian can show."),
    ],
)
def test_a_link_to_nowhere_is_its_words_and_is_reported(tmp_path, link, words, says):
    page = written(tmp_path, f"---\na: 1\n---\n%% gone\n%%\nOne\nand {link}")
    (problem,) = said(page)
    assert problem.startswith("docs/index.md:7: ")
    assert says in problem
    assert "hush.md" not in problem
    assert f"and {words}" in page.root.text.replace("*", "")
    assert not {"a", "img"} & {each.tag for each in page.root.descendants()}


@pytest.mark.parametrize("file", ["sheet.md", "sheet.html"])
@pytest.mark.parametrize("folder", ["aids/", ""])
def test_a_note_is_told_from_html_of_the_same_name(tmp_path, folder, file):
    page = written(tmp_path, "A", {"aids/sheet.md": "New.", "aids/sheet.html": "Old."})
    assert page.book.edition.linker.target(folder + file, "index.md").file == f"aids/{file}"


def test_posters_and_other_sizes_of_a_picture_are_found_from_their_note(tmp_path):
    note = (
        '<video src="film.mp4" poster="still.png"></video>\n\n'
        '<picture><source srcset="still.png 1x, //cdn.example/big.png 2x"></picture>'
    )
    files = {"art/show.md": note, "art/film.mp4": b"mp4", "art/still.png": b"png"}
    page = written(tmp_path, "![[show]]", files)
    assert '<video src="art/film.mp4" poster="art/still.png">' in page.html
    assert 'srcset="art/still.png 1x, //cdn.example/big.png 2x"' in page.html
    assert "art/still.png" not in page.book.edition.manuscript.attachments.unused


def test_a_link_to_a_lost_heading_leads_to_its_page(tmp_path):
    page = written(tmp_path, "[[grab#Throw]]")
    assert links(page) == ["rules/grab.html#throw"]
    assert said(page)[0].endswith("The nearest is “Throws”.")


def test_a_link_may_be_to_what_its_page_embeds(tmp_path):
    page = written(tmp_path, "[[#^land]] [[#Throws]]\n\n![[chapter]]")
    assert links(page)[:2] == ["#block-land", "#throws"]
    assert not page.faults


@pytest.mark.parametrize("link", ["[[hush]]", "[[Plot|hush]]", "[hush](hush.md#x)"])
def test_a_link_to_a_private_note_is_its_words_and_no_fault(tmp_path, link):
    page = written(tmp_path, link, {"old/hush.md": "A namesake."})
    assert (links(page), page.faults) == ([], [])


@pytest.mark.parametrize(
    ("embed", "has", "lacks", "dice"),
    [
        ("![[grab]]", "Take hold. Holds", "aliases", ["1d6", "2d8"]),
        ("![](rules/grab.md#Throws)", "Throws Escape Land well", "Slip", ["2d8"]),
        ("![[grab#Holds & locks]]", "Escape Slip out.", "Throws", ["1d6"]),
        ("![[grab#^start]]", "Take hold.", "Holds", []),
        ("![[grab#^item]]", "Roll 2d8", "Other", ["2d8"]),
        ("> [!tip]\n> A ![[chapter]] b", "Land well", "Take hold", ["2d8"]),
        ("## ![[grab#Throws]]", "Land well", "Take hold", ["2d8"]),
        ("| a |\n|-|\n| ![[grab#^land]] |", "Land well", "Escape", []),
        ("![[hush]] ![[Plot#x]] ![](hush.md)", "", "ush", []),
    ],
)
def test_embeds(tmp_path, embed, has, lacks, dice):
    page = written(tmp_path, embed)
    assert (has in page.root.text, lacks in page.root.text, page.dice) == (True, False, dice)
    assert not page.faults
    assert not [each for each in page.all("rb-embed") if each.parent.tag in ("p", "h2")]


def test_an_embeds_links_start_from_its_own_note(tmp_path):
    page = written(tmp_path, "![[grab]]")
    assert links(page) == ["rules/grab.html#escape", "rules/dodge.html"]


def test_an_embeds_headings_go_under_the_pages_and_take_none_of_its_ids(tmp_path):
    page = written(tmp_path, "# Top\n## One\n![[grab#Throws]]\n## Throws")
    found = [(e.tag, e.attrs["id"]) for e in page.root.descendants() if e.tag in ("h2", "h3", "h4")]
    assert found == [("h2", "one"), ("h3", "throws_1"), ("h4", "escape_1"), ("h2", "throws")]


def test_an_embeds_tables_and_macros_work_and_its_faults_are_its_own_pages(tmp_path):
    loot = pipes("d4, Loot / 1-3, Coin / 4, Gem") + "{{ roll('3d6') }} {{ lost() }} [[lost]]"
    page = written(tmp_path, "![[loot]]", {"loot.md": loot})
    assert (page.tables[0].roll("4"), page.dice, page.faults) == ("Gem", ["3d6"], [])


def test_pictures_and_sounds(tmp_path):
    page = written(tmp_path, "![[Map 1.png|300]] ![[song.mp3]]")
    image, sound = (e for e in page.root.descendants() if "src" in e.attrs)
    assert (image.tag, image.attrs["src"], image.attrs["width"]) == (
        "img",
        "art/map%201.png",
        "300",
    )
    assert (sound.tag, sound.attrs["src"]) == ("audio", "art/song.mp3")


def test_a_loop_stops(tmp_path):
    page = written(tmp_path, "![[a]]", {"a.md": "Tick ![[b]]", "b.md": "Tock ![[a]] ![[index]]"})
    assert (page.html.count("Tick"), page.html.count("Tock")) == (1, 1)
    assert len(links(page)) == 2
    assert all("embedded in itself" in each for each in page.faults)
    assert len(page.faults) == 2


@pytest.mark.parametrize(
    ("times", "shown", "limit"), [(1, DEEPEST, "deep"), (9, MOST_EMBEDS, "at most 500 embeds")]
)
def test_embeds_have_a_limit(tmp_path, times, shown, limit):
    length = 20 if times == 1 else 6
    files = {f"n{n}.md": "Word\n" + f"![[n{n + 1}]]\n" * times for n in range(length)}
    page = written(tmp_path, "![[n0]]", files | {f"n{length}.md": "Word"})
    assert page.html.count("Word") == shown
    assert all(limit in each for each in page.faults)
    assert page.faults


@pytest.mark.parametrize(
    ("text", "shown", "faults"),
    [
        ("Rank: Epic\n\nWords.", "Rank: Epic", 0),
        ("---\nJust a line.\n---\nWords.", "Just a line.", 0),
        ("\ufeff---\r\nlevel: 2\r\n---\r\nLevel `=this.level`", "Level 2", 0),
        ("---\nname: [open\n---\nWords. <!-- open -->", "Words.", 1),
    ],
)
def test_front_matter(tmp_path, text, shown, faults):
    page = written(tmp_path, text)
    assert (shown in page.root.text, "open" in page.html, len(page.faults)) == (True, False, faults)


def test_a_stray_tag_stays_within_its_note(tmp_path):
    page = written(tmp_path, "</div>\n\n![[a]]\n\nAfter.", {"a.md": "<div>\n\nInside."})
    assert page.html.count("<div") == page.html.count("</div>") == 1
    assert "After." not in page.all("rb-embed")[0].text


@pytest.mark.parametrize(
    "heading",
    ["## ![[dodge]]", "## ![[chapter]]", "## See [[grab|holds]]", "## Holds ^x", "##Holds"],
)
def test_a_heading_keeps_the_anchor_that_mkdocs_gives_it(tmp_path, heading):
    (old,) = re.findall(r'id="(.*?)"', markdown.markdown(heading, extensions=["toc"]))
    assert written(tmp_path, f"# Top\n{heading}").html.count(f'id="{old}"') == 1
