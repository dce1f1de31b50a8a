//! Sharing a supply out among lines, so that each has the right sums.
//!
//! Every line that is filled leaves less choice for the rest, and the last has none: it is right
//! because the others are. So the work has three stages.
//!
//! 1. While many lines are left, the supply is split among several of them, and they are filled at
//!    the same time.
//! 2. Then they are filled one at a time, and a line is given back if those after it cannot be filled.
//! 3. Once a line has few enough solutions, all those of all the remaining lines are listed, and
//!    `cover` fits them together. Small orders need that, and large ones end before it is reached.

use std::cell::Cell;

use bimagic_balance::Effort;
use bimagic_grid::{Random, cold};
use itertools::Itertools;

use super::item::{Item, OpenLine, Weigh};
use super::menu::Menu;
use super::supply::Supply;
use crate::cover::Cover;
use crate::square::inverse;

/// Three bits of freedom for each cell are enough for most lines.
const OPTIONS_EACH: usize = 8;

/// The most lines that are filled together.
const MOST_AT_ONCE: usize = 256;

/// How many solutions of a line are tried before the line before it is given back.
const TRIES_PER_LINE: usize = 32;

/// The steps in the second stage, after which it is better to start afresh.
const STEPS: usize = 1 << 13;

/// The comparisons in a cover that count as one step.
const COMPARISONS_PER_STEP: usize = 1 << 12;

/// A cover that is found counts as this many comparisons, for what is then done with it.
const COMPARISONS_PER_COVER: usize = 1 << 19;

/// The third stage needs a supply of no more items than this.
const MOST_COVERED: usize = 128;

/// The third stage begins at a line with so few solutions, if listing them is so little work.
const LISTABLE: (f64, f64) = (4000.0, 3e7);

/// It is left for later if any line turns out to have more solutions than this.
const MOST_CANDIDATES: usize = 1 << 16;

/// Up to this order an attempt at a square is short and usually fails.
const LARGEST_SHORT: usize = 13;

/// The lines with the least turns are filled first.
pub type Turn = (i64, usize);

/// A further test of the line with this index. It may also change the items, as by giving them signs.
pub type Accept<'a> = &'a (dyn Fn(usize, Vec<Item>, &mut Effort) -> Option<Vec<Item>> + Sync);

/// Takes the filled lines and what is left of the supply. If it gives `None`, the search goes on.
pub type Finish<'a> =
    &'a mut dyn FnMut(&[Vec<Item>], &Supply, &mut Effort) -> Option<Vec<Vec<Item>>>;

/// Lines to be filled, in this order. A filled line has its items in the order of their groups.
pub struct Sharing<'a, const D: usize> {
    pub lines: &'a [OpenLine<D>],
    pub weigh: Weigh<'a, D>,
    pub accept: Option<Accept<'a>>,
    /// Lines are filled together only while each can have this many options in each list.
    pub options_each: usize,
    /// Is told how many lines are filled.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

/// The index of a line, and items that it may take.
type Candidate = (usize, Vec<(usize, Item)>);

/// The second and third stages.
struct Backtrack<'a, const D: usize> {
    sharing: &'a Sharing<'a, D>,
    filled: Vec<Vec<Item>>,
    steps_left: usize,
    finish: Finish<'a>,
}

impl<'a, const D: usize> Sharing<'a, D> {
    pub fn new(
        lines: &'a [OpenLine<D>],
        weigh: Weigh<'a, D>,
        progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        Self { lines, weigh, accept: None, options_each: OPTIONS_EACH, progress }
    }

    /// One attempt to fill all the lines.
    pub fn fill(&self, supply: Supply, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        self.fill_and(supply, effort, &mut |lines, _, _| Some(lines.to_vec()))
    }

    /// One attempt to fill the lines in the order of their `turn`. They come back in their own order.
    pub fn fill_in_turn(
        &self,
        turn: &dyn Fn(usize) -> Turn,
        supply: Supply,
        effort: &mut Effort,
    ) -> Option<Vec<Vec<Item>>> {
        let turns = in_turn(self.lines.len(), turn);
        let lines = turns.iter().map(|&line| self.lines[line].clone()).collect_vec();
        let accept = |index: usize, items, effort: &mut Effort| match self.accept {
            Some(accept) => accept(turns[index], items, effort),
            None => Some(items),
        };
        let mut filled =
            Sharing { lines: &lines, accept: Some(&accept), ..*self }.fill(supply, effort)?;
        Some(inverse(&turns).into_iter().map(|turn| std::mem::take(&mut filled[turn])).collect())
    }

    /// One attempt to fill all the lines in a way that `finish` takes.
    pub fn fill_and(
        &self,
        mut supply: Supply,
        effort: &mut Effort,
        finish: Finish,
    ) -> Option<Vec<Vec<Item>>> {
        let mut filled: Vec<Option<Vec<Item>>> = vec![None; self.lines.len()];
        let (mut open, mut failures) = ((0..self.lines.len()).collect_vec(), 0);
        // The lines that are left for the second stage must be the last ones.
        while open.len() >= 2 * self.options_each
            || open.first() < Some(&(filled.len() - open.len()))
        {
            let Some(&first) = open.first() else { break };
            (self.progress)(filled.len() - open.len());
            // A line that failed with a part of the supply gets the whole of it.
            let at_once = if failures > 0 { 1 } else { open.len() / self.options_each };
            let parts = supply.split(at_once.clamp(1, MOST_AT_ONCE), &mut effort.random);
            let done = effort.each(parts.len(), &|job, effort| {
                let line = open[job];
                let menu = parts[job].menu(&self.lines[line], self.weigh, effort);
                let mut solutions = menu.step.solutions();
                for _ in 0..TRIES_PER_LINE {
                    let taken = menu.items(&solutions.next(effort)?);
                    if let Some(items) = self.completed(line, &taken, effort) {
                        return Some((line, taken, items));
                    }
                }
                None
            });
            let mut gone = Vec::new();
            for (line, taken, items) in done.into_iter().flatten() {
                gone.extend(taken);
                filled[line] = Some(items);
            }
            supply.remove(&gone);
            open.retain(|&line| filled[line].is_none());
            failures = if filled[first].is_some() { 0 } else { failures + 1 };
            if failures > 2 || effort.is_over() {
                return None;
            }
        }
        let filled = filled.into_iter().flatten().collect();
        Backtrack { sharing: self, filled, steps_left: STEPS, finish }.extend(&supply, effort)
    }

    /// The whole line, with its pins, if it is accepted.
    pub(super) fn completed(
        &self,
        line: usize,
        taken: &[(usize, Item)],
        effort: &mut Effort,
    ) -> Option<Vec<Item>> {
        let items = by_group(&self.lines[line].pins, taken);
        match self.accept {
            Some(accept) => accept(line, items, effort),
            None => Some(items),
        }
    }
}

impl<const D: usize> Backtrack<'_, D> {
    fn extend(&mut self, supply: &Supply, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let (sharing, index) = (self.sharing, self.filled.len());
        (sharing.progress)(index);
        let Some(line) = sharing.lines.get(index) else {
            return (self.finish)(&self.filled, supply, effort);
        };
        self.steps_left = self.steps_left.checked_sub(1)?;
        let menu = supply.menu(line, sharing.weigh, effort);
        if let Some(cover) = self.list_all(&menu, supply, effort) {
            return self.cover(&cover, effort);
        }
        let mut solutions = menu.step.solutions();
        for _ in 0..TRIES_PER_LINE {
            let taken = menu.items(&solutions.next(effort)?);
            let Some(items) = sharing.completed(index, &taken, effort) else { continue };
            let mut rest = supply.clone();
            rest.remove(&taken);
            self.filled.push(items);
            let result = self.extend(&rest, effort);
            self.filled.pop();
            if result.is_some() || self.steps_left == 0 {
                return result;
            }
        }
        None
    }

    /// Every solution of every remaining line, if the third stage can begin. `next` is the menu of
    /// the first of those lines. They must use up the supply.
    fn list_all(
        &self,
        next: &Menu<D>,
        supply: &Supply,
        effort: &mut Effort,
    ) -> Option<Cover<Candidate>> {
        let lines = &self.sharing.lines[self.filled.len()..];
        if supply.quota > 1 || lines.len() < 3 || supply.size() > MOST_COVERED {
            return None;
        }
        let forecast = next.step.forecast(effort);
        if forecast.solutions > LISTABLE.0 || forecast.work_for_all > LISTABLE.1 {
            return None;
        }
        // Each item of the supply is to be covered once, and so is each line.
        let items = supply.items();
        let mut cover = Cover::of_items(items.len() + lines.len());
        for (index, line) in lines.iter().enumerate() {
            let menu = supply.menu(line, self.sharing.weigh, effort);
            if menu.step.forecast(effort).work_for_all > 16.0 * LISTABLE.1 {
                return None;
            }
            let all = menu.step.all(MOST_CANDIDATES, effort)?;
            for taken in all.iter().map(|choice| menu.items(choice)) {
                let numbers = taken
                    .iter()
                    .map(|item| items.partition_point(|&other| other < supply.source(*item)));
                let numbers = numbers.chain([items.len() + index]).collect_vec();
                cover.push((self.filled.len() + index, taken), numbers);
            }
            if all.is_empty() {
                break;
            }
        }
        Some(cover)
    }

    fn cover(&mut self, cover: &Cover<Candidate>, effort: &mut Effort) -> Option<Vec<Vec<Item>>> {
        let (allowed, comparisons) = (self.steps_left * COMPARISONS_PER_STEP, Cell::new(0));
        let mut go_on = |more| comparisons.replace(comparisons.get() + more) <= allowed;
        let random = &mut Random::new(effort.random.bits(), 0);
        let result = cover.search(random, &mut go_on, &mut |chosen| {
            comparisons.set(comparisons.get() + COMPARISONS_PER_COVER);
            let mut all = self.filled.clone();
            for (line, taken) in cold::sorted_by_key(chosen, |it| it.0) {
                all.push(self.sharing.completed(*line, taken, effort)?);
            }
            (self.finish)(&all, &Supply::crossing(Vec::new()), effort)
        });
        effort.spend(comparisons.get() as f64);
        self.steps_left = self.steps_left.saturating_sub(comparisons.get() / COMPARISONS_PER_STEP);
        result
    }
}

/// Makes attempts at a square of this order until one succeeds. Where they are short, each thread makes its own.
pub fn attempts(
    order: usize,
    effort: &mut Effort,
    attempt: &(dyn Fn(&mut Effort) -> Option<Vec<Vec<Item>>> + Sync),
) -> Option<Vec<Vec<Item>>> {
    if order <= LARGEST_SHORT { effort.first(attempt) } else { effort.retry(attempt) }
}

/// The indices of so many lines, in the order of their turns.
fn in_turn(lines: usize, turn: &dyn Fn(usize) -> Turn) -> Vec<usize> {
    cold::sorted_by_key(0..lines, |&line| turn(line))
}

/// The items of a line in the order of their groups, with the pins first in each.
fn by_group(pins: &[(usize, Item)], taken: &[(usize, Item)]) -> Vec<Item> {
    cold::sorted_by_key([pins, taken].concat(), |it| it.0).iter().map(|it| it.1).collect()
}
