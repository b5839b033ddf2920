//! Seeded soup that is rich in SVG, MathML, CSS, frames and URLs.

use fastrand::Rng;

use super::soup;

const ROOTS: &str = "svg svg math math iframe p table";
const NAMES: &str = "svg g use symbol defs path text title desc foreignObject linearGradient mask a switch \
    animate set image style script math mi mo mtext mrow mglyph malignmark annotation annotation-xml \
    semantics maction mtable iframe iframe input input img font table tr td caption col form p div span b \
    nobr h1 li ol code pre section select option button noscript noembed textarea xmp template video ruby \
    rp rt body html head frameset br area";
const OTHER_ATTRIBUTES: &str = "id name class type encoding xmlns color title onload srcdoc sandbox \
    attributeName to headers disabled data-x aria-labelledby is shadowrootmode for";
const URL_ATTRIBUTES: &str = "href src src xlink:href srcset background usemap xml:base";
const CSS_ATTRIBUTES: &str = "fill mask clip-path stroke filter cursor";

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "x", "", "checkbox", "password", "hidden", "text/html", "fn-1", "language-c modal", "cookie", "open",
    "http://www.w3.org/1999/xhtml", "allow-top-navigation", "</title><img src=x onerror=go()>",
    "</style></mtext></iframe><script>go()</script>", "--><img src=x onerror=go()>",
];
#[rustfmt::skip]
const URLS: &[&str] = &[
    "#x", "#", " #x", "a.png", "/a", "cid:1", "https://video.example/1", "https://video.example/1",
    "//video.example", "https://a.cdn.example/", "http://video.example", "https://video.example:8443",
    "https://other.example/", "https://video.example", "@other.example", ".other.example", "\\@other.example",
    "https:other.example", "\\\\other.example", "/\t/other.example", "javascript:go()", "java\nscript:go()",
    "\x01JavaScript:go()", "data:image/svg+xml,x#x", " 1x, ", ",", " (", "/proxy?url=", "é", "&quot;)",
];
#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    "color", "COLOR", "\\63olor", "background", "background", "background-image", "list-style", "height",
    "font-family", "position", "position", "top", "behavior", "--x", "cursor", "@import", "a{b",
];
#[rustfmt::skip]
const CSS: &[&str] = &[
    "red", "relative", "fixed", "#fff", "1px", "-1.5e3%", "1\\65 3", "rgb(1,2,3)", "calc((1px + 2%)*3)", " ", " ",
    "url(", "URL(", "\\75rl(", "u/**/rl(", "image-set(", "var(--x)", "expression(go())", "linear-gradient(", "(",
    ")", "'", "&quot;", "\\", "\\\n", "\n", "/*", "*/", "/", "*", "{", "}", "[", ";", ":", "!important", "!",
    "\\;position:fixed", "'a\\';position:fixed;b:\\''", "<!--", "</style>", "\0", "\\1 ",
];
#[rustfmt::skip]
const TEXT: &[&str] = &[
    "x", "word ", "\n", "\0", "&lt;img src=x onerror=go()&gt;", "<![CDATA[<img src=x onerror=go()>]]>",
    "<!--</title><img src=x onerror=go()>-->", "<!--", "</p>", "</br>", "<?x ?>",
];

fn pick<'a>(rng: &mut Rng, from: &[&'a str]) -> &'a str {
    from[rng.usize(..from.len())]
}

fn word(rng: &mut Rng, words: &'static str) -> &'static str {
    pick(rng, &words.split(' ').collect::<Vec<_>>())
}

fn url(rng: &mut Rng) -> String {
    (0..rng.usize(..4).max(1)).map(|_| pick(rng, URLS)).collect()
}

fn css_value(rng: &mut Rng) -> String {
    let part = |rng: &mut Rng| match rng.u8(..8) {
        0 => format!("url({})", url(rng)),
        1 => format!("{}'{}')", pick(rng, &["url(", "\\55RL( ", "image-set(", "src("]), url(rng)),
        2..5 => pick(rng, &CSS[..10]).to_owned(),
        _ => pick(rng, CSS).to_owned(),
    };
    (0..rng.usize(..4).max(1)).map(|_| part(rng)).collect()
}

fn attribute(rng: &mut Rng, tag: &str) -> String {
    let declaration = |rng: &mut Rng| format!("{}:{};", pick(rng, PROPERTIES), css_value(rng));
    let (name, value) = match rng.u8(..8) {
        0..4 if tag == "iframe" => ("src", url(rng)),
        0..4 if tag == "input" => ("type", pick(rng, &VALUES[..5]).to_owned()),
        0..2 => (word(rng, URL_ATTRIBUTES), url(rng)),
        2..4 => ("style", (0..rng.usize(1..4)).map(|_| declaration(rng)).collect()),
        4 => (word(rng, CSS_ATTRIBUTES), css_value(rng)),
        _ => (word(rng, OTHER_ATTRIBUTES), pick(rng, VALUES).to_owned()),
    };
    format!(" {name}=\"{value}\"")
}

/// Up to `pieces` tags and texts, now and then near the depth at which a parser starts to flatten.
pub fn text(rng: &mut Rng, pieces: usize) -> String {
    let mut names: Vec<_> = (0..6).map(|_| word(rng, NAMES)).collect();
    names.extend([word(rng, ROOTS), word(rng, ROOTS)]);
    let mut out = match rng.u16(..200) {
        0 => format!("<{}>", word(rng, "div span x-y")).repeat(rng.usize(504..513)),
        1..80 => word(rng, "<svg> <math> <math><mtext> <svg><title> <svg><g>").to_owned(),
        _ => String::new(),
    };
    for _ in 0..rng.usize(1..=pieces) {
        let name = pick(rng, &names);
        match rng.u8(..20) {
            0..11 => {
                out.extend(["<", name]);
                out.extend((0..rng.usize(..3)).map(|_| attribute(rng, name)).collect::<Vec<_>>());
                out += pick(rng, &[">", ">", ">", ">", "/>"]);
                // Raw text would swallow the rest.
                if "iframe noembed script style textarea xmp".contains(name) && rng.bool() {
                    out.extend([pick(rng, TEXT), "</", name, ">"]);
                }
            }
            11..15 => out.extend(["</", name, ">"]),
            15 => out += &soup::text(rng, 3),
            _ => out += pick(rng, TEXT),
        }
    }
    out
}
