import copy
import pickle
import re
import warnings

import bs4
import pytest
import tagstream.soup
from bs4 import BeautifulSoup
from support import cases, needs_oracle, needs_pages, needs_suite, pages

# The difference that the manual names.
DECIMAL_THEN_HEX_LETTER = re.compile(r"&#[0-9]+[a-fA-F]")
PAGE = "<!DOCTYPE html><p class='a\x1fb\xa0c' id=x id=y>A &amp; B<br> \n </br><pre> </pre><rt>\udc80<!-- --><a rel=up>"

pytestmark = pytest.mark.filterwarnings("ignore::bs4.UnusualUsageWarning")


class Ordinary(tagstream.soup.TagstreamTreeBuilder):
    """A subclass gets bs4's handlers."""


def fields(soup):
    """Every field of every node but the builder, with the type of each value, and numbers for nodes."""
    nodes = [soup, *soup.descendants]
    numbers = {id(node): number for number, node in enumerate(nodes)}

    def plain(value):
        if id(value) in numbers:
            return numbers[id(value)]
        if isinstance(value, list):
            return type(value), [plain(item) for item in value]
        if isinstance(value, bs4.element.AttributeDict):
            return type(value), [(key, plain(item)) for key, item in value.items()]
        return type(value), value

    return [
        (
            type(node),
            isinstance(node, str) and str(node),
            {k: plain(v) for k, v in vars(node).items() if k != "builder"},
        )
        for node in nodes
    ]


def test_the_direct_path_is_taken_only_for_a_plain_soup(monkeypatch):
    built = []
    monkeypatch.setattr(tagstream._native, "build_soup", lambda markup, _: built.append(markup))
    BeautifulSoup("<plain>", "tagstream")
    BeautifulSoup("<a>", "tagstream", parse_only=bs4.SoupStrainer("a"))
    BeautifulSoup("<a>", "tagstream", element_classes={bs4.Tag: type("Mine", (bs4.Tag,), {})})
    BeautifulSoup("<a>", "tagstream", on_duplicate_attribute="ignore")
    BeautifulSoup("<a>", builder=Ordinary)
    type("Mine", (BeautifulSoup,), {})("<a>", "tagstream")
    assert built == ["<plain>"]


def test_a_changed_bs4_is_noticed(monkeypatch):
    def setup(self, *links, original=bs4.PageElement.setup):
        original(self, *links)
        self.new_field = 1

    assert tagstream.soup._builds_the_same()
    monkeypatch.setattr(bs4.PageElement, "setup", setup)
    assert not tagstream.soup._builds_the_same()


@needs_pages
@needs_oracle
def test_real_pages_equal_those_of_html_parser():
    for name, page in pages():
        if fields(BeautifulSoup(page, "tagstream")) != fields(BeautifulSoup(page, "html.parser")):
            assert DECIMAL_THEN_HEX_LETTER.search(page), name


@needs_suite
@needs_oracle
def test_the_suite_equals_html_parser():
    for case in cases():
        page = case["input"]
        if not DECIMAL_THEN_HEX_LETTER.search(page):
            assert fields(BeautifulSoup(page, "tagstream")) == fields(BeautifulSoup(page, "html.parser")), page


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"store_line_numbers": False},
        {"multi_valued_attributes": None},
        {"multi_valued_attributes": {"p": {"id"}}},
        {"multi_valued_attributes": {"*": "id"}},
        {"preserve_whitespace_tags": {"p"}},
        {"empty_element_tags": None},
        {"empty_element_tags": {"pre"}},
    ],
)
def test_both_paths_agree(options):
    assert fields(BeautifulSoup(PAGE, "tagstream", **options)) == fields(
        BeautifulSoup(PAGE, builder=Ordinary, **options)
    )


def test_a_soup_can_be_edited_copied_and_pickled():
    soup = BeautifulSoup("<p class=a>b</p><p class=a>b</p>", "tagstream")
    soup.p["class"].append("c")
    soup.p.string.replace_with("d")
    for same in soup, copy.copy(soup), pickle.loads(pickle.dumps(soup)):
        assert str(same) == '<p class="a c">d</p><p class="a">b</p>'


def test_deep_nesting():
    assert len(BeautifulSoup("<b>" * 100_000, "tagstream").find_all("b")) == 100_000


@pytest.mark.parametrize(
    ("page", "options", "text", "encoding"),
    [
        (b"<p>tea", {}, "tea", "utf-8"),
        ("<p>чай".encode("utf-8-sig"), {}, "чай", "utf-8"),
        ("<p>чай".encode("utf-16"), {}, "чай", "utf-16le"),
        ("<p>Зелёный чай с молоком и сахаром".encode("cp1251"), {}, "Зелёный чай с молоком и сахаром", "windows-1251"),
        ("<meta charset=tis-620>ชา".encode("cp874"), {}, "ชา", "cp874"),
        (b"<meta charset=latin1>\x93", {}, "“", "windows-1252"),
        ("<meta charset=utf-8>чай".encode("cp866"), {"from_encoding": "CP866"}, "чай", "cp866"),
        ("<p>чай".encode("utf-8-sig") + b"\xff", {"from_encoding": "utf-8"}, "чай\ufffd", "utf-8"),
        ("<p>чай".encode(), {"from_encoding": "no-such"}, "чай", "utf-8"),
    ],
)
def test_bytes(page, options, text, encoding):
    soup = BeautifulSoup(page, "tagstream", **options)
    assert (soup.text, soup.original_encoding) == (text, encoding)
    assert soup.contains_replacement_characters == ("\ufffd" in text)


def test_the_default_builder_stays():
    assert bs4.builder.builder_registry.lookup("html") is not tagstream.soup.TagstreamTreeBuilder


@pytest.mark.parametrize("builder", [tagstream.soup.TagstreamTreeBuilder, Ordinary])
def test_the_warning_about_xml_names_the_caller(builder):
    with warnings.catch_warnings(record=True, action="always") as caught:
        BeautifulSoup('<?xml version="1.0"?><feed>', builder=builder)
    assert [(warning.category, warning.filename) for warning in caught] == [(bs4.XMLParsedAsHTMLWarning, __file__)]
