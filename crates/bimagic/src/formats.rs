//! Grids from and to text.
//!
//! [`read_grids`] recognises the form of what it is given, and refuses what could mean two things.
//! A [`Reader`] does the same for a stream of any length, and tells what it skipped.
//!
//! ```
//! use bimagic::formats::{Format, Writer, read_grids};
//!
//! let grids = read_grids("4 9 2\n3 5 7\n8 1 6")?;
//! let mut writer = Writer::new(Vec::new(), Format::Mathematica);
//! writer.write(&grids[0])?;
//! assert_eq!(writer.finish()?, b"{{4, 9, 2}, {3, 5, 7}, {8, 1, 6}}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod notation;
mod pick;

pub use bimagic_formats::{
    Decimal, Format, Hint, Located, Note, Puzzle, ReadError, ReadOptions, Reader, Remedy,
    UnknownFormat, Unwritable, Writer, read_grids, read_integers, read_partial, write_b_file,
};
pub(crate) use notation::{MOST_NUMBERS, write_first_cells, write_ranges};
pub use notation::{NotationError, read_first_cells, read_ranges};
pub use pick::{Pick, PickError};
