//! The sanitizer with CSS, SVG, MathML and frames: its output read back, by the manual's lists.

#![no_main]

#[allow(dead_code)]
#[path = "../../common/audit.rs"]
mod audit;
mod bounds;
#[allow(dead_code)]
#[path = "../../common/reference.rs"]
mod reference;

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;

static AUDITS: LazyLock<Vec<audit::Audit>> = LazyLock::new(|| audit::all().into());

fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let (audit, html) =
        (&AUDITS[usize::from(*choice) % AUDITS.len()], String::from_utf8_lossy(input));
    match audit.plan.sanitize(&html) {
        Ok(_) => bounds::check_clean(&audit.check(&html), &html, audit.options()),
        Err(error) => bounds::check_refusal(error, &html),
    }
});
