//! One key from each of four lists, with a + b = -c - d modulo 2^64.
//!
//! Listing all the sums of a side would take too much memory. So the work is cut into *rounds*, one
//! for each value of a sum's low bits. With both lists of a side sorted by those bits, a round's sums
//! come from pairing bucket i of one with bucket (round - i) of the other.
//!
//! The sums are never stored, since making them again is quicker. A round passes over them three
//! times:
//!
//! ```text
//! left sums  ──> set bits in a large filter
//! right sums ──> those that pass it, about 2%, are kept and set bits in a small filter
//! left sums  ──> those that pass that, about 0.2%, are sorted and matched with the kept ones
//! ```
//!
//! Once the large filter has outgrown the cache, nearly every step would wait for memory. Such a round
//! does store its sums, in bins by their middle bits, and filters one bin at a time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::bits::log2;
use crate::buckets::Buckets;
use crate::filter::{COARSE, FINE, Filter};
use crate::scheme::WORK_PER_PAIR;
use crate::threads::on_all_threads;

/// A round gives no more matches than this.
const MOST_MATCHES: usize = 1 << 18;

/// Lists shorter than this are sorted on one thread.
const LEAST_SORTED_ON_THREADS: usize = 1 << 14;

/// The sums that all threads together may work on at once. Each takes up to 27 bytes of bins.
const SUMS_AT_ONCE: usize = 1 << 25;

/// The filter for this many sums still fits in a core's own cache.
const FITS_CACHE: usize = 1 << 19;

/// The bins of a round that is larger than that.
const BINS: usize = 128;

/// Rounds are handed to a thread in lots of about this many sums, or a third of a millisecond.
const SUMS_PER_LOT: usize = 1 << 16;

/// The matches of one round, each as a place in each of the four lists.
#[derive(Default)]
pub struct Round {
    pub matches: Vec<[u32; 4]>,
    /// Whether there were too many to give them all.
    pub overflowed: bool,
}

/// Two lists, whose sums are taken a round at a time.
struct Side([Buckets<u64>; 2]);

pub struct Meeting {
    /// The side with fewer sums comes first.
    sides: [Side; 2],
    is_swapped: bool,
    /// Empty bins for each side, kept between rounds because fresh memory is slow to touch.
    spare: Mutex<Vec<[Vec<Vec<u64>>; 2]>>,
}

impl Meeting {
    /// The keys are the 64 bits above the `zero_bits` that the sums lack.
    pub fn new(lists: [Vec<u128>; 4], zero_bits: u32) -> Self {
        let lengths = lists.each_ref().map(|list| list.len().max(1));
        let is_swapped =
            lengths[0] as u64 * lengths[1] as u64 > lengths[2] as u64 * lengths[3] as u64;
        // Buckets of about 8 keys keep the inner loops predictable. Once the filter has left the
        // cache, smaller rounds matter more.
        let longer_of_side = |side: usize| lengths[side].max(lengths[side + 1]).ilog2();
        let length = longer_of_side(0).max(longer_of_side(2));
        let bits = length.saturating_sub(if length <= 16 { 3 } else { 2 });
        let sort = |index: usize| {
            let sign = if index < 2 { 1 } else { u64::MAX };
            let keys =
                lists[index].iter().map(|sum| ((sum >> zero_bits) as u64).wrapping_mul(sign));
            Buckets::new(keys, bits, |key| key as usize)
        };
        let sorted: Vec<_> = if lengths[0] < LEAST_SORTED_ON_THREADS {
            (0..4).map(sort).collect()
        } else {
            on_all_threads(4, &sort)
        };
        let [a, b, c, d] = sorted.try_into().unwrap_or_else(|_| unreachable!("there are four"));
        let mut sides = [Side([a, b]), Side([c, d])];
        sides.rotate_left(usize::from(is_swapped));
        Self { sides, is_swapped, spare: Mutex::default() }
    }

    pub fn rounds(&self) -> usize {
        self.sides[0].0[0].count()
    }

    /// The number of ways to take a key from each list, in bits.
    pub fn freedom(&self) -> f64 {
        let lists = self.sides.iter().flat_map(|side| &side.0);
        lists.map(|list| log2((list.keys.len() as f64).max(0.5))).sum()
    }

    pub fn work_per_round(&self) -> f64 {
        WORK_PER_PAIR * self.sums_per_round() as f64
    }

    fn sums_per_round(&self) -> usize {
        (2 * self.sides[0].sums_per_round() + self.sides[1].sums_per_round()) / 3 + self.rounds()
    }

    /// Runs some rounds from `first` on, and one at least. The further on that is, the more it takes,
    /// so that an early match wastes little and a late one keeps every thread busy.
    pub fn run_from(&self, first: usize, stop: &AtomicBool) -> Vec<Round> {
        let (sums, run) = (self.sums_per_round(), |round| self.round(round, stop));
        if (first + 1).saturating_mul(sums) < SUMS_PER_LOT {
            return vec![run(first)];
        }
        let threads = rayon::current_num_threads();
        let (per_lot, room) = (SUMS_PER_LOT.div_ceil(sums), (SUMS_AT_ONCE / sums).max(1));
        let lots = (first / per_lot / threads / 16).clamp(1, 16) * threads;
        let end = self.rounds().min(first + lots.min(room) * per_lot);
        let run_lot = |lot: usize| -> Vec<Round> {
            let start = first + lot * per_lot;
            (start..end.min(start + per_lot)).map(run).collect()
        };
        on_all_threads((end - first).div_ceil(per_lot), &run_lot).into_iter().flatten().collect()
    }

    fn round(&self, round: usize, stop: &AtomicBool) -> Round {
        let [left, right] = &self.sides;
        let first = if left.sums_per_round() > FITS_CACHE {
            let common = self.common_sums(round, stop);
            if common.is_empty() {
                return Round::default();
            }
            Filter::of(common.into_iter(), 16 * FINE)
        } else {
            let mut filter = Filter::new(left.sums_per_round(), COARSE);
            left.for_each(round, stop, |sum, _| filter.insert(sum));
            filter
        };
        let kept = right.passing(&first, round, stop);
        let second = Filter::of(kept.iter().map(|it| it.0), FINE);
        let mut few = if kept.is_empty() { Vec::new() } else { left.passing(&second, round, stop) };
        few.sort_unstable();

        let pairs = kept.iter().flat_map(|&(sum, theirs)| {
            let from = few.partition_point(|it| it.0 < sum);
            few[from..].iter().take_while(move |it| it.0 == sum).map(move |it| (it.1, theirs))
        });
        let mut matches = pairs.map(|(ours, theirs)| {
            let ([a, b], [c, d]) = (left.places(ours), right.places(theirs));
            if self.is_swapped { [c, d, a, b] } else { [a, b, c, d] }
        });
        Round {
            matches: matches.by_ref().take(MOST_MATCHES).collect(),
            overflowed: matches.next().is_some(),
        }
    }

    /// The sums that both sides of a large round have.
    fn common_sums(&self, round: usize, stop: &AtomicBool) -> Vec<u64> {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bins = spare().pop().unwrap_or_else(|| [(); 2].map(|()| vec![Vec::new(); BINS]));
        for (side, bins) in self.sides.iter().zip(&mut bins) {
            let room = side.sums_per_round() / BINS * 9 / 8;
            bins.iter_mut().for_each(|bin| bin.reserve_exact(room));
            side.for_each(round, stop, |sum, _| bins[(sum >> 21) as usize % BINS].push(sum));
        }
        let ([left, right], mut common) = (&mut bins, Vec::new());
        for (left, right) in left.iter_mut().zip(right) {
            let first = Filter::of(left.iter().copied(), COARSE);
            right.retain(|&sum| first.may_hold(sum));
            let second = Filter::of(right.iter().copied(), FINE);
            left.retain(|&sum| second.may_hold(sum));
            left.sort_unstable();
            common.extend(right.drain(..).filter(|sum| left.binary_search(sum).is_ok()));
            left.clear();
        }
        spare().push(bins);
        common
    }
}

impl Side {
    fn sums_per_round(&self) -> usize {
        let [a, b] = &self.0;
        (a.keys.len() as u64 * b.keys.len() as u64 / a.count() as u64) as usize
    }

    /// Visits each sum of a round, with the positions of its two keys.
    #[inline(always)]
    fn for_each(&self, round: usize, stop: &AtomicBool, mut visit: impl FnMut(u64, [u32; 2])) {
        let [a, b] = &self.0;
        for bucket in (0..a.count()).take_while(|_| !stop.load(Relaxed)) {
            let (ours, theirs) = (a.range(bucket), b.range(round.wrapping_sub(bucket)));
            let (first, others) = (theirs.start, &b.keys[theirs]);
            for (i, &key) in (ours.start..).zip(&a.keys[ours]) {
                for (j, &other) in others.iter().enumerate() {
                    visit(key.wrapping_add(other), [i as u32, (first + j) as u32]);
                }
            }
        }
    }

    fn passing(&self, filter: &Filter, round: usize, stop: &AtomicBool) -> Vec<(u64, [u32; 2])> {
        let mut passed = Vec::new();
        self.for_each(round, stop, |sum, positions| {
            if filter.may_hold(sum) {
                passed.push((sum, positions));
            }
        });
        passed
    }

    fn places(&self, positions: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|list| self.0[list].places[positions[list] as usize])
    }
}
