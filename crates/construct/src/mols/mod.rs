//! Sets of mutually orthogonal Latin squares.
//!
//! | Module | Job |
//! |---|---|
//! | `recipe` | Chooses the method that gives the most squares at each order |
//! | `design` | A set as a transversal design, which is what those methods work on |
//! | `differences`, `vectors`, `truncation`, `planes` | The methods |
//! | `diagonal`, `sudokus`, `self_orthogonal` | The special kinds |
//! | `bounds` | What is proved impossible |

mod bounds;
mod design;
mod diagonal;
mod differences;
mod planes;
mod recipe;
mod self_orthogonal;
mod sudokus;
mod truncation;
mod vectors;

use std::sync::OnceLock;

use bimagic_grid::{BoxShape, Grid, Random};
use recipe::Recipe;

use crate::error::{Error, check_order};
use crate::field::Field;
use crate::field_squares::{Demands, FieldSquares};
use crate::square::{Square, from_grid, to_grid};

/// The most cells in one set. Its design and its check each keep 2 bytes for every cell.
const MOST_CELLS: usize = 1 << 30;

/// What the squares of a set must be, besides orthogonal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SetKind {
    /// Diagonal Latin squares.
    pub diagonal: bool,
    /// A square and its transpose.
    pub self_orthogonal: bool,
    /// Sudokus with these boxes.
    pub sudoku: Option<BoxShape>,
}

/// A set whose squares are built on demand.
pub struct Set {
    count: usize,
    method: String,
    square: Box<dyn Fn(usize) -> Square + Send + Sync>,
}

impl Set {
    /// Plans so many `squares`; or with `None` as many as can be built, and a pair at least.
    pub fn new(order: usize, kind: SetKind, squares: Option<usize>) -> Result<Self, Error> {
        check_order(order)?;
        if let Some(shape) = kind.sudoku.filter(|it| it.order() != order) {
            return Err(Error::Invalid(format!(
                "{shape} boxes make order {}, not {order}",
                shape.order()
            )));
        }
        let least = squares.unwrap_or(2);
        if kind.self_orthogonal && least > 2 {
            return Err(Error::Invalid(format!(
                "a square and its transpose are 2 squares, not {least}"
            )));
        }
        let wanted = format!("{} of order {order}", kind.name(least));
        if let Some(proof) = bounds::obstacle(order, kind, least) {
            return Err(Error::Impossible(format!("{wanted}: {proof}")));
        }
        let set = Self::largest(order, kind, squares);
        let count = squares.unwrap_or(if order == 1 { 2 } else { set.count.max(2) });
        if count > set.count {
            return Err(Error::Unknown(format!(
                "{wanted}; the most that can be built is {}",
                set.count
            )));
        }
        let most = MOST_CELLS / (order * order);
        if count > most {
            return Err(Error::Invalid(format!(
                "{count} squares of order {order} are too many to check; ask for {most} or fewer"
            )));
        }
        Ok(Self { count, ..set })
    }

    /// How many squares it has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How it is built. Each further line is for an order that is used on the way.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The square with this index, which must be below the count, on the symbols from 1.
    pub fn square(&self, index: usize) -> Result<Grid, Error> {
        to_grid(&(self.square)(index))
    }

    fn of(
        count: usize,
        method: String,
        square: impl Fn(usize) -> Square + Send + Sync + 'static,
    ) -> Self {
        Self { count, method, square: Box::new(square) }
    }

    fn largest(order: usize, kind: SetKind, squares: Option<usize>) -> Self {
        let boxes = kind.sudoku.map(|it| [it.rows(), it.columns()]);
        match kind {
            _ if order == 1 => Self::plain(order, squares),
            SetKind { self_orthogonal: true, sudoku: None, .. } => self_orthogonal::pair(order),
            SetKind { self_orthogonal: true, .. } => Self::none(),
            SetKind { diagonal: true, sudoku: None, .. } if order == 6 => {
                let square = crate::diagonal_latin(order, &mut Random::new(0, 0));
                let square = square.map(|it| from_grid(&it));
                square.map_or(Self::none(), |it| {
                    Self::of(1, "a random search".into(), move |_| it.clone())
                })
            }
            SetKind { diagonal: true, .. } => {
                let fields = FieldSquares::new(order, Demands { boxes, diagonal: true });
                let set = match fields.count() {
                    0 | 1 if boxes.is_none() => self_orthogonal::pair(order),
                    count => Self::of(count, fields.describe(), move |index| fields.square(index)),
                };
                if boxes.is_some() || squares.is_some_and(|squares| squares <= set.count) {
                    return set;
                }
                diagonal::set(order, set.count).unwrap_or(set)
            }
            SetKind { sudoku: Some(shape), .. } => sudokus::set([shape.rows(), shape.columns()]),
            SetKind { .. } => Self::plain(order, squares),
        }
    }

    /// The set with no squares.
    fn none() -> Self {
        Self::of(0, String::new(), |_| Square::zeros((0, 0)))
    }

    fn plain(order: usize, squares: Option<usize>) -> Self {
        // A field's squares are built one at a time, so even a complete set of a large order takes little memory.
        if Field::new(order).is_some() {
            let fields = FieldSquares::new(order, Demands::default());
            return Self::of(order - 1, "the finite field".into(), move |it| fields.square(it));
        }
        let quick = squares.map(|enough| Recipe::new(order, enough));
        let quick = quick.filter(|recipe| Some(recipe.count(order)) >= squares);
        let recipe = quick.unwrap_or_else(|| Recipe::largest(order));
        let (count, method, design) =
            (recipe.count(order), recipe.describe(order), OnceLock::new());
        let width = 2 + squares.unwrap_or(if order == 1 { 2 } else { count });
        Self::of(count, method, move |index| {
            design.get_or_init(|| recipe.design(order, width)).square(index)
        })
    }
}

impl SetKind {
    /// So many squares of this kind, in words.
    fn name(self, count: usize) -> String {
        let diagonal = if self.diagonal { "diagonal " } else { "" };
        let noun = self
            .sudoku
            .map_or("Latin squares".into(), |shape| format!("sudokus with {shape} boxes"));
        match (self.self_orthogonal, count) {
            (true, _) => format!("self-orthogonal {diagonal}{noun}"),
            (false, 1) => format!("{diagonal}{noun}"),
            (false, _) => format!("{count} mutually orthogonal {diagonal}{noun}"),
        }
    }
}
