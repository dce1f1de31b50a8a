//! The few loops over bit masks in which the searches spend their time.
//!
//! [`Kernel`]'s own method bodies are the portable path and the definition of each result. The
//! SIMD kernels override them and must agree to the bit, so that a search visits the same tree in
//! the same order on every processor. Each asks its caller for the room that the widest needs, so
//! that a lack of it shows on any processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod simd;
#[cfg(test)]
mod tests;

pub use simd::Simd;
pub(crate) use simd::{Instructions, with_kernel};

use crate::points::{Points, bits};

/// How far past its last result a kernel may write.
pub const SLACK: usize = 8;

/// The most lines whose tally fits in bytes, rounded down to whole vectors.
pub const TALLY_LINES: usize = 248;

/// Eight sets of up to 64 things, which one vector holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes(pub [u64; 8]);

impl Lanes {
    #[inline(always)]
    pub fn zip(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = *self;
        for lane in 0..8 {
            result.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        result
    }
}

/// One of eight 16-bit values, as the places of its two bytes.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Pick([u8; 2]);

impl Pick {
    pub fn new(index: usize) -> Self {
        Self([0, 1].map(|byte| 2 * (index % 8) as u8 + byte))
    }
}

/// The kernel that runs anywhere.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {}

/// One implementation of the inner loops. A value proves that the processor can run it.
pub trait Kernel: Copy {
    /// Runs `work`, which must be marked `#[inline(always)]`, with this kernel's instructions on.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Copies the lines that miss `avoid` and meet each of `cross` exactly once, in order, and
    /// returns how many. Word `w` of line `i` is `lines[w][i]`. Each plane of `out` must be
    /// [`SLACK`] longer than those of `lines`.
    #[inline(always)]
    fn keep<const W: usize>(
        self,
        lines: [&[u64]; W],
        avoid: &Points,
        cross: &[Points],
        out: [&mut [u64]; W],
    ) -> usize {
        debug_assert!(out.iter().all(|plane| plane.len() >= lines[0].len() + SLACK));
        let mut kept = 0;
        for index in 0..lines[0].len() {
            let line = lines.map(|plane| plane[index]);
            let shared = |other: &Points| -> u32 {
                (0..W).map(|w| (line[w] & other.0[w]).count_ones()).sum()
            };
            let misses = (0..W).fold(0, |all, w| all | line[w] & avoid.0[w]) == 0;
            (0..W).for_each(|w| out[w][kept] = line[w]);
            kept += usize::from(cross.iter().fold(misses, |all, other| all & (shared(other) == 1)));
        }
        kept
    }

    /// Copies the one-word lines that miss `avoid`, as [`keep`](Self::keep) does.
    #[inline(always)]
    fn select(self, lines: &[u64], avoid: u64, out: &mut [u64]) -> usize {
        debug_assert!(out.len() >= lines.len() + SLACK);
        let mut kept = 0;
        for &line in lines {
            out[kept] = line;
            kept += usize::from(line & avoid == 0);
        }
        kept
    }

    /// The points of the lines that miss `avoid`.
    #[inline(always)]
    fn reach(self, lines: &[u64], avoid: u64) -> u64 {
        lines.iter().fold(0, |all, &line| all | if line & avoid == 0 { line } else { 0 })
    }

    /// Whether some line meets every one of `others`.
    #[inline(always)]
    fn any_meets_all(self, lines: &[u64], others: &[u64; 8]) -> bool {
        lines.iter().any(|line| others.iter().all(|other| line & other != 0))
    }

    /// How many of at most [`TALLY_LINES`] lines hold each of the 64 points.
    #[inline(always)]
    fn tally(self, lines: &[u64]) -> [u8; 64] {
        // Byte b of `sums[shift]` counts point 8b + shift.
        let mut sums = [0; 8];
        for line in lines {
            for (shift, sum) in sums.iter_mut().enumerate() {
                *sum += line >> shift & 0x0101_0101_0101_0101;
            }
        }
        std::array::from_fn(|point| (sums[point % 8] >> (point / 8 * 8)) as u8)
    }

    /// The lowest of the points in `among`, which is not empty, that lie on the fewest of at most
    /// [`TALLY_LINES`] lines; and on how many.
    #[inline(always)]
    fn rarest(self, lines: &[u64], among: u64) -> (usize, usize) {
        // Bit p of `digits[k]` is binary digit k of the count of point p. Eight lines at a time go
        // through carry-save adders, as in Harley and Seal's population count.
        let mut digits = [0_u64; 8];
        let add = |digit: &mut u64, a: u64, b: u64| {
            let carry = a & b | (a ^ b) & *digit;
            *digit ^= a ^ b;
            carry
        };
        let (eights, rest) = lines.as_chunks();
        for &[a, b, c, d, e, f, g, h] in eights {
            let [ones, twos, fours, higher @ ..] = &mut digits;
            let first = add(twos, add(ones, a, b), add(ones, c, d));
            let second = add(twos, add(ones, e, f), add(ones, g, h));
            higher.iter_mut().fold(add(fours, first, second), |carry, digit| add(digit, carry, 0));
        }
        for &line in rest {
            digits.iter_mut().fold(line, |carry, digit| add(digit, carry, 0));
        }
        let (mut points, mut least) = (among, 0);
        for digit in digits.into_iter().rev() {
            let fewer = points & !digit;
            points = std::hint::select_unpredictable(fewer == 0, points, fewer);
            least = 2 * least + usize::from(fewer == 0);
        }
        (points.trailing_zeros() as usize, least)
    }

    /// The union in each lane. Left to itself, the compiler does not always make this one instruction.
    #[inline(always)]
    fn or(self, a: &Lanes, b: &Lanes) -> Lanes {
        a.zip(b, |a, b| a | b)
    }

    /// The intersection in each lane, likewise.
    #[inline(always)]
    fn and(self, a: &Lanes, b: &Lanes) -> Lanes {
        a.zip(b, |a, b| a & b)
    }

    /// A bit for each lane that is empty.
    #[inline(always)]
    fn empty_lanes(self, lanes: &Lanes) -> u8 {
        (0..8).fold(0, |empty, lane| empty | u8::from(lanes.0[lane] == 0) << lane)
    }

    /// Moves to the front those of the first `count` items whose fault is 0, and returns how many.
    /// Both slices must be 16 longer than that.
    #[inline(always)]
    fn retain(self, items: &mut [u32], faults: &[u8], count: usize) -> usize {
        debug_assert!(items.len().min(faults.len()) >= count + 16);
        let mut kept = 0;
        for (index, &fault) in faults[..count].iter().enumerate() {
            items[kept] = items[index];
            kept += usize::from(fault == 0);
        }
        kept
    }

    /// The lowest of the lanes in `among`, which is not empty, with the fewest bits set.
    #[inline(always)]
    fn sparsest(self, lanes: &Lanes, among: u8) -> usize {
        let rank = |lane: usize| lanes.0[lane].count_ones() | u32::from(!among >> lane & 1) << 7;
        (0..8).fold(u32::MAX, |least, lane| least.min(rank(lane) << 3 | lane as u32)) as usize % 8
    }

    /// Writes `base` plus 64 times the position of each set bit of `word`, lowest first, and then
    /// anything.
    #[inline(always)]
    fn positions(self, mut word: u64, base: u32, out: &mut [u32; 64]) {
        for four in out.chunks_exact_mut(4) {
            for position in four {
                *position = base + 64 * word.trailing_zeros();
                word &= word.wrapping_sub(1);
            }
            if word == 0 {
                break;
            }
        }
    }

    /// The bits of `word` that `mask` picks, moved down to be adjacent.
    #[inline(always)]
    fn gather(self, word: u64, mask: u64) -> u64 {
        bits(word & mask).fold(0, |all, bit| all | 1 << (mask & ((1 << bit) - 1)).count_ones())
    }

    /// Which of 128 choices of one value from each of five rows sum to `target`, modulo 2¹⁶.
    #[inline(always)]
    fn sums_to(self, values: &[[u16; 8]; 5], picks: &[[Pick; 128]; 5], target: u16) -> u128 {
        (0..128).rev().fold(0, |hits, choice| {
            let terms = (0..5).map(|row| values[row][usize::from(picks[row][choice].0[0] / 2 % 8)]);
            hits << 1 | u128::from(terms.fold(0, u16::wrapping_add) == target)
        })
    }
}
