//! The rules and crosses that both kinds of picture draw.

use bimagic_grid::{BoxShape, Cell, Line};

use crate::figure::colour::{INK, VERMILION};
use crate::figure::sheet::Figure;
use crate::figure::text::Text;

/// The grid spans from the origin to `(side, side)`.
impl Figure {
    /// Rules the boxes, if there are any, and the border.
    pub(super) fn rule_boxes(
        &mut self,
        shape: Option<BoxShape>,
        order: usize,
        side: i32,
        width: i32,
    ) {
        let (across, down) =
            shape.map_or((1, 1), |shape| (order / shape.columns(), order / shape.rows()));
        // So many boxes would hide the entries.
        let cuts = |count: usize| {
            let count = if count > 100 { 1 } else { count as i32 };
            (0..=count).map(move |index| index * side / count)
        };
        cuts(across).for_each(|x| self.line((x, 0), (x, side), width, INK));
        cuts(down).for_each(|y| self.line((0, y), (side, y), width, INK));
    }

    /// Draws the edge of a set of cells, each of which has this side.
    pub(super) fn outline(&mut self, set: &[Cell], side: i32) {
        for &Cell { row, column } in set {
            let (left, top) = (column as i32 * side, row as i32 * side);
            let (right, bottom) = (left + side, top + side);
            for (neighbour, from, to) in [
                (Cell::new(row.wrapping_sub(1), column), (left, top), (right, top)),
                (Cell::new(row + 1, column), (left, bottom), (right, bottom)),
                (Cell::new(row, column.wrapping_sub(1)), (left, top), (left, bottom)),
                (Cell::new(row, column + 1), (right, top), (right, bottom)),
            ] {
                if !set.contains(&neighbour) {
                    self.line(from, to, 4, INK);
                }
            }
        }
    }

    /// Puts a cross just outside the start of a line; that of a row goes at `beside_rows`.
    pub(super) fn cross(&mut self, line: Line, order: usize, side: i32, beside_rows: i32) {
        let middle = |index: usize| ((2 * index + 1) * side as usize / (2 * order)) as i32;
        let at = match line {
            Line::Row(row) => (beside_rows, middle(row)),
            Line::Column(column) => (middle(column), -30),
            Line::Diagonal => (-30, -30),
            Line::Antidiagonal => (side + 22, -30),
        };
        self.text(at, Text::new("✗").colour(VERMILION));
    }
}
