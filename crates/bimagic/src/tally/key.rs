//! What a search asks of each result, read from its key. So it serves a stored run of any release.

use std::sync::Arc;

use bimagic_runs::Key;
use bimagic_verify::{Family, Property};
use itertools::Itertools;

use super::condition::Conditions;
use super::members::{Members, StandsFor};
use super::sought::Sought;
use crate::classify::{Equivalence, Original};
use crate::quadrant::PROMISES;
use crate::{Entry, Latin, Partial};

/// A range in a key is read no further than this, whatever a damaged record says.
const MOST_IN_A_POOL: usize = 1 << 24;

impl Members {
    /// Those of the results of the search with this key.
    pub fn of(key: &Key) -> Self {
        let stands_for = match key.get("kind") {
            Some("nets") => StandsFor::Class(Equivalence::Net),
            Some("mates" | "mates-of-each") => StandsFor::Labellings,
            _ => StandsFor::Class(
                key.get("up-to").and_then(|it| it.parse().ok()).unwrap_or_default(),
            ),
        };
        Self { stands_for, sought: Sought::of(key) }
    }
}

impl Sought {
    fn of(key: &Key) -> Self {
        let order: usize = key.get("order").and_then(|it| it.parse().ok()).unwrap_or(0);
        let boxes = key.get("boxes").and_then(|it| it.parse().ok());
        let grid = |name| key.get(name).and_then(|text| partial(text, order));
        let mut it = Self { order, boxes, given: grid("given"), ..Self::default() };

        let has_zero = it.given.iter().flat_map(Partial::given).any(|(_, entry)| entry == 0);
        let usual = |count| Some((Entry::from(!has_zero)..).take(count).collect());
        let degree = key.get("degree").and_then(|it| it.parse().ok());
        let regions = |diagonal, sudoku| {
            key.get("diagonal").map(|_| diagonal).into_iter().chain(boxes.map(|_| sudoku))
        };
        match key.get("kind").unwrap_or_default() {
            "nets" => {
                it.properties.push(Property::LatinPair);
                for family in [Family::Rows, Family::Columns] {
                    it.properties.extend(degree.map(|degree| Property::Degree(family, degree)));
                }
                it.numbers = usual(order * order);
            }
            "pairs" => {
                it.properties.push(Property::LatinPair);
                it.properties.extend(regions(Property::DiagonalPair, Property::SudokuPair));
                it.numbers = usual(order * order);
                let given = ["given-a", "given-b"].map(grid);
                if key.get("rearrange").is_some() {
                    let squares = given.map(|it| Latin::new(&it?.to_grid()?).ok());
                    it.original = Original::new(&squares, boxes).ok().map(Arc::new);
                } else {
                    let given = [order as Entry, 1].into_iter().zip(given);
                    it.digits.extend(given.filter_map(|(unit, it)| Some((unit, it?.to_digits()))));
                }
            }
            "squares" => {
                it.properties.push(Property::Distinct);
                it.numbers = usual(order * order);
            }
            "quadrants" => {
                it.properties.extend(PROMISES);
                it.group = key.get("group").map(String::from);
                it.starts_with_1 = key.get("all").is_none();
                for (name, unit) in [("given-a", 1), ("given-b", 8)] {
                    it.digits.extend(grid(name).map(|digits| (unit, digits)));
                }
            }
            kind @ ("latin" | "mates" | "mates-of-each") => {
                it.properties.push(Property::Latin);
                it.properties.extend(regions(Property::DiagonalLatin, Property::Sudoku));
                let squares = key.get("square").into_iter().flat_map(|all| all.split(" and "));
                it.orthogonal_to = squares.filter_map(|text| latin(text, order)).collect();
                it.numbers = match kind {
                    "latin" => usual(order),
                    _ => it.orthogonal_to.first().map(|square| square.symbols().to_vec()),
                };
            }
            _ => {}
        }
        if key.get("kind") != Some("nets") {
            it.properties.extend(degree.map(Property::of_degree));
        }
        let required = key.get("require").into_iter().flat_map(|all| all.split(' '));
        it.properties.extend(required.filter_map(|name| name.parse::<Property>().ok()));
        let up_to = key.get("up-to").and_then(|it| it.parse().ok()).unwrap_or_default();
        let conditions = key.get("conditions").and_then(|all| all.parse::<Conditions>().ok());
        if let Some(conditions) = conditions {
            it.tests.push(Arc::new(conditions.up_to(up_to).with_boxes(boxes)));
        }
        if let Some(text) = key.get("numbers") {
            it.numbers = numbers(text, order * order);
        }
        match key.get("pool") {
            None => {}
            Some("the primes") => {
                it.numbers = None;
                it.properties.push(Property::Prime);
            }
            Some("the positive integers") => (it.numbers, it.least) = (None, Some(1)),
            Some(text) => it.numbers = numbers(text, MOST_IN_A_POOL),
        }
        it.sum = key.get("sum").and_then(|sum| sum.parse().ok());
        it
    }
}

/// A grid as a key holds it: row by row, with a dot for an empty cell.
fn partial(text: &str, order: usize) -> Option<Partial> {
    Partial::new(order, text.split(' ').map(|word| word.parse().ok()).collect()).ok()
}

fn latin(text: &str, order: usize) -> Option<Latin> {
    Latin::new(&partial(text, order)?.to_grid()?).ok()
}

/// A range with both ends, or a list; but no more than `most` of them.
fn numbers(text: &str, most: usize) -> Option<Vec<Entry>> {
    if let Some((first, last)) = text.split_once("..") {
        return Some((first.parse().ok()?..=last.parse().ok()?).take(most).collect());
    }
    let list: Vec<Entry> = text.split(' ').map(str::parse).try_collect().ok()?;
    Some(list.into_iter().sorted_unstable().collect())
}
