//! Multimagic squares of any order, one line at a time.
//!
//! Every line is found by the one step of `bimagic_balance`: take one option from each of several
//! lists, so that they sum to a target. An option is usually a number with its powers.
//!
//! | Module | Job |
//! |---|---|
//! | `item`, `supply`, `menu`, `share`, `last_four` | Share numbers out among lines that must all have the same sums |
//! | `plain` | Degrees 1 and 2, on any numbers, with any cells given, and with boxes or trimagic diagonals |
//! | `complementing` | Associative and pandiagonal squares, of which only the upper half is free |
//! | `trimagic`, `fives`, `tetramagic`, `pentamagic` | Degrees 3 to 5, where a mirror symmetry sees to the odd powers |
//! | `numbers`, `obstacles` | A user's own numbers, and the reasons why they may not work |
//! | `choosing` | Sets of n² numbers that may work, from a larger pool |

mod centred;
mod choosing;
mod complementing;
mod fives;
mod item;
mod last_four;
mod menu;
mod numbers;
mod obstacles;
mod pentamagic;
mod plain;
mod share;
mod supply;
mod tetramagic;
mod trimagic;

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use bimagic_balance::{Effort, Step};
use bimagic_grid::{BoxShape, Entry, Grid, MAX_ORDER, Partial, Random, Symmetry, cold};
use itertools::Itertools;

use crate::error::{Error, check_order};
pub use choosing::Choosing;
pub use complementing::Complement;
use complementing::Complementing;
use item::{Item, total};
use numbers::Numbers;
use pentamagic::Pentamagic;
use plain::Plain;
use tetramagic::Tetramagic;
use trimagic::Trimagic;

/// The greatest order with a user's numbers or given cells.
const MOST_OWN_ORDER: usize = 256;

/// The work after which such a square is given up, as it may not exist. It takes about a minute.
const OWN_BUDGET: f64 = 4e10;

/// The orders at which a trimagic square can be made associative or pandiagonal.
const COMPLEMENTED_TRIMAGIC: RangeInclusive<usize> = 100..=256;

/// The lines that are being filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The rows.
    Rows,
    /// The columns, or those of the left half where the right half mirrors it.
    Columns,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Rows { "rows" } else { "columns" })
    }
}

/// Is told the stage, how many of its lines are filled, and how many it has.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

/// What a square must have besides its degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Where the complement of each number lies.
    pub complement: Option<Complement>,
    /// Boxes with the sums of a row.
    pub boxes: Option<BoxShape>,
    /// Whether both diagonals have their share of the cubes.
    pub trimagic_diagonals: bool,
}

impl Extras {
    /// Whether the columns of such boxes have enough choice.
    pub fn takes_boxes(shape: BoxShape) -> bool {
        shape.order() >= 16 && shape.rows().max(shape.columns()) >= 5
    }
}

/// A request that balancing can take.
pub struct Balancing {
    order: usize,
    degree: usize,
    /// The numbers, if they are not 1 to n².
    numbers: Option<Numbers>,
    /// The row, the column and the item of each given cell, in reading order.
    given: Vec<(usize, usize, Item)>,
    extras: Extras,
}

impl Balancing {
    /// A normal square, or the orders at which balancing reaches this degree.
    pub fn normal(order: usize, degree: usize) -> Result<Self, &'static str> {
        let is_doubly_even = order.is_multiple_of(4);
        let (is_reached, reach) = match degree {
            1 => ((5..=MAX_ORDER).contains(&order), "balancing takes orders from 5"),
            2 => ((10..=MAX_ORDER).contains(&order), "balancing takes orders from 10"),
            3 => (
                (is_doubly_even && order >= 12 || order % 2 == 1 && order >= 19) && order <= 1024,
                "balancing takes multiples of 4 from 12 and odd orders from 19, up to 1,024",
            ),
            4 => (
                is_doubly_even && (56..=256).contains(&order),
                "balancing takes multiples of 4 from 56 to 256",
            ),
            5 => (
                order.is_multiple_of(32) && (352..=512).contains(&order),
                "balancing takes multiples of 32 from 352 to 512",
            ),
            _ => (false, "balancing goes up to degree 5"),
        };
        let extras = Extras::default();
        let normal = Self { order, degree, numbers: None, given: Vec::new(), extras };
        is_reached.then_some(normal).ok_or(reach)
    }

    /// A square on these numbers, with these cells. Without numbers it has 1 to n², or 0 to n² - 1 if
    /// a given cell holds 0.
    pub fn own(
        order: usize,
        degree: usize,
        numbers: Option<&[Entry]>,
        given: Option<&Partial>,
    ) -> Result<Self, Error> {
        check_order(order)?;
        let invalid = |why: String| Err(Error::Invalid(why));
        if !(1..=2).contains(&degree) {
            return invalid(format!(
                "given cells and unevenly spaced numbers need degree 1 or 2, not {degree}"
            ));
        } else if order > MOST_OWN_ORDER {
            return invalid(format!(
                "given cells and numbers need an order up to {MOST_OWN_ORDER}"
            ));
        } else if let Some(other) = given.map(Partial::order).filter(|&other| other != order) {
            return invalid(format!("the given grid has order {other}, not {order}"));
        } else if let Some(count) = numbers.map(<[_]>::len).filter(|&count| count != order * order)
        {
            return invalid(format!(
                "a square of order {order} needs {order}² numbers, not {count}"
            ));
        } else if let Some(twice) = numbers.and_then(|all| all.iter().duplicates().next()) {
            return invalid(format!("the numbers must be distinct, but {twice} is there twice"));
        }
        let plain = Self::normal(order, degree).map_err(|reach| {
            Error::Unknown(format!(
                "degree {degree} at order {order} with given cells or numbers: {reach}"
            ))
        })?;

        let cells = given.into_iter().flat_map(Partial::given).collect_vec();
        let numbers = match numbers {
            Some(numbers) => Numbers::new(&cold::sorted(numbers.iter().copied()))?,
            None => Numbers::consecutive(cells.iter().all(|it| it.1 != 0).into(), order * order),
        };
        let (mut given, mut places) = (Vec::new(), HashMap::new());
        for (cell, entry) in cells {
            let Some(item) = numbers.item(entry) else {
                let [least, most] = numbers.ends().map(|item| numbers.number(item));
                return invalid(format!(
                    "{cell} holds {entry}, which is not one of the numbers from {least} to {most}"
                ));
            };
            if let Some(other) = places.insert(item, cell) {
                let remedy = if entry == 0 { "; write . for an empty cell" } else { "" };
                return invalid(format!(
                    "{entry} is given twice: in {other} and in {cell}{remedy}"
                ));
            }
            given.push((cell.row, cell.column, item));
        }
        let obstacle = obstacles::of_numbers(&numbers, order, degree)
            .or_else(|| obstacles::of_cells(&numbers, &given, order, degree));
        match obstacle {
            Some(proof) => Err(Error::Impossible(proof)),
            None => Ok(Self { numbers: Some(numbers), given, ..plain }),
        }
    }

    /// The same square with more properties, if balancing reaches them.
    pub fn with(mut self, extras: Extras) -> Result<Self, Error> {
        let Extras { complement, boxes, trimagic_diagonals } = extras;
        let is_evenly_spaced = self.numbers.as_ref().is_none_or(Numbers::are_evenly_spaced);
        let is_from = |least: usize| self.order >= least && self.order % 4 != 2;
        let reach = if extras == Extras::default() {
            return Ok(self);
        } else if self.degree != 2 && (self.degree != 3 || boxes.is_some()) {
            "balancing adds these properties only at degree 2"
        } else if self.degree == 3 && !COMPLEMENTED_TRIMAGIC.contains(&self.order) {
            "balancing takes associative and pandiagonal trimagic squares from order 100 to 256"
        } else if !is_evenly_spaced && (complement.is_some() || trimagic_diagonals) {
            "balancing needs evenly spaced numbers for these properties"
        } else if complement.is_some() && boxes.is_some() {
            "balancing gives no boxes to an associative or pandiagonal square"
        } else if complement == Some(Complement::Opposite) && !is_from(11) {
            "balancing takes associative squares from order 11, apart from the orders 4k+2"
        } else if complement == Some(Complement::Halfway) && !self.order.is_multiple_of(4) {
            "balancing takes pandiagonal squares at the multiples of 4 from 12"
        } else if complement.is_none() && trimagic_diagonals && !is_from(12) {
            "balancing takes trimagic diagonals from order 12, apart from the orders 4k+2"
        } else if boxes.is_some_and(|shape| !Extras::takes_boxes(shape)) {
            "balancing takes boxes of 16 cells or more, apart from 4x4"
        } else {
            if let Some(complement) = complement {
                let number = |item| self.number(item);
                complement.check(self.order, &self.given, number)?;
            }
            self.extras = extras;
            return Ok(self);
        };
        Err(Error::Unknown(reach.into()))
    }

    /// The number that an item of a square of degree 1 or 2 stands for.
    fn number(&self, item: Item) -> Entry {
        self.numbers.as_ref().map_or(Entry::from(item) + 1, |numbers| numbers.number(item))
    }

    /// The square. A normal one with no given cells is sought until it is found or `stop` is true.
    pub fn square(
        &self,
        random: Random,
        stop: &AtomicBool,
        progress: Progress,
    ) -> Result<Grid, Error> {
        let budget = if self.numbers.is_some() { OWN_BUDGET } else { f64::INFINITY };
        self.within(budget, random, stop, progress)
    }

    fn within(
        &self,
        budget: f64,
        random: Random,
        stop: &AtomicBool,
        progress: Progress,
    ) -> Result<Grid, Error> {
        let order = self.order;
        let effort = &mut Effort::new(random, stop).with_budget(budget);
        let normal = |numbers: Vec<Item>| numbers.into_iter().map(Entry::from).collect();
        let entries = match (self.degree, self.extras.complement) {
            (degree, Some(complement)) => {
                let search = Complementing::new(order, degree, complement, &self.given, progress);
                search
                    .square(effort)
                    .map(|items| items.into_iter().map(|it| self.number(it)).collect())
            }
            (1, _) => self.plain::<1>(effort, progress)?,
            (2, _) => self.plain::<2>(effort, progress)?,
            (3, _) => Trimagic { order, progress }.square(effort).map(normal),
            (4, _) => Tetramagic { order, progress }.square(effort).map(normal),
            _ => Pentamagic { order, progress }.square(effort).map(normal),
        };
        match entries {
            Some(entries) if self.has_tall_boxes() => {
                Ok(Symmetry::Transpose.apply(&Grid::new(order, entries)?))
            }
            Some(entries) => Ok(Grid::new(order, entries)?),
            None if effort.is_stopped() => Err(Error::Stopped),
            None => Err(Error::Unknown(
                "balancing gave up, which proves nothing. Fewer given cells, numbers that lie closer \
                 together and a larger order all make it easier"
                    .into(),
            )),
        }
    }

    /// The columns of a wide box have more choice, so a square with tall ones is built transposed.
    fn has_tall_boxes(&self) -> bool {
        self.extras.boxes.is_some_and(|shape| shape.rows() > shape.columns())
    }

    fn plain<const D: usize>(
        &self,
        effort: &mut Effort,
        progress: Progress,
    ) -> Result<Option<Vec<Entry>>, Error> {
        let (order, mut given) = (self.order, self.given.clone());
        let Extras { mut boxes, trimagic_diagonals, .. } = self.extras;
        if self.has_tall_boxes() {
            boxes = boxes.and_then(|shape| BoxShape::new(shape.columns(), shape.rows()).ok());
            given.iter_mut().for_each(|(row, column, _)| std::mem::swap(row, column));
        }
        let normal;
        let numbers = match &self.numbers {
            Some(numbers) if !given.is_empty() => numbers,
            Some(numbers) => self.check_spread::<D>(numbers, effort).map(|()| numbers)?,
            None => {
                normal = Numbers::consecutive(1, order * order);
                &normal
            }
        };
        let weigh = |item| numbers.weigh::<D>(item);
        let (items, given) = (&numbers.items, &given);
        let plain =
            Plain { order, items, given, boxes, trimagic_diagonals, weigh: &weigh, progress };
        let square = plain.square(effort);
        Ok(square.map(|items| items.into_iter().map(|item| numbers.number(item)).collect()))
    }

    /// Refuses numbers that are too far apart. Once the rows are chosen, there are (n!)^(n-1) ways to
    /// order them, and n - 1 columns must be right. So a column must be right once in n! tries at least.
    fn check_spread<const D: usize>(
        &self,
        numbers: &Numbers,
        effort: &Effort,
    ) -> Result<(), Error> {
        let (order, weigh) = (self.order, |item| numbers.weigh::<D>(item));
        let sums = total(numbers.items.iter().copied(), &weigh);
        let mut step = Step::new(sums.map(|sum| sum / order as i128));
        for row in 0..order {
            step.push(numbers.items[row..].iter().step_by(order).map(|&item| weigh(item)));
        }
        let rarity = step.forecast(effort).rarity;
        let orderings: f64 = (1..=order).map(|k| bimagic_balance::log2(k as f64)).sum();
        if rarity <= orderings {
            return Ok(());
        }
        Err(Error::Unknown(format!(
            "the numbers are too far apart for order {order}: a line has the right sums once in about \
             2^{rarity:.0} tries, and balancing needs better than 2^{orderings:.0}"
        )))
    }
}
