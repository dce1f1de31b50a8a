//! Mutually orthogonal sudokus, as products.
//!
//! A product of sudokus is a sudoku whose box is the product of their boxes. Any Latin square is a sudoku whose
//! box is one column, or one row. So a factor of each side of the box is left to the largest plain set of that
//! order, and the rest of the box to the fields.

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use super::Set;
use super::recipe::Recipe;
use crate::field_squares::{Demands, FieldSquares, Sides, product};

/// The largest such set with these boxes.
pub fn set([height, width]: Sides) -> Set {
    let recipe = Recipe::largest(height.max(width));
    let divisors = |side: usize| (1..=side).filter(move |&it| side.is_multiple_of(it));
    let ways = iproduct!(divisors(height), divisors(width)).map(|(down, across)| {
        let boxes = [height / down, width / across];
        let fields =
            FieldSquares::new(boxes[0] * boxes[1], Demands { boxes: Some(boxes), diagonal: false });
        (fields.count().min(recipe.count(down)).min(recipe.count(across)), fields, [down, across])
    });
    let Some((count, fields, [down, across])) = ways.min_by_key(|way| std::cmp::Reverse(way.0))
    else {
        return Set::none();
    };
    let plain = [down, across].into_iter().filter(|&order| order > 1).unique();
    let method = match plain
        .map(|order| format!("order {order} by {}", recipe.describe(order)))
        .join("\n")
    {
        lines if lines.is_empty() => fields.describe(),
        lines if down * across == height * width => {
            format!("a product of orders {down} and {across}\n{lines}")
        }
        lines => {
            format!("a product of plain sets and the sudokus of {}\n{lines}", fields.describe())
        }
    };
    let designs = OnceLock::new();
    Set::of(count, method, move |index| {
        let [columns, rows] =
            designs.get_or_init(|| [down, across].map(|order| recipe.design(order, count + 2)));
        let square = product(&fields.square(index), &columns.square(index), [down, 1]);
        product(&square, &rows.square(index), [1, across])
    })
}
