import copy
import html
import html.parser
import pickle
import random
import re
import threading

import pytest
import tagstream
from support import cases, needs_oracle, needs_pages, needs_suite, pages

HANDLERS = {
    "handle_starttag": "start",
    "handle_startendtag": "startend",
    "handle_endtag": "end",
    "handle_data": "data",
    "handle_entityref": "entityref",
    "handle_charref": "charref",
    "handle_comment": "comment",
    "handle_decl": "decl",
    "handle_pi": "pi",
    "unknown_decl": "unknown_decl",
}

# The differences that the manual names.
DECIMAL_THEN_HEX_LETTER = re.compile(r"&#[0-9]+[a-fA-F]")
OPEN_QUOTE = re.compile(r"""(?:[\t\n\r\f '"]=[\t\n\r\f ]*|=[\t\n\r\f ]+)(?:"[^"]*>[^"]*|'[^']*>[^']*)\Z""")


def recorder(base, handlers=HANDLERS):
    def handler(kind):
        return lambda self, *arguments: self.events.append((kind, *arguments, *self.getpos()))

    class Recorder(base):
        def reset(self):
            super().reset()
            self.events = []

    return type("Recorder", (Recorder,), {name: handler(HANDLERS[name]) for name in handlers})


Ours, Theirs = recorder(tagstream.HTMLParser), recorder(html.parser.HTMLParser)


def run(parser, chunks):
    """The calls, and the parser's state after each feed."""
    for chunk in chunks:
        parser.feed(chunk)
        parser.events.append(("fed", parser.rawdata, parser.lasttag, parser.cdata_elem, *parser.getpos()))
    parser.close()
    return [*parser.events, ("fed", parser.rawdata, *parser.getpos())]


def calls(parser, *chunks):
    return [event[:-2] for event in run(parser, chunks) if event[0] != "fed"]


def cut(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


def is_named_difference(chunks, convert_charrefs):
    text = ""
    for chunk in chunks:
        text += chunk
        if OPEN_QUOTE.search(text[-2000:]):
            return True
    return not convert_charrefs and bool(DECIMAL_THEN_HEX_LETTER.search(text))


@needs_suite
def test_the_recorded_events_of_cpython():
    for case in cases():
        events = []
        for event in run(Ours(convert_charrefs=case["convert_charrefs"], scripting=case["scripting"]), [case["input"]]):
            if event[0] == "data" and events and events[-1][0] == "data":
                events[-1][1] += event[1]
            elif event[0] == "data":
                events.extend([["data", event[1]]] * bool(event[1]))
            elif event[0] != "fed":
                events.append([list(map(list, part)) if isinstance(part, list) else part for part in event])
        assert events == case["events"], case["input"]


@needs_suite
@needs_oracle
@pytest.mark.parametrize("size", [1, 7, 10**9])
def test_the_suite_call_for_call(size):
    for case in cases():
        chunks, options = cut(case["input"], size), {key: case[key] for key in ("convert_charrefs", "scripting")}
        if run(Ours(**options), chunks) != run(Theirs(**options), chunks):
            assert is_named_difference(chunks, case["convert_charrefs"]), (chunks, options)


@needs_pages
@needs_oracle
@pytest.mark.parametrize(("size", "convert"), [(10**9, True), (1460, False)])
def test_real_pages_call_for_call(size, convert):
    for name, page in pages():
        chunks = cut(page, size)
        if run(Ours(convert_charrefs=convert), chunks) != run(Theirs(convert_charrefs=convert), chunks):
            assert is_named_difference(chunks, convert), name


@needs_oracle
def test_text_is_cut_where_cpython_cuts_it():
    pieces = [*"<<&&&#;x1-. \né\udc80😀", "</", "&#", "amp", "z" * 30, "<p>", "<title>", "</title>", "<xmp>", "</xmp>"]
    rng = random.Random(41)
    for _ in range(10_000):
        chunks = ["".join(rng.choices(pieces, k=rng.randrange(6))) for _ in range(rng.randrange(1, 5))]
        convert = rng.random() < 0.5
        if not is_named_difference(chunks, convert):
            assert run(Ours(convert_charrefs=convert), chunks) == run(Theirs(convert_charrefs=convert), chunks), chunks


@pytest.mark.parametrize("piece", ["<", "&#", "& "])
def test_a_long_run_of_pieces_is_not_scanned_again_for_each(piece):
    parser, seen = tagstream.HTMLParser(convert_charrefs=False), []
    parser.handle_data = seen.append
    parser.feed(piece * 200_000)
    parser.close()
    assert "".join(seen) == piece * 200_000


def test_text_comes_out_before_close():
    parser = Ours()
    parser.feed("a < b<p>c &am")
    assert [event[1] for event in parser.events] == ["a ", "<", " b", "p"]
    assert parser.rawdata == "c &am"


@pytest.mark.parametrize("handler", [name for name in HANDLERS if name != "handle_startendtag"])
def test_a_lone_handler_gets_its_calls(handler):
    page = "<!doctype x><?y><a b=c>d&e;&#1;<!--f--><![CDATA[g]]><script><h></script></a>"
    expected = [event for event in calls(Ours(convert_charrefs=False), page) if event[0] == HANDLERS[handler]]
    assert expected
    assert calls(recorder(tagstream.HTMLParser, [handler])(convert_charrefs=False), page) == expected


def test_an_empty_tag_is_a_start_and_an_end_by_default():
    parser = recorder(tagstream.HTMLParser, ["handle_starttag", "handle_endtag"])()
    assert calls(parser, "<script a/><b>") == [
        ("start", "script", [("a", None)]),
        ("end", "script"),
        ("start", "b", []),
    ]


def test_handlers_can_be_set_and_changed_in_a_feed():
    first, second = [], []

    class Switch(tagstream.HTMLParser):
        def handle_starttag(self, tag, attrs):
            self.handle_data = first.append if tag == "a" else second.append

    Switch().feed("0<a>1<b>2")
    assert (first, second) == (["1"], ["2"])


def test_what_a_handler_can_read():
    seen = []

    class Reader(tagstream.HTMLParser):
        def handle_data(self, data):
            seen.append(
                (self.get_starttag_text(), self.lasttag, self.cdata_elem, self.lineno, self.offset, self.rawdata)
            )

    parser = Reader()
    parser.feed("é<P  a>")
    parser.feed("\né<style>b</style>")
    assert seen == [
        (None, "???", None, 1, 0, "é<P  a>"),
        ("<P  a>", "p", None, 1, 7, "\né<style>b</style>"),
        ("<style>", "style", "style", 2, 8, "\né<style>b</style>"),
    ]


@pytest.mark.parametrize("size", [1, 1000])
def test_a_handler_can_steer(size):
    class Steering(recorder(tagstream.HTMLParser, ["handle_data", "handle_comment", "unknown_decl"])):
        CDATA_CONTENT_ELEMENTS = ("raw",)

        def handle_starttag(self, tag, attrs):
            self._set_support_cdata(tag == "svg")
            if tag == "code":
                self.set_cdata_mode("END", escapable=True)

    page = "<raw><a></raw><code><b>&lt;</end><script><![CDATA[c]]><svg><![CDATA[d]]>"
    assert calls(Steering(), *cut(page, size)) == [
        ("data", "<a>"),
        ("data", "<b><"),
        ("comment", "[CDATA[c]]"),
        ("unknown_decl", "CDATA[d"),
    ]


def test_a_subclass_can_refuse_raw_text():
    class Never(Ours):
        def set_cdata_mode(self, elem, *, escapable=False):
            pass

    assert calls(Never(), "<title><b>") == [("start", "title", []), ("start", "b", [])]


@pytest.mark.parametrize("name", ["parse_starttag", "parse_comment", "parse_html_declaration", "goahead", "updatepos"])
def test_overriding_a_step_of_cpython_is_refused(name):
    mixin = type("Mixin", (), {name: print})
    with pytest.raises(TypeError, match=f"Mine overrides {name}"):
        type("Mine", (mixin, tagstream.HTMLParser), {})
    type("Mine", (tagstream.HTMLParser,), {"parse_price": print})


def test_lone_surrogates_come_back_as_they_were():
    text = "\ud83d\ude00\udfff\U00040000"
    assert calls(Ours(), f"<a{text} b={text}>{text}&#x40800;") == [
        ("start", f"a{text}", [("b", text)]),
        ("data", f"{text}\U00040800"),
    ]
    assert tagstream.escape(f"<{text}") == f"&lt;{text}"
    assert tagstream.unescape(f"&lt;{text}") == f"<{text}"
    every_block = "".join(map(chr, range(0x40000, 0xE0000, 0x800)))
    assert tagstream.unescape(every_block + "\ud800") == every_block + "\ufffd"


@pytest.mark.parametrize("text", ["", "<a href='x'>\"&amp", "&notit; &#0; &#x80; &#1; &#xD800;"])
def test_escaping(text):
    assert tagstream.escape(text) == html.escape(text)
    assert tagstream.escape(text, quote=False) == html.escape(text, quote=False)
    assert tagstream.unescape(text) == html.unescape(text)


def test_an_exception_reaches_the_caller_and_ends_the_feed():
    class Failing(Ours):
        def handle_starttag(self, tag, attrs):
            raise KeyboardInterrupt(tag)

    parser = Failing()
    with pytest.raises(KeyboardInterrupt, match="b"):
        parser.feed("a\n <b>c")
    assert (parser.events, parser.getpos()) == ([("data", "a\n ", 1, 0)], (2, 1))
    parser.reset()
    assert calls(parser, "d") == [("data", "d")]


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="not bytes"):
        Ours().feed(b"<p>")


def test_the_hold_limit():
    parser = Ours()
    parser.max_held = 100
    parser.feed("\n <!--")
    with pytest.raises(tagstream.LimitError, match="line 2, column 1.*max_held"):
        parser.feed("a" * 100)
    assert calls(parser, "-->") == [("data", "\n "), ("comment", "a" * 100)]


@pytest.mark.parametrize("call", [lambda parser: parser.feed("<b>"), lambda parser: parser.close()])
def test_a_handler_cannot_feed(call):
    parser = tagstream.HTMLParser()
    parser.handle_data = lambda _: call(parser)
    with pytest.raises(RuntimeError, match="handling a feed"):
        parser.feed("a")


def test_reset_from_a_handler_ends_the_feed():
    class Resetting(Ours):
        def handle_starttag(self, tag, attrs):
            self.reset()

    assert run(Resetting(), ["a<script>b<c"])[0] == ("fed", "", "???", None, 1, 0)


def test_another_thread_can_look_but_not_feed():
    seen = []

    def intrude():
        seen.append(parser.getpos())
        with pytest.raises(RuntimeError) as refusal:
            parser.feed("b")
        seen.append(refusal.type)

    def handle_data(data):
        thread = threading.Thread(target=intrude)
        thread.start()
        thread.join()

    parser = tagstream.HTMLParser()
    parser.handle_data = handle_data
    parser.feed("<p>a")
    assert seen == [(1, 3), RuntimeError]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda parser: pickle.loads(pickle.dumps(parser))])
def test_a_parser_can_be_copied_between_feeds(duplicate):
    parser, seen = tagstream.HTMLParser(), []
    parser.feed("<script>a<")
    parser = duplicate(parser)
    parser.handle_data = seen.append
    parser.feed("b></script>")
    assert seen == ["a<b>"]


def test_a_subclass_need_not_call_init():
    class Stripper(Ours):
        def __init__(self):
            self.reset()

    assert calls(Stripper(), "&lt;<noscript>") == [("data", "<"), ("start", "noscript", [])]
