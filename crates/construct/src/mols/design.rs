//! A set of orthogonal Latin squares as a transversal design.
//!
//! Write each cell of k squares of order n as a *block* of k + 2 *points*: its row, its column and its symbol
//! in each square. Any two places in the blocks then show every two points once. Each place is called a *group*,
//! and the number of groups is the design's *width*. No group is special, so any two can be the rows and columns.

use itertools::{Itertools, iproduct};

use crate::field::Field;
use crate::square::Square;

/// The blocks of a design, or those of it that lie outside some holes.
pub struct TransversalDesign {
    pub order: usize,
    pub width: usize,
    points: Vec<u16>,
}

impl TransversalDesign {
    /// A design with no blocks yet.
    pub fn empty(order: usize, width: usize) -> Self {
        Self { order, width, points: Vec::with_capacity(order * order * width) }
    }

    /// The design of `width - 2` squares, given the square of each index.
    pub fn of_squares(order: usize, width: usize, square: impl Fn(usize) -> Square) -> Self {
        let (mut design, squares) =
            (Self::empty(order, width), (0..width - 2).map(square).collect_vec());
        for at @ (row, column) in iproduct!(0..order, 0..order) {
            design.push([row, column].into_iter().chain(squares.iter().map(|it| it[at])));
        }
        design
    }

    /// The design whose block (x, y) holds αx + y for several α, and ends with x + y, y and x.
    pub fn of_field(field: Field, width: usize) -> Self {
        let multiples =
            (0..width - 2).rev().map(|exponent| field.times_power(exponent)).collect_vec();
        let mut design = Self::empty(field.order, width);
        for (x, y) in iproduct!(0..field.order, 0..field.order) {
            design.push(multiples.iter().map(|times| field.add(times[x], 1, y)).chain([y, x]));
        }
        design
    }

    pub fn push(&mut self, block: impl IntoIterator<Item = usize>) {
        self.points.extend(block.into_iter().map(|point| point as u16));
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[u16]> + Clone {
        self.points.chunks(self.width)
    }

    /// Adds the blocks of a smaller design, given what each group makes of each of its points.
    pub fn paste(&mut self, piece: &Self, point: impl Fn(usize, usize) -> usize) {
        for block in piece.blocks() {
            self.push(block.iter().enumerate().map(|(group, &own)| point(group, own.into())));
        }
    }

    /// The square with this index.
    pub fn square(&self, index: usize) -> Square {
        let mut square = Square::zeros((self.order, self.order));
        self.blocks().for_each(|it| square[(it[0].into(), it[1].into())] = it[2 + index].into());
        square
    }

    /// The design without so many disjoint blocks, which are first renamed to (x, x, ..., x) for the last points x.
    ///
    /// By counting, the first blocks that fit will do: for two if the width is at most the order, and for three
    /// if it is less.
    pub fn with_holes(&self, count: usize) -> Self {
        let mut holes: Vec<&[u16]> = Vec::new();
        for block in self.blocks() {
            if holes.len() < count
                && holes.iter().all(|hole| hole.iter().zip(block).all(|(a, b)| a != b))
            {
                holes.push(block);
            }
        }
        self.without(&holes, self.width)
    }

    /// The design with a hole at every point, and one group fewer. The holes are the blocks through one point
    /// of the last group, and the squares are then said to be *idempotent*.
    pub fn idempotent(&self) -> Self {
        self.without(
            &self.blocks().filter(|block| block[self.width - 1] == 0).collect_vec(),
            self.width - 1,
        )
    }

    fn without(&self, holes: &[&[u16]], width: usize) -> Self {
        let names = (0..width).map(|group| {
            let in_holes = holes.iter().map(|hole| usize::from(hole[group])).collect_vec();
            let others = (0..self.order).filter(|point| !in_holes.contains(point));
            let mut names = vec![0; self.order];
            others
                .chain(in_holes.iter().copied())
                .enumerate()
                .for_each(|(name, point)| names[point] = name);
            names
        });
        let (names, mut design) = (names.collect_vec(), Self::empty(self.order, width));
        for block in self.blocks().filter(|block| !holes.iter().any(|hole| hole[..2] == block[..2]))
        {
            design.push(names.iter().zip(block).map(|(names, &point)| names[usize::from(point)]));
        }
        design
    }
}
