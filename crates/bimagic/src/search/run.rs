//! Counting a search's results, or taking them one by one.

use std::ops::ControlFlow;

use bimagic_runs::{Halt, Progress, Runner, Seen, Setup, Stop};

use super::builder::Search;
use super::outcome::Outcome;
use super::parcel::Parcel;
use super::posed::{Posed, Purpose, Units, outcome};
use crate::Grid;
use crate::error::Error;
use crate::problem::Found;

type Ran = Result<(Progress, Halt), bimagic_runs::Error<Error>>;

impl Search {
    /// Counts the results, without building them where it can.
    pub fn count(&self) -> Result<Outcome, Error> {
        self.pose()?.run(Purpose::Count, &mut |runner, units, seen| runner.count(units, seen))
    }

    /// Passes each result to `take`, on this thread, until it breaks.
    pub fn for_each(
        &self,
        mut take: impl FnMut(Found) -> ControlFlow<()>,
    ) -> Result<Outcome, Error> {
        self.pose()?.for_each(&mut take)
    }

    /// The same, but each result first goes through `map`, on the search's own threads.
    pub fn map_each<T: Send>(
        &self,
        map: impl Fn(Found) -> T + Sync,
        take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Outcome, Error> {
        self.pose()?.map_each(Purpose::Stream, &map, take)
    }

    /// The names of the columns of a table of results: those of its kind, and then any [others](Self::columns).
    pub fn column_names(&self) -> Vec<String> {
        self.pose().map(|posed| posed.rows.names()).unwrap_or_default()
    }

    /// Passes each result to `take` as a line of CSV under those names, with no line break.
    pub fn for_each_row(
        &self,
        take: impl FnMut(String) -> ControlFlow<()>,
    ) -> Result<Outcome, Error> {
        let posed = self.pose()?;
        posed.map_each(Purpose::Stream, &|found| posed.rows.row(&found, &posed.options), take)
    }

    /// All the resulting squares. To learn whether the search was stopped, use
    /// [`for_each`](Self::for_each) or [`iter`](Self::iter).
    pub fn grids(&self) -> Result<Vec<Grid>, Error> {
        let mut grids = Vec::new();
        self.for_each(|found| {
            if let Found::Square(grid) | Found::Mate { square: grid, .. } = found {
                grids.push(grid);
            }
            ControlFlow::Continue(())
        })?;
        Ok(grids)
    }
}

impl Posed {
    fn for_each(&self, take: &mut dyn FnMut(Found) -> ControlFlow<()>) -> Result<Outcome, Error> {
        let wrap = if self.options.thread_count() > 1 { Parcel::of } else { Parcel::Whole };
        self.map_each(Purpose::Stream, &wrap, |parcel| take(parcel.open()))
    }

    /// Passes each result through `map`, on the search's own threads, and then to `take`.
    pub fn map_each<T: Send>(
        &self,
        purpose: Purpose,
        map: &(dyn Fn(Found) -> T + Sync),
        mut take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Outcome, Error> {
        self.run(purpose, &mut |runner, units, seen| runner.map_each(units, seen, map, &mut take))
    }

    /// Has `work` run the units of each stage.
    fn run(
        &self,
        purpose: Purpose,
        work: &mut dyn FnMut(Runner, &Units, &mut Seen) -> Ran,
    ) -> Result<Outcome, Error> {
        let mut seen = Seen::new();
        let mut stage = |setup: &Setup<Units>, stop: &Stop| {
            let so_far = Progress { count: seen.len() as u128, ..Progress::default() };
            match *setup {
                Setup::Ready(units) => self
                    .with_runner(stop, Some(units), |runner| work(runner, units, &mut seen))
                    .map_err(Error::of_run),
                Setup::Impossible(_) => Ok((so_far, Halt::RanOut)),
                Setup::Stopped => Ok((so_far, Halt::Stopped)),
            }
        };
        let run = |stop: &Stop| self.run_stages(purpose, stop, None, &mut stage);
        let ended = self.options.stop.within(self.problem.time_limit, run)?;
        let progress = Progress { finished: ended.halt != Halt::Stopped, ..ended.progress };
        Ok(outcome(self.subject(), ended.cut.as_ref(), &progress, ended.halt == Halt::Limit))
    }
}
