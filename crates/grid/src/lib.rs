//! Square grids of integers, Latin squares and their symmetries.
//!
//! Use it through the `bimagic` crate; its own interface may change in any release.

mod boxes;
mod cell;
pub mod cold;
mod grid;
mod latin;
mod partial;
mod random;
mod spaced;
mod symmetry;
mod thousands;

pub use boxes::{BoxShape, BoxShapeError, NoSudoku};
pub use cell::{Cell, Line};
pub use grid::{Entry, Grid, MAX_ORDER, ShapeError};
pub use latin::{Latin, NotLatin};
pub use partial::Partial;
pub use random::Random;
pub use spaced::spaced;
pub use symmetry::Symmetry;
pub use thousands::thousands;
