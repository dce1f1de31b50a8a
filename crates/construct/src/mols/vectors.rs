//! Quasi-difference matrices from V(m, t) vectors, which give m squares of order (m + 1)t + 1.
//!
//! Let q = mt + 1 be a prime. The m-th powers modulo q form a subgroup of order t, whose cosets are the
//! *cyclotomic classes*. Put an empty cell after a vector of m + 1 residues, and bend them into a ring. It is a
//! V(m, t) vector if, at each distance round the ring, the m differences lie in m different classes. Its rotations,
//! times each element of the subgroup, are then the columns of a matrix, together with a column of zeros.

use itertools::iproduct;

use super::differences::Matrix;
use crate::data::{data_lines, data_numbers};
use crate::field::Field;

/// Up to this m a search takes milliseconds. Longer vectors are published ones.
const LONGEST_SOUGHT: usize = 6;

/// The longest of those.
pub const LONGEST: usize = 10;

/// The matrix of a V(m, t) vector, if one is published here or a search finds one.
pub fn matrix(m: usize, t: usize) -> Option<Matrix> {
    let field = Field::new(m * t + 1).filter(|it| it.degree == 1)?;
    let (q, powers) = (field.order, field.powers());
    let (vector, source) = match m {
        ..=LONGEST_SOUGHT => (search(m, t, &powers)?, "found by a short search"),
        _ => published(m, t)?,
    };
    let row = |row: usize| {
        let columns = iproduct!(powers.iter().step_by(m), 0..m + 2);
        let cells = columns
            .map(|(factor, turn)| vector.get((row + turn) % (m + 2)).map(|it| it * factor % q));
        cells.chain([Some(0)]).collect()
    };
    let description = format!("a V({m}, {t}) vector ({source})");
    Some(Matrix {
        order: q + t,
        factors: vec![q],
        rows: (0..m + 2).map(row).collect(),
        is_relative: false,
        description,
    })
}

fn published(m: usize, t: usize) -> Option<(Vec<usize>, &'static str)> {
    let mut source = "";
    data_lines(include_str!("../../data/vectors.txt")).into_iter().find_map(|line| {
        if let Some(name) = line.strip_prefix("source ") {
            source = name;
            return None;
        }
        let numbers = data_numbers(line);
        (numbers[0] == t && numbers.len() == m + 2).then(|| (numbers[1..].to_vec(), source))
    })
}

/// The least vector that begins with 0 and 1.
fn search(m: usize, t: usize, powers: &[usize]) -> Option<Vec<usize>> {
    // If both are even, opposite places give a difference and its negative, which are in one class.
    if m.is_multiple_of(2) && t.is_multiple_of(2) {
        return None;
    }
    let mut classes = vec![0; powers.len() + 1];
    powers.iter().enumerate().for_each(|(log, &power)| classes[power] = 1 << (log % m));
    let mut vector = vec![0];
    extend(&mut vector, [0; LONGEST_SOUGHT + 2], m, &classes).then_some(vector)
}

/// Completes a vector. `seen` holds the classes that each distance has had, as bits.
fn extend(
    vector: &mut Vec<usize>,
    seen: [u8; LONGEST_SOUGHT + 2],
    m: usize,
    classes: &[u8],
) -> bool {
    let (place, q) = (vector.len(), classes.len());
    place > m
        || (1..if place == 1 { 2 } else { q }).any(|entry| {
            let mut seen = seen;
            let mut is_new = |distance: usize, difference: usize| {
                let class = classes[difference % q];
                let before = seen[distance];
                seen[distance] |= class;
                class & !before != 0
            };
            vector.truncate(place);
            let fits = vector.iter().enumerate().all(|(earlier, &other)| {
                is_new(place - earlier, q + entry - other)
                    && is_new(m + 2 + earlier - place, q + other - entry)
            });
            vector.push(entry);
            fits && extend(vector, seen, m, classes)
        })
}
