//! Digit formulas such as k(A-1)+B, and splitting squares back into digits.
//!
//! ```
//! use bimagic::Grid;
//! use bimagic::combine::{Formula, combine, split};
//!
//! let a = Grid::from_rows(&[[2, 3, 1], [1, 2, 3], [3, 1, 2]])?;
//! let b = Grid::from_rows(&[[1, 3, 2], [3, 2, 1], [2, 1, 3]])?;
//! let pair = [a, b];
//!
//! let square = combine(&pair)?.square;
//! assert_eq!(square.entries(), [4, 9, 2, 3, 5, 7, 8, 1, 6]);
//! assert_eq!("3(A-1)+B".parse::<Formula>()?.apply(&pair)?, square);
//! assert!(split(&square, 3)?.eq(pair));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use bimagic_combine::{
    CombineError, Combined, Formula, FormulaError, combine, combine_in_base, origin, split,
};

use crate::{Entry, Grid};

/// The base of a square's digits where none is named: its order, but at least 2.
pub fn usual_base(square: &Grid) -> Entry {
    square.order().max(2) as Entry
}
