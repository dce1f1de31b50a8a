//! Canonical arrangements of a Latin square, or of a pair, by generating it from a few lines.
//!
//! Choose a top row and a left column. Name each symbol after the column that holds it in the top
//! row, and each row after its symbol in the left column: the square is now the multiplication
//! table of a loop on its columns. Number a few of them, then their products as they appear. What
//! they generate is a subsquare, which at least doubles with each further choice, so there are at
//! most log2(n) choices (Miller's argument). A second square is a second product on the same set.
//!
//! Few starts need be tried. Two parallel lines differ by a permutation, and its *weight*, the sum
//! of the squares of its cycle lengths, is invariant. The top two rows must have the rarest weight
//! (the greatest, if several are as rare), and the left column must lie in a longest cycle.
//!
//! Where diagonals must be kept, they give the starts instead: the top two rows are mirror images, and the
//! left column crosses the top row on a diagonal.
//!
//! Stored keys depend on these rules and on the order of the trace. To change one is to change
//! the version of the keys.

use bimagic_grid::Latin;
use itertools::Itertools;

use crate::backtrack::{Node, Trace};
use crate::limits::ORDER_LIMIT;
use crate::regions::{Regions, band, crossings, mirror};

/// A Latin square with its rows, columns and symbols on an equal footing.
pub struct Incidence {
    order: usize,
    thirds: Vec<u16>,
}

impl Incidence {
    pub fn new(latin: &Latin) -> Self {
        let order = latin.order();
        let mut thirds = vec![0; 9 * order * order];
        for (row, digits) in latin.digits().chunks_exact(order).enumerate() {
            for (column, &digit) in (order..).zip(digits) {
                let symbol = 2 * order + usize::from(digit);
                for (x, y, z) in
                    [(row, column, symbol), (column, symbol, row), (symbol, row, column)]
                {
                    thirds[3 * order * x + y] = z as u16;
                    thirds[3 * order * y + x] = z as u16;
                }
            }
        }
        Self { order, thirds }
    }

    /// The third line through the cell where two lines meet.
    pub fn third(&self, x: usize, y: usize) -> usize {
        self.thirds[3 * self.order * x + y].into()
    }

    /// The length of the cycle that `start` lies in, between the parallel lines `x` and `y`.
    fn cycle(&self, x: usize, y: usize, start: usize, mut visit: impl FnMut(usize)) -> usize {
        let (mut line, mut length) = (start, 0);
        while length == 0 || line != start {
            visit(line);
            (line, length) = (self.third(x, self.third(y, line)), length + 1);
        }
        length
    }

    fn weight(&self, x: usize, y: usize, seen: &mut [bool]) -> usize {
        let first = if x < self.order { self.order } else { 0 };
        seen.fill(false);
        let mut weight = 0;
        for index in 0..self.order {
            if !seen[index] {
                weight += self.cycle(x, y, first + index, |line| seen[line - first] = true).pow(2);
            }
        }
        weight
    }

    /// The pairs of parallel lines on the first `axes` axes that have the rarest weight.
    fn rarest_pairs(&self, axes: usize) -> Vec<(usize, usize)> {
        let (order, mut seen) = (self.order, vec![false; self.order]);
        let mut counts = vec![0; order * order + 1];
        let mut pairs = Vec::with_capacity(axes * order * order / 2);
        for first in (0..axes).map(|axis| axis * order) {
            for (x, y) in (first..first + order).tuple_combinations() {
                let weight = self.weight(x, y, &mut seen);
                counts[weight] += 1;
                pairs.push((weight, x, y));
            }
        }
        let present = (0..counts.len()).rev().filter(|&weight| counts[weight] > 0);
        let rarest = present.min_by_key(|&weight| counts[weight]);
        pairs.into_iter().filter(|pair| Some(pair.0) == rarest).map(|(_, x, y)| (x, y)).collect()
    }
}

/// One square or two, of order 2 or more, and the ways to start on them.
pub struct Squares<'a> {
    layers: &'a [Incidence],
    /// Whether rows, columns and symbols may exchange roles.
    conjugates: bool,
    regions: Regions,
    starts: Vec<(usize, usize)>,
}

impl<'a> Squares<'a> {
    /// The rows of the form may come from the first `axes` axes: from the rows, the columns or the symbols.
    pub fn new(layers: &'a [Incidence], axes: usize, regions: Regions) -> Self {
        let (order, conjugates) = (layers[0].order, axes == 3);
        let starts = match regions {
            Regions::Diagonals => {
                (0..2 * order).map(|x| (x, mirror(order, x))).filter(|(x, y)| x < y).collect()
            }
            Regions::Boxes(_) | Regions::None => layers[0].rarest_pairs(axes),
        };
        Self { layers, conjugates, regions, starts }
    }

    pub fn root(&self) -> Subsquare<'_> {
        Subsquare { squares: self, top: None, second: None, columns: Vec::new() }
    }
}

/// The part of the squares that the lines chosen so far generate.
pub struct Subsquare<'a> {
    squares: &'a Squares<'a>,
    top: Option<usize>,
    second: Option<usize>,
    columns: Vec<usize>,
}

impl Node for Subsquare<'_> {
    type Value = u16;

    fn choices(&self, trace: &mut Trace<u16>) -> Vec<usize> {
        let Squares { layers, conjugates, regions, starts } = self.squares;
        let order = layers[0].order;
        let (Some(top), Some(second)) = (self.top, self.second) else {
            trace.steps += starts.len();
            let mut lines = Vec::with_capacity(2 * starts.len());
            for (x, y) in starts.iter().flat_map(|&(x, y)| [(x, y), (y, x)]) {
                lines.extend(self.top.is_none_or(|top| top == x).then_some(y));
            }
            lines.sort_unstable();
            lines.dedup();
            return lines;
        };
        let Some(left) = self.columns.first() else {
            if *regions == Regions::Diagonals {
                return crossings(order, top, [0, 0]).into_iter().sorted_unstable().collect();
            }
            let (first, lines) =
                (top - top % order, 0..if *conjugates { 3 * order } else { 2 * order });
            let crossing = lines.filter(|line| !(first..first + order).contains(line));
            return crossing
                .max_set_by_key(|&line| layers[0].cycle(top, second, line, |_| trace.steps += 1));
        };
        let first = left - left % order;
        (first..first + order).filter(|line| !self.columns.contains(line)).collect()
    }

    fn child(&self, line: usize, trace: &mut Trace<u16>) -> Option<Self> {
        let (Some(top), Some(second)) = (self.top, self.second) else {
            let (top, second) = (self.top.or(Some(line)), self.top.and(Some(line)));
            return Some(Self { top, second, columns: Vec::new(), ..*self });
        };
        let (layers, square) = (self.squares.layers, &self.squares.layers[0]);
        let mut columns = Vec::with_capacity(square.order);
        columns.extend(&self.columns);
        columns.push(line);
        if self.columns.is_empty() {
            columns.push(square.third(top, square.third(second, line)));
        }
        let mut places = [u16::MAX; 3 * ORDER_LIMIT];
        (0..).zip(&columns).for_each(|(place, &column)| places[column] = place);

        // Each column in turn borders the table: with its row, then with itself. Row 0 says nothing.
        let (mut last, corner) = (self.columns.len().max(1), [top, columns[0]]);
        let row_of = |column: usize| square.third(corner[1], square.third(top, column));
        let mut number = |columns: &mut Vec<usize>, column: usize| {
            if places[column] == u16::MAX {
                places[column] = columns.len() as u16;
                columns.push(column);
            }
            places[column]
        };
        while last < columns.len() {
            match self.squares.regions {
                Regions::None => {}
                // The first row in the same band, and the first column in the same stack.
                Regions::Boxes(shape) => {
                    let bands =
                        |k: usize| [row_of(columns[k]), columns[k]].map(|line| band(shape, line));
                    for side in 0..2 {
                        trace
                            .write((0..=last).position(|k| bands(k)[side] == bands(last)[side])?
                                as u16)?;
                    }
                }
                Regions::Diagonals => {
                    for column in crossings(square.order, row_of(columns[last]), corner) {
                        trace.write(number(&mut columns, column))?;
                    }
                }
            }
            for (i, j) in (0..=last).map(|j| (last, j)).chain((1..last).map(|i| (i, last))) {
                let row = row_of(columns[i]);
                for layer in layers {
                    let product = layer.third(top, layer.third(row, columns[j]));
                    trace.write(number(&mut columns, product))?;
                }
            }
            last += 1;
        }
        Some(Self { columns, ..*self })
    }

    fn arrangement(&self) -> Vec<usize> {
        let (layers, top) = (self.squares.layers, self.top.expect("a leaf has a top row"));
        let row_of =
            |&column: &usize| layers[0].third(self.columns[0], layers[0].third(top, column));
        let mut lines = Vec::with_capacity(4 * self.columns.len());
        lines.extend(self.columns.iter().map(row_of));
        let mut columns = self.columns.clone();
        self.squares.regions.arrange([&mut lines, &mut columns]);
        lines.extend(&columns);
        for (k, layer) in layers.iter().enumerate() {
            lines.extend(columns.iter().map(|&column| layer.third(top, column) + k * layer.order));
        }
        lines
    }
}
