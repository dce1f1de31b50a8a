//! Rows into tables, and tables into grids as soon as their meaning is sure.
//!
//! This file takes what the front ends find. `ending` says where a table ends, and `cutting` reads it.

mod cutting;
mod ending;

use std::mem::take;

use bimagic_grid::MAX_ORDER;

use crate::error::{ReadError, Result};
use crate::harvest::Harvest;
use crate::options::ReadOptions;
use crate::readings::cut::Cut;
use crate::readings::draft::Draft;
use crate::readings::{lists, precedence, symbols};
use crate::table::row::{Origin, Row};
use crate::table::{Table, side};

/// No table of numbers is settled before it has this many cells.
const LOOKAHEAD: usize = 1 << 14;

/// A table with more cells than this is packed as it grows, and then moved out of its rows, so that it is
/// never held twice.
const LARGE: usize = 1 << 16;

/// How many rows, of at most so many cells, are kept for their room.
const SPARE_ROWS: usize = 1 << 8;

#[derive(Default)]
pub(crate) struct Blocks {
    pub harvest: Harvest,
    rows: Vec<Row>,
    spare: Vec<Row>,
    /// The rows of nothing but empty fields since the last row, and how many fields each had.
    voids: usize,
    void_fields: usize,
    after_gap: bool,
    heading: Option<Row>,
    /// The last row of the grid that has just ended.
    grid_row: Option<Row>,
    is_page: bool,
    /// The cut of a settled table, and the length of its first row.
    settled: Option<(Cut, usize)>,
    /// The table is not looked at again before it has this many rows.
    wait_for: usize,
}

impl Blocks {
    #[inline]
    pub fn options(&self) -> &ReadOptions {
        &self.harvest.options
    }

    #[inline]
    fn table(&self) -> Table<'_> {
        Table {
            rows: &self.rows,
            voids_below: self.voids,
            heading: self.heading.as_ref(),
            options: *self.options(),
        }
    }

    /// A row whose room can be used again.
    #[inline]
    pub fn spare_row(&mut self) -> Row {
        self.spare.pop().unwrap_or_default()
    }

    #[inline]
    pub fn give_back(&mut self, row: Row) {
        if self.spare.len() < SPARE_ROWS && row.len() <= LOOKAHEAD {
            self.spare.push(row);
        }
    }

    #[inline]
    pub fn row(&mut self, mut row: Row) -> Result<()> {
        let width = row.len();
        if width > MAX_ORDER + 1 && !row.is_wordy && !row.is_aside() {
            self.check_length(row.line, width)?;
        }
        if row.is_blank() && !self.admits_blank(&row) {
            return self.gap();
        }
        if row.is_aside() {
            self.gap()?;
        }
        row.after_gap = std::mem::replace(&mut self.after_gap, row.is_aside());
        if self.rows.last().is_some_and(|last| self.parts(last, &row)) {
            let voids =
                if self.table().is_wordy() || self.is_lone_number() { self.voids } else { 0 };
            self.close(Some(&row))?;
            self.voids = voids;
        } else if self.settled.is_some_and(|(_, usual)| {
            usual != width && row.after_gap && self.rows.is_empty() || row.is_wordy
        }) {
            self.close(Some(&row))?;
        }
        if self.voids > 0 && self.rows.is_empty() && ![0, row.fields()].contains(&self.void_fields)
        {
            self.voids = 0;
        }
        row.voids_above = take(&mut self.voids);
        if width * self.rows.len() > LARGE
            && width > self.rows.len()
            && self.settled.is_none()
            && let Some(room) = row.values.pack()
        {
            self.give_back(Row::of_numbers(0, room));
        }
        self.rows.push(row);
        if self.rows.len() < self.wait_for || self.settled.is_none() && !self.is_tall() {
            return Ok(());
        }
        if self.settled.is_none() && lists::is_unfinished(&self.table()) {
            self.wait_for = 2 * self.rows.len();
            return Ok(());
        }
        while !self.rows.is_empty()
            && (self.settled.is_some() || self.is_tall())
            && self.take_top(None, false)?
        {}
        Ok(())
    }

    /// Refuses a row that is too long to be one, unless it holds whole grids.
    pub fn check_length(&self, line: usize, length: usize) -> Result<()> {
        if length > MAX_ORDER * MAX_ORDER
            || side(length).is_none() && self.options().order.is_none()
        {
            return Err(ReadError::at(
                line,
                format!("this row has {length} entries; the largest order is {MAX_ORDER}"),
            ));
        }
        Ok(())
    }

    /// A blank line.
    #[inline]
    pub fn gap(&mut self) -> Result<()> {
        self.after_gap = true;
        if self.rows.is_empty() && self.voids > 0 || !self.rows.is_empty() && self.is_complete() {
            self.close(None)?;
        }
        Ok(())
    }

    /// A line of dashes or the like. In a partial grid it seldom tells anything, as its rows have no sure length.
    pub fn rule(&mut self) -> Result<()> {
        let is_sure =
            |last: &Row| last.is_wordy || self.table().is_square() && !last.text().contains('|');
        if !self.options().allows_empty || self.rows.last().is_some_and(is_sure) {
            self.gap()
        } else {
            Ok(())
        }
    }

    /// A row of nothing but so many empty fields, or 0 if bars part it.
    pub fn void(&mut self, fields: usize) -> Result<()> {
        if self.rows.last().is_some_and(Row::is_aside) {
            self.close(None)?;
        }
        let inner: usize = self.rows.iter().skip(1).map(|row| row.voids_above).sum();
        let top = self
            .rows
            .first()
            .filter(|row| row.origin != Origin::Sheet)
            .map_or(0, |row| row.voids_above);
        let is_full = fields > 0
            && !self.rows.is_empty()
            && top + self.rows.len() + inner + self.voids >= fields;
        if !self.options().allows_empty {
            self.gap()?;
            self.voids += usize::from(!self.rows.is_empty());
        } else if is_full && !self.table().is_wordy() {
            self.close(None)?;
        } else {
            (self.voids, self.void_fields) = (self.voids + 1, fields);
        }
        Ok(())
    }

    /// Text that is not even a row of words.
    pub fn prose(&mut self, line: usize, text: &str) -> Result<()> {
        self.end()?;
        self.is_page = true;
        self.harvest.notes.skipped(line, text);
        Ok(())
    }

    /// The start or the end of a table or a list in markup.
    pub fn end(&mut self) -> Result<()> {
        self.close(None)?;
        (self.heading, self.grid_row) = (None, None);
        Ok(())
    }

    /// A grid that a front end has read itself.
    #[inline]
    pub fn grid(&mut self, draft: Draft) -> Result<()> {
        self.harvest.expect(&[])?;
        self.harvest.take(draft)
    }

    /// Reads a whole square that stands above the line of a fault, since it may be all that is wanted.
    pub fn salvage(&mut self, fault: Option<usize>) {
        let is_above = self
            .rows
            .last()
            .is_some_and(|last| Some(last.line) < fault && last.origin == Origin::Line);
        if is_above && self.table().is_square() {
            // Whatever is wrong with it, the fault that has been found is the one to report.
            let _ = self.end();
        }
    }

    /// The end of the input. A lone number is a grid if there is nothing else.
    pub fn finish(&mut self) -> Result<()> {
        if let [row] = &self.rows[..]
            && !self.is_page
            && self.harvest.count == 0
            && row.is_numbers()
            && row.len() == 1
            && row.length() < 9
            && precedence::first_that_fits(&self.table()).is_none()
        {
            self.harvest.options.order.get_or_insert(1);
        }
        self.end()?;
        self.harvest.finish()
    }

    #[inline]
    fn close(&mut self, below: Option<&Row>) -> Result<()> {
        if self.rows.is_empty()
            && self.voids == self.void_fields
            && (2..=symbols::MAX_SYMBOL_ORDER).contains(&self.voids)
            && self.harvest.count == 0
            && !self.is_page
        {
            let cells = self.voids * self.voids;
            self.grid(Draft::new(1, vec![0; cells], (0..cells).collect())?)?;
        }
        while !self.rows.is_empty() {
            self.take_top(below, true)?;
        }
        (self.settled, self.wait_for, self.voids) = (None, 0, 0);
        Ok(())
    }
}
