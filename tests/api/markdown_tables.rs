//! Typeset tables in Markdown: spacing, signs and bullets.

use crate::documents::markdowns;

/// Checks a table whose rows end in `/` and cells in `|`. `2:` before a cell is its `colspan`.
#[track_caller]
fn assert_table(rows: &str, expected: &str) {
    let cell = |cell: &str| match cell.split_once(':') {
        Some((span, text)) => format!("<td colspan={span}>{text}"),
        None => format!("<td>{cell}"),
    };
    let row = |row: &str| format!("<tr>{}", String::from_iter(row.split('|').map(cell)));
    let html = format!("<table>{}</table>", String::from_iter(rows.split(" / ").map(row)));
    let markdown = tagstream::tree::parse(&html).unwrap().root().to_markdown();
    let lines = markdown.lines().filter(|line| line.contains(|c| !"| -".contains(c)));
    assert_eq!(Vec::from_iter(lines).join("\n"), expected, "{rows}");
}

#[test]
fn columns_that_only_make_room_are_left_out() {
    assert_table(
        "||| / 3:Item|&nbsp;|3:2031 / |2:Cups|\u{200B}||95|",
        "| Item | 2031 |\n| Cups | 95 |",
    );
    assert_table(
        "|4:Years / |2:2031|2:2030 / a||1||2",
        "| | Years | |\n| | 2031 | 2030 |\n| a | 1 | 2 |",
    );
    assert_table(
        "a|Debit|Credit / b|1| / c||2 / d|2:3",
        "| a | Debit | Credit |\n| b | 1 | |\n| c | | 2 |\n| d | 3 | |",
    );
    assert_table("a|2:Yes or no / b|x| / c||x", "| a | Yes or no | |\n| b | x | |\n| c | | x |");
    assert_table("a|2031| / b|$|1 / c||2", "| a | 2031 |\n| b | $1 |\n| c | 2 |");
}

#[test]
fn an_amount_has_its_signs() {
    assert_table(
        "a|3:2031 / b|US$|410| / c|2:95|% / d|<b>$|<b>(12|<b>) / e|$|—| / f||(3|)% / g||4|(1)",
        "| a | 2031 | |\n| b | US$410 | |\n| c | 95% | |\n| d | **$(12)** | |\n| e | $— | |\n| f | (3)% | |\n| g | 4 | (1) |",
    );
}

#[test]
fn a_sign_that_is_a_value_or_a_heading_stays_in_its_cell() {
    assert_table("Currency|Price / $|5 / €|4", "| Currency | Price |\n| $ | 5 |\n| € | 4 |");
    assert_table("_ _|* / **|* _", "| _ _ | * |\n| ** | * _ |");
    assert_table("2031|% / 410|12", "| 2031 | % |\n| 410 | 12 |");
    assert_table("36|$ / 37|% / 65|A", "| 36 | $ |\n| 37 | % |\n| 65 | A |");
    assert_table("a|$||5 / b|$|4|6", "| a | $ | 5 |\n| b | $4 | 6 |");
}

#[test]
fn a_row_of_a_bullet_and_a_sentence_is_an_item() {
    let row = |sign, text| format!("<tr><td>&nbsp;<td><font>{sign}</font><td><td>{text}");
    markdowns(&[
        (
            &format!(
                "<table>{}</table><table>{}{}</table>d",
                row("•", "a"),
                row("–", "b b b"),
                row("·", "<p>c")
            ),
            "- a\n- b b b\n- c\n\nd",
        ),
        (
            &format!("<table>{}{}</table>", row("●", "a a a"), row("○", "b b b")),
            "| | |\n| --- | --- |\n| ● | a a a |\n| ○ | b b b |",
        ),
        (&format!("<table>{}</table>", row("●", "Online")), "| | |\n| --- | --- |\n| ● | Online |"),
        (&format!("<table>{}</table>", row("•", "5")), "| | |\n| --- | --- |\n| • | 5 |"),
    ]);
}
