//! Squares of degree 2 or 3 in which a half turn takes each number to its complement: in `centred` numbers, t to -t.
//!
//! Only the upper rows are free, and a line through the centre is its own complement. So its odd
//! powers cancel, and it needs only the right sum of squares.
//!
//! 1. **Rows.** Each upper row takes magnitudes with the right sum of squares, and then signs.
//! 2. **The diagonals** take one number from every upper row. So does a middle column.
//! 3. **Columns.** A left column and its image take two numbers from every upper row together.
//!
//! That makes the square associative. Reversing the lower half of its rows and the right half of its
//! columns puts each complement halfway along the diagonals instead. Every broken diagonal is then its
//! own complement, so the square is pandiagonal. Only its antidiagonal comes from other cells.

use bimagic_balance::Effort;
use bimagic_grid::{Cell, cold};
use itertools::Itertools;

use super::centred::{halving, line_sums, magnitudes, negated, odd_powers, powers, square};
use super::item::{Item, OpenLine, total};
use super::plain::DIAGONAL_OPTIONS;
use super::share::{Sharing, attempts};
use super::supply::Supply;
use super::{Progress, Stage};
use crate::Error;

/// A column chooses among the ordered pairs of twice this many numbers, which is plenty.
const PAIRED_EACH: usize = 4;

/// Where the complement of each number lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complement {
    /// Opposite through the centre, which makes the square associative.
    Opposite,
    /// Half the order further down and across, which makes it pandiagonal.
    Halfway,
}

impl Complement {
    /// The index that a row or a column has in the associative square, and the other way round.
    fn folded(self, index: usize, order: usize) -> usize {
        if self == Self::Halfway && index >= order / 2 { order / 2 * 3 - 1 - index } else { index }
    }

    /// Refuses given items, from 0 to n² - 1, that do not lie so. `name` gives an item's number.
    pub(super) fn check(
        self,
        order: usize,
        given: &[(usize, usize, Item)],
        name: impl Fn(Item) -> i128,
    ) -> Result<(), Error> {
        if given.is_empty() {
            return Ok(());
        }
        let image = |index| self.folded(order - 1 - self.folded(index, order), order);
        let (mut places, mut items) = (vec![None; order * order], vec![None; order * order]);
        for &(row, column, item) in given {
            places[item as usize] = Some(Cell::new(row, column));
            items[row * order + column] = Some(item);
        }
        for &(row, column, item) in given {
            let (cell, due) = (Cell::new(row, column), Cell::new(image(row), image(column)));
            let complement = (order * order) as Item - 1 - item;
            let is_elsewhere = places[complement as usize].is_some_and(|place| place != due);
            let is_taken = items[due.row * order + due.column].is_some_and(|it| it != complement);
            if is_elsewhere || is_taken {
                let [number, complement] = [item, complement].map(&name);
                let why =
                    format!("{cell} holds {number}, so {due} would have to hold {complement}");
                return Err(match self {
                    Self::Opposite => Error::Impossible(why),
                    // Other pandiagonal squares have their complements elsewhere.
                    Self::Halfway => Error::Unknown(format!(
                        "balancing puts each complement halfway along a diagonal: {why}"
                    )),
                });
            }
        }
        Ok(())
    }
}

/// The search at degree 2 or 3.
pub struct Complementing<'a> {
    order: usize,
    degree: usize,
    complement: Complement,
    /// For each row of the associative square, the column and the t of its given cells and their images.
    given: Vec<Vec<(usize, Item)>>,
    progress: Progress<'a>,
}

impl<'a> Complementing<'a> {
    /// The given items run from 0 to n² - 1, and have passed [`Complement::check`].
    pub fn new(
        order: usize,
        degree: usize,
        complement: Complement,
        cells: &[(usize, usize, Item)],
        progress: Progress<'a>,
    ) -> Self {
        let mut given = vec![Vec::new(); order];
        for &(row, column, item) in cells {
            let [row, column] = [row, column].map(|index| complement.folded(index, order));
            let t = 2 * item + 1 - (order * order) as Item;
            if t != 0 && !given[row].contains(&(column, t)) {
                given[row].push((column, t));
                given[order - 1 - row].push((order - 1 - column, -t));
            }
        }
        Self { order, degree, complement, given, progress }
    }

    /// The items from 0 to n² - 1, row by row, unless the effort ends first.
    pub fn square(&self, effort: &mut Effort) -> Option<Vec<Item>> {
        let order = self.order;
        let attempt = |effort: &mut Effort| self.columns(self.rows(effort)?, effort);
        let left = attempts(order, effort, &attempt)?;
        let item = |(row, column)| {
            let [row, column] = [row, column].map(|index| self.complement.folded(index, order));
            let t = match left.get(column) {
                Some(items) => items[row],
                None => -left[order - 1 - column][order - 1 - row],
            };
            (t + (order * order) as Item - 1) / 2
        };
        Some((0..order).cartesian_product(0..order).map(item).collect())
    }

    /// The numbers of the upper rows, and the magnitudes of a middle row, that are not given.
    fn rows(&self, effort: &mut Effort) -> Option<Supply> {
        let (order, half) = (self.order, self.order / 2);
        let pins = |row: usize| self.given[row].iter().map(|&(_, t)| (0, t.abs()));
        let mut supply = Supply::free(magnitudes(order), half);
        supply.remove(&(0..order).flat_map(pins).collect_vec());
        let mut middle = None;
        if order % 2 == 1 {
            // Each given cell of the middle row is followed by its image.
            let taken = self.half_line(&supply, pins(half).step_by(2).collect(), effort)?;
            middle = Some(taken.iter().map(|&(_, item)| item).collect_vec());
            supply.remove(&taken);
        }
        supply.quota = order;

        let target = line_sums(order, &square);
        let lines =
            (0..half).map(|row| OpenLine::new(target, pins(row).collect(), &square)).collect_vec();
        let odd = |t: Item| if self.degree == 2 { [odd_powers(t)[0], 0] } else { odd_powers(t) };
        let sign = |row: usize, items: Vec<Item>, effort: &mut Effort| {
            let fixed = total(self.given[row].iter().map(|it| it.1), &odd);
            let free = &items[self.given[row].len()..];
            let choice = halving(free.iter().map(|&t| odd(t)), fixed)?.solve(effort)?;
            Some(negated(free, &choice))
        };
        let progress = |done| (self.progress)(Stage::Rows, done, half);
        let sharing = Sharing { accept: Some(&sign), ..Sharing::new(&lines, &square, &progress) };
        let turn = |row: usize| (-(self.given[row].len() as i64), 0);
        let mut rows = sharing.fill_in_turn(&turn, supply, effort)?;
        rows.extend(middle);
        rows.iter_mut().for_each(|row| effort.random.shuffle(row));
        Some(Supply::upper_rows(rows, order))
    }

    /// Half of a line that is its own complement.
    fn half_line(
        &self,
        supply: &Supply,
        pins: Vec<(usize, Item)>,
        effort: &mut Effort,
    ) -> Option<Vec<(usize, Item)>> {
        let line = OpenLine::new(line_sums(self.order, &square).map(|sum| sum / 2), pins, &square);
        let menu = supply.menu(&line, &square, effort);
        // At an odd order, a middle line must leave numbers whose cubes some signs can cancel.
        let leaves_even = |taken: &[(usize, Item)]| {
            let items = taken.iter().map(|it| it.1).chain(magnitudes(self.order));
            total(items, &odd_powers)[1] % 2 == 0
        };
        let mut solutions = menu.step.solutions();
        loop {
            let taken = menu.items(&solutions.next(effort)?);
            if self.degree == 2 || self.order.is_multiple_of(2) || leaves_even(&taken) {
                return Some(taken);
            }
        }
    }

    /// The left columns, and then the middle one if there is one.
    fn columns(&self, mut supply: Supply, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let (order, half) = (self.order, self.order / 2);
        let mut pins = vec![Vec::new(); order];
        for (row, cells) in self.given.iter().enumerate() {
            cells.iter().for_each(|&(column, t)| pins[column].push((row, t)));
        }
        // The column that each such line has in each upper row.
        let antidiagonal = |row| self.complement.folded(order - 1 - row, order);
        let mut halves = vec![(0..half).collect_vec(), (0..half).map(antidiagonal).collect()];
        if order % 2 == 1 {
            halves.push(vec![half; half]);
            pins[half].push((half, 0));
        }
        for columns in halves {
            let known =
                (0..half).filter_map(|row| pins[columns[row]].iter().find(|it| it.0 == row));
            let few = supply.groups[..half]
                .iter()
                .map(|it| it[..it.len().min(DIAGONAL_OPTIONS)].to_vec());
            let taken =
                self.half_line(&Supply::crossing(few.collect()), known.copied().collect(), effort)?;
            for &(row, t) in &taken {
                pins[columns[row]].push((row, t));
                pins[order - 1 - columns[row]].push((order - 1 - row, -t));
            }
            supply.remove(&taken);
        }

        let mut left = match self.degree {
            2 => self.left_columns::<2>(&pins[..half], supply, effort),
            _ => self.left_columns::<3>(&pins[..half], supply, effort),
        }?;
        if order % 2 == 1 {
            left.push(cold::sorted(&pins[half]).iter().map(|pin| pin.1).collect());
        }
        Some(left)
    }

    fn left_columns<const D: usize>(
        &self,
        pins: &[Vec<(usize, Item)>],
        supply: Supply,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let target = line_sums(self.order, &powers::<D>);
        let lines =
            pins.iter().map(|pins| OpenLine::new(target, pins.clone(), &powers)).collect_vec();
        let progress = |done| (self.progress)(Stage::Columns, done, pins.len());
        let sharing =
            Sharing { options_each: PAIRED_EACH, ..Sharing::new(&lines, &powers, &progress) };
        sharing.fill_in_turn(&|column| (-(pins[column].len() as i64), 0), supply, effort)
    }
}
