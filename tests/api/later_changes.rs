//! What the manual says that a stream gives where the standard changes its mind.

use tagstream::stream::{Event, Stream};

/// The events as markup, with the parent's name on each `p` tag.
fn outline(html: &str) -> String {
    let (mut stream, mut out) = (Stream::new(), String::new());
    stream.feed(html).unwrap();
    stream.close();
    while let Some(event) = stream.next_event().unwrap() {
        let (slash, element) = match event {
            Event::StartElement(element) => ("", element),
            Event::EndElement(element) => ("/", element),
            Event::Characters(text) => {
                out += &text.text();
                continue;
            }
            other => panic!("{other}"),
        };
        assert_eq!(element.attrs().count(), 0);
        out += &match element.name() {
            "html" | "head" => continue,
            "p" => format!("<{slash}p in {}>", element.parent().unwrap().name()),
            name => format!("<{slash}{name}>"),
        };
    }
    out
}

#[test]
fn a_stream_has_each_element_as_it_was_inserted() {
    for (html, expected) in [
        ("<p>x<body class=a>", "<body><p in body>x</p in body></body>"),
        ("<b><p>x</b>", "<body><b><p in b>x</p in body></b></body>"),
        ("<table><p>x", "<body><table><p in body>x</p in body></table></body>"),
        ("<p><frameset>", "<body><p in body></p in body></body><frameset></frameset>"),
        (
            "<select><selectedcontent></selectedcontent><option>x",
            "<body><select><selectedcontent></selectedcontent><option>x</option></select></body>",
        ),
        ("<b><i><p>1</b>2</p>3", "<body><b><i><p in i>12</p in i></i></b><i>3</i></body>"),
    ] {
        assert_eq!(outline(html), expected);
    }
}
