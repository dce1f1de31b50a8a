//! Verifying and identifying.

use bimagic::classify::{Equivalence, Identification, Identity, Lookup, SetIdentity, Unique};
use bimagic::ndarray::Array2;
use bimagic::parallel::map_in_order;
use bimagic::report::{Record, Summary};
use bimagic::search::Collection;
use bimagic::tally::{Column, Columns, Conditions};
use bimagic::verify::{
    Analysis, Findings, OrthogonalSet, Pair, PairFindings, Property, Requirement, Requirements,
};
use bimagic::{BoxShape, Entry, Grid, Place};
use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::failure::{Result, all_parsed, bad_input, optional};
use crate::input::{self, Feed, Input, PICK_ONE};
use crate::output::{self, Object, Table};
use crate::search::Search;
use crate::tally::{caution, named_columns};
use crate::task::Task;

/// Findings by their names; and for a person their text, its headline, and its items under their labels.
type Described<'py> = (Bound<'py, PyDict>, (String, String, Vec<(&'static str, String)>));

fn described(py: Python, (record, summary): (Record, Summary)) -> PyResult<Described> {
    Ok((output::record(py, &record)?, (summary.to_string(), summary.headline, summary.items)))
}

#[pyfunction]
pub fn vocabulary() -> String {
    Column::vocabulary()
}

/// The grid, and everything about it.
#[pyfunction]
pub fn verify<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    boxes: Option<String>,
) -> PyResult<(Object<'py>, Described<'py>)> {
    let (feeds, boxes) = (input::feeds(&inputs)?, optional(&boxes)?);
    let (grid, found) = Task::run_on(py, input::are_small(&feeds), |task| {
        let (grid, place) =
            input::only(input::grids(&feeds, task), "`verify_all` takes any number")?;
        input::check_boxes(&grid, boxes)?;
        let analysis = Analysis::new(&grid).with_boxes(boxes);
        let findings = place.iter().fold(Findings::new(&analysis), Findings::at);
        let found = (findings.full_record(), findings.summary());
        Ok((grid, found))
    })?;
    Ok((output::grid(py, &grid)?, described(py, found)?))
}

/// The square of two grids, and everything about them as a pair.
#[pyfunction]
pub fn verify_pair<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    boxes: Option<String>,
) -> PyResult<(Object<'py>, Described<'py>)> {
    let (feeds, boxes) = (input::feeds(&inputs)?, optional(&boxes)?);
    let (square, found) = Task::run_on(py, input::are_small(&feeds), |task| {
        let grids: Vec<_> = input::grids(&feeds, task).take(3).map_ok(|it| it.0).try_collect()?;
        let [a, b] = grids.try_into().map_err(|_| bad_input("a pair is two grids, A and B"))?;
        input::check_boxes(&a, boxes)?;
        let pair = Pair::new(a, b).map_err(bad_input)?.with_boxes(boxes);
        let findings = PairFindings::new(&pair);
        let record = Findings::new(&pair.analysis()).full_record().and(findings.full_record());
        Ok((pair.square().clone(), (record, findings.summary())))
    })?;
    Ok((output::grid(py, &square)?, described(py, found)?))
}

/// The grids that meet some conditions.
#[pyfunction]
pub fn select<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    required: &str,
    boxes: Option<String>,
) -> PyResult<Vec<Object<'py>>> {
    let feeds = input::feeds(&inputs)?;
    let conditions =
        required.parse::<Conditions>().map_err(bad_input)?.with_boxes(optional(&boxes)?);
    let kept = Task::run(py, |task| {
        let conditions = conditions.of_files(&feeds.iter().map(Feed::path).collect_vec())?;
        let (size, mut kept) = (|(grid, _): &(Grid, _)| grid.entries().len(), Vec::new());
        let select = |(grid, place): (Grid, Option<Place>)| conditions.select(grid, place.as_ref());
        map_in_order(input::grids(&feeds, task), size, select, |grid| {
            kept.extend(grid?);
            Ok(())
        })?;
        Ok(kept)
    })?;
    output::grids(py, &kept)
}

/// The first requirement that any grid fails: the grid's index, and why.
#[pyfunction]
pub fn check(
    py: Python,
    inputs: Vec<Input>,
    required: &str,
    boxes: Option<String>,
) -> PyResult<Option<(usize, String)>> {
    let (feeds, boxes) = (input::feeds(&inputs)?, optional(&boxes)?);
    let (named, mut set) =
        (Requirement::list(required).map_err(bad_input)?, OrthogonalSet::default());
    let required = Requirements::new(named.clone()).with_boxes(boxes);
    Task::run(py, |task| {
        for (index, read) in input::grids(&feeds, task).enumerate() {
            let (grid, _) = read?;
            input::check_boxes(&grid, boxes)?;
            if named.contains(&Requirement::MutuallyOrthogonal) {
                set.push(&grid);
            }
            let analysis = Analysis::new(&grid).with_boxes(boxes);
            if let Some(why) = required.failures(&analysis, set.check()).into_iter().next() {
                return Ok(Some((index, why)));
            }
        }
        Ok(None)
    })
}

/// Why one grid lacks the first of these properties that it does lack.
#[pyfunction]
pub fn why_not(
    py: Python,
    inputs: Vec<Input>,
    properties: Vec<String>,
    boxes: Option<String>,
) -> PyResult<Option<String>> {
    let (feeds, boxes) = (input::feeds(&inputs)?, optional(&boxes)?);
    let properties = all_parsed::<Property>(&properties)?;
    Task::run_on(py, input::are_small(&feeds), |task| {
        let (grid, _) = input::only(input::grids(&feeds, task), PICK_ONE)?;
        let analysis = Analysis::new(&grid).with_boxes(boxes);
        Ok(properties.iter().find_map(|&it| analysis.check(it).err()).map(|why| why.to_string()))
    })
}

/// An array for each column, with a value for each grid.
#[pyfunction]
pub fn findings<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    columns: Option<Vec<String>>,
    up_to: Option<String>,
    boxes: Option<String>,
) -> PyResult<Bound<'py, PyDict>> {
    let (feeds, boxes) = (input::feeds(&inputs)?, optional(&boxes)?);
    let columns = Columns::new(named_columns(&columns)?).up_to(optional(&up_to)?).with_boxes(boxes);
    Task::run(py, |task| table_of(&feeds, &columns, boxes, task))?.into_dict(py)
}

fn table_of(
    feeds: &[Feed],
    columns: &Columns,
    boxes: Option<BoxShape>,
    task: &Task,
) -> Result<Table> {
    /// About how many entries of an array a thread takes at a time.
    const SHARE: usize = 1 << 16;
    let values = |grid: &Grid, place: Option<&Place>| {
        task.check().and(input::check_boxes(grid, boxes)).map(|()| columns.values(grid, place))
    };
    let mut table = Table::new(columns);
    // An array needs no reading, so its threads need not wait for one that reads.
    if let [Feed::Stack { order, entries }] = *feeds {
        let cells = order * order;
        let part = |entries: &[i64]| {
            let (mut part, mut room) = (Table::new(columns), Vec::new());
            for entries in entries.chunks(cells) {
                room.clear();
                room.extend(entries.iter().map(|&entry| Entry::from(entry)));
                let grid = Grid::new(order, room)?;
                part.push(values(&grid, None)?);
                // Each grid hands its memory on to the next.
                room = Array2::from(grid).into_raw_vec_and_offset().0;
            }
            Ok(part)
        };
        let parts: Result<Vec<Table>> =
            entries.par_chunks(SHARE.next_multiple_of(cells)).map(part).collect();
        parts?.into_iter().for_each(|part| table.append(part));
        return Ok(table);
    }
    let size = |(grid, _): &(Grid, _)| grid.entries().len();
    let row = |(grid, place): (Grid, Option<Place>)| values(&grid, place.as_ref());
    map_in_order(input::grids(feeds, task), size, row, |row| row.map(|row| table.push(row)))?;
    Ok(table)
}

/// The canonical form, and everything about the class. Grids to look among may be those of a search.
#[pyfunction]
pub fn identify<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    against: Option<Vec<(Input, Option<Py<Search>>)>>,
    up_to: Option<String>,
    boxes: Option<String>,
) -> PyResult<(Object<'py>, Described<'py>)> {
    let has_against = against.is_some();
    let (against, searches): (Vec<_>, Vec<_>) = against.into_iter().flatten().unzip();
    let (feeds, against) = (input::feeds(&inputs)?, input::feeds(&against)?);
    let (up_to, boxes) = (optional(&up_to)?, optional(&boxes)?);
    let (grid, place) = Task::run_on(py, input::are_small(&feeds), |task| {
        input::only(input::grids(&feeds, task), PICK_ONE)
    })?;
    let identity = Task::run_alone(py, &None, move |task| {
        caution(up_to.unwrap_or(Equivalence::MainClass), task)(&grid);
        Ok(Identity::with_boxes(grid, up_to, boxes)?)
    })?;
    let (form, found) = Task::run(py, |task| {
        // Its disguises are worth finding only if there are grids to look among.
        let mut lookup = Lookup::new(has_against.then_some(&identity));
        let mut position = 0;
        for (feed, search) in against.iter().zip(&searches) {
            let collection = match search {
                Some(search) => Collection::of_search(&search.get().search, &lookup)?,
                None => Collection::open(feed.path(), &lookup)?,
            };
            for read in input::grids(std::slice::from_ref(feed), task) {
                let (grid, place) = read?;
                position += 1;
                let unread = || Place { file: "against".into(), line: position as usize };
                collection.compare(&mut lookup, &grid, &place.unwrap_or_else(unread), position)?;
            }
        }
        let standing = lookup.finish().pop();
        let found = place.iter().fold(Identification::new(&identity), Identification::at);
        let found = standing.iter().fold(found, Identification::with_standing);
        Ok((identity.class().form().clone(), (found.record(), found.summary())))
    })?;
    Ok((output::grid(py, &form)?, described(py, found)?))
}

#[pyfunction]
pub fn identify_set<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    up_to: Option<String>,
) -> PyResult<(Vec<Object<'py>>, Described<'py>)> {
    let feeds = input::feeds(&inputs)?;
    let (squares, up_to) = (Task::run(py, |task| input::all(&feeds, task))?, optional(&up_to)?);
    let set = Task::run_alone(py, &None, move |_| Ok(SetIdentity::new(&squares, up_to)?))?;
    Ok((output::grids(py, set.class().form())?, described(py, (set.record(), set.summary()))?))
}

#[pyfunction]
pub fn unique<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    up_to: Option<String>,
    boxes: Option<String>,
) -> PyResult<Vec<Object<'py>>> {
    let feeds = input::feeds(&inputs)?;
    let up_to = optional(&up_to)?.unwrap_or_default();
    let mut classes = Unique::new(up_to).with_boxes(optional(&boxes)?);
    let kept: Vec<Grid> = Task::run(py, |task| {
        let mut caution = caution(up_to, task);
        let if_new = |read: input::Read<Grid>| -> Result<_> {
            let (grid, _) = read?;
            caution(&grid);
            Ok(classes.insert(&grid)?.then_some(grid))
        };
        input::grids(&feeds, task).map(if_new).flatten_ok().collect()
    })?;
    output::grids(py, &kept)
}

/// The squares of the first set of each class, where each set has `size` squares.
#[pyfunction]
pub fn unique_sets<'py>(
    py: Python<'py>,
    inputs: Vec<Input>,
    size: usize,
    up_to: Option<String>,
) -> PyResult<Vec<Object<'py>>> {
    let feeds = input::feeds(&inputs)?;
    let mut classes = Unique::new(optional(&up_to)?.unwrap_or(SetIdentity::USUAL_UP_TO));
    let kept = Task::run(py, |task| {
        let (squares, mut kept) = (input::all(&feeds, task)?, Vec::new());
        if size == 0 || !squares.len().is_multiple_of(size) {
            return Err(bad_input(format!("{} squares do not make sets of {size}", squares.len())));
        }
        for set in squares.chunks(size) {
            task.check()?;
            if classes.insert_set(set)? {
                kept.extend_from_slice(set);
            }
        }
        Ok(kept)
    })?;
    output::grids(py, &kept)
}
