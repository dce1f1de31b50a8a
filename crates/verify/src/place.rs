//! The sets of cells that properties speak of.

use std::fmt;

use bimagic_grid::{BoxShape, Cell, Line};

/// A set of cells. Shapes that run off one edge of the grid come back at the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Line(Line),
    /// The diagonal that falls to the right from this column of the top row.
    Falling(usize),
    /// The diagonal that falls to the left from this column of the top row.
    Rising(usize),
    /// A box, counted in reading order.
    Box(BoxShape, usize),
    /// The 2x2 block with this cell at its top left.
    Block(Cell),
    Pair(Cell, Cell),
    /// So many cells of a line, from this one.
    Stretch {
        line: Line,
        start: usize,
        length: usize,
    },
    /// A V whose two ends are in this row or column.
    Bent(Direction, usize),
}

/// Where a bent diagonal points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Down,
    Up,
    Right,
    Left,
}

impl Place {
    pub fn size(self, order: usize) -> usize {
        match self {
            Self::Pair(..) => 2,
            Self::Block(_) => 4,
            Self::Stretch { length, .. } => length,
            _ => order,
        }
    }

    #[inline]
    pub fn cells(self, order: usize) -> impl Iterator<Item = Cell> {
        (0..self.size(order)).map(move |step| self.cell(step, order))
    }

    #[inline(always)]
    pub fn cell(self, step: usize, order: usize) -> Cell {
        let wrap = |index: usize| if index < order { index } else { index - order };
        let along = |line, step| match line {
            Line::Row(row) => (row, step),
            Line::Column(column) => (step, column),
            Line::Diagonal => (step, step),
            Line::Antidiagonal => (step, order - 1 - step),
        };
        let depth = step.min(order.saturating_sub(step + 1));
        let (row, column) = match self {
            Self::Line(line) => along(line, step),
            Self::Stretch { line, start, .. } => along(line, start + step),
            Self::Falling(top) => (step, top + step),
            Self::Rising(top) => (step, top + order - step),
            Self::Box(shape, index) => {
                let (rows, columns) = (shape.rows(), shape.columns());
                (index / rows * rows + step / columns, index % rows * columns + step % columns)
            }
            Self::Block(corner) => (corner.row + step / 2, corner.column + step % 2),
            Self::Pair(first, second) => return [first, second][step],
            Self::Bent(Direction::Down, ends) => (ends + depth, step),
            Self::Bent(Direction::Up, ends) => (ends + order - depth, step),
            Self::Bent(Direction::Right, ends) => (step, ends + depth),
            Self::Bent(Direction::Left, ends) => (step, ends + order - depth),
        };
        Cell::new(wrap(row), wrap(column))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Line(line) => line.fmt(f),
            Self::Falling(top) => {
                write!(f, "the broken diagonal down and right from {}", Cell::new(0, top))
            }
            Self::Rising(top) => {
                write!(f, "the broken diagonal down and left from {}", Cell::new(0, top))
            }
            Self::Box(shape, _) => write!(f, "the {shape} box at {}", self.cell(0, shape.order())),
            Self::Block(corner) => write!(f, "the 2x2 block at {corner}"),
            Self::Pair(first, second) => write!(f, "{first} and {second}"),
            Self::Stretch { line, start, length } => {
                write!(f, "cells {} to {} of {line}", start + 1, start + length)
            }
            Self::Bent(direction, ends) => {
                let (way, line) = match direction {
                    Direction::Down => ("down", Line::Row(ends)),
                    Direction::Up => ("up", Line::Row(ends)),
                    Direction::Right => ("right", Line::Column(ends)),
                    Direction::Left => ("left", Line::Column(ends)),
                };
                write!(f, "the bent diagonal pointing {way} from the ends of {line}")
            }
        }
    }
}
