//! The pairs with one square given. A record holds n·a + b for each cell, as for all pairs.
//!
//! The other square is a mate of the given one, with some labelling of its n transversals. Along a
//! bimagic line the centred digits of one square are orthogonal to the digits of the other, so the
//! labels solve 2n linear equations. Solving those modulo a prime leaves a few labellings to check,
//! and for nearly every mate none.

use bimagic_grid::{Latin, Line};
use itertools::Itertools;

use super::Extra;
use super::boxes::Boxes;
use super::labels::QUICK_LABELS;
use super::mates::{Partitions, label, partitions};
use super::pairs::Pairs;
use crate::engine::Tree;
use crate::meter::{Flow, GO, Meter};
use crate::points::{MAX_ENGINE_ORDER, bits};
use crate::series::PowerSums;
use crate::{Enumeration, Error, Selection, Sink};

const PRIME: u64 = 65_521;

/// The work of labelling one mate, in lines filtered.
const LABEL_WORK: f64 = 2e4;

/// Equations in echelon form: the one at index k, if there is one, has its last term there.
type Equations = [Option<[u32; MAX_ENGINE_ORDER]>; MAX_ENGINE_ORDER];

/// One of the two squares of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digit {
    /// The high digit.
    A,
    /// The low digit.
    B,
}

/// The pairs in which one of the `given` squares is the square for `digit`. No symmetry is used. To count
/// classes, the filters of the `selection` must pass no other pairs.
pub fn partners(
    pairs: &Pairs,
    (given, digit): (&[Latin], Digit),
    mut selection: Selection,
    meter: &Meter,
) -> Result<Box<dyn Enumeration>, Error> {
    let (order, sums) = (pairs.order, pairs.sums()?);
    let given = given.iter().map(|square| GivenSquare::new(square, pairs, meter)).try_collect()?;
    if let Some(boxes) = pairs.boxes.map(Boxes::new) {
        selection.first_require(move |square| boxes.are_latin_in(square));
    }
    let cells = |line: Line| line.cells(order).map(|cell| cell.row * order + cell.column).collect();
    let lines: Vec<Vec<usize>> = Line::all(order).map(cells).collect();
    let scales = if digit == Digit::A { (order, 1) } else { (1, order) };
    Ok(Box::new(Partners { given, sums, scales, lines, selection }))
}

/// One given square, with the search for its mates.
struct GivenSquare {
    digits: Vec<usize>,
    tree: Tree,
}

impl GivenSquare {
    fn new(given: &Latin, pairs: &Pairs, meter: &Meter) -> Result<Self, Error> {
        let unfit = [
            (pairs.diagonal && !given.is_diagonal()).then(|| "a diagonal Latin square".to_string()),
            pairs
                .boxes
                .filter(|&shape| !given.is_sudoku(shape))
                .map(|shape| format!("a sudoku with {shape} boxes")),
        ];
        if let Some(kind) = unfit.into_iter().flatten().next() {
            return Err(Error::Impossible(format!("the given square is not {kind}")));
        }
        let extra = Extra { boxes: pairs.boxes, diagonal: pairs.diagonal };
        let all = Partitions::of(given, extra, pairs.seed);
        let tree = partitions(Partitions { work_after: LABEL_WORK, ..all }, meter)?;
        Ok(Self { digits: given.digits().iter().map(|&digit| usize::from(digit)).collect(), tree })
    }
}

struct Partners {
    /// The units are those of each of these in turn.
    given: Vec<GivenSquare>,
    sums: PowerSums,
    /// The place values of the given digit and of the other.
    scales: (usize, usize),
    /// The cells of the rows, the columns and the diagonals.
    lines: Vec<Vec<usize>>,
    selection: Selection,
}

impl Partners {
    /// The equations of the rows and columns; `None` if only equal labels solve them.
    fn equations(&self, digits: &[usize], mate: &[u8]) -> Option<Equations> {
        let (order, mut equations, mut rank) = (self.sums.order, Equations::default(), 0);
        let lines = if self.sums.degree < 2 { &[][..] } else { &self.lines[..2 * order] };
        for line in lines {
            let mut equation = [0; MAX_ENGINE_ORDER];
            for &cell in line {
                let centred = PRIME as usize + 2 * digits[cell] + 1 - order;
                equation[usize::from(mate[cell])] = centred as u32 % PRIME as u32;
            }
            while let Some(last) = equation[..order].iter().rposition(|&term| term != 0) {
                let Some(earlier) = &equations[last] else {
                    (equations[last], rank) = (Some(equation), rank + 1);
                    break;
                };
                let (up, down) = (u64::from(earlier[last]), PRIME - u64::from(equation[last]));
                for (term, &other) in equation.iter_mut().zip(&earlier[..=last]) {
                    *term = ((u64::from(*term) * up + u64::from(other) * down) % PRIME) as u32;
                }
            }
            if rank > 0 && rank + 1 == order {
                return None;
            }
        }
        Some(equations)
    }
}

/// Passes on each way to extend `labels` by all the `unused` ones that solves `equations`.
fn solve(
    equations: &Equations,
    (labels, unused): (&mut Vec<u8>, u64),
    meter: &Meter,
    found: &mut dyn FnMut(&[u8]) -> Flow,
) -> Flow {
    if unused == 0 {
        return found(labels);
    }
    let equation = equations[labels.len()].as_ref().unwrap_or(&[0; MAX_ENGINE_ORDER]);
    let known: u32 =
        labels.iter().zip(equation).map(|(&label, term)| u32::from(label) * term).sum();
    for label in bits(unused) {
        if (known + label as u32 * equation[labels.len()]).is_multiple_of(PRIME as u32) {
            labels.push(label as u8);
            let rest = || solve(equations, (labels, unused & !(1 << label)), meter, found);
            meter.step_if(unused.count_ones() > QUICK_LABELS, rest)?;
            labels.pop();
        }
    }
    GO
}

impl Enumeration for Partners {
    fn units(&self) -> u64 {
        self.given.iter().map(|it| it.tree.units()).sum()
    }

    fn work(&self) -> f64 {
        self.given.iter().map(|it| it.tree.work()).sum()
    }

    fn run(&self, mut unit: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        for given in &self.given {
            if unit < given.tree.units() {
                return self.run_given(given, unit, meter, sink);
            }
            unit -= given.tree.units();
        }
        GO
    }
}

impl Partners {
    fn run_given(
        &self,
        GivenSquare { digits, tree }: &GivenSquare,
        unit: u64,
        meter: &Meter,
        sink: &mut Sink,
    ) -> Flow {
        let order = self.sums.order;
        let (mut mate, mut labels) = (vec![0; order * order], Vec::new());
        tree.run(unit, None, meter, &mut |transversals, _, _| {
            label(transversals, &mut mate);
            let Some(equations) = self.equations(digits, &mate) else { return GO };
            solve(&equations, (&mut labels, (1 << order) - 1), meter, &mut |labels| {
                meter.visit(1)?;
                let point = |cell: usize| {
                    let label = usize::from(labels[usize::from(mate[cell])]);
                    (digits[cell] * self.scales.0 + label * self.scales.1) as u8
                };
                let holds = |line: &Vec<usize>| {
                    self.sums.hold_for(line.iter().map(|&cell| point(cell)).collect())
                };
                if !self.lines.iter().rev().all(holds) {
                    return GO;
                }
                self.selection.single(&(0..mate.len()).map(point).collect_vec(), meter, sink)
            })
        })
    }
}
