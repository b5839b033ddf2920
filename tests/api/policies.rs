//! The sanitizer's rules for elements, attributes and URLs, and deriving one policy from another.

use std::sync::Mutex;

use tagstream::sanitize::{Edit, Policy, PolicyErrorKind, RemoteImages, Removal, UrlContext};

/// Checks the result, as a string and as a tree, and that a second cleaning leaves it alone.
#[track_caller]
pub fn assert_cleans(policy: &Policy, html: &str, expected: &str) {
    let plan = policy.build().unwrap();
    assert_eq!(plan.sanitize(html).unwrap().replace('"', "'"), expected);
    let clean = plan.parse(html).unwrap().to_html();
    assert_eq!(clean.replace('"', "'"), expected);
    assert_eq!(plan.sanitize(&clean).unwrap(), clean);
}

#[test]
fn a_forced_attribute_replaces_the_authors_on_every_such_element() {
    let policy = Policy::new()
        .allow_attribute_prefixes(["data-"])
        .force_attribute("B", "data-Kind", "a&b")
        .force_attribute("tbody", "class", "rows");
    assert_cleans(
        &policy,
        "<p><b DATA-KIND=x data-y>1<p>2</b><table><tr>",
        "<p><b data-y='' data-kind='a&amp;b'>1</b></p><p><b data-y='' data-kind='a&amp;b'>2</b></p>\
        <table><tbody class='rows'><tr></tr></tbody></table>",
    );
    assert_cleans(
        &Policy::new().whole_document(true).force_attribute("body", "dir", "ltr"),
        "x<body dir=rtl lang=he><body title=t>",
        "<html><head><meta charset='utf-8'></head><body lang='he' title='t' dir='ltr'>x</body></html>",
    );
}

#[test]
fn an_element_that_fails_its_test_is_removed_as_others_are() {
    let policy = Policy::new()
        .allow_tags(["video"])
        .allow_tag_attributes("video", ["src"])
        .require_attribute("video", "src")
        .require_attribute("a", "href")
        .keep_if("span", |tag| tag.attr("data-mention").is_some());
    let html = "<a href=javascript:go() title=t>1</a><a href=/>2</a><span>3</span><video>4</video>";
    assert_cleans(&policy, html, "1<a href='/'>2</a>3");
    assert_eq!(policy.build().unwrap().sanitize("<span data-mention>").unwrap(), "<span></span>");
    assert_cleans(&policy.clone().other_tags(Removal::Drop), html, "<a href='/'>2</a>");
    assert_cleans(&policy.other_tags(Removal::Escape), "<a>1</a>", "&lt;a&gt;1&lt;/a&gt;");
}

#[test]
fn only_listed_values_and_classes_stay() {
    let policy = Policy::new()
        .allow_attribute_values("*", "dir", ["rtl"])
        .allow_attribute_values("img", "alt", [":*"])
        .allow_attributes(["class"])
        .allow_classes("*", ["note"])
        .allow_classes("b", ["hl-*"]);
    assert_cleans(
        &policy,
        "<b dir=RTL class='x\thl-a Note note'><i dir=ltr class=hl-a><img alt=:tea:><img alt=tea>",
        "<b dir='RTL' class='hl-a note'><i><img alt=':tea:'><img></i></b>",
    );
}

#[test]
fn ids_and_what_points_at_them_get_the_prefix() {
    let policy = Policy::new()
        .allow_attributes(["id", "name", "usemap", "headers"])
        .allow_attribute_prefixes(["aria-"])
        .prefix_ids("u-");
    assert_cleans(
        &policy,
        "<img id=a name=cookie usemap=#m aria-labelledby='a  u-b' aria-label=a>\
        <a href=' #a' id></a><a href=#></a><a href=/x#a></a>",
        "<img id='u-a' name='u-cookie' usemap='#u-m' aria-labelledby='u-a u-b' aria-label='a'>\
        <a href='#u-a' id=''></a><a href='#'></a><a href='/x#a'></a>",
    );
}

#[test]
fn a_hook_sees_each_url_singly() {
    let seen = Mutex::new(Vec::new());
    let context = UrlContext::new().edit_urls(|url| {
        let (tag, name, flags) =
            (url.element(), url.attribute(), [url.is_loaded(), url.is_remote()]);
        seen.lock().unwrap().push(format!("{tag} {name} {} {flags:?}", url.as_str()));
        Edit::Keep
    });
    let plan = Policy::new().allow_attributes(["srcset", "ping"]).build().unwrap();
    let html = "<img srcset='a,b 1x, //c 2x'><a href=' ht\ntp://d' ping='e f'>";
    plan.sanitize_with(html, &context).unwrap();
    assert_eq!(
        *seen.lock().unwrap(),
        [
            "img srcset a,b [true, false]",
            "img srcset //c [true, true]",
            "a href http://d [false, true]",
            "a ping e [false, false]",
            "a ping f [false, false]",
        ]
    );
}

#[test]
fn what_a_hook_returns_is_judged_and_stays_one_url() {
    let policy = Policy::new().allow_attributes(["srcset"]).edit_urls(|url| match url.as_str() {
        "bad" => Edit::Replace("\tjavascript:go()".into()),
        "two" => Edit::Replace(",a 1x, data:b,".into()),
        "gone" => Edit::Drop,
        _ => Edit::Keep,
    });
    assert_cleans(
        &policy,
        "<img src=bad srcset='ok 1x, bad 2x'><img src=gone srcset='two 2x, ok'>",
        "<img><img srcset='%2Ca%201x,%20data:b%2C 2x, ok'>",
    );
}

#[test]
fn schemes_are_added_and_removed() {
    let html =
        "<a href=irc:a></a><a href=tel:1></a><img src=irc:a><img src=cid:1><img src=http://a>";
    let policy = Policy::new()
        .add_url_schemes(["cid"])
        .add_url_schemes_for("a", "href", ["IRC"])
        .remove_url_schemes(["http"]);
    assert_cleans(
        &policy,
        html,
        "<a href='irc:a'></a><a href='tel:1'></a><img><img src='cid:1'><img>",
    );
    let replaced = policy.derive().url_schemes(["http"]);
    assert_cleans(&replaced, html, "<a></a><a></a><img><img><img src='http://a'>");
}

#[test]
fn remote_images_are_blocked_or_proxied_however_they_are_spelled() {
    let policy = Policy::new().allow_attributes(["srcset"]);
    let html = "<img src=/a><img src='/\t\\b'><img src=http:c><img srcset='/a 1x, //b 2x'>\
        <img src=ftp://d><a href=//e></a>";
    assert_cleans(
        &policy.clone().remote_images(RemoteImages::Block),
        html,
        "<img src='/a'><img><img><img><img><a href='//e'></a>",
    );
    let proxy = policy.remote_images(RemoteImages::Proxy("https://p.example/".into()));
    assert_cleans(
        &proxy,
        html,
        "<img src='/a'><img src='https://p.example/https%3A%2F%5Cb'><img src='https://p.example/http%3Ac'>\
        <img srcset='/a 1x, https://p.example/https%3A%2F%2Fb 2x'><img><a href='//e'></a>",
    );
}

#[cfg(feature = "url")]
#[test]
fn urls_are_resolved_against_the_calls_base_or_the_policys() {
    let policy = Policy::new()
        .allow_attributes(["srcset"])
        .relative_urls(false)
        .base_url("https://one.example/a/b");
    assert_cleans(
        &policy,
        "<img src=//c srcset='d 1x,../e 2x'><a href=#f></a><a href=HTTP://G></a><a href=https:h></a>",
        "<img src='https://c/' srcset='https://one.example/a/d 1x,https://one.example/e 2x'>\
        <a href='https://one.example/a/b#f'></a><a href='HTTP://G'></a><a href='https://one.example/a/h'></a>",
    );
    let plan = policy.build().unwrap();
    let clean = |base| plan.parse_with("<img src=x>", &UrlContext::new().base_url(base).unwrap());
    assert_eq!(
        clean("http://two.example").unwrap().to_html(),
        "<img src=\"http://two.example/x\">"
    );
    assert_eq!(clean("javascript://a/%0Ago()//").unwrap().to_html(), "<img>");
    assert_cleans(
        &Policy::markdown().base_url("https://one.example"),
        "<a href=#f>",
        "<a href='#user-content-f'></a>",
    );

    for base in ["/a", "mailto:a", &format!("https://a/{}", "b".repeat(9000))] {
        assert_eq!(
            UrlContext::new().base_url(base).unwrap_err().kind(),
            PolicyErrorKind::InvalidUrl
        );
    }
}

#[cfg(feature = "url")]
#[test]
fn copies_of_a_long_base_meet_the_output_budget() {
    let plan = Policy::new().allow_attributes(["srcset"]).build().unwrap();
    let context = UrlContext::new().base_url(format!("https://a/{}/", "b".repeat(8000))).unwrap();
    let error = plan.sanitize_with(&format!("<img srcset='{}'>", "c, ".repeat(100_000)), &context);
    assert!(error.unwrap_err().to_string().contains("output_budget"));
}

#[test]
fn a_derived_policy_can_be_stricter() {
    let policy = Policy::new()
        .allow_tags(["u", "x-y"])
        .allow_attributes(["id"])
        .allow_tag_attributes("img", ["loading"])
        .allow_attribute_prefixes(["data-"])
        .force_attribute("a", "target", "_blank")
        .link_rel("ugc");
    let html = "<img><x-y id=a data-b></x-y><a href=/ title=c></a><u title=d>";
    let stricter = policy
        .derive()
        .remove_tags(Removal::Drop, ["img"])
        .remove_attributes(["id", "rel", "target"])
        .remove_tag_attributes("a", ["title"])
        .remove_attribute_prefixes(["data-"]);
    assert_cleans(&stricter, html, "<x-y></x-y><a href='/'></a><u title='d'></u>");
    assert_cleans(
        &policy,
        html,
        "<img><x-y id='a' data-b=''></x-y><a href='/' title='c' rel='ugc' target='_blank'></a><u title='d'></u>",
    );
}

#[test]
fn a_derived_policy_can_be_looser() {
    let strict =
        Policy::markdown().remove_tags(Removal::Drop, ["img"]).remove_attributes(["title"]);
    let looser = strict
        .derive()
        .allow_tags(["img"])
        .allow_tag_attributes("img", ["title"])
        .allow_attributes(["class", "disabled", "type"]);
    assert_cleans(
        &looser,
        "<img src=a title=b><code class=c title=d></code><input type=password><input type=checkbox>",
        "<img src='a' title='b'><code class='c'></code><input type='checkbox' disabled=''>",
    );
}

#[test]
fn deriving_hides_no_error_and_keeps_no_title_in_a_fragment() {
    let unsafe_policy = Policy::new().allow_tags(["script"]);
    assert_eq!(
        unsafe_policy.derive().derive().build().unwrap_err().kind(),
        PolicyErrorKind::Unsafe
    );
    let document = Policy::new().whole_document(true).allow_tags(["title"]);
    assert_cleans(&document.derive().whole_document(false), "<title>a</title>b", "b");
}

#[cfg(all(feature = "css", feature = "url"))]
#[test]
fn bad_rules_are_named() {
    let new = Policy::new;
    let policies = [
        new().force_attribute("a", "onclick", "go()"),
        new().force_attribute("a", "href", "javascript:go()"),
        new().force_attribute("video", "controls", ""),
        new().force_attribute("a", "rel", "me").link_rel("ugc"),
        new().allow_attribute_values("a", "onclick", ["go()"]),
        new().allow_tag_attributes("*", ["id"]),
        new().require_attribute("a", "name"),
        new().keep_if("tbody", |_| true),
        new().prefix_ids("a b"),
        new().add_url_schemes(["javascript"]),
        new().add_url_schemes(["ftp"]).remove_url_schemes(["ftp"]),
        new().remote_images(RemoteImages::Proxy("https://proxy.example".into())),
        new().remote_images(RemoteImages::Proxy("javascript:go()//?".into())),
        new().base_url("example.com"),
        new().allow_frames(["https://video.example"]),
        new().allow_frames(["*"]),
        new().allow_frames(["video.example"]).allow_tags(["iframe"]),
        new().allow_frames(["video.example"]).remove_tags(Removal::Drop, ["iframe"]),
        new().allow_frames(["video.example"]).force_attribute("iframe", "src", "//other.example"),
        new().allow_svg().allow_tags(["svg"]),
        new().allow_svg().allow_tags(["svg animate"]),
        new().allow_svg().allow_tag_attributes("svg g", ["filter"]),
        new().allow_mathml().allow_tag_attributes("math mi", ["href"]),
        new().allow_css_properties(["Behavior"]),
        new().allow_css_properties(["color;"]),
        new().allow_css_properties(["color"]).remove_css_properties(["color"]),
    ];
    insta::assert_snapshot!(tagstream::snapshot(
        policies.map(|policy| policy.build().unwrap_err())
    ));
}

#[test]
fn a_presets_lists_can_be_replaced() {
    let html = "<p title=a><a href=/b lang=c>d</a><math><mi>e</mi></math>";
    let links = Policy::markdown().without_preset_tags().allow_tags(["a"]);
    assert_cleans(&links, html, "<a href='/b' lang='c'>d</a>");
    let titles = Policy::new().without_preset_attributes().allow_attributes(["title"]);
    assert_cleans(&titles, html, "<p title='a'><a>d</a></p>");
}
