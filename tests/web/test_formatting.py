import re
import runpy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from web import formatting
from web.formatting import as_html, as_markdown, as_words, excerpt

LINK = '<a href="{}" target="_blank" rel="noreferrer">{}</a>'
OUR_TAGS = {"p", "br", "em", "strong", "h3", "h4", "ul", "ol", "li", "blockquote", "hr", "a"}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("One\ntwo\n\nThree", "<p>One<br>two</p><p>Three</p>"),
        ("*Never* **again**", "<p><em>Never</em> <strong>again</strong></p>"),
        ("这是**重点**内容", "<p>这是<strong>重点</strong>内容</p>"),
        ("# Orders\n## Later", "<h3>Orders</h3><h4>Later</h4>"),
        ("- Rope\n  - 50 feet", "<ul><li>Rope<ul><li>50 feet</li></ul></li></ul>"),
        ("1. Ilse\n5. Odo", '<ol><li value="1">Ilse</li><li value="5">Odo</li></ol>'),
        ("> 1847. Rain", "<blockquote><p>1847. Rain</p></blockquote>"),
        ("> Run\n>\n> Now", "<blockquote><p>Run</p><p>Now</p></blockquote>"),
        ("[Map](https://a.test/m)", f"<p>{LINK.format('https://a.test/m', 'Map')}</p>"),
        ("<http://a.test>", f"<p>{LINK.format(*['http://a.test'] * 2)}</p>"),
        ("(http://a.test/_a_(b)).", f"<p>({LINK.format(*['http://a.test/_a_(b)'] * 2)}).</p>"),
        ("http://a.test—go", f"<p>{LINK.format(*['http://a.test'] * 2)}—go</p>"),
        ("http://a.test，然后", f"<p>{LINK.format(*['http://a.test'] * 2)}，然后</p>"),
        ("שלום 12", '<p dir="rtl">שלום 12</p>'),
    ],
)
def test_what_is_formatted(text, html):
    assert as_html(text).replace("\n", "") == html


@pytest.mark.parametrize(
    "text",
    [
        *("2*3*4", "2**3**4", "(1+2)*3*(4)", "2 * 3 * 4", "snake_case_name", "+ 2 to hit", "-"),
        *(">10", ">", "#1", "`code`", "&amp;", "a | b", "ilse.name", "www.a.test", "ftp://a.test"),
        *("1847. A wet year", "476) Rome falls", "1847.", "1847.5"),
        *("<b>bold</b>", "<script>alert(1)</script>", "<javascript:alert(1)>", "[a](/c/)"),
        *("[a](javascript:alert(1))", "[a](data:text/html,a)", "[a](//a.test)"),
    ],
)
def test_what_stays_as_typed(text):
    assert as_words(text) == text
    assert re.findall(r"<(\w+)", as_html(text)) == ["p"]


def test_an_outside_picture_is_only_a_link():
    text = "![a](https://a.test/a.png)"
    assert as_html(text) == f"<p>!{LINK.format('https://a.test/a.png', 'a')}</p>"
    for typed in (text, "# !**[a](https://a.test/a.png)**", "# **a!**[a](https://a.test/a.png)"):
        assert "<img" not in MarkdownIt().render(as_markdown(typed))


def test_any_other_exclamation_mark_is_written_plainly():
    assert as_markdown("Run!\n**Now!**") == "Run!\n**Now!**"


def test_no_words_are_lost_however_deep_they_lie():
    assert "bottom" in as_html("> - " * 40 + "bottom")


def test_an_excerpt_keeps_only_emphasis_and_closes_it():
    assert excerpt("# To <all>\n\n[Go](http://a.test)") == "To &lt;all&gt; Go"
    assert excerpt(f"**{'a' * 200}** b") == f"<strong>{'a' * 140}…</strong>"


def test_markdown_is_written_out_afresh():
    text = "# Orders\n- *Hold* @everyone\n  - <b>\n\n> 2*3*4\n> http://a.test"
    assert as_markdown(text) == (
        "**Orders**\n\n- *Hold* \\@everyone\n  - \\<b\\>\n\n> 2\\*3\\*4\n> <http://a.test>"
    )


def test_a_rule_still_parts_the_text_as_markdown():
    assert as_markdown("Before\n\n* * *\n\nAfter") == "Before\n\n———\n\nAfter"


def test_threads_share_a_parser_that_has_nothing_left_to_build(monkeypatch):
    fresh = runpy.run_path(formatting.__file__)
    monkeypatch.delattr("markdown_it.ruler.Ruler.__compile__")
    assert "<em>a</em>" in fresh["as_html"]("> - *a* [b](http://a.test)")


PIECES = [*"*_[]()<>!\\`#-=|&\"' \na1", "\n\n", "> ", "- ", "1. ", "    ", "<img src=a>", "<!--"]
PIECES += ["http://a.test", "](http://a.test)", "](javascript:a)", "]: javascript:a", "&#60;"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_nothing_gets_through_here_or_in_a_reader_of_full_markdown(text):
    for html in (as_html(text), excerpt(text), MarkdownIt().render(as_markdown(text))):
        assert set(re.findall(r"<([^/\s>]+)", html)) <= OUR_TAGS
        assert all(to.startswith("http://") for to in re.findall(r'<a href="([^"]*)', html))
