//! The warning for a tag such as `<script/>` in a page that is read as HTML.

use super::packing::response;
use crate::run;

fn warns(page: &str) -> [bool; 4] {
    let record = serde_json::json!({ "h": page }).to_string();
    [
        run(&["text"], page),
        run(&["markdown"], page),
        run(&["links"], response("", page.as_bytes())),
        run(&["text", "--records=h"], record),
    ]
    .map(|(code, _, stderr)| code == 0 && stderr.contains("/> does not close"))
}

#[test]
fn it_comes_wherever_content_is_lost() {
    let late =
        format!("{}<TEXTAREA name='a/>'\n/><p>Lost</p><textarea></textarea>", "<br/>".repeat(9000));
    for page in ["<script src='a'/><p>Lost</p><script>x()</script><p>kept", "<title/>Lost", &late] {
        assert_eq!(warns(page), [true; 4], "{page:.80}");
    }
}

#[test]
fn it_does_not_come_for_what_only_looks_so() {
    for page in [
        "<script>$('<iframe/>').wrap('<p>')</script>",
        "<!-- <script/> --><p>a",
        "<svg><title/><style/><g>a</g></svg>",
        "<script src='a'/>\n</script><p>a",
        "<p>a<script/>\n",
    ] {
        assert_eq!(warns(page), [false; 4], "{page}");
    }
}
