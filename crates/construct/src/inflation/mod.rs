//! Bimagic pairs at orders that need not be prime powers, by balancing an inflated pair.
//!
//! Count the digits a and b from their middle. A row or a column of an orthogonal pair is then bimagic
//! exactly when its products a·b sum to 0. That is 2n equations, far too many to meet by luck. *Inflation*
//! builds the pair from small pieces that can be changed one at a time, so that the equations come apart.
//!
//! Each cell of a *master* pair of order q is replaced by a *block*, which is a pair of order m. Here q and
//! m are both 3. The master's cell (x, y) becomes a block that pairs each a of group x with each b of group y:
//!
//! ```text
//!                              stack 0      stack 1      stack 2
//!    master                  ┌───────────┬───────────┬───────────┐
//!                            │ 00 11 22  │ 33 44 55  │ 66 77 88  │
//!   00 11 22         band 0  │ 12 20 01  │ 45 53 34  │ 78 86 67  │     group 0 is {0, 1, 2}
//!   12 20 01    →            │ 21 02 10  │ 54 35 43  │ 87 68 76  │     group 1 is {3, 4, 5}
//!   21 02 10                 ├───────────┼───────────┼───────────┤     group 2 is {6, 7, 8}
//!                            │ 36 47 58  │ 60 71 82  │ 03 14 25  │
//!                    band 1  │    ...    │    ...    │    ...    │
//! ```
//!
//! Three things can be changed without spoiling orthogonality, and each serves one stage of an *attempt*.
//!
//! | Choice | Called | Makes right |
//! |---|---|---|
//! | Which digit each of the n symbols stands for | The *labels* | The total of each block, and so of each band and stack |
//! | Which pair of order m fills a block | Its *filling* | The totals where blocks have a border; it also gives the next stage new chances |
//! | The order of the rows of each block in a band, or of its columns in a stack | A *deal* | Each single row or column |
//!
//! Permuting the rows of a block changes no column's sum, and no row outside its band. So the q bands and
//! the q stacks are 2q separate problems, each with m - 1 equations. Last of all, whole rows and whole
//! columns are permuted until the diagonals are bimagic too.
//!
//! | Module | Job |
//! |---|---|
//! | `design` | The pieces, with a border where n is not mq |
//! | `blueprint` | Chooses the design |
//! | `labels` | Gives every plain block the right total |
//! | `tuning` | Suits the labels to the bordered blocks, where there are any |
//! | `totals` | Then gives each band, stack and extra line the right total |
//! | `transversals` | Fills the blocks on the diagonals, if those are to be Latin |
//! | `deal` | Gives each row and column its sum, within its band or stack |
//! | `boxes` | Finds bimagic diagonals that keep the boxes of a sudoku |

mod blocks;
mod blueprint;
mod boxes;
mod deal;
mod design;
mod labels;
mod totals;
mod transversals;
mod tuning;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bimagic_balance::Effort;
use bimagic_grid::{Grid, Random};

use crate::square::{Square, rearranged, to_grid};
use crate::{Digits, Error, diagonals};
use blocks::Blocks;
use blueprint::{Blueprint, LEAST_REDEALT};
use deal::Deals;
use design::Shape;

/// The orders that the method takes.
const ORDERS: RangeInclusive<usize> = 12..=2048;

/// The most work on one square, which is some ten minutes.
const BUDGET: f64 = 6e11;

/// Up to this order an attempt is short and often fails, so each thread makes its own.
const LARGEST_RACED: usize = 48;

/// The most ways tried to balance the totals and pin the diagonals under one choice of labels, times the number of
/// blocks. Small masters need many, and have paid most for their labels.
const BALANCINGS: usize = 2000;

/// The same for a master of any order.
const LEAST_BALANCINGS: usize = 8;

/// The work that every attempt is charged, so that even those which fail at once use up the budget.
const ATTEMPT_WORK: f64 = 1e5;

/// A random search for bimagic pairs of one order and kind.
pub struct Inflation {
    blueprint: Blueprint,
}

impl Inflation {
    /// Chooses the sizes of the blocks, or says why none will do.
    pub fn new(order: usize, digits: Digits) -> Result<Self, Error> {
        if order % 4 == 2 {
            return Err(Error::Unknown(
                "inflation gives bimagic pairs, which no order 4k+2 has".into(),
            ));
        }
        if !ORDERS.contains(&order) {
            let (least, most) = ORDERS.into_inner();
            return Err(Error::Unknown(format!(
                "inflation takes orders {least} to {most}, not {order}"
            )));
        }
        Ok(Self { blueprint: Blueprint::new(order, digits).ok_or_else(|| refusal(order, digits))? })
    }

    /// The sizes of the pieces, in words.
    pub fn describe(&self) -> String {
        self.blueprint.design.describe()
    }

    /// A square, unless a fixed amount of work finds none, or `stop` becomes true.
    pub fn square(&self, seed: u64, index: u64, stop: &AtomicBool) -> Result<Grid, Error> {
        let effort = &mut Effort::new(Random::new(seed, index), stop).with_budget(BUDGET);
        match inflate(&self.blueprint, effort) {
            Some(it) => to_grid(&it),
            None if stop.load(Relaxed) => Err(Error::Stopped),
            None => Err(Error::Unknown(format!(
                "gave up on inflating {}. That proves nothing, and another seed may succeed",
                self.describe()
            ))),
        }
    }
}

/// Why there is no design, and which boxes there are designs for.
fn refusal(order: usize, digits: Digits) -> Error {
    let has_design = |digits| Blueprint::new(order, digits).is_some();
    let shapes = bimagic_grid::BoxShape::all(order).filter(|_| digits.sudoku.is_some());
    let shapes = shapes.filter(|&it| has_design(Digits { sudoku: Some(it), ..digits }));
    let shapes: Vec<_> = shapes.map(|it| it.to_string()).collect();
    let why = match (digits.diagonal, digits.sudoku) {
        (true, Some(_)) if !shapes.is_empty() => {
            format!("inflation gives Latin diagonals only with the boxes {}", shapes.join(", "))
        }
        _ if !shapes.is_empty() => format!("inflation gives only the boxes {}", shapes.join(", ")),
        (true, Some(_)) => "inflation does not give Latin diagonals and boxes at once".into(),
        (true, None) => "inflation gives no Latin diagonals".into(),
        (false, Some(_)) => "inflation gives no boxes".into(),
        (false, None) => "no orthogonal pair can be inflated".into(),
    };
    Error::Unknown(format!("at order {order}, {why}"))
}

/// The square, on the numbers from 0, unless the effort ends first.
fn inflate(blueprint: &Blueprint, effort: &mut Effort) -> Option<Square> {
    let attempt = |effort: &mut Effort| attempt(blueprint, effort);
    let is_small = blueprint.design.shape.order() <= LARGEST_RACED;
    if is_small { effort.first(&attempt) } else { effort.retry(attempt) }
}

/// Tries one choice of labels.
fn attempt(blueprint: &Blueprint, effort: &mut Effort) -> Option<Square> {
    let (design, Shape { q, u, .. }) = (&blueprint.design, blueprint.design.shape);
    effort.spend(ATTEMPT_WORK);
    let mut labels = labels::runs_and_groups(design, &mut effort.random)?;
    if u > 0 {
        labels = tuning::tune(blueprint, labels, effort)?;
    }
    let balancings = if u > 0 { LEAST_BALANCINGS.max(BALANCINGS / (q * q)) } else { 1 };
    (0..balancings).find_map(|_| {
        if effort.is_over() {
            return None;
        }
        let mut blocks = Blocks::new(design, &labels, &mut effort.random)?;
        if u > 0 {
            totals::balance(&mut blocks, effort)?;
        }
        if blueprint.has_latin_diagonals {
            transversals::pin(blueprint, &mut blocks, effort)?;
        }
        arranged(blueprint, &Deals::find(blueprint, &blocks, effort)?, effort)
    })
}

/// Tries to put the lines in an order that gives bimagic diagonals, and keeps any boxes.
fn arranged(blueprint: &Blueprint, deals: &Deals, effort: &mut Effort) -> Option<Square> {
    let shape = blueprint.design.shape;
    if blueprint.has_latin_diagonals {
        let [rows, columns] = blueprint.block_boxes.map(|it| shape.layout(it));
        return Some(rearranged(&deals.square(), &rows, &columns));
    }
    match blueprint.boxes {
        None => diagonals::arrange(&deals.square(), effort),
        Some(boxes) if shape.q >= LEAST_REDEALT => {
            boxes::redeal::arrange(blueprint, boxes, deals, effort)
        }
        Some([height, _]) => {
            let square = boxes::pairing::arrange(shape, &deals.square(), effort)?;
            Some(if height == shape.m { square } else { square.reversed_axes() })
        }
    }
}
