//! `tagstream rewrite`.

use std::process::ExitCode;

use tagstream::rewrite::{Element, Rewriter};
use tagstream::select::Selector;

use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Context, NodeBudget, OutDir, Pages, StreamLimits};

// The edits to one element are made in the order of these fields.
#[derive(clap::Args)]
pub struct Rewrite {
    /// Set an attribute of each match
    #[arg(long, num_args = 3, value_names = ["SEL", "NAME", "VALUE"], allow_hyphen_values = true)]
    set_attr: Vec<String>,
    /// Remove an attribute of each match
    #[arg(long, num_args = 2, value_names = ["SEL", "NAME"])]
    remove_attr: Vec<String>,
    /// Make this text the whole content of each match
    #[arg(long, num_args = 2, value_names = ["SEL", "TEXT"], allow_hyphen_values = true)]
    set_text: Vec<String>,
    /// Insert markup just before each match
    #[arg(long, num_args = 2, value_names = ["SEL", "HTML"], allow_hyphen_values = true)]
    before: Vec<String>,
    /// Insert markup at the start of each match's content
    #[arg(long, num_args = 2, value_names = ["SEL", "HTML"], allow_hyphen_values = true)]
    prepend: Vec<String>,
    /// Insert markup at the end of each match's content
    #[arg(long, num_args = 2, value_names = ["SEL", "HTML"], allow_hyphen_values = true)]
    append: Vec<String>,
    /// Insert markup just after each match
    #[arg(long, num_args = 2, value_names = ["SEL", "HTML"], allow_hyphen_values = true)]
    after: Vec<String>,
    /// Wrap each match's content in markup; with `<div><p></p></div>`, into the `p`
    #[arg(long, num_args = 2, value_names = ["SEL", "HTML"], allow_hyphen_values = true)]
    wrap_inner: Vec<String>,
    /// Wrap each match in markup; with `<div><p></p></div>`, into the `p`
    #[arg(long, num_args = 2, value_names = ["SEL", "HTML"], allow_hyphen_values = true)]
    wrap: Vec<String>,
    /// Remove each match's tags, and keep its content
    #[arg(long, value_name = "SEL")]
    unwrap: Vec<String>,
    /// Put markup in each match's place
    #[arg(long, num_args = 2, value_names = ["SEL", "HTML"], allow_hyphen_values = true)]
    replace: Vec<String>,
    /// Remove each match with its content
    #[arg(long, value_name = "SEL")]
    remove: Vec<String>,
    /// Replace each file that has a match, and print nothing
    #[arg(long, conflicts_with = "out-dir")]
    in_place: bool,
    #[command(flatten)]
    context: Context,
    #[command(flatten)]
    limits: StreamLimits,
    #[command(flatten)]
    nodes: NodeBudget,
    #[command(flatten)]
    out_dir: OutDir,
    #[command(flatten)]
    pages: Pages,
}

/// Makes an edit, given the values that follow its selector.
type Edit = fn(&mut Element<'_>, &[String]);

impl Rewrite {
    pub fn run(&self) -> Result<ExitCode> {
        let edits: Vec<_> = self.edits().collect();
        let parse = |(_, values): &(_, &[String])| Selector::parse(&values[0]);
        let selectors = edits.iter().map(parse).collect::<std::result::Result<Vec<_>, _>>()?;
        // These are mistakes in the flags, and no one page's.
        Rewriter::new(&selectors)?;
        for values in self.set_attr.chunks(3) {
            let mut probe = tagstream::tree::parse("")?;
            probe.edit(&"html".parse()?, |html| html.set_attr(&values[1], ""))?;
        }
        let options = self.context.stream(&self.limits, &self.nodes);
        let crawl = Crawl::of_pages(&self.pages)?.out_dir(&self.out_dir).in_place(self.in_place);
        crawl.run(|page, out| {
            let (options, mut is_unchanged) = (options.clone().xhtml(page.is_xhtml), true);
            let mut rewriter = Rewriter::with_options(&selectors, options, page.encoding.clone())?;
            rewriter.pipe(&mut *page, &mut *out, |element| {
                is_unchanged = false;
                for (index, (edit, values)) in edits.iter().enumerate() {
                    if element.is_match(index) {
                        edit(element, &values[1..]);
                    }
                }
            })?;
            if page.may_be_xhtml && !page.is_xhtml && !is_unchanged {
                let warning = "this was edited as HTML; to keep it well-formed XML, pass --xhtml";
                out.remarks.warnings.push(warning.into());
            }
            out.remarks.is_unchanged = is_unchanged;
            Ok(out.end_on_terminal()?)
        })
    }

    /// Each use of a flag, with its values.
    fn edits(&self) -> impl Iterator<Item = (Edit, &[String])> {
        let flags: [(&[String], usize, Edit); 12] = [
            (&self.set_attr, 3, |element, values| element.set_attr(&values[0], &values[1])),
            (&self.remove_attr, 2, |element, values| element.remove_attr(&values[0])),
            (&self.set_text, 2, |element, values| element.set_text(&values[0])),
            (&self.before, 2, |element, values| element.before_html(&values[0])),
            (&self.prepend, 2, |element, values| element.prepend_html(&values[0])),
            (&self.append, 2, |element, values| element.append_html(&values[0])),
            (&self.after, 2, |element, values| element.after_html(&values[0])),
            (&self.wrap_inner, 2, |element, values| element.wrap_inner_html(&values[0])),
            (&self.wrap, 2, |element, values| element.wrap_html(&values[0])),
            (&self.unwrap, 1, |element, _| element.unwrap()),
            (&self.replace, 2, |element, values| element.replace_with_html(&values[0])),
            (&self.remove, 1, |element, _| element.remove()),
        ];
        flags
            .into_iter()
            .flat_map(|(values, len, edit)| values.chunks(len).map(move |one| (edit, one)))
    }
}
