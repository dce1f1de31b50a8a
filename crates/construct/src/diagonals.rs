//! Bimagic diagonals that need not be Latin, for a square whose rows and columns are bimagic.
//!
//! Permuting the columns gives the main diagonal its two sums. After that a row and its column can still move
//! together, and the antidiagonal depends only on which rows end up opposite each other. Each of the two is one
//! step, whose lists are the permutations of short runs of lines.

use std::ops::Range;

use bimagic_balance::{Effort, Step, Vector, sum};
use itertools::Itertools;

use crate::square::{Square, facing, with_main_diagonal};

/// The most columns in a run, which has 720 orders.
const COLUMNS_IN_RUN: usize = 6;

/// The most rows in a run, which can be paired off in 105 ways.
const ROWS_IN_RUN: usize = 8;

/// Tries to put the lines of a square in such an order. Its numbers are from 0. At order 12 there is often none.
pub fn arrange(square: &Square, effort: &mut Effort) -> Option<Square> {
    let order = square.nrows();
    let weigh = |row: usize, column: usize| weight(square[(row, column)]);
    let target = sum((0..order).map(|column| weigh(0, column)));
    let mains = Runs::new(order, COLUMNS_IN_RUN, |size| (0..size).permutations(size).collect());
    let antis = Runs::new(order, ROWS_IN_RUN, pairings);
    let (mut rows, mut columns) = ((0..order).collect_vec(), (0..order).collect_vec());
    for _ in 0..order * order {
        effort.random.shuffle(&mut columns);
        let main = mains.solve(target, &|row, line| weigh(row, columns[line]), effort);
        if effort.is_over() {
            return None;
        }
        let Some(main) = main else { continue };
        let main = main.into_iter().map(|line| columns[line]).collect_vec();
        // A small square has few antidiagonals in one step, and many more in other runs of its rows.
        for _ in 0..order * order / 4 {
            if effort.is_over() {
                return None;
            }
            effort.random.shuffle(&mut rows);
            let Some(opposite) = antis.solve(target, &|i, j| weigh(rows[i], main[rows[j]]), effort)
            else {
                continue;
            };
            let rows = facing(&opposite).into_iter().map(|k| rows[k]).collect_vec();
            return Some(with_main_diagonal(square, &rows, &main));
        }
    }
    None
}

/// What a number adds to the two sums of a bimagic line, in the form that a step needs.
pub fn weight(number: usize) -> Vector<2> {
    let number = number as i128;
    [number, number * (number - 1) / 2]
}

/// Where each line of a run goes.
type Permutation = Vec<usize>;

/// The ways to pair off so many lines. If they are an odd number, the last is left to itself.
fn pairings(size: usize) -> Vec<Permutation> {
    let mut all = vec![(0..size).collect_vec()];
    for _ in 0..size / 2 {
        let mut longer = Vec::new();
        for pairing in all {
            let free = (0..size / 2 * 2).filter(|&k| pairing[k] == k).collect_vec();
            for &other in &free[1..] {
                let mut pairing = pairing.clone();
                pairing.swap(free[0], other);
                longer.push(pairing);
            }
        }
        all = longer;
    }
    all
}

/// Runs of lines, each of which is permuted on its own.
struct Runs {
    runs: Vec<Range<usize>>,
    /// The permutations of a run of each size.
    permutations: Vec<Vec<Permutation>>,
}

impl Runs {
    /// Cuts `count` lines into runs of this `size`, and perhaps a shorter one.
    fn new(count: usize, size: usize, permutations: fn(usize) -> Vec<Permutation>) -> Self {
        Self {
            runs: (0..count).step_by(size).map(|start| start..count.min(start + size)).collect(),
            permutations: (0..=size).map(permutations).collect(),
        }
    }

    /// A permutation of all the lines with this sum, given what each line adds at each place.
    fn solve(
        &self,
        target: Vector<2>,
        weigh: &dyn Fn(usize, usize) -> Vector<2>,
        effort: &mut Effort,
    ) -> Option<Permutation> {
        let mut step = Step::new(target);
        for run in &self.runs {
            let weights = run.clone().cartesian_product(run.clone()).map(|(i, j)| weigh(i, j));
            let (weights, size) = (weights.collect_vec(), run.len());
            let total = |to: &Permutation| sum((0..size).map(|k| weights[k * size + to[k]]));
            step.push(self.permutations[size].iter().map(total));
        }
        let mut chosen = Vec::new();
        for (run, option) in self.runs.iter().zip(step.solve(effort)?) {
            chosen.extend(self.permutations[run.len()][option].iter().map(|to| run.start + to));
        }
        Some(chosen)
    }
}
