//! The L-leap borders of oddwheel.com's "modified de la Loubère method".
//!
//! A de la Loubère core is stretched to use the smallest, middle and largest numbers of the final
//! square. Each border then takes the next run of *lows*, placed by leaps from one side of the
//! border to the other, and faces them with their complements.
//!
//! This is a reconstruction from the source's text, without its pictures. The text fixes the three
//! rules at order 5 and the cross rule at order 7. Larger orders and the variants are inferred.

use bimagic_grid::{Entry, Grid};
use ndarray::Array2;

use crate::error::Error;
use crate::loubere::{self, check_odd};

/// The path that the low numbers take round a border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// One zigzag along the columns, a corner, then one along the rows (the source's Part IA).
    Plain,
    /// A corner second, then zigzags along the rows and the columns (its Method IV).
    #[default]
    Cross,
    /// A zigzag that repairs a core whose rising diagonal was reversed (the steps of its Method V).
    Reversed,
}

/// The cell that holds a border's least number, which is always next to a corner.
///
/// The first word is the side that it lies on, and the second is the end of that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// The top row, next to the right corner.
    TopRight,
    /// The top row, next to the left corner.
    TopLeft,
    /// The right column, next to the top corner.
    RightTop,
    /// The right column, next to the bottom corner.
    RightBottom,
    /// The left column, next to the bottom corner.
    LeftBottom,
    /// The left column, next to the top corner.
    LeftTop,
    /// The bottom row, next to the left corner.
    BottomLeft,
    /// The bottom row, next to the right corner.
    BottomRight,
}

impl Start {
    /// Each start, after its name.
    pub const NAMED: &[(&str, Self)] = &[
        ("top-left", Self::TopLeft),
        ("top-right", Self::TopRight),
        ("right-top", Self::RightTop),
        ("right-bottom", Self::RightBottom),
        ("bottom-right", Self::BottomRight),
        ("bottom-left", Self::BottomLeft),
        ("left-bottom", Self::LeftBottom),
        ("left-top", Self::LeftTop),
    ];
}

impl Rule {
    /// Each rule, after its name.
    pub const NAMED: &[(&str, Self)] =
        &[("plain", Self::Plain), ("cross", Self::Cross), ("reversed", Self::Reversed)];

    /// The starts that give a magic square. The first is the one in the source's steps.
    pub fn starts(self) -> &'static [Start] {
        use Start::*;
        // The index of a start says which reflections lead to it: see `Borders::reflect`.
        match self {
            Self::Reversed => &[LeftBottom, BottomLeft],
            _ => &[
                TopRight,
                RightTop,
                LeftBottom,
                BottomLeft,
                TopLeft,
                RightBottom,
                LeftTop,
                BottomRight,
            ],
        }
    }
}

/// A square that grows from its core, one border at a time.
#[derive(Clone, Debug)]
pub struct Borders {
    /// The final square, of which the central `size` rows and columns are filled.
    cells: Array2<usize>,
    size: usize,
    rule: Rule,
    variant: usize,
}

impl Borders {
    /// The core alone. By default it leaves room for one border, and the start is the source's.
    pub fn new(
        order: usize,
        core: Option<usize>,
        rule: Rule,
        start: Option<Start>,
    ) -> Result<Self, Error> {
        check_odd(order)?;
        let largest = order.saturating_sub(2).max(1);
        let size = core.unwrap_or(largest);
        if size.is_multiple_of(2) || size > largest {
            return Err(Error::Invalid(format!(
                "the core's order must be odd and at most {largest}, not {size}"
            )));
        }
        let variant = rule.starts().iter().position(|&known| start.is_none_or(|s| s == known));
        let variant = variant.ok_or_else(|| {
            Error::Invalid("the reversed rule starts only at left-bottom or bottom-left".into())
        })?;

        let mut cells = Array2::zeros((order, order));
        let (margin, spare) = ((order - size) / 2, order * order - size * size);
        for (row, column) in itertools::iproduct!(0..size, 0..size) {
            let entry = loubere::entry(size, row, column);
            let thresholds = [size * (size - 1) / 2, size * (size + 1) / 2];
            let passed = thresholds.iter().filter(|&&threshold| entry > threshold).count();
            cells[(margin + row, margin + column)] = entry + passed * spare / 2;
        }
        Ok(Self { cells, size, rule, variant })
    }

    /// The square with every border.
    pub fn finish(mut self) -> Result<Grid, Error> {
        while self.grow() {}
        self.square()
    }

    /// The square so far. It is always magic, and normal once it has every border.
    pub fn square(&self) -> Result<Grid, Error> {
        let margin = (self.cells.nrows() - self.size) / 2;
        Ok(Grid::from_fn(self.size, |r, c| self.cells[(margin + r, margin + c)] as Entry)?)
    }

    /// Adds the next border, or returns false if the square is complete.
    pub fn grow(&mut self) -> bool {
        if self.size == self.cells.nrows() {
            return false;
        }
        if self.rule == Rule::Reversed {
            self.reverse_rising_diagonal();
        }
        let margin = (self.cells.nrows() - self.size) / 2 - 1;
        for (cell, entry) in self.border() {
            let (row, column) = self.reflect(cell);
            self.cells[(margin + row, margin + column)] = entry;
        }
        self.size += 2;
        true
    }

    /// The next border from the source's start, as cells and their entries.
    fn border(&self) -> Vec<((usize, usize), usize)> {
        let (m, e) = (self.size, self.size + 1);
        let total = self.cells.len() + 1;
        // `low(1)` to `low(2m + 1)` are this border's lows, and `high` gives their complements.
        let low = |index: usize| m * (m - 1) / 2 + index;
        let high = |index: usize| total - low(index);
        let facing = |index| [low(index), high(index)];

        let corner = if self.rule == Rule::Cross { 2 } else { m + 1 };
        let mut rising = [(total + e) / 2, (total - e) / 2];
        if self.rule == Rule::Reversed {
            rising.reverse();
        }
        let mut border = vec![((e, e), low(corner)), ((0, 0), high(corner))];
        border.extend([(0, e), (e, 0)].into_iter().zip(rising));
        for i in 1..=m {
            // Top and bottom of column i, then left and right of row i, for an odd i.
            let (mut column, mut row) = match self.rule {
                Rule::Plain => (facing(m + 1 - i), facing(m + 1 + i)),
                Rule::Cross if i == m => (facing(1), facing(3)),
                Rule::Cross => ([high(2 * e - i), low(2 * e - i)], facing(m + 3 - i)),
                Rule::Reversed => ([low(e + i), high(2 * e - i)], [low(e - i), high(i)]),
            };
            if i.is_multiple_of(2) {
                column.reverse();
                row.reverse();
            }
            border.extend([(0, i), (e, i)].into_iter().zip(column));
            border.extend([(i, 0), (i, e)].into_iter().zip(row));
        }
        border
    }

    /// Moves a cell of the border to its place in this variant. Bit 2 reverses the top and bottom
    /// rows between the corners; bits 0 and 1 reflect in the rising and falling diagonals.
    fn reflect(&self, (mut row, mut column): (usize, usize)) -> (usize, usize) {
        let e = self.size + 1;
        if self.variant & 4 != 0 && column != 0 && column != e {
            column = e - column;
        }
        if self.variant & 1 != 0 {
            (row, column) = (e - column, e - row);
        }
        if self.variant & 2 != 0 { (column, row) } else { (row, column) }
    }

    fn reverse_rising_diagonal(&mut self) {
        let last = self.cells.nrows() - 1;
        let (margin, middle) = ((last + 1 - self.size) / 2, last / 2);
        // The rule needs a diagonal that ascends to the top right, and leaves one that descends.
        if self.cells[(margin, last - margin)] < self.cells[(last - margin, margin)] {
            self.cells.swap_axes(0, 1);
        }
        for row in margin..middle {
            self.cells.swap((row, last - row), (last - row, row));
        }
    }
}
