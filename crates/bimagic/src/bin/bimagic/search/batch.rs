//! Many small searches side by side, one on each thread.
//!
//! A single search shares its work among the threads, but a small one is a single unit of work: the
//! diagonal mates of a square of order 10 take about as long as starting a thread. So a stream of searches is tried in batches, and the results
//! wait in memory for their turn. A search that proves to be large is given up here, and run again alone.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bimagic::search::{Ending, Found, Outcome, Search, Stop};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::command::progress;

/// The most searches in a batch.
pub const LARGEST: usize = 1024;

/// Batches are sized to take about this long, so that results keep coming.
const AIM: Duration = Duration::from_millis(100);

/// A batch is given up after this long.
const LONGEST: Duration = Duration::from_millis(500);

/// The most entries of results that one search may leave waiting.
const MOST_ENTRIES: usize = 1 << 14;

/// What is wanted of each search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Count,
    Rows,
    Results,
}

/// A search that has run to its end.
pub struct Finished {
    pub rows: Vec<String>,
    pub results: Vec<Found>,
    /// Its notes and warnings, as they are printed.
    pub messages: Vec<String>,
    pub outcome: Outcome,
}

pub struct Batches {
    pool: ThreadPool,
    /// How long a search has taken lately, on the clock. It is not known before the first.
    pace: Option<Duration>,
}

impl Batches {
    pub fn new(threads: Option<usize>) -> Option<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build().ok()?;
        Some(Self { pool, pace: None })
    }

    /// How many searches to try together next. It is 1 while they are too large for that to help.
    pub fn size(&self) -> usize {
        let size = self.pace.map_or(1, |pace| AIM.div_duration_f64(pace) as usize);
        if size < 4 * self.pool.current_num_threads().min(LARGEST / 4) {
            1
        } else {
            size.min(LARGEST)
        }
    }

    /// Notes that so many searches have taken the time since `start`.
    pub fn took(&mut self, searches: usize, start: Instant) {
        self.pace = Some(start.elapsed() / searches as u32);
    }

    /// Runs the searches. One gives `None` if it failed, was too large, or was stopped.
    pub fn run(
        &self,
        searches: Vec<Option<Search>>,
        wanted: Wanted,
        stop: &Stop,
    ) -> Vec<Option<Finished>> {
        stop.within(Some(LONGEST), |stop| {
            let one = |search: Option<Search>| {
                finish(search?.threads(1).time_limit(None).stop_on(stop), wanted)
            };
            self.pool.install(|| searches.into_par_iter().map(one).collect())
        })
    }
}

fn finish(search: Search, wanted: Wanted) -> Option<Finished> {
    let messages = Arc::new(Mutex::new(Vec::new()));
    let heard = messages.clone();
    let search = search.on_event(move |event| {
        if let Some(message) = progress::message(event) {
            heard.lock().unwrap_or_else(PoisonError::into_inner).push(message);
        }
    });
    let (mut rows, mut results, mut held) = (Vec::new(), Vec::new(), 0);
    let mut hold = |entries: usize| {
        held += entries;
        if held > MOST_ENTRIES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let outcome = match wanted {
        Wanted::Count => search.count(),
        Wanted::Rows => search.for_each_row(|row| {
            let entries = row.len() / 2;
            rows.push(row);
            hold(entries)
        }),
        Wanted::Results => search.for_each(|found| {
            let entries = found.entries().len();
            results.push(found);
            hold(entries)
        }),
    };
    let outcome = outcome.ok().filter(|it| it.ending != Ending::Stopped && held <= MOST_ENTRIES)?;
    let messages = std::mem::take(&mut *messages.lock().unwrap_or_else(PoisonError::into_inner));
    Some(Finished { rows, results, messages, outcome })
}
