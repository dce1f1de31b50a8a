//! The cheapest way to combine a given freedom into a solution.
//!
//! The lists are dealt among 4·2^levels *leaves*, and each leaf lists all the sums of its own. A
//! merge of two lists of 2^s sums keeps the pairs whose hash has its next 2s - m bits zero, which
//! leaves 2^m. Bits that are zero in all lists need no luck later. So when four lists of 2^m are left
//! and z bits are zero, they hold 2^(4m + z - rarity) solutions, and the meeting takes 2^(2m) steps
//! to find them all. More levels make the lists shorter, but each halves the freedom of a leaf.
//!
//! Lengths here are in bits: a list of 2^s sums has length s.

use crate::bits::exp2;

/// The work for each sum in a leaf or a merged list, and for each pair on one side of a meeting,
/// in rough nanoseconds. A pair took 6 on an AMD Zen 4 while its round fitted the cache, and 15 after.
pub const WORK_PER_SUM: f64 = 12.0;
pub const WORK_PER_PAIR: f64 = 6.0;

/// More levels save little, as the lists are short by then.
const MOST_LEVELS: u32 = 5;

/// The hash has 128 bits, and the meeting takes 64 of them.
pub const MOST_ZERO_BITS: f64 = 64.0;

#[derive(Clone, Copy, Debug)]
pub struct Scheme {
    /// The levels of merges.
    pub levels: u32,
    /// The length of a merged list.
    pub length: f64,
    /// The work for each solution.
    pub work: f64,
}

impl Scheme {
    /// Four leaves that meet with no merging, and so miss no solution.
    pub const EXHAUSTIVE: Self = Self { levels: 0, length: 0.0, work: 0.0 };
}

/// The work of [`Scheme::EXHAUSTIVE`].
pub fn work_for_all(freedom: f64) -> f64 {
    4.0 * WORK_PER_SUM * exp2(freedom / 4.0) + WORK_PER_PAIR * exp2(freedom / 2.0)
}

/// The best scheme that uses no more than this freedom, from this many lists, and no list of sums
/// longer than `longest`.
pub fn best(freedom: f64, rarity: f64, lists: usize, longest: f64) -> Option<Scheme> {
    let levels = (0..=MOST_LEVELS).take_while(|&levels| levels == 0 || 8 << levels <= lists);
    let schemes = levels.flat_map(|levels| {
        // Each level doubles the number of lists, which must still fit in the memory.
        let longest = longest - f64::from(levels);
        // A merged list is no better than its shortest leaf, so lists that are left over count for nothing.
        let leaves = 4 << levels;
        let even = if levels == 0 { 1.0 } else { (lists - lists % leaves) as f64 / lists as f64 };
        let leaf = (freedom * even / leaves as f64).min(longest);
        let lengths = (0..).map(move |extra| leaf + f64::from(extra));
        let lengths =
            lengths.take_while(move |&it| it <= longest.min(leaf * f64::from(1 << levels)));
        lengths.filter_map(move |length| price(levels, leaf, length, rarity))
    });
    schemes.min_by(|a, b| a.work.total_cmp(&b.work))
}

fn price(levels: u32, leaf: f64, length: f64, rarity: f64) -> Option<Scheme> {
    let (mut current, mut zero_bits) = (leaf, 0.0);
    let mut sums = f64::from(4 << levels) * exp2(leaf);
    for level in (0..levels).rev() {
        let merged = length.min(2.0 * current);
        zero_bits += 2.0 * current - merged;
        sums += f64::from(4 << level) * exp2(merged);
        current = merged;
    }
    let solutions = exp2(4.0 * current + zero_bits - rarity);
    // A tree may hold no solution, and then another must be built.
    let work = WORK_PER_SUM * sums * (1.0 + 1.0 / solutions)
        + WORK_PER_PAIR * exp2(2.0 * current) / solutions;
    (zero_bits <= MOST_ZERO_BITS).then_some(Scheme { levels, length, work })
}
