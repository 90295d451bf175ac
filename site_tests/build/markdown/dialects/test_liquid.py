"""Liquid runs as in Jekyll, beside our macros, and a tag that fails stops nothing."""

import pytest

from site_tests.build.markdown.dialects.pages import body_of, links_of
from site_tests.build.written import Written

FILES = {
    "_config.yml": "title: Moor",
    "_data/gear.yml": "- {name: Rope, cost: 10, kind: tool}\n- {name: Axe, cost: 9, kind: arm}",
    "_data/foes/wild.csv": "name,hp\nWolf,6",
    "_data/bad.yml": "a: b: c",
    "_includes/cost.html": "{{ include.what }} for {{ include.item.cost }}",
    "_includes/roll.md": '{{ roll("1d4") }}',
    "_includes/faulty.md": "\n\n\n{% nothing %}",
    "_includes/loop.md": "{% include loop.md %}{% include loop.md %}",
    "_layouts/foe.html": "---\nlayout: post\n---\n<div>\n\n"
    "    HP {{ page.hp }}{{ content }}End</div>",
    "_layouts/post.html": "<p>{{ page.title }} by us</p>{{ content }}",
    "_posts/2020-01-02-news.md": "News",
    "part.md": "---\ntitle: Part\n---\nOf {{ page.title }}",
}
HEAD = "---\ntitle: Home\nday: 2020-01-02\n---\n"


def written(folder, text):
    return Written(folder, HEAD + text, FILES, dialect="jekyll")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{{ site.title }} {{ page.title | upcase }}{{ page.none }}", "Moor HOME"),
        ("{{ site.data.foes.wild[0].hp }} {{ page.day | date_to_string }}", "6 02 Jan 2020"),
        (
            "{{ site.data.gear | sort: 'cost' | map: 'name' | array_to_sentence_string }}",
            "Axe and Rope",
        ),
        ("{{ site.data.gear | where: 'cost', '9' | map: 'name' }}", "Axe"),
        ("{{ site.data.gear | where_exp: 'g', 'g.cost > 9' | map: 'name' }}", "Rope"),
        ("{% assign by = site.data.gear | group_by: 'kind' %}{{ by[1].items[0].name }}", "Axe"),
        (
            "{% for g in site.data.gear %}{% include cost.html what='One' item=g %}. {% endfor %}",
            "One for 10. One for 9.",
        ),
        ("{% include_relative part.md %}", "Of Home"),
        ("{{ site.pages | where: 'title', 'Part' | map: 'url' }}", "/part.html"),
        ("{% assign p = site.pages | find: 'title', 'Part' %}{{ p.content }}", "Of Part"),
        ("A{% comment %} hush {% endcomment %} {{ 'Hit Die!' | slugify }}", "A hit-die"),
        ("{% raw %}{{ roll('1d4') }} `{% if %}`{% endraw %}", "{{ roll('1d4') }} {% if %}"),
        ("A {% highlight c %}*a* < `b`{% endhighlight %}\n\n*C*", "A *a* < `b` C"),
        ("{% highlight text linenos %}\n*a*\n{% endhighlight %}", "*a*"),
    ],
)
def test_what_is_shown(tmp_path, text, shown):
    page = written(tmp_path, text)
    assert (body_of(page), page.faults) == (shown, [])


@pytest.mark.parametrize("before", ["", "{{ site.baseurl }}"])
def test_a_folder_may_have_the_name_of_the_site(tmp_path, before):
    files = {"_config.yml": "baseurl: /rules", "rules/grab.md": "Grab"}
    page = Written(tmp_path, f"[A]({before}{{% link rules/grab.md %}})", files, dialect="jekyll")
    assert links_of(page) == ["rules/grab.html"]


def test_a_post_is_linked_by_its_name(tmp_path):
    page = written(tmp_path, "[News]({% post_url 2020-01-02-news %})")
    assert links_of(page)[0].endswith("news.html")


def test_only_a_layout_that_shows_the_page_s_own_settings_is_used(tmp_path):
    page = Written(
        tmp_path, "---\ntitle: Wolf\nlayout: foe\nhp: 2d6\n---\n*Grey*", FILES, dialect="jekyll"
    )
    assert (body_of(page), page.dice, page.faults) == ("HP 2d6 Grey End", ["2d6"], [])


def test_our_macros_run_in_the_same_page(tmp_path):
    text = (
        '{% for d in ["2d6", "3d6"] %}{{ roll(d) }} {{ site.title }} {% endfor %}{## hush ##}'
        '{% if page.title %}{{ roll("1d8") }}{% else %}{{ roll("1d10") }}{% endif %} '
        "{% include roll.md %}"
    )
    page = written(tmp_path, text)
    assert (page.dice, page.faults) == (["2d6", "3d6", "1d8", "1d4"], [])
    assert (page.html.count("Moor"), "hush" in page.html) == (2, False)


@pytest.mark.parametrize(
    ("tag", "shown", "cause"),
    [
        ("{% youtube abc %}", "", "youtube"),
        ("{% include gone.html %}", "", "gone.html"),
        ("{% include ../../mkdocs.yml %}", "", "mkdocs.yml"),
        ("{% include faulty.md %}", "", "nothing"),
        ("{% include loop.md %}", "", "10 deep"),
        ("{{ 'a' | shout }}", "a ", "shout"),
        ("{{ hero }}", "", "hero"),
        ("{{ 1 | divided_by: 0 }}", "", "0"),
        ("{{ site.data.bad }}", "", "bad.yml"),
        ("{% if a b c %}hush{% endif %}", "", "left out"),
        ("{% break %}", "", "break"),
        ("{{ open", "{{ open ", "braces"),
        ("{% for a in (1..9999999999) %}x{% endfor %}", "", "steps"),
        ("{{ (1..9999999999) | join }}", "", "steps"),
        (
            "{% assign a = 'x' %}{% for n in (1..99) %}{% assign a = a | append: a %}{% endfor %}",
            "",
            "steps",
        ),
        ("[A]({% link gone.md %})", "A ", "gone.md"),
    ],
)
def test_a_fault_is_reported_at_its_line_and_the_rest_is_kept(tmp_path, tag, shown, cause):
    page = written(tmp_path, f"{{% comment %}}\n\n{{% endcomment %}}\nBefore\n\n{tag}\n\nAfter")
    (fault,) = page.faults
    assert (body_of(page), fault[:3], cause in fault) == (f"Before {shown}After", "10:", True)
