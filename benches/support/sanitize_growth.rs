//! The sanitizer's own shapes and stages for the growth benchmark.

use tagstream::sanitize::{Policy, RemoteImages, Removal};

use crate::Written;

/// Shapes whose output could outgrow their input, or that need many spaces put in.
pub const SHAPES: &[&str] = &[
    "<select>{<selectedcontent></selectedcontent>}<option><x></x {aaaaaaaaaaaaaaaaaaaa}>",
    "<p><b title='&amp;{\"\"}'>{<p>x}",
    "<p><b title='&amp;{\"\"}'><p>x<p>x<p>x<p>x<p>x<p>x<p>x<p>x<p>x<p>x<p>x<p>x",
    "{&amp;}{<main></main><b></b>}",
    "{<main>x}",
];

/// Shapes for CSS, URLs, ids and foreign elements.
pub const RICH_SHAPES: &[&str] = &[
    "<p style='{color:red;}'>",
    "<p style='width:{calc(}'>",
    "<p style='{top:(;}'>",
    "<p style='background:{url(a) }'>",
    "<img srcset='{a, }'>",
    "<table><td headers='{a }'>",
    "{<iframe src=//video.example></iframe>}",
    "<svg>{<g id=#i><use href=#a />}",
    "{<math><mi>}",
];

pub fn by_default(html: &str) -> Written {
    clean(&Policy::new(), html)
}

pub fn escaping(html: &str) -> Written {
    let policy = Policy::new().other_tags(Removal::Escape);
    clean(&policy.remove_tags(Removal::Escape, ["selectedcontent"]), html)
}

pub fn rich(html: &str) -> Written {
    let policy = Policy::email()
        .allow_katex()
        .allow_frames(["video.example"])
        .base_url("https://example.com/")
        .remote_images(RemoteImages::Proxy("/proxy?url=".into()));
    clean(&policy, html)
}

fn clean(policy: &Policy, html: &str) -> Written {
    Ok(policy.build()?.sanitize(html)?.len())
}
