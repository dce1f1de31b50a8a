//! What the searches of the engine share.

use bimagic_grid::{Cell, Entry, Grid};
use bimagic_search::problems::Extra;
use bimagic_search::{Filter, MAX_ENGINE_ORDER, Selection};
use bimagic_verify::{Analysis, Property};
use itertools::Itertools;

use crate::planner::offer::Declined;
use crate::planner::theorems::is_decided_by_numbers;
use crate::problem::Problem;
use crate::tally::Conditions;

/// About how long it takes to list one candidate line and set it up, and to deliver one result.
pub const LINE_SECONDS: f64 = 3e-7;
pub const RESULT_SECONDS: f64 = 2e-6;

/// Declines an order whose cells do not fit the engine's bytes.
pub fn check_reach(order: usize) -> Result<(), Declined> {
    if order > MAX_ENGINE_ORDER {
        return Err(Declined::OutOfReach(format!("a search goes up to order {MAX_ENGINE_ORDER}")));
    }
    Ok(())
}

pub fn extra(problem: &Problem) -> Extra {
    Extra { boxes: problem.boxes, diagonal: problem.diagonal }
}

/// For each cell, the place of its given entry among the numbers.
pub fn given_ranks(problem: &Problem) -> Vec<Option<u8>> {
    for_each_cell(problem.order, |cell| {
        Some(problem.rank(problem.given.as_ref()?.get(cell)?)? as u8)
    })
}

pub fn for_each_cell(order: usize, given: impl Fn(Cell) -> Option<u8>) -> Vec<Option<u8>> {
    let cells = (0..order).cartesian_product(0..order);
    cells.map(|(row, column)| given(Cell::new(row, column))).collect()
}

/// The required properties that are tested on each square, as they are not `built_in` to the search.
fn filtered(problem: &Problem, built_in: &[Property]) -> Vec<Property> {
    problem.require.iter().copied().filter(|it| !built_in.contains(it)).collect()
}

/// Whether few of the search's squares would pass those tests.
pub fn has_rare_filter(problem: &Problem, built_in: &[Property]) -> bool {
    let given: crate::properties::Properties =
        problem.implied.iter().chain(built_in).copied().collect();
    let is_common =
        |it| matches!(it, Property::Not(_)) || is_decided_by_numbers(it) || given.has(it);
    !problem.require.iter().all(|&it| is_common(it))
}

/// The equivalence, those tests, and the conditions.
pub fn selection(problem: &Problem, values: &[Entry], built_in: &[Property]) -> Selection {
    let test = test(problem, filtered(problem, built_in), problem.tests.clone());
    Selection {
        up_to: problem.up_to,
        filters: Vec::from_iter(test.map(|it| filter(problem, values, it))),
    }
}

/// The test of a square for these properties and conditions, if there are any.
pub fn test(
    problem: &Problem,
    properties: Vec<Property>,
    conditions: Conditions,
) -> Option<impl Fn(&Grid) -> bool + Send + Sync + use<>> {
    let (boxes, undecided) = (problem.boxes, problem.undecided.clone());
    (!properties.is_empty() || !conditions.as_slice().is_empty()).then_some(move |grid: &Grid| {
        let analysis = Analysis::new(grid).with_boxes(boxes);
        properties.iter().all(|&it| analysis.holds(it))
            && conditions.are_met_by(grid).map_err(|why| undecided.set(why)) == Ok(true)
    })
}

/// A test of a square, for a record whose bytes stand for `values`.
pub fn filter(
    problem: &Problem,
    values: &[Entry],
    test: impl Fn(&Grid) -> bool + Send + Sync + 'static,
) -> Filter {
    let (order, values) = (problem.order, values.to_vec());
    Box::new(move |record| {
        let entries = record.iter().map(|&byte| values[usize::from(byte)]).collect();
        Grid::new(order, entries).is_ok_and(|grid| test(&grid))
    })
}

/// The number of ways to choose `k` things from `n`.
pub fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|taken| (n - taken) as f64 / (taken + 1) as f64).product()
}
