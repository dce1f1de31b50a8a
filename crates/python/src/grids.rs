//! Reading, writing, combining and splitting.

use bimagic::classify::famous as catalogue;
use bimagic::combine::{Formula, combine_in_base, usual_base};
use bimagic::formats::{NotationError, Pick, Puzzle, Writer, read_ranges};
use bimagic::verify::Property;
use bimagic::{Entry, Grid, Transform};
use itertools::Itertools;
use pyo3::prelude::*;

use crate::failure::{bad_input, optional, parsed, unwritten};
use crate::input::{self, Document, Input, PICK_ONE};
use crate::output::{self, Object};
use crate::task::Task;

#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    pick: Option<String>,
) -> PyResult<Vec<Object<'py>>> {
    let (feeds, pick) = (input::feeds(&inputs)?, optional::<Pick>(&pick)?);
    let grids = Task::run_on(py, input::are_small(&feeds), |task| match pick {
        Some(pick) => pick.from(input::grids(&feeds, task).map_ok(|(grid, _)| grid)),
        None => input::all(&feeds, task),
    })?;
    output::grids(py, &grids)
}

#[pyfunction]
pub fn write(
    py: Python,
    inputs: Vec<Input>,
    format: &str,
    boxes: Option<String>,
) -> PyResult<String> {
    let feeds = input::feeds(&inputs)?;
    Task::run_on(py, input::are_small(&feeds), |task| {
        let mut writer = Writer::new(Vec::new(), parsed(format)?).with_boxes(optional(&boxes)?);
        input::grids(&feeds, task)
            .try_for_each(|read| writer.write(&read?.0).map_err(unwritten))?;
        String::from_utf8(writer.finish().map_err(unwritten)?).map_err(bad_input)
    })
}

/// The integers in ranges such as `3..11`, if that is what `text` is, and otherwise in a document.
#[pyfunction]
pub fn numbers(py: Python, text: Option<&str>, document: Document) -> PyResult<Vec<Entry>> {
    Task::run(py, |task| match text.map(read_ranges) {
        None | Some(Err(NotationError::Foreign)) => {
            Ok(document.open(Puzzle::Any, task)?.integers()?)
        }
        Some(numbers) => numbers.map_err(bad_input),
    })
}

#[pyfunction]
pub fn famous<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    let square = catalogue::named(name).ok_or_else(|| {
        bad_input(match catalogue::like(name).map(|square| square.name).join(", ").as_str() {
            "" => format!("no famous square is named {name:?}; `famous_squares()` lists them"),
            close => format!("no famous square is named {name:?}; names like it: {close}"),
        })
    })?;
    output::grid(py, &square.grid)
}

/// The name, the order, the credit, the year and the source of each.
#[pyfunction]
pub fn famous_index() -> Vec<(&'static str, usize, &'static str, &'static str, &'static str)> {
    let all = catalogue::all().iter().sorted_by_key(|square| square.name);
    all.map(|it| (it.name, it.grid.order(), it.credit, it.year, it.source)).collect()
}

#[pyfunction]
pub fn combine<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    formula: Option<String>,
    base: Option<Entry>,
) -> PyResult<Object<'py>> {
    let feeds = input::feeds(&inputs)?;
    let square = Task::run_on(py, input::are_small(&feeds), |task| {
        let grids = input::all(&feeds, task)?;
        let square = match (optional::<Formula>(&formula)?, base) {
            (None, None) => bimagic::combine::combine(&grids)?.square,
            (None, Some(base)) => combine_in_base(&grids, base)?.square,
            (Some(formula), None) => formula.apply(&grids)?,
            (Some(formula), Some(base)) => formula.apply_in_base(&grids, base)?,
        };
        if let Some(repeat) = Property::Distinct.check(&square).err().filter(|_| grids.len() > 1) {
            task.warn(&format!("the formula makes entries repeat: {}", repeat.witness()));
        }
        Ok(square)
    })?;
    output::grid(py, &square)
}

#[pyfunction]
pub fn split<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    base: Option<Entry>,
    zero_based: bool,
) -> PyResult<Vec<Object<'py>>> {
    let feeds = input::feeds(&inputs)?;
    let digits: Vec<Grid> = Task::run_on(py, input::are_small(&feeds), |task| {
        let (square, _) = input::only(input::grids(&feeds, task), PICK_ONE)?;
        let digits = bimagic::combine::split(&square, base.unwrap_or(usual_base(&square)))?;
        Ok(digits.map(|grid| grid.map(|digit| digit - Entry::from(zero_based))).collect())
    })?;
    output::grids(py, &digits)
}

#[pyfunction]
pub fn transform<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    names: Vec<String>,
) -> PyResult<Object<'py>> {
    let feeds = input::feeds(&inputs)?;
    let square = Task::run_on(py, input::are_small(&feeds), |task| {
        let (mut square, _) = input::only(input::grids(&feeds, task), PICK_ONE)?;
        for name in &names {
            let image = parsed::<Transform>(name)?.apply(&square);
            square =
                image.map_err(|why| bad_input(format!("{name} needs a Latin square: {why}")))?;
        }
        Ok(square)
    })?;
    output::grid(py, &square)
}
