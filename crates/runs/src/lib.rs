//! Runs numbered work units: threads, stops, estimates, journals, shards and merges.
//!
//! Use it through the `bimagic` crate; its own interface may change in any release.
//!
//! It knows no mathematics. A [`Source`] says how many units it has and runs any one of them, and a
//! [`Runner`] does the rest:
//!
//! | Module | Job |
//! |---|---|
//! | `trail` | Where a unit has come to, so that it can be left and taken up again |
//! | `piece`, `window` | A unit's work in pieces, and those of many threads put in order |
//! | `run` | Limits, repeated classes, and how a run ends |
//! | `journal`, `resume` | A run on disk, and carrying it on |
//! | `merge` | The shards of a run, joined |
//! | `estimate`, `interval`, `probe` | The size of a run, from whole units or from random paths |

mod error;
mod estimate;
mod interval;
mod journal;
mod key;
mod merge;
mod piece;
mod probe;
mod resume;
mod run;
mod shard;
mod source;
mod stop;
mod trail;
mod window;

pub use error::{Error, JournalError};
pub use estimate::{Sample, Sampling, Size};
pub use interval::Interval;
pub use journal::{Files, Header, Question, Replay, format_1};
pub use key::Key;
pub use merge::{MergeError, Whole};
pub use probe::Guess;
pub use resume::{Rows, Setup};
pub use run::{Event, Halt, Progress, Runner};
pub use shard::{Shard, ShardError};
pub use source::{Class, Coverage, Cut, End, Nature, Origin, Seen, Source, Take};
pub use stop::Stop;
pub use trail::{Bookmark, Flow, GO, Trail};
