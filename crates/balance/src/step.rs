//! The question: lists of options, and a target.

use crate::bits::{exp2, log2};
use crate::lattice::Lattice;
use crate::spread::Spread;
use crate::vector::{Vector, difference, floats, sum};
use crate::{Effort, scheme};

/// For each list, the index of the option that is taken from it.
pub type Choice = Vec<usize>;

/// Lists of options, and the sum that one from each must have.
///
/// The estimates assume that the sums can be any vectors of integers. So divide out what the options
/// have in common: use x and x(x-1)/2, not x and x², which are both odd or both even. A step that
/// ignores this is solved more slowly, but not wrongly. Every sum must fit in 127 bits.
#[derive(Clone, Debug)]
pub struct Step<const D: usize> {
    options: Vec<Vector<D>>,
    /// Where each list begins in `options`, and where the last ends.
    starts: Vec<usize>,
    target: Vector<D>,
}

/// What to expect of a step.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The number of choices, in bits.
    pub freedom: f64,
    /// The number of random choices that it takes to hit the target once, in bits.
    pub rarity: f64,
    /// The number of solutions.
    pub solutions: f64,
    /// The work of finding one. With fewer than one solution, it is that of all the steps like this
    /// one that it takes.
    pub work_for_one: f64,
    /// The work of finding all.
    pub work_for_all: f64,
}

impl<const D: usize> Step<D> {
    /// A step with no lists yet.
    pub fn new(target: Vector<D>) -> Self {
        Self { options: Vec::new(), starts: vec![0], target }
    }

    /// Adds a list.
    pub fn push(&mut self, options: impl IntoIterator<Item = Vector<D>>) {
        self.options.extend(options);
        self.starts.push(self.options.len());
    }

    /// Whether a congruence with a small modulus rules the target out. A search is slow to give up on
    /// such a step, so ask this first where they are common.
    pub fn is_ruled_out(&self) -> bool {
        let mut lattice = Lattice::new();
        for list in self.lists() {
            list.iter().for_each(|option| _ = lattice.insert(difference(option, &list[0])));
            if lattice.is_everything() {
                return false;
            }
        }
        self.has_empty_list() || lattice.insert(self.error(&vec![0; self.lists().len()]))
    }

    /// Estimates the solutions and the work, without searching.
    pub fn forecast(&self, effort: &Effort) -> Forecast {
        if self.has_empty_list() {
            let (rarity, work_for_one) = (f64::INFINITY, f64::INFINITY);
            return Forecast {
                freedom: 0.0,
                rarity,
                solutions: 0.0,
                work_for_one,
                work_for_all: 0.0,
            };
        }
        let (freedom, rarity) = (self.freedom(), self.spread().rarity());
        let scheme = scheme::best(freedom, rarity, self.lists().len(), effort.list_bits());
        Forecast {
            freedom,
            rarity,
            solutions: exp2(freedom - rarity),
            work_for_one: scheme.map_or(f64::INFINITY, |scheme| scheme.work),
            work_for_all: scheme::work_for_all(freedom),
        }
    }

    pub(crate) fn lists(&self) -> impl ExactSizeIterator<Item = &[Vector<D>]> {
        (0..self.starts.len() - 1).map(|list| self.list(list))
    }

    pub(crate) fn list(&self, list: usize) -> &[Vector<D>] {
        &self.options[self.starts[list]..self.starts[list + 1]]
    }

    /// The number of options in all lists.
    pub(crate) fn size(&self) -> usize {
        self.options.len()
    }

    pub(crate) fn has_empty_list(&self) -> bool {
        self.lists().any(<[_]>::is_empty)
    }

    pub(crate) fn freedom(&self) -> f64 {
        self.lists().map(|list| log2(list.len() as f64)).sum()
    }

    /// How the error of a random choice is spread.
    pub(crate) fn spread(&self) -> Spread<D> {
        let mut spread = Spread::at(floats(self.error(&vec![0; self.lists().len()])));
        for list in self.lists() {
            spread.add_list(list.iter().map(|option| floats(difference(option, &list[0]))));
        }
        spread
    }

    /// The sum of a choice, less the target.
    pub(crate) fn error(&self, choice: &[usize]) -> Vector<D> {
        let taken = self.lists().zip(choice).map(|(list, &option)| list[option]);
        difference(&sum(taken), &self.target)
    }
}
