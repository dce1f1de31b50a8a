//! An orthogonal pair of order mq + u in pieces, by Wilson's construction.
//!
//! A cell is four *points*: its row, its column, its a and its b. Each cell of a *master* pair of
//! order q is blown up into a *block*, a pair of order m. So the rows fall into q *bands* of m, the
//! columns into q *stacks*, and the values of a and of b into q *groups* each. The blocks on each
//! of u transversals of the master are *bordered*: they have order m + 1, share an *extra* point of
//! each kind, and lack the cell of those four. The extra points meet in a *corner* of order u.
//!
//! ```text
//!            stack 0   stack 1   stack 2   extra
//!          +---------+---------+---------+-----+
//!  band 0  | bordered|  plain  |  plain  |  <--|-- from the bordered block of band 0
//!  band 1  |  plain  | bordered|  plain  |     |
//!  band 2  |  plain  |  plain  | bordered|     |
//!          +---------+---------+---------+-----+
//!  extra   |    ^    |         |         |corner
//!          +----|----+---------+---------+-----+
//!               from the bordered block of stack 0
//! ```
//!
//! Each block may be any pair on its points, and the whole is still an orthogonal pair.
//!
//! In Wojtas's variant the u transversals are not disjoint, but all cross in the master's centre. The
//! block there and the corner then merge into one pair of order m + u.

use bimagic_grid::Random;
use itertools::{Itertools, iproduct};

use crate::field_squares::{Demands, FieldSquares, place};
use crate::square::{Square, inverse};

/// One cell of a pair: its row, its column, its a and its b.
pub type Quadruple = [usize; 4];

/// The largest order of a block, and so the most lines that one has.
pub const LARGEST_BLOCK: usize = 7;

/// There are too many pairs of order 7 to list, so a sample of this size stands for them.
const SAMPLED_FILLINGS: usize = 512;

/// The sizes in n = mq + u.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub m: usize,
    pub q: usize,
    pub u: usize,
}

impl Shape {
    pub fn order(self) -> usize {
        self.m * self.q + self.u
    }

    /// A digit, doubled and counted from the middle. A line is bimagic when the products of its
    /// centred digits sum to 0.
    pub fn centred(self, digit: usize) -> i64 {
        2 * digit as i64 + 1 - self.order() as i64
    }

    /// The digit that is `centred`.
    pub fn digit(self, centred: i64) -> usize {
        (centred + self.order() as i64 - 1) as usize / 2
    }

    /// The u digits in the middle, which the extra points stand for.
    pub fn middle_digits(self) -> std::ops::Range<usize> {
        self.m * self.q / 2..self.m * self.q / 2 + self.u
    }

    /// The other digits.
    pub fn outer_digits(self) -> impl Iterator<Item = usize> {
        (0..self.order()).filter(move |digit| !self.middle_digits().contains(digit))
    }

    /// The blocks of a band, or with `side` 1 of a stack. They are numbered row by row.
    pub fn blocks(self, side: usize, band: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.q).map(move |k| self.block(side, band, k))
    }

    /// The block at this place of a band, or with `side` 1 of a stack.
    pub fn block(self, side: usize, band: usize, place: usize) -> usize {
        if side == 0 { band * self.q + place } else { place * self.q + band }
    }

    /// The points of the rows or of the columns, in the order in which they stand. The extra lines are
    /// in the middle. A box of a block spans `block_side` of these lines.
    pub fn layout(self, block_side: usize) -> Vec<usize> {
        let Self { m, q, .. } = self;
        let mut points =
            inverse(&(0..m * q).map(|it| place(it / m, q, it % m, block_side)).collect_vec());
        points.splice(m * q / 2..m * q / 2, m * q..self.order());
        points
    }
}

/// What all attempts at one order share.
pub struct Design {
    pub shape: Shape,
    /// The band, the stack and the two groups of each block.
    pub master: Vec<Quadruple>,
    /// For each block that is bordered, which of the extra points it has.
    pub borders: Vec<Option<usize>>,
    /// The cells that lie in no block.
    pub corner: Vec<Quadruple>,
    /// In Wojtas's variant, the block that has merged into the corner.
    pub merged: Option<usize>,
    /// The fillings of a plain block and of a bordered one.
    pub fillings: [Vec<Vec<Quadruple>>; 2],
}

impl Design {
    /// The design with no border.
    pub fn plain(shape: Shape, master: Vec<Quadruple>) -> Self {
        let (borders, fillings) = (vec![None; master.len()], [fillings(shape.m), Vec::new()]);
        Self { shape, master, borders, corner: Vec::new(), merged: None, fillings }
    }

    /// Borders the blocks where `third`, a square orthogonal to the master, has one of its first u
    /// symbols. The `corner` is a pair of order u.
    pub fn with_wilson_border(self, third: &[usize], corner: &[Quadruple]) -> Self {
        let Shape { m, q, u } = self.shape;
        let borders = third.iter().map(|&symbol| (symbol < u).then_some(symbol)).collect();
        let corner = corner.iter().map(|cell| cell.map(|it| m * q + it)).collect();
        Self { borders, corner, ..self }.with_bordered_fillings()
    }

    /// Borders the blocks where one of u `further` squares, orthogonal to the master and to each other,
    /// has the same symbol as in its centre. The `corner` is a pair of order m + u.
    pub fn with_wojtas_border(self, further: &[Square], corner: &[Quadruple]) -> Self {
        let Shape { m, q, u } = self.shape;
        let centre = (q / 2, q / 2);
        let border = |at| further.iter().position(|it| at != centre && it[at] == it[centre]);
        let (borders, merged) = (iproduct!(0..q, 0..q).map(border).collect(), q * q / 2);
        // The corner keeps its order in the layout, where the extra lines are in its middle.
        let point = |kind: usize, own: usize| match own.checked_sub(m / 2) {
            Some(extra) if extra < u => m * q + extra,
            Some(_) => m * self.master[merged][kind] + own - u,
            None => m * self.master[merged][kind] + own,
        };
        let corner = corner.iter().map(|it| std::array::from_fn(|kind| point(kind, it[kind])));
        Self { borders, corner: corner.collect(), merged: Some(merged), ..self }
            .with_bordered_fillings()
    }

    fn with_bordered_fillings(mut self) -> Self {
        let m = self.shape.m;
        self.fillings[1] = fillings(m + 1);
        self.fillings[1].iter_mut().for_each(|cells| cells.retain(|&cell| cell != [m; 4]));
        self
    }

    /// The pairs that can fill a block, on points from 0. Point m is the extra one.
    pub fn fillings(&self, block: usize) -> &[Vec<Quadruple>] {
        &self.fillings[usize::from(self.borders[block].is_some())]
    }

    /// The point of the whole square that a block's own point of this kind is.
    pub fn point(&self, block: usize, kind: usize, own: usize) -> usize {
        let Shape { m, q, .. } = self.shape;
        match self.borders[block] {
            Some(extra) if own == m => m * q + extra,
            _ => m * self.master[block][kind] + own,
        }
    }

    /// The sizes of the pieces, in words.
    pub fn describe(&self) -> String {
        let Shape { m, q, u } = self.shape;
        let border = if u > 0 { format!(" and a border of {u}") } else { String::new() };
        format!("a pair of order {q} with blocks of order {m}{border}")
    }
}

/// The pairs of order 3, 4 or 5, each once up to the order of its rows and of its columns, or a sample
/// of those of order 7. All have the cell whose points are the last. They are the field's pairs,
/// relabelled.
fn fillings(order: usize) -> Vec<Vec<Quadruple>> {
    let field = FieldSquares::new(order, Demands::default());
    let pair = |second| cells_of(&[field.square(0), field.square(second)]);
    let pairs = (1..order - 1).map(pair).collect_vec();
    let last = order - 1;
    let labels = (0..last).permutations(last).map(|rest| [vec![last], rest].concat()).collect_vec();
    let relabelled = |(cells, a, b): (&Vec<Quadruple>, &Vec<usize>, &Vec<usize>)| {
        cells.iter().map(|it| [last - it[0], last - it[1], a[it[2]], b[it[3]]]).collect_vec()
    };
    if order == LARGEST_BLOCK {
        let mut random = Random::new(0, 0);
        let mut any_labels = || &labels[random.below(labels.len())];
        let sample = pairs.iter().cycle().map(|cells| (cells, any_labels(), any_labels()));
        return sample.map(relabelled).take(SAMPLED_FILLINGS).collect();
    }
    let lines = |cells: &Vec<Quadruple>| {
        let mut lines = [[0_usize; 5]; 2];
        for (cell, side) in iproduct!(cells, 0..2) {
            lines[side][cell[side]] |= 1 << (cell[2] * order + cell[3]);
        }
        lines.iter_mut().for_each(|lines| lines.sort_unstable());
        lines
    };
    iproduct!(&pairs, &labels, &labels).map(relabelled).unique_by(lines).collect()
}

/// The cells of the first two of these squares, row by row.
pub fn cells_of(squares: &[Square]) -> Vec<Quadruple> {
    squares[0].indexed_iter().map(|((i, j), &a)| [i, j, a, squares[1][(i, j)]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// There are 72, 6,912 and 6,220,800 ordered pairs of orders 3, 4 and 5.
    #[test]
    fn the_fillings_are_all_the_pairs() {
        for (order, pairs) in [(3, 72), (4, 6912), (5, 6_220_800)] {
            let (fillings, orders) = (fillings(order), (1..=order).product::<usize>());
            assert_eq!(fillings.len() * orders * orders, pairs);
            assert!(fillings.iter().all(|cells| cells.contains(&[order - 1; 4])));
        }
    }
}
