//! The first table's ratios as an SVG bar chart.

use crate::jobs::Job;

const LEFT: f64 = 290.0;
const WIDTH: f64 = 400.0;
const ROW: usize = 26;

pub fn draw(rows: &[(Job, f64)]) -> String {
    let scale = WIDTH / rows.iter().map(|row| row.1).fold(1.0, f64::max);
    let height = 52 + ROW * rows.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='750' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='750' height='{height}' fill='white'/>\n\
         <text x='{LEFT}' y='22' font-weight='bold'>Times as fast (the line marks equal speed)</text>\n"
    );
    for (index, (job, ratio)) in rows.iter().enumerate() {
        let (top, width) = (36 + ROW * index, ratio * scale);
        let (baseline, colour) = (top + 14, if *ratio >= 1.0 { "#2b6cb0" } else { "#a0aec0" });
        svg += &format!(
            "<text x='{}' y='{baseline}' text-anchor='end'>{}, beside {}</text>\n\
             <rect x='{LEFT}' y='{top}' width='{width:.1}' height='18' fill='{colour}'/>\n\
             <text x='{:.1}' y='{baseline}'>{ratio:.2}</text>\n",
            LEFT - 8.0,
            job.name,
            job.beside,
            LEFT + width.max(scale) + 6.0,
        );
    }
    svg + &format!(
        "<path d='M{:.1} 32V{}' stroke='#1a202c' stroke-dasharray='3'/>\n</svg>\n",
        LEFT + scale,
        height - 16
    )
}
