//! Where a table ends.
//!
//! Prose and the end of markup always end a table. A blank line or a rule ends it only once it is
//! tall enough, since those also stand between the rows or the bands of one grid.

use bimagic_grid::{Entry, MAX_ORDER};

use super::{Blocks, LOOKAHEAD};
use crate::format::Format;
use crate::options::Puzzle;
use crate::readings::{labels, lists, numbers, precedence, runs, symbols};
use crate::table::cell::Cell;
use crate::table::row::Row;
use crate::table::{Table, side};

/// A table is too tall for one grid with this many more rows than columns, or with thrice as many.
const EXTRA_ROWS: usize = 1 << 10;

impl Blocks {
    /// Whether a row of nothing but dots is a row, and not an ornament.
    pub(super) fn admits_blank(&self, row: &Row) -> bool {
        let options = self.options();
        match self
            .rows
            .last()
            .filter(|last| !last.is_aside() && (!self.is_lone_number() || last.length() > 2))
        {
            None => options.allows_empty || row.len() > 2,
            Some(_) if options.allows_empty && options.puzzle == Puzzle::Quadrant => true,
            Some(last) if last.is_wordy && last.len() != row.len() => options.allows_empty,
            Some(last) => is_as_long(last, row) && (options.allows_empty || !self.is_complete()),
        }
    }

    /// Whether `row` begins another table than the one that ends with `last`.
    #[inline]
    pub(super) fn parts(&self, last: &Row, row: &Row) -> bool {
        if last.is_wordy || row.is_wordy {
            let are_akin = last.is_wordy == row.is_wordy
                || [last, row]
                    .iter()
                    .any(|it| it.is_blank() || it.is_wordy && it.has(Cell::is_empty));
            let is_title =
                last.is_wordy && self.rows.len() == 1 && !last.has(Cell::is_empty) && !row.is_wordy;
            let is_sparse = self.options().allows_empty
                && last.fields() == row.fields()
                && last.cell(0).field == 0
                && [last, row].iter().all(|it| {
                    it.fields() > 3
                        && it.cell(0).is_text()
                        && it.cells().skip(1).all(|it| it.is_number())
                });
            return !is_sparse && (last.len() != row.len() || !are_akin || is_title);
        }
        if last.is_aside()
            && !row.is_aside()
            && self.rows.iter().all(|it| it.is_aside() && !it.has(Cell::is_text))
        {
            // A grid may begin in a sentence, but then it goes on at once and in the same style.
            let style = |row: &Row| {
                row.cells().nth(1).map(|cell| (cell.gap.trim().to_owned(), cell.gap.contains(", ")))
            };
            return row.line > last.line + 1
                || last.len() != row.len()
                || style(last) != style(row);
        }
        let (options, is_alone) = (self.options(), self.rows.len() == 1);
        let difference = last.len().abs_diff(row.len());
        if options.allows_empty && options.puzzle == Puzzle::Quadrant {
            return is_alone && last.is_aside();
        } else if is_alone && last.is_blank() {
            return !is_as_long(last, row);
        } else if is_alone && last.is_letters() && difference > 1 && !row.has(Cell::is_text) {
            return !options.allows_empty;
        } else if self.is_lone_number() {
            // A page number or an order, unless it begins a column or a grid of digit runs.
            let is_wider = row.len().max(row.fields()) > 1 + usize::from(row.is_numbers())
                || row.length() > last.length() + 2 && !row.is_plain();
            return is_wider
                || row.after_gap && difference > 0
                || last.values[0] == row.length() as Entry && row.length() > 2;
        }
        // A difference of one is a ragged row, or a header without its corner. Where cells are left
        // unwritten, rows may have any length.
        let is_marked = |row: &Row| {
            row.has(Cell::is_empty)
                || row.values.iter().any(|&it| it <= 0)
                || row.len() > 15 && row.fields() <= row.len()
        };
        let is_sparse =
            || options.allows_empty && !row.is_aside() && !self.rows.iter().any(is_marked);
        row.after_gap && difference > usize::from(!(is_alone && last.is_aside())) && !is_sparse()
    }

    #[inline]
    pub(super) fn is_lone_number(&self) -> bool {
        matches!(&self.rows[..], [row] if row.len() == 1 && row.fields() <= 1 && !row.text().contains('|'))
    }

    /// Whether the table is too tall to be one grid.
    #[inline]
    pub(super) fn is_tall(&self) -> bool {
        let (height, last) = (self.rows.len(), &self.rows[self.rows.len() - 1]);
        let width = last.len();
        if last.is_wordy {
            return height > 2 * width.max(last.fields().min(symbols::MAX_SYMBOL_ORDER)) + 1
                || width > 2 * symbols::MAX_SYMBOL_ORDER;
        }
        height * width > LOOKAHEAD && height > (3 * width).min(width + EXTRA_ROWS)
            || width > MAX_ORDER + 1
            || self.options().says(Format::Line) && !last.is_aside()
    }

    /// Whether the table has rows enough to end at a gap.
    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        let (table, options) = (self.table(), self.options());
        let (first, last) = (&self.rows[0], &self.rows[self.rows.len() - 1]);
        if last.is_wordy {
            return false;
        } else if options.says_cells() {
            return lists::is_whole(&table);
        }
        let has_header = first.is_letters() && (last.is_numbers() || last.has(Cell::is_number));
        let body = table.with_rows(&self.rows[usize::from(has_header)..]);
        let height = body.height();
        let width = last.len()
            - if last.is_numbers() { 0 } else { labels::named_sides(&body).iter().sum() };
        let is_read = || {
            let strict = Table { options: options.puzzle(Puzzle::Any), ..table };
            precedence::first_that_fits(&strict).filter(|reading| reading.whole(&strict).is_some())
        };
        if options.allows_empty
            && (table.width().is_none() || self.voids > 0 || last.fields() > last.len())
        {
            return height + self.voids > 2 && height < EXTRA_ROWS && is_read().is_some();
        }
        match (runs::order_of_band(&table), options.order) {
            (Some(order), _) if height == 1 && side(order) > Some(2) && options.allows_empty => {
                options.admits(order.isqrt()) && last.len() == 1 && order > 9
            }
            (Some(order), _) if options.admits(order) => height >= order,
            (_, Some(order)) if width % order == 0 => height >= order,
            _ if height == 1
                && first.length() > width
                && is_read().and_then(|it| it.cut()).is_some_and(|cut| cut.splits) =>
            {
                true
            }
            _ if height + 1 == width
                && table.band() == height.max(3)
                && table.has_index()
                && self.heading.is_some() =>
            {
                is_read().is_some()
            }
            _ if width <= 1 => options.format.is_some(),
            _ => height >= width && !(table.band() == 1 && numbers::are_balanced_lines(&table)),
        }
    }
}

fn is_as_long(a: &Row, b: &Row) -> bool {
    a.len() == b.len() && a.len() > 1 || a.length() == b.length() || a.len() == b.length()
}
