//! Running a search into a report folder, through a journal from which it can carry on.

mod audit;
mod collection;
mod format_1;
mod merge;
mod owner;
mod stored;
mod tables;

use std::path::Path;

pub use audit::Audit;
use bimagic_runs::{
    Coverage, Cut, Files, Halt, Progress, Replay, Rows, Runner, Setup, Shard, Stop,
};
pub use collection::Collection;
use itertools::Itertools;
pub use merge::merge;
pub use owner::search_in;
use owner::{Owner, run_in};
pub use stored::Folder;

use super::builder::Search;
use super::outcome::{Ending, Outcome};
use super::posed::{Posed, Purpose, Units};
use crate::Grid;
use crate::error::{Cause, Error};
use crate::formats::read_integers;
use crate::planner::{self, chosen_symmetry};
use crate::report::Report;

impl Search {
    /// Runs the search into a report folder, and finishes the report. If the folder holds a stopped
    /// run of the same search, it carries on from there; another search's folder is refused.
    pub fn report(&self, report: Report) -> Result<Outcome, Error> {
        self.journalled(report, false)
    }

    /// As [`report`](Self::report), but with the count and no table of results.
    pub fn report_count(&self, report: Report) -> Result<Outcome, Error> {
        self.journalled(report, true)
    }

    /// Keeps the folder of `report` for the [`merge`] of this search's shards, from the first file that
    /// the report writes. Another search's folder is refused.
    pub fn reserve_for_merge(&self, report: &mut Report, count_only: bool) -> Result<(), Error> {
        Owner::merge(&self.pose()?.question(count_only)).take(report).map(drop)
    }

    /// Checks the search, and gives those of its shards that are still to be run. There is one for
    /// each of the `folders`, which need not exist yet. `count_only` says that they are written by
    /// [`report_count`](Self::report_count).
    pub fn unfinished_shards(
        &self,
        folders: &[impl AsRef<Path>],
        count_only: bool,
    ) -> Result<Vec<Shard>, Error> {
        let count = u32::try_from(folders.len()).unwrap_or(0);
        let shard =
            |index| Shard::new(index, count).map_err(|it| Cause::BadInput.saying(it.to_string()));
        let posed = self.clone().shard(shard(0)?).pose()?;
        let question = posed.question(count_only);
        let (mut unfinished, mut finished) = (Vec::new(), Vec::new());
        for (index, folder) in (0..).zip(folders) {
            match Owner::run(&question, shard(index)?).check(folder.as_ref())? {
                Some(run) if run.header.question.key == question.key && is_whole(&run)? => {
                    finished.push(run)
                }
                _ => unfinished.push(shard(index)?),
            }
        }
        if !unfinished.is_empty() {
            check_cut(&posed, &finished, count_only)?;
        }
        Ok(unfinished)
    }

    fn journalled(&self, report: Report, count_only: bool) -> Result<Outcome, Error> {
        let posed = self.pose()?;
        // Up to version 0.2.0, a symmetry that was chosen for a search became a part of its key.
        if let Some(symmetry) = chosen_symmetry(&posed.problem)
            && let Some(run) = run_in(report.folder())?
            && run.header.question.key == posed.question(count_only).key.with("symmetry", symmetry)
        {
            let mut outcome =
                journalled(&self.clone().symmetry(symmetry).pose()?, report, count_only)?;
            // All the nets with that symmetry are only a sample of what this search asks for.
            if outcome.ending == Ending::Exhausted {
                outcome.ending = Ending::Sampled;
            }
            return Ok(outcome);
        }
        journalled(&posed, report, count_only)
    }
}

fn is_whole(run: &Replay) -> Result<bool, Error> {
    Ok(run.progress.finished && run.has_its_results()?)
}

/// Checks that this version's shards can be merged with these.
fn check_cut(posed: &Posed, finished: &[Replay], count_only: bool) -> Result<(), Error> {
    let look = &mut |_: &Setup<Units>, _: &Stop| Ok((Progress::default(), Halt::Stopped));
    let ended = posed.run_stages(
        Purpose::of_report(count_only),
        &posed.options.stop,
        finished.first(),
        look,
    )?;
    // Built squares can be merged whichever method built them.
    let is_built = |cut: &Cut| cut.coverage == Coverage::Sample && posed.problem.may_be_built();
    let Some(cut) = ended.cut.filter(|cut| !is_built(cut)) else { return Ok(()) };
    let is_alike = |run: &&Replay| run.header.cut.as_ref().is_some_and(|it| it.has_units_of(&cut));
    let others = finished.iter().filter(|run| !is_alike(run));
    match others.map(|run| run.files.folder.display()).join(", ").as_str() {
        "" => Ok(()),
        others => Err(Cause::Folder.saying(format!(
            "a version that cuts the work differently finished {others}; run the other shards with \
             that version, or remove those folders"
        ))),
    }
}

fn journalled(posed: &Posed, mut report: Report, count_only: bool) -> Result<Outcome, Error> {
    let (question, problem) = (posed.question(count_only), &posed.problem);
    let mut earlier = Owner::run(&question, problem.shard).take(&mut report)?;
    tables::reserve(&report)?;
    report.reserve(&[Files::JOURNAL, Files::AHEAD], &[])?;
    if earlier.take_if(|run| run.header.question.key != question.key).is_some() {
        posed.options.note(
            "an earlier version gave these columns another meaning, so the search starts again",
        );
        for file in [Files::JOURNAL, Files::TABLE, Files::AHEAD] {
            report.set_aside(file)?;
        }
    }
    let (files, mut header) = (Files::new(report.folder()), None);
    let class = |row: &str| {
        let entries = read_integers(row.split(',').next()?).ok()?;
        planner::class(problem, &Grid::new(problem.order, entries).ok()?).ok()
    };
    let rows = Rows { write: &|found| posed.rows.row(&found, &posed.options), class: &class };
    let mut stage = |setup: &Setup<Units>, stop: &Stop| {
        let table = (!count_only).then_some(Files::TABLE);
        for file in [Files::JOURNAL, Files::AHEAD].into_iter().chain(table) {
            report.claim(file)?;
        }
        let units = if let Setup::Ready(units) = *setup { Some(units) } else { None };
        let stored = run_in(&files.folder)?;
        let is_sequel = header.is_some();
        let run = |runner: Runner| {
            // Taking over from the method before is no news.
            let listener = &|event: bimagic_runs::Event| {
                if !(is_sequel && matches!(event, bimagic_runs::Event::Resumed(_))) {
                    (runner.listener)(event);
                }
            };
            Runner { listener, ..runner }.journalled(
                &files,
                question.clone(),
                (setup, &rows),
                stored,
            )
        };
        let (written, progress, halt) =
            posed.with_runner(stop, units, run).map_err(Error::of_run)?;
        header = Some(written);
        Ok((progress, halt))
    };
    // A finished run stays finished, however this version would cut the work.
    let (mut progress, halt) = if earlier.as_ref().map_or(Ok(false), is_whole)? {
        stage(&Setup::Stopped, &posed.options.stop)?
    } else {
        let purpose = Purpose::of_report(count_only);
        let run = |stop: &Stop| posed.run_stages(purpose, stop, earlier.as_ref(), &mut stage);
        let ended = posed.options.stop.within(problem.time_limit, run)?;
        (ended.progress, ended.halt)
    };
    if !progress.finished && halt != Halt::Stopped {
        files.finish_sample()?;
        progress.finished = true;
    }
    tables::finish(report, &header.expect("a stage has run"), &progress)
}
