import pytest
import tagstream

HTML = '<p class=a onclick=go()><a href=/b title=c data-d=e>f</a><img src="https://example.org/g"><script>h</script>'


@pytest.mark.parametrize(
    ("options", "clean"),
    [
        ({}, '<p><a href="/b" title="c">f</a><img src="https://example.org/g"></p>'),
        ({"preset": "text"}, "f"),
        ({"preset": "email"}, '<p><a href="/b" title="c">f</a><img></p>'),
        ({"tags": {"a"}}, '<a href="/b" title="c">f</a>'),
        ({"tags": []}, "f"),
        ({"attributes": ["class"]}, '<p class="a"><a>f</a><img></p>'),
        ({"tags": ["a"], "attributes": {"a": {"href"}, "*": ["data-*"]}}, '<a href="/b" data-d="e">f</a>'),
    ],
)
def test_presets_and_lists(options, clean):
    assert tagstream.sanitize(HTML, **options) == clean


def test_the_preset_for_markdown():
    assert tagstream.sanitize("<h1 id=a>b", preset="markdown") == '<h1 id="user-content-a">b</h1>'


def test_a_listed_attribute_still_has_its_url_judged():
    assert tagstream.sanitize("<a href=javascript:go()>a", attributes={"a": ["href"]}) == "<a>a</a>"


def test_bytes_are_decoded():
    assert tagstream.sanitize(b"<meta charset=latin1>caf\xe9") == "café"


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"tags": ["script"]}, "script"), ({"attributes": ["onclick"]}, "onclick"), ({"preset": "mail"}, "email")],
)
def test_a_bad_policy_is_refused(options, cause):
    with pytest.raises(tagstream.PolicyError, match=cause):
        tagstream.sanitize(HTML, **options)


@pytest.mark.parametrize("options", [{"tags": "abbr"}, {"attributes": "href"}, {"attributes": {"a": "href"}}])
def test_a_str_is_no_list(options):
    with pytest.raises(TypeError, match="list of names"):
        tagstream.sanitize(HTML, **options)
