//! A grid with its entries written out.
//!
//! The sums of the rows stand at the right. Those of the columns lie below, between the sums of the
//! two diagonals, which are where the diagonals lead. A cross stands at the start of a failing line.

use bimagic_grid::{Cell, Entry, Line};
use bimagic_verify::Sum;

use super::content::Picture;
use super::faults;
use crate::figure::area::{Area, Point};
use crate::figure::colour::{BLUE, GREY, INK, PALE_VERMILION, PALE_YELLOW, RULE, VERMILION};
use crate::figure::sheet::Figure;
use crate::figure::text::{Align, Text, widest};

/// A longer entry is broken into lines, so that cells stay square.
const DIGITS_A_LINE: usize = 10;

const SUM_TEXT: i32 = 30;

/// The least gap between the sums of two columns.
const SUM_GAP: i32 = 24;

/// Cells are widened up to this side, if the sums of the columns then fit under them. Longer sums stand upright.
const WIDEST_FOR_SUMS: i32 = 140;

/// The lines of text in each cell of the grid and of any mate, and the size of the largest.
fn entries(picture: &Picture<'_>) -> (Vec<Vec<Vec<Text>>>, Point) {
    let is_small = |entry: &Entry| (0..100).contains(entry);
    let is_roomy = picture.mate.is_none() && picture.grid.entries().iter().all(is_small);
    let size = if is_roomy { 50 } else { 40 };
    let (mut entries, mut width, mut most_lines) = (Vec::new(), 0, 1);
    for grid in [Some(&*picture.grid), picture.mate] {
        let Some(grid) = grid else { continue };
        let cells: Vec<_> = grid.entries().iter().map(|&entry| lines(entry, size)).collect();
        for lines in &cells {
            (width, most_lines) = (width.max(widest(lines)), most_lines.max(lines.len()));
        }
        entries.push(cells);
    }
    (entries, (width, 46 * most_lines as i32))
}

/// The side that a picture's cells need. A heat map needs none.
pub(super) fn cell_side(picture: &Picture<'_>) -> i32 {
    if picture.is_heat_map {
        return 0;
    }
    let (_, (width, height)) = entries(picture);
    if picture.mate.is_some() {
        return (width * 3 / 2 + 36).max(2 * height + 8);
    }
    let mut side = (width.max(height) + 22).max(100);
    for sums in &picture.sums {
        for (_, sum) in &sums.of_lines {
            let needed = Text::new(&faults::shown(sum)).size(SUM_TEXT).width() + SUM_GAP;
            if needed <= WIDEST_FOR_SUMS {
                side = side.max(needed);
            }
        }
    }
    side
}

/// The figure with cells of this side, and the size of its grid.
pub(super) fn draw(picture: &Picture<'_>, side: i32) -> (Figure, Point) {
    let mut figure = Figure::default();
    let (order, is_pair) = (picture.grid.order() as i32, picture.mate.is_some());
    let (entries, (width, height)) = entries(picture);
    let cell = |row: i32, column: i32| Area::new((column * side, row * side), (side, side));

    for &line in &picture.failing {
        for place in line.cells(order as usize) {
            figure.fill(cell(place.row as i32, place.column as i32), PALE_VERMILION);
        }
        figure.cross(line, order as usize, order * side, -30);
    }
    for (set, tint) in &picture.outlined {
        set.iter().for_each(|it| figure.fill(cell(it.row as i32, it.column as i32), *tint));
    }
    for place in &picture.highlighted {
        let area = cell(place.row as i32, place.column as i32);
        figure.fill(area, PALE_YELLOW);
        figure.frame(area.grown(-7), 3, INK);
    }
    for at in (1..order).map(|index| index * side) {
        figure.line((0, at), (order * side, at), 2, RULE);
        figure.line((at, 0), (at, order * side), 2, RULE);
    }
    figure.rule_boxes(picture.boxes, order as usize, order * side, 6);
    for (set, _) in &picture.outlined {
        figure.outline(set, side);
    }

    for (layer, entries) in entries.into_iter().enumerate() {
        let is_filled = |index: i32| {
            picture.is_filled(Cell::new((index / order) as usize, (index % order) as usize))
        };
        for (index, lines) in (0..).zip(entries).filter(|(index, _)| is_filled(*index)) {
            let (x, y) = cell(index / order, index % order).centre();
            let toward = if is_pair { 2 * layer as i32 - 1 } else { 0 };
            let x = x + toward * ((side - width) / 2 - 16);
            let y = y + toward * (height / 2 - 3) - 23 * (lines.len() as i32 - 1);
            for (down, line) in (0..).zip(lines) {
                let line = if is_pair { of_pair(line, layer) } else { line };
                figure.text((x, y + 46 * down), line);
            }
        }
    }
    write_sums(&mut figure, picture, side);
    if is_pair {
        let (x, y) = (order * side / 2, figure.bounds().bottom + 55);
        figure.text((x - 25, y), of_pair(Text::new("A, upper left").align(Align::End), 0));
        figure.text((x + 25, y), of_pair(Text::new("B, lower right").align(Align::Start), 1));
    }
    (figure, (order * side, order * side))
}

fn lines(entry: Entry, size: i32) -> Vec<Text> {
    let characters: Vec<_> = entry.to_string().replace('-', "−").chars().collect();
    let length = characters.len().div_ceil(characters.len().div_ceil(DIGITS_A_LINE));
    characters.chunks(length).map(|line| Text::new(&String::from_iter(line)).size(size)).collect()
}

fn of_pair(text: Text, layer: usize) -> Text {
    if layer == 0 { text.bold().colour(BLUE) } else { text.colour(VERMILION) }
}

fn write_sums(figure: &mut Figure, picture: &Picture<'_>, side: i32) {
    let end = picture.grid.order() as i32 * side;
    // A diagonal's sum is as near the corner in a grid of large cells as in any other.
    let corner = side.min(WIDEST_FOR_SUMS) / 2;
    let (mut right, mut bottom) = (end + 16, end + 6);
    for sums in &picture.sums {
        let text = |(line, sum): &(Line, Sum)| {
            let text = Text::new(&faults::shown(sum)).size(SUM_TEXT);
            if sums.failing.contains(line) { text.bold().colour(VERMILION) } else { text }
        };
        let texts: Vec<_> = sums.of_lines.iter().map(text).collect();
        let width = widest(&texts);
        // A failing sum is bold, and may take some of the gap.
        let is_level = width <= 2 * corner - SUM_GAP / 2;
        right += width.max(40) + 26;
        let top = bottom + 16;
        bottom = top + if is_level { 28 } else { width };
        for (&(line, _), text) in sums.of_lines.iter().zip(texts) {
            let middle = |index: usize| index as i32 * side + side / 2;
            let x = match line {
                Line::Row(row) => {
                    figure.text((right, middle(row)), text.align(Align::End));
                    continue;
                }
                Line::Column(column) => middle(column),
                Line::Diagonal => end + corner,
                Line::Antidiagonal => -corner,
            };
            figure.text((x, (top + bottom) / 2), if is_level { text } else { text.upright() });
        }
        let name = Text::new(&sums.name).size(32).colour(GREY).align(Align::End);
        figure.text((right, -16), name.clone());
        figure.text((-2 * corner - 10, (top + bottom) / 2), name);
    }
    if picture.sums.iter().any(|sums| sums.of_lines.iter().any(|it| it.0 == Line::Diagonal)) {
        figure.text((end + 24, end + 4), Text::new("↘").size(34).colour(GREY));
        figure.text((-24, end + 4), Text::new("↙").size(34).colour(GREY));
    }
}
