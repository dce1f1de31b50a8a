//! The search by cells beside a slow twin, which fills the cells in reading order.

use std::sync::atomic::AtomicBool;

use bimagic_classify::{Equivalence, essential_maps};
use bimagic_grid::{Cell, Entry, Partial};
use bimagic_runs::Trail;
use itertools::Itertools;

use super::Pattern::{self, *};
use super::{Board, CellQuestion, by_cells};
use crate::meter::GO;
use crate::{Error, Meter, Selection, Simd, Sink};

struct Case {
    order: usize,
    numbers: Vec<Entry>,
    given: Vec<Option<Entry>>,
    patterns: Vec<Pattern>,
    sum: Option<Entry>,
}

impl Case {
    fn new(order: usize, numbers: impl IntoIterator<Item = Entry>, more: &[Pattern]) -> Self {
        let (numbers, given) = (numbers.into_iter().collect(), vec![None; order * order]);
        Self { order, numbers, given, patterns: [&[Rows, Columns], more].concat(), sum: None }
    }

    fn with(mut self, cells: &[(usize, Entry)]) -> Self {
        cells.iter().for_each(|&(cell, entry)| self.given[cell] = Some(entry));
        self
    }

    /// The count, and the squares if they are to be listed.
    fn search(&self, up_to: Equivalence, lists: bool) -> (u128, Vec<Vec<Entry>>) {
        let given = Partial::new(self.order, self.given.clone()).unwrap();
        let board = Board::new(self.order, &self.numbers, Some(&given)).unwrap();
        let demands = self.patterns.iter().map(|&pattern| (pattern, 1)).collect();
        let question = CellQuestion {
            board: board.clone(),
            demands,
            sum: self.sum,
            seed: Some(1),
            is_probe: false,
        };
        let search = match by_cells(question, Selection { up_to, filters: Vec::new() }) {
            Err(Error::Impossible(_)) => return (0, Vec::new()),
            search => search.unwrap(),
        };
        let (stop, mut squares) = (AtomicBool::new(false), Vec::new());
        let trail = Trail::new(&stop);
        let meter = Meter::new(Simd::default(), &trail);
        let mut keep = |record: &[u8]| {
            squares.push(board.square(record).entries().to_vec());
            GO
        };
        let mut sink = if lists { Sink::to(&meter, &mut keep) } else { Sink::counting(&meter) };
        (0..search.units()).for_each(|unit| assert_eq!(search.run(unit, &meter, &mut sink), GO));
        (trail.take_count(), squares.into_iter().sorted().collect())
    }

    /// Every square, in increasing order.
    fn twin(&self, sets: &[Vec<usize>], start: &mut Vec<Entry>, all: &mut Vec<Vec<Entry>>) {
        if start.len() >= self.order {
            let sum = self.sum.unwrap_or_else(|| start[..self.order].iter().sum());
            for set in sets.iter().filter(|set| set.iter().max() == Some(&(start.len() - 1))) {
                let own: Entry = set.iter().map(|&cell| start[cell]).sum();
                if own * self.order as Entry != sum * set.len() as Entry {
                    return;
                }
            }
        }
        let Some(&given) = self.given.get(start.len()) else { return all.push(start.clone()) };
        for &number in &self.numbers {
            let fits = given.map_or(!self.given.contains(&Some(number)), |it| it == number);
            if fits && !start.contains(&number) {
                start.push(number);
                self.twin(sets, start, all);
                start.pop();
            }
        }
    }
}

#[test]
fn the_squares_and_their_classes_are_those_of_the_twin() {
    let spread = [0, 3, 6, 70, 73, 76, 140, 143, 146, 149, 216];
    let cases = [
        Case::new(1, 4..=6, &[Diagonals]),
        Case::new(3, 1..=9, &[]),
        Case::new(3, 1..=12, &[]),
        Case::new(3, 1..=9, &[]).with(&[(4, 5)]),
        Case::new(3, 1..=9, &[]).with(&[
            (0, 1),
            (1, 5),
            (2, 9),
            (3, 6),
            (4, 7),
            (5, 2),
            (6, 8),
            (7, 3),
            (8, 4),
        ]),
        Case::new(3, -5..=8, &[Diagonals]),
        Case::new(3, spread, &[]),
        Case { sum: Some(18), ..Case::new(3, 1..=13, &[Diagonals]) },
        Case::new(4, 1..=16, &[Diagonals]).with(&[(0, 1), (5, 6), (10, 11)]),
        Case::new(4, 1..=16, &[Diagonals, Blocks]).with(&[(0, 1)]),
        Case::new(4, 1..=17, &[Diagonals, OppositePairs]).with(&[(0, 1), (1, 16), (2, 15)]),
    ];
    for case in cases {
        let (order, mut all) = (case.order, Vec::new());
        let index = |cell: &Cell| cell.row * order + cell.column;
        let mut sets = Vec::new();
        for pattern in &case.patterns {
            let mut keep = |cells: &[Cell]| {
                sets.push(cells.iter().map(index).collect());
                Ok(())
            };
            pattern.each_set(order, &mut keep).unwrap();
        }
        case.twin(&sets, &mut Vec::new(), &mut all);
        assert!(!all.is_empty(), "{:?}", case.given);
        for (up_to, maps) in
            [(Equivalence::None, 1), (Equivalence::Rotation, 8), (Equivalence::Essential, 32)]
        {
            let is_least = |square: &&Vec<Entry>| {
                essential_maps(order).take(maps).all(|map| {
                    let cells = map.rows().cartesian_product(map.columns());
                    let at = |(a, b)| {
                        square[if map.transposes() { b * order + a } else { a * order + b }]
                    };
                    let image = cells.map(at).collect_vec();
                    image >= **square || all.binary_search(&image).is_err()
                })
            };
            let classes = all.iter().filter(is_least).cloned().collect_vec();
            assert_eq!(case.search(up_to, false).0, classes.len() as u128);
            assert_eq!(case.search(up_to, true).1, classes);
        }
    }
}

#[test]
fn equations_that_contradict_each_other_leave_nothing() {
    for case in [
        Case::new(2, 1..=9, &[]),
        Case::new(3, 1..=20, &[BrokenDiagonals]),
        Case::new(3, 1..=9, &[Diagonals]).with(&[(4, 4)]),
        Case::new(6, 1..=36, &[HalfLines]),
        Case { sum: Some(16), ..Case::new(3, 1..=9, &[]) },
        Case { sum: Some(Entry::MAX), ..Case::new(3, 1..=19, &[]) },
    ] {
        assert_eq!(case.search(Equivalence::None, false).0, 0);
    }
}
