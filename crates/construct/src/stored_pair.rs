//! Images of a stored diagonal pair of order 13. The net search may take hours to find another.

use bimagic_grid::{Entry, Grid, Random};

use crate::data::{data_lines, data_numbers};
use crate::error::Error;

/// The order of the stored diagonal pair.
pub const STORED_ORDER: usize = 13;

const STORED: &str = include_str!("../data/diagonal-pair-13.txt");

/// A random image of that pair, as the square n(A-1)+B.
pub fn stored_pair(random: &mut Random) -> Result<Grid, Error> {
    let entries = data_numbers(&data_lines(STORED).join(" "));
    let square = Grid::new(STORED_ORDER, entries.into_iter().map(|it| it as Entry).collect())?;
    Ok(image(&square, random))
}

/// Permutes the rows and the columns alike, keeping opposite lines opposite. Then it may mirror and
/// transpose the square, exchange its two digits, and reverse either. All that keeps such a pair one.
fn image(square: &Grid, random: &mut Random) -> Grid {
    let (order, last) = (square.order(), square.order() - 1);
    let mut half: Vec<_> = (0..order / 2).map(|it| [it, last - it][random.below(2)]).collect();
    random.shuffle(&mut half);
    let opposite = half.iter().rev().map(|it| last - it);
    let lines: Vec<_> = half.iter().copied().chain([order / 2]).chain(opposite).collect();
    let [mirrors, transposes, exchanges, reverses_a, reverses_b] =
        [(); 5].map(|()| random.below(2) == 1);
    let reversed = |index: usize, is_reversed: bool| if is_reversed { last - index } else { index };
    square.rebuilt(|row, column| {
        let (row, column) = (lines[row], lines[reversed(column, mirrors)]);
        let number = square[if transposes { (column, row) } else { (row, column) }] as usize - 1;
        let (a, b) = (reversed(number / order, reverses_a), reversed(number % order, reverses_b));
        (if exchanges { order * b + a } else { order * a + b }) as Entry + 1
    })
}
