//! Policies, URLs, and the fused run against its reference.

use tagstream::sanitize::{Edit, Error, Policy, Removal, sanitize};
use url::Url;

use crate::common::{reference, soup};

fn clean(policy: Policy, html: &str) -> String {
    policy.build().unwrap().sanitize(html).unwrap()
}

#[test]
fn the_default_keeps_content_and_drops_code() {
    let html = "<p id=a class=b style=c ONCLICK=d title=e><x-y>1</x-y><script>2</script><svg><a>3</a></svg>\
        <template>4</template><!--5--><textarea><b></textarea>👩\u{200D}🔬<img src=mailto:a alt=b><a href=tel:1>";
    assert_eq!(
        sanitize(html).unwrap(),
        "<p title=\"e\">1&lt;b&gt;👩\u{200D}🔬<img alt=\"b\"><a href=\"tel:1\"></a></p>"
    );
    assert_eq!(clean(Policy::text_only(), html), "1&lt;b&gt;👩\u{200D}🔬");
}

#[test]
fn removed_elements_still_steer_the_parse() {
    let no_spans = || Policy::new().remove_tags(Removal::Drop, ["span", "font"]);
    assert_eq!(
        clean(no_spans(), "<b><span>gone<p>moved out</b>"),
        "<b></b><p><b>moved out</b></p>"
    );
    assert_eq!(clean(no_spans(), "<font><p>gone</font>after"), "<p>after</p>");
    assert_eq!(sanitize("<p>a<button><p>b</button>c").unwrap(), "<p>a b c</p>");
}

#[test]
fn a_block_escapes_a_dropped_form_that_has_left_the_stack() {
    let no_forms = Policy::new().remove_tags(Removal::Drop, ["form"]);
    assert_eq!(
        clean(no_forms, "<form>gone<b><div>moved out</form></b>"),
        "<div><b>moved out</b></div>"
    );
}

#[test]
fn a_table_never_lands_where_it_would_close_another() {
    let cells = Policy::text_only().allow_tags(["table", "td"]);
    assert_eq!(clean(cells, "<table><caption><table></table>"), "<table></table>");
    for depth in 500..515 {
        let html = "<span>".repeat(depth) + "<table><tr><td><table><tr><td>x";
        reference::assert_stays_in_its_place(&sanitize(&html).unwrap());
    }
}

#[test]
fn flattening_takes_nothing_out_of_a_dropped_element() {
    let html = "<span>".repeat(520) + "<svg><text>a</text></svg><template><b>b</b></template>c";
    assert_eq!(clean(Policy::text_only(), &html), "c");
}

#[test]
fn escaped_tags_keep_the_authors_spelling() {
    assert_eq!(
        clean(Policy::new().other_tags(Removal::Escape), "Vec<String  x='&lt;'>1</STRING ><b>2"),
        "Vec&lt;String  x='&amp;lt;'&gt;1&lt;/STRING &gt;<b>2</b>"
    );
}

#[test]
fn what_a_parse_would_swallow_is_written_back() {
    assert_eq!(
        sanitize("\u{FEFF}\u{FEFF}&#13;<pre><x>\n</x>").unwrap(),
        "&#xFEFF;&#13;<pre>\n\n</pre>"
    );
}

#[test]
fn a_whole_document_keeps_its_skeleton_and_mode() {
    let whole = || Policy::new().whole_document(true);
    assert_eq!(
        clean(
            whole(),
            "<!doctype html><html lang=en onload=x><title>a<b</title><base href=//x>c<body dir=rtl onload=y>"
        ),
        "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\"><title>a&lt;b</title></head><body dir=\"rtl\">c</body></html>"
    );
    assert_eq!(
        clean(whole(), "<!doctype x><p><table>"),
        "<html><head><meta charset=\"utf-8\"></head><body><p><table></table></p></body></html>"
    );
}

#[test]
fn a_callback_can_mend_a_url_but_not_smuggle_one() {
    let policy = Policy::new().edit_attributes(|_, _, value| match value {
        "cid:1" => Edit::Replace("/mail/1?a&b".into()),
        _ => Edit::Replace("javascript:go()".into()),
    });
    assert_eq!(
        clean(policy, "<img src=cid:1><a href=/fine>"),
        "<img src=\"/mail/1?a&amp;b\"><a></a>"
    );
}

#[test]
fn a_later_callback_adds_to_an_earlier_one() {
    let policy = Policy::new()
        .edit_attributes(|_, name, _| if name == "title" { Edit::Drop } else { Edit::Keep })
        .edit_attributes(|_, _, value| Edit::Replace(value.to_uppercase()));
    assert_eq!(clean(policy, "<p title=a lang=b>"), "<p lang=\"B\"></p>");
}

#[test]
fn every_url_in_an_attribute_is_judged() {
    let policy = || {
        Policy::new()
            .allow_attributes(["srcset", "ping"])
            .allow_attribute_prefixes(["data-", "post"])
            .url_schemes_for("img", "data-src", ["data"])
    };
    for refused in [
        "srcset='a.png 1x,data:x 2x'",
        "srcset='a (,b ),data:x'",
        "srcset='a, data:x'",
        "ping='/a ftp:b'",
        "poster=ftp:a",
        "data-src=http://a",
    ] {
        assert_eq!(clean(policy(), &format!("<img {refused}>")), "<img>");
    }
    assert_eq!(clean(policy().relative_urls(false), "<img ping=,http://a/>"), "<img>");
    let kept = "<img srcset=\"https://a/w_1,h:2/b.png 1x, c.png 2x\" data-src=\"data:,\">";
    assert_eq!(clean(policy(), kept), kept);
}

#[test]
fn urls_are_read_as_the_url_crate_reads_them() {
    let strict = || Policy::new().url_schemes(["https"]);
    let plans = [strict(), strict().scheme_relative_urls(false), strict().relative_urls(false)]
        .map(|policy| policy.build().unwrap());
    let bases =
        ["https://one.test/a/", "https://two.test/b/"].map(|base| Url::parse(base).unwrap());
    let parts = [
        "https", "HTTPS", "java", "script", "ftp", ":", ":", "/", "/", "\\", "\t", "\n", " ",
        "\x01", "host", "?", "#", "1", "é", ".",
    ];
    let (mut rng, mut kept) = (fastrand::Rng::with_seed(10), [0; 3]);
    for _ in 0..30_000 {
        let url: String = (0..rng.usize(1..7)).map(|_| parts[rng.usize(..parts.len())]).collect();
        // A URL that does not parse leads nowhere.
        let [Ok(one), Ok(two)] = bases.each_ref().map(|base| base.join(&url)) else { continue };
        let (is_https, has_host, has_scheme) =
            (one.scheme() == "https", one.host() == two.host(), Url::parse(&url).is_ok());
        let expected =
            [is_https, is_https && (has_scheme || !has_host), is_https && has_scheme && has_host];
        let is_kept = plans
            .each_ref()
            .map(|plan| plan.sanitize(&format!("<a href='{url}'>")).unwrap().contains("href"));
        assert_eq!(is_kept, expected, "{url:?}");
        kept = [0, 1, 2].map(|plan| kept[plan] + usize::from(is_kept[plan]));
    }
    assert!(kept[0] > kept[1] && kept[1] > kept[2]);
}

#[test]
fn bad_policies_name_their_rule() {
    let new = Policy::new;
    let policies = [
        new().allow_tags(["SCRIPT"]),
        new().allow_tags(["noscript"]),
        new().allow_tags(["svg"]),
        new().allow_tag_attributes("img", ["onError"]),
        new().allow_attributes(["srcdoc"]),
        new().allow_attribute_prefixes(["o"]),
        new().allow_attribute_prefixes([""]),
        new().allow_attribute_prefixes(["src"]),
        new().url_schemes(["JavaScript:"]),
        new().url_schemes(["https:"]),
        new().allow_tags(["a b"]),
        new().allow_tags(["x"]).remove_tags(Removal::Drop, ["x"]),
        new().remove_tags(Removal::Drop, ["x"]).remove_tags(Removal::Escape, ["x"]),
        new().remove_tags(Removal::Unwrap, ["tbody"]),
        new().whole_document(true).remove_tags(Removal::Drop, ["head"]),
        new().allow_tag_attributes("video", ["src"]),
        new().allow_attributes(["id"]).remove_attributes(["id"]),
        new().allow_attributes(["rel"]).link_rel("nofollow"),
        new().url_schemes_for("a", "ping", ["https"]),
    ];
    insta::assert_snapshot!(tagstream::snapshot(
        policies.map(|policy| policy.build().unwrap_err())
    ));
}

#[test]
fn allowing_cells_brings_what_a_browser_implies() {
    assert_eq!(
        clean(Policy::text_only().allow_tags(["table", "td"]), "<table><td>x"),
        "<table><tbody><tr><td>x</td></tr></tbody></table>"
    );
}

#[test]
fn the_fused_run_equals_the_reference_and_reads_back_clean() {
    let mut rng = fastrand::Rng::with_seed(11);
    for (index, rules) in reference::ALL.iter().enumerate() {
        let plan = rules.plan();
        for _ in 0..2000 {
            let html = soup::text(&mut rng, 40);
            let clean = rules.check(&plan, &html).unwrap();
            assert!(
                index > 0 || plan.sanitize(&clean).unwrap() == clean,
                "a second cleaning changes {html:?}"
            );
        }
    }
}

#[test]
fn what_a_browser_shows_apart_stays_apart() {
    let pre = || Policy::text_only().allow_tags(["pre"]);
    for (policy, html, expected) in [
        (
            Policy::new(),
            "<section>Opening times</section><section>Prices</section>",
            "Opening times Prices",
        ),
        (Policy::text_only(), "<p>One</p><p>Two<br>Three", "One Two Three"),
        (Policy::text_only(), "a<table><td>b<th>c</table><select><option>d<option>e", "a b c d e"),
        (
            Policy::new(),
            "<main><b>a</b></main><b>b</b><form><img></form><img>",
            "<b>a</b> <b>b</b> <img> <img>",
        ),
        (Policy::new().remove_tags(Removal::Drop, ["p"]), "a<p>gone</p>b", "a b"),
        (pre(), "<pre><div>a</div><div>b<br>c</div></pre>", "<pre>a\nb\nc</pre>"),
        // Nothing is added where the words are apart already, or were never apart.
        (Policy::text_only(), "<p>a <p>b<p>&#10;c&#32<p>d<b>e</b><x-y>f", "a b\nc def"),
        (Policy::new(), "<main>a</main><p>b</p><main>c<br></main>d", "a<p>b</p>c<br>d"),
        (Policy::new().other_tags(Removal::Escape), "a<main>b", "a&lt;main&gt;b"),
    ] {
        let plan = policy.build().unwrap();
        assert_eq!(plan.sanitize(html).unwrap(), expected);
        assert_eq!(plan.parse(html).unwrap().to_html(), expected);
        assert_eq!(plan.sanitize(expected).unwrap(), expected);
    }
}

#[test]
fn what_a_browser_never_shows_does_not_become_text() {
    for tag in "audio datalist iframe meter noembed noframes progress rp title video".split(' ') {
        assert_eq!(clean(Policy::text_only(), &format!("a<{tag}><i>hidden</i></{tag}>b")), "ab");
    }
    let select = "<select><button><selectedcontent></selectedcontent></button><option>Tea</select>";
    assert_eq!(sanitize(select).unwrap(), "Tea");
    let foreign = Policy::new().remove_tags(Removal::Unwrap, ["svg", "math"]);
    assert_eq!(clean(foreign, "<svg><desc>a</desc><text>b</text></svg><math>c<annotation>d"), "bc");

    // These are shown at times, and a rule may ask for the others.
    assert_eq!(sanitize("<noscript>a</noscript><object>b</object><canvas>c").unwrap(), "abc");
    assert_eq!(clean(Policy::new().remove_tags(Removal::Unwrap, ["video"]), "<video>a"), "a");
    assert_eq!(clean(Policy::new().other_tags(Removal::Escape), "<title>a"), "&lt;title&gt;a");
}

#[test]
fn a_template_keeps_the_parts_of_a_table() {
    for (html, content) in [
        ("<tr><td>a<td>b", "<tr><td>a</td><td>b</td></tr>"),
        ("<td>a<th>b", "<td>a</td><th>b</th>"),
        ("<col><col>", "<col><col>"),
        ("<thead><tr><tbody>", "<thead><tr></tr></thead><tbody></tbody>"),
        // Once `b` comes first, a parser ignores the cell.
        ("<caption><b>a</b></caption><td>b", "<b>a</b> b"),
    ] {
        let policy =
            Policy::new().allow_tags(["template"]).remove_tags(Removal::Unwrap, ["caption"]);
        let clean = clean(policy, &format!("<template>{html}</template>"));
        assert_eq!(clean, format!("<template>{content}</template>"));
    }
}

#[test]
fn copies_meet_the_output_budget() {
    // The first outgrows it when written, and the second already when stored.
    for (value, copies) in [("\"", 10), ("x", 30)] {
        let html = format!("<p><b title='{}'>{}", value.repeat(10_000), "<p>x".repeat(copies));
        let error = sanitize(&html).unwrap_err();
        assert!(
            matches!(error, Error::OutputBudget { limit, .. } if limit == 16 * html.len() as u64 + 1024)
        );
        assert!(error.to_string().contains("output_budget"));
        assert_eq!(Policy::new().build().unwrap().parse(&html).unwrap_err(), error);
        assert!(clean(Policy::new().output_budget(100.0), &html).len() > 20 * html.len());
    }
}

#[test]
fn output_is_bounded_by_input() {
    const UNITS: &[&str] = &[
        "<p>x",
        "<li>",
        "<b title='&amp;",
        "\"",
        "'>",
        "<a href=/>",
        "<i lang=",
        "&",
        "\u{A0}",
        "\0",
        ">",
        "<table><td>",
        "<col>",
        "<select>",
        "<selectedcontent></selectedcontent>",
        "<option><x></x ",
        "<strong>",
        "<div></b>",
        "<!>",
        " ",
        "<p><b title='",
        "'><p>x<p>x<p>x<p>x<p>x<p>x",
    ];
    let mut plans = Vec::from(reference::ALL.map(|rules| rules.plan()));
    let escaping = Policy::text_only().remove_tags(Removal::Escape, ["selectedcontent"]);
    plans.push(escaping.other_tags(Removal::Escape).build().unwrap());
    let (mut rng, mut refused, mut grown) = (fastrand::Rng::with_seed(12), 0, 0);
    for _ in 0..3000 {
        let run = |rng: &mut fastrand::Rng| {
            let unit = match rng.u8(..8) {
                0 => soup::text(rng, 3),
                _ => UNITS[rng.usize(..UNITS.len())].to_owned(),
            };
            unit.repeat([1, 1, 20, 400][rng.usize(..4)])
        };
        let html: String = (0..rng.usize(2..8)).map(|_| run(&mut rng)).collect();
        let plan = &plans[rng.usize(..plans.len())];
        let result = plan.sanitize(&html);
        assert_eq!(plan.parse(&html).map(|document| document.to_html()), result);
        match result {
            Ok(clean) => {
                assert!(clean.len() <= 16 * html.len() + 1024, "{html:?}");
                grown += usize::from(clean.len() > 4 * html.len());
            }
            Err(error) => refused += usize::from(matches!(error, Error::OutputBudget { .. })),
        }
    }
    assert!(refused > 0 && grown > 0, "{refused} were refused, and {grown} grew");
}

#[test]
fn a_table_near_the_depth_limit_stays_whole() {
    for (tag, depth) in
        ["span", "x-y"].into_iter().flat_map(|tag| (505..515).map(move |n| (tag, n)))
    {
        let clean = sanitize(&(format!("<{tag}>").repeat(depth) + "<table><td><b>x</b>y")).unwrap();
        assert!(clean.contains("<td><b>x</b>y</td>"), "{tag} at {depth}");
        assert_eq!(sanitize(&clean).unwrap(), clean);
    }
}

#[test]
fn cleaning_renumbers_no_list() {
    let list = r#"<ol reversed="" type="a" start="9"><li value="5">e</li></ol>"#;
    assert_eq!(sanitize(list).unwrap(), list);
}

#[test]
fn a_whole_document_declares_only_what_it_is_written_in() {
    let policy =
        Policy::new().allow_tags(["meta"]).allow_tag_attributes("meta", ["charset", "name"]);
    let plan = policy.whole_document(true).build().unwrap();
    let clean = plan.sanitize("<meta name=a><meta charset=koi8-r>é").unwrap();
    assert_eq!(
        clean,
        r#"<html><head><meta charset="utf-8"><meta name="a"></head><body>é</body></html>"#
    );
    assert_eq!(plan.sanitize(&clean).unwrap(), clean);
}
