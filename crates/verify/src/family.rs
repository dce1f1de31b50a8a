//! Families of n-cell sets, all read in one sweep down the grid.
//!
//! Walking a column of a large grid misses the cache at every step. So each row is instead dealt
//! out, entry by entry, to the members of the family that cross it.

use bimagic_grid::{BoxShape, Line};

use crate::place::Place;
use crate::sum::Number;

/// A family of lines or boxes that has a degree of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// The rows.
    Rows,
    /// The columns.
    Columns,
    /// The two main diagonals.
    Diagonals,
    /// All 2n diagonals that wrap round the edges, the main ones included.
    BrokenDiagonals,
    /// The boxes of a sudoku.
    Boxes,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] =
        &[Self::Rows, Self::Columns, Self::Diagonals, Self::BrokenDiagonals, Self::Boxes];

    /// The word for the family's degree, such as `row-degree`.
    pub fn degree_name(self) -> &'static str {
        match self {
            Self::Rows => "row-degree",
            Self::Columns => "column-degree",
            Self::Diagonals => "diagonal-degree",
            Self::BrokenDiagonals => "broken-diagonal-degree",
            Self::Boxes => "box-degree",
        }
    }
}

/// A family with the shape of its boxes settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parts {
    Rows,
    Columns,
    Diagonals,
    Broken,
    Boxes(BoxShape),
}

impl Parts {
    pub const SEMI_MAGIC: [Self; 2] = [Self::Rows, Self::Columns];
    pub const MAGIC: [Self; 3] = [Self::Rows, Self::Columns, Self::Diagonals];

    pub fn count(self, order: usize) -> usize {
        match self {
            Self::Diagonals => 2,
            Self::Broken => 2 * order,
            _ => order,
        }
    }

    pub fn place(self, index: usize, order: usize) -> Place {
        match self {
            Self::Rows => Place::Line(Line::Row(index)),
            Self::Columns => Place::Line(Line::Column(index)),
            Self::Diagonals => Place::Line([Line::Diagonal, Line::Antidiagonal][index]),
            Self::Broken if index == 0 => Place::Line(Line::Diagonal),
            Self::Broken if index == 2 * order - 1 => Place::Line(Line::Antidiagonal),
            Self::Broken if index < order => Place::Falling(index),
            Self::Broken => Place::Rising(index - order),
            Self::Boxes(shape) => Place::Box(shape, index),
        }
    }

    /// Adds each value of some numbered rows to the sum of each member that holds it.
    #[inline(always)]
    pub fn add<'a, T: Number + 'a>(
        self,
        rows: impl Iterator<Item = (usize, &'a [T])>,
        sums: &mut [T],
    ) {
        self.deal(rows, sums, |sum, value| *sum += value);
    }

    /// Calls `take(slot, value)` for each value of some numbered rows, with the slot of each member
    /// that holds it.
    #[inline(always)]
    pub fn deal<'a, S, V: 'a>(
        self,
        rows: impl Iterator<Item = (usize, &'a [V])>,
        slots: &mut [S],
        mut take: impl FnMut(&mut S, &V),
    ) {
        let mut in_turn = |slots: &mut [S], values: &[V]| {
            slots.iter_mut().zip(values).for_each(|(slot, value)| take(slot, value));
        };
        match self {
            Self::Columns => rows.for_each(|(_, values)| in_turn(slots, values)),
            Self::Broken => rows.for_each(|(row, values)| {
                let order = values.len();
                in_turn(slots, &values[row..]);
                in_turn(&mut slots[order - row..], &values[..row]);
                in_turn(&mut slots[order + row..], &values[..order - row]);
                in_turn(&mut slots[order..], &values[order - row..]);
            }),
            Self::Rows => rows.for_each(|(row, values)| {
                let slot = &mut slots[row];
                values.iter().for_each(|value| take(slot, value));
            }),
            Self::Diagonals => rows.for_each(|(row, values)| {
                take(&mut slots[0], &values[row]);
                take(&mut slots[1], &values[values.len() - 1 - row]);
            }),
            Self::Boxes(shape) => rows.for_each(|(row, values)| {
                let band = &mut slots[row - row % shape.rows()..];
                for (slot, values) in band.iter_mut().zip(values.chunks(shape.columns())) {
                    values.iter().for_each(|value| take(slot, value));
                }
            }),
        }
    }
}
