//! What a reading gives: a way to cut a table into grids.

use bimagic_grid::Entry;

use super::draft::Draft;
use crate::error::{Note, ReadError, Result};
use crate::options::ReadOptions;
use crate::table::row::Row;
use crate::table::{Table, side};

/// Where the grids lie in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Squares of this order, side by side and one under another.
    Tiles(usize),
    /// One grid a row.
    Lines,
    /// Grids of this order one after another, wherever the rows happen to end.
    Run(usize),
    /// Lists of the cells of grids of this order, one cell a row.
    List(usize),
}

/// A rule that gives the grids of a table, and of any further rows like its own. So a table streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub layout: Layout,
    /// How many cells at the start and at the end of each row are labels.
    pub labels: [usize; 2],
    /// Each character is a cell.
    pub splits: bool,
}

pub(crate) enum Grids {
    Cut(Cut),
    /// The grids of so many rows from the top.
    Made(Vec<Draft>, usize),
}

pub(crate) struct Reading {
    pub grids: Grids,
    /// How many rows at the top are a header.
    pub header: usize,
    pub notes: Vec<(&'static str, Note)>,
}

impl Reading {
    pub fn of(layout: Layout) -> Self {
        Self::by(Cut::of(layout))
    }

    pub fn by(cut: Cut) -> Self {
        Self { grids: Grids::Cut(cut), header: 0, notes: Vec::new() }
    }

    pub fn made(grids: Vec<Draft>, rows: usize) -> Self {
        Self { grids: Grids::Made(grids, rows), header: 0, notes: Vec::new() }
    }

    pub fn noted(mut self, topic: &'static str, table: &Table, text: impl Into<String>) -> Self {
        self.notes.push((topic, Note::new(table.line(), text)));
        self
    }

    pub fn cut(&self) -> Option<Cut> {
        if let Grids::Cut(cut) = self.grids { Some(cut) } else { None }
    }

    /// All its grids, if they take up the whole table.
    pub fn whole(&self, table: &Table) -> Option<Vec<Draft>> {
        let rows = &table.rows[self.header..];
        let (grids, used) = match &self.grids {
            Grids::Cut(cut) => cut.collect(&table.with_rows(rows)),
            Grids::Made(grids, used) => (grids.clone(), *used),
        };
        (used == rows.len()).then_some(grids)
    }
}

impl Cut {
    pub fn of(layout: Layout) -> Self {
        Self { layout, labels: [0; 2], splits: false }
    }

    /// The grids that it gives before any fault, and how many rows they take.
    pub fn collect(self, table: &Table) -> (Vec<Draft>, usize) {
        let mut grids = Vec::new();
        let mut keep = |draft| {
            grids.push(draft);
            Ok(())
        };
        let used = self.each(table.rows, &table.options, &mut keep).unwrap_or(0);
        (grids, used)
    }

    /// Hands on the grids that the rows hold from the top, and tells how many rows they take.
    pub fn each(
        self,
        rows: &[Row],
        options: &ReadOptions,
        take: &mut dyn FnMut(Draft) -> Result<()>,
    ) -> Result<usize> {
        let (mut rewritten, mut rows) = (Vec::new(), rows);
        if self.splits || self.labels != [0; 2] {
            rewritten.reserve_exact(rows.len());
            for row in rows {
                rewritten.push(self.rewrite(row, options)?);
            }
            rows = &rewritten;
        }
        let (width, mut used) = (rows.first().map_or(0, Row::len), 0);
        let is_even = |rows: &&[Row]| rows.iter().all(|row| row.len() == width);
        match self.layout {
            Layout::Tiles(order) if width.is_multiple_of(order) => {
                for band in rows.chunks_exact(order).take_while(is_even) {
                    for left in (0..width).step_by(order) {
                        let parts = band.iter().map(|row| (row, left..left + order));
                        take(Draft::of_parts(parts, self.splits, options)?)?;
                    }
                    used += order;
                }
            }
            Layout::Tiles(_) => {}
            Layout::Lines => {
                for row in rows.iter().take_while(|row| side(row.len()).is_some()) {
                    take(Draft::of_row(row, self.splits, options)?)?;
                    used += 1;
                }
            }
            Layout::Run(order) => {
                let (mut grids, mut parts, mut needed) = (Vec::new(), Vec::new(), order * order);
                for (index, row) in rows.iter().enumerate() {
                    let mut start = 0;
                    while start < row.len() {
                        let end = row.len().min(start + needed);
                        parts.push((row, start..end));
                        (needed, start) = (needed - (end - start), end);
                        if needed == 0 {
                            grids.push(Draft::of_parts(
                                parts.iter().cloned(),
                                self.splits,
                                options,
                            )?);
                            parts.clear();
                            needed = order * order;
                        }
                    }
                    if parts.is_empty() {
                        for grid in grids.drain(..) {
                            take(grid)?;
                        }
                        used = index + 1;
                    }
                }
            }
            Layout::List(order) => {
                for list in rows.chunks_exact(order * order).take_while(is_even) {
                    let Some(grids) = listed(list, order) else { break };
                    for grid in grids {
                        take(grid)?;
                    }
                    used += list.len();
                }
            }
        }
        Ok(used)
    }

    /// How many rows like this one it needs for the next grid.
    pub fn rows_needed(self, row: &Row) -> usize {
        match self.layout {
            Layout::Tiles(order) => order,
            Layout::Lines => 1,
            Layout::Run(_) if self.splits => 1,
            Layout::Run(order) => order * order / row.len(),
            Layout::List(order) => order * order,
        }
    }

    fn rewrite(self, row: &Row, options: &ReadOptions) -> Result<Row> {
        let [left, right] = self.labels;
        let unlike = || ReadError::at(row.line, "this row is not like those above");
        let cells =
            left..row.len().checked_sub(right).filter(|&end| end > left).ok_or_else(unlike)?;
        match self.splits {
            false => Ok(row.part(cells)),
            true if cells.len() == row.len() => row.split(options).ok_or_else(unlike),
            true => row.part(cells).split(options).ok_or_else(unlike),
        }
    }
}

/// The squares of a list whose rows each name another cell by their first two numbers, and fill one
/// square with each further number. Rows of two numbers are pairs, in reading order.
pub(crate) fn listed(rows: &[Row], order: usize) -> Option<Vec<Draft>> {
    let width = rows[0].len();
    let places = if width == 2 { 0 } else { 2 };
    let (origin, _) = bounds_of_places(rows);
    let mut by_cell: Vec<Option<&Row>> = vec![None; order * order];
    for (index, row) in rows.iter().enumerate() {
        let place = |k: usize| {
            usize::try_from(row.values.get(k)?.checked_sub(origin)?).ok().filter(|&it| it < order)
        };
        let cell = if places == 0 { index } else { place(0)? * order + place(1)? };
        if !row.is_numbers() || by_cell[cell].replace(row).is_some() {
            return None;
        }
    }
    let holes: Vec<_> = (0..by_cell.len()).filter(|&cell| by_cell[cell].is_none()).collect();
    let mut squares = Vec::new();
    for column in places..width {
        let entries = by_cell.iter().map(|row| row.map_or(0, |it| it.values[column])).collect();
        squares.push(Draft::new(rows[0].line, entries, holes.clone()).ok()?);
    }
    Some(squares)
}

/// The least and the greatest number in the first two columns.
pub(crate) fn bounds_of_places(rows: &[Row]) -> (Entry, Entry) {
    let (mut least, mut most) = (Entry::MAX, Entry::MIN);
    for row in rows {
        for &place in &row.values[..row.len().min(2)] {
            (least, most) = (least.min(place), most.max(place));
        }
    }
    (least, most)
}
