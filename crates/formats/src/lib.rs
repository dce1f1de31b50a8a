//! Grids from and to text.
//!
//! Use it through the `bimagic` crate; its own interface may change in any release.
//!
//! Whole grids, partial grids, symbols and a report's table all take one way in:
//!
//! | Stage | Turns | Into |
//! |---|---|---|
//! | `source` | bytes | lines |
//! | `front` | lines, in any mix of syntaxes | rows of cells (`table`), and the ends of tables |
//! | `blocks` | rows | tables, one at a time |
//! | `readings` | a table | grids, or a refusal with the remedies that work |
//! | `standing`, `harvest` | a table on a page | a grid, prose, or a list that waits for a verdict |
//!
//! One rule keeps it safe: prose may be skipped, but a table with a grid's shape is either read whole or
//! refused. So when a bad row is taken for prose, the rest of its grid fails to be square.

mod blocks;
mod error;
mod format;
mod front;
mod harvest;
mod number;
mod options;
mod read;
mod readings;
mod source;
mod standing;
mod table;
mod write;

pub use error::{Hint, Note, ReadError, Remedy};
pub use format::{Format, UnknownFormat};
pub use options::{Decimal, Puzzle, ReadOptions};
pub use read::{Located, Reader, read_grids, read_integers, read_partial};
pub use write::{Unwritable, Writer, write_b_file};
