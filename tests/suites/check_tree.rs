//! The errors of tree construction against the web-platform-tests suite.

use std::collections::BTreeMap;

use tagstream::check::{Code, Report};
use tagstream::stream::{Namespace, StreamOptions};

use crate::data::Tally;
use crate::tree::{self, Case};

fn codes(case: &Case, scripting: bool) -> Vec<Code> {
    let mut options = StreamOptions::new().scripting(scripting);
    if let Some(context) = &case.context {
        options = match context.split_once(' ') {
            Some(("svg", name)) => options.context(Namespace::Svg, name),
            Some((_, name)) => options.context(Namespace::MathMl, name),
            None => options.context(Namespace::Html, context),
        };
    }
    Report::new(&case.input, options).unwrap().errors().iter().map(|error| error.code()).collect()
}

#[test]
#[ignore = "needs the suites"]
fn a_case_has_errors_if_and_only_if_it_lists_some() {
    let (mut tally, mut unlisted) = (Tally::default(), BTreeMap::new());
    for case in tree::cases() {
        let found = Vec::from_iter(case.scripting.iter().map(|&scripting| codes(&case, scripting)));
        let lacks_doctype =
            case.context.is_none() && !case.input.to_lowercase().contains("<!doctype");
        // A document with no doctype has an error, so the authors of these cases listed none at all.
        if case.errors == 0 && lacks_doctype {
            assert!(found.iter().all(|codes| codes.contains(&Code::MissingDoctype)), "{case:?}");
            *unlisted.entry(case.file).or_insert(0) += 1;
            continue;
        }
        let agrees = found.iter().all(|codes| codes.is_empty() == (case.errors == 0));
        tally.record(agrees, (&case, found));
    }
    println!("left out, since they lack a doctype and list no error: {unlisted:?}");
    assert_eq!(unlisted.values().sum::<usize>(), 135);
    tally.require_all("tree construction errors");
}

/// Most cases lack a doctype, which is enough to pass the test above.
#[test]
#[ignore = "needs the suites"]
fn a_case_has_errors_beyond_its_doctype_if_and_only_if_it_lists_more() {
    let mut tally = Tally::default();
    for case in tree::cases() {
        if case.errors > 0
            && case.context.is_none()
            && !case.input.to_lowercase().contains("<!doctype")
        {
            let found = codes(&case, case.scripting[0]);
            // These list too few: none for a malformed `<?`, or for a `form` left open in a template.
            let has = |part| case.input.contains(part);
            let is_unlisted = found.len() > 1 && (has("<?") || has("<template>") && has("<form"));
            let agrees = (found.len() > 1) == (case.errors > 1) || is_unlisted;
            tally.record(agrees, (&case.file, &case.input, case.errors, found));
        }
    }
    tally.require_all("tree construction errors beyond the doctype");
}
