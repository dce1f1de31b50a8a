//! Asking anything of many grids: the columns of a table, and counts by those columns.
//!
//! A [`Column`] is one word of the vocabulary: a property, a finding, a class or a digit grid.
//! [`Columns`] give their values for a grid, and a [`Tally`] counts the grids that share those values.
//! [`Conditions`] choose grids by them.
//!
//! ```
//! use bimagic::search::Search;
//! use bimagic::tally::Tally;
//!
//! let mut tally = Tally::new("pandiagonal,associative".parse()?);
//! tally.add_all(Search::squares(4).grids()?)?;
//! assert_eq!(
//!     tally.table().to_csv(),
//!     "pandiagonal,associative,count\nfalse,false,6272\nfalse,true,384\ntrue,false,384\n"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classes;
mod column;
mod columns;
mod condition;
mod counts;
mod figure;
mod key;
mod labels;
mod latin;
mod members;
pub(crate) mod relabelling;
pub(crate) mod requirement;
mod sought;
mod specimen;
mod tables;

pub use column::{Column, UnknownColumn};
pub use columns::Columns;
pub use condition::{Condition, Conditions, UnknownCondition};
pub use counts::Tally;
pub(crate) use counts::{Provenance, Scope};
pub(crate) use members::{Members, StandsFor};
