//! Latin squares from the completion solver: all of them, the first few, or the least of each class.

use bimagic_classify::Equivalence;
use itertools::{Itertools, iproduct};

use crate::completion::{Branching, Formula, LatinQuestion, Part, Solver};
use crate::meter::{Flow, GO, Meter};
use crate::{Enumeration, MAX_LATIN_ORDER, Selection, Sink};

/// What one canonical form costs, in lines filtered.
const FORM_WORK: f64 = 1e4;

/// The work that a unit should hold: about a tenth of a second.
const PART_WORK: f64 = 3e8;

/// The most halvings. Where a half is empty, all of its units must still be run.
const MOST_HALVINGS: u32 = 18;

/// All the completions, with the tightest cell tried first.
pub(super) fn all(question: &LatinQuestion, selection: Selection, meter: &Meter) -> Completions {
    let search = Completions::whole(question.clone(), Branching::Tightest, selection);
    search.measured(0.0, meter).cut()
}

/// The squares that pass the filters, in lexicographic order; or at least the least such square of each class.
/// The equivalence must allow relabelling. Only if the search `may_split` has it more than one unit.
///
/// Those classes are too large to walk, so a run remembers which it has met, and keeps the first square of each.
pub fn latin_squares_in_order(
    question: &LatinQuestion,
    Selection { up_to, filters }: Selection,
    filters_keep_classes: bool,
    may_split: bool,
    meter: &Meter,
) -> Box<dyn Enumeration> {
    let (order, is_free) = (question.order(), filters_keep_classes && question.is_blank());
    let selection = Selection { filters, ..Selection::default() };
    let mut search = Completions::whole(question.clone(), Branching::InOrder, selection);
    // Where relabelling is free the least member has its first row in order. Where moving the rows and the
    // columns is free too, so is its first column, and its second row is the least of its cycle type.
    if is_free {
        let moves_lines = question.is_plain() && up_to != Equivalence::Diagonal;
        search.question.given = reduced(order, moves_lines);
        if moves_lines && order > 1 {
            search.second_rows = least_of_cycle_types(0, 2, order as u8);
            search.selection.first_require(has_least_cycle_type_on_top);
        }
    }
    let search = search.measured(FORM_WORK, meter);
    Box::new(if may_split { search.cut() } else { search })
}

/// A grid with only its first row, and maybe its first column, in order.
pub(super) fn reduced(order: usize, column_too: bool) -> Vec<Option<u8>> {
    let cells = iproduct!(0..order, 0..order);
    let digit =
        |(row, column)| (row == 0 || column_too && column == 0).then_some((row + column) as u8);
    cells.map(digit).collect()
}

/// The least permutation of `start..end` of each cycle type with no cycle below `shortest`, in increasing order.
/// Its cycles are runs of consecutive points, and the shortest come first.
fn least_of_cycle_types(start: u8, shortest: u8, end: u8) -> Vec<Vec<u8>> {
    if start == end {
        return vec![Vec::new()];
    }
    let mut permutations = Vec::new();
    for length in shortest..=end - start {
        for rest in least_of_cycle_types(start + length, length, end) {
            permutations.push((start + 1..start + length).chain([start]).chain(rest).collect());
        }
    }
    permutations
}

/// Whether no two rows differ by a lesser cycle type than the top two. If they did, moving them to the top would
/// give a lesser member of the class, so the square needs no canonical form.
fn has_least_cycle_type_on_top(square: &[u8]) -> bool {
    let cycle_type = |(upper, lower): (&[u8], &[u8])| {
        let (mut below, mut seen, mut lengths) = ([0; MAX_LATIN_ORDER], 0u64, Vec::new());
        for (&from, &to) in upper.iter().zip(lower) {
            below[usize::from(from)] = usize::from(to);
        }
        for start in 0..upper.len() {
            let (mut digit, mut length) = (start, 0);
            while seen >> digit & 1 == 0 {
                (seen, digit, length) = (seen | 1 << digit, below[digit], length + 1);
            }
            lengths.extend((length > 0).then_some(length));
        }
        lengths.sort_unstable();
        lengths
    };
    let mut types = square.chunks(square.len().isqrt()).tuple_combinations().map(cycle_type);
    types.next().is_none_or(|top| types.all(|other| other >= top))
}

pub(super) struct Completions {
    question: LatinQuestion,
    branching: Branching,
    selection: Selection,
    /// The search is made with each of these given in turn. An empty one gives nothing.
    second_rows: Vec<Vec<u8>>,
    /// Each of those searches has 2^`halvings` units. With `None`, all of them together are one.
    halvings: Option<u32>,
    work: f64,
}

impl Completions {
    fn whole(question: LatinQuestion, branching: Branching, selection: Selection) -> Self {
        let second_rows = vec![Vec::new()];
        Self { question, branching, selection, second_rows, halvings: None, work: 0.0 }
    }

    /// Estimates the work, with this much more for each square. Every second row has about as much.
    fn measured(self, after: f64, meter: &Meter) -> Self {
        let each = self.solver(&self.second_rows[0], meter).map_or(0.0, |mut it| it.work(after));
        Self { work: each * self.second_rows.len() as f64, ..self }
    }

    fn cut(self) -> Self {
        let units_of_each = (self.work / PART_WORK / self.second_rows.len() as f64) as u64;
        Self { halvings: units_of_each.checked_ilog2().map(|it| it.min(MOST_HALVINGS)), ..self }
    }

    fn solver<'a>(&self, second_row: &[u8], meter: &'a Meter) -> Option<Solver<'a>> {
        let mut question = self.question.clone();
        for (cell, &digit) in question.given[second_row.len()..].iter_mut().zip(second_row) {
            *cell = Some(digit);
        }
        Solver::new(&question, self.branching, meter)
    }
}

impl Enumeration for Completions {
    fn units(&self) -> u64 {
        self.halvings.map_or(1, |halvings| (self.second_rows.len() as u64) << halvings)
    }

    fn work(&self) -> f64 {
        self.work
    }

    fn run(&self, unit: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        let mut run = |second_row: &[u8], part: Part| {
            let Some(mut solver) = self.solver(second_row, meter) else { return GO };
            solver.run(part, &mut |square| self.selection.single(square, meter, sink))
        };
        let Some(halvings) = self.halvings else {
            let mut rows = self.second_rows.iter();
            return rows.try_for_each(|row| meter.step(|| run(row, Part::default())));
        };
        let part = Part { index: unit % (1 << halvings), halvings };
        run(&self.second_rows[(unit >> halvings) as usize], part)
    }
}

/// The completions that a short search has found already.
pub(super) struct Few {
    pub cells: usize,
    pub squares: Vec<u8>,
    pub selection: Selection,
    /// If that search stalled, its question and how many more completions a SAT solver is to find.
    pub more: Option<(LatinQuestion, usize)>,
}

impl Enumeration for Few {
    fn units(&self) -> u64 {
        1
    }

    fn work(&self) -> f64 {
        self.cells as f64
    }

    fn run(&self, _: u64, meter: &Meter, sink: &mut Sink) -> Flow {
        for square in self.squares.chunks(self.cells) {
            self.selection.single(square, meter, sink)?;
        }
        let Some((question, more)) = &self.more else { return GO };
        let Some(mut formula) = Formula::new(question, meter) else { return GO };
        self.squares.chunks(self.cells).for_each(|square| formula.forbid(square));
        for _ in 0..*more {
            let Some(square) = formula.solve()? else { break };
            sink.push(&square)?;
            formula.forbid(&square);
        }
        GO
    }
}
