//! Grids on their way in. `bimagic._inputs` has put whatever the user gave into one of three forms.

use std::io::Cursor;
use std::iter::once;
use std::path::{Path, PathBuf};

use bimagic::formats::{Decimal, Puzzle, ReadOptions};
use bimagic::input::{Source, SourceError};
use bimagic::{BoxShape, Entry, Grid, MAX_ORDER, Partial, Place, ShapeError};
use itertools::Itertools;
use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::failure::{Result, bad_input, optional, reading_keyword};
use crate::task::Task;

#[derive(FromPyObject)]
pub enum Input<'py> {
    /// An array of shape (count, n, n), in C order.
    Stack(PyReadonlyArray3<'py, i64>),
    Document(Document),
    /// The cells of one grid that has empty ones or very large ones, row by row.
    Cells(Vec<Option<Entry>>),
}

/// A file, or some text under a name.
#[derive(FromPyObject)]
pub struct Document {
    name: PathBuf,
    text: Option<Vec<u8>>,
    format: Option<String>,
    order: Option<usize>,
    decimal: Option<String>,
}

/// An [`Input`] that another thread can read.
#[derive(Clone, Copy)]
pub enum Feed<'a> {
    Stack { order: usize, entries: &'a [i64] },
    Document(&'a Document),
    Cells(&'a [Option<Entry>]),
}

/// A grid, and where it stood if it was read from text.
pub type Read<T> = Result<(T, Option<Place>)>;

/// A way to take one grid from a source.
type Next<T> = fn(&mut Source) -> Option<Result<(T, Place), SourceError>>;

pub fn feeds<'a>(inputs: &'a [Input]) -> Result<Vec<Feed<'a>>> {
    let feed = |input: &'a Input| {
        Ok(match input {
            Input::Stack(array) => {
                let order = array.shape()[1];
                if !(1..=MAX_ORDER).contains(&order) {
                    return Err(ShapeError::Order(order).into());
                }
                Feed::Stack { order, entries: array.as_slice().map_err(bad_input)? }
            }
            Input::Document(document) => Feed::Document(document),
            Input::Cells(cells) => Feed::Cells(cells),
        })
    };
    inputs.iter().map(feed).collect()
}

pub fn grid(order: usize, entries: &[i64]) -> Result<Grid> {
    Ok(Grid::new(order, entries.iter().map(|&entry| entry.into()).collect())?)
}

/// Each grid in turn, until the task is stopped.
pub fn grids<'a>(feeds: &'a [Feed], task: &'a Task) -> impl Iterator<Item = Read<Grid>> + 'a {
    let of = move |feed: &Feed<'a>| -> Box<dyn Iterator<Item = Read<Grid>>> {
        match *feed {
            Feed::Stack { order, entries } => {
                Box::new(entries.chunks(order * order).map(move |it| Ok((grid(order, it)?, None))))
            }
            Feed::Document(document) => Box::new(document.read(Puzzle::Any, task, Source::next)),
            Feed::Cells(cells) => {
                let grid =
                    Grid::new(cells.len().isqrt(), cells.iter().flatten().copied().collect());
                Box::new(once(grid.map(|grid| (grid, None)).map_err(Into::into)))
            }
        }
    };
    feeds.iter().flat_map(of).map(|read| task.check().and(read))
}

/// The same, where a grid may have empty cells. `puzzle` says what else may mark one in a text.
pub fn partials<'a>(
    feeds: &'a [Feed],
    puzzle: Puzzle,
    task: &'a Task,
) -> impl Iterator<Item = Read<Partial>> + 'a {
    feeds.iter().flat_map(move |feed| -> Box<dyn Iterator<Item = Read<Partial>>> {
        match *feed {
            Feed::Stack { .. } => Box::new(
                grids(std::slice::from_ref(feed), task)
                    .map_ok(|(grid, place)| ((&grid).into(), place)),
            ),
            Feed::Document(document) => Box::new(document.read(puzzle, task, Source::next_partial)),
            Feed::Cells(cells) => {
                let grid = Partial::new(cells.len().isqrt(), cells.to_vec());
                Box::new(once(grid.map(|grid| (grid, None)).map_err(Into::into)))
            }
        }
    })
}

/// The one item that is wanted. `remedy` says what to do about a second.
pub fn only<T>(mut items: impl Iterator<Item = Read<T>>, remedy: &str) -> Read<T> {
    let first = items.next().ok_or_else(|| bad_input("there is no grid"))??;
    match items.next().transpose()? {
        None => Ok(first),
        Some(_) => Err(bad_input(format!("one grid is wanted, but there are several; {remedy}"))),
    }
}

/// What [`only`] says where no other function would take them all.
pub const PICK_ONE: &str = "`bimagic.read` gives them all, to choose from";

/// The grids without their places.
pub fn all(feeds: &[Feed], task: &Task) -> Result<Vec<Grid>> {
    grids(feeds, task).map_ok(|(grid, _)| grid).collect()
}

/// Refuses boxes that do not tile a grid.
pub fn check_boxes(grid: &Grid, boxes: Option<BoxShape>) -> Result<()> {
    let Some(shape) = boxes.filter(|shape| shape.order() != grid.order()) else { return Ok(()) };
    Err(bad_input(format!("{shape} boxes are for order {}, not {}", shape.order(), grid.order())))
}

impl Feed<'_> {
    /// Its file, or an empty path if it has none.
    pub fn path(&self) -> &Path {
        match self {
            Self::Document(Document { name, text: None, .. }) => name,
            _ => Path::new(""),
        }
    }
}

impl Document {
    pub fn open(&self, puzzle: Puzzle, task: &Task) -> Result<Source> {
        let decimal = self.decimal.as_deref().map(|mark| {
            let wrong = || bad_input(format!("`decimal` is \"point\" or \"comma\", not {mark:?}"));
            Decimal::named(mark).ok_or_else(wrong)
        });
        let options = ReadOptions::default().format(optional(&self.format)?).order(self.order);
        let options = options.decimal(decimal.transpose()?).puzzle(puzzle);
        let source = match &self.text {
            Some(text) => {
                Source::of_pipe(&self.name.to_string_lossy(), Cursor::new(text.clone()), options)
            }
            None => Source::open(&self.name, options)?,
        };
        source.caveat().iter().for_each(|caveat| task.warn(caveat));
        Ok(source)
    }

    /// What `next` gives again and again, with its notes passed on.
    fn read<'a, T: 'a>(
        &self,
        puzzle: Puzzle,
        task: &'a Task,
        next: Next<T>,
    ) -> impl Iterator<Item = Read<T>> + use<'a, T> {
        let read = move |mut source: Source| {
            std::iter::from_fn(move || {
                let item = next(&mut source);
                source.notes_with(reading_keyword).iter().for_each(|note| task.note(note));
                item.map(|item| item.map(|(grid, place)| (grid, Some(place))).map_err(Into::into))
            })
        };
        once(self.open(puzzle, task).map(read)).flatten_ok().map(Result::flatten)
    }
}

/// Grids with up to this many entries in all are read, written or verified in a moment.
const FEW_ENTRIES: usize = 1024;

/// Whether these are a few small arrays.
pub fn are_small(feeds: &[Feed]) -> bool {
    let entries = |feed: &Feed| match feed {
        Feed::Stack { entries, .. } => entries.len(),
        Feed::Cells(_) | Feed::Document(_) => FEW_ENTRIES + 1,
    };
    feeds.iter().map(entries).sum::<usize>() <= FEW_ENTRIES
}
