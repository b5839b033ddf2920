//! Parse errors: the same at any chunking, in place, and few and short enough.

#![no_main]

mod context;
mod split;

use libfuzzer_sys::fuzz_target;
use split::split;
use tagstream::check::{Checker, ParseError, Report};
use tagstream::stream::{Error, StreamOptions};

/// The errors, and the limit that ended them if one did.
fn check(options: &StreamOptions, chunks: &[&[u8]]) -> (Vec<ParseError>, Result<(), Error>) {
    let (mut checker, mut errors) = (Checker::with_options(options.clone()), Vec::new());
    let result = chunks.iter().map(Some).chain([None]).try_for_each(|chunk| {
        match chunk {
            Some(chunk) => checker.feed(chunk)?,
            None => checker.close(),
        }
        while let Some(error) = checker.next_error()? {
            errors.push(error);
        }
        Ok(())
    });
    (errors, result)
}

fuzz_target!(|data: &[u8]| {
    let [flags, first, second, input @ ..] = data else { return };
    let max_depth = [10_000, 10_000, 10_000, 8][usize::from(flags >> 6)];
    let options = context::stream(*flags).max_depth(max_depth);
    let (errors, result) = check(&options, &[input]);
    assert_eq!(check(&options, &split(input, [*first, *second])), (errors.clone(), result));
    assert!(match result {
        Err(Error::DepthLimit { limit, .. }) => limit == max_depth,
        other => matches!(other, Ok(()) | Err(Error::NodeBudget { .. })),
    });

    assert!(errors.len() <= 4 + 3 * input.len());
    let html = str::from_utf8(input);
    for error in &errors {
        let message = error.to_string();
        assert!(message.len() <= 1000 && !message.contains(char::is_control), "{message:?}");
        assert_eq!(error.related_span().is_some(), error.related_message().is_some());
        for span in [error.span()].into_iter().chain(error.related_span()) {
            let span = span.start as usize..span.end as usize;
            assert!(input.get(span.clone()).is_some(), "{error:?}");
            assert!(html.ok().is_none_or(|html| html.get(span).is_some()), "{error:?}");
        }
    }
    if let Ok(html) = html {
        let lines = Report::new(html, options).map(|report| report.to_string().lines().count());
        assert_eq!(lines, result.map(|()| errors.len()));
    }
});
