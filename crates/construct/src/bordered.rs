//! Bordered squares. An odd order has L-leap borders round a core of order 3. An even one has a core of
//! order 4 on the middle numbers, and one border after another.
//!
//! The border of order m takes the greatest 2m - 2 numbers that are left below the middle, called
//! its *lows* and numbered from 1, and faces each with its complement. Write k for low k, and -k for
//! its complement. A side is then right if it has as many of each sign, and they sum to 0.
//!
//! The borders of orders 6 and 8 are written out. Any four neighbours sum to 0 if the inner two are
//! negated, so four more on the top and on the left make a border larger by 4.

use bimagic_grid::{Entry, Grid, Random};
use ndarray::Array2;

use crate::error::{Error, check_order};
use crate::l_leap::{Borders, Rule};
use crate::magic::magic;

/// The upper corners of a border, and the cells between the corners of its top and its left side.
struct Border {
    corners: [Entry; 2],
    top: Vec<Entry>,
    left: Vec<Entry>,
}

/// A normal bordered square, of any order from 5.
pub fn bordered(order: usize, random: &mut Random) -> Result<Grid, Error> {
    check_order(order)?;
    if order < 5 {
        Err(Error::Unknown("a bordered square needs an order from 5".into()))
    } else if order % 2 == 1 {
        of_odd_order(order, random)
    } else {
        of_even_order(order, random)
    }
}

fn of_odd_order(order: usize, random: &mut Random) -> Result<Grid, Error> {
    let rule = [Rule::Plain, Rule::Cross][random.below(2)];
    let start = rule.starts()[random.below(rule.starts().len())];
    let square = Borders::new(order, Some(3), rule, Some(start))?.finish()?;
    // The cells along a side of a border may come in any order, if the opposite side follows.
    let shuffled = |side: usize| {
        let mut inner: Vec<_> = (side + 1..order - 1 - side).collect();
        random.shuffle(&mut inner);
        inner
    };
    let sides: Vec<_> = (0..order / 2).flat_map(|it| [it, it]).map(shuffled).collect();
    let depth = |index: usize| index.min(order - 1 - index);
    Ok(square.rebuilt(|row, column| match (depth(row), depth(column)) {
        (a, b) if a == b || a.min(b) + 2 > order / 2 => square[(row, column)],
        (a, b) if a < b => square[(row, sides[2 * a][column - a - 1])],
        (_, b) => square[(sides[2 * b + 1][row - b - 1], column)],
    }))
}

fn of_even_order(order: usize, random: &mut Random) -> Result<Grid, Error> {
    let area = |order: usize| (order * order) as Entry;
    let (core, margin) = (magic(4)?, order / 2 - 2);
    let mut cells = Array2::zeros((order, order));
    for (row, column) in itertools::iproduct!(0..4, 0..4) {
        cells[(margin + row, margin + column)] = core[(row, column)] + (area(order) - 16) / 2;
    }
    for near in 0..margin {
        let (far, size) = (order - 1 - near, order - 2 * near);
        let below = (area(order) - area(size)) / 2;
        let entry = |k: Entry| if k > 0 { below + k } else { area(order) + 1 - below + k };
        let mut face = |cell, opposite, k: Entry| {
            cells[cell] = entry(k);
            cells[opposite] = entry(-k);
        };
        let Border { corners, top, left } = Border::new(size, random);
        face((near, near), (far, far), corners[0]);
        face((near, far), (far, near), corners[1]);
        for (at, (top, left)) in (near + 1..).zip(top.into_iter().zip(left)) {
            face((near, at), (far, at), top);
            face((at, near), (at, far), left);
        }
    }
    Ok(Grid::from_fn(order, |row, column| cells[(row, column)])?)
}

impl Border {
    fn new(size: usize, random: &mut Random) -> Self {
        let mut border = if size % 4 == 2 {
            Self { corners: [1, 6], top: vec![-2, -3, 5, -7], left: vec![-4, 8, -9, 10] }
        } else {
            let left = vec![9, -10, -11, 12, -13, 14];
            Self { corners: [1, 2], top: vec![-3, -4, -5, -6, 7, 8], left }
        };
        while border.top.len() + 2 < size {
            let used = 2 * border.top.len() as Entry + 2;
            for (side, k) in [(&mut border.top, used), (&mut border.left, used + 4)] {
                side.extend([k + 1, -(k + 2), -(k + 3), k + 4]);
            }
        }
        random.shuffle(&mut border.top);
        random.shuffle(&mut border.left);
        border
    }
}
