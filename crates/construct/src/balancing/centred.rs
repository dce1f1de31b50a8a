//! The numbers 1 to n², doubled and counted from their middle: t = 2x - n² - 1.
//!
//! The complement of t is -t. So a line that holds the complement of each of its numbers has sums
//! of odd powers that are 0, as they should be, and its sums of even powers see only the magnitudes.
//! The polynomials below span the same sums as the powers of t, but they take all integer values,
//! as a step prefers.

use bimagic_balance::{Effort, Step, Vector};
use itertools::Itertools;

use super::item::{Item, Weigh, total};

/// The positive values of t. They are odd at an even order and even at an odd one.
pub fn magnitudes(order: usize) -> Vec<Item> {
    let count = (order * order) as Item;
    (1 + count % 2..count).step_by(2).collect()
}

/// The number x.
pub fn uncentred(t: Item, order: usize) -> Item {
    (t + (order * order) as Item + 1) / 2
}

/// The numbers x of a square of even order, row by row, from the t of each cell in its left half.
pub fn mirrored(order: usize, left: impl Fn(usize, usize) -> Item) -> Vec<Item> {
    let t = |(row, column)| match order - 1 - column {
        mirror if mirror < column => -left(row, mirror),
        _ => left(row, column),
    };
    (0..order).cartesian_product(0..order).map(|cell| uncentred(t(cell), order)).collect()
}

/// What every line sums to.
pub fn line_sums<const D: usize>(order: usize, weigh: Weigh<D>) -> Vector<D> {
    let count = (order * order) as Item;
    total((1 - count..count).step_by(2), weigh).map(|sum| sum / order as i128)
}

/// The first D of the powers 1 to 3, as binomial coefficients.
pub fn binomials<const D: usize>(j: Item) -> Vector<D> {
    let j = i64::from(j);
    let pairs = i128::from(j * (j - 1) / 2);
    std::array::from_fn(|k| match k {
        0 => j.into(),
        1 => pairs,
        _ => pairs * i128::from(j - 2) / 3,
    })
}

/// The same of t.
pub fn powers<const D: usize>(t: Item) -> Vector<D> {
    binomials(t >> 1)
}

/// The square.
pub fn square(t: Item) -> Vector<1> {
    let t = i64::from(t);
    [i128::from(if t % 2 == 0 { t * t / 4 } else { (t * t - 1) / 8 })]
}

/// The square and the fourth power, of an odd t.
pub fn even_powers(t: Item) -> Vector<2> {
    let [triangle] = square(t);
    [triangle, triangle * (triangle - 1) / 6]
}

/// The number and its cube.
pub fn odd_powers(t: Item) -> Vector<2> {
    let t = i64::from(t);
    let j = t / 2;
    if t % 2 == 0 { [j, (j * j * j - j) / 6] } else { [t, (t * t * t - t) / 24] }.map(i128::from)
}

/// The step of negating some `vectors` so that they and `fixed` sum to 0. Option 1 negates. There is
/// none if a sum is odd, as negating changes it by an even amount.
pub fn halving(
    vectors: impl Iterator<Item = Vector<2>> + Clone,
    fixed: Vector<2>,
) -> Option<Step<2>> {
    let sums = vectors.clone().fold(fixed, |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
    let mut step = Step::new(sums.map(|sum| sum / 2));
    vectors.for_each(|vector| step.push([[0; 2], vector]));
    sums.iter().all(|sum| sum % 2 == 0).then_some(step)
}

/// The step of negating some `items` so that their odd powers and those of `fixed` sum to 0.
pub fn sign_step(items: &[Item], fixed: &[Item]) -> Option<Step<2>> {
    halving(items.iter().map(|&item| odd_powers(item)), total(fixed.iter().copied(), &odd_powers))
}

pub fn negated(items: &[Item], choice: &[usize]) -> Vec<Item> {
    items.iter().zip(choice).map(|(&item, &option)| [item, -item][option]).collect_vec()
}

/// One solution of [`sign_step`], as the signed items.
pub fn signed(items: &[Item], fixed: &[Item], effort: &mut Effort) -> Option<Vec<Item>> {
    sign_step(items, fixed)?.solve(effort).map(|choice| negated(items, &choice))
}
