//! The main content of a page.

use tagstream::extract::main_content;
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
        let (before, after) = (format!("{other}<article>"), format!("</article>{other}"));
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
    let rest = "![Leaf](leaf.png)\n\n```\nbrew() // hot\n```\n\n| Tea | Date |\n| --- | --- |\n| [Green](/g) | May |\n\n\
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
