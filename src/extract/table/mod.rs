//! Tables: where their cells stand, which of them hold data, and their text as a grid.

#[cfg(feature = "tree")]
pub(super) mod cells;
#[cfg(feature = "tree")]
mod csv;
mod grid;
#[cfg(feature = "tree")]
mod layout;
#[cfg(feature = "tree")]
mod scripts;

#[cfg(feature = "markdown")]
pub(super) use grid::integer;
pub(super) use grid::{Grid, Spans};
#[cfg(feature = "markdown")]
pub(super) use layout::bullet;
#[cfg(feature = "tree")]
pub(super) use layout::holds_data;
