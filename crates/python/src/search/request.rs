//! Keywords as a request. The library declares the settings, and reads all that are text.

use bimagic::formats::{Puzzle, read_first_cells};
use bimagic::{Form, Kind, Latin, Partial, Pool, Request, Setting};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::failure::{Result, bad_input, keyword};
use crate::input::{self, Input, PICK_ONE};
use crate::task::Task;

/// Each keyword, with the name of its form.
#[pyfunction]
pub fn settings() -> Vec<(String, String)> {
    Setting::FIELDS.iter().map(|&it| (keyword(it), format!("{:?}", it.description().0))).collect()
}

/// The request of the kind that has this name among the searches, or else among the constructions.
pub fn request(kind: &str, is_search: bool, keywords: &Bound<PyDict>) -> PyResult<Request> {
    let kinds = if is_search { Kind::SEARCHES } else { Kind::NAMED_CONSTRUCTIONS };
    let mut request =
        Request::new(kinds.iter().copied().find(|it| it.name() == kind).unwrap_or_default());
    // The order and the numbers come before the grids, which are read with their help.
    for &setting in Setting::FIELDS {
        let Some(value) = keywords.get_item(keyword(setting))? else { continue };
        match setting.description().0 {
            Form::Numbers if setting == Setting::Pool => {
                request.pool = match value.extract::<String>() {
                    Ok(word) => Pool::named(&word),
                    Err(_) => Some(Pool::Numbers(value.extract()?)),
                };
            }
            Form::Numbers => request.numbers = value.extract()?,
            Form::Squares => {
                request.of_squares = Some(latin(value.py(), &value.extract::<Vec<_>>()?)?.into())
            }
            Form::Grid => {
                let grid = value.extract::<Given>()?.read(
                    value.py(),
                    request.order(),
                    request.puzzle(),
                )?;
                *request.grid_mut(setting).expect("its form is a grid") = Some(grid);
            }
            _ => {
                let text: String = value.extract()?;
                let wrong =
                    |why| bad_input(format!("`{}` cannot be `{text}`: {why}", keyword(setting)));
                request.set(setting, &text).map_err(wrong)?;
            }
        }
    }
    Ok(request)
}

fn latin(py: Python, inputs: &[Input]) -> PyResult<Vec<Latin>> {
    let feeds = input::feeds(inputs)?;
    Task::run(py, |task| {
        let latin =
            |grid| Latin::new(&grid).map_err(|why| bad_input(format!("not a Latin square: {why}")));
        input::all(&feeds, task)?.into_iter().map(latin).collect::<Result<_>>()
    })
}

/// The given cells of a square or of a Latin square.
#[derive(FromPyObject)]
enum Given<'py> {
    /// Just the first of them, as in `14 3 . 79`.
    First(String),
    Grid(Vec<Input<'py>>),
}

impl Given<'_> {
    fn read(&self, py: Python, order: Option<usize>, puzzle: Puzzle) -> PyResult<Partial> {
        match self {
            Self::First(cells) => Ok(read_first_cells(cells, order).map_err(bad_input)?),
            Self::Grid(inputs) => {
                let feeds = input::feeds(inputs)?;
                Task::run(py, |task| {
                    Ok(input::only(input::partials(&feeds, puzzle, task), PICK_ONE)?.0)
                })
            }
        }
    }
}
