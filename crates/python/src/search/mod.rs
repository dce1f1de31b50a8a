//! Requests: the ways to run one.

mod request;
mod results;

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use bimagic::search::{Ending, Event, Found, Interval, Outcome};
use bimagic::tally::Column;
use pyo3::prelude::*;
use pyo3::types::PyDict;
pub use request::settings;
pub use results::Results;

use crate::failure::{Failure, Result, all_parsed, parsed};
use crate::files::{Destination, open_report};
use crate::input::{self, Input, PICK_ONE};
use crate::output::{self, Integers, Object, Table};
use crate::tally::{Tally, named_columns};
use crate::task::{self, Listener, Task};

/// How many were found, whether those are all, the word for the ending, and the whole in a sentence.
pub type Ended = (u128, bool, &'static str, String);

/// The estimate, and the ends of its interval.
type Bounds = (f64, f64, f64);

#[pyclass(frozen, module = "bimagic._core")]
pub struct Search {
    pub search: bimagic::search::Search,
}

fn ended(outcome: &Outcome) -> Ended {
    let word = match outcome.ending {
        Ending::Exhausted => "exhausted",
        Ending::Impossible(_) => "impossible",
        Ending::Limit => "limit",
        Ending::Sampled => "sampled",
        _ => "stopped",
    };
    (outcome.count, outcome.ending.is_exact(), word, outcome.to_string())
}

impl Search {
    /// The library's search, with its news going to a task.
    fn runner(&self) -> impl FnOnce(&Task) -> bimagic::search::Search + Send + use<> {
        let search = self.search.clone().threads(task::threads(self.search.request().threads));
        move |task| {
            let listener = task.clone();
            search.stop_on(&task.stop).on_event(move |event| match event {
                Event::Note(text) => listener.note(text),
                Event::Warning(text) => listener.warn(text),
                Event::Progress { done, total, count, .. }
                | Event::Partway { done, total, count, .. } => {
                    listener.progress(done, total, Some(count));
                }
                Event::Lines { done, total, .. } => {
                    listener.progress(done as u64, total as u64, None)
                }
                _ => {}
            })
        }
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python,
        progress: &Listener,
        work: impl FnOnce(bimagic::search::Search) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let runner = self.runner();
        Task::run_alone(py, progress, move |task| work(runner(task)))
    }
}

#[pymethods]
impl Search {
    #[new]
    fn new(kind: &str, is_search: bool, settings: &Bound<PyDict>) -> PyResult<Self> {
        Ok(Self { search: request::request(kind, is_search, settings)?.into() })
    }

    fn build<'py>(&self, py: Python<'py>, progress: Listener) -> PyResult<Vec<Object<'py>>> {
        output::grids(py, &self.run(py, &progress, |search| Ok(search.build()?))?)
    }

    fn explain(&self, py: Python) -> PyResult<String> {
        self.run(py, &None, |search| Ok(search.explain()?.to_string()))
    }

    fn count(&self, py: Python, progress: Listener) -> PyResult<Ended> {
        self.run(py, &progress, |search| Ok(ended(&search.count()?)))
    }

    fn results(&self, progress: Listener) -> PyResult<Results> {
        Ok(Results::start(self.runner(), self.search.order(), progress)?)
    }

    /// All the results in one array. Each has so many axes: 2 for a square, and 1 for a list of numbers.
    fn array<'py>(
        &self,
        py: Python<'py>,
        axes: usize,
        progress: Listener,
    ) -> PyResult<(Object<'py>, Ended)> {
        let (all, outcome) = self.run(py, &progress, |search| {
            let mut all = Integers::default();
            let outcome = search.map_each(
                |found| Integers::of(found.entries()),
                |one| {
                    all.append(one);
                    Continue(())
                },
            )?;
            Ok((all, outcome))
        })?;
        let shape = [vec![outcome.count as usize], vec![self.search.order(); axes]].concat();
        Ok((all.into_array(py, &shape)?, ended(&outcome)))
    }

    fn findings<'py>(
        &self,
        py: Python<'py>,
        columns: Option<Vec<String>>,
        progress: Listener,
    ) -> PyResult<(Bound<'py, PyDict>, Ended)> {
        let (search, mut wanted) = (&self.search, named_columns(&columns)?);
        // Unless they are named, those that have no one value for a class are left out.
        wanted.retain(|&it| columns.is_some() || search.columns_for([it]).is_ok());
        let columns = search.columns_for(wanted).map_err(Failure::from)?;
        let (table, outcome) = self.run(py, &progress, move |search| {
            let mut table = Table::new(&columns);
            let row = |found: Found| found.square().map(|square| columns.values(square, None));
            let outcome = search.map_each(row, |row| {
                table.push(row.unwrap_or_default());
                Continue(())
            })?;
            Ok((table, outcome))
        })?;
        Ok((table.into_dict(py)?, ended(&outcome)))
    }

    fn tally(&self, py: Python, by: Vec<String>, progress: Listener) -> PyResult<(Tally, Ended)> {
        let by = all_parsed::<Column>(&by)?;
        let (tally, outcome) = self.run(py, &progress, |search| Ok(search.tally(by)?))?;
        Ok((Tally(tally), ended(&outcome)))
    }

    fn classes(&self, py: Python, up_to: &str, progress: Listener) -> PyResult<(Tally, Ended)> {
        let up_to = parsed(up_to)?;
        let (tally, outcome) = self.run(py, &progress, move |search| Ok(search.classes(up_to)?))?;
        Ok((Tally(tally), ended(&outcome)))
    }

    fn steps_to(&self, py: Python, inputs: Vec<Input>) -> PyResult<Option<String>> {
        let feeds = input::feeds(&inputs)?;
        Task::run(py, |task| {
            let (result, _) = input::only(input::grids(&feeds, task), PICK_ONE)?;
            Ok(self.search.steps_to(&result)?)
        })
    }

    /// With no `columns` at all, not even an empty list, it writes only the count.
    fn report(
        &self,
        py: Python,
        report: Destination,
        columns: Option<Vec<String>>,
        progress: Listener,
    ) -> PyResult<Ended> {
        let (columns, runner) = (columns.as_deref().map(all_parsed).transpose()?, self.runner());
        // After Ctrl-C this waits, so that the journal is saved and the folder is free again.
        Task::run_with(py, &progress, |task| {
            let (search, report) = (runner(task), open_report(report, task)?);
            Ok(ended(&match columns {
                Some(columns) => search.columns(columns).report(report)?,
                None => search.report_count(report)?,
            }))
        })
    }

    /// The nodes, the core-hours and the results; the exact count if it was quick; and all that as text.
    fn estimate(&self, py: Python) -> PyResult<([Bounds; 3], Option<u128>, String)> {
        let estimate = self.run(py, &None, |search| Ok(search.estimate()?))?;
        let bounds = |it: &Interval| (it.estimate, it.low, it.high);
        let all = [&estimate.nodes, &estimate.core_hours, &estimate.results].map(bounds);
        Ok((all, estimate.count, estimate.to_string()))
    }
}

#[pyfunction]
pub fn merge(py: Python, folders: Vec<PathBuf>, report: Destination) -> PyResult<Ended> {
    Task::run(py, |task| {
        let report = open_report(report, task)?;
        Ok(ended(&bimagic::search::merge(&folders, report)?))
    })
}
