//! Tables: each is a grid, and all together keep to their budget.

#![no_main]

mod bounds;

use libfuzzer_sys::fuzz_target;
use tagstream::{Error, extract, tree};

fuzz_target!(|data: &[u8]| {
    let page = String::from_utf8_lossy(data);
    let Some(document) = bounds::parse(&tree::Options::new(), &page) else { return };
    let budget = (4 << 20) + 32 * page.len();
    // Named outright, tables for layout are read too.
    let named = document.root().descendants().filter(|node| node.is("table"));
    for result in [extract::tables([document.root()]), extract::tables(named)] {
        let tables = match result {
            Ok(tables) => tables,
            Err(error) => {
                return assert!(
                    matches!(error, Error::TableBudget { limit, .. } if limit == budget)
                );
            }
        };
        for table in &tables {
            assert!(table.header_rows <= table.rows.len(), "{table:?}");
            assert!(table.rows.iter().all(|row| row.len() == table.rows[0].len()), "{table:?}");
        }
        let cells = tables.iter().flat_map(|table| &table.rows).flatten();
        assert!(cells.map(|cell| cell.len() + 1).sum::<usize>() <= budget);
    }
});
