//! Random Latin squares, by Jacobson and Matthews's Markov chain.
//!
//! See a Latin square as a cube of 0s and 1s over (row, column, symbol), with sum 1 along every
//! line. A move adds 1 and -1 alternately to the corners of a box in the cube. That may leave one
//! -1, an *improper* square, and the next move then starts there. Watched only at its proper
//! squares, the chain tends to the uniform distribution. So the walk counts proper squares:
//! stopping at the first one after a fixed number of moves would favour those with few subsquares.
//!
//! For a diagonal Latin square, the two diagonals are drawn first. Their cells are put right one at a
//! time, by moves that start there, and are then *frozen*: a walk that touches one is taken back.

use std::hint::select_unpredictable;

use bimagic_grid::{Entry, Grid, Random};
use itertools::{Itertools, iproduct};
use ndarray::Array2;

use crate::MAX_RANDOM_ORDER;
use crate::error::{Error, check_order_up_to};

/// A cell of a diagonal that resists this many walks is taken to be impossible, as many are at small orders.
const WALKS_PER_CELL: usize = 200;

/// About one walk in this many keeps clear of both diagonals.
const WALKS_PER_CLEAR_ONE: usize = 8;

/// A random Latin square on the symbols from 1.
pub fn latin(order: usize, random: &mut Random) -> Result<Grid, Error> {
    check_order_up_to(order, MAX_RANDOM_ORDER)?;
    let cube = Incidence::mixed(order, random);
    let [rows, columns, symbols] = [(); 3].map(|()| {
        let mut names: Vec<usize> = (0..order).collect();
        random.shuffle(&mut names);
        names
    });
    let symbol = |row: usize, column: usize| cube.symbol(rows[row], columns[column]);
    Ok(Grid::from_fn(order, |row, column| symbols[usize::from(symbol(row, column))] as Entry + 1)?)
}

/// A random diagonal Latin square on the symbols from 1.
pub fn diagonal_latin(order: usize, random: &mut Random) -> Result<Grid, Error> {
    check_order_up_to(order, MAX_RANDOM_ORDER)?;
    if [2, 3].contains(&order) {
        return Err(Error::Impossible(format!(
            "a diagonal Latin square of order {order}: once the main diagonal is Latin, the antidiagonal is constant"
        )));
    }
    let mut cube = Incidence::mixed(order, random);
    let is_frozen = loop {
        let mut is_frozen = Array2::from_elem((order, order), false);
        if diagonals(order, random)
            .into_iter()
            .all(|point| cube.freeze(point, &mut is_frozen, random))
        {
            break is_frozen;
        }
    };
    for _ in 0..WALKS_PER_CLEAR_ONE * walks(order) {
        let near = cube.any_start(random);
        cube.try_walk(near, &is_frozen, false, random);
    }
    Ok(Grid::from_fn(order, |row, column| Entry::from(cube.symbol(row, column)) + 1)?)
}

/// The length of a run. Proper squares are about n moves apart, so this is a few times n² log n moves.
fn walks(order: usize) -> usize {
    4 * order * order.ilog2() as usize
}

/// The cells of two random Latin diagonals that repeat no symbol in a row or a column, in a random order.
fn diagonals(order: usize, random: &mut Random) -> Vec<Triple> {
    let mut symbols = [(); 2].map(|()| (0..order).collect_vec());
    loop {
        symbols.iter_mut().for_each(|it| random.shuffle(it));
        let [main, anti] = &mut symbols;
        if let Some(centre) = anti.iter().position(|&it| order % 2 == 1 && it == main[order / 2]) {
            anti.swap(centre, order / 2);
        }
        let mirror = |line: usize| order - 1 - line;
        if (0..order).all(|k| k == mirror(k) || anti[k] != main[k] && anti[k] != main[mirror(k)]) {
            let cells = (0..order).flat_map(|k| [[k, k, main[k]], [k, mirror(k), anti[k]]]);
            let mut cells = cells.collect_vec();
            random.shuffle(&mut cells);
            return cells;
        }
    }
}

/// A row, a column and a symbol.
type Triple = [usize; 3];

struct Incidence {
    order: usize,
    /// For each axis in turn, where the 1 lies on each line along it.
    lines: Vec<u16>,
}

impl Incidence {
    /// The square in which row + column + symbol is a multiple of the order.
    fn cyclic(n: usize) -> Self {
        let plane = iproduct!(0..n, 0..n).map(|(a, b)| ((2 * n - a - b) % n) as u16).collect_vec();
        Self { order: n, lines: plane.repeat(3) }
    }

    /// A square at the end of a run.
    fn mixed(order: usize, random: &mut Random) -> Self {
        let mut cube = Self::cyclic(order);
        for _ in 0..walks(order) {
            let near = cube.any_start(random);
            cube.walk(near, random, |_, _| true, |_, _| {});
        }
        cube
    }

    /// The index of the line through `point` along `axis`.
    #[inline(always)]
    fn line(&self, axis: usize, point: Triple) -> usize {
        (axis * self.order + point[(axis + 1) % 3]) * self.order + point[(axis + 2) % 3]
    }

    fn symbol(&self, row: usize, column: usize) -> u16 {
        self.lines[self.line(2, [row, column, 0])]
    }

    /// Where the 1s lie on the three lines through `point`.
    #[inline(always)]
    fn ones(&self, point: Triple) -> Triple {
        let one = |axis| usize::from(self.lines[self.line(axis, point)]);
        [one(0), one(1), one(2)]
    }

    /// A random point that holds 0.
    fn any_start(&self, random: &mut Random) -> Triple {
        let n = self.order;
        let mut near = [random.below(n), random.below(n), 0];
        near[2] = (self.ones(near)[2] + 1 + random.below(n - 1)) % n;
        near
    }

    /// Tries to put a 1 at this point, and freezes its cell.
    fn freeze(&mut self, point: Triple, is_frozen: &mut Array2<bool>, random: &mut Random) -> bool {
        for _ in 0..WALKS_PER_CELL {
            if self.ones(point) == point || self.try_walk(point, is_frozen, true, random) {
                is_frozen[(point[0], point[1])] = true;
                return true;
            }
            // The first move from a point is forced, so the square must change before the next try.
            let near = self.any_start(random);
            self.try_walk(near, is_frozen, false, random);
        }
        false
    }

    /// Walks to the next proper square, unless that touches a frozen cell, or with `keeps_start` comes back to
    /// the cell where it began. Says whether it did.
    fn try_walk(
        &mut self,
        start: Triple,
        is_frozen: &Array2<bool>,
        keeps_start: bool,
        random: &mut Random,
    ) -> bool {
        let (mut changes, mut kept) = (Vec::new(), None);
        let allows = |near: Triple, far: Triple| {
            let cells =
                [(near[0], near[1]), (near[0], far[1]), (far[0], near[1]), (far[0], far[1])];
            let is_clear = cells.iter().all(|&cell| !is_frozen[cell] && Some(cell) != kept);
            kept = keeps_start.then_some((start[0], start[1]));
            is_clear
        };
        let has_walked = self.walk(start, random, allows, |line, old| changes.push((line, old)));
        if !has_walked {
            changes.into_iter().rev().for_each(|(line, old)| self.lines[line] = old);
        }
        has_walked
    }

    /// Walks from a point that holds 0 to the next proper square, and says whether it got there. It stops at a
    /// move that is not allowed. Each entry that it changes is first shown to `record`.
    fn walk(
        &mut self,
        mut near: Triple,
        random: &mut Random,
        mut allows: impl FnMut(Triple, Triple) -> bool,
        mut record: impl FnMut(usize, u16),
    ) -> bool {
        let mut set = |cube: &mut Self, axis: usize, point: Triple, one: usize| {
            let line = cube.line(axis, point);
            record(line, std::mem::replace(&mut cube.lines[line], one as u16));
        };
        // The box runs from `near`, which gains 1, to `far`, which loses 1. The lines through
        // `near` are left with their 1s at `kept`.
        let (mut far, mut kept) = (self.ones(near), near);
        while allows(near, far) {
            (0..3).for_each(|axis| set(self, axis, near, kept[axis]));
            // The corners next to `far` gain a 1. Their lines through `far` are settled below.
            for axis in 0..3 {
                let mut corner = far;
                corner[axis] = near[axis];
                for other in [(axis + 1) % 3, (axis + 2) % 3] {
                    set(self, other, corner, far[other]);
                }
            }
            let old = self.ones(far);
            if old == far {
                (0..3).for_each(|axis| set(self, axis, far, near[axis]));
                return true;
            }
            // `far` now holds -1, and each line through it has two 1s. A coin picks which goes.
            let coins = random.bits();
            for axis in 0..3 {
                let (goes, ends) = (coins >> axis & 1 == 1, (near[axis], old[axis]));
                near[axis] = far[axis];
                far[axis] = select_unpredictable(goes, ends.0, ends.1);
                kept[axis] = select_unpredictable(goes, ends.1, ends.0);
            }
        }
        false
    }
}
