//! Where a unit has come to, so that it can be left and taken up again.
//!
//! A unit may take microseconds or centuries, and nobody knows which beforehand. So the work inside
//! it is wrapped in *steps*, which nest like the branches of a search tree. The steps directly inside
//! one step are numbered from 0, so a list of numbers names any step:
//!
//! ```text
//! unit ─┬─ 0 ─┬─ 0
//!       │     └─ 1
//!       ├─ 1 ─┬─ 0          The bookmark { path: [1, 1], results: 2 } says that step 1 of step 1
//!       │     ├─ 1  a b│c   was the last to begin, and that two results have come since.
//!       │     └─ 2
//!       └─ 2
//! ```
//!
//! To carry on, the unit is run from its start. Every step before the bookmarked one is passed over
//! without being run, and so are the results up to the bookmark. That costs one descent of the tree.
//! It is right as long as a step changes nothing that the work after it depends on.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

/// `Break` when work was told to stop, or its reader has had enough.
pub type Flow = ControlFlow<()>;

/// Carry on.
pub const GO: Flow = Flow::Continue(());

/// How often a unit that has no results to send tells how far it has come.
const NEWS_EVERY: Duration = Duration::from_millis(500);

/// Reading the clock costs about as much as the shortest steps, so it is read once in this many.
const STEPS_PER_GLANCE: u32 = 64;

/// A survey ends after this many steps, which keeps it to milliseconds.
const MOST_SURVEYED: u64 = 1 << 16;

/// A place inside a unit. The default is its start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The last step to begin.
    pub path: Vec<u64>,
    /// The results since it began.
    pub results: u128,
    /// The unit's nodes before it began.
    pub nodes: u64,
}

impl Bookmark {
    /// Whether nothing of the unit is done.
    pub fn is_start(&self) -> bool {
        self.path.is_empty() && self.results == 0
    }
}

/// The surroundings of one unit, on one thread: its stop signal, its counts and its place.
pub struct Trail<'a> {
    stop: &'a AtomicBool,
    nodes: Cell<u64>,
    found: Cell<u128>,
    /// Without it, steps cost nothing and leave no trace.
    place: Option<RefCell<Place>>,
    /// Called now and then, at the start of a step.
    news: Option<&'a dyn Fn(&Trail) -> Flow>,
}

struct Place {
    bookmark: Bookmark,
    /// For the unit and each step in hand, how many steps have begun directly inside it.
    begun: Vec<u64>,
    /// Whether the bookmarked step is still ahead.
    is_seeking: bool,
    /// How many of the results that follow it an earlier run has had.
    repeats: u128,
    /// In a survey, the steps directly inside the bookmarked one. They are counted and not run.
    surveyed: Option<u64>,
    steps: u32,
    news_at: Instant,
}

impl<'a> Trail<'a> {
    /// A trail that keeps no place. Setting `stop` ends the work within moments.
    pub fn new(stop: &'a AtomicBool) -> Self {
        Self { stop, nodes: Cell::new(0), found: Cell::new(0), place: None, news: None }
    }

    /// A trail that carries on from `bookmark`.
    pub fn from_bookmark(stop: &'a AtomicBool, bookmark: Bookmark) -> Self {
        let place = Place {
            begun: vec![0],
            is_seeking: !bookmark.path.is_empty(),
            repeats: bookmark.results,
            surveyed: None,
            steps: 0,
            news_at: Instant::now(),
            bookmark,
        };
        Self { place: Some(RefCell::new(place)), ..Self::new(stop) }
    }

    pub(crate) fn with_news(self, news: &'a dyn Fn(&Trail) -> Flow) -> Self {
        Self { news: Some(news), ..self }
    }

    /// A trail that runs only the step at `path`, and counts the steps inside it.
    pub(crate) fn survey(stop: &'a AtomicBool, path: Vec<u64>) -> Self {
        let trail = Self::from_bookmark(stop, Bookmark { path, ..Bookmark::default() });
        trail.place.iter().for_each(|place| place.borrow_mut().surveyed = Some(0));
        trail
    }

    /// Counts `nodes` more, and says whether to go on.
    #[inline(always)]
    pub fn visit(&self, nodes: usize) -> Flow {
        self.nodes.set(self.nodes.get().wrapping_add(nodes as u64));
        if self.stop.load(Ordering::Relaxed) { Flow::Break(()) } else { GO }
    }

    /// Runs `work` as one step, unless an earlier run has done it.
    #[inline(always)]
    pub fn step(&self, work: impl FnOnce() -> Flow) -> Flow {
        let place = self.place.as_ref();
        if let Some(place) = place
            && !self.enter(place)?
        {
            return GO;
        }
        work()?;
        place.map_or(GO, Self::leave)
    }

    /// Counts some results, and says how many of them no earlier run has had.
    #[inline]
    pub fn found(&self, results: u128) -> u128 {
        let new = self.place.as_ref().map_or(results, |place| place.borrow_mut().found(results));
        self.found.set(self.found.get() + new);
        new
    }

    /// The unit's nodes so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    /// The stop signal, for a trail of the work inside a step that is to leave no trace.
    pub fn stop(&self) -> &'a AtomicBool {
        self.stop
    }

    /// The new results since this was last asked.
    pub fn take_count(&self) -> u128 {
        self.found.take()
    }

    /// Where to carry on, after all the results so far.
    pub fn bookmark(&self) -> Bookmark {
        self.place.as_ref().map(|place| place.borrow().bookmark.clone()).unwrap_or_default()
    }

    /// Whether the bookmark that it started from is still ahead.
    pub(crate) fn is_behind(&self) -> bool {
        let place = self.place.as_ref().map(RefCell::borrow);
        place.is_some_and(|place| place.is_seeking || place.repeats > 0)
    }

    /// The steps that a survey counted.
    pub(crate) fn surveyed(&self) -> u64 {
        self.place.as_ref().and_then(|place| place.borrow().surveyed).unwrap_or(0)
    }

    /// Begins a step, and says whether to run it.
    #[inline(never)]
    fn enter(&self, cell: &RefCell<Place>) -> ControlFlow<(), bool> {
        let mut borrowed = cell.borrow_mut();
        let place = &mut *borrowed;
        let depth = place.begun.len() - 1;
        let number = place.begun[depth];
        place.begun[depth] += 1;
        if place.is_seeking {
            if place.bookmark.path.get(depth) != Some(&number) {
                return ControlFlow::Continue(false);
            }
            place.is_seeking = depth + 1 < place.bookmark.path.len();
            place.begun.push(0);
            self.nodes.set(place.bookmark.nodes);
            return ControlFlow::Continue(true);
        }
        if let Some(surveyed) = &mut place.surveyed {
            *surveyed += 1;
            let goes_on = *surveyed < MOST_SURVEYED;
            return if goes_on { ControlFlow::Continue(false) } else { ControlFlow::Break(()) };
        }
        place.begun.push(0);
        place.bookmark.path.truncate(depth);
        place.bookmark.path.push(number);
        (place.bookmark.results, place.bookmark.nodes, place.repeats) = (0, self.nodes(), 0);
        place.steps += 1;
        if place.steps == STEPS_PER_GLANCE {
            place.steps = 0;
            if let Some(news) = self.news.filter(|_| place.news_at.elapsed() >= NEWS_EVERY) {
                place.news_at = Instant::now();
                drop(borrowed);
                news(self)?;
            }
        }
        ControlFlow::Continue(true)
    }

    /// Ends a step. The end of the step that is surveyed is the end of the survey.
    #[inline]
    fn leave(place: &RefCell<Place>) -> Flow {
        let mut place = place.borrow_mut();
        place.begun.pop();
        if place.surveyed.is_some() { Flow::Break(()) } else { GO }
    }
}

impl Place {
    fn found(&mut self, results: u128) -> u128 {
        if self.is_seeking {
            return 0;
        }
        let new = results.saturating_sub(self.repeats);
        self.repeats -= results - new;
        self.bookmark.results += new;
        new
    }
}
