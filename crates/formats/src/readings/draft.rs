//! Cells into a grid. This is the one place where letters and empty cells get their meaning.

use std::ops::Range;

use bimagic_grid::{Entry, Grid, Latin, Partial};

use crate::error::{Hint, Note, Notes, ReadError, Result};
use crate::format::Format;
use crate::options::{Puzzle, ReadOptions};
use crate::table::cell::{Cell, Kind};
use crate::table::is_balanced;
use crate::table::row::Row;

/// A grid as it was read, which may have empty cells.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub line: usize,
    /// It has 0 in the empty cells.
    pub grid: Grid,
    /// Where those are, in order.
    pub holes: Vec<usize>,
    /// How its symbols were numbered.
    pub numbering: Option<String>,
}

impl Draft {
    #[inline]
    pub fn new(line: usize, entries: Vec<Entry>, holes: Vec<usize>) -> Result<Self> {
        let grid = Grid::new(entries.len().isqrt(), entries);
        let grid = grid.map_err(|why| ReadError::at(line, why.to_string()))?;
        Ok(Self { line, grid, holes, numbering: None })
    }

    /// The grid whose cells are these parts of rows. Letters count only if `has_letters` allows them.
    #[inline]
    pub fn of_parts<'a>(
        parts: impl Iterator<Item = (&'a Row, Range<usize>)> + Clone,
        has_letters: bool,
        options: &ReadOptions,
    ) -> Result<Self> {
        let line = parts.clone().next().map_or(0, |(row, _)| row.line);
        let size = parts.clone().map(|(_, range)| range.len()).sum();
        if parts.clone().all(|(row, _)| row.is_numbers()) {
            let mut entries = Vec::with_capacity(size);
            parts.for_each(|(row, range)| entries.extend_from_slice(&row.values[range]));
            return Self::new(line, entries, Vec::new());
        }
        let mut cells = Vec::with_capacity(size);
        for (row, range) in parts {
            push_entries(&mut cells, row, range, has_letters, options)?;
        }
        Self::of_cells(line, &cells, options)
    }

    /// The same for the whole of one row.
    #[inline]
    pub fn of_row(row: &Row, has_letters: bool, options: &ReadOptions) -> Result<Self> {
        Self::of_parts([(row, 0..row.len())].into_iter(), has_letters, options)
    }

    /// The grid with these entries and letters, where `None` is a cell in which nothing is written.
    pub fn of_cells(line: usize, cells: &[Option<Cell>], options: &ReadOptions) -> Result<Self> {
        let (order, written) = (cells.len().isqrt(), cells.iter().flatten());
        let has = |kind| written.clone().any(|cell| cell.kind == kind);
        if has(Kind::Empty) && has(Kind::StandIn) {
            let cause = "this grid marks its empty cells in two ways; write `.` for each";
            return Err(ReadError::at(line, cause));
        }
        let is_digit = |it: &Cell| it.is_number() && (it.value != 0 || !options.allows_empty);
        let is_mckay = options.says(Format::Mckay);
        let a = if is_mckay || written.clone().any(is_digit) { 10 } else { 1 };
        let is_cased = a == 1 && order > 26;
        let entry = |cell: &Option<Cell>| match cell {
            Some(cell) if cell.kind == Kind::Letter => {
                let letter = cell.text.as_bytes()[0];
                let rank = Entry::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
                a + rank + if is_cased && letter.is_ascii_uppercase() { 26 } else { 0 }
            }
            _ => cell.map_or(0, |cell| cell.value),
        };
        let holes = (0..cells.len()).filter(|&at| cells[at].is_none_or(|cell| cell.is_empty()));
        let mut draft = Self::new(line, cells.iter().map(entry).collect(), holes.collect())?;
        if has(Kind::Letter) && !is_mckay {
            draft.check_alphabet(options)?;
            draft.numbering = Some(match is_cased {
                true => "read a to z as 1 to 26, A as 27, and so on".into(),
                false => format!("read A as {a}, B as {}, and so on", a + 1),
            });
        }
        Ok(draft)
    }

    /// Letters are believed only as far as a Latin square of this order needs them.
    fn check_alphabet(&self, options: &ReadOptions) -> Result<()> {
        let (order, entries) = (self.grid.order(), self.grid.entries());
        if self.holes.is_empty() && !options.allows_empty {
            let alphabet = entries.iter().fold(0u64, |set, &it| set | 1 << (it & 63)).count_ones();
            if alphabet as usize > order {
                let cause = format!("this grid of order {order} has {alphabet} different symbols");
                return Err(ReadError::at(self.line, cause)
                    .or("if that is right", Hint::Format(Format::Mckay)));
            }
        } else if entries.iter().any(|&entry| entry > order as Entry) {
            let cause = format!("this grid has a letter that is no symbol at order {order}");
            return Err(ReadError::at(self.line, cause + "; write `.` for an empty cell"));
        }
        Ok(())
    }

    /// Whether it is a Latin square or, if it may be partial, one as far as it goes. No accident gives that.
    pub fn is_latin(&self, options: &ReadOptions) -> bool {
        let (order, entries) = (self.grid.order(), self.grid.entries());
        if self.holes.is_empty() && !(options.allows_empty && entries.iter().any(|&it| it <= 0)) {
            return Latin::new(&self.grid).is_ok();
        }
        // Whether each row, and then each column, has had each entry.
        let mut seen = vec![false; 2 * order * order];
        for (at, &entry) in entries.iter().enumerate().filter(|&(_, &entry)| entry > 0) {
            if entry > order as Entry {
                return false;
            }
            for line in [at / order, order + at % order] {
                if std::mem::replace(&mut seen[line * order + entry as usize - 1], true) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether its entries alone show that it is meant as a grid.
    pub fn is_convincing(&self, options: &ReadOptions) -> bool {
        let entries = self.grid.entries();
        self.grid.order() > 2
            && entries.iter().any(|&entry| entry != entries[0])
            && (is_balanced(entries)
                || options.allows_empty && (!self.holes.is_empty() || self.is_latin(options)))
    }

    /// Whether `whole` is this grid with its empty cells filled.
    pub fn leads_to(&self, whole: &Grid) -> bool {
        let mut pairs = self.grid.entries().iter().zip(whole.entries()).enumerate();
        self.grid.order() == whole.order()
            && pairs.all(|(at, (a, b))| a == b || self.holes.binary_search(&at).is_ok())
    }

    /// The partial grid. If nothing else marks its empty cells, 0 or -1 does where it cannot be an entry.
    pub fn into_partial(self, puzzle: Puzzle, notes: &mut Notes) -> Result<Partial> {
        let is_mark =
            |&number: &Entry| self.holes.is_empty() && is_no_entry(number, &self.grid, puzzle);
        let mark = [-1, 0].into_iter().find(is_mark);
        if let Some(mark) = mark {
            notes.add("empty cells", Note::new(self.line, format!("read {mark} as an empty cell")));
        }
        let entry = |&entry: &Entry| Some(entry).filter(|_| mark != Some(entry));
        let mut cells: Vec<_> = self.grid.entries().iter().map(entry).collect();
        self.holes.iter().for_each(|&at| cells[at] = None);
        Partial::new(self.grid.order(), cells)
            .map_err(|why| ReadError::at(self.line, why.to_string()))
    }
}

/// Adds these cells of a row, unless one of them is no entry.
fn push_entries<'a>(
    cells: &mut Vec<Option<Cell<'a>>>,
    row: &'a Row,
    range: Range<usize>,
    has_letters: bool,
    options: &ReadOptions,
) -> Result<()> {
    for index in range {
        let cell = row.cell(index);
        let is_letter = has_letters && cell.kind == Kind::Letter && cell.text.is_ascii();
        if !cell.is_entry(options) && !is_letter {
            return Err(cell.fault(row.line));
        }
        cells.push(Some(cell));
    }
    Ok(())
}

/// Whether the grid holds `number`, although the finished square cannot hold it in those cells.
fn is_no_entry(number: Entry, grid: &Grid, puzzle: Puzzle) -> bool {
    let (order, entries) = (grid.order(), grid.entries());
    let (mut in_row, mut in_column, mut times) = (vec![0; order], vec![0; order], 0);
    for (at, &entry) in entries.iter().enumerate() {
        if entry == number {
            in_row[at / order] += 1;
            in_column[at % order] += 1;
            times += 1;
        }
    }
    let repeats = |lines: &[usize]| lines.iter().any(|&times| times > 1);
    let is_impossible = match puzzle {
        Puzzle::Latin => {
            number < 0
                || entries.contains(&(order as Entry))
                || repeats(&in_row)
                || repeats(&in_column)
        }
        // Unless an 8 shows that the digits start at 1, some of the zeros would be digits.
        Puzzle::Quadrant => number < 0 || entries.contains(&8),
        Puzzle::Positive => true,
        Puzzle::Distinct => times > 1,
        Puzzle::Any => times > order,
    };
    is_impossible && times > 0
}
