//! The digit grids, found from their sums.
//!
//! In a digit grid every 2x2 block, half row, half column and quadrant diagonal sums to 14, and
//! each digit from 0 to 7 comes eight times. The blocks fix the grid from its first row and column,
//! so only those 15 cells branch. The broken and bent diagonals then have their share too.

use bimagic_grid::cold;
use itertools::Itertools;

/// The digits of a grid, row by row.
pub type Digits = [u8; 64];

/// The digits that some cells must hold.
pub type Given = [Option<u8>; 64];

/// The sum of each set of four cells.
const SUM: u8 = 14;

/// Every digit grid that agrees with `given`, in increasing order.
pub fn digit_grids(given: &Given) -> Vec<Digits> {
    // Cells are filled one quadrant after another, so that each sum is tested as early as it can be.
    let turn = |&cell: &usize| (cell / 32, cell % 8 / 4, cell);
    let mut steps =
        cold::sorted_by_key(0..64, turn).into_iter().map(|cell| (cell, Vec::new())).collect_vec();
    for four in fours() {
        let four = cold::sorted_by_key(four, turn);
        let others = [four[0], four[1], four[2]];
        steps.iter_mut().filter(|step| step.0 == four[3]).for_each(|step| step.1.push(others));
    }
    let mut filler = Filler { given, grid: [0; 64], left: [8; 8], found: Vec::new() };
    filler.fill(&steps);
    filler.found.sort_unstable();
    filler.found
}

/// The sets of four cells that sum to 14.
fn fours() -> impl Iterator<Item = [usize; 4]> {
    (0..8).cartesian_product(0..8).flat_map(|(row, column)| {
        let shapes = [
            (true, [(0, 0), (0, 1), (1, 0), (1, 1)]),
            (column % 4 == 0, [(0, 0), (0, 1), (0, 2), (0, 3)]),
            (row % 4 == 0, [(0, 0), (1, 0), (2, 0), (3, 0)]),
            (row % 4 == 0 && column % 4 == 0, [(0, 0), (1, 1), (2, 2), (3, 3)]),
            (row % 4 == 0 && column % 4 == 0, [(0, 3), (1, 2), (2, 1), (3, 0)]),
        ];
        let cell =
            move |(down, across): (usize, usize)| (row + down) % 8 * 8 + (column + across) % 8;
        shapes.into_iter().filter(|shape| shape.0).map(move |shape| shape.1.map(cell))
    })
}

/// A cell, and the other three cells of each set that it completes.
type Step = (usize, Vec<[usize; 3]>);

struct Filler<'a> {
    given: &'a Given,
    grid: Digits,
    /// How many more times each digit may come.
    left: [u8; 8],
    found: Vec<Digits>,
}

impl Filler<'_> {
    fn fill(&mut self, steps: &[Step]) {
        let Some(((cell, others), later)) = steps.split_first() else {
            return self.found.push(self.grid);
        };
        let mut allowed = self.given[*cell].map_or(u8::MAX, bit);
        for &[a, b, c] in others {
            allowed &= bit(SUM.wrapping_sub(self.grid[a] + self.grid[b] + self.grid[c]));
        }
        while allowed != 0 {
            let digit = allowed.trailing_zeros() as usize;
            allowed &= allowed - 1;
            if self.left[digit] > 0 {
                self.grid[*cell] = digit as u8;
                self.left[digit] -= 1;
                self.fill(later);
                self.left[digit] += 1;
            }
        }
    }
}

/// The set of one digit; empty if it is no digit.
fn bit(digit: u8) -> u8 {
    1_u8.checked_shl(digit.into()).unwrap_or(0)
}
