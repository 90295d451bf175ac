"""The stylesheet as it is shipped."""

import re

import pytest

from macros.site.styles import shipped
from site_tests.books import ROOT


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("a { /* } */ top: 0.5px; left: 10.5px; }", "a{top:.5px;left:10.5px}"),
        ("a { top: 0; b, > i { top: 1px } left: 0 }", "a{top:0}a b,a>i{top:1px}a{left:0}"),
        ("a b { &:hover { top: 0 } & + & { top: 0 } }", "a b:hover{top:0}a b + :is(a b){top:0}"),
        ("a, #b { :is(i, u) { top: 0 } }", ":is(a,#b) :is(i,u){top:0}"),
        ("a { p > & { i { top: 0 } } }", "p>:is(a) i{top:0}"),
        ("a { @media (width: 1px) { top: 0; } }", "@media (width:1px){a{top:0}}"),
        ("@keyframes k { 0%, to { top: 0; } }", "@keyframes k{0%,to{top:0}}"),
        ("@page { margin: 1mm; }", "@page{margin:1mm;}"),
        ('[a="b-c"], [a="1"] { top: 0 }', '[a=b-c],[a="1"]{top:0}'),
        ('a { [b="&, }"] { content: "/* ; */" } }', 'a [b="&, }"]{content:"/* ; */"}'),
        ('a { content: "↑" / ""; }', 'a{content:"↑";content:"↑" / ""}'),
        ("a { top: calc( (1px + 2px) - 3px ) }", "a{top:calc((1px + 2px) - 3px)}"),
    ],
)
def test_nesting_is_flattened_and_nothing_else_changes_its_meaning(written, expected):
    assert shipped(written) == expected


def test_our_styles_use_no_colours_or_rules_that_came_after_safari_16_4():
    sheets = (ROOT / "macros" / "web").glob("*/*.css")
    styles = re.sub(r'"[^"]*"', "", shipped("".join(each.read_text("utf-8") for each in sheets)))
    assert re.findall(r"&|\(from |light-dark|contrast-color|@scope|@starting-style", styles) == []


def test_no_rule_for_the_screen_has_chromium_restyle_the_whole_page_at_each_tap():
    """One that styles any child of a `:has()` does, whatever that `:has()` asks for."""
    sheets = (ROOT / "macros" / "web").glob("*/[!p]*.css")
    styles = shipped("".join(each.read_text("utf-8") for each in sheets))
    inner = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
    assert re.findall(rf":has{inner}[^,{{()]*[ >+~](?:\*|:not{inner})[,{{]", styles) == []
