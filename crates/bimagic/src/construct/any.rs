//! Building whatever a request asks for.

use std::ops::ControlFlow::{self, Break, Continue};

use bimagic_construct::Error;
use bimagic_grid::Grid;

use super::sequences;
use crate::planner::{self, Draw, Method, NONE_FOUND, Planned};
use crate::problem::Found;
use crate::request::{Kind, Request};
use crate::search::{Ending, Outcome, Search};

/// Squares with any properties, by whichever method can build them: one, or as many different ones as
/// the request's limit. There are fewer only if no more can be had.
///
/// It takes a [`Request`], or a [`Search`] that has a stop or a listener too.
pub fn build(request: impl Into<Search>) -> Result<Vec<Grid>, Error> {
    Ok(request.into().build()?)
}

impl Search {
    /// As [`construct::build`](build), with an error that keeps its settings as values.
    pub fn build(&self) -> Result<Vec<Grid>, crate::error::Error> {
        let mut squares = Vec::new();
        let outcome = for_each(self, |square| {
            squares.push(square);
            Continue(())
        })?;
        verdict(&self.request, &outcome)?;
        if squares.is_empty() {
            return Err(Error::Unknown(outcome.to_string()).into());
        }
        Ok(squares)
    }
}

/// As [`build`], but each square goes to `take` as it is built, until that breaks.
pub fn for_each(
    search: &Search,
    mut take: impl FnMut(Grid) -> ControlFlow<()>,
) -> Result<Outcome, crate::error::Error> {
    if search.request.kind != Kind::Mols && !search.request.steps {
        return search.for_each(|found| match found {
            Found::Square(square) | Found::Mate { square, .. } => take(square),
            Found::Numbers(_) => Continue(()),
        });
    }
    let posed = search.pose()?;
    let squares: Box<dyn Iterator<Item = _>> = if search.request.steps {
        Box::new(sequences::steps(&posed.problem)?)
    } else {
        let set = sequences::OrthogonalSquares::new(&posed.problem)?;
        posed.options.note(&format!("built by {}", set.method().replace('\n', "\n      ")));
        Box::new(set)
    };
    let mut outcome =
        Outcome { count: 0, ending: Ending::Limit, subject: posed.subject(), nodes: 0 };
    posed.options.stop.within(posed.problem.time_limit, |stop| {
        for square in squares {
            if stop.is_stopped() {
                return Ok(Outcome { ending: Ending::Stopped, ..outcome });
            }
            outcome.count += 1;
            if take(square?) == Break(()) {
                break;
            }
        }
        Ok(outcome)
    })
}

/// The end of a search, as someone who asked for squares sees it: to find none is an error, unless
/// only a shard was searched.
pub fn verdict(request: &Request, outcome: &Outcome) -> Result<(), Error> {
    match &outcome.ending {
        Ending::Stopped => Err(Error::Stopped),
        Ending::Impossible(proof) => Err(Error::Impossible(proof.clone())),
        Ending::Exhausted if outcome.count == 0 && request.shard.count() == 1 => {
            Err(Error::Impossible(format!("{}: {NONE_FOUND}", outcome.subject)))
        }
        _ => Ok(()),
    }
}

/// The square of one index, which is independent of the others, and the method that gave it.
pub(super) fn draw(search: &Search, index: u64) -> Result<(Grid, Method), Error> {
    let posed = search.pose()?;
    let plan = match planner::plan(&posed.problem)? {
        Planned::Plan(plan) => plan,
        Planned::Impossible(proof) => return Err(Error::Impossible(proof)),
    };
    posed.options.stop.within(posed.problem.time_limit, |stop| {
        let (seed, options) = (posed.problem.seed.unwrap_or(0), &posed.options.with_stop(stop));
        plan.draw(&Draw { seed, index, options })
    })
}

pub(super) fn one(request: Request, index: u64) -> Result<Grid, Error> {
    Ok(draw(&request.into(), index)?.0)
}

pub(super) fn of_order(kind: Kind, order: usize) -> Request {
    Request { order: Some(order), ..Request::new(kind) }
}
