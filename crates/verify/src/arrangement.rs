//! How the symbols of a Latin square are arranged: reduced, symmetric, idempotent and row-complete squares.

use bimagic_grid::{Cell, Line};

use crate::Analysis;
use crate::witness::{Verdict, Witness};

impl Analysis<'_> {
    pub(crate) fn reduced(&self) -> Verdict {
        self.is_in_order(Line::Row(0))?;
        self.is_in_order(Line::Column(0))
    }

    pub(crate) fn idempotent(&self) -> Verdict {
        self.is_in_order(Line::Diagonal)
    }

    pub(crate) fn symmetric(&self) -> Verdict {
        self.latin()?;
        for row in 0..self.order() {
            for column in row + 1..self.order() {
                let cells = [Cell::new(row, column), Cell::new(column, row)];
                if self.grid[cells[0]] != self.grid[cells[1]] {
                    return Err(Witness::Unequal(cells));
                }
            }
        }
        Ok(())
    }

    /// The rows have room for just as many neighbours as there are pairs, so it is enough that none repeats.
    pub(crate) fn row_complete(&self) -> Verdict {
        let (order, latin) = (self.order(), self.latin()?);
        let mut first_rows = vec![None; order * order];
        for (row, digits) in (0u16..).zip(latin.digits().chunks(order)) {
            for pair in digits.windows(2) {
                let [left, right] = [pair[0], pair[1]].map(usize::from);
                if let Some(first) = first_rows[left * order + right].replace(row) {
                    let cell = |row: u16| {
                        let digits = &latin.digits()[usize::from(row) * order..];
                        Cell::new(
                            row.into(),
                            digits.iter().take_while(|&&it| it != pair[0]).count(),
                        )
                    };
                    let symbols = [left, right].map(|digit| latin.symbols()[digit]);
                    return Err(Witness::Neighbours { cells: [cell(first), cell(row)], symbols });
                }
            }
        }
        Ok(())
    }

    /// Checks that the grid is Latin, and that a line holds its symbols in increasing order.
    fn is_in_order(&self, line: Line) -> Verdict {
        for (cell, &expected) in line.cells(self.order()).zip(self.latin()?.symbols()) {
            if self.grid[cell] != expected {
                return Err(Witness::OutOfOrder { cell, entry: self.grid[cell], expected });
            }
        }
        Ok(())
    }
}
