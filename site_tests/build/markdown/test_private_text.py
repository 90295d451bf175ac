"""Comments, and pages that are not to be published."""

import urllib.error
import urllib.request

import pytest
from hypothesis import given
from hypothesis import strategies as st

from macros.markdown.front_matter import private_mark
from macros.markdown.public_text import PublicText
from site_tests.books import build, problems, run, serving, write_book
from site_tests.build.private_books import assert_kept_private, private_book
from site_tests.serving import Server


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("a %% x %% b%%x%%c", "a bc"),
        ("a %% x %%\nb", "a\nb"),
        ("a\n\n%%\nx\n\n# x\n%%\n\nb", "a\n\n\nb"),
        ("a %% x\n\nx %% b", "a b"),
        ("a %% x\nx\n%%\nb", "a\nb"),
        ("a\n> b\n> %% x\n> x %%\n> c", "a\n> b\n> c"),
        ("- a\n- %% x %%\n    - b %% x %%", "- a\n    - b"),
        ("%% x %% # a", "# a"),
        ("%% x %%\nNote: a", "\nNote: a"),
        ("a\n%% x\n\nx", "a"),
        ("a %% x\n\nx", "a"),
        ("a %% x ` %% b `c`", "a b `c`"),
        ("- a `\n- %% x %%\n- b `", "- a `\n- b `"),
        ("a\n%%\n```mermaid\n%% x\n```\nx\n%%\nb", "a\nb"),
        ("a\n%%\nx %% x %% x\n%%\nb", "a\nb"),
        ("a\n```\n%% x %%", "a\n```"),
        ("$5 %% x 6$ %% a", "$5 a"),
        ("AC 15%%x%%, 100%% a\n\n%% x %%\nb", "AC 15, 100%% a\n\nb"),
        ("```statblock\nname: a %% x %%\n```\n`%%`", "```statblock\nname: a\n```\n`%%`"),
        ("---\ntitle: a %% b\n---\nc %% x %%", "---\ntitle: a %% b\n---\nc"),
        (r"a \%% b \%% c", "a %&#37; b %&#37; c"),
        # A stray mark must not turn the comments after it inside out.
        ("a %% b\n\n%% x %%\n\nc", "a"),
        ("a %% b\n\n%%\nx\n%%\n\nc", "a"),
        ("AC 15%% x\nx %% a", "AC 15"),
    ],
)
def test_comments_are_taken_out(written, shown):
    public = PublicText.of(written)
    assert public.text == shown
    assert bool(list(public.notes("a.md"))) == ("\\" not in written)


@pytest.mark.parametrize(
    "written",
    [
        "`%% a %%` and ``%% ` %%``",
        "```mermaid\n%%{init: {}}%%\n%% a\n```\n\nb",
        "- a\n\n    ~~~\n    %% a\n    ~~~\n\n> ```\n> %% b %%\n> ```",
        "````\n```\n%% a %%\n```\n````",
        "$$\na %% b\n$$\n\nc $d %% e$ f",
        "<script>\n\n'%%'</script> <pre>%% a %%</pre>\n\n<div class='mermaid'>\n%% b\n</div>",
        "100%% a\n\n50%%, b",
        "[a](b%%20c) d\n\n<!-- %% -->\n\ne",
    ],
)
def test_other_marks_stay(written):
    assert PublicText.of(written).text == written


@given(st.lists(st.sampled_from(["%%", "%", "\n", "\n\n", "```", "`", " ", "---", "$$", "> ", ""])))
def test_each_word_is_either_shown_or_in_a_comment_that_the_log_names(pieces):
    text = "".join(piece or f"w{n}w" for n, piece in enumerate(pieces))
    public = PublicText.of(text)
    for number, line in enumerate(text.split("\n"), 1):
        for word in (f"w{n}w" for n in range(len(pieces)) if f"w{n}w" in line):
            hidden = [a <= number <= b for a, b, comment in public.comments if word in comment]
            assert hidden == ([] if word in public.text else [True])


@pytest.mark.parametrize(
    ("settings", "is_private"),
    [
        *((each, True) for each in ("publish: false", "Published: NO", 'draft: "True"')),
        *((each, True) for each in ("publish:false", "draft : yes # soon", "{a: b, draft: on}")),
        *((each, True) for each in ("a: [b\npublish: off", "a: b\n  draft: true", "draft:\n - 1")),
        *((each, False) for each in ("publish: true", "publish:\nfalse: a", "draft: false")),
        *((each, False) for each in ("published: November", "draft: 1st", "# draft: true")),
        *((each, False) for each in ("army:\n  size: 2\n  draft: true", "a: |\n  draft: true")),
    ],
)
def test_front_matter_is_read_as_people_type_it(settings, is_private):
    assert bool(private_mark(f"---\n{settings}\n---\n# A")) is is_private


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("\n---\ndraft: true\n---", 3),
        ("Title: A\nDraft: true\n\n# A", 2),
        ("---\ndraft: true\n\n# A", 2),
        ("# A\n\n---\ndraft: true\n---", None),
    ],
)
def test_so_are_its_dashes(page, line):
    assert getattr(private_mark(page), "line", None) == line


def test_nothing_private_reaches_the_site_and_the_log_says_so(tmp_path):
    done = run(private_book(tmp_path), "mkdocs", "build", "--strict")
    assert done.returncode == 0, done.stderr
    assert_kept_private(tmp_path / "site", done.stderr)


def test_nor_does_what_another_plugin_includes(tmp_path):
    files = {
        "index.md": '# Home\n\n{% include "plot.md" %}\n\n{% include "inn.md" %}',
        "plot.md": "---\npublish: false\n---\n# Hush\n\nHush %% hush %%\n",
        "inn.md": "An inn. %% hush %%\n",
    }
    site = build(write_book(tmp_path, files, {"plugins": ["macros", "rollbook"]}))
    home = (site / "index.html").read_text("utf-8").lower()
    assert ("an inn." in home, "hush" in home, "publish:" in home) == (True, False, False)


def test_a_fault_after_a_comment_is_at_its_true_line(tmp_path):
    comment, fault = "%%\n{{ chanse() }}\n\n%%\n", "{{ chanse() }} %% x %%\n"
    files = {
        "index.md": f"---\na: b\n---\n{comment}{fault}{comment}{fault}\n[A](gone.md)",
        "other.md": f'{comment}--8<-- "part.md"\n{comment}{{{{ nope() }}}}',
        "../part.md": "%% x\n%%\n{% a %} %% x %%",
    }
    extensions = [{"pymdownx.snippets": {"base_path": [str(tmp_path)]}}]
    found = problems(write_book(tmp_path, files, {"markdown_extensions": extensions}))
    assert [each.partition(": ")[0].removeprefix("docs/") for each in found] == [
        *("index.md:8", "index.md:13", "index.md:15", "other.md:10", "part.md:3")
    ]


def test_a_preview_drops_a_page_once_it_is_private_and_shows_a_blogs_drafts(tmp_path):
    files = {
        "index.md": "# Home %% hush %%\n\n[Plot](plot.md), at last",
        "plot.md": "# Plot",
        "blog/posts/a.md": "---\ndate: 2024-01-01\ndraft: true\n---\n# Soon",
    }
    write_book(tmp_path, files, {"plugins": ["blog", "rollbook"]})
    with Server() as spare:
        address = spare.url.split("/")[2]

    def page(path):
        with urllib.request.urlopen(f"http://{address}/{path}") as response:
            return response.read().decode()

    with serving(tmp_path, address) as wait_for:
        wait_for("Plot</a>, at last")
        assert ("hush" in page(""), "Soon" in page("blog/")) == (False, True)
        (tmp_path / "docs/plot.md").write_text("---\npublish: false\n---\n# Plot")
        wait_for("<p>Plot, at last")
        with pytest.raises(urllib.error.HTTPError, match="404") as refusal:
            page("plot/")
        refusal.value.close()
