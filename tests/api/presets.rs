//! The sanitizer's presets, and its CSS, frames, SVG and MathML.

use tagstream::sanitize::{Edit, Policy, RemoteImages, Removal, UrlContext};
use tagstream::tree::{self, QuirksMode};

use crate::common::{audit, hostile, reference};
use crate::policies::assert_cleans;

/// `post.html` is what cmark-gfm makes of `post.md`.
#[test]
fn cmark_gfm_comes_through_whole() {
    audit::assert_kept_whole(
        &Policy::markdown().prefix_ids("").build().unwrap(),
        include_str!("fixtures/post.html"),
    );
}

/// `formulas.html` is what KaTeX 0.19.1 makes of the first five lines of `formulas.tex`.
#[test]
fn katex_comes_through_whole() {
    for policy in [Policy::text_only(), Policy::markdown().prefix_ids("u-")] {
        let plan = policy.allow_katex().build().unwrap();
        audit::assert_kept_whole(&plan, include_str!("fixtures/formulas.html"));
    }
}

#[test]
fn markdown_keeps_no_more_than_markdown_needs() {
    assert_cleans(
        &Policy::markdown().prefix_ids("u-"),
        "<input type=password value=a><input type=CHECKBOX name=b><div id=c class=modal></div>\
        <a id=config></a><a id=fnref-1 href=#fn-1></a><svg>d</svg>",
        "<input type='CHECKBOX' disabled=''><div></div><a></a><a id='u-fnref-1' href='#u-fn-1'></a>",
    );
}

#[test]
fn email_keeps_its_layout() {
    assert_cleans(
        &Policy::email(),
        "<style>td{color:red}</style><table width=600 cellpadding=0 class=a><td bgcolor=#eee background=cid:1 \
        style='padding: 0 4px; position: absolute'><font face=Arial><a name=b href=#b>x",
        "<table width='600' cellpadding='0'><tbody><tr><td bgcolor='#eee' background='cid:1' \
        style='padding:0 4px'><font face='Arial'><a name='mail-b' href='#mail-b'>x</a></font></td></tr></tbody></table>",
    );
}

#[test]
fn an_authors_id_cannot_shadow_the_pages() {
    assert_cleans(
        &Policy::markdown(),
        "<h2 id=login></h2><a href=#login></a><a href=#></a><a href=#Top></a>",
        "<h2 id='user-content-login'></h2><a href='#user-content-login'></a><a href='#'></a><a href='#Top'></a>",
    );
    assert_cleans(
        &Policy::new().allow_svg(),
        "<a href=#a></a><svg><g id=top fill=url(#top) /><use href=#top />",
        "<a href='#a'></a><svg><g id='user-content-top' fill='url(#user-content-top)'></g>\
        <use href='#user-content-top'></use></svg>",
    );
}

#[test]
fn an_email_loads_only_its_own_parts() {
    let loads = |policy: &Policy, url: &str| {
        let html = format!(
            "<img src='{url}' srcset='{url} 2x'><table background='{url}' style='background:url(\"{url}\")'>"
        );
        policy.build().unwrap().sanitize(&html).unwrap().matches(url).count()
    };
    let (email, open) = (Policy::email(), Policy::email().remote_images(RemoteImages::Keep));
    for url in ["cid:logo", "data:image/png;base64,AAAA", "DATA:IMAGE/GIF,AAAA"] {
        assert_eq!(loads(&email, url), 4, "{url}");
    }
    for url in ["https://t.test/p", "//t.test/p"] {
        assert_eq!([loads(&email, url), loads(&open, url)], [0, 4], "{url}");
    }
    for url in [
        "/logout",
        "logout",
        "?x",
        "#x",
        "https:logout",
        "data:image/svg+xml,x",
        "data:text/html,x",
    ] {
        assert_eq!([loads(&email, url), loads(&open, url)], [0, 0], "{url}");
    }
    assert_eq!(loads(&email.derive().remove_url_schemes(["data"]), "data:image/png,x"), 0);
    assert_cleans(
        &email,
        "<a href=data:image/png,x></a><a href=/x></a>",
        "<a></a><a href='/x'></a>",
    );
    let proxied = Policy::email().remote_images(RemoteImages::Proxy("/p/".into()));
    assert_cleans(
        &proxied,
        "<img src=//t/><img src=/p/..>",
        "<img src='/p/https%3A%2F%2Ft%2F'><img>",
    );

    let parts = UrlContext::new().edit_urls(|url| match url.as_str() {
        "cid:logo" => Edit::Replace("/parts/2".into()),
        _ => Edit::Keep,
    });
    let clean =
        email.build().unwrap().sanitize_with("<img src=cid:logo><img src=/parts/2>", &parts);
    assert_eq!(clean.unwrap(), r#"<img src="/parts/2"><img>"#);
}

#[test]
fn offsets_are_bounded() {
    assert_cleans(
        &Policy::email(),
        "<p style='margin:-2px 0 0 .5in;text-indent:-.25in'></p><p style='margin-top:-200px'></p>\
        <p style='margin:calc(0px - 9in);font-family:\";margin:-9in\";margin-left:inherit'></p>",
        "<p style='margin:-2px 0 0 .5in;text-indent:-.25in'></p><p></p><p style='font-family:&quot;;margin:-9in&quot;'></p>",
    );
    assert_cleans(
        &Policy::new().allow_katex(),
        "<span class='mord fixed' style='position:relative;top:-3em;left:-99em;bottom:500px'></span>\
        <math><mpadded voffset=2pt lspace=-900px>",
        "<span class='mord' style='position:relative;top:-3em'></span><math><mpadded voffset='2pt'></mpadded></math>",
    );
}

#[test]
fn no_offset_moves_a_link() {
    assert_cleans(
        &Policy::email(),
        "<div style='margin-top:-1px;height:0;color:red'><a href=/ style='text-indent:-1px;padding:99px'>\
        <b style='margin:0 auto;margin-left:-1px;padding:9px 40px'>a</b></a></div>\
        <p style='margin-top:-9px'></p><p style='margin-top:-9px'></p><p style='margin-top:-1em'></p>",
        "<div style='color:red'><a href='/'><b style='margin:0 auto;padding:9px 40px'>a</b></a></div>\
        <p style='margin-top:-9px'></p><p></p><p></p>",
    );
    // The adoption agency makes the link only after the block has started.
    assert_cleans(
        &Policy::markdown().allow_katex(),
        "<a href=/><p style='position:relative;top:-1em'></a></p><span class=katex><a href=/></a></span>\
        <math><mpadded voffset=1em><mtext><a href=/>",
        "<a href='/'></a><p><a href='/'></a></p><span><a href='/'></a></span>\
        <math><mpadded><mtext><a href='/'></a></mtext></mpadded></math>",
    );
}

#[test]
fn an_em_is_as_large_as_its_font() {
    let is_kept = |policy: Policy, html: String| {
        let clean = policy.build().unwrap().sanitize(&(html + "</span><a href=/>a</a>")).unwrap();
        clean.contains("margin-left")
    };
    let pull = "<span style='margin-left:-2em'>";
    assert!(is_kept(Policy::email(), format!("<p style='font-size:20px'>{pull}")));
    for large in [
        "<p style='font-size:200px'>",
        "<p style='font:bold 200% serif'>",
        "<p style='font-size:XX-large'>",
        "<p style='font-size:calc(9px * 99)'>",
        "<font size=+4>",
        "<h1>",
        &"<big>".repeat(9),
    ] {
        assert!(!is_kept(Policy::email(), format!("{large}{pull}")), "{large}");
    }
    assert!(!is_kept(Policy::email(), "<span style='margin-left:-2em;font-size:99px'>".into()));
    assert!(!is_kept(
        Policy::email(),
        "<p style='width:99in'><span style='margin-left:-1%'>".into()
    ));

    let katex = || Policy::new().allow_katex();
    assert!(is_kept(katex(), format!("<span class='sizing reset-size6 size3'>{pull}")));
    for large in [
        "<span class='sizing reset-size1 size11'>",
        "<math><mtext mathsize=9em>",
        "<math><mtext scriptlevel=-9>",
    ] {
        assert!(!is_kept(katex(), format!("{large}{pull}")), "{large}");
    }
}

#[test]
fn an_emails_button_keeps_its_size() {
    let button = "<table><tbody><tr><td style='height:44px;line-height:0'><a href='/' \
        style='display:inline-block;padding:20px 40px;border:1px solid rgb(1, 2, 3)'>\
        <img style='height:20px;vertical-align:middle'></a></td></tr></tbody></table>";
    assert_cleans(&Policy::email(), button, button);
}

#[test]
fn an_email_keeps_its_rendering_mode() {
    let plan = Policy::email().whole_document(true).build().unwrap();
    for (doctype, mode) in [
        ("", QuirksMode::Quirks),
        ("<!DOCTYPE HTML PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN'>", QuirksMode::Quirks),
        (
            "<!DOCTYPE html PUBLIC '-//W3C//DTD XHTML 1.0 Transitional//EN' 'x\"<b'>",
            QuirksMode::LimitedQuirks,
        ),
        ("<!DOCTYPE html PUBLIC '-//W3C//DTD XHTML 1.0 Strict//EN'>", QuirksMode::NoQuirks),
    ] {
        let html = format!("{doctype}<body bgcolor=red>");
        let clean = plan.sanitize(&html).unwrap();
        assert_eq!(tree::parse(&clean).unwrap().quirks_mode(), mode);
        assert!(clean.contains("<body bgcolor=\"red\">") && !clean.contains("<b'"), "{clean}");
        assert_eq!(plan.parse(&html).unwrap().to_html(), clean);
        assert_eq!(plan.sanitize(&clean).unwrap(), clean);
    }
}

#[test]
fn a_frameset_document_gets_the_body_that_a_browser_would_imply() {
    for policy in [Policy::email(), Policy::markdown()] {
        let expected = "<html><head><meta charset='utf-8'></head> <body></body></html>";
        assert_cleans(&policy.whole_document(true), "<frameset> <frame>", expected);
    }
}

#[test]
fn css_is_written_afresh() {
    let properties = ["color", "background", "width", "font-family", "position:relative"];
    let plan = Policy::new()
        .allow_attributes(["style"])
        .allow_css_properties(properties)
        .edit_urls(|url| {
            if url.as_str() == "a" { Edit::Replace("b\");top:0;(".into()) } else { Edit::Keep }
        })
        .build()
        .unwrap();
    for (style, expected) in [
        (
            " \\43olor : RED ! IMPORTANT ;;top:0;width:33.333333%",
            "color:RED !important;width:33.333333%",
        ),
        ("width:CALC( (1px + 2%)/**/*3", "width:calc((1px + 2%) *3)"),
        ("font-family:'a\\';top:0', b\\;c", "font-family:\"a';top:0\", b\\;c"),
        ("position:fixed;position:Relative", "position:Relative"),
        ("background:\\75RL( /x ) red", "background:url(\"/x\") red"),
        ("background:url('a')", "background:url(\"b\\\");top:0;(\")"),
        ("background:linear-gradient(red,url(ftp:x));color:#fff", "color:#fff"),
        ("background:url(java\\73 cript:go)", ""),
        ("background:#07c url(ftp:x) top;color:#fff", "background:#07c none top;color:#fff"),
        ("background:none", "background:none"),
        ("background:image-set('//x' 1x)", ""),
        ("background:u/**/rl(//x);background:url('/x' y)", ""),
        ("width:expression(go());color:var(--x);color:;color:{red}", ""),
        ("@import 'x';a{color:red}", ""),
        ("color:red!ie;width:1\\70x", ""),
        (&format!("width:{}", "calc(".repeat(100_000)), ""),
    ] {
        let html = format!("<b style=\"{}\">", tagstream::escape(style));
        let document = plan.parse(&html).unwrap();
        let element = document.root().children().next().unwrap().as_element().unwrap();
        assert_eq!(element.attr("style").unwrap_or_default(), expected);
    }
}

#[test]
fn removing_the_last_property_does_not_stop_the_reading_of_css() {
    let policy = Policy::new().allow_attributes(["style"]).allow_css_properties(["color"]);
    assert_cleans(
        &policy.derive().remove_css_properties(["color"]),
        "<b style=color:red>",
        "<b></b>",
    );
}

#[test]
fn frames_come_from_listed_hosts_only() {
    let policy = Policy::new().allow_frames(["Video.example", "*.bücher.example"]);
    for (src, expected) in [
        (" HTTPS://VIDEO.example:443/a b", "https://video.example/a%20b"),
        ("https://video.example\\@other.example", "https://video.example/@other.example"),
        ("//a.b.bücher.example", "https://a.b.xn--bcher-kva.example/"),
    ] {
        let html = format!(
            "<iframe src='{src}' srcdoc=x sandbox=allow-forms width=1><p>no frames</iframe>"
        );
        assert_cleans(
            &policy,
            &html,
            &format!("<iframe src='{expected}' width='1' sandbox=''></iframe>"),
        );
    }
    for src in [
        "",
        "/video.example",
        "http://video.example",
        "https://video.example:444",
        "https://video.example.other.example",
        "https://video.example@other.example",
        "https://user@video.example",
        "https://other.example\\.video.example",
        "https://a.video.example",
        "https://bücher.example",
        "javascript://video.example/%0Ago()",
    ] {
        assert_cleans(&policy, &format!("<iframe src='{src}'>no frames</iframe>"), "");
    }
    let html = "<iframe></iframe><iframe src=//video.example sandbox=allow-forms></iframe>";
    for loosened in [
        policy.derive().remove_attributes(["sandbox"]),
        policy.derive().allow_tag_attributes("iframe", ["sandbox"]),
    ] {
        assert_cleans(&loosened, html, "<iframe src='https://video.example/' sandbox=''></iframe>");
    }
    assert_cleans(&policy.derive().remove_tags(Removal::Drop, ["iframe"]), html, "");
}

#[test]
fn an_icon_keeps_its_references_within_the_page() {
    assert_cleans(
        &Policy::new().allow_svg().prefix_ids("u-").force_attribute("svg svg", "role", "img"),
        "<svg viewbox='0 0 8 8'><title>Tea</title><lineargradient id=a /><path id=b fill=\"url('#a') red\" />\
        <use xlink:href=#b /><use href=//x#b /><g fill=url(//x#a) mask='\\75rl(//x)' stroke='rgb(1 2 3)' />",
        "<svg viewBox='0 0 8 8' role='img'><title>Tea</title><linearGradient id='u-a'></linearGradient>\
        <path id='u-b' fill='url(#u-a) red'></path><use xlink:href='#u-b'></use><use></use>\
        <g stroke='rgb(1 2 3)'></g></svg>",
    );
}

#[test]
fn nothing_in_svg_runs_loads_or_multiplies() {
    assert_cleans(
        &Policy::new().allow_svg().allow_attributes(["id", "href", "src"]),
        "<svg id=s><a href=//x><g src=x><set attributeName=href to=javascript:go() /></g></a><image href=//x />\
        <style>a</style><script>b</script><foreignObject><p>c</p></foreignObject><pattern><rect/></pattern>\
        <g id=a><g><use href=#b /></g></g><use id=c href=#a />",
        "<svg><g></g><g id='user-content-a'><g></g></g><use href='#user-content-a'></use></svg>",
    );
}

#[test]
fn an_element_stays_only_where_it_would_get_its_namespace_back() {
    let policy =
        Policy::new().allow_svg().allow_mathml().allow_tags(["mglyph", "form"]).comments(true);
    for (html, expected) in [
        ("<path></path><mi></mi><title>a</title>", ""),
        ("<math><a href=/x><mi>a</mi><svg><mi>b", "<math><mi>a</mi></math>"),
        (
            "<math><mtext><b>a</b><mi>b</mi><svg><g>",
            "<math><mtext><b>a</b>b<svg><g></g></svg></mtext></math>",
        ),
        ("<math><mi><x><mglyph>", "<math><mi></mi></math>"),
        ("<math><mi><mglyph><mrow>", "<math><mi></mi></math>"),
        ("<math><annotation-xml encoding=text/html><style><img src=x>", "<math></math>"),
        (
            "<svg><title><b>a</b><svg><g></g></svg><!--</title><img>-->",
            "<svg><title>a</title></svg>",
        ),
        ("<svg></p><style><a id='</style><img src=x>'>", "<svg></svg><p></p><img src='x'>'&gt;"),
        (
            "<form><math><mtext></form><form><mglyph><style></math><img src onerror=go()>",
            "<form><math><mtext></mtext></math></form>",
        ),
    ] {
        assert_cleans(&policy, html, expected);
    }
    let unwrapped = policy.remove_tags(Removal::Unwrap, ["foreignObject"]);
    assert_cleans(&unwrapped, "<svg><foreignObject><p>a</p><math><mi>", "<svg>a</svg>");
}

#[test]
fn hostile_soup_reads_back_as_it_was_meant_and_stays_clean() {
    let mut rng = fastrand::Rng::with_seed(18);
    let mut wanted =
        vec!["<svg", "<use", "<mi", "<iframe", "<input", " style=", "url(&quot;", "url(#"];
    for audit in audit::all() {
        for _ in 0..3000 {
            let clean = audit.check(&hostile::text(&mut rng, 24));
            wanted.retain(|part| !clean.contains(part));
            if !audit.is_document {
                reference::assert_stays_in_its_place(&clean);
            }
        }
    }
    assert!(wanted.is_empty(), "no output has {wanted:?}");
}
