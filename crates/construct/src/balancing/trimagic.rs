//! Trimagic squares whose right half is the complement of their left half, mirrored.
//!
//! In `centred` numbers, column n+1-j is minus column j. Then the odd powers cancel along every row,
//! only the left columns need solving, and the antidiagonal is minus the diagonal.
//!
//! 1. **Columns.** Share the magnitudes out among the left columns, with signs that make all three
//!    sums right. They are the hard lines, so they go first, while any number may go anywhere.
//! 2. **The diagonal** takes a and -b, for two numbers a and b of each left column.
//! 3. **Rows.** Each takes one number from every left column, with the right sum of squares.
//!
//! An odd order has a middle column too. It holds 0 in the middle row, and z and -z in each other
//! pair of opposite rows. Those two rows cancel their z by *crossing over* in two columns, where
//! each has the complement of the other's number instead of its own:
//!
//! ```text
//! ... p  a ...  z ... -b -p ...
//! ... q  b ... -z ... -a -q ...      z and the (a - b) of these columns sum to 0, and so do the cubes
//! ```
//!
//! Such five numbers are rare, so they are chosen before anything else, and are pins of the columns.

use bimagic_balance::{Choice, Effort, Step, Vector};
use bimagic_grid::Random;
use itertools::Itertools;

use super::centred::{line_sums, magnitudes, negated, powers, sign_step, square, uncentred};
use super::fives::Fives;
use super::item::{Item, OpenLine, total};
use super::share::Sharing;
use super::supply::Supply;
use super::{Progress, Stage};
use crate::cover::Cover;

/// Up to this order the columns are listed.
const LARGEST_LISTED: usize = 12;

/// Up to this order each column chooses its own signs. Above it there is choice enough without that, and
/// it is quicker to sign all the magnitudes at once.
const LARGEST_WITH_FREE_SIGNS: usize = 31;

/// The two numbers of a column are chosen among this many at most, which is plenty.
const PAIR_OPTIONS: usize = 32;

/// How many signings of the last two columns are tried before the column before them is given back.
const SIGNINGS: usize = 256;

/// Up to this order the last two columns are found by comparing signings.
const MOST_COMPARED: usize = 31;

/// Those vary the signs of this many numbers more than one column has, which gives some thousands.
const SPARE_SIGNS: usize = 20;

/// The crossings are in the first columns. The fewer those are, the more choice the rows have. But a
/// column must keep about half of its cells free.
const CROSSED: (usize, usize) = (5, 10);

/// Up to this order the rows are scarce enough to be worth ranking.
const SCARCEST_FIRST: usize = 64;

/// How many diagonals are tried with one set of columns.
const DIAGONALS_PER_COLUMNS: usize = 64;

/// How many ways to give the crossings to the rows are tried with one diagonal. Each is the best of so
/// many random ones.
const PLACINGS: usize = 4;
const PLACINGS_DRAWN: usize = 64;

/// A left column, and its numbers in an upper row and in the opposite row.
type Pair = (usize, [Item; 2]);

/// An upper row's number in the middle column, and the two pairs that cancel it.
#[derive(Clone, Copy)]
struct Crossing {
    z: Item,
    pairs: [Pair; 2],
}

impl Crossing {
    /// What it adds to the sum of squares of half a row.
    fn weight(&self) -> i128 {
        let [(_, [a, b]), (_, [c, d])] = self.pairs;
        total([self.z, a, b, c, d], &square)[0] / 2
    }
}

pub struct Trimagic<'a> {
    pub order: usize,
    pub progress: Progress<'a>,
}

impl Trimagic<'_> {
    /// The square, row by row, unless the effort ends first.
    pub fn square(&self, effort: &mut Effort) -> Option<Vec<Item>> {
        if self.order <= LARGEST_LISTED {
            return effort.retry(|effort| self.by_listing(effort));
        }
        let fives = (self.order % 2 == 1).then(|| Fives::new(self.order));
        effort.retry(|effort| {
            let crossings = match &fives {
                Some(fives) => self.crossings(fives, effort)?,
                None => Vec::new(),
            };
            let columns = self.columns(&crossings, effort)?;
            self.completed(&crossings, columns, effort)
        })
    }

    /// The square at an order where hardly any columns can be completed. So many thousands are listed,
    /// and an exact cover fits them together.
    fn by_listing(&self, effort: &mut Effort) -> Option<Vec<Item>> {
        let supply = Supply::magnitudes(magnitudes(self.order), self.order);
        let line = OpenLine::new(line_sums(self.order, &powers::<3>), Vec::new(), &powers);
        let menu = supply.widest_menu(&line, &powers, effort);
        let mut cover = Cover::of_items(supply.size());
        for choice in menu.step.all(usize::MAX, effort)? {
            let column = menu.items(&choice).into_iter().map(|(_, item)| item).collect_vec();
            // A column and its negative are the same but for a mirror.
            if column[0] > 0 {
                cover.push(column.clone(), column.iter().map(|t| t.unsigned_abs() as usize / 2));
            }
        }
        cover.find_map(&mut Random::new(effort.random.bits(), 0), &mut |chosen| {
            self.completed(&[], chosen.iter().copied().cloned().collect(), effort)
        })
    }

    /// A crossing for each upper row.
    fn crossings(&self, fives: &Fives, effort: &mut Effort) -> Option<Vec<Crossing>> {
        let half = self.order / 2;
        let fives = fives.disjoint(half, &mut effort.random)?;
        let mut step = Step::new(line_sums(self.order, &square).map(|sum| sum / 2));
        fives.iter().for_each(|five| step.push(five.map(square)));
        let choice = step.solve(effort)?;

        // The columns take turns, so that each has as few crossings as can be.
        let crossed = half.div_ceil(2).clamp(CROSSED.0, CROSSED.1);
        let places = (0..half).map(|k| [2 * k % crossed, (2 * k + 1) % crossed]);
        let (mut crossings, mut sums) = (Vec::new(), vec![0; crossed]);
        for ((mut five, z), columns) in fives.into_iter().zip(choice).zip(places) {
            five.swap(0, z);
            // A pair may lie either way round, and a column is easier if its pairs nearly cancel.
            let mut pair = |column: usize, a: Item, b: Item| {
                let items = if (a > b) == (sums[column] < 0) { [a, -b] } else { [b, -a] };
                sums[column] += items[0] + items[1];
                (column, items)
            };
            let [z, a, b, c, d] = five;
            crossings.push(Crossing { z, pairs: [pair(columns[0], a, b), pair(columns[1], c, d)] });
        }
        Some(crossings)
    }

    /// The numbers of each left column that are in no crossing.
    fn columns(&self, crossings: &[Crossing], effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let (order, half) = (self.order, self.order / 2);
        let mut pins = vec![Vec::new(); half];
        for &(column, items) in crossings.iter().flat_map(|it| &it.pairs) {
            pins[column].extend(items.map(|item| (0, item)));
        }
        let pinned = pins.iter().flatten().map(|pin| pin.1).collect_vec();
        let mut supply = Supply::magnitudes(magnitudes(order), order);
        supply.remove(&crossings.iter().map(|it| (0, it.z)).collect_vec());
        supply.remove(&pins.concat());
        // The middle column may have left numbers that no signs can cancel.
        sign_step(&supply.groups[0], &pinned)?;

        // Columns with pins have the least choice, so the others wait for them.
        let (target, mut first) = (line_sums(order, &powers::<3>), Vec::new());
        for pins in pins.into_iter().take_while(|pins| !pins.is_empty()) {
            (self.progress)(Stage::Columns, first.len(), half);
            let taken = supply
                .menu(&OpenLine::new(target, pins, &powers), &powers, effort)
                .solve(effort)?;
            first.push(taken.iter().map(|&(_, item)| item).collect_vec());
            supply.remove(&taken);
        }
        if order > LARGEST_WITH_FREE_SIGNS {
            let rest = &supply.groups[0];
            supply = Supply::free(negated(rest, &sign_step(rest, &[])?.solve(effort)?), order);
        }
        let line = OpenLine::new(target, Vec::new(), &powers);
        let lines = vec![line.clone(); half - 2 - first.len()];
        let progress = |done| (self.progress)(Stage::Columns, first.len() + done, half);
        Sharing::new(&lines, &powers, &progress).fill_and(
            supply,
            effort,
            &mut |columns, rest, effort| {
                let last_two = if order <= MOST_COMPARED {
                    self.by_comparing(rest.groups[0].clone(), effort)
                } else {
                    self.by_splitting(&rest.groups[0], &line, effort)
                };
                Some([&first[..], columns, &last_two?].concat())
            },
        )
    }

    /// The last two columns. Their magnitudes are first *signed*, so that the odd powers cancel, and
    /// then split. A split may fail, but a new signing costs far less than a new column does.
    fn by_splitting(
        &self,
        rest: &[Item],
        line: &OpenLine<3>,
        effort: &mut Effort,
    ) -> Option<[Vec<Item>; 2]> {
        let step = sign_step(rest, &[])?;
        let mut signings = step.solutions();
        for _ in 0..SIGNINGS {
            let mut supply = Supply::free(negated(rest, &signings.next(effort)?), self.order);
            if let Some(taken) = supply.menu(line, &powers::<3>, effort).solve(effort) {
                let column = taken.iter().map(|&(_, item)| item).collect();
                supply.remove(&taken);
                return Some([column, supply.groups.concat()]);
            }
        }
        None
    }

    /// The same at small orders, where hardly any signing can be split.
    ///
    /// The odd powers cancel among the places where two signings differ, and among those where they
    /// agree. So these are two columns if they have the right count and sum of squares. Every split
    /// arises so, as negating one of its columns gives a second signing.
    fn by_comparing(&self, mut rest: Vec<Item>, effort: &mut Effort) -> Option<[Vec<Item>; 2]> {
        effort.random.shuffle(&mut rest);
        rest.iter_mut().step_by(2).for_each(|item| *item = -*item);
        // Negating every number would only mirror the same split, so one at least keeps its sign.
        let (fixed, free) = rest.split_at(self.order.saturating_sub(SPARE_SIGNS).max(1));
        let signings = sign_step(free, fixed)?.all(usize::MAX, effort)?;
        let as_bits = |choice: &Choice| choice.iter().rfold(0, |all, &it| 2 * all + it as u64);
        let bits = signings.iter().map(as_bits).collect_vec();
        let target = line_sums(self.order, &square);
        for (a, b) in (0..signings.len()).tuple_combinations() {
            let differences = bits[a] ^ bits[b];
            let differing = (0..free.len()).filter(|place| differences >> place & 1 == 1);
            if differences.count_ones() as usize == self.order
                && total(differing.clone().map(|place| free[place]), &square) == target
            {
                let mut others = [&negated(free, &signings[a]), fixed].concat();
                let column = differing.rev().map(|place| others.remove(place)).collect();
                return Some([column, others]);
            }
        }
        None
    }

    /// Tries to find a diagonal and rows for these columns.
    fn completed(
        &self,
        crossings: &[Crossing],
        mut columns: Vec<Vec<Item>>,
        effort: &mut Effort,
    ) -> Option<Vec<Item>> {
        for _ in 0..DIAGONALS_PER_COLUMNS {
            if effort.is_over() {
                break;
            }
            columns.iter_mut().for_each(|column| effort.random.shuffle(column));
            let mut supply = Supply::crossing(columns.clone());
            let Some(diagonal) = take_pairs(&mut supply, line_sums(self.order, &powers), effort)
            else {
                continue;
            };
            for _ in 0..if crossings.is_empty() { 1 } else { PLACINGS } {
                let crossings = placed(crossings, &diagonal, &mut effort.random);
                if let Some(square) = self.rows(&crossings, &diagonal, supply.clone(), effort) {
                    return Some(square);
                }
            }
        }
        None
    }

    fn rows(
        &self,
        crossings: &[Crossing],
        diagonal: &[[Item; 2]],
        supply: Supply,
        effort: &mut Effort,
    ) -> Option<Vec<Item>> {
        let (order, half) = (self.order, self.order / 2);
        let [whole] = line_sums(order, &square);
        let line = |row: usize| {
            let (upper, side) = (row.min(order - 1 - row), usize::from(row >= half));
            let mut line = OpenLine { pins: Vec::new(), need: [whole / 2] };
            if let Some(items) = diagonal.get(upper) {
                line.pins.push((upper, items[side]));
                line.need[0] -= square(items[side])[0];
            }
            if let Some(crossing) = crossings.get(upper) {
                line.pins.extend(crossing.pairs.map(|(column, it)| (column, it[side])));
                line.need[0] -= crossing.weight();
            }
            line
        };
        let lines = (0..order).map(line).collect_vec();
        // Crossings can leave a row few solutions, and such rows go first. Otherwise opposite rows
        // follow each other, as they have their pins in the same columns.
        let mut scarcity = vec![0; order];
        if !crossings.is_empty() && order <= SCARCEST_FIRST {
            for (line, scarcity) in lines.iter().zip(&mut scarcity) {
                let forecast = supply.menu(line, &square, effort).step.forecast(effort);
                *scarcity = (16.0 * (forecast.freedom - forecast.rarity)) as i64;
            }
        }
        let turn = |row: usize| (scarcity[row], row.abs_diff(order - 1 - row));
        let progress = |done| (self.progress)(Stage::Rows, done, order);
        let left = Sharing::new(&lines, &square, &progress).fill_in_turn(&turn, supply, effort)?;

        let whole_row = |row: usize| {
            let (opposite, mut right) = (order - 1 - row, left[row].clone());
            let crossing = crossings.get(row.min(opposite));
            for &(column, _) in crossing.iter().flat_map(|it| &it.pairs) {
                right[column] = left[opposite][column];
            }
            let z = crossing.map_or(0, |it| if row < half { it.z } else { -it.z });
            let (z, right) = ((order % 2 == 1).then_some(z), right.into_iter().rev().map(|t| -t));
            left[row].iter().copied().chain(z).chain(right)
        };
        Some((0..order).flat_map(whole_row).map(|t| uncentred(t, order)).collect())
    }
}

/// The crossings in the order of their rows. None is in the column of its row's cell on the diagonal.
///
/// A row has the most solutions if its pins are of average size, so heavy crossings go with light cells.
fn placed(crossings: &[Crossing], diagonal: &[[Item; 2]], random: &mut Random) -> Vec<Crossing> {
    let draw = |_| {
        let mut placed = crossings.to_vec();
        random.shuffle(&mut placed);
        while (0..placed.len()).any(|row| placed[row].pairs.iter().any(|pair| pair.0 == row)) {
            random.shuffle(&mut placed);
        }
        placed
    };
    let correlation = |placed: &Vec<Crossing>| {
        let rows = placed.iter().zip(diagonal);
        rows.map(|(crossing, &cells)| crossing.weight() * total(cells, &square)[0]).sum::<i128>()
    };
    (0..PLACINGS_DRAWN).map(draw).min_by_key(correlation).unwrap_or_default()
}

/// Takes two numbers a and b out of each column, so that the a and the -b sum to `target`.
fn take_pairs(
    supply: &mut Supply,
    target: Vector<3>,
    effort: &mut Effort,
) -> Option<Vec<[Item; 2]>> {
    let pairs_of = |column: &Vec<Item>| {
        let few = column.iter().copied().take(PAIR_OPTIONS);
        few.tuple_combinations().flat_map(|(a, b)| [[a, b], [b, a]]).collect_vec()
    };
    let (lists, mut step) = (supply.groups.iter().map(pairs_of).collect_vec(), Step::new(target));
    lists.iter().for_each(|pairs| step.push(pairs.iter().map(|&[a, b]| total([a, -b], &powers))));
    let chosen = lists.iter().zip(step.solve(effort)?).map(|(pairs, option)| pairs[option]);
    let pairs = chosen.collect_vec();
    let taken = (0..).zip(&pairs).flat_map(|(column, items)| items.map(|item| (column, item)));
    supply.remove(&taken.collect_vec());
    Some(pairs)
}
