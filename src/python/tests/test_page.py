import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import tagstream

STORY = "Green tea is made from leaves that have not been left to wither, and so it keeps their colour. " * 4
PAGE = f"""<!DOCTYPE html><html lang=en><title> Tea </title>
<script type="application/ld+json">{{"@type": "Article", "id": 123456789012345678901234567890}}</script>
<nav><a href=/>Home</a> <a href=shop>Shop</a></nav>
<article><h1>Green</h1><p>{STORY}<a href="more?a=1&amp;b=2" hidden-by class=x>More</a></p>
<table><caption>Prices</caption><tr><th>Tea<th>Price<tr><td>Sencha<td>3</table>
<p class=note>{STORY}<span hidden>secret</span></p></article>"""


@pytest.fixture
def document():
    return tagstream.parse(PAGE, url="https://example.org/tea/")


def test_a_document(document):
    assert document.title() == "Tea"
    assert document.visible_text().startswith("Home Shop\nGreen\n")
    assert document.to_markdown().startswith("[Home](https://example.org/) ")
    assert [link.removeprefix("https://example.org") for link in document.links()] == [
        "/",
        "/tea/shop",
        "/tea/more?a=1&b=2",
    ]
    assert document.tables() == [{"caption": "Prices", "header_rows": 1, "rows": [["Tea", "Price"], ["Sencha", "3"]]}]


def test_metadata(document):
    metadata = document.metadata()
    assert metadata["title"] == "Tea"
    assert metadata["json_ld"] == [{"@type": "Article", "id": 123456789012345678901234567890}]


def test_the_main_content(document):
    main = document.main_content()
    assert "Home" not in main.visible_text() + main.to_html()
    assert STORY.strip() in main.to_markdown()
    assert main.links() == ["https://example.org/tea/more?a=1&b=2"]
    assert main.select("a") == document.select("article a")
    assert main.tables() == document.tables()
    assert tagstream.parse("<div id=app>Loading…").main_content().confidence() < 0.3 < main.confidence() <= 1
    assert document.confidence() is None


def test_leaving_out(document):
    assert document.without("article").visible_text() == "Home Shop"
    assert document.main_content().without("p").without("h1").select("a, p, h1") == []
    assert document.select_first("nav").without("[href=shop]").links() == ["https://example.org/"]
    assert len(document.select("a")) == 3


def test_an_element(document):
    link = document.select_first("article a")
    assert (link.name, link.attr("HREF"), link.attr("hidden-by"), link.attr("id")) == ("a", "more?a=1&b=2", "", None)
    assert link.attrs == {"href": "more?a=1&b=2", "hidden-by": "", "class": "x"}
    assert link.to_markdown().strip() == "[More](https://example.org/tea/more?a=1&b=2)"
    assert link.parent.children == [link]
    assert link.closest("article") == link.parent.parent != link
    assert link.matches("p > .x") and not link.matches("nav a")
    assert len({link, *document.select("a"), tagstream.parse(PAGE).select_first("article a")}) == 4
    assert link != "a"
    note = document.select_first(".note")
    assert (note.text(), note.visible_text()) == (STORY + "secret", STORY.strip())
    assert note.select_first("a") is None
    assert document.select_first("html").parent is None


@pytest.mark.parametrize(
    ("page", "content_type"),
    [
        ("\ufeff<p>чай", None),
        ("<p>чай".encode("utf-16"), None),
        (bytearray("<meta charset=koi8-r>чай", "koi8-r"), None),
        ("<meta charset=koi8-r>чай".encode("cp866"), "text/html; charset=ibm866"),
        ("<script/>чай", "application/xhtml+xml"),
    ],
)
def test_encodings_and_types(page, content_type):
    assert tagstream.parse(page, content_type=content_type).visible_text() == "чай"


def test_a_lone_surrogate_is_one_replacement_character():
    element = tagstream.parse("<p a\udc80=b>\udc80\ud83d\ude00").select_first("[a\udc80]")
    assert (element.text(), element.attr("a\udc80")) == ("\ufffd😀", "b")
    assert tagstream.sanitize("a\ud800b") == "a\ufffdb"


def test_bad_arguments(document):
    with pytest.raises(TypeError, match="str or bytes, not NoneType"):
        tagstream.parse(None)
    with pytest.raises(ValueError, match="url"):
        tagstream.parse("", url="example.org")
    with pytest.raises(tagstream.SelectorError):
        document.select("a[")
    with pytest.raises(TypeError):
        tagstream.Element()


def test_limits():
    reopened = "<p>" + "".join(f"<b id={n}>" for n in range(2000)) + "<p>x" * 2000
    for job in tagstream.parse, tagstream.sanitize:
        with pytest.raises(tagstream.LimitError, match="budget"):
            job(reopened)
    wide = f"<table><tr><th colspan=1000 rowspan=0>{'x' * 999}<th>" + "<tr><td>1" * 999
    with pytest.raises(tagstream.LimitError, match="table"):
        tagstream.parse(wide).tables()


def test_deep_nesting_keeps_its_structure():
    document = tagstream.parse("<div>" * 20_000 + "<p hidden><b>a</b></p>b")
    assert document.visible_text() == document.to_markdown().strip() == "b"


def test_a_snippet_of_rows_keeps_its_cells():
    assert [cell.text() for cell in tagstream.parse("<tr><td>a<td>b").select("tr > td")] == ["a", "b"]


def test_a_part_outlives_its_page():
    page = bytearray(PAGE.encode())
    document = tagstream.parse(page)
    heading, main = document.select_first("h1"), document.main_content()
    page[:] = b"x" * len(page)
    del document, page
    gc.collect()
    assert heading.text() == "Green"
    assert "Sencha" in main.visible_text()


def test_threads_can_share_a_document():
    document = tagstream.parse(PAGE * 20)
    with ThreadPoolExecutor(4) as pool:
        results = set(pool.map(lambda _: document.main_content().to_markdown(), range(16)))
    assert results == {document.main_content().to_markdown()}


@pytest.mark.parametrize("job", [tagstream.parse, tagstream.sanitize])
def test_other_threads_run_during_a_large_job(job):
    # With so long an interval, the other thread runs only if this one gives up the GIL.
    interval, go, ran = sys.getswitchinterval(), threading.Event(), []
    thread = threading.Thread(target=lambda: go.wait() and ran.append(True))
    sys.setswitchinterval(1000)
    try:
        thread.start()
        go.set()
        assert any(job(PAGE * 200) and ran for _ in range(100))
    finally:
        sys.setswitchinterval(interval)
        thread.join()
