//! Backtracking: try each symbol of an open cell, and let the board find what that forces.

use bimagic_grid::Random;

use super::LatinQuestion;
use super::board::{Boards, boards};
use crate::meter::{Flow, GO, Meter};
use crate::points::bits;

/// The work of a node for each cell of its board, in lines filtered.
const CELL_WORK: f64 = 10.0;

/// The paths that an estimate follows, and the number of nodes at which it has seen enough.
const PATHS: u64 = 16;
const COUNTLESS: f64 = 1e30;

/// A search has stalled after this many dead ends, divided by the cells of its board. That is some
/// hundredths of a second at any order.
const STALL_WORK: usize = 1 << 21;

/// Which cell is tried next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    /// One with fewest symbols, which keeps the tree small.
    Tightest,
    /// The first open one, so that the squares come in lexicographic order.
    InOrder,
}

/// One of 2^`halvings` parts of a search. At each of the first depths the symbols of a cell are split in two,
/// and a bit of `index`, from the highest, says which half is kept.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub index: u64,
    pub halvings: u32,
}

/// How a search for a few completions ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// There are no more.
    Exhausted,
    /// It found as many as were asked for.
    Enough,
    /// It met too many dead ends, or was stopped.
    Stalled,
}

pub struct Solver<'a> {
    boards: Box<dyn Boards>,
    branching: Branching,
    seed: Option<u64>,
    meter: &'a Meter<'a>,
    square: Vec<u8>,
    /// The dead ends that it may still meet, if they are limited.
    patience: Option<usize>,
}

/// Takes the digits of a completion.
type TakeSquare<'a> = &'a mut dyn FnMut(&[u8]) -> Flow;

impl<'a> Solver<'a> {
    /// `None` if the given cells force a contradiction.
    pub fn new(question: &LatinQuestion, branching: Branching, meter: &'a Meter) -> Option<Self> {
        Some(Self {
            boards: boards(question, meter.simd)?,
            branching,
            seed: question.seed.filter(|_| branching == Branching::Tightest),
            meter,
            square: vec![0; question.given.len()],
            patience: None,
        })
    }

    /// Finds the completions in one part of the search.
    pub fn run(&mut self, part: Part, take: TakeSquare) -> Flow {
        self.explore(0, part, take)
    }

    /// Adds the first `most` completions to `squares`, which is empty, unless the search stalls.
    pub fn first(mut self, most: usize, squares: &mut Vec<u8>) -> Ending {
        let wanted = most * self.square.len();
        self.patience = Some(STALL_WORK / self.square.len());
        let flow = self.run(Part::default(), &mut |square| {
            squares.extend_from_slice(square);
            if squares.len() < wanted { GO } else { Flow::Break(()) }
        });
        match flow {
            GO => Ending::Exhausted,
            _ if squares.len() >= wanted => Ending::Enough,
            _ => Ending::Stalled,
        }
    }

    /// Knuth's estimate of the whole search's work, with this much more for each completion.
    pub fn work(&mut self, after: f64) -> f64 {
        let (node_work, mut work) = (CELL_WORK * self.square.len() as f64, 0.0);
        for stream in 0..PATHS {
            let (mut random, mut depth, mut weight) = (Random::new(0, stream), 0, 1.0);
            while weight < COUNTLESS {
                let Some(cell) = self.open_cell(depth) else {
                    work += weight * after;
                    break;
                };
                let mut symbols: Vec<_> = bits(self.boards.symbols(depth, cell)).collect();
                work += weight * symbols.len() as f64 * node_work;
                symbols.retain(|symbol| self.boards.narrow(depth, cell, 1 << symbol));
                let Some(symbol) = symbols.get(random.below(symbols.len())) else { break };
                self.boards.narrow(depth, cell, 1 << symbol);
                (depth, weight) = (depth + 1, weight * symbols.len() as f64);
            }
        }
        work / PATHS as f64
    }

    fn open_cell(&self, depth: usize) -> Option<usize> {
        match self.branching {
            Branching::Tightest => self.boards.tightest(depth),
            Branching::InOrder => self.boards.first_open(depth),
        }
    }

    fn explore(&mut self, depth: usize, part: Part, take: TakeSquare) -> Flow {
        let Some(cell) = self.open_cell(depth) else {
            // A square that is reached before the last halving belongs to the first of the parts that reach it.
            if part.index > 0 {
                return GO;
            }
            self.boards.write(depth, &mut self.square);
            return take(&self.square);
        };
        let (meter, symbols) = (self.meter, self.boards.symbols(depth, cell));
        if let Some(halvings) = part.halvings.checked_sub(1) {
            let lower = bits(symbols).take(symbols.count_ones() as usize / 2);
            let lower = lower.fold(0, |half, symbol| half | 1 << symbol);
            let half = if part.index >> halvings == 0 { lower } else { symbols & !lower };
            let rest = Part { index: part.index % (1 << halvings), halvings };
            return self.descend(depth, (cell, half), rest, take);
        }
        let shuffled = self.seed.map(|seed| {
            let mut symbols: Vec<_> = bits(symbols).collect();
            Random::new(seed, cell as u64).shuffle(&mut symbols);
            symbols
        });
        for (turn, symbol) in bits(symbols).enumerate() {
            let symbol = shuffled.as_ref().map_or(symbol, |symbols| symbols[turn]);
            meter.step(|| self.descend(depth, (cell, 1 << symbol), part, take))?;
        }
        GO
    }

    fn descend(
        &mut self,
        depth: usize,
        choice: (usize, u64),
        part: Part,
        take: TakeSquare,
    ) -> Flow {
        self.meter.visit(1)?;
        if self.boards.narrow(depth, choice.0, choice.1) {
            return self.explore(depth + 1, part, take);
        }
        self.patience = self.patience.map(|left| left.saturating_sub(1));
        if self.patience == Some(0) { Flow::Break(()) } else { GO }
    }
}
