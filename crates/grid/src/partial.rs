//! Grids with empty cells.

use crate::grid::check_shape;
use crate::{Cell, Entry, Grid, Latin, ShapeError};

/// A square array in which some cells may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partial {
    order: usize,
    /// Row by row.
    cells: Vec<Option<Entry>>,
}

impl Partial {
    /// The partial grid with these cells, row by row.
    pub fn new(order: usize, cells: Vec<Option<Entry>>) -> Result<Self, ShapeError> {
        check_shape(order, cells.len())?;
        Ok(Self { order, cells })
    }

    /// The length of a side.
    #[inline]
    pub fn order(&self) -> usize {
        self.order
    }

    /// What a cell holds; `None` if it is empty or outside.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Entry> {
        let is_inside = cell.row < self.order && cell.column < self.order;
        if is_inside { self.cells[cell.row * self.order + cell.column] } else { None }
    }

    /// The filled cells, in reading order.
    pub fn given(&self) -> impl Iterator<Item = (Cell, Entry)> {
        let cell = |index: usize| Cell::new(index / self.order, index % self.order);
        self.cells
            .iter()
            .enumerate()
            .filter_map(move |(index, entry)| entry.map(|it| (cell(index), it)))
    }

    /// The whole grid, if no cell is empty.
    pub fn to_grid(&self) -> Option<Grid> {
        Grid::new(self.order(), self.cells.iter().copied().collect::<Option<_>>()?).ok()
    }

    /// A Latin square's symbols as digits from 0. Those of a whole one are ranked. Otherwise they are counted
    /// from 0 if one is 0, and else from 1.
    pub fn to_digits(&self) -> Self {
        let whole = self.to_grid().and_then(|grid| Latin::new(&grid).ok());
        let origin = Entry::from(self.given().all(|(_, entry)| entry != 0));
        let digit = |symbol: Entry| match &whole {
            Some(square) => square.symbols().partition_point(|&it| it < symbol) as Entry,
            None => symbol.saturating_sub(origin),
        };
        Self { order: self.order, cells: self.cells.iter().map(|cell| cell.map(digit)).collect() }
    }

    /// Whether `grid` has this order and agrees with every filled cell.
    pub fn is_completed_by(&self, grid: &Grid) -> bool {
        grid.order() == self.order() && self.given().all(|(cell, entry)| grid[cell] == entry)
    }
}

impl From<&Grid> for Partial {
    fn from(grid: &Grid) -> Self {
        Self { order: grid.order(), cells: grid.entries().iter().copied().map(Some).collect() }
    }
}
