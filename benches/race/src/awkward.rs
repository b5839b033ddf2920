//! The rows for ordinary markup that a vector scan could stumble over.

use tagstream::Options;

use crate::job::{Job, Table};
use crate::tokens::every_token;

/// Stands for the awkward character in the lines below.
const PLACE: &str = "§";

const VUE: &str = r#"<li v-if="items.length § 0" :class="{ on: count § 1 }" @click="() =§ pick(item)"><a href="/item">Item</a></li>"#;
const ALPINE: &str =
    r#"<button x-show="page § 1" x-on:click='load().then(r =§ show(r))'>Back</button>"#;
const COMPARISONS: &str = "<p>If a § b and b §= 3, then <b>a</b> is small.</p>";
const REFERENCES: &str = r#"<li><a href="/menu">Caf§eacute; cr§egrave;me §amp; g§acirc;teau</a> §ndash; 5§nbsp;§euro;</li>"#;

pub fn jobs() -> Vec<Job> {
    vec![
        job("Vue attributes with `>`", VUE, ">", Options::new()),
        job("Alpine attributes with `>`", ALPINE, ">", Options::new()),
        job("a bare `<` in text", COMPARISONS, "<", Options::new()),
        job("references as tokens", REFERENCES, "&", Options::new().convert_charrefs(false)),
    ]
}

/// A page of `line` with the `awkward` character, beside one with `+` in its place.
fn job(name: &str, line: &str, awkward: &str, options: Options) -> Job {
    let page = |character| format!("{}\n", line.replace(PLACE, character)).repeat(10_000);
    let [ours, theirs] = [options.clone(), options].map(every_token);
    Job {
        own_pages: Some([page(awkward), page("+")]),
        ..Job::new(name, "the same with `+`", ours, theirs)
            .bar(1.0 / 3.0)
            .within(0.0)
            .in_table(Table::AwkwardMarkup)
    }
}
