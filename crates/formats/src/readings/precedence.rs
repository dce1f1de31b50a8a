//! The one list of readings. Each is a pure function of a table, and the first that fits is taken.
//!
//! *Balanced* means that all rows and columns have one sum. For rows of numbers, the list comes to this:
//!
//! 1. n² lines whose first two numbers name each cell once are a list of cells, if they are triples or give Latin squares.
//! 2. n lines of n numbers are one grid. A note says so if another reading makes sense too.
//! 3. Digit runs are split if at least half of the resulting grids are Latin squares, or if that fits `--order`.
//! 4. Grids side by side are parted at a bar, an empty column or a wider gap.
//! 5. Lines of n² numbers are one grid each, unless they look like one larger square with rows missing or extra.
//! 6. An unbroken run of n² numbers is one grid: in one column, or wrapped anyhow if it is balanced.
//!
//! A header row or index column of numbers must count up from 0 or 1. It is dropped only if the rest is
//! balanced, or the corner is empty or named, or `--order` says so.

use super::cut::{Grids, Reading};
use super::labels::Margins;
use super::{likeness, lists, numbers, runs, symbols, unwritten};
use crate::table::Table;

type Attempt = fn(&Table) -> Option<Reading>;

/// The readings that know their own labels, and so see the table as it stands.
const UNTRIMMED: [Attempt; 6] = [
    lists::cells,
    lists::b_file,
    symbols::squares,
    numbers::numbered_lines,
    unwritten::aligned,
    unwritten::empty_fields,
];

/// The readings of what is left when the labels are trimmed.
const TRIMMED: [Attempt; 11] = [
    runs::squares_as_words,
    numbers::puzzle_lines,
    numbers::square,
    unwritten::quadrant_step,
    runs::characters,
    numbers::as_told,
    numbers::side_by_side,
    numbers::balanced_lines,
    numbers::stacked_puzzles,
    numbers::wrapped,
    numbers::unbalanced,
];

pub(crate) fn first_that_fits(table: &Table) -> Option<Reading> {
    if let Some(reading) = first_of(&UNTRIMMED, table) {
        return Some(reading);
    }
    // Euler's pairs with a misprint must not pass for powers.
    if let [first, second, ..] = table.rows
        && symbols::are_powers(first)
        && likeness::rearranges(second, first)
    {
        return None;
    }
    let margins = Margins::of(table);
    if margins == Margins::default() {
        let reading = first_of(&TRIMMED, table);
        // Where no whole grid fits, a partial one is still told apart from a fault.
        return reading.or_else(|| {
            (!table.options.allows_empty && !table.is_wordy()).then(|| partial(table))?
        });
    }
    let rows = margins.trim(table);
    let mut reading = first_of(&TRIMMED, &table.with_rows(&rows))?;
    if let Grids::Cut(cut) = &mut reading.grids {
        cut.labels = margins.sides;
    }
    reading.header = margins.top;
    Some(reading.noted("labels", table, format!("skipped {}", margins.words())))
}

fn first_of(attempts: &[Attempt], table: &Table) -> Option<Reading> {
    attempts.iter().find_map(|attempt| attempt(table))
}

fn partial(table: &Table) -> Option<Reading> {
    let has_holes =
        |reading: &Reading| reading.whole(table).is_some_and(|it| !it[0].holes.is_empty());
    unwritten::in_fields(table).filter(|reading| table.width().is_none() && has_holes(reading))
}
