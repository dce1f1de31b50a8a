//! A grid as a heat map, whose size does not grow with the order.
//!
//! A grid with more rows than the map has pixels is sampled. Averages would hide its texture, since
//! a magic square is level by design; a stride that shares no factor with the order keeps it.

use bimagic_grid::{Cell, Entry, Grid, Line};
use itertools::Itertools;

use super::content::Picture;
use super::faults;
use crate::figure::area::{Area, Point};
use crate::figure::axis::{Axis, round_integers};
use crate::figure::colour::{DARKEST, GREY, PAPER, VERMILION};
use crate::figure::plot::{Plot, PlotStyle};
use crate::figure::sheet::{Figure, Mark};
use crate::figure::text::{Text, numeral};

const MAX_SIDE: usize = 1200;

/// The figure, and the size of its maps together.
pub(super) fn draw(picture: &Picture<'_>) -> (Figure, Point) {
    let order = picture.grid.order();
    let is_coprime = |&stride: &usize| (2..=stride).all(|d| stride % d + order % d > 0);
    let stride = (order.div_ceil(MAX_SIDE)..).find(is_coprime).unwrap_or(1);
    let (mut figure, side) = map(picture, &picture.grid, stride);
    let mut width = side;
    if let Some(mate) = picture.mate {
        let (second, _) = map(picture, mate, stride);
        let shift = figure.bounds().right + 80 - second.bounds().left;
        figure.place((shift, 0), second);
        figure.text((side / 2, -50), Text::new("A").bold());
        figure.text((shift + side / 2, -50), Text::new("B").bold());
        width += shift;
    }
    let due = picture.sums.iter().map(|sums| {
        let lines = numeral(sums.of_lines.len());
        let agree = numeral(sums.of_lines.len() - sums.failing.len());
        format!("{} = {} on {agree} of the {lines} lines.", sums.name, sums.due)
    });
    let sampled = (stride > 1).then(|| format!("One row and one column in {stride} are shown."));
    for note in due.chain(sampled) {
        figure.note(Text::new(&note).size(32).colour(GREY), width / 2, width);
    }
    (figure, (width, side))
}

/// One map with its axes and its scale, and the length of its side.
fn map(picture: &Picture<'_>, grid: &Grid, stride: usize) -> (Figure, i32) {
    let (mut figure, order) = (Figure::default(), grid.order());
    let samples = order.div_ceil(stride);
    let zoom = MAX_SIDE / samples;
    let side = samples * zoom;
    let (mut least, mut most) = (Entry::MAX, Entry::MIN);
    for &entry in grid.entries() {
        (least, most) = (least.min(entry), most.max(entry));
    }
    let fraction = |entry: Entry| entry.abs_diff(least) as f64 / most.abs_diff(least).max(1) as f64;
    let shade = |cell: Cell| match picture.is_filled(cell) {
        true => (f64::from(DARKEST) * fraction(grid[cell])).round() as u8,
        false => DARKEST + 1,
    };
    let mut shades = Vec::with_capacity(side * side);
    for y in 0..side {
        for x in 0..side {
            shades.push(shade(Cell::new(y / zoom * stride, x / zoom * stride)));
        }
    }
    let side = side as i32;
    figure.marks.push(((0, 0), Mark::Raster { side, shades }));
    figure.rule_boxes(picture.boxes, order, side, if order > 100 { 2 } else { 6 });

    let edge = |index: usize| (index * side as usize / order) as i32;
    for cell in &picture.highlighted {
        let area = Area::new((edge(cell.column), edge(cell.row)), (edge(1), edge(1))).grown(6);
        figure.frame(area, 10, PAPER);
        figure.frame(area, 4, VERMILION);
    }
    let numbers = [1].into_iter().chain(round_integers(1, order as i128, 9)).dedup();
    let ticks = numbers.map(|number| (number as f64 - 0.5, numeral(number))).collect_vec();
    let axis = |label| Axis::new(label, 0.0..order as f64, ticks.clone());
    let (x, y) = (axis("column"), axis("row").reversed());
    figure.place((0, 0), Plot { x, y, size: (side, side), style: PlotStyle::Cells }.axes());
    // Lines closer than the width of a cross share one.
    let group = |line: Line| match line {
        Line::Row(row) => Line::Row(edge(row) as usize / 16),
        Line::Column(column) => Line::Column(edge(column) as usize / 16),
        diagonal => diagonal,
    };
    for &line in picture.failing.iter().dedup_by(|&&a, &&b| group(a) == group(b)) {
        figure.cross(line, order, side, side + 22);
    }
    let ticks = [least, least.midpoint(most), most].into_iter().dedup();
    let ticks: Vec<_> = ticks.map(|tick| (fraction(tick), faults::shown(&tick.into()))).collect();
    figure.colour_bar(side, Axis::new("entry", 0.0..1.0, ticks));
    (figure, side)
}
