//! The sets of cells that each property speaks of, kind by kind.

use std::convert::Infallible;
use std::fmt;

use bimagic_grid::{BoxShape, Cell, Line};

use crate::family::{Family, Parts};
use crate::place::{Direction, Place};

/// Sets of cells of one kind. [`Property::patterns`](crate::Property::patterns) lists those of a property.
/// A set that runs off one edge of the grid comes back at the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// The rows.
    Rows,
    /// The columns.
    Columns,
    /// The two main diagonals.
    Diagonals,
    /// The n broken diagonals that fall to the right, the main diagonal first.
    Falling,
    /// The n broken diagonals that fall to the left, the antidiagonal last.
    Rising,
    /// The boxes of a sudoku.
    Boxes,
    /// The pairs of cells opposite each other through the centre. At an odd order the centre is a set alone.
    Opposite,
    /// The n² blocks of 2x2 cells.
    Blocks,
    /// The pairs of cells n/2 apart on a diagonal.
    HalfWay,
    /// The n bent diagonals that point down.
    BentDown,
    /// The n bent diagonals that point up.
    BentUp,
    /// The n bent diagonals that point right.
    BentRight,
    /// The n bent diagonals that point left.
    BentLeft,
    /// Both halves of every row and column.
    HalfLines,
    /// The middle four cells of every row and column.
    MiddleFours,
    /// The borders round the middle square of order 3 or 4, from the outside.
    Borders,
}

/// Why a pattern's cells cannot be listed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The pattern has no meaning at this order.
    #[error("for {pattern} the order must be {needed}, and is {order}")]
    Order {
        /// The pattern.
        pattern: Pattern,
        /// What the order would have to be.
        needed: &'static str,
        /// What it is.
        order: usize,
    },
    /// This order is 0, or too large.
    #[error("cells are listed for the orders 1 to {most}, not {0}", most = Pattern::MAX_LISTED_ORDER)]
    Size(usize),
    /// These boxes are not those of a sudoku of this order.
    #[error("{0} boxes are for order {fits}, not {1}", fits = .0.order())]
    Boxes(BoxShape, usize),
}

impl Pattern {
    /// The largest order at which [`sets`](Self::sets) answers.
    pub const MAX_LISTED_ORDER: usize = 256;

    /// Every set at this order, each as its cells. Without a shape, boxes have the usual one.
    pub fn sets(
        self,
        order: usize,
        boxes: Option<BoxShape>,
    ) -> Result<Vec<Vec<Cell>>, PatternError> {
        if !(1..=Self::MAX_LISTED_ORDER).contains(&order) {
            return Err(PatternError::Size(order));
        }
        self.fits(order).map_err(|needed| PatternError::Order { pattern: self, needed, order })?;
        if let Some(shape) = boxes.filter(|it| self == Self::Boxes && it.order() != order) {
            return Err(PatternError::Boxes(shape, order));
        }
        if self == Self::Borders {
            let ring = |depth| border(order, depth).flat_map(|ends| ends.cells(order)).collect();
            return Ok((0..borders(order)).map(ring).collect());
        }
        let mut sets = Vec::new();
        let Ok(()) = self.each_place(order, boxes, |place| {
            let mut cells: Vec<Cell> = place.cells(order).collect();
            cells.dedup();
            sets.push(cells);
            Ok::<(), Infallible>(())
        });
        Ok(sets)
    }

    /// Fails with what the order would have to be.
    pub(crate) fn fits(self, order: usize) -> Result<(), &'static str> {
        let is_even = order.is_multiple_of(2);
        match self {
            Self::Boxes if BoxShape::usual(order).is_none() => Err("composite"),
            Self::Blocks if order < 2 => Err("at least 2"),
            Self::HalfWay if !order.is_multiple_of(4) => Err("a multiple of 4"),
            Self::BentDown | Self::BentUp | Self::BentRight | Self::BentLeft if order < 3 => {
                Err("at least 3")
            }
            Self::HalfLines if !is_even || order < 4 => Err("even and at least 4"),
            Self::MiddleFours if !is_even || order < 6 => Err("even and at least 6"),
            Self::Borders if order < 5 => Err("at least 5"),
            _ => Ok(()),
        }
    }

    /// Visits each place, at an order that [fits](Self::fits), until `visit` fails. A border comes as
    /// its pairs of facing cells.
    #[inline]
    pub(crate) fn each_place<E>(
        self,
        order: usize,
        boxes: Option<BoxShape>,
        mut visit: impl FnMut(Place) -> Result<(), E>,
    ) -> Result<(), E> {
        let (half, last) = (order / 2, order - 1);
        let cells = |rows: usize| {
            (0..rows).flat_map(move |row| (0..order).map(move |column| Cell::new(row, column)))
        };
        let stretches = |start: usize, length: usize| {
            Line::all(order).take(2 * order).map(move |line| Place::Stretch { line, start, length })
        };
        let bent = |direction: Direction| (0..order).map(move |ends| Place::Bent(direction, ends));
        let (parts, indices) = match self {
            Self::Rows => (Parts::Rows, 0..order),
            Self::Columns => (Parts::Columns, 0..order),
            Self::Diagonals => (Parts::Diagonals, 0..2),
            Self::Falling => (Parts::Broken, 0..order),
            Self::Rising => (Parts::Broken, order..2 * order),
            Self::Boxes => {
                let shape = boxes.or(BoxShape::usual(order)).expect("the order fits");
                (Parts::Boxes(shape), 0..order)
            }
            Self::Opposite => {
                let pair = |it: Cell| Place::Pair(it, Cell::new(last - it.row, last - it.column));
                let mut first_half = cells(order).take((order * order).div_ceil(2));
                return first_half.try_for_each(|cell| visit(pair(cell)));
            }
            Self::Blocks => return cells(order).try_for_each(|cell| visit(Place::Block(cell))),
            Self::HalfWay => {
                let across = |it: Cell| Cell::new(it.row + half, (it.column + half) % order);
                return cells(half).try_for_each(|cell| visit(Place::Pair(cell, across(cell))));
            }
            Self::BentDown => return bent(Direction::Down).try_for_each(visit),
            Self::BentUp => return bent(Direction::Up).try_for_each(visit),
            Self::BentRight => return bent(Direction::Right).try_for_each(visit),
            Self::BentLeft => return bent(Direction::Left).try_for_each(visit),
            Self::HalfLines => {
                return stretches(0, half).chain(stretches(half, half)).try_for_each(visit);
            }
            Self::MiddleFours => return stretches(half - 2, 4).try_for_each(visit),
            Self::Borders => {
                return (0..borders(order)).flat_map(|it| border(order, it)).try_for_each(visit);
            }
        };
        indices.map(|index| parts.place(index, order)).try_for_each(visit)
    }
}

impl Family {
    pub(crate) fn patterns(self) -> &'static [Pattern] {
        match self {
            Self::Rows => &[Pattern::Rows],
            Self::Columns => &[Pattern::Columns],
            Self::Diagonals => &[Pattern::Diagonals],
            Self::BrokenDiagonals => &[Pattern::Falling, Pattern::Rising],
            Self::Boxes => &[Pattern::Boxes],
        }
    }
}

fn borders(order: usize) -> usize {
    (order - 3) / 2
}

/// The two ends of each line inside the border that lies this far from the edge.
fn border(order: usize, near: usize) -> impl Iterator<Item = Place> {
    let far = order - 1 - near;
    let ends = |a, b, c, d| Place::Pair(Cell::new(a, b), Cell::new(c, d));
    let sides = move |at| [ends(at, near, at, far), ends(near, at, far, at)];
    let corners = [ends(near, near, far, far), ends(near, far, far, near)];
    (near + 1..far).flat_map(sides).chain(corners)
}

/// Its name in the plural, such as `2x2 blocks`.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Diagonals => "main diagonals",
            Self::Falling => "broken diagonals down and right",
            Self::Rising => "broken diagonals down and left",
            Self::Boxes => "boxes",
            Self::Opposite => "pairs of opposite cells",
            Self::Blocks => "2x2 blocks",
            Self::HalfWay => "pairs n/2 apart on a diagonal",
            Self::BentDown => "bent diagonals pointing down",
            Self::BentUp => "bent diagonals pointing up",
            Self::BentRight => "bent diagonals pointing right",
            Self::BentLeft => "bent diagonals pointing left",
            Self::HalfLines => "half rows and half columns",
            Self::MiddleFours => "middle fours of rows and columns",
            Self::Borders => "borders",
        })
    }
}
