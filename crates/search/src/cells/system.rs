//! The equations of a question, and their general solution.
//!
//! A set of m cells has its share if n² times its sum is m times the total. If the total is not known,
//! as with a pool of numbers, n times the first row stands for it.

use bimagic_grid::{Cell, Entry, Line, cold};
use itertools::Itertools;
use num_integer::Integer;

use super::form::{Form, overflow};
use super::{Board, Pattern};
use crate::Error;
use crate::points::Points;

/// Higher powers than this would prune no more.
const MOST_POWER: u32 = 4;

/// Each weight times this power of its hole's number, less the least, sums with `rest` to 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    pub power: u32,
    /// Holes and their weights, in increasing order.
    pub terms: Vec<(usize, i64)>,
    /// Modulo 2^128, which is exact for the first power.
    pub rest: i128,
}

pub struct System {
    /// The sums of the first power, and those of higher ones.
    pub linear: Vec<Sum>,
    pub higher: Vec<Sum>,
    /// The value of each hole, in terms of as few unknowns as there are free cells.
    pub solution: Vec<Form>,
    /// Independent equations, each with the unknown that no later one has.
    basis: Vec<(usize, Form)>,
}

impl Sum {
    pub fn holes(&self) -> Points {
        self.terms.iter().map(|term| term.0 as u8).collect()
    }

    /// Whether it holds when each hole has this number, less the least. Above the first power, that is
    /// only modulo 2^128.
    pub fn holds(&self, excess: impl Fn(usize) -> i128) -> bool {
        let term = |&(hole, weight): &(usize, i64)| {
            excess(hole).wrapping_pow(self.power).wrapping_mul(weight.into())
        };
        self.terms.iter().map(term).fold(self.rest, i128::wrapping_add) == 0
    }

    /// The sum that gives these cells their share.
    fn of_share(board: &Board, cells: &[Cell], power: u32, total: Option<i128>) -> Self {
        let (order, size) = (board.order as i64, cells.len() as i64);
        let first_row = Line::Row(0).cells(if total.is_none() { board.order } else { 0 });
        let weighted = cells.iter().map(|&cell| (cell, order * order));
        let mut rest = total.unwrap_or(0).wrapping_mul((-size).into());
        let mut terms: Vec<(usize, i64)> = Vec::new();
        for (cell, weight) in weighted.chain(first_row.map(|cell| (cell, -size * order))) {
            if let Some(hole) = board.hole(cell) {
                match terms.binary_search_by_key(&hole, |term| term.0) {
                    Ok(at) => terms[at].1 += weight,
                    Err(at) => terms.insert(at, (hole, weight)),
                }
            }
            let given = board.excess(cell).wrapping_pow(power);
            rest = rest.wrapping_add(given.wrapping_mul(weight.into()));
        }
        terms.retain(|term| term.1 != 0);
        Self { power, terms, rest }
    }

    /// A sum of the first power, as an equation in the values of the holes.
    fn equation(&self, board: &Board) -> Result<Form, Error> {
        let weights = self.terms.iter().map(|term| term.1);
        let common = weights.clone().fold(0, |common: i64, weight| common.gcd(&weight));
        let offset = i128::from(weights.sum::<i64>()) * (board.free[0] - board.least);
        let (constant, left) = (self.rest + offset).div_rem(&(board.spacing * i128::from(common)));
        if left != 0 {
            return Err(no_solution());
        }
        let mut coefficients = vec![0; board.holes.len()];
        self.terms.iter().for_each(|&(hole, weight)| coefficients[hole] = weight / common);
        Ok(Form {
            coefficients,
            constant: constant.try_into().map_err(|_| overflow())?,
            divisor: 0,
        })
    }
}

fn no_solution() -> Error {
    Error::Impossible(
        "the equations that the cells must meet have no solution in these numbers".into(),
    )
}

impl System {
    /// `sum` is that of a row, if it is fixed.
    pub fn new(
        board: &Board,
        demands: &[(Pattern, u32)],
        sum: Option<Entry>,
    ) -> Result<Self, Error> {
        let (mut linear, mut higher) = (Vec::new(), Vec::new());
        for power in 1..=MOST_POWER {
            let total = match sum {
                Some(sum) if power == 1 => Some(total_for(board, sum)?),
                _ => board.total(power),
            };
            let mut add = |cells: &[Cell]| {
                let sum = Sum::of_share(board, cells, power, total);
                if !sum.terms.is_empty() {
                    if power == 1 { &mut linear } else { &mut higher }.push(sum);
                } else if sum.rest != 0 {
                    return Err(Error::Impossible(format!(
                        "the given cells from {} to {} lack their share of the powers {power}",
                        cells[0],
                        cells[cells.len() - 1]
                    )));
                }
                Ok(())
            };
            let mut added = Vec::new();
            for &(pattern, degree) in demands {
                if degree >= power && !added.contains(&pattern) {
                    pattern.each_set(board.order, &mut add)?;
                    added.push(pattern);
                }
            }
        }
        let count = board.holes.len();
        let solution = (0..count).map(|hole| Form::unknown(hole, count)).collect();
        let mut system = Self { linear, higher, solution, basis: Vec::new() };
        system.eliminate(board)?;
        Ok(system)
    }

    fn eliminate(&mut self, board: &Board) -> Result<(), Error> {
        for sum in &self.linear {
            let equation = self.reduced(sum.equation(board)?)?;
            // The unknowns are values of holes, and so are integers.
            let common = equation.coefficients.iter().fold(0, |common: i64, it| common.gcd(it));
            if equation.constant.checked_rem(common).unwrap_or(equation.constant) != 0 {
                return Err(no_solution());
            }
            if let Some(pivot) = equation.pivot(|_| true) {
                self.solution.iter_mut().try_for_each(|form| form.substitute(pivot, &equation))?;
                self.basis.push((pivot, equation));
            }
        }
        let mut is_left = vec![true; board.holes.len()];
        self.basis.iter().for_each(|&(pivot, _)| is_left[pivot] = false);
        for form in &mut self.solution {
            let all = form.coefficients.iter().zip(&is_left);
            form.coefficients = all.filter(|it| *it.1).map(|it| *it.0).collect();
        }
        match self.solution.iter().zip(&board.holes).tuple_combinations().find(|(a, b)| a.0 == b.0)
        {
            Some(((_, one), (_, other))) => Err(Error::Impossible(format!(
                "the equations that the cells must meet put the same number in {one} and in {other}"
            ))),
            None => Ok(()),
        }
    }

    /// An equation in the unknowns that are not eliminated.
    fn reduced(&self, mut equation: Form) -> Result<Form, Error> {
        self.basis.iter().try_for_each(|(pivot, by)| equation.substitute(*pivot, by))?;
        Ok(equation)
    }

    /// The number of free cells.
    pub fn freedom(&self) -> usize {
        self.solution.len() - self.basis.len()
    }

    /// Whether moving each hole to its image in `map` leaves the demands as they are.
    pub fn is_kept_by(&self, map: &[u8]) -> bool {
        let follows = |(_, equation): &(usize, Form)| {
            let coefficients =
                map.iter().map(|&it| equation.coefficients[usize::from(it)]).collect();
            let rest = self.reduced(Form { coefficients, ..*equation });
            rest.is_ok_and(|it| it.constant == 0 && it.pivot(|_| true).is_none())
        };
        let is_demanded = |sum: &Sum| {
            let terms = sum.terms.iter().map(|&(hole, weight)| (usize::from(map[hole]), weight));
            self.higher.contains(&Sum { terms: cold::sorted(terms), ..*sum })
        };
        self.basis.iter().all(follows) && self.higher.iter().all(is_demanded)
    }
}

/// The total of the numbers less the least, in a square whose rows have this sum.
fn total_for(board: &Board, sum: Entry) -> Result<i128, Error> {
    let order = board.order as i128;
    let excess = board.least.checked_mul(order).and_then(|least| sum.checked_sub(least));
    let total = excess.filter(|it| (0..order << 62).contains(it)).map(|it| it * order);
    total
        .filter(|&total| board.total(1).is_none_or(|all| all == total))
        .ok_or_else(|| Error::Impossible(format!("no square on these numbers has the sum {sum}")))
}
