//! Running tree construction for a sink that keeps every node, within a tree's limits.

use super::{Error, Options};
use crate::construct::{Constructor, Settings, Sink, Steerable, tokenizer_options};

impl Options {
    /// Tells `sink` all of `html`.
    #[inline]
    pub(crate) fn construct<S: Sink>(&self, html: &str, sink: S) -> Result<Constructor<S>, Error> {
        let len = check_len(html.len())?;
        let mut parse = Constructor::new(self.settings, sink);
        let limit = max_nodes(&self.settings, len);
        run(&mut parse, &mut tokenizer_options().tokenize(html), |_| limit)?;
        finish(&mut parse, len)?;
        Ok(parse)
    }
}

/// A tree's offsets have 32 bits.
pub(super) fn check_len(len: usize) -> Result<u64, Error> {
    u32::try_from(len).map(u64::from).map_err(|_| Error::InputTooLarge { len: len as u64 })
}

/// The budget for `len` bytes. Its cap leaves room in 32 bits for the token that overruns it.
pub(super) fn max_nodes(settings: &Settings, len: u64) -> u64 {
    settings.max_nodes(len).min(1 << 31)
}

pub(super) fn check_budget(nodes: u64, limit: u64, offset: u64) -> Result<(), Error> {
    if nodes > limit { Err(Error::NodeBudget { offset, limit }) } else { Ok(()) }
}

/// Processes all of `tokens`. `limit` gives the budget after a token that ends at an offset.
#[inline]
pub(super) fn run<'a, S: Sink>(
    parse: &mut Constructor<S>,
    tokens: &mut impl Steerable<'a>,
    limit: impl Fn(u64) -> u64,
) -> Result<(), Error> {
    while let Some(span) = parse.step(tokens) {
        check_budget(parse.nodes(), limit(span.end), span.start)?;
    }
    Ok(())
}

/// Ends an input of `len` bytes.
pub(super) fn finish<S: Sink>(parse: &mut Constructor<S>, len: u64) -> Result<(), Error> {
    parse.finish();
    check_budget(parse.nodes(), max_nodes(parse.settings(), len), len)
}
