//! What a search may spend, and how it spreads over threads without changing its result.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bimagic_grid::Random;

use crate::threads::on_all_threads;

/// The longest list of sums, in bits. Four such lists and their sorted copies take 470 MB.
const LIST_BITS: u32 = 22;

/// The most attempts that [`Effort::first`] runs at once.
const MOST_AT_ONCE: usize = 64;

/// The random choices of a search, its budget of work, and the switch that stops it.
///
/// Work is counted, not timed. One unit takes roughly a nanosecond.
#[derive(Debug)]
pub struct Effort<'a> {
    /// The source of every random choice.
    pub random: Random,
    left: f64,
    spent: f64,
    list_bits: u32,
    stop: &'a AtomicBool,
}

impl<'a> Effort<'a> {
    /// An effort that goes on until `stop` is true.
    pub fn new(random: Random, stop: &'a AtomicBool) -> Self {
        Self { random, left: f64::INFINITY, spent: 0.0, list_bits: LIST_BITS, stop }
    }

    /// The same, but it also ends after this much work.
    pub fn with_budget(self, work: f64) -> Self {
        Self { left: work, ..self }
    }

    /// Counts work that has been done.
    #[inline]
    pub fn spend(&mut self, work: f64) {
        self.left -= work;
        self.spent += work;
    }

    /// Whether the switch has been thrown.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Whether the switch has been thrown or the budget is spent.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.left <= 0.0 || self.is_stopped()
    }

    /// Does so many numbered jobs, on all threads. Each has its own random stream, and an equal share
    /// of the memory.
    pub fn each<T: Send>(
        &mut self,
        jobs: usize,
        job: &(dyn Fn(usize, &mut Self) -> T + Sync),
    ) -> Vec<T> {
        let seed = self.random.bits();
        let run = |index: usize| {
            let mut part = self.part(Random::new(seed, index as u64), jobs);
            (job(index, &mut part), part.spent)
        };
        let mut results = Vec::with_capacity(jobs);
        for (result, work) in on_all_threads(jobs, &run) {
            self.spend(work);
            results.push(result);
        }
        results
    }

    /// Makes short attempts on all threads, and gives the result of the earliest that succeeds.
    pub fn first<T: Send>(
        &mut self,
        attempt: &(dyn Fn(&mut Self) -> Option<T> + Sync),
    ) -> Option<T> {
        let seed = self.random.bits();
        let model = self.part(Random::new(seed, 0), MOST_AT_ONCE);
        let run = |index: usize| {
            let mut part = model.part(Random::new(seed, index as u64), 1);
            (attempt(&mut part), part.spent)
        };
        let threads = rayon::current_num_threads().min(MOST_AT_ONCE);
        for start in (0..).step_by(threads) {
            for (result, work) in on_all_threads(threads, &|index| run(start + index)) {
                self.spend(work.max(1.0));
                if result.is_some() || self.is_over() {
                    return result;
                }
            }
        }
        None
    }

    /// Makes one attempt after another, until one succeeds or the effort is over.
    pub fn retry<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        while !self.is_over() {
            self.spend(1.0);
            if let Some(result) = attempt(self) {
                return Some(result);
            }
        }
        None
    }

    /// The effort of one of several jobs that may run at once.
    fn part(&self, random: Random, at_once: usize) -> Self {
        let list_bits = self.list_bits.saturating_sub(at_once.next_power_of_two().ilog2());
        Self { random, spent: 0.0, list_bits, ..*self }
    }

    pub(crate) fn left(&self) -> f64 {
        self.left
    }

    pub(crate) fn list_bits(&self) -> f64 {
        self.list_bits.into()
    }

    pub(crate) fn switch(&self) -> &'a AtomicBool {
        self.stop
    }
}
