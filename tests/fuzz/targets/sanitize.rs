//! The fused sanitizer against its reference, with its output read back.

#![no_main]

#[allow(dead_code)]
#[path = "../../common/reference.rs"]
mod reference;

use libfuzzer_sys::fuzz_target;

use std::sync::LazyLock;

use tagstream::sanitize::Plan;

static PLANS: LazyLock<[Plan; reference::ALL.len()]> = LazyLock::new(|| reference::ALL.map(|rules| rules.plan()));

fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let choice = usize::from(*choice) % PLANS.len();
    let clean = reference::ALL[choice].check(&PLANS[choice], &String::from_utf8_lossy(input));
    // The default policy promises more.
    if let (0, Some(clean)) = (choice, clean) {
        assert_eq!(PLANS[0].sanitize(&clean).unwrap(), clean);
    }
});
