//! The main content of a page.

use tagstream::extract::{Part, main_content};
use tagstream::tree;

use crate::common::soup;

const PROSE: [&str; 3] = [
    "Green tea is steamed or fired soon after it is picked, which keeps its leaves from turning brown.",
    "Black tea is rolled first and then left in warm, damp air for some hours before it is dried.",
    "Oolong lies between the two, and its makers judge the right moment to stop by its scent alone.",
];

fn paragraphs() -> String {
    PROSE.map(|text| format!("<p>{text}</p>")).concat()
}

fn text(html: &str) -> String {
    main_content(&tree::parse(html).unwrap()).visible_text()
}

fn markdown(html: &str) -> String {
    main_content(&tree::parse(html).unwrap()).to_markdown()
}

#[test]
fn what_surrounds_an_article_is_left_out() {
    let long = "We and our partners would like to tell you at some length about something else.";
    for other in [
        "<nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>".to_owned(),
        "<div><a href=/>Home</a> | <a href=/shop>Shop</a> | <a href=/us>About us</a></div>".into(),
        "<div class=shareBar><a href=/m><img src=mail.png>Mail this</a></div>".into(),
        "<noscript>This site needs scripts.<img src=/pixel></noscript>".into(),
        format!("<div id=cookie-consent><p>{long}</div>"),
        format!("<aside><p>{long}</aside>"),
        format!("<div role=dialog><p>{long}</div>"),
        format!("<div class=relatedposts><h3><a href=/more>More</a></h3><p>{long}</div>"),
        format!("<footer><p>{long}</footer>"),
        format!(
            "<section id=comments><h2>Comments</h2>{}</section>",
            format!("<p>{long}").repeat(9)
        ),
    ] {
        let (before, after) = (format!("<body>{other}<article>"), format!("</article>{other}"));
        assert_eq!(
            markdown(&[before, paragraphs(), after].concat()),
            PROSE.join("\n\n"),
            "{other}"
        );
    }
}

#[test]
fn code_tables_formulas_and_pictures_in_the_content_stay() {
    let html = format!(
        "<header><img src=logo.png></header><main><h1>Tea</h1>{}\
         <figure class=wp-caption><img src=leaf.png alt=Leaf><figcaption>Photo: us</figcaption></figure>\
         <div class=code-toolbar><pre><code>brew() <span class=comment>// hot</span></code></pre></div>\
         <table><tr><th>Tea<th>Date<tr><td><a href=/g>Green</a><td class=date>May</table>\
         <math display=block><mi>x</mi></math><h2 id=related-work>Related work</h2>\
         <p>It was on <time>Monday</time> that <span class=author>the buyer</span> came.<ol><li>Boil<li>Pour</ol></main>",
        paragraphs()
    );
    let rest = "![Leaf](leaf.png)\n\nPhoto: us\n\n```\nbrew() // hot\n```\n\n| Tea | Date |\n| --- | --- |\n| [Green](/g) | May |\n\n\
        x\n\n## Related work\n\nIt was on Monday that the buyer came.\n\n1. Boil\n2. Pour";
    assert_eq!(markdown(&html), format!("# Tea\n\n{}\n\n{rest}", PROSE.join("\n\n")));
}

#[test]
fn a_forum_keeps_its_posts_and_a_listing_its_items() {
    let posts = PROSE.map(|text| format!("<div class=comment><p>{text}</div>")).concat();
    assert_eq!(
        text(&format!("<nav>Forums</nav><h1>Which tea?</h1>{posts}")),
        format!("Which tea?\n{}", PROSE.join("\n"))
    );

    let names = Vec::from_iter((1..20).map(|number| format!("Cast iron teapot, size {number}")));
    let item = |name: &String| format!("<li><img src=pot.png><h3><a href=/pot>{name}</a></h3>");
    let items = String::from_iter(names.iter().map(item));
    assert_eq!(
        text(&format!("<nav><a href=/>Home</a></nav><ul>{items}</ul><footer>Us</footer>")),
        names.join("\n")
    );
}

#[test]
fn a_language_needs_no_spaces() {
    let prose = [
        "绿茶在采摘后不久就要杀青，这样叶子才不会变成褐色。",
        "ชาดำจะถูกนวดก่อนแล้วจึงทิ้งไว้ในอากาศอุ่นและชื้นเป็นเวลาหลายชั่วโมง",
    ];
    let menu = "<ul><li><a href=/>首页</a><li><a href=/n>新闻</a><li><a href=/s>体育</a></ul>";
    let html = format!("<div>{menu}</div><div><p>{}<p>{}</div>", prose[0], prose[1]);
    assert_eq!(text(&html), prose.join("\n"));
}

#[test]
fn a_class_on_what_wraps_the_page_says_nothing() {
    for wrapper in ["<div class='sidebar menu-open'>", "<form>", "<nav>", "<noscript>"] {
        assert_eq!(
            text(&format!("<body>{wrapper}{}", paragraphs())),
            PROSE.join("\n"),
            "{wrapper}"
        );
    }
}

#[test]
fn its_html_is_a_fragment_with_nothing_unseen() {
    let html = format!(
        "<title>Tea</title><nav>Home</nav><div id=a>{}<script>x()</script><p hidden>No</p><!--x--></div>",
        paragraphs()
    );
    let document = tree::parse(&html).unwrap();
    assert_eq!(main_content(&document).to_html(), format!("<div id=\"a\">{}</div>", paragraphs()));
    assert_eq!(main_content(&tree::parse("<title>A</title>Tea").unwrap()).to_html(), "Tea");
}

#[test]
fn it_is_empty_only_if_the_page_is() {
    let pages =
        ["<nav>Home</nav>", "<button>Go</button>", "<p>&nbsp;", "<footer>a</footer><nav>b</nav>"];
    let mut rng = fastrand::Rng::with_seed(27);
    for html in
        pages.map(String::from).into_iter().chain((0..3000).map(|_| soup::text(&mut rng, 30)))
    {
        let document = tree::parse(&html).unwrap();
        let (whole, main) =
            (document.root().visible_text(), main_content(&document).visible_text());
        assert_eq!(main.trim().is_empty(), whole.trim().is_empty(), "{html}");
    }
}

#[test]
fn what_a_server_has_streamed_is_content() {
    for attributes in [r#"hidden id="S:0""#, "id=S:0 hidden", "HIDDEN=hidden class=late id=S:0"] {
        let html = format!(
            "<nav>Home</nav><main>Loading</main><div {attributes}>{}</div><div hidden id=menu><p>Secret</div>",
            paragraphs()
        );
        assert!(text(&html).ends_with(&PROSE.join("\n")), "{}", text(&html));
        let markup = main_content(&tree::parse(&html).unwrap()).to_html();
        assert!(markup.contains(PROSE[0]) && !markup.contains("hidden"), "{markup}");
    }
}

#[test]
fn an_article_in_several_parts_keeps_its_last() {
    let part = |inside: &str| format!("<section><div class=part>{inside}</div></section>");
    let html = format!(
        "<article>{}{}</article>",
        part(&paragraphs()),
        part("<p><a href=/>Write</a> to us!")
    );
    assert_eq!(text(&html), format!("{}\nWrite to us!", PROSE.join("\n")));
}

/// The Markdown of an article that has `inside` between its first two paragraphs, without the article's own text.
fn amid(inside: &str) -> String {
    let [first, second, third] = PROSE;
    let all = markdown(&format!(
        "<title>Tea</title><nav><a href=/>Home</a></nav>\
         <article><h1>Tea</h1><p>{first}</p>{inside}<p>{second}<p>{third}</article><footer>Us</footer>"
    ));
    let rest = all.strip_prefix(&format!("# Tea\n\n{first}"));
    let rest = rest.and_then(|rest| rest.strip_suffix(&format!("{second}\n\n{third}")));
    rest.unwrap_or_else(|| panic!("{all}")).trim().to_owned()
}

#[test]
fn a_word_in_a_class_removes_nothing_from_within() {
    let step = "Cream the butter with the sugar until it is pale.";
    for word in ["cookie-recipe-step", "withStickyNavbar_x1", "social", "related", "menu"] {
        assert_eq!(amid(&format!("<h2 class={word}>Biscuits</h2>")), "## Biscuits", "{word}");
        assert_eq!(amid(&format!("<p class={word}>{step}</p>")), step, "{word}");
        assert_eq!(amid(&format!("<p class={word}>Bake.</p>")), "Bake.", "{word}");
        assert_eq!(
            amid(&format!("<ol><li class={word}>Mix<li class={word}>Bake</ol>")),
            "1. Mix\n2. Bake",
            "{word}"
        );
    }
    assert_eq!(amid(&format!("<aside><p>{step}</aside>")), step);
    assert_eq!(amid("<div class=member-signature>int pour(int cups)</div>"), "int pour(int cups)");
}

#[test]
fn an_article_may_end_in_a_table_a_list_or_code() {
    let rows = "<tr><td>Sencha<td>3".repeat(40);
    let table = format!("<table><caption>Prices</caption><tr><th>Tea<th>Price{rows}</table>");
    for last in [&*table, "<ul><li>Matcha<li>Sencha</ul>", "<pre>brew(Sencha)</pre>"] {
        let html = format!("<nav>Home</nav><article><h1>Tea</h1>{}{last}</article>", paragraphs());
        assert!(text(&html).contains("Sencha"), "{last}");
    }
}

#[test]
fn what_a_writer_repeats_stays() {
    let warning =
        "<h2>Kettle</h2><div><p>Warning<p>Steam from the spout can scald your hand.</div>";
    let once = "## Kettle\n\nWarning\n\nSteam from the spout can scald your hand.";
    assert_eq!(amid(&warning.repeat(3)), [once; 3].join("\n\n"));
}

#[test]
fn what_is_marked_as_something_else_goes_from_within() {
    for other in [
        "<div class=ad><span>Advertisement</span></div>",
        "<div class=share><a href=/m><img src=mail.png></a><a href=/p>Print</a></div>",
        "<aside class=related><h3>More</h3><ul><li><a href=/a>All about coffee</a><li><a href=/b>Cocoa</a></ul></aside>",
    ] {
        assert_eq!(amid(other), "", "{other}");
    }
}

#[test]
fn a_caption_goes_with_its_picture_code_or_table() {
    for (figure, wanted) in [
        ("<img src=a.png>", "![](a.png)"),
        ("<pre>brew()</pre>", "```\nbrew()\n```"),
        ("<table><tr><th>Cups<tr><td>2</table>", "| Cups |\n| --- |\n| 2 |"),
    ] {
        let html = format!("<figure>{figure}<figcaption>Photo: us</figcaption></figure>");
        assert_eq!(amid(&html), format!("{wanted}\n\nPhoto: us"));
    }
    let html = "<aside class=promo><figure><img src=a.png><figcaption>Our new pot</figcaption></figure></aside>";
    assert_eq!(amid(html), "");
}

#[test]
fn a_footnote_stays_if_its_mark_does() {
    for notes in [
        "<aside><aside id=n1><span>[1]</span><p>Russets.</aside></aside>",
        "<footer><ol><li id=n1>Russets.</ol></footer>",
        "<div><h5><a name=n1 href=#r1>(1)</a></h5><p><a href=/r>Russets.</a></div>",
    ] {
        let page = |mark| {
            format!("<article>{}{mark}</article>{notes}", paragraphs().trim_end_matches("</p>"))
        };
        assert!(text(&page("<a href=#n1>1</a>")).ends_with("Russets."), "{notes}");
    }
    let html = format!(
        "<nav><a href=#n1>1</a></nav><article>{}</article><footer><p id=n1>Us</footer>",
        paragraphs()
    );
    assert_eq!(text(&html), PROSE.join("\n"));
}

#[test]
fn tools_in_a_heading_or_beside_code_are_left_out() {
    assert_eq!(amid("<h2>Sorten<span>[<a href=/e>Bearbeiten</a>]</span></h2>"), "## Sorten");
    assert_eq!(amid("<h2>Kinds <a href=#n>[1]</a></h2>"), "## Kinds [[1]](#n)");
    assert_eq!(amid("<pre>brew()<button>Copy</button></pre>"), "```\nbrew()\n```");
    assert_eq!(amid("<p>Press <button>Boil</button> and wait."), "Press Boil and wait.");
}

#[test]
fn a_manual_keeps_its_lists_of_links_and_loses_its_navigation() {
    let html = "<title>Teas</title><div class=navheader><table><tr><th>Teas<tr>\
        <td><a href=a.html>Prev</a><td><a href=c.html>Next</a></table></div>\
        <div><h2>Teas</h2><p>Contents<dl><dt><a href=green.html>Green</a><dt><a href=black.html>Black</a></dl></div>";
    assert_eq!(text(html), "Teas\nContents\nGreen\nBlack");

    let html = format!(
        "<link rel=next href=c.html><h1>Teas</h1>{}<h2>Sources</h2>\
         <ul><li><a id=toc-Login href=https://example.org/a>Login</a><li><a href=https://example.org/b>Tea</a></ul>",
        paragraphs()
    );
    assert!(text(&html).ends_with("Sources\nLogin\nTea"));

    let html = "<h1>Teas</h1><p>Green tea is steamed soon after it is picked, and so it keeps its colour.\
        <ul><li><a href=green.html#t:Green>Green</a><li><a href=black.html#t:Black>Black</a></ul>";
    assert!(text(html).ends_with("colour.\nGreen\nBlack"));
}

#[test]
fn every_tab_is_shown() {
    for hidden in ["role=tabpanel hidden", "class='tab-pane fade' style='display:none'"] {
        let tabs =
            format!("<div role=tabpanel><pre>apt</pre></div><div {hidden}><pre>brew</pre></div>");
        assert_eq!(amid(&tabs), "```\napt\n```\n\n```\nbrew\n```");
        let markup = main_content(&tree::parse(&(paragraphs() + &tabs)).unwrap()).to_html();
        assert!(
            markup.contains("brew") && !markup.contains("hidden") && !markup.contains("none"),
            "{markup}"
        );
    }
}

#[test]
fn an_article_that_waits_for_scripts_is_shown() {
    let article = format!("<h1>Tea</h1>{0}<p hidden>Secret</p>{0}", paragraphs());
    for hidden in ["hidden", "style='display:none'", "style='visibility:hidden'"] {
        for html in [
            format!("<p>Loading…</p><div {hidden}>{article}</div>"),
            format!("<body {hidden}>{article}"),
        ] {
            let document = tree::parse(&html).unwrap();
            let main = main_content(&document);
            assert_eq!(main.visible_text(), format!("Tea\n{0}\n{0}", PROSE.join("\n")), "{html}");
            assert!(main.to_html().contains(PROSE[0]) && !main.to_html().contains(hidden));
        }
    }
    let short = "<h1>Closed</h1><p>The shop is shut on Monday, and opens again on Tuesday at nine.";
    assert!(
        !text(&format!("{short}<div hidden>{}</div>", paragraphs().repeat(3))).contains("Oolong")
    );
}

#[test]
fn it_starts_with_the_headline() {
    for top in [
        "<header><p>Drinks</p><h1>Kinds of tea</h1><p class=byline>By Ann</p></header>",
        "<div><img src=logo.png><h1><a href=/>The shop</a></h1></div><div><h2>Kinds of tea</h2></div>",
        "<table><tr><td><b>Kinds of tea</b></table>",
    ] {
        let html =
            format!("<title>Kinds of tea | The shop</title>{top}<div>{}</div>", paragraphs());
        let document = tree::parse(&html).unwrap();
        let main = main_content(&document);
        assert!(
            main.to_markdown().trim_start_matches(['#', '*', ' ']).starts_with("Kinds of tea"),
            "{top}"
        );
        assert!(
            tree::parse(&main.to_html()).unwrap().root().text().starts_with("Kinds of tea"),
            "{top}"
        );
    }
}

#[test]
fn a_short_article_outweighs_a_long_notice() {
    let story = "The shop has been sold to its staff, who will keep the name.";
    let article = format!("<div><h1>Shop is sold</h1><p>{story}</div>");
    let notice = format!("<div class=cookie-notice>{}</div>", paragraphs());
    for html in [format!("{notice}{article}"), format!("{article}{notice}")] {
        assert_eq!(text(&html), format!("Shop is sold\n{story}"));
    }
}

#[test]
fn confidence_tells_a_shell_from_a_page() {
    let confidence = |html: &str| main_content(&tree::parse(html).unwrap()).confidence().unwrap();
    for shell in [
        "",
        "<div id=app>Loading…</div>",
        "<body><noscript>You need to enable JavaScript to run this app, or to use a browser that supports it.</noscript>",
        "<nav><a href=/>Home</a></nav><div id=root></div><footer>© The tea shop, where all rights are reserved.</footer>",
        "<h1>Sign in</h1><form><label>Name</label><input><button>Go</button></form>",
        "<h1>Not found</h1><p>There is no such page.",
    ] {
        assert!((0.0..0.3).contains(&confidence(shell)), "{shell}");
    }
    assert!((0.7..=1.0).contains(&confidence(&format!("<h1>Tea</h1>{}", paragraphs()))));
    assert_eq!(Part::of(&tree::parse("Tea").unwrap()).confidence(), None);
}
