//! Searches for pairs, magic squares, series, Latin squares, transversals and mates.
//!
//! A [`Search`] is a question. Choose what to find, narrow it down, and then count, iterate over or
//! report the results. They come in the same order on any machine and number of threads, and each
//! passes through [`verify`](crate::verify) before it is handed over.
//!
//! ```
//! use bimagic::classify::Equivalence;
//! use bimagic::search::Search;
//! use bimagic::verify::Property;
//!
//! let pairs = Search::pairs(8).diagonal().up_to(Equivalence::Essential);
//! assert_eq!(pairs.count()?.count, 472);
//!
//! let squares = Search::squares_on(3..=11).grids()?;
//! assert_eq!(squares.len(), 8);
//! assert!(squares.iter().all(|square| Property::Magic.holds(square)));
//! # Ok::<(), bimagic::search::Error>(())
//! ```

// `builder` holds a request, and `posed` the checked problem. `stages` runs the planner's offers for that
// in turn. `run`, `results`, `tally`, `estimate`, `explain` and `folder` are the ways to do so.

mod builder;
mod estimate;
mod explain;
mod folder;
mod outcome;
mod parcel;
mod posed;
mod results;
mod rows;
mod run;
mod size;
mod stages;
mod tally;
mod totals;
mod varying;

pub use bimagic_runs::{Interval, Sample, Shard, ShardError, Stop};
pub use bimagic_search::Simd;
pub use bimagic_search::problems::{
    NetSymmetry, QuadrantGroup, QuadrantWord, UnknownQuadrantGroup, UnknownSymmetry,
};
pub use builder::Search;
pub use estimate::Estimate;
pub use explain::Explanation;
pub use folder::{Audit, Collection, Folder, merge, search_in};
pub use outcome::{Ending, Outcome};
pub use results::Results;
pub use totals::Totals;

pub use crate::error::{Cause, Error, Refusal};
pub use crate::planner::Event;
pub use crate::problem::Found;
pub use crate::quadrant::QuadrantPair;
pub use crate::request::Setting;
