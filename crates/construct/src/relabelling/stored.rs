//! Pairs of order 19, from one stored net: a pair whose rows and columns are bimagic, but not its diagonals.
//!
//! Negating a digit, or exchanging the two, keeps every sum of products at 0. The seed chooses one of those images
//! of the net, transposed or not, and then the orders of the lines that give it bimagic diagonals.

use bimagic_balance::Effort;

use super::number;
use crate::data::{data_lines, data_numbers};
use crate::diagonals;
use crate::square::{Square, from_entries};

const NET_ORDER: usize = 19;

const NET: &str = include_str!("../../data/net-19.txt");

/// A bimagic square on the numbers from 0, unless the effort ends first.
pub fn square(effort: &mut Effort) -> Option<Square> {
    let [negates_a, negates_b, exchanges, transposes] =
        [(); 4].map(|()| effort.random.below(2) == 1);
    let image = |entry: usize| {
        let [a, b] = [(entry - 1) / NET_ORDER, (entry - 1) % NET_ORDER]
            .map(|it| it as i8 - NET_ORDER as i8 / 2);
        let (a, b) = (if negates_a { -a } else { a }, if negates_b { -b } else { b });
        number(if exchanges { [b, a] } else { [a, b] }, NET_ORDER)
    };
    let entries = data_numbers(&data_lines(NET).join(" "));
    let net = from_entries(entries.into_iter().map(image).collect());
    let net = if transposes { net.reversed_axes() } else { net };
    effort.retry(|effort| diagonals::arrange(&net, effort))
}
