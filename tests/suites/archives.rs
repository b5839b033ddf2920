//! The sample archives, as other tools wrote them.

use std::process::Command;

use crate::data;

/// Each archive, and the address and first line of each of its pages.
const SAMPLES: [(&str, &[(&str, &str)]); 7] = [
    ("common-crawl.warc.gz", &[("/wiki/Escopete", "Escopete - Biquipedia, a enciclopedia libre")]),
    ("example-iana.org-chunked.warc", &[("iana.org/", "Internet Assigned Numbers Authority")]),
    ("example-resource.warc.gz", &[("http://example.com/", "Example Domain")]),
    // Its one capture is a picture.
    ("example-space-in-target-uri.warc.gz", &[]),
    ("example-wget-bad-target-uri.warc.gz", &[("http://example.com/", "Example Domain")]),
    ("example.warc.gz", &[("http://example.com/", "Example Domain")]),
    (
        "wget-charsets.warc.gz",
        &[
            ("/", "Home"),
            ("/a/ru", "Чай"),
            ("/b/jp", "茶"),
            ("/gz", "zipped body"),
            ("/pl", "Zażółć gęślą jaźń"),
        ],
    ),
];

#[test]
#[ignore = "needs the suites"]
fn samples() {
    for (name, expected) in SAMPLES {
        if name.starts_with("wget") && data::lacks(&format!("suites/warc/{name}")) {
            continue;
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_tagstream"));
        let output = command
            .args(["text", "--json"])
            .arg(data::path("suites/warc").join(name))
            .output()
            .unwrap();
        let pages = data::json_lines(&output.stdout);
        assert!(output.status.success() && pages.len() == expected.len(), "{name}: {output:?}");
        for (page, (url, line)) in pages.iter().zip(expected) {
            assert!(page["url"].as_str().unwrap().ends_with(url), "{name}: {page}");
            assert_eq!(page["text"].as_str().unwrap().lines().next(), Some(*line), "{name}");
        }
    }
}
