//! The backtracking. Each level tries the values of one free cell, and fills the holes that it forces.

use itertools::Itertools;

use super::Board;
use super::form::overflow;
use super::schedule::Schedule;
use super::stock::{Choices, Stock, Tie};
use super::symmetry::{HoleMap, standings};
use super::system::{Sum, System};
use crate::Error;
use crate::meter::{Flow, GO, Meter};

/// A subtree of no more levels than this is soon done, and need not be a step.
const QUICK_LEVELS: usize = 3;

/// What the walk does at each level. The first has no free cell.
pub struct Levels(Vec<Level>);

struct Level {
    slots: Vec<Slot>,
    /// The sums of higher powers whose last hole is here.
    checks: Vec<Sum>,
}

/// A hole, whose value is the `tie` plus some multiples of earlier holes over its divisor.
struct Slot {
    hole: usize,
    tie: Tie,
    earlier: Vec<(usize, i64)>,
    /// A hole whose value must be less, and the greatest value that the symmetry allows.
    above: Option<usize>,
    most: i64,
}

impl Levels {
    pub fn new(board: &Board, system: &System, group: &[HoleMap]) -> Result<Self, Error> {
        let Schedule { levels, forms, unknowns, .. } = Schedule::new(board, system)?;
        let greatest = board.values.last().map_or(0, |&it| i128::from(it));
        for form in &forms {
            let sizes = form.coefficients.iter().chain([&form.divisor]);
            let size: i128 = sizes.map(|&it| i128::from(it).abs() * greatest).sum();
            if size + i128::from(form.constant).abs() > 1 << 62 {
                return Err(overflow());
            }
        }
        let standings = standings(group, &levels.concat());
        let slot = |hole: usize, depth: usize| {
            let form = &forms[hole];
            let free = levels[1..=depth].iter().zip(&unknowns);
            let mut earlier =
                free.map(|(it, &unknown)| (it[0], form.coefficients[unknown])).collect_vec();
            let slope = earlier.pop().map_or(0, |term| term.1);
            earlier.retain(|term| term.1 != 0);
            let tie = Tie { base: form.constant, slope, divisor: form.divisor };
            let most = board.values[board.values.len() - 1 - standings[hole].below];
            Slot { hole, tie, earlier, above: standings[hole].above, most }
        };
        let depth_of = |sum: &Sum| {
            levels.iter().rposition(|holes| sum.terms.iter().any(|term| holes.contains(&term.0)))
        };
        let mut checks = vec![Vec::new(); levels.len()];
        for sum in &system.higher {
            checks[depth_of(sum).expect("every hole has a level")].push(sum.clone());
        }
        let level = |(depth, holes): (usize, &Vec<usize>)| Level {
            slots: holes.iter().map(|&hole| slot(hole, depth)).collect(),
            checks: std::mem::take(&mut checks[depth]),
        };
        Ok(Self(levels.iter().enumerate().map(level).collect()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// A node of the tree.
pub struct Node<'a, S> {
    board: &'a Board,
    levels: &'a [Level],
    stock: S,
    /// For each hole, its value, and the base of its tie.
    values: [i64; 256],
    bases: [i64; 256],
}

impl<'a, S: Stock<'a>> Node<'a, S> {
    /// The node that these free values lead to. The first level takes 0.
    pub fn at(board: &'a Board, levels: &'a Levels, path: &[i64]) -> Self {
        let (stock, levels) = (S::new(&board.values), &levels.0[..]);
        let mut walk = Self { board, levels, stock, values: [0; 256], bases: [0; 256] };
        for (level, &value) in levels.iter().zip(path) {
            walk.choices(level);
            walk.place(level, value);
        }
        walk
    }

    /// The free values that can come next, and how many had to be tried.
    pub fn children(&mut self, depth: usize) -> (Vec<i64>, usize) {
        let (level, mut children, mut tried) = (&self.levels[depth], Vec::new(), 0);
        for value in self.choices(level) {
            tried += 1;
            if self.place(level, value) {
                children.push(value);
                self.lift(&level.slots);
            }
        }
        (children, tried)
    }

    /// Passes on the values of the holes in every square below.
    pub fn run(
        &mut self,
        depth: usize,
        meter: &Meter,
        found: &mut dyn FnMut(&[i64]) -> Flow,
    ) -> Flow {
        let Some(level) = self.levels.get(depth) else {
            return found(&self.values[..self.board.holes.len()]);
        };
        meter.visit(1)?;
        let is_long = self.levels.len() - depth > QUICK_LEVELS + 1;
        for value in self.choices(level) {
            if self.place(level, value) {
                meter.step_if(is_long, || self.run(depth + 1, meter, found))?;
                self.lift(&level.slots);
            }
        }
        GO
    }

    /// The free values that are worth trying. If there are any, it sets the bases of the level.
    #[inline(always)]
    fn choices(&mut self, level: &Level) -> Choices<'a> {
        let (values, bases) = (&self.values, &mut self.bases);
        let ties = level.slots.iter().map(|slot| {
            let earlier = slot.earlier.iter().map(|&(hole, times)| times * values[hole]);
            let base = slot.tie.base + earlier.sum::<i64>();
            bases[slot.hole] = base;
            Tie { base, ..slot.tie }
        });
        match level.slots.first().filter(|slot| slot.tie.slope != 0) {
            Some(free) => {
                let least = free.above.map_or(0, |hole| values[hole] + 1);
                self.stock.choices(least..=free.most, ties)
            }
            None => {
                ties.for_each(drop);
                Choices::ONLY_ZERO
            }
        }
    }

    /// Fills the holes of a level, or none of them if this free value does not work.
    #[inline(always)]
    fn place(&mut self, level: &Level, free: i64) -> bool {
        for (placed, slot) in level.slots.iter().enumerate() {
            let mut value = self.bases[slot.hole] + slot.tie.slope * free;
            if slot.tie.divisor != 1 {
                let is_whole = value % slot.tie.divisor == 0;
                value = if is_whole { value / slot.tie.divisor } else { -1 };
            }
            let is_in_order = slot.above.is_none_or(|hole| self.values[hole] < value);
            if !(is_in_order && value <= slot.most && self.stock.take(value)) {
                self.lift(&level.slots[..placed]);
                return false;
            }
            self.values[slot.hole] = value;
        }
        let is_right = level
            .checks
            .iter()
            .all(|sum| sum.holds(|hole| self.board.excess_of(self.values[hole])));
        if !is_right {
            self.lift(&level.slots);
        }
        is_right
    }

    #[inline(always)]
    fn lift(&mut self, slots: &[Slot]) {
        slots.iter().for_each(|slot| self.stock.put_back(self.values[slot.hole]));
    }
}
