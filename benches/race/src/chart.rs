//! The ratios beside peers, on the first set, as an SVG bar chart.

use crate::job::Table;
use crate::measure::Row;

const LEFT: f64 = 380.0;
const WIDTH: f64 = 310.0;
const ROW: usize = 22;
/// Longer bars are cut here, or the rest could not be told apart.
const MAX_RATIO: f64 = 20.0;

pub fn draw(rows: &[Row]) -> String {
    let rows: Vec<_> = rows
        .iter()
        .filter(|row| row.job.table == Table::Peers)
        .filter_map(|row| Some((row.job.title().replace('`', ""), row.cells.first()?.ratio)))
        .collect();
    let scale = WIDTH / MAX_RATIO;
    let height = 52 + ROW * rows.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='750' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='750' height='{height}' fill='white'/>\n\
         <text x='{LEFT}' y='22' font-weight='bold'>Times as fast (the line marks equal speed)</text>\n"
    );
    for (index, (title, ratio)) in rows.iter().enumerate() {
        let (top, width) = (36 + ROW * index, ratio.min(MAX_RATIO) * scale);
        let (baseline, colour) = (top + 14, if *ratio >= 1.0 { "#2b6cb0" } else { "#a0aec0" });
        svg += &format!(
            "<text x='{}' y='{baseline}' text-anchor='end'>{}</text>\n\
             <rect x='{LEFT}' y='{top}' width='{width:.1}' height='18' fill='{colour}'/>\n\
             <text x='{:.1}' y='{baseline}'>{ratio:.2}</text>\n",
            LEFT - 8.0,
            tagstream::escape(title),
            LEFT + width.max(scale) + 6.0,
        );
    }
    svg + &format!(
        "<path d='M{:.1} 32V{}' stroke='#1a202c' stroke-dasharray='3'/>\n</svg>\n",
        LEFT + scale,
        height - 16
    )
}
