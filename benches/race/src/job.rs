//! A row of the race: two sides that do the same work.

use std::hint::black_box;

/// Does the job on one page. If the flag is set, it must return a count of its work; otherwise it
/// may skip counting. The page is never freed, so a side can keep what borrows it.
pub type Side = Box<dyn Fn(&'static str, bool) -> usize>;

/// The table that a row is printed in.
#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    Peers,
    /// Both sides are tagstream's.
    Ourselves,
    /// Each side reads made-up markup of its own.
    AwkwardMarkup,
    NarrowerPaths,
}

pub struct Job {
    pub name: String,
    pub beside: &'static str,
    pub sides: [Side; 2],
    pub table: Table,
    /// The least ratio that we accept on real pages.
    pub bar: Option<f64>,
    /// How far the two counts may differ, as a share. Peers know less of HTML, or an older standard.
    pub tolerance: f64,
    /// Whether the peer can read a page at all. Other pages are left out on both sides.
    pub can_read: fn(&str) -> bool,
    /// Whether it also runs on the sets that are made from the real pages.
    pub reads_made_sets: bool,
    /// The page that each side reads in place of any set.
    pub own_pages: Option<[String; 2]>,
}

impl Job {
    /// A race against a peer, with no bar, in which the counts may differ by 2%.
    pub fn new(
        name: &str,
        beside: &'static str,
        ours: impl Fn(&'static str, bool) -> usize + 'static,
        theirs: impl Fn(&'static str, bool) -> usize + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            beside,
            sides: [Box::new(ours), Box::new(theirs)],
            table: Table::Peers,
            bar: None,
            tolerance: 0.02,
            can_read: |_| true,
            reads_made_sets: false,
            own_pages: None,
        }
    }

    pub fn bar(self, bar: f64) -> Self {
        Self { bar: Some(bar), ..self }
    }

    pub fn within(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    pub fn in_table(self, table: Table) -> Self {
        Self { table, ..self }
    }

    pub fn also_on_made_sets(self) -> Self {
        Self { reads_made_sets: true, ..self }
    }

    pub fn title(&self) -> String {
        format!("{}, beside {}", self.name, self.beside)
    }
}

/// How often `pattern` is in a job's `output`, if a count is wanted.
pub fn occurrences(output: &str, pattern: &str, count: bool) -> usize {
    if count { output.matches(pattern).count() } else { black_box(output).len() }
}
