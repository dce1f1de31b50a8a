//! Families of sets of cells. A property is a few of them, each with a degree.

use bimagic_grid::{BoxShape, Cell, Line};

use crate::Error;

/// Sets of cells, each of which must have its share of the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// The rows.
    Rows,
    /// The columns.
    Columns,
    /// The two diagonals.
    Diagonals,
    /// All the diagonals that wrap round the edges.
    BrokenDiagonals,
    /// The boxes of this shape.
    Boxes(BoxShape),
    /// Cells that are opposite through the centre.
    OppositePairs,
    /// Cells that are half the order apart on a diagonal.
    HalfwayPairs,
    /// The 2x2 blocks, also across the edges.
    Blocks,
    /// The bent diagonals, in all four directions.
    BentDiagonals,
    /// The halves of the rows and the columns.
    HalfLines,
    /// The middle four cells of each row and column.
    MiddleFours,
    /// The cells that face each other across each border, down to a core of order 3 or 4.
    BorderPairs,
}

/// Takes one set of cells.
type Visit<'a> = &'a mut dyn FnMut(&[Cell]) -> Result<(), Error>;

impl Pattern {
    /// Visits each set at this order. If the order does not suit the pattern they mean nothing, but they lie
    /// within the square.
    pub(super) fn each_set(self, order: usize, visit: Visit) -> Result<(), Error> {
        let (last, half) = (order - 1, order / 2);
        let cell = |row: usize, column: usize| Cell::new(row % order, column % order);
        let along = |place: &dyn Fn(usize) -> Cell| (0..order).map(place).collect::<Vec<_>>();
        let line = |line: Line| line.cells(order).collect::<Vec<_>>();
        let stretches = |start: usize, length: usize, visit: Visit| {
            for kind in [Line::Row, Line::Column] {
                for index in 0..order {
                    visit(&line(kind(index))[start..order.min(start + length)])?;
                }
            }
            Ok(())
        };
        let shapes = |steps: &[(usize, usize)], visit: Visit| {
            for index in 0..order * order {
                let cells =
                    steps.iter().map(|&(down, across)| cell(index / order + down, index + across));
                visit(&cells.collect::<Vec<_>>())?;
            }
            Ok(())
        };
        match self {
            Self::Rows => {
                for row in 0..order {
                    visit(&line(Line::Row(row)))?;
                }
            }
            Self::Columns => {
                for column in 0..order {
                    visit(&line(Line::Column(column)))?;
                }
            }
            Self::Diagonals => {
                visit(&line(Line::Diagonal))?;
                visit(&line(Line::Antidiagonal))?;
            }
            Self::BrokenDiagonals => {
                for shift in 0..order {
                    visit(&along(&|k| cell(k, shift + k)))?;
                    visit(&along(&|k| cell(k, shift + order - k)))?;
                }
            }
            Self::Boxes(shape) => {
                for cells in shape.boxes() {
                    visit(&cells.collect::<Vec<_>>())?;
                }
            }
            Self::OppositePairs => {
                for row in 0..order {
                    for column in 0..order {
                        visit(&[cell(row, column), cell(last - row, last - column)])?;
                    }
                }
            }
            Self::HalfwayPairs => shapes(&[(0, 0), (half, half)], visit)?,
            Self::Blocks => shapes(&[(0, 0), (0, 1), (1, 0), (1, 1)], visit)?,
            Self::BentDiagonals => {
                for shift in 0..order {
                    let down = |k: usize| shift + k.min(last - k);
                    let up = |k: usize| shift + order - k.min(last - k);
                    visit(&along(&|k| cell(down(k), k)))?;
                    visit(&along(&|k| cell(up(k), k)))?;
                    visit(&along(&|k| cell(k, down(k))))?;
                    visit(&along(&|k| cell(k, up(k))))?;
                }
            }
            Self::HalfLines => {
                stretches(0, half, visit)?;
                stretches(half, half, visit)?;
            }
            Self::MiddleFours => stretches(half.saturating_sub(2), 4, visit)?,
            Self::BorderPairs => {
                for near in 0..order.saturating_sub(3) / 2 {
                    let far = last - near;
                    for at in near + 1..far {
                        visit(&[cell(at, near), cell(at, far)])?;
                        visit(&[cell(near, at), cell(far, at)])?;
                    }
                    visit(&[cell(near, near), cell(far, far)])?;
                    visit(&[cell(near, far), cell(far, near)])?;
                }
            }
        }
        Ok(())
    }
}
