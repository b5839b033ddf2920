//! What a crawl counts, and says at its end.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::output::Remarks;

#[derive(Default)]
pub struct Tally {
    pages: Count,
    unmatched: Count,
    pub archives: Count,
    /// The pages that came from archives, and those of them that are not whole.
    pub captures: Count,
    pub truncated: Count,
    pub passed_over: Count,
}

#[derive(Default)]
pub struct Count(AtomicU64);

impl Count {
    pub fn add(&self, is_one_more: bool) {
        self.0.fetch_add(is_one_more.into(), Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl Tally {
    pub fn add_page(&self, remarks: &Remarks) {
        self.pages.add(true);
        self.unmatched.add(remarks.is_unmatched);
    }

    pub fn summary(&self) -> impl Iterator<Item = String> {
        let archives = (self.archives.get() > 0).then(|| {
            let pages = counted(self.captures.get(), "page");
            let others = counted(self.passed_over.get(), "other record");
            let cut = self.truncated.get();
            let cut = if cut > 0 { format!(" ({cut} cut short)") } else { String::new() };
            format!("read {pages} from WARC{cut}, and passed over {others}")
        });
        let (none, pages) = (self.unmatched.get(), counted(self.pages.get(), "page"));
        let unmatched =
            (none > 0).then(|| format!("warning: --select matched nothing in {none} of {pages}"));
        archives.into_iter().chain(unmatched)
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
