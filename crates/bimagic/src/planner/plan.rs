//! The offers for a problem in the order in which they are tried, and one square from them.

use std::sync::Arc;

use bimagic_classify::{Equivalence, essential_maps};
use bimagic_construct::Error as BuildError;
use bimagic_grid::Grid;
use bimagic_runs::{GO, Runner, Seen, Shard, Source, Trail};
use bimagic_search::Meter;
use bimagic_verify::{Analysis, Property};
use itertools::Itertools;

use super::offer::{Builder, Declined, Draw, Engine, Method, Offer, Work};
use super::searching::Searching;
use crate::error::Error;
use crate::problem::{Found, Problem};
use crate::tally::Condition;

/// The indices of squares are below this. Those above it are further tries for the same index.
pub const INDICES: u64 = 1 << 48;

/// A builder is given up once the squares that were passed over in a row should have cost this many
/// seconds, but not before the fewest tries, and not after the most.
const FILTER_SECONDS: f64 = 3.0;
const FEWEST_TRIES: f64 = 8.0;
const MOST_TRIES: f64 = 5000.0;

/// Up to this order an essential class is walked for its least member. It has 1,536 members there.
const LARGEST_WALKED: usize = 9;

#[derive(Clone)]
pub struct Plan {
    pub problem: Arc<Problem>,
    /// The cheapest first. There is one at least.
    pub offers: Vec<Offer>,
    /// Why the methods that come near are not among them.
    pub reasons: Vec<String>,
}

impl Plan {
    /// The first offer that cannot fail, if there is one.
    pub fn sure_offer(&self) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.is_sure)
    }

    /// The verified square of this draw, from the first offer that does not give up.
    pub fn draw(&self, draw: &Draw) -> Result<(Grid, Method), BuildError> {
        let mut reasons = Vec::new();
        for offer in &self.offers {
            match self.draw_from(offer, draw) {
                Ok(square) => return Ok((square, offer.method)),
                Err(BuildError::Unknown(why)) => reasons.push(why),
                Err(error) => return Err(error),
            }
        }
        Err(BuildError::Unknown(reasons.iter().chain(&self.reasons).unique().join("; ")))
    }

    /// The same from one offer. A square that misses a filter is passed over.
    pub fn draw_from(&self, offer: &Offer, draw: &Draw) -> Result<Grid, BuildError> {
        let drawn = match &offer.work {
            Work::Search { set_up, .. } => {
                let mut problem = Problem::clone(&self.problem);
                problem.request.seed = Some(draw.random().bits());
                let trail = Trail::new(draw.options.stop.flag());
                let engine = set_up(&problem, &Meter::new(draw.options.simd, &trail));
                first_result(offer, &problem, engine, draw)
            }
            Work::Build(builder) => self.filtered(offer, builder, draw),
        };
        if drawn.is_err() && draw.options.stop.is_stopped() {
            Err(BuildError::Stopped)
        } else {
            drawn
        }
    }

    fn filtered(&self, offer: &Offer, builder: &Builder, draw: &Draw) -> Result<Grid, BuildError> {
        let tries = (FILTER_SECONDS / offer.cost).clamp(FEWEST_TRIES, MOST_TRIES) as u64;
        let tries = if builder.is_fixed { 1 } else { tries };
        for attempt in (0..tries).take_while(|_| !draw.options.stop.is_stopped()) {
            let draw = Draw { index: draw.index.wrapping_add(attempt * INDICES), ..*draw };
            let build = || (builder.build)(&draw);
            let square =
                if builder.uses_threads { draw.options.on_threads(build) } else { build() };
            if let Some(square) = self.accepted(square?, builder)? {
                return Ok(self.least_of_its_class(square));
            }
        }
        let filters = self.problem.properties().filter(|&it| !builder.guarantees.has(it));
        let filters = filters.map(Condition::from).chain(self.problem.conditions.iter().cloned());
        Err(BuildError::Unknown(format!(
            "no square from {} was {}, in {tries} tried",
            offer.method,
            filters.format(" and ")
        )))
    }

    /// The square on the problem's numbers, unless it misses a filter.
    fn accepted(&self, square: Grid, builder: &Builder) -> Result<Option<Grid>, BuildError> {
        let problem = &self.problem;
        let bug = |why: String| Err(BuildError::Unverified(why));
        let square = match &problem.numbers {
            Some(numbers) if !builder.takes_own => square.map(|entry| numbers[entry as usize - 1]),
            _ => square,
        };
        if square.order() != problem.order || !problem.has_what_is_given(&square) {
            return bug("it has the wrong order, or lacks a given cell".into());
        }
        let entries = || square.entries().iter().copied().sorted_unstable();
        if problem.numbers.iter().any(|numbers| !entries().eq(numbers.iter().copied())) {
            return bug("it does not hold the numbers that were asked for".into());
        }
        let is_normal = problem.numbers.is_none()
            && problem.pool.is_none()
            && problem.wants(Property::Distinct);
        let analysis = Analysis::new(&square).with_boxes(problem.boxes);
        for property in
            is_normal.then_some(Property::Normal).into_iter().chain(problem.properties())
        {
            match analysis.check(property) {
                Err(why) if builder.guarantees.has(property) => return bug(why.to_string()),
                Err(_) => return Ok(None),
                Ok(()) => {}
            }
        }
        let are_met = problem.tests.are_met_by(&square);
        Ok(are_met.map_err(|why| BuildError::Unknown(why.to_string()))?.then_some(square))
    }

    /// A class is given by its least member that answers the problem, as in a search.
    fn least_of_its_class(&self, square: Grid) -> Grid {
        let members = match self.problem.up_to {
            Equivalence::Essential if square.order() <= LARGEST_WALKED => usize::MAX,
            Equivalence::Essential | Equivalence::Rotation => 8,
            _ => return square,
        };
        let mut least = square.clone();
        for map in essential_maps(square.order()).take(members) {
            let image = map.apply(&square);
            let qualifies = || self.problem.check(&Found::Square(image.clone())).is_ok();
            if image.entries() < least.entries() && qualifies() {
                least = image;
            }
        }
        least
    }
}

/// The first result of a search, on all threads.
fn first_result(
    offer: &Offer,
    problem: &Problem,
    engine: Result<Engine, Declined>,
    draw: &Draw,
) -> Result<Grid, BuildError> {
    let engine = engine.map_err(|declined| match offer.scoped(declined) {
        Declined::Impossible(proof) => BuildError::Impossible(proof),
        Declined::OutOfReach(why) | Declined::Invalid(why) => BuildError::Unknown(why),
        Declined::Stopped => BuildError::Stopped,
    })?;
    let (stop, threads) = (&draw.options.stop.child(), draw.options.thread_count());
    let runner =
        Runner { shard: Shard::default(), limit: Some(1), threads, stop, listener: &|_| {} };
    let mut first = None;
    let keep = |found: Found| {
        first = Some(found);
        GO
    };
    let source = Searching::new(problem, offer, engine, draw.options.simd, false);
    runner.map_each(&source, &mut Seen::new(), &|found| found, keep).map_err(Error::of_run)?;
    match first {
        Some(found) => Ok(Grid::new(problem.order, found.entries().to_vec())?),
        None if draw.options.stop.is_stopped() => Err(BuildError::Stopped),
        None if !source.nature().is_sample => Err(BuildError::Impossible(NONE_FOUND.into())),
        None => Err(BuildError::Unknown(format!("{} found none in its sample", offer.method))),
    }
}

/// The proof that an exhaustive search gives.
pub const NONE_FOUND: &str = "a search of every case found none";
