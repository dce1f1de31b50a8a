//! Latin squares, and the choice of a method for them.
//!
//! The completion solver goes first, for a moment. That settles a puzzle, and most wishes for a few squares; if it
//! stalls on those, a SAT solver takes over. A search with many results is far quicker as a partition of the cells
//! into the places of each symbol, which the engine finds. Where those places are too many to list, the completion
//! solver does that search too.
//!
//! A record holds the digit of each cell, row by row.

use bimagic_classify::Equivalence;
use bimagic_grid::BoxShape;
use itertools::Itertools;

use super::board::pencils;
use super::candidates::gather;
use super::completions::{self, Few, reduced};
use crate::completion::{Branching, Ending, Extra, LatinQuestion, Solver};
use crate::engine::{Load, Rules, Transversals, Tree};
use crate::lines::Lines;
use crate::meter::{Flow, Meter};
use crate::points::{MAX_ENGINE_ORDER, Points};
use crate::{Enumeration, Error, Selection, Sink};

/// The most squares that the completion solver is asked for, before any other method is set up.
const FEW: u64 = 1000;

impl Extra {
    /// Sets up the search for the possible places of one symbol, among the cells for which
    /// `symbol` gives `Some`. Places must have each of the `symbols`, a set of bits, once.
    pub(crate) fn places(
        self,
        order: usize,
        symbols: u64,
        symbol: impl Fn(usize) -> Option<u64>,
        meter: &Meter,
    ) -> Transversals {
        let items = |row: usize, column: usize| {
            let index =
                |shape: BoxShape| row / shape.rows() * shape.rows() + column / shape.columns();
            let diagonals = u64::from(row == column) | u64::from(row + column + 1 == order) << 1;
            self.boxes.map_or(0, |shape| 1 << (16 + index(shape)))
                | if self.diagonal { diagonals << 32 } else { 0 }
        };
        let all = (0..order)
            .cartesian_product(0..order)
            .fold(symbols, |all, (row, column)| all | items(row, column));
        Transversals::new(meter.simd, order, Load { items: all, weight: 0 }, |row, column| {
            Some(Load { items: symbol(row * order + column)? | items(row, column), weight: 0 })
        })
    }
}

/// The Latin squares, up to order [`MAX_LATIN_ORDER`](crate::MAX_LATIN_ORDER). With a `limit`, any so many will do.
pub fn latin_squares(
    question: &LatinQuestion,
    mut selection: Selection,
    limit: Option<u64>,
    meter: &Meter,
) -> Result<Box<dyn Enumeration>, Error> {
    question.check_possible()?;
    let few = limit.filter(|&limit| limit <= FEW && selection.takes_all());
    // Without such a limit, a second square shows that the order of the results matters.
    let most = few.unwrap_or(2) as usize;
    if selection.up_to != Equivalence::None {
        selection.first_require(question.test());
    }
    let (cells, mut squares) = (question.given.len(), Vec::new());
    let solver = Solver::new(question, Branching::Tightest, meter);
    let ending = solver.map_or(Ending::Exhausted, |solver| solver.first(most, &mut squares));
    if meter.visit(0).is_break() {
        return Err(Error::Stopped);
    }
    if ending == Ending::Exhausted || few.is_some() {
        let more =
            (ending == Ending::Stalled).then(|| (question.clone(), most - squares.len() / cells));
        return Ok(Box::new(Few { cells, squares, selection, more }));
    }
    if question.order() <= MAX_ENGINE_ORDER && !question.symmetric {
        match LatinSquares::places(question, meter) {
            Ok(lines) => return Ok(Box::new(LatinSquares::new(question, lines, selection, meter))),
            Err(Error::TooManyLines(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Box::new(completions::all(question, selection, meter)))
}

/// All the Latin squares, if there are no more than `most` and that is quickly shown.
pub fn few_latin_squares(
    question: &LatinQuestion,
    most: usize,
    meter: &Meter,
) -> Option<Vec<Vec<u8>>> {
    let mut squares = Vec::new();
    let solver = Solver::new(question, Branching::Tightest, meter);
    let ending = solver.map_or(Ending::Exhausted, |solver| solver.first(most + 1, &mut squares));
    let squares = squares.chunks(question.given.len()).map(Vec::from);
    (ending == Ending::Exhausted).then(|| squares.collect())
}

/// The digits that are given, and those that are not.
fn used_and_free(question: &LatinQuestion) -> (Vec<u8>, Vec<u8>) {
    (0..question.order() as u8).partition(|&digit| question.given.contains(&Some(digit)))
}

impl LatinSquares {
    /// The sets of cells that one digit could fill. The digits that are not given all have the same.
    fn places(question: &LatinQuestion, meter: &Meter) -> Result<Lines, Error> {
        let &LatinQuestion { ref given, extra, .. } = question;
        let (order, (used, free)) = (question.order(), used_and_free(question));
        gather(Points::first(given.len()), meter, |found| {
            used.iter().chain(free.first()).try_for_each(|&digit| {
                let usable = |cell: usize| {
                    let row = &given[cell / order * order..][..order];
                    given[cell] == row.contains(&Some(digit)).then_some(digit)
                };
                let places = extra.places(order, 0, |cell| usable(cell).then_some(0), meter);
                places.all(meter, &mut |path| found(path.points(order)))
            })
        })
    }

    fn new(question: &LatinQuestion, lines: Lines, selection: Selection, meter: &Meter) -> Self {
        let (order, (_, free)) = (question.order(), used_and_free(question));
        let rules = Rules { order, pencils: pencils(order), ..Rules::default() };
        let tree = Tree::plain(rules, lines, question.seed, 0.0, meter.simd);
        Self { tree, question: question.clone(), free, selection }
    }
}

struct LatinSquares {
    tree: Tree,
    question: LatinQuestion,
    /// The digits that are not given.
    free: Vec<u8>,
    selection: Selection,
}

impl Enumeration for LatinSquares {
    fn units(&self) -> u64 {
        self.tree.units()
    }

    fn work(&self) -> f64 {
        self.tree.work()
    }

    /// Each reduced square stands for n!(n-1)! squares. One thread can count those up to order 7.
    fn count(&self, meter: &Meter) -> Option<u128> {
        let order = self.tree.rules.order;
        let is_free = self.question.is_blank() && self.question.is_plain();
        if order > 7 || !is_free || !self.selection.takes_all() {
            return None;
        }
        let question = LatinQuestion { given: reduced(order, true), seed: None, ..self.question };
        let lines = Self::places(&question, meter).ok()?;
        let reduced = Self::new(&question, lines, Selection::default(), meter);
        let mut sink = Sink::counting(meter);
        (0..reduced.units())
            .try_for_each(|unit| reduced.run(unit, meter, &mut sink))
            .continue_value()?;
        Some(meter.trail.take_count() * factorial(order) * factorial(order - 1))
    }

    fn run(&self, unit: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        let labellings = factorial(self.free.len());
        let unbuilt = sink.only_counts() && self.selection.takes_all();
        let given = &self.question.given;
        let mut square = given.iter().map(|digit| digit.unwrap_or(0)).collect_vec();
        self.tree.run(unit, None, meter, &mut |places, _, _| {
            if unbuilt {
                return sink.add(labellings);
            }
            let digit = |place: Points| place.iter().find_map(|cell| given[usize::from(cell)]);
            // Each place has one cell of the first row, and they are labelled in the order of those.
            let mut in_order = vec![(Points::NONE, None); places.len()];
            for &place in places {
                in_order[usize::from(place.least())] = (place, digit(place));
            }
            self.free.iter().permutations(self.free.len()).try_for_each(|labels| {
                meter.visit(0)?;
                meter.step(|| {
                    let mut labels = labels.into_iter().copied();
                    for &(place, digit) in &in_order {
                        let digit = digit.or_else(|| labels.next()).unwrap_or(0);
                        place.iter().for_each(|cell| square[usize::from(cell)] = digit);
                    }
                    self.selection.single(&square, meter, sink)
                })
            })
        })
    }
}

fn factorial(count: usize) -> u128 {
    (1..=count as u128).product()
}
