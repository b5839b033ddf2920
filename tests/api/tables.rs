//! Tables as grids.

use tagstream::extract::{Table, tables};
use tagstream::{Error, tree};

fn read(html: &str) -> Result<Vec<Table>, Error> {
    tables([tree::parse(html)?.root()])
}

/// The number of header rows, and then the rows.
fn outline(table: &Table) -> String {
    format!(
        "{}: {}",
        table.header_rows,
        Vec::from_iter(table.rows.iter().map(|row| row.join(","))).join(" / ")
    )
}

#[test]
fn cells_stand_where_a_browser_puts_them() {
    for (rows, expected) in [
        ("<tr><td><th>A<tr><th rowspan=2>x<td>1<tr><td>2", "1: ,A / x,1 / x,2"),
        ("<tr><th colspan=999>A<tr><td>1<td>2<tr><td>3", "1: A,A / 1,2 / 3,"),
        (
            "<tfoot><tr><td>z<td>9<tbody><tr><td rowspan=0>x<td>1<tr><td>2<thead><tr><td>A<td>B",
            "1: A,B / x,1 / x,2 / z,9",
        ),
        ("<tbody><tr><td rowspan=9>x<td>1<tbody><tr><td>y<td>2", "0: x,1 / y,2"),
        ("<tr><td>a<br>b<td hidden>no<td>c<script>x</script><tr hidden><td>no", "0: a\nb,c"),
    ] {
        let found = read(&format!("<table>{rows}</table>")).unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(outline)), [expected]);
    }
    let wide = format!(
        "<table><caption>Wide</caption><tr><th colspan=200>A<th>B<tr>{}",
        "<td>1".repeat(201)
    );
    let table = &read(&wide).unwrap()[0];
    assert_eq!(
        (table.caption.as_deref(), &*table.rows[0][199], &*table.rows[0][200]),
        (Some("Wide"), "A", "B")
    );
}

#[test]
fn a_table_for_layout_is_read_only_if_it_is_asked_for() {
    let document =
        tree::parse("<table><tr><td><h1>Tea</h1><td><table><tr><td>a<td>b</table></table>")
            .unwrap();
    let outlines = |found: Vec<Table>| Vec::from_iter(found.iter().map(outline));
    assert_eq!(outlines(tables([document.root()]).unwrap()), ["0: a,b"]);
    let all = document.root().descendants().filter(|node| node.is("table") || node.is("td"));
    assert_eq!(outlines(tables(all).unwrap()), ["0: Tea,a b", "0: a,b"]);
}

#[test]
fn a_script_does_not_join_its_number() {
    for (cell, expected) in [
        ("10<sup>3</sup>", "10³"),
        ("10<span style=vertical-align:super>−12</span>", "10⁻¹²"),
        ("<sup>1</sup>5 H<sub>2</sub>O", "¹5 H₂O"),
        ("2<sup>n</sup> 2<sup>n+1</sup> 10<sup>1.5</sup>", "2^n 2^(n+1) 10^(1.5)"),
        ("2<sup>2<sup>3</sup></sup>", "2^(2³)"),
        ("2<sup>nd</sup> 5<sup>[a]</sup> M<sup>me</sup>", "2nd 5[a] Mme"),
    ] {
        assert_eq!(read(&format!("<table><th>{cell}")).unwrap()[0].rows, [[expected]]);
    }
}

#[test]
fn a_list_in_a_cell_makes_no_table_one_for_layout() {
    for (rows, count) in [
        ("<tr><td>Name<td>Tea<tr><td>Kinds<td><ul><li>Green<li>Black</ul>", 1),
        ("<tr><td>a<td>2031<tr><td><td><hr><tr><td>b<td>1", 1),
        ("<tr><td><ul><li>Home</ul><td>Welcome", 0),
        ("<tr><td>Logo<td>Search<tr><td>Home<td><h1>Tea</h1>", 0),
        ("<tr><td>•<td>Leaves may cost more.", 0),
    ] {
        assert_eq!(read(&format!("<table>{rows}</table>")).unwrap().len(), count, "{rows}");
    }
}

#[test]
fn spans_that_would_fill_the_memory_are_refused() {
    let html = format!(
        "<table><tr><th colspan=1000 rowspan=0>{}<th>{}",
        "x".repeat(999),
        "<tr><td>1".repeat(999)
    );
    assert!(matches!(read(&html), Err(Error::TableBudget { offset: 0, .. })));
}
