//! The one table that every front end fills and every reading looks at.

pub(crate) mod cell;
pub(crate) mod row;
pub(crate) mod scan;
mod values;

use bimagic_grid::Entry;
use cell::Cell;
use row::Row;

use crate::error::ReadError;
use crate::options::ReadOptions;

/// Rows that belong together, and what is known about them. There is at least one, and none is empty.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub rows: &'a [Row],
    /// How many rows of nothing but empty fields follow them.
    pub voids_below: usize,
    /// The line of prose above them.
    pub heading: Option<&'a Row>,
    pub options: ReadOptions,
}

impl<'a> Table<'a> {
    pub fn with_rows<'b>(&self, rows: &'b [Row]) -> Table<'b>
    where
        'a: 'b,
    {
        Table { rows, ..*self }
    }

    pub fn line(&self) -> usize {
        self.rows[0].line
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The length of the rows, if they all have the same.
    pub fn width(&self) -> Option<usize> {
        let width = self.rows[0].len();
        self.rows.iter().all(|row| row.len() == width).then_some(width)
    }

    pub fn is_square(&self) -> bool {
        self.width() == Some(self.height())
    }

    /// The number of cells.
    pub fn size(&self) -> usize {
        self.rows.iter().map(Row::len).sum()
    }

    /// The number of rows above the first blank line or rule.
    pub fn band(&self) -> usize {
        1 + self.rows.iter().skip(1).take_while(|row| !row.after_gap).count()
    }

    pub fn is_numbers(&self) -> bool {
        self.rows.iter().all(Row::is_numbers)
    }

    pub fn is_wordy(&self) -> bool {
        self.rows[0].is_wordy && self.rows.iter().all(|row| row.is_wordy || row.is_blank())
    }

    /// Whether some cell of a row that is not all numbers passes the test.
    pub fn has(&self, test: impl Fn(&Cell<'a>) -> bool) -> bool {
        for row in self.rows {
            if row.has(&test) {
                return true;
            }
        }
        false
    }

    /// Why the first cell that passes the test is no entry.
    pub fn first_fault(&self, test: &dyn Fn(&Cell<'a>) -> bool) -> Option<ReadError> {
        let row = self.rows.iter().find(|row| row.has(test))?;
        Some(row.cells().find(test)?.fault(row.line))
    }

    /// Whether every cell can be an entry as it stands.
    pub fn is_entries(&self) -> bool {
        !self.has(|cell| !cell.is_entry(&self.options))
    }

    pub fn values(&self) -> Vec<Entry> {
        let mut values = Vec::with_capacity(self.size());
        for row in self.rows {
            values.extend_from_slice(&row.values);
        }
        values
    }

    /// How many of its cells have a spelling that passes the test.
    pub fn count_spellings(&self, test: &dyn Fn(&[u8]) -> bool) -> usize {
        self.rows.iter().map(|row| row.spellings().filter(|word| test(word)).count()).sum()
    }

    /// Whether the first cells of the rows count up from 0 or from 1.
    pub fn has_index(&self) -> bool {
        counts(self.rows.iter().map(|row| row.values[0]))
            && self.rows.iter().all(|row| row.is_numbers() || row.cell(0).is_number())
    }
}

/// The order of a grid with this many cells.
#[inline]
pub(crate) fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side > 0 && side * side == cells)
}

/// Whether the numbers count up from 0 or from 1.
pub(crate) fn counts(numbers: impl IntoIterator<Item = Entry>) -> bool {
    let mut numbers = numbers.into_iter();
    let first = numbers.next().filter(|first| (0..=1).contains(first));
    first.is_some_and(|first| numbers.zip(first + 1..).all(|(number, place)| number == place))
}

/// The sum of some entries. It may wrap, as it only weighs one reading against another.
pub(crate) fn sum<'a>(cells: impl IntoIterator<Item = &'a Entry>) -> Entry {
    cells.into_iter().fold(0, |sum, &cell| sum.wrapping_add(cell))
}

/// Whether these are the cells of a Latin or semi-magic square, which no accident would give.
pub(crate) fn is_balanced(cells: &[Entry]) -> bool {
    side(cells.len()).is_some_and(|order| {
        let first = sum(&cells[..order]);
        cells.chunks(order).all(|row| sum(row) == first)
            && (0..order).all(|column| sum(cells[column..].iter().step_by(order)) == first)
    })
}
