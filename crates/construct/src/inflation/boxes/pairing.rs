//! Many main diagonals, and for each every antidiagonal that leaves room for boxes of m rows by q columns.
//!
//! Take a band's m rows, and q columns, one from every stack. That box has one column of each block
//! in the band, and so every a and every b. The pair is thus a sudoku pair when each band stays
//! together, and each run of q columns has one from every stack. Opposite rows then make up
//! opposite bands, which leaves few enough antidiagonals to try them all.

use bimagic_balance::Effort;
use bimagic_grid::cold;
use itertools::{Itertools, iproduct};

use super::mains::Keys;
use crate::inflation::design::Shape;
use crate::square::{Square, inverse, with_main_diagonal};

/// The most searches for main diagonals in one pair.
const SEARCHES_PER_PAIR: usize = 500;

/// Up to this order, main diagonals are too scarce to ask that they suit the boxes at once.
const LARGEST_UNSUITED: usize = 15;

/// The work of one search, and of trying one main diagonal.
const SEARCH_WORK: f64 = 3e4;

/// The most nodes in the search for an order of the rows.
const PLACING_NODES: usize = 10_000;

/// Tries to put the lines in an order that gives bimagic diagonals and the boxes.
///
/// Exchanging the digits, or reversing one of them, keeps the sums of the lines and changes those of the
/// diagonals. So one pair gives four chances.
pub fn arrange(shape: Shape, square: &Square, effort: &mut Effort) -> Option<Square> {
    let order = shape.order();
    iproduct!([false, true], [false, true]).find_map(|(is_exchanged, is_reversed)| {
        let image = square.mapv(|number| {
            let (a, b) = (number / order, number % order);
            let b = if is_reversed { order - 1 - b } else { b };
            if is_exchanged { b * order + a } else { a * order + b }
        });
        try_mains(shape, image, effort)
    })
}

fn try_mains(shape: Shape, square: Square, effort: &mut Effort) -> Option<Square> {
    let (Shape { m, q, .. }, order) = (shape, shape.order());
    let permutations = &(0..m).permutations(m).collect_vec();
    let [upright, transposed] = [square.clone(), square.reversed_axes()].map(|square| Unordered {
        shape,
        keys: Keys::new(&square),
        square,
        permutations,
    });
    let (mut columns, is_unsuited) = ((0..order).collect_vec(), order <= LARGEST_UNSUITED);
    for _ in 0..SEARCHES_PER_PAIR {
        if effort.is_over() {
            break;
        }
        let mains = if is_unsuited {
            effort.random.shuffle(&mut columns);
            upright.keys.mains(&columns, order.div_ceil(2))
        } else {
            // Each run of q columns gets one from every stack.
            let mut stacks = (0..order).collect_vec();
            stacks.chunks_mut(m).for_each(|stack| effort.random.shuffle(stack));
            (0..order).for_each(|k| columns[k] = stacks[k % q * m + k / q]);
            columns.chunks_mut(q).for_each(|run| effort.random.shuffle(run));
            upright.keys.mains(&columns, q)
        };
        effort.spend(SEARCH_WORK * (1 + mains.len()) as f64);
        for main in mains {
            let mut found = upright.with_main(&main);
            // A main diagonal that was not chosen for the bands may as well serve the stacks.
            if found.is_none() && is_unsuited {
                found = transposed.with_main(&inverse(&main));
            }
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

/// A pair whose lines are not yet in order.
struct Unordered<'a> {
    shape: Shape,
    square: Square,
    keys: Keys,
    /// The orders of a band's rows.
    permutations: &'a [Vec<usize>],
}

impl Unordered<'_> {
    /// The square with this main diagonal, if any antidiagonal suits it.
    fn with_main(&self, main: &[usize]) -> Option<Square> {
        let (shape, q) = (self.shape, self.shape.q);
        let pairings =
            iproduct!(0..q, 0..q).map(|bands| pairings(bands, self.permutations, &self.keys, main));
        let (pairings, opposite) = (&pairings.collect_vec(), vec![0; main.len()]);
        let mut search = Antidiagonals { shape, main, pairings, opposite };
        let rows = search.pair_off((1 << q) - 1, self.keys.target)?;
        Some(with_main_diagonal(&self.square, &rows, main))
    }
}

/// What two opposite bands add to the antidiagonal, and the row opposite each row of the first.
type Pairing<'a> = (i64, &'a [usize]);

/// The ways to put a band opposite a later one, or opposite itself in the middle of the square.
fn pairings<'a>(
    (band, other): (usize, usize),
    permutations: &'a [Vec<usize>],
    keys: &Keys,
    main: &[usize],
) -> Vec<Pairing<'a>> {
    let m = permutations[0].len();
    let is_mirror = |to: &[usize]| {
        (0..m).all(|k| to[to[k]] == k) && (0..m).filter(|&k| to[k] == k).count() == m % 2
    };
    let fitting = permutations.iter().filter(|to| band < other || band == other && is_mirror(to));
    let pairing = |to: &'a Vec<usize>| {
        let rows = (0..m).map(|k| (m * band + k, m * other + to[k]));
        let sum: i64 = rows.map(|(r, s)| keys.at(r, main[s]) + keys.at(s, main[r])).sum();
        (if band == other { sum / 2 } else { sum }, &to[..])
    };
    fitting.map(pairing).collect()
}

/// A place in the square, and the row that is put there.
type Placed = (usize, usize);

struct Antidiagonals<'a> {
    shape: Shape,
    main: &'a [usize],
    /// For each two bands.
    pairings: &'a [Vec<Pairing<'a>>],
    opposite: Vec<usize>,
}

impl Antidiagonals<'_> {
    /// Pairs off the `free` bands so that they add `rest`, and gives the rows in order.
    fn pair_off(&mut self, free: u32, rest: i64) -> Option<Vec<usize>> {
        let (Shape { m, q, .. }, band) = (self.shape, free.trailing_zeros() as usize);
        if free == 0 {
            let mut placed = Vec::new();
            let is_placed = self.place(&mut placed, &mut { PLACING_NODES });
            return is_placed
                .then(|| cold::sorted(placed).into_iter().dedup().map(|it| it.1).collect());
        }
        let first = if free.count_ones() % 2 == 1 { band } else { band + 1 };
        (first..q).filter(|other| free >> other & 1 == 1).find_map(|other| {
            let left = free & !(1 << band | 1 << other);
            let pairings = self.pairings[band * q + other].iter();
            pairings.filter(|it| left != 0 || it.0 == rest).find_map(|&(sum, to)| {
                for (row, across) in (0..m).map(|k| (m * band + k, m * other + to[k])) {
                    (self.opposite[row], self.opposite[across]) = (across, row);
                }
                self.pair_off(left, rest - sum)
            })
        })
    }

    /// Fills the places from the outside in, two at a time, so that the boxes are kept.
    fn place(&self, placed: &mut Vec<Placed>, nodes: &mut usize) -> bool {
        let (Shape { m, q, .. }, order, done) = (self.shape, self.main.len(), placed.len());
        let agree = |(i, row): Placed, (j, other): Placed| {
            let stacks_differ = self.main[row] / m != self.main[other] / m;
            (i == j) == (row == other)
                && (i / m == j / m) == (row / m == other / m)
                && (i == j || i / q != j / q || stacks_differ)
        };
        *nodes = nodes.saturating_sub(1);
        done >= order
            || *nodes > 0
                && (0..order).any(|row| {
                    placed.truncate(done);
                    placed.extend([(done / 2, row), (order - 1 - done / 2, self.opposite[row])]);
                    placed[done..].iter().all(|&new| placed.iter().all(|&old| agree(new, old)))
                        && self.place(placed, nodes)
                })
    }
}
