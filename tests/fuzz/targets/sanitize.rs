//! The fused sanitizer against its reference, with its output read back.

#![no_main]

mod bounds;
#[allow(dead_code)]
#[path = "../../common/reference.rs"]
mod reference;

use libfuzzer_sys::fuzz_target;

use std::sync::LazyLock;

use tagstream::sanitize::Plan;

static PLANS: LazyLock<[Plan; reference::ALL.len()]> =
    LazyLock::new(|| reference::ALL.map(|rules| rules.plan()));

fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let choice = usize::from(*choice) % PLANS.len();
    let (rules, plan, html) =
        (reference::ALL[choice], &PLANS[choice], String::from_utf8_lossy(input));
    let Some(clean) = rules.check(plan, &html) else {
        return bounds::check_refusal(plan.sanitize(&html).unwrap_err(), &html);
    };
    bounds::check_clean(&clean, &html, rules.options());
    // The default policy promises more.
    if choice == 0 {
        assert_eq!(plan.sanitize(&clean).unwrap(), clean);
    }
});
