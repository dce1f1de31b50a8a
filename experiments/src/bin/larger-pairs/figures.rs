//! The map of the orders, and pictures of a few pairs.

use anyhow::{Context, Result};
use bimagic::report::{Axes, CategoryMap, Figure, Picture};
use bimagic_experiments::pairs::{Kind, Verdict};

use crate::MOST_ORDER;
use crate::cases::Case;

/// The order gives the colours, which mean the same in `multimagic-orders`.
const LEGEND: [(&str, &str); 4] = [
    ("✓", "found and verified"),
    ("✗", "impossible"),
    ("?", "not found here"),
    ("", "a prime order, which has no sudoku"),
];

/// A row for each kind of pair, and a column for each order.
pub fn existence(cases: &[Case]) -> Figure {
    let category = |row: usize, column: usize| {
        let case = cases.iter().find(|it| (it.order, it.kind) == (column + 2, Kind::ALL[row]));
        match case.map(|case| &case.verdict) {
            Some(Verdict::Found(_)) => 0,
            Some(Verdict::Impossible(_)) => 1,
            Some(Verdict::NotFound(_)) => 2,
            _ => 3,
        }
    };
    let axes = Axes::new("The bimagic pairs at each order", "Order", "");
    let kinds = ["Latin", "Diagonal", "Sudoku", "Diagonal sudoku"];
    CategoryMap::new(axes, &LEGEND, kinds, 2..=MOST_ORDER, category).figure()
}

/// The two Latin squares beside their bimagic square.
pub fn pair(cases: &[Case], order: usize, kind: Kind) -> Result<Figure> {
    let case = cases.iter().find(|case| (case.order, case.kind) == (order, kind));
    let square = case.and_then(|case| case.verdict.square()).context("no square to draw")?;
    let boxes = kind.boxes(order);
    let noun = if boxes.is_some() { "sudokus" } else { "Latin squares" };
    let title = format!("Two {noun} of order {order} and their bimagic square");
    Picture::square(square)
        .title(&title)
        .boxes(boxes)
        .sums(2)
        .with_digits()
        .context("it is not normal")
}
