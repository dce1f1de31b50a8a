//! The step that chooses a line from a supply.

use std::borrow::Cow;

use bimagic_balance::{Effort, Step, exp2};
use bimagic_grid::Random;
use itertools::Itertools;

use super::item::{Item, OpenLine, Weigh, total};
use super::supply::{Kind, Supply};

/// Making an option takes about a thousandth of this. So lists may grow to one option for this much
/// of the work that they stand to save.
const WORK_PER_OPTION: f64 = 4096.0;

/// The least and the greatest limit on the options of a run.
const OPTIONS_IN_RUN: (f64, f64) = (256.0, 400_000.0);

/// With fewer solutions than this, a step is given more freedom if it can be.
const SCARCE: f64 = 64.0;

/// Freedom of this many times the rarity is all that a step can use to advantage.
const AMPLE: f64 = 3.0;

/// A line this long has more freedom than four lists of sums can hold, so it needs enough runs for the
/// step to merge some.
const LONG_LINE: usize = 64;
const RUNS_TO_MERGE: usize = 16;

/// A step, and what its options stand for.
pub struct Menu<const D: usize> {
    pub step: Step<D>,
    lists: Vec<List>,
}

/// Options laid end to end. Each has one item for each of the `groups`, which may repeat.
struct List {
    groups: Vec<usize>,
    items: Vec<Item>,
}

impl Supply {
    /// The step that fills `line`.
    ///
    /// Where a line takes many items of a group, the group is cut into runs of neighbours, and the
    /// line takes its share of each. Short runs make the sums vary little, and so suit most lines.
    /// The last few lines need the greater freedom of long runs.
    pub fn menu<const D: usize>(
        &self,
        line: &OpenLine<D>,
        weigh: Weigh<D>,
        effort: &mut Effort,
    ) -> Menu<D> {
        let menu = self.menu_within(0.0, line, weigh, &mut effort.random);
        if self.quota == 1 {
            return menu;
        }
        let forecast = menu.step.forecast(effort);
        let most = forecast.work_for_one / WORK_PER_OPTION;
        let is_cheap = forecast.solutions >= SCARCE && most < OPTIONS_IN_RUN.0;
        if is_cheap || forecast.freedom > AMPLE * forecast.rarity {
            return menu;
        }
        self.menu_within(
            most.clamp(OPTIONS_IN_RUN.0, OPTIONS_IN_RUN.1),
            line,
            weigh,
            &mut effort.random,
        )
    }

    /// The step with as many solutions as it can have.
    pub fn widest_menu<const D: usize>(
        &self,
        line: &OpenLine<D>,
        weigh: Weigh<D>,
        effort: &mut Effort,
    ) -> Menu<D> {
        self.menu_within(OPTIONS_IN_RUN.1, line, weigh, &mut effort.random)
    }

    fn menu_within<const D: usize>(
        &self,
        most: f64,
        line: &OpenLine<D>,
        weigh: Weigh<D>,
        random: &mut Random,
    ) -> Menu<D> {
        let lists = match self.kind {
            Kind::UpperRows(order) => self.lists_of_pairs(order, &line.pins),
            _ => self.lists_of_runs(most, &line.pins, random),
        };
        let mut step = Step::new(line.need);
        for list in &lists {
            let options = list.items.chunks(list.groups.len());
            step.push(options.map(|items| total(items.iter().copied(), weigh)));
        }
        Menu { step, lists }
    }

    /// The lists of the longest runs that have no more than `most` options.
    fn lists_of_runs(&self, most: f64, pinned: &[(usize, Item)], random: &mut Random) -> Vec<List> {
        let mut pins = vec![Vec::new(); self.groups.len()];
        pinned.iter().for_each(|&(group, item)| pins[group].push(item));
        let mut lists = Vec::new();
        for (group, (items, pins)) in self.groups.iter().zip(pins).enumerate() {
            let quota = self.quota - pins.len();
            let (mut items, mut slots, mut own_pin) = (Cow::from(items), quota, None);
            match pins[..] {
                _ if quota <= 1 => {}
                [] => {}
                // A single pin is part of the share of the run that it lies in.
                [pin] => {
                    let below = items.partition_point(|&item| item < pin);
                    items.to_mut().insert(below, pin);
                    (slots, own_pin) = (quota + 1, Some(pin));
                }
                // Several may call for a line that leans far to one side, which runs cannot.
                _ => random.shuffle(items.to_mut()),
            }
            let is_short = |runs: usize| {
                let width = slots.div_ceil(runs);
                let signs = if self.kind == Kind::Magnitudes { exp2(width as f64) } else { 1.0 };
                signs * binomial((items.len() * width).div_ceil(slots), width) <= most
            };
            // The step deals its lists into four, so a multiple of four runs is best.
            let (least, more) = match self.groups.len() {
                1 if slots >= LONG_LINE => (RUNS_TO_MERGE, 4),
                1 => (4, 4),
                groups => (4_usize.div_ceil(groups), 1),
            };
            let runs = (least..slots).step_by(more).find(|&runs| most > 0.0 && is_short(runs));
            let runs = runs.unwrap_or(slots);
            for run in 0..runs {
                let [from, to] = [run, run + 1].map(|end| slots * end / runs);
                let [first, last] =
                    [from, to].map(|end| (items.len() as u64 * end as u64 / slots as u64) as usize);
                let mut run = items[first..last].to_vec();
                run.retain(|&item| Some(item) != own_pin);
                let width = to - from - (last - first - run.len());
                let mut items = match width {
                    0 => continue,
                    1 => run,
                    _ => run.into_iter().combinations(width).flatten().collect(),
                };
                if self.kind == Kind::Magnitudes {
                    items = with_all_signs(items, width);
                }
                lists.push(List { groups: vec![group; width], items });
            }
        }
        lists
    }

    /// The lists that fill a column from the [upper rows](Self::upper_rows). A row and its opposite
    /// share one list, since they must not both use the same item.
    fn lists_of_pairs(&self, order: usize, pinned: &[(usize, Item)]) -> Vec<List> {
        let mut is_open = vec![true; order];
        pinned.iter().for_each(|&(row, _)| is_open[row] = false);
        let mut lists = Vec::new();
        for (upper, items) in self.groups.iter().enumerate() {
            let (lower, items) = (order - 1 - upper, items.iter().copied());
            let (groups, items) = match (is_open[upper], is_open[lower]) {
                (false, false) => continue,
                (true, false) => (vec![upper], items.collect()),
                (false, true) => (vec![lower], items.map(|it| -it).collect()),
                _ if upper == lower => (vec![upper], items.flat_map(|it| [it, -it]).collect()),
                _ => {
                    let pairs = items.tuple_combinations().flat_map(|(a, b)| [a, -b, b, -a]);
                    (vec![upper, lower], pairs.collect())
                }
            };
            lists.push(List { groups, items });
        }
        lists
    }
}

impl<const D: usize> Menu<D> {
    /// The items of a choice, each with its group.
    pub fn items(&self, choice: &[usize]) -> Vec<(usize, Item)> {
        let mut taken = Vec::new();
        for (list, &option) in self.lists.iter().zip(choice) {
            let items = &list.items[option * list.groups.len()..];
            taken.extend(list.groups.iter().copied().zip(items.iter().copied()));
        }
        taken
    }

    /// The items of one random solution.
    pub fn solve(&self, effort: &mut Effort) -> Option<Vec<(usize, Item)>> {
        self.step.solve(effort).map(|choice| self.items(&choice))
    }
}

/// Options of this `width`, laid end to end, with their items signed in every way.
fn with_all_signs(mut items: Vec<Item>, width: usize) -> Vec<Item> {
    for place in 0..width {
        let length = items.len();
        items.extend_from_within(..);
        items[length + place..].iter_mut().step_by(width).for_each(|item| *item = -*item);
    }
    items
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64).product()
}
