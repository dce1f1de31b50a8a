//! The bimagic main diagonals of a small square, by meeting in the middle on single words.
//!
//! Some tens of thousands are needed, and a general step takes ten times as long to set up.

use itertools::Itertools;

use crate::square::Square;

/// Each cell's number and its square, side by side in one word, and their sum along a line.
pub struct Keys {
    /// Row by row.
    keys: Vec<Vec<i64>>,
    pub target: i64,
}

impl Keys {
    /// The keys of a square of order 32 at most, on the numbers from 0.
    pub fn new(square: &Square) -> Self {
        let key = |&it: &usize| (it + ((it * it) << 20)) as i64;
        let keys: Vec<Vec<_>> =
            square.rows().into_iter().map(|row| row.iter().map(key).collect()).collect();
        Self { target: keys[0].iter().sum(), keys }
    }

    pub fn at(&self, row: usize, column: usize) -> i64 {
        self.keys[row][column]
    }

    /// The main diagonals that come of permuting each `run` of `columns`, each as the column of each row. A run
    /// has three columns at least.
    pub fn mains(&self, columns: &[usize], run: usize) -> Vec<Vec<usize>> {
        // The runs go to the two sides in turn.
        let mut sides = [vec![self.target], vec![0]];
        for (index, columns) in columns.chunks(run).enumerate() {
            let (mut sums, sign) = (Vec::with_capacity(factorial(run)), [-1, 1][index % 2]);
            self.list_sums(index * run, &mut columns.to_vec(), 0, &mut sums);
            let before = std::mem::take(&mut sides[index % 2]);
            for old in before {
                sides[index % 2].extend(sums.iter().map(|sum| old + sign * sum));
            }
        }
        let main = |mut ranks: [usize; 2]| {
            let mut main = columns.to_vec();
            for (index, columns) in main.chunks_mut(run).enumerate().rev() {
                let (rank, size) = (&mut ranks[index % 2], columns.len());
                (0..size).for_each(|k| {
                    columns.swap(k, k + *rank / factorial(size - k - 1) % (size - k))
                });
                *rank /= factorial(size);
            }
            main
        };
        matches(&sides).into_iter().map(main).collect()
    }

    /// Adds to `sums` that of each order of the `columns` in the rows from `row` on.
    fn list_sums(&self, row: usize, columns: &mut [usize], sum: i64, sums: &mut Vec<i64>) {
        if let (&[x, y, z], [p, q, r, ..]) = (&*columns, &self.keys[row..]) {
            let [p, q, r] = [p, q, r].map(|row| [row[x], row[y], row[z]]);
            let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 1, 0], [2, 0, 1]];
            sums.extend_from_slice(&orders.map(|[i, j, k]| sum + p[i] + q[j] + r[k]));
            return;
        }
        for pick in 0..columns.len() {
            columns.swap(0, pick);
            let sum = sum + self.at(row, columns[0]);
            self.list_sums(row + 1, &mut columns[1..], sum, sums);
            columns.swap(0, pick);
        }
    }
}

fn factorial(k: usize) -> usize {
    (1..=k).product()
}

/// The places at which the two sides have equal sums.
fn matches([left, right]: &[Vec<i64>; 2]) -> Vec<[usize; 2]> {
    // A table of one bit for each hash turns nearly every sum away before any is compared.
    let bits = (128 * left.len()).ilog2();
    let hash =
        |sum: i64| ((sum as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize;
    let passing = |sums: &[i64], others: &[i64]| {
        let mut seen = vec![0_u64; 1 << (bits - 6)];
        others.iter().for_each(|&sum| seen[hash(sum) / 64] |= 1 << (hash(sum) % 64));
        let is_seen = |&sum: &i64| seen[hash(sum) / 64] >> (hash(sum) % 64) & 1 == 1;
        sums.iter().positions(is_seen).collect_vec()
    };
    let kept = passing(right, left);
    let mut few = passing(left, &kept.iter().map(|&j| right[j]).collect_vec());
    few.sort_by_key(|&i| left[i]);
    let mut matches = Vec::new();
    for j in kept {
        let from = &few[few.partition_point(|&i| left[i] < right[j])..];
        matches.extend(from.iter().take_while(|&&i| left[i] == right[j]).map(|&i| [i, j]));
    }
    matches
}
