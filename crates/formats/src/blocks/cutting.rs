//! A table into grids, from its top.
//!
//! A table that has grown too tall to be one grid is *settled*: its cut is fixed, and the rest of it streams.

use std::mem::take;

use super::{Blocks, LARGE, LOOKAHEAD, SPARE_ROWS};
use crate::error::{Hint, ReadError, Result};
use crate::harvest::Doubt;
use crate::readings::cut::{Cut, Grids, Layout, Reading};
use crate::readings::draft::Draft;
use crate::readings::{precedence, refusal};
use crate::standing::{self, Around, Standing};
use crate::table::is_balanced;
use crate::table::row::Row;

impl Blocks {
    /// Deals with rows at the top of the table, and tells whether there were any to deal with.
    /// Once it `is_closed`, nothing may be left over.
    #[inline]
    pub(super) fn take_top(&mut self, below: Option<&Row>, is_closed: bool) -> Result<bool> {
        if let Some((cut, usual)) = self.settled {
            return self.cut(cut, usual, is_closed);
        }
        let table = self.table();
        let reading = precedence::first_that_fits(&table);
        let around = Around {
            below,
            grid_row: self.grid_row.as_ref(),
            last_order: self.harvest.last_order,
            is_page: self.is_page,
        };
        let mut standing = standing::of(&table, around, reading.as_ref());
        if self.harvest.is_over && !matches!(standing, Standing::Prose(_)) {
            let grids = reading.as_ref().and_then(|it| it.whole(&table)).unwrap_or_default();
            let is_real =
                !grids.is_empty() && grids.iter().all(|it| it.is_convincing(&table.options));
            standing = if is_real { Standing::Grid } else { Standing::Doubtful(table.height()) };
        } else if !is_closed && reading.is_some() {
            standing = Standing::Grid;
        }
        match (standing, reading) {
            (Standing::Prose(rows), _) => {
                for row in self.rows.drain(..rows) {
                    self.harvest.notes.skipped(row.line, row.text());
                    self.heading = Some(row);
                }
                (self.is_page, self.grid_row) = (true, None);
            }
            (Standing::Doubtful(rows), reading) => {
                let table = table.with_rows(&self.rows[..rows]);
                let outcome = reading
                    .as_ref()
                    .and_then(|it| it.whole(&table))
                    .ok_or_else(|| refusal::of(&table));
                let doubt =
                    Doubt::new(table.rows, outcome, reading.map_or(Vec::new(), |it| it.notes));
                self.rows.drain(..rows);
                (self.heading, self.grid_row) = (None, None);
                self.harvest.doubt(doubt)?;
            }
            (Standing::Spoilt(error), _) => return Err(error),
            (Standing::Grid, None) => return Err(self.qualified(refusal::of(&table))),
            (Standing::Grid, Some(reading)) => self.read(reading, is_closed)?,
        }
        Ok(true)
    }

    /// A hint applies to the whole input, so one that suits this table may not suit the grids above.
    fn qualified(&self, mut error: ReadError) -> ReadError {
        let suits = |hint: &Hint| {
            *hint == Hint::Order(self.harvest.last_order) || matches!(hint, Hint::Decimal(_))
        };
        for remedy in error
            .remedies
            .iter_mut()
            .filter(|it| self.harvest.count > 0 && !it.hints.iter().all(suits))
        {
            remedy.purpose += ", in a file of their own";
        }
        error
    }

    #[inline]
    fn read(&mut self, reading: Reading, is_closed: bool) -> Result<()> {
        self.harvest.expect(&self.rows)?;
        self.harvest.notes.add_all(reading.notes);
        self.recycle(reading.header);
        match reading.grids {
            Grids::Made(grids, rows) => {
                self.recycle(rows);
                self.harvest.take_all(grids)
            }
            Grids::Cut(cut) => {
                let usual = self.rows[0].len();
                self.settled = Some((cut, usual));
                self.cut(cut, usual, is_closed).map(drop)
            }
        }
    }

    #[inline]
    fn cut(&mut self, cut: Cut, usual: usize, is_closed: bool) -> Result<bool> {
        let (options, first) = (*self.options(), &self.rows[0]);
        let (line, width, needed) = (first.line, first.len(), cut.rows_needed(first));
        // A line cut short may still have a square number of entries.
        let is_told = options.says_lines() || options.allows_empty;
        let is_odd =
            |row: &&Row| row.len() != usual && !(row.is_numbers() && is_balanced(&row.values));
        if cut == Cut::of(Layout::Lines)
            && !is_told
            && let Some(odd) = self.rows.iter().find(is_odd)
        {
            let alone = self.table();
            let fault = refusal::first_fault(&alone.with_rows(std::slice::from_ref(odd)), false);
            return Err(fault.unwrap_or_else(|| refusal::unlike(odd, usual, "above")));
        }
        let is_one_grid = self.rows.len() == needed
            && [Cut::of(Layout::Lines), Cut::of(Layout::Tiles(width))].contains(&cut);
        if is_one_grid
            && width * needed > LARGE
            && self.table().width().is_some()
            && self.table().is_numbers()
        {
            // The last row goes first, as only the end of the heap can be given back to the system.
            let mut entries = vec![0; width * needed];
            for (room, row) in entries.chunks_mut(width).zip(take(&mut self.rows)).rev() {
                row.values.copy_to(room);
            }
            return self.harvest.take(Draft::new(line, entries, Vec::new())?).map(|()| true);
        }
        let used = cut.each(&self.rows, &options, &mut |draft| self.harvest.take(draft))?;
        self.recycle(used);
        self.wait_for = needed;
        let is_stuck = match cut.layout {
            Layout::Run(order) => self.rows.len() >= order * order,
            _ => self.rows.len() >= needed,
        };
        if !self.rows.is_empty() && (is_closed || is_stuck) {
            return Err(refusal::left_over(&self.table(), cut));
        }
        Ok(false)
    }

    /// Lets go of so many rows from the top, which have been read.
    #[inline]
    fn recycle(&mut self, rows: usize) {
        let mut done = self.rows.drain(..rows);
        if let Some(last) = done.next_back() {
            self.heading = None;
            let before = self.grid_row.replace(last);
            let room = SPARE_ROWS.saturating_sub(self.spare.len());
            self.spare.extend(done.chain(before).filter(|row| row.len() <= LOOKAHEAD).take(room));
        }
    }
}
