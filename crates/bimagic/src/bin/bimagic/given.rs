//! The value of `--given`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use bimagic::formats::{NotationError, Puzzle, read_first_cells};
use bimagic::{Partial, Place};
use itertools::Either;

use crate::command::input::{self, FromArg};

/// Reads a file of grids with empty cells; or else the first cells, with `/` between rows.
pub fn all(
    value: &Path,
    order: Option<usize>,
    puzzle: Puzzle,
    from: &FromArg,
) -> Result<impl Iterator<Item = Result<(Partial, Place)>>> {
    let is_file = value == Path::new("-") || value.is_file();
    match (!is_file).then(|| read_first_cells(&value.to_string_lossy(), order)) {
        None | Some(Err(NotationError::Foreign)) => {
            crate::command::numbers::check_for_typo(&value.to_string_lossy()).context("--given")?;
            Ok(Either::Left(from.partials(value, order, puzzle)?))
        }
        Some(Err(NotationError::NoOrder)) => {
            bail!("--given names no file, and the first cells alone need --order")
        }
        Some(cells) => {
            let text = value.to_string_lossy();
            if text.contains('/') && text.split('/').all(|part| part.parse::<u32>().is_ok()) {
                note!(
                    "note: each / begins a row, so these go down a column; for a row, use spaces"
                );
            }
            let place = Place { file: "--given".into(), line: 1 };
            Ok(Either::Right(std::iter::once(Ok((cells.context("--given")?, place)))))
        }
    }
}

/// The same, where one grid is wanted.
pub fn one(value: &Path, order: Option<usize>, puzzle: Puzzle, from: &FromArg) -> Result<Partial> {
    input::only(value, all(value, order, puzzle, from)?)
}
