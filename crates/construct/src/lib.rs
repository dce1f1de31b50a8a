//! Direct constructions of magic, multimagic and Latin squares.
//!
//! Nothing here checks its own result. Use it through the `bimagic` crate, which does; this
//! crate's own interface may change in any release.

mod balancing;
mod bordered;
mod classic;
mod cover;
mod data;
mod diagonals;
mod error;
mod field;
mod field_squares;
mod inflation;
mod jacobson_matthews;
mod l_leap;
mod loubere;
mod magic;
mod mols;
mod multimagic;
mod product;
mod relabelling;
mod square;
mod stored_pair;
mod sudoku;
mod williams;

pub use balancing::{Balancing, Choosing, Complement, Extras, Stage};
pub use bordered::bordered;
pub use classic::{Classic, franklin};
pub use error::Error;
pub use inflation::Inflation;
pub use jacobson_matthews::{diagonal_latin, latin};
pub use l_leap::{Borders, Rule, Start};
pub use loubere::{coxeter, loubere};
pub use magic::magic;
pub use mols::{Set, SetKind};
pub use multimagic::{Digits, affine, may_be_affine};
pub use product::{product, product_of_pairs};
pub use relabelling::Relabelling;
pub use stored_pair::{STORED_ORDER, stored_pair};
pub use sudoku::sudoku;
pub use williams::williams;

/// The largest order of a random Latin square or sudoku.
pub const MAX_RANDOM_ORDER: usize = 1024;
