//! From many lists of options to four lists of hashed sums.
//!
//! The hash is a random linear map to the integers modulo 2^128. Each option is hashed relative to
//! the first that its list allows, and the error of those first options goes into the first leaf. A
//! solution is then one sum from each leaf, with the total 0.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;

use crate::bits::{exp2, log2};
use crate::buckets::Buckets;
use crate::narrow::Narrowed;
use crate::scheme::{MOST_ZERO_BITS, Scheme, WORK_PER_SUM};
use crate::vector::difference;
use crate::{Choice, Effort, Step, Vector};

/// A list may be this many times longer than the scheme has it, as real leaves are uneven.
const SLACK: f64 = 2.0;

/// Trees with fewer sums than this are built on one thread.
const LEAST_BUILT_ON_THREADS: f64 = 50_000.0;

/// One of the step's lists within a leaf: the options that are allowed, and their hashes.
struct Factor {
    list: usize,
    options: Vec<usize>,
    hashes: Vec<u128>,
}

/// Where the sums of a list came from.
enum Node {
    /// A sum's place has one digit for each factor, the first being the lowest.
    Leaf(usize),
    /// For each sum, its places in the two lists that were merged.
    Merge(Vec<[u32; 2]>, Box<[Node; 2]>),
}

/// The way back from the places of four sums to a choice.
pub struct Tree {
    start: Choice,
    leaves: Vec<Vec<Factor>>,
    tops: [Node; 4],
    /// How many low bits are zero in every sum of the four lists.
    pub zero_bits: u32,
    /// Whether the four lists make up every choice of the step.
    pub is_whole: bool,
}

impl Tree {
    /// The tree and its four lists, unless the search was stopped.
    pub fn build<const D: usize>(
        step: &Step<D>,
        narrowed: Narrowed,
        effort: &mut Effort,
    ) -> Option<(Self, [Vec<u128>; 4])> {
        let Narrowed { allowed, scheme, .. } = narrowed;
        let mut random_word = || u128::from(effort.random.bits());
        let factors: [u128; D] = std::array::from_fn(|_| random_word() << 64 | random_word() | 1);
        let hash = |vector: Vector<D>| {
            let terms =
                vector.iter().zip(factors).map(|(&it, factor)| factor.wrapping_mul(it as u128));
            terms.fold(0, u128::wrapping_add)
        };
        let start = allowed.iter().map(|options| options[0]).collect_vec();
        let in_play = allowed.into_iter().enumerate().filter(|(_, options)| options.len() > 1);
        let in_play = in_play.map(|(list, options)| {
            let all = step.list(list);
            let hashes = options.iter().map(|&it| hash(difference(&all[it], &all[options[0]])));
            Factor { list, hashes: hashes.collect(), options }
        });
        let error = hash(step.error(&start));
        Self::of_factors(in_play.collect(), start, error, step.size(), scheme, effort)
    }

    /// The same from the lists that have a choice. `start` has the first option of every list, and `error` is
    /// the hash of its error. The whole step has so many `options`.
    fn of_factors(
        factors: Vec<Factor>,
        start: Choice,
        error: u128,
        options: usize,
        scheme: Scheme,
        effort: &mut Effort,
    ) -> Option<(Self, [Vec<u128>; 4])> {
        let longest = SLACK * exp2(effort.list_bits() - f64::from(scheme.levels));
        let leaves = deal(factors, 4 << scheme.levels, longest as usize);
        let kept: usize = leaves.iter().flatten().map(|factor| factor.options.len() - 1).sum();

        let mut lengths = leaves.iter().map(|leaf| log2(size(leaf) as f64)).collect_vec();
        let mut zero_bits = vec![0];
        let mut sums: f64 = leaves.iter().map(|leaf| size(leaf) as f64).sum();
        let most = SLACK * exp2(scheme.length);
        for level in 0..scheme.levels as usize {
            let pairs = lengths.chunks(2).map(|pair| pair[0] + pair[1]).collect_vec();
            let spare = pairs.iter().sum::<f64>() / pairs.len() as f64 - scheme.length;
            let bits = (spare + 0.5).min(MOST_ZERO_BITS - f64::from(zero_bits[level])) as u32;
            zero_bits.push(zero_bits[level] + bits);
            lengths = pairs.iter().map(|it| (it - f64::from(bits)).min(log2(most))).collect();
            sums += lengths.iter().map(|&length| exp2(length)).sum::<f64>();
        }
        effort.spend(WORK_PER_SUM * sums);

        let builder = Builder {
            leaves: &leaves,
            error,
            zero_bits: &zero_bits,
            most: most as usize,
            uses_threads: sums > LEAST_BUILT_ON_THREADS,
            stop: effort.switch(),
        };
        let half = |side: usize| builder.pair(scheme.levels as usize, side);
        let (left, right) = builder.both(&half);
        let ([a, b], [c, d]) = (left?, right?);
        let tree = Self {
            is_whole: scheme.levels == 0 && kept + start.len() == options,
            zero_bits: zero_bits[scheme.levels as usize],
            tops: [a.0, b.0, c.0, d.0],
            start,
            leaves,
        };
        Some((tree, [a.1, b.1, c.1, d.1]))
    }

    /// The choice that gave the sums at these places of the four lists.
    pub fn choice(&self, places: [u32; 4]) -> Choice {
        let mut choice = self.start.clone();
        let mut open = self.tops.iter().zip(places).collect_vec();
        while let Some((node, place)) = open.pop() {
            let mut place = place as usize;
            match node {
                Node::Merge(origins, parts) => open.extend(parts.iter().zip(origins[place])),
                Node::Leaf(leaf) => {
                    for Factor { list, options, .. } in &self.leaves[*leaf] {
                        choice[*list] = options[place % options.len()];
                        place /= options.len();
                    }
                }
            }
        }
        choice
    }
}

fn size(leaf: &[Factor]) -> usize {
    leaf.iter().map(|factor| factor.options.len()).product()
}

/// Deals the factors into leaves of about equal size, dropping options that would make one longer
/// than `longest`.
fn deal(mut factors: Vec<Factor>, count: usize, longest: usize) -> Vec<Vec<Factor>> {
    factors.sort_by_key(|factor| std::cmp::Reverse(factor.options.len()));
    let mut leaves = (0..count).map(|_| (1, Vec::new())).collect_vec();
    for mut factor in factors {
        let (size, leaf) = leaves.iter_mut().min_by_key(|leaf| leaf.0).expect("there are leaves");
        factor.options.truncate((longest / *size).max(1));
        factor.hashes.truncate(factor.options.len());
        *size *= factor.options.len();
        leaf.push(factor);
    }
    // Neighbours are combined, so the longest goes beside the shortest.
    leaves.sort_by_key(|leaf| leaf.0);
    let long = leaves.split_off(count / 2);
    long.into_iter().rev().interleave(leaves).map(|leaf| leaf.1).collect()
}

struct Builder<'a> {
    leaves: &'a [Vec<Factor>],
    /// The hash that goes into the first leaf.
    error: u128,
    /// For each level, from the leaves up, how many low bits are zero in its sums.
    zero_bits: &'a [u32],
    /// The most sums in a merged list.
    most: usize,
    uses_threads: bool,
    stop: &'a AtomicBool,
}

impl Builder<'_> {
    /// Does the job for the sides 0 and 1.
    fn both<T: Send>(&self, job: &(dyn Fn(usize) -> T + Sync)) -> (T, T) {
        if self.uses_threads { rayon::join(|| job(0), || job(1)) } else { (job(0), job(1)) }
    }

    /// The two lists of a level that make up list `index` of the level above.
    fn pair(&self, level: usize, index: usize) -> Option<[(Node, Vec<u128>); 2]> {
        let (left, right) = self.both(&|side| self.list(level, 2 * index + side));
        Some([left?, right?])
    }

    fn list(&self, level: usize, index: usize) -> Option<(Node, Vec<u128>)> {
        if self.stop.load(Relaxed) {
            return None;
        }
        let Some(below) = level.checked_sub(1) else {
            return Some((Node::Leaf(index), self.leaf(index)));
        };
        let [(left_node, left), (right_node, right)] = self.pair(below, index)?;

        let (shift, bits) = (self.zero_bits[below], self.zero_bits[level] - self.zero_bits[below]);
        let number = |sum: u128| (sum >> shift) as usize;
        let bucket_bits = bits.min(right.len().max(1).ilog2() + 1);
        let right = Buckets::new(right.iter().copied(), bucket_bits, number);
        let (mut origins, mut sums) =
            (Vec::with_capacity(self.most), Vec::with_capacity(self.most));
        'full: for (place, a) in (0..).zip(left) {
            for at in right.range(number(a).wrapping_neg()) {
                let sum = a.wrapping_add(right.keys[at]);
                if sums.len() == self.most {
                    break 'full;
                } else if sum.trailing_zeros() >= shift + bits {
                    origins.push([place, right.places[at]]);
                    sums.push(sum);
                }
            }
        }
        Some((Node::Merge(origins, Box::new([left_node, right_node])), sums))
    }

    fn leaf(&self, index: usize) -> Vec<u128> {
        let mut sums = Vec::with_capacity(size(&self.leaves[index]));
        sums.push(if index == 0 { self.error } else { 0 });
        for factor in &self.leaves[index] {
            let before = sums.len();
            for &hash in &factor.hashes[1..] {
                let from = sums.len();
                sums.extend_from_within(..before);
                sums[from..].iter_mut().for_each(|sum| *sum = sum.wrapping_add(hash));
            }
        }
        sums
    }
}
