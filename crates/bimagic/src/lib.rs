//! Orthogonal Latin squares, sudoku pairs and multimagic squares: build, search and verify.
//!
//! In 2005 Christian Boyer showed two sudokus A and B for which 9(A-1)+B is *bimagic*: its rows,
//! columns and diagonals have one sum, and still do with every entry squared.
//!
//! ```
//! use bimagic::{BoxShape, classify::famous, combine::combine, search::Search, verify::Property};
//!
//! let [a, b] = ["boyer-a", "boyer-b"].map(|name| famous::named(name).unwrap().grid.clone());
//! let partners = Search::pairs(9).sudoku(BoxShape::new(3, 3)?).given_a(&a);
//! let square = combine(&[a, b])?.square;
//!
//! assert_eq!(square.entries()[..9], [11, 45, 67, 6, 28, 62, 25, 50, 75]);
//! Property::Bimagic.check(&square)?;
//! assert!(partners.grids()?.contains(&square));
//! assert_eq!(partners.count()?.count, 72);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything takes and gives a [`Grid`], a square of exact integers. Data flows one way: a grid is
//! read ([`input`], [`formats`]), combined from digits ([`combine`]), built ([`construct`]) or found
//! ([`search`]); then checked ([`verify`]), told from others ([`classify`]) and counted ([`tally`]);
//! then written out ([`formats`], [`report`]). The library never prints, and bad input is an error value.
//!
//! The feature `cli`, which is on by default, adds the `bimagic` command and its dependencies. A
//! program that uses only the library can turn it off.
//!
//! Depend on this crate alone. The `bimagic-*` crates behind it may change in any release.

// The command names this library as any other program would.
#[cfg(feature = "embedded-command")]
extern crate self as bimagic;

#[macro_use]
mod error;

pub mod classify;
pub mod combine;
#[cfg(feature = "embedded-command")]
#[doc(hidden)]
#[allow(
    unreachable_patterns,
    clippy::field_reassign_with_default,
    reason = "it is written as another crate"
)]
#[path = "bin/bimagic/mod.rs"]
pub mod command;
pub mod construct;
mod findings;
pub mod formats;
pub mod input;
#[doc(hidden)]
pub mod parallel;
mod place;
mod planner;
mod problem;
mod properties;
mod quadrant;
pub mod report;
mod request;
pub mod search;
pub mod tally;
mod transform;
pub mod verify;

pub use bimagic_grid::{
    BoxShape, BoxShapeError, Cell, Entry, Grid, Latin, Line, MAX_ORDER, NoSudoku, NotLatin,
    Partial, ShapeError, Symmetry,
};
#[doc(no_inline)]
pub use ndarray;
pub use place::Place;
pub use request::{Form, Kind, Pool, Request, Setting};
pub use transform::{Exchange, Transform, UnknownTransform};
