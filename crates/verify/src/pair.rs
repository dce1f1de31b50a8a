//! Two grids A and B judged as a pair: how far each condition for a bimagic n(A-1)+B is met.

use std::fmt;

use bimagic_combine::{CombineError, origin};
use bimagic_grid::{BoxShape, Cell, Entry, Grid, Line};
use itertools::Itertools;
use num_integer::gcd;

use crate::Analysis;

/// Two grids of one order, with the square n(A-1)+B that they make.
///
/// That square is normal and bimagic if three conditions hold: both grids are Latin, every pair of
/// digits occurs, and in each line the products of the two digits have the right sum.
#[derive(Clone, Debug)]
pub struct Pair {
    grids: [Grid; 2],
    /// The symbols of A and of B, in increasing order. A symbol's place among them is its digit.
    symbols: [Vec<Entry>; 2],
    square: Grid,
    /// How many cells hold each entry of the square.
    occurrences: Vec<u32>,
    boxes: Option<BoxShape>,
}

/// The sets of cells in which a grid may be asked to hold every symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// The rows and the columns, as in a Latin square.
    Lines,
    /// The two diagonals.
    Diagonals,
    /// The boxes of a sudoku.
    Boxes(BoxShape),
}

/// A line or a box that holds a symbol twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repeat {
    /// The line, unless it is a box.
    pub line: Option<Line>,
    /// The first two cells that hold the symbol.
    pub cells: [Cell; 2],
    /// The symbol.
    pub symbol: Entry,
}

/// What one line of a pair has, and what it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PairLine {
    /// The line.
    pub line: Line,
    /// The sum of the products a·b of its digits, counted from 0.
    pub products: Entry,
    /// What that sum must be. It is n(n-1)²/4 if the line holds every symbol of both grids.
    pub needed: Fraction,
    /// The sum of its entries in the square.
    pub sum: Entry,
    /// The magic sum.
    pub needed_sum: Entry,
}

/// A fraction in its lowest terms. It displays as `144` or `75/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction(Entry, Entry);

impl Pair {
    /// The digits of a grid run from 0 if it holds a 0, and otherwise from 1. Any other n symbols stand
    /// for the digits in increasing order.
    pub fn new(a: Grid, b: Grid) -> Result<Self, CombineError> {
        let order = a.order();
        if b.order() != order {
            return Err(CombineError::Orders { grid: 1, order: b.order(), first: order });
        }
        let symbols = [symbols(&a, 0)?, symbols(&b, 1)?];
        let digit = |side: usize, symbol| symbols[side].partition_point(|&it| it < symbol);
        let square = a.rebuilt(|row, column| {
            (order * digit(0, a[(row, column)]) + digit(1, b[(row, column)]) + 1) as Entry
        });
        let mut occurrences = vec![0; order * order];
        square.entries().iter().for_each(|&entry| occurrences[entry as usize - 1] += 1);
        Ok(Self { grids: [a, b], symbols, square, occurrences, boxes: None })
    }

    /// Sets the boxes. By default they are those in which the fewest symbols repeat.
    #[must_use]
    pub fn with_boxes(self, boxes: impl Into<Option<BoxShape>>) -> Self {
        Self { boxes: boxes.into().filter(|shape| shape.order() == self.order()), ..self }
    }

    /// A and B, as they were given.
    pub fn grids(&self) -> &[Grid; 2] {
        &self.grids
    }

    /// The square n(A-1)+B. Its entries repeat unless the grids are orthogonal.
    pub fn square(&self) -> &Grid {
        &self.square
    }

    /// The square under examination, with any boxes that were set.
    pub fn analysis(&self) -> Analysis<'_> {
        Analysis::new(&self.square).with_boxes(self.boxes)
    }

    /// The rows and columns, the diagonals and, unless the order is a prime, the boxes.
    pub fn regions(&self) -> Vec<Region> {
        let faults = |shape: &BoxShape| {
            let of = |side| self.repeats(side, Region::Boxes(*shape)).len();
            (of(0) + of(1), Some(*shape) != BoxShape::usual(self.order()))
        };
        let boxes = self.boxes.or_else(|| BoxShape::all(self.order()).min_by_key(faults));
        [Region::Lines, Region::Diagonals].into_iter().chain(boxes.map(Region::Boxes)).collect()
    }

    /// The lines or boxes in which A, which is side 0, or B holds a symbol twice.
    pub fn repeats(&self, side: usize, region: Region) -> Vec<Repeat> {
        let order = self.order();
        let in_line = |line: Line| self.repeat(side, Some(line), line.cells(order));
        match region {
            Region::Lines => Line::all(order).take(2 * order).filter_map(in_line).collect(),
            Region::Diagonals => Line::all(order).skip(2 * order).filter_map(in_line).collect(),
            Region::Boxes(shape) if shape.order() != order => Vec::new(),
            Region::Boxes(shape) => {
                shape.boxes().filter_map(|cells| self.repeat(side, None, cells)).collect()
            }
        }
    }

    /// Whether both grids are Latin.
    pub fn is_latin(&self) -> bool {
        (0..2).all(|side| self.repeats(side, Region::Lines).is_empty())
    }

    /// Each pair of symbols that occurs more than once, with its cells.
    pub fn doubled(&self) -> Vec<([Entry; 2], Vec<Cell>)> {
        let cells = (0..self.order()).flat_map(|row| Line::Row(row).cells(self.order()));
        let numbered = cells.map(|cell| (self.square[cell] as usize - 1, cell));
        let doubled = numbered.filter(|&(number, _)| self.occurrences[number] > 1).sorted();
        let groups = doubled.chunk_by(|&(number, _)| number);
        let with_cells = |(number, cells)| {
            (self.symbols_of(number), Iterator::map(cells, |(_, cell)| cell).collect())
        };
        groups.into_iter().map(with_cells).collect()
    }

    /// Each pair of symbols that does not occur. The grids are orthogonal if there is none.
    pub fn missing(&self) -> impl Iterator<Item = [Entry; 2]> {
        self.occurrences.iter().positions(|&it| it == 0).map(|number| self.symbols_of(number))
    }

    /// The sum of products that a line needs if it holds every symbol of both grids.
    pub fn needed_products(&self) -> Fraction {
        let order = self.order() as Entry;
        Fraction::new(order * (order - 1) * (order - 1), 4)
    }

    /// The rows, the columns and the diagonals.
    pub fn lines(&self) -> impl Iterator<Item = PairLine> {
        let (order, last) = (self.order() as Entry, self.occurrences.len() as Entry - 1);
        // Six times the sum of (na + b)² that a line needs.
        let needed_squares = order * last * (2 * last + 1);
        Line::all(self.order()).map(move |line| {
            let (mut products, mut squares) = (0, 0);
            for cell in line.cells(self.order()) {
                let [a, b] = self.digits(cell).map(|digit| digit as Entry);
                products += a * b;
                squares += order * order * a * a + b * b;
            }
            PairLine {
                line,
                products,
                needed: Fraction::new(needed_squares - 6 * squares, 12 * order),
                sum: self.square.line(line).sum(),
                needed_sum: order * (last + 2) / 2,
            }
        })
    }

    /// Whether all three conditions hold.
    pub fn is_bimagic(&self) -> bool {
        self.is_latin() && self.missing().next().is_none() && self.lines().all(|it| it.is_bimagic())
    }

    fn order(&self) -> usize {
        self.square.order()
    }

    fn digits(&self, cell: Cell) -> [usize; 2] {
        let number = self.square[cell] as usize - 1;
        [number / self.order(), number % self.order()]
    }

    fn symbols_of(&self, number: usize) -> [Entry; 2] {
        [self.symbols[0][number / self.order()], self.symbols[1][number % self.order()]]
    }

    fn repeat(
        &self,
        side: usize,
        line: Option<Line>,
        mut cells: impl Iterator<Item = Cell>,
    ) -> Option<Repeat> {
        let mut seen = vec![None; self.order()];
        cells.find_map(|cell| {
            let first = seen[*self.digits(cell).get(side)?].replace(cell)?;
            Some(Repeat { line, cells: [first, cell], symbol: self.grids[side][cell] })
        })
    }
}

/// The n symbols of grid A, which is side 0, or B.
fn symbols(grid: &Grid, side: usize) -> Result<Vec<Entry>, CombineError> {
    // One of 0 and n is a misprint if both are there, and that is the rarer.
    let count = |symbol| grid.entries().iter().filter(|&&entry| entry == symbol).count();
    let order = grid.order();
    let origin = if count(0) < count(order as Entry) { 1 } else { origin(grid) };
    let digits = origin..origin + order as Entry;
    let Some(index) = grid.entries().iter().position(|entry| !digits.contains(entry)) else {
        return Ok(digits.collect());
    };
    let mut own = Vec::new();
    for entry in grid.entries() {
        if own.len() <= order
            && let Err(place) = own.binary_search(entry)
        {
            own.insert(place, *entry);
        }
    }
    if own.len() == order {
        return Ok(own);
    }
    let cell = Cell::new(index / order, index % order);
    let base = order as Entry;
    Err(CombineError::NotADigit { grid: side, cell, entry: grid[cell], base, origin })
}

impl PairLine {
    /// Whether its entries and their squares have the sums of a normal bimagic square.
    pub fn is_bimagic(&self) -> bool {
        self.sum == self.needed_sum && self.needed.to_entry() == Some(self.products)
    }
}

impl Fraction {
    fn new(numerator: Entry, denominator: Entry) -> Self {
        let common = gcd(numerator, denominator);
        Self(numerator / common, denominator / common)
    }

    /// Its value, if that is a whole number.
    pub fn to_entry(self) -> Option<Entry> {
        (self.1 == 1).then_some(self.0)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_entry() {
            Some(whole) => whole.fmt(f),
            None => write!(f, "{}/{}", self.0, self.1),
        }
    }
}

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{line} holds {} twice", self.symbol),
            None => write!(f, "the box with {} holds {} twice", self.cells[0], self.symbol),
        }
    }
}

/// Its sum of products and, if it fails, why.
impl fmt::Display for PairLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, products, needed, sum, needed_sum } = self;
        if sum != needed_sum {
            write!(f, "{line} repeats a symbol, and its entries sum to {sum}, not {needed_sum}")
        } else if self.is_bimagic() {
            write!(f, "{line} has {products}")
        } else {
            write!(f, "{line} has {products}, not {needed}")
        }
    }
}
