//! Magic and bimagic squares on any numbers, with any cells given.
//!
//! First the numbers are shared out among the rows. Then each diagonal takes one number from every
//! row. Last, the columns take one each of what is left, and the cells that are given or on a
//! diagonal are their pins.
//!
//! If the boxes must have the sums too, the numbers are shared out among those first. The rows of a
//! band then take their share of each of its boxes, and the columns of a stack take one number from
//! each row's part of it. A square without boxes is a single stack.
//!
//! At the smallest orders those pins leave the last columns too little choice. There the columns
//! come second, and the diagonals are looked for afterwards, among all the ways to order the rows and
//! the columns. Given cells fix that order, so they always take the first way.

use bimagic_balance::{Effort, Step, Vector};
use bimagic_grid::BoxShape;
use itertools::Itertools;

use super::centred::binomials;
use super::item::{Item, OpenLine, Weigh, total};
use super::share::{Sharing, attempts};
use super::supply::Supply;
use super::{Progress, Stage};
use crate::square::facing;

/// Up to this order the diagonals of a bimagic square come last.
const DIAGONALS_LAST: usize = 12;

/// A diagonal chooses among this many numbers of a row at most, which is plenty.
pub const DIAGONAL_OPTIONS: usize = 64;

/// How often the rows of a band are begun before the boxes are.
const BAND_TRIES: usize = 4;

/// The most transversals that are compared in the search for two diagonals.
const MOST_TRANSVERSALS: usize = 1 << 12;

pub struct Plain<'a, const D: usize> {
    pub order: usize,
    /// The n² numbers, whose sums the order divides.
    pub items: &'a [Item],
    /// The row, the column and the item of each given cell.
    pub given: &'a [(usize, usize, Item)],
    /// Boxes that must have the sums of a row.
    pub boxes: Option<BoxShape>,
    /// Whether the diagonals must have their share of the cubes too.
    pub trimagic_diagonals: bool,
    pub weigh: Weigh<'a, D>,
    pub progress: Progress<'a>,
}

impl<const D: usize> Plain<'_, D> {
    /// The square, row by row, unless the effort ends first.
    pub fn square(&self, effort: &mut Effort) -> Option<Vec<Item>> {
        let target = self.share(self.weigh);
        let is_free = self.given.is_empty() && self.boxes.is_none() && !self.trimagic_diagonals;
        let attempt = |effort: &mut Effort| {
            let mut stacks = self.stacks(target, effort)?;
            if D == 2 && self.order <= DIAGONALS_LAST && is_free {
                self.columns_then_diagonals(stacks.remove(0), target, effort)
            } else {
                self.diagonals_then_columns(stacks, target, effort)
            }
        };
        Some(attempts(self.order, effort, &attempt)?.concat())
    }

    /// What a line must sum to.
    fn share<const E: usize>(&self, weigh: Weigh<E>) -> Vector<E> {
        total(self.items.iter().copied(), weigh).map(|sum| sum / self.order as i128)
    }

    /// For each stack, the numbers that each row has there and that are not given.
    fn stacks(&self, target: Vector<D>, effort: &mut Effort) -> Option<Vec<Vec<Vec<Item>>>> {
        let order = self.order;
        let (height, width) = self.boxes.map_or((1, order), |it| (it.rows(), it.columns()));
        // Without boxes, each row is one.
        let mut pins = vec![Vec::new(); order];
        for &(row, column, item) in self.given {
            pins[row / height * height + column / width].push((0, item));
        }
        let mut supply = Supply::free(self.items.to_vec(), order);
        supply.remove(&pins.concat());
        let mut boxes = self.fill(Stage::Rows, 0, supply, &pins, target, effort)?;
        for (items, pins) in boxes.iter_mut().zip(pins) {
            items.drain(..pins.len());
        }
        let mut stacks = vec![boxes];
        if height > 1 {
            stacks = self.rows_of_boxes(&stacks[0], height, target, effort)?;
        }
        stacks.iter_mut().flatten().for_each(|part| effort.random.shuffle(part));
        Some(stacks)
    }

    fn rows_of_boxes(
        &self,
        boxes: &[Vec<Item>],
        height: usize,
        target: Vector<D>,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Vec<Item>>>> {
        let width = self.order / height;
        let mut pins = vec![Vec::new(); self.order];
        self.given.iter().for_each(|&(row, column, item)| pins[row].push((column / width, item)));
        let mut stacks = vec![Vec::new(); height];
        for (band, (boxes, pins)) in boxes.chunks(height).zip(pins.chunks(height)).enumerate() {
            let supply = Supply::sharing(boxes.to_vec(), width);
            let rows = (0..BAND_TRIES).find_map(|_| {
                self.fill(Stage::Rows, band * height, supply.clone(), pins, target, effort)
            })?;
            for (row, pins) in rows.iter().zip(pins) {
                for (stack, part) in row.chunks(width).enumerate() {
                    let given = pins.iter().filter(|pin| pin.0 == stack).count();
                    stacks[stack].push(part[given..].to_vec());
                }
            }
        }
        Some(stacks)
    }

    fn diagonals_then_columns(
        &self,
        mut stacks: Vec<Vec<Vec<Item>>>,
        target: Vector<D>,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let order = self.order;
        let (width, mut pins) = (order / stacks.len(), vec![Vec::new(); order]);
        self.given.iter().for_each(|&(row, column, item)| pins[column].push((row, item)));
        for is_main in [true, false] {
            let column_of = |row: usize| if is_main { row } else { order - 1 - row };
            let known =
                (0..order).filter_map(|row| pins[column_of(row)].iter().find(|it| it.0 == row));
            let parts = (0..order).map(|row| &stacks[column_of(row) / width][row]);
            let few = parts.map(|part| part[..part.len().min(DIAGONAL_OPTIONS)].to_vec());
            let (supply, known) = (Supply::crossing(few.collect()), known.copied().collect());
            let taken = if self.trimagic_diagonals {
                self.diagonal(&supply, known, &binomials::<3>, effort)?
            } else {
                self.diagonal(&supply, known, self.weigh, effort)?
            };
            for (row, item) in taken {
                pins[column_of(row)].push((row, item));
                stacks[column_of(row) / width][row].retain(|&other| other != item);
            }
        }
        let mut columns = Vec::new();
        for (parts, pins) in stacks.into_iter().zip(pins.chunks(width)) {
            let (first, supply) = (columns.len(), Supply::crossing(parts));
            columns.extend(self.fill(Stage::Columns, first, supply, pins, target, effort)?);
        }
        Some(transposed(&columns))
    }

    fn diagonal<const E: usize>(
        &self,
        supply: &Supply,
        known: Vec<(usize, Item)>,
        weigh: Weigh<E>,
        effort: &mut Effort,
    ) -> Option<Vec<(usize, Item)>> {
        supply.menu(&OpenLine::new(self.share(weigh), known, weigh), weigh, effort).solve(effort)
    }

    /// Fills lines that have these pins, and that are numbered from `first`.
    ///
    /// Those with most pins go first, while there is most choice. The rest go from the middle
    /// outwards, since two columns that mirror each other have their pins in the same two rows.
    fn fill(
        &self,
        stage: Stage,
        first: usize,
        supply: Supply,
        pins: &[Vec<(usize, Item)>],
        target: Vector<D>,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let usual = if stage == Stage::Columns { 2 } else { 0 };
        let turn = |line: usize| {
            (-(pins[line].len().max(usual) as i64), line.abs_diff(pins.len() - 1 - line))
        };
        let lines =
            pins.iter().map(|it| OpenLine::new(target, it.clone(), self.weigh)).collect_vec();
        let progress = |done| (self.progress)(stage, first + done, self.order);
        Sharing::new(&lines, self.weigh, &progress).fill_in_turn(&turn, supply, effort)
    }

    fn columns_then_diagonals(
        &self,
        mut rows: Vec<Vec<Item>>,
        target: Vector<D>,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        // Every column has one number of the first row, and pinning it tells the columns apart.
        let first_row = std::mem::take(&mut rows[0]).into_iter();
        let lines =
            first_row.map(|item| OpenLine::new(target, vec![(0, item)], self.weigh)).collect_vec();
        let progress = |done| (self.progress)(Stage::Columns, done, self.order);
        let sharing = Sharing::new(&lines, self.weigh, &progress);
        sharing.fill_and(Supply::crossing(rows), effort, &mut |columns, _, effort| {
            self.with_diagonals(columns, target, effort)
        })
    }

    /// Orders the rows and the columns so that both diagonals have the right sums, if that can be.
    fn with_diagonals(
        &self,
        columns: &[Vec<Item>],
        target: Vector<D>,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        // Column c adds 2^c to one more sum. Only n different powers of 2 sum to 2^n - 1, so every
        // solution has one cell in each column.
        let order = self.order;
        let extended = |sums: Vector<D>, last: i128| -> Vector<3> {
            std::array::from_fn(|k| if k == 2 { last } else { sums.get(k).copied().unwrap_or(0) })
        };
        let mut step = Step::new(extended(target, (1 << order) - 1));
        for row in 0..order {
            step.push(
                columns.iter().zip(0..).map(|(it, c)| extended((self.weigh)(it[row]), 1 << c)),
            );
        }
        let transversals = step.all(MOST_TRANSVERSALS, effort)?;
        with_two_of(&transversals, columns)
    }
}

/// The rows of the square whose diagonals are the first two of these transversals that can be.
fn with_two_of(transversals: &[Vec<usize>], columns: &[Vec<Item>]) -> Option<Vec<Vec<Item>>> {
    let mut pairs = transversals.iter().tuple_combinations();
    let (main, rows) = pairs.find_map(|(main, anti)| Some((main, order_of_rows(main, anti)?)))?;
    let row = |&row: &usize| rows.iter().map(|&other| columns[main[other]][row]).collect();
    Some(rows.iter().map(row).collect())
}

/// An order of the rows that makes `anti` the antidiagonal, when the columns are ordered to make
/// `main` the diagonal. Both give the column of each row.
///
/// A row's opposite is the row where `main` is in the column of its `anti`. Opposites must pair off,
/// and only the middle row of an odd order is its own.
fn order_of_rows(main: &[usize], anti: &[usize]) -> Option<Vec<usize>> {
    let opposite = |row: usize| main.iter().position(|&column| column == anti[row]);
    let mut opposites = Vec::new();
    for row in 0..main.len() {
        opposites.push(opposite(row).filter(|&other| opposite(other) == Some(row))?);
    }
    let own = (0..main.len()).filter(|&row| opposites[row] == row).count();
    (own <= 1).then(|| facing(&opposites))
}

fn transposed(columns: &[Vec<Item>]) -> Vec<Vec<Item>> {
    (0..columns.len()).map(|row| columns.iter().map(|column| column[row]).collect()).collect()
}
