//! Exact power sums and named properties of grids, with witnesses.
//!
//! Use it through the `bimagic` crate; its own interface may change in any release.
//!
//! Nearly every property asks that some sets of cells hold their *share*: m cells of a grid of
//! order n should hold m/n² of the total. `degree` asks it of the powers along lines and in boxes,
//! and `shares` of the entries in the other shapes that `patterns` lists.

mod affine;
mod analysis;
mod arrangement;
mod degree;
mod failure;
mod family;
mod latin;
mod orthogonal;
mod pair;
mod patterns;
mod place;
mod product;
mod property;
mod rearrangement;
mod shares;
mod small;
mod sum;
mod vectors;
mod witness;

pub use affine::AffineMap;
pub use analysis::Analysis;
pub use degree::Degree;
pub use failure::Failure;
pub use family::Family;
pub use latin::LatinKind;
pub use orthogonal::{NotOrthogonal, OrthogonalSet};
pub use pair::{Fraction, Pair, PairLine, Region, Repeat};
pub use patterns::{Pattern, PatternError};
pub use property::{Negation, Property, UnknownProperty};
pub use sum::{Sum, power_sum};
