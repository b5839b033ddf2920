//! The streaming rewriter on the reported jobs and on real pages.

use tagstream::rewrite::Node;
use tagstream::select::Selector;
use tagstream::{encoding, tree};

use crate::common::{rewriting, soup};
use crate::data;

#[test]
#[ignore = "needs the suites"]
fn reported_jobs() {
    if data::lacks("suites/reports") {
        return;
    }
    for case in data::jobs("rewrite") {
        let (input, expect) = (case["input"].as_str().unwrap(), &case["expect"]);
        let selector = Selector::parse(expect["selector"].as_str().unwrap()).unwrap();
        let argument = |index: usize| expect["arguments"][index].as_str().unwrap();
        let edit = |node: Node<'_>| {
            let Node::Element(mut element) = node else { return };
            match expect["action"].as_str().unwrap() {
                "remove" => element.remove(),
                "prepend" => element.prepend_html(argument(0)),
                "set-text" => element.set_text(argument(0)),
                "set-attr" => element.set_attr(argument(0), argument(1)),
                "remove-attr" => element.remove_attr(argument(0)),
                other => panic!("no such action: {other}"),
            }
        };
        let dump = |html: &[u8]| tree::parse_bytes(html).unwrap().root().dump().to_string();
        for size in [input.len(), 1] {
            let chunks = input.as_bytes().chunks(size);
            let out =
                rewriting::streamed(&selector, &encoding::Options::new(), chunks, edit).unwrap();
            assert_eq!(
                dump(&out),
                dump(expect["output"].as_str().unwrap().as_bytes()),
                "{}",
                case["id"]
            );
        }
    }
}

#[test]
#[ignore = "needs the suites"]
fn with_no_edit_every_page_stays_as_it_is() {
    let (mut rng, selector) =
        (fastrand::Rng::with_seed(15), Selector::parse("head, li, a").unwrap());
    let legacy = [encoding_rs::WINDOWS_1251, encoding_rs::SHIFT_JIS, encoding_rs::GB18030];
    let pages = [data::files("pages", "html"), data::files("old-pages", "html")].concat();
    for (index, (_, page)) in pages.iter().enumerate() {
        rewriting::check_no_edit(
            &selector,
            &encoding::Options::new(),
            &soup::split(&mut rng, page),
        );
        let (encoding, text) = (legacy[index % 3], encoding::decode(page));
        let options = encoding::Options::new().transport(encoding.name());
        rewriting::check_no_edit(
            &selector,
            &options,
            &soup::split(&mut rng, &encoding.encode(text.text()).0),
        );
    }
    println!("pages unchanged, as they are and in a legacy encoding: {}", pages.len());
}
