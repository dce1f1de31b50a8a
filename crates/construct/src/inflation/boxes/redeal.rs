//! Both diagonals in one step, whose lists are the deals of each band.
//!
//! Another deal of a band moves numbers only within the columns of its blocks, so it keeps the boxes and the sums of
//! all lines. The numbers of a block are close together, which makes the changes in the diagonals' sums small, and
//! the right sums less rare among them. But the lines must first be put in an order that brings the sums near.

use std::array::from_fn;

use bimagic_balance::{Effort, Step, Vector, sum};
use bimagic_grid::Random;
use itertools::{Itertools, iproduct};

use crate::diagonals::weight;
use crate::field_squares::Sides;
use crate::inflation::blueprint::Blueprint;
use crate::inflation::deal::Deals;
use crate::square::Square;

/// The bands offer about this many options in all.
const OPTIONS_IN_ALL: usize = 8192;

/// The orders of the lines that are tried for one set of deals.
const LAYOUTS: usize = 64;

/// The exchanges that are tried for each line, to bring the sums near.
const EXCHANGES_PER_LINE: usize = 256;

/// The points of the rows and of the columns, in the order in which they stand.
type Layout = [Vec<usize>; 2];

/// Tries to find a square with bimagic diagonals and these boxes.
pub fn arrange(
    blueprint: &Blueprint,
    boxes: Sides,
    deals: &Deals,
    effort: &mut Effort,
) -> Option<Square> {
    let (shape, square) = (blueprint.design.shape, deals.square());
    let (m, order) = (shape.m, shape.order());
    let count = OPTIONS_IN_ALL / (shape.q * blueprint.orders.len());
    let bands = effort.each(shape.q, &|band, it| deals.variants(band, count, it));
    let [first, second] = sum(square.row(0).iter().map(|&it| weight(it)));
    let mut layout = blueprint.block_boxes.map(|side| shape.layout(side));
    for _ in 0..LAYOUTS {
        bring_near(&square, m, boxes, &mut layout, &mut effort.random);
        let [rows, columns] = &layout;
        let mut crossed = vec![[0; 2]; order];
        (0..order).for_each(|k| crossed[rows[k]] = [columns[k], columns[order - 1 - k]]);

        let (mut step, mut lists) = (Step::new([first, second, first, second]), Vec::new());
        for (variants, crossed) in bands.iter().zip(crossed.chunks(m)) {
            let sums = |(variant, order): &(&Square, &Vec<usize>)| -> Vector<4> {
                sum(order.iter().zip(crossed).map(|(&row, columns)| {
                    let [main, anti] = columns.map(|column| weight(variant[(row, column)]));
                    [main[0], main[1], anti[0], anti[1]]
                }))
            };
            let options = iproduct!(variants, &blueprint.orders).unique_by(sums).collect_vec();
            step.push(options.iter().map(sums));
            lists.push(options);
        }
        if effort.is_over() {
            break;
        }
        if !step.is_ruled_out()
            && let Some(choice) = step.solve(effort)
        {
            return Some(Square::from_shape_fn(square.dim(), |(i, j)| {
                let (variant, order) = lists[rows[i] / m][choice[rows[i] / m]];
                variant[(order[rows[i] % m], columns[j])]
            }));
        }
    }
    None
}

/// Shuffles the lines within their boxes, and then exchanges them so that the diagonals have nearly the right sums,
/// on average over the deals.
fn bring_near(square: &Square, m: usize, boxes: Sides, layout: &mut Layout, random: &mut Random) {
    let order = square.nrows();
    for (lines, side) in layout.iter_mut().zip(boxes) {
        lines.chunks_mut(side).for_each(|lines| random.shuffle(lines));
    }
    // With the numbers scaled to lie between -1 and 1, both sums should be 0, and a deal changes them about equally.
    let middle = (order * order - 1) as f64 / 2.0;
    let mean_square = (middle + 1.0) / middle / 3.0;
    let mean_error = |row: usize, column: usize| {
        let scaled = (0..m).map(|k| square[(row / m * m + k, column)] as f64 / middle - 1.0);
        scaled.fold([0.0; 2], |sum, x| [sum[0] + x, sum[1] + x * x - mean_square])
    };
    // What the cells in some rows, or in some columns, add to the errors of the two diagonals.
    let errors = |layout: &Layout, side: usize, places: &[usize]| {
        let mut errors = [0.0; 4];
        for (&place, diagonal) in iproduct!(places, 0..2) {
            let mut at = [[place, order - 1 - place][diagonal]; 2];
            at[side] = place;
            let [first, second] = mean_error(layout[0][at[0]], layout[1][at[1]]);
            errors[2 * diagonal] += first;
            errors[2 * diagonal + 1] += second;
        }
        errors
    };
    let size = |errors: [f64; 4]| errors.iter().map(|it| it * it).sum::<f64>();
    let mut total = errors(layout, 0, &(0..order).collect_vec());
    for _ in 0..EXCHANGES_PER_LINE * order {
        let (side, here) = (random.below(2), random.below(order));
        let there = here - here % boxes[side] + random.below(boxes[side]);
        let before = errors(layout, side, &[here, there]);
        layout[side].swap(here, there);
        let after = errors(layout, side, &[here, there]);
        let new = from_fn(|k| total[k] + after[k] - before[k]);
        if size(new) < size(total) {
            total = new;
        } else {
            layout[side].swap(here, there);
        }
    }
}
