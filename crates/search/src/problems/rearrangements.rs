//! The bimagic pairs that permuting rows, columns and symbols can make of an orthogonal pair.
//!
//! Permuting the lines keeps their sums. So first the symbols of A and of B are given *labels* from 0 to n-1,
//! such that along each row and column the products of the labels sum to n(n-1)²/4. That makes a net, and its
//! diagonals are found as for any net.
//!
//! There are (n!)² ways to label, and they are built one binary digit at a time, from the lowest. Modulo 2
//! the 2n sums depend only on which symbols get odd labels, and for most pairs no choice makes them all right.
//! Each further digit is linear: its effects on the 2n sums, modulo the next power of 2, are words that add
//! by exclusive or.
//!
//! Labellings that differ by an autotopism make the same net. So a choice is kept only if it is the least of its
//! images under the autotopisms that keep the choices before it.
//!
//! A unit is one choice of A's odd symbols. A record holds n·a + b for each cell, as for all pairs.

use bimagic_classify::EssentialMap;
use bimagic_grid::{BoxShape, Cell, Line, Random};
use itertools::Itertools;

use super::autotopisms::{Renaming, autotopisms};
use super::boxes::Boxes;
use super::diagonals::{DiagonalRules, Diagonals, arrange};
use super::only::only;
use super::pairs::Pairs;
use crate::meter::{Flow, GO, Meter};
use crate::points::{MAX_ENGINE_ORDER, bits};
use crate::{Enumeration, Error, Selection, Sink};

/// Some symbols of one square, as bits.
type Symbols = u16;

/// Some rows and columns, as bits.
type LineSet = u32;

/// The binary digits so far of the label of each symbol, for A and for B.
type Labels = [[u8; MAX_ENGINE_ORDER]; 2];

/// The rearrangements of the orthogonal `pair`, whose cells hold its points. The degree must be at least 2.
/// If it `keeps_boxes`, the pair is of sudokus, and each of its boxes stays a box.
pub fn rearrangements(
    pairs: &Pairs,
    pair: Vec<u8>,
    keeps_boxes: bool,
    mut selection: Selection,
) -> Result<Box<dyn Enumeration>, Error> {
    if pairs.order == 1 {
        return Ok(only(Some(pair), selection));
    }
    let (order, sums) = (pairs.order, pairs.sums()?);
    let kept = pairs.boxes.filter(|_| keeps_boxes);
    let boxes = pairs.boxes.filter(|_| !keeps_boxes).map(Boxes::new);
    let mut autotopisms = autotopisms(&pair);
    if let Some(shape) = kept {
        let places = places(&pair);
        autotopisms.retain(|renaming| {
            let image = |cell: Cell| {
                let point = usize::from(pair[cell.row * order + cell.column]);
                places[usize::from(renaming[0][point / order]) * order
                    + usize::from(renaming[1][point % order])]
            };
            let box_of = |cell: Cell| (cell.row / shape.rows(), cell.column / shape.columns());
            shape.boxes().all(|cells| cells.map(image).map(box_of).all_equal())
        });
    }
    if let Some(boxes) = boxes.clone() {
        selection.first_require(move |square| boxes.are_latin_in(square));
    }
    let symbols = |line: Line| {
        let points =
            line.cells(order).map(|cell| usize::from(pair[cell.row * order + cell.column]));
        points.map(|point| [point / order, point % order]).collect()
    };
    let odd_sets = choices(&[0; MAX_ENGINE_ORDER][..order], 0);
    let mut units = odd_sets.clone();
    if let Some(seed) = pairs.seed {
        Random::new(seed, 0).shuffle(&mut units);
    }
    Ok(Box::new(Rearrangements {
        order,
        lines: Line::all(order).take(2 * order).map(symbols).collect(),
        autotopisms,
        diagonals: DiagonalRules::new(sums, pairs.diagonal, Vec::new()),
        pair,
        units,
        odd_sets,
        kept,
        boxes,
        selection,
    }))
}

struct Rearrangements {
    order: usize,
    pair: Vec<u8>,
    /// For each row and column, the two symbols in each of its cells.
    lines: Vec<Vec<[usize; 2]>>,
    autotopisms: Vec<Renaming>,
    /// Each set of symbols that could get the odd labels, and the same in the order of the units.
    odd_sets: Vec<Symbols>,
    units: Vec<Symbols>,
    diagonals: DiagonalRules,
    /// The boxes that stay boxes, or else any that must be found.
    kept: Option<BoxShape>,
    boxes: Option<Boxes>,
    selection: Selection,
}

impl Enumeration for Rearrangements {
    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn work(&self) -> f64 {
        // The diagonals of one net cost about as much as there are ways to fill half of one.
        let diagonals: f64 = (self.order / 2..=self.order).map(|k| k as f64).product();
        (self.units.len().pow(2) * self.order) as f64 + diagonals
    }

    fn run(&self, unit: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        let odd_in_a = self.units[unit as usize];
        let Some(group) = stabiliser(&self.autotopisms, 0, odd_in_a) else { return GO };
        let labels = with_digit([[0; MAX_ENGINE_ORDER]; 2], 0, odd_in_a, 0);
        let (effects, wrong) = (self.effects(&labels, 1), self.wrong_lines(&labels, 0));
        meter.visit(self.odd_sets.len())?;
        for &odd_in_b in self.odd_sets.iter().filter(|&&it| effect(&effects, it) == wrong) {
            if let Some(group) = stabiliser(&group, 1, odd_in_b) {
                meter.step(|| {
                    self.lift(with_digit(labels, 1, odd_in_b, 0), 1, &group, meter, sink)
                })?;
            }
        }
        GO
    }
}

impl Rearrangements {
    /// Goes on from labels that make the sums right modulo 2^`place`, and that `group` keeps.
    fn lift(
        &self,
        labels: Labels,
        place: u32,
        group: &[Renaming],
        meter: &Meter,
        sink: &mut Sink,
    ) -> Flow {
        if 1 << place >= self.order {
            return self.finish(&labels, meter, sink);
        }
        let [of_a, of_b] = [0, 1].map(|side| {
            let effects = self.effects(&labels, side);
            let choices = choices(&labels[side][..self.order], place).into_iter();
            choices.map(|symbols| (effect(&effects, symbols), symbols)).sorted().collect_vec()
        });
        let wrong = self.wrong_lines(&labels, place);
        meter.visit(of_a.len() + of_b.len())?;
        for (effect, in_a) in of_a {
            let rest = &of_b[of_b.partition_point(|it| it.0 < wrong ^ effect)..];
            let fitting = &rest[..rest.partition_point(|it| it.0 == wrong ^ effect)];
            if fitting.is_empty() {
                continue;
            }
            let Some(group) = stabiliser(group, 0, in_a) else { continue };
            for &(_, in_b) in fitting {
                let Some(group) = stabiliser(&group, 1, in_b) else { continue };
                let labels = with_digit(with_digit(labels, 0, in_a, place), 1, in_b, place);
                meter.step(|| self.lift(labels, place + 1, &group, meter, sink))?;
            }
        }
        GO
    }

    /// The lines whose sum of products has the wrong binary digit in this place.
    fn wrong_lines(&self, labels: &Labels, place: u32) -> LineSet {
        let needed = self.order * (self.order - 1).pow(2) / 4;
        let product = |&[a, b]: &[usize; 2]| usize::from(labels[0][a]) * usize::from(labels[1][b]);
        let is_wrong =
            |line: &Vec<_>| (line.iter().map(product).sum::<usize>() ^ needed) >> place & 1;
        self.lines.iter().zip(0..).map(|(line, index)| (is_wrong(line) as LineSet) << index).sum()
    }

    /// For each symbol of one side, the lines whose sums change in the place of a digit that is added to its
    /// label. They are those in which it meets an odd label.
    fn effects(&self, labels: &Labels, side: usize) -> [LineSet; MAX_ENGINE_ORDER] {
        let mut effects = [0; MAX_ENGINE_ORDER];
        for (line, index) in self.lines.iter().zip(0..) {
            for cell in line {
                effects[cell[side]] |= LineSet::from(labels[1 - side][cell[1 - side]] & 1) << index;
            }
        }
        effects
    }

    /// Delivers the squares of whole labels, if their sums are right exactly.
    fn finish(&self, labels: &Labels, meter: &Meter, sink: &mut Sink) -> Flow {
        let order = self.order;
        let point = |[a, b]: [usize; 2]| labels[0][a] * order as u8 + labels[1][b];
        let holds =
            |line: &Vec<_>| self.diagonals.sums.hold_for(line.iter().copied().map(point).collect());
        if !self.lines.iter().all(holds) {
            return GO;
        }
        let symbols =
            self.pair.iter().map(|&it| [usize::from(it) / order, usize::from(it) % order]);
        let net = symbols.map(point).collect_vec();
        if self.boxes.as_ref().is_some_and(|boxes| !boxes.fit(&net)) {
            return GO;
        }
        Diagonals::default().pairs(&self.diagonals, (&net, 2), meter, |p, q| {
            meter.step(|| self.deliver(&net, &arrange(&net, p, q), meter, sink))
        })
    }

    /// Delivers the orders of the lines of a `net` that have the diagonals of this `square`.
    fn deliver(&self, net: &[u8], square: &[u8], meter: &Meter, sink: &mut Sink) -> Flow {
        let order = self.order;
        let Some(shape) = self.kept else {
            if self.selection.takes_all() && sink.only_counts() {
                return sink.add(self.selection.results_per_class(order).unwrap_or(0).div_ceil(2));
            }
            return self.selection.untransposed(square, |_| true, meter, sink);
        };
        let places = places(net);
        let place = |cell: usize| places[usize::from(square[cell])];
        let bands = (0..order).map(|row| place(row * order).row / shape.rows()).collect_vec();
        let stacks = (0..order).map(|column| place(column).column / shape.columns()).collect_vec();
        // The lines opposite a band are a band, in any order that keeps the diagonals.
        let mirrors = |of: &[usize]| {
            let mut opposites = [None; MAX_ENGINE_ORDER];
            of.iter()
                .zip(of.iter().rev())
                .all(|(&near, &far)| *opposites[near].get_or_insert(far) == far)
        };
        if !mirrors(&bands) || !mirrors(&stacks) {
            return GO;
        }
        let keeps = |map: &EssentialMap| {
            are_in_runs(map.rows().map(|row| bands[row]), shape.rows())
                && are_in_runs(map.columns().map(|column| stacks[column]), shape.columns())
        };
        self.selection.untransposed(square, keeps, meter, sink)
    }
}

/// The cell of each point.
fn places(pair: &[u8]) -> Vec<Cell> {
    let (order, mut places) = (pair.len().isqrt(), vec![Cell::new(0, 0); pair.len()]);
    for (cell, &point) in pair.iter().enumerate() {
        places[usize::from(point)] = Cell::new(cell / order, cell % order);
    }
    places
}

/// Whether the items change only after each `length` of them.
fn are_in_runs(items: impl Iterator<Item = usize>, length: usize) -> bool {
    items
        .tuple_windows()
        .zip(1..)
        .all(|((before, item), index)| before == item || index % length == 0)
}

/// Each set of symbols that can have a 1 in this place of their labels, if those are to become 0 to n-1.
fn choices(labels: &[u8], place: u32) -> Vec<Symbols> {
    let mut sets = vec![0];
    for low in 0..1 << place {
        let ones = (low + (1 << place)..labels.len()).step_by(2 << place).count();
        let symbols = labels.iter().positions(|&label| usize::from(label) == low);
        let alike: Symbols = symbols.map(|symbol| 1 << symbol).sum();
        let subsets = std::iter::successors(Some(alike), |set| Some(set.checked_sub(1)? & alike));
        let subsets = subsets.filter(|set| set.count_ones() as usize == ones);
        sets = subsets.flat_map(|subset| sets.iter().map(move |set| set | subset)).collect();
    }
    sets
}

fn with_digit(mut labels: Labels, side: usize, symbols: Symbols, place: u32) -> Labels {
    bits(symbols.into()).for_each(|symbol| labels[side][symbol] |= 1 << place);
    labels
}

fn effect(effects: &[LineSet; MAX_ENGINE_ORDER], symbols: Symbols) -> LineSet {
    bits(symbols.into()).fold(0, |all, symbol| all ^ effects[symbol])
}

/// The members of `group` that keep these symbols of one side, unless one takes them to a lesser set.
fn stabiliser(group: &[Renaming], side: usize, symbols: Symbols) -> Option<Vec<Renaming>> {
    let mut keeping = Vec::new();
    for renaming in group {
        let image: Symbols = bits(symbols.into()).map(|symbol| 1 << renaming[side][symbol]).sum();
        if image < symbols {
            return None;
        }
        if image == symbols {
            keeping.push(*renaming);
        }
    }
    Some(keeping)
}
