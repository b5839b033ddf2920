//! The fitted network, which gives each block's chance of being content. It has one hidden layer.

use std::array;
use std::sync::LazyLock;

use super::hints::Hint;
use super::measurements::{Scale, Survey};
use super::page::Page;
use crate::scan;

const UNITS: usize = 16;
/// A hint has a row for each of its three reaches.
pub(super) const HINT_ROWS: usize = 3 * Hint::COUNT;

pub(super) const TABLE: &str = include_str!("../../../data/main-content.txt");

pub(super) static FITTED: LazyLock<Network> = LazyLock::new(|| Network::parse(TABLE));

type Row = [f32; UNITS];

/// Its rows are the output's bias, the output's weights, the units' biases, and then the units' weights
/// for each hint, each measurement of the page, and each measurement of a block.
pub(super) struct Network(Vec<Row>);

impl Network {
    /// Each line of `table` is a comment, or a row's name and its weights in hundredths.
    pub(super) fn parse(table: &str) -> Self {
        let row = |line: &str| {
            let mut numbers = line.split(' ').skip(1).map(|it| it.parse::<i16>().unwrap_or(0));
            [(); UNITS].map(|()| f32::from(numbers.next().unwrap_or(0)) / 100.0)
        };
        Self(table.lines().filter(|line| !line.starts_with('#')).map(row).collect())
    }

    /// For each of the page's candidates, the chance that it is content.
    pub(super) fn chances(&self, page: &Page<'_>) -> Vec<f32> {
        let [[bias, ..], output, units, rows @ ..] = &self.0[..] else { return Vec::new() };
        let (hints, rows) = rows.split_at(HINT_ROWS);
        let (survey, mut values) = (Survey::new(page), Values { all: [0.0; _], len: 0 });
        survey.measure_page(&mut values);
        let (for_page, for_block) = rows.split_at(values.len);
        let units = scan::add_weighted(*units, for_page, &values.all);

        let mut chances = Vec::with_capacity(page.candidates.len());
        for (index, candidate) in page.candidates.iter().enumerate() {
            if let Some(&last) = chances.last().filter(|_| page.continues_menu(index)) {
                chances.push(last);
                continue;
            }
            values.len = 0;
            survey.measure(index, &mut values);
            let mut units = scan::add_weighted(units, for_block, &values.all);
            for row in candidate.hints.rows() {
                units = array::from_fn(|unit| units[unit] + hints[row][unit]);
            }
            let active = units.iter().zip(output).map(|(sum, weight)| sum.max(0.0) * weight);
            chances.push(logistic(bias + active.sum::<f32>()));
        }
        chances
    }
}

/// The measurements of a page or a block.
struct Values {
    all: [f32; 96],
    len: usize,
}

impl Scale for Values {
    #[inline(always)]
    fn put(&mut self, _: &'static str, _: &'static str, value: f32) {
        self.all[self.len] = value;
        self.len += 1;
    }
}

/// It takes `e` to a power by squaring, as `exp` differs in its last digit between machines.
fn logistic(evidence: f32) -> f32 {
    let odds_against = (0..8).fold(1.0 - evidence.clamp(-16.0, 16.0) / 256.0, |it, _| it * it);
    1.0 / (1.0 + odds_against)
}
