//! Canonical forms and invariants of squares.
//!
//! Use it through the `bimagic` crate; its own interface may change in any release.
//!
//! Every equivalence moves whole *lines*. In a grid of order n they are numbered: the rows from 0,
//! the columns from n, the symbols of a Latin square from 2n, and those of a second square from 3n.
//! So `line / n` is a line's *axis*. An *arrangement* lists the lines that become rows 1 to n of
//! the canonical form, then those that become its columns, then its symbols if they move.

mod backtrack;
mod canonical;
mod equivalence;
mod error;
mod essential;
mod isotopy;
mod key;
mod limits;
mod maps;
mod regions;
mod sets;
mod transformation;

pub use canonical::{
    Canonical, canonical, canonical_pair, canonical_pair_with_boxes, canonical_with_boxes,
};
pub use equivalence::{Equivalence, UnknownEquivalence};
pub use error::ClassifyError;
pub use maps::{EssentialMap, essential_maps, essential_maps_up_to_rotation};
pub use sets::{CanonicalSet, canonical_set};
pub use transformation::Transformation;
