//! The diagonals of an associative square.
//!
//! Its net is its own complement, which pairs off the rows and pairs off the columns. Those pairs
//! must lie opposite each other, so half of one diagonal decides both.

use crate::engine::Path;
use crate::meter::{Flow, GO, Meter};
use crate::points::{MAX_ENGINE_ORDER, Points, bits};
use crate::series::PowerSums;

/// Passes on each two transversals of `net` that are the diagonals of an associative square.
pub fn diagonals(
    sums: &PowerSums,
    is_latin: bool,
    net: &[u8],
    meter: &Meter,
    found: &mut dyn FnMut(Path, Path) -> Flow,
) -> Flow {
    let order = sums.order;
    let mut cell_of = [0; 256];
    net.iter().enumerate().for_each(|(cell, &point)| cell_of[usize::from(point)] = cell);
    let complement = |cell: usize| cell_of[net.len() - 1 - usize::from(net[cell])];
    let rows = std::array::from_fn(|row| complement(row % order * order) / order);
    let columns = std::array::from_fn(|column| complement(column % order) % order);
    let all = (1 << order) - 1;
    HalfDiagonal { sums, is_latin, net, rows, columns, meter, found }.extend(
        (all, all),
        Path(0),
        [0; 2],
    )
}

struct HalfDiagonal<'a> {
    sums: &'a PowerSums,
    /// Whether the diagonals must be Latin in both digits.
    is_latin: bool,
    net: &'a [u8],
    /// The opposite of each row and of each column.
    rows: [usize; MAX_ENGINE_ORDER],
    columns: [usize; MAX_ENGINE_ORDER],
    meter: &'a Meter<'a>,
    found: &'a mut dyn FnMut(Path, Path) -> Flow,
}

impl HalfDiagonal<'_> {
    /// Takes the main diagonal `p` through the rows and columns left. `keys` sums both diagonals.
    fn extend(&mut self, (rows, columns): (u64, u64), p: Path, keys: [u64; 2]) -> Flow {
        let (sums, order) = (self.sums, self.sums.order);
        let Some(row) = bits(rows).next() else {
            return if keys == [sums.target; 2] { self.offer(p) } else { GO };
        };
        self.meter.visit(1)?;
        let far_row = self.rows[row];
        for column in bits(columns) {
            let far_column = self.columns[column];
            // The first choice and its opposite would give the same two diagonals, exchanged.
            let repeats = rows.count_ones() as usize / 2 == order / 2 && far_column < column;
            if repeats || (row == far_row) != (column == far_column) {
                continue;
            }
            let key =
                |row: usize, column: usize| sums.keys[usize::from(self.net[row * order + column])];
            let both = |near, far| {
                key(row, near).wrapping_add(if row == far_row { 0 } else { key(far_row, far) })
            };
            let keys = [
                keys[0].wrapping_add(both(column, far_column)),
                keys[1].wrapping_add(both(far_column, column)),
            ];
            let left =
                (rows & !(1 << row | 1 << far_row), columns & !(1 << column | 1 << far_column));
            let p = Path(p.0 | (column as u64) << (4 * row) | (far_column as u64) << (4 * far_row));
            self.extend(left, p, keys)?;
        }
        GO
    }

    fn offer(&mut self, p: Path) -> Flow {
        let (sums, order) = (self.sums, self.sums.order);
        let q = Path::from_columns((0..order).map(|row| p.column(self.rows[row])));
        let is_right = |path: Path| {
            let points = path.cells(order).map(|cell| self.net[usize::from(cell)]);
            let digits =
                points.clone().flat_map(|point| [point / order as u8, 16 + point % order as u8]);
            sums.confirms(points)
                && (!self.is_latin || digits.collect::<Points>().len() == 2 * order)
        };
        if is_right(p) && is_right(q) { (self.found)(p, q) } else { GO }
    }
}
