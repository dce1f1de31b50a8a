//! Grids as the page holds them.

use anyhow::{Context, Result, ensure};
use bimagic::verify::Analysis;
use bimagic::{BoxShape, Cell, Entry, Grid};
use itertools::Itertools;
use serde::Serialize;

/// The greatest order on the page. Above it a browser takes seconds just to pass a grid about.
const MOST_ORDER: usize = 512;

/// A grid's entries, row by row.
pub type Cells = Vec<String>;

/// A grid with its sums and its faults. Cells are numbered row by row, and lines as in `Line::all`.
#[derive(Serialize)]
pub struct Sheet {
    cells: Cells,
    boxes: Option<[usize; 2]>,
    pub sums: Vec<Sums>,
    /// The lines that fail, besides those with a wrong sum.
    pub failing: Vec<usize>,
    /// The cells whose entries collide.
    pub ringed: Vec<usize>,
}

/// One kind of sum, with what each line has and what it needs.
#[derive(Serialize)]
pub struct Sums {
    pub name: String,
    pub lines: Vec<[String; 2]>,
}

impl Sheet {
    /// The grid with its sums of the powers from 1 to `highest`.
    pub fn new(analysis: &Analysis, highest: u8, boxes: Option<BoxShape>) -> Self {
        let sums = |power: u8| {
            let (lines, due) = analysis.judged_sums(power);
            let lines = lines.iter().map(|(_, sum)| [sum.to_string(), due.to_string()]).collect();
            Sums { name: format!("S{power}"), lines }
        };
        Self {
            cells: cells(analysis.grid()),
            boxes: boxes.map(|shape| [shape.rows(), shape.columns()]),
            sums: (1..=highest).map(sums).collect(),
            failing: Vec::new(),
            ringed: Vec::new(),
        }
    }
}

pub fn check_order(order: usize) -> Result<()> {
    ensure!(
        order <= MOST_ORDER,
        "the page takes orders up to {MOST_ORDER}; use the command for order {order}"
    );
    Ok(())
}

pub fn cells(grid: &Grid) -> Cells {
    grid.entries().iter().map(Entry::to_string).collect()
}

pub fn grid(cells: &[String]) -> Result<Grid> {
    let order = cells.len().isqrt();
    check_order(order)?;
    let entry = |(index, text): (usize, &String)| {
        let cell = || Cell::new(index / order, index % order);
        text.parse().ok().with_context(|| format!("{} needs an integer, not “{text}”", cell()))
    };
    Ok(Grid::new(order, cells.iter().enumerate().map(entry).try_collect()?)?)
}

pub fn numbers(cells: impl IntoIterator<Item = Cell>, order: usize) -> Vec<usize> {
    cells.into_iter().map(|cell| cell.row * order + cell.column).collect()
}
