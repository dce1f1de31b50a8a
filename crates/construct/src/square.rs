//! Squares as the constructions hold them: on the symbols or the numbers from 0.

use bimagic_grid::{Entry, Grid};
use ndarray::Array2;

use crate::Error;

pub type Square = Array2<usize>;

/// The grid on the numbers from 1.
pub fn to_grid(square: &Square) -> Result<Grid, Error> {
    Ok(Grid::from_fn(square.nrows(), |row, column| square[(row, column)] as Entry + 1)?)
}

/// The square of a grid on the numbers from 1.
pub fn from_grid(grid: &Grid) -> Square {
    from_entries(grid.entries().iter().map(|&entry| entry as usize - 1).collect())
}

/// The square with these n² entries, row by row.
pub fn from_entries(entries: Vec<usize>) -> Square {
    let order = entries.len().isqrt();
    Square::from_shape_vec((order, order), entries).expect("the entries fill a square")
}

/// The square with its rows and its columns in these orders.
pub fn rearranged(square: &Square, rows: &[usize], columns: &[usize]) -> Square {
    Square::from_shape_fn(square.dim(), |(i, j)| square[(rows[i], columns[j])])
}

/// The same with its rows in this order, and each row's cell in its column of `main` on the main diagonal.
pub fn with_main_diagonal(square: &Square, rows: &[usize], main: &[usize]) -> Square {
    let columns: Vec<usize> = rows.iter().map(|&row| main[row]).collect();
    rearranged(square, rows, &columns)
}

/// Puts a smaller square in the rows and the columns from `first`, on the symbols from `first`.
pub fn set_corner(square: &mut Square, first: usize, corner: &Square) {
    for ((row, column), symbol) in corner.indexed_iter() {
        square[(first + row, first + column)] = first + symbol;
    }
}

/// An order of the lines in which each lies opposite its partner. One at most may be its own.
pub fn facing(partners: &[usize]) -> Vec<usize> {
    let (mut lines, mut outer) = (vec![0; partners.len()], 0);
    for (line, &partner) in partners.iter().enumerate() {
        if line < partner {
            (lines[outer], lines[partners.len() - 1 - outer]) = (line, partner);
            outer += 1;
        } else if line == partner {
            lines[partners.len() / 2] = line;
        }
    }
    lines
}

/// The place of each number in a permutation.
pub fn inverse(permutation: &[usize]) -> Vec<usize> {
    let mut places = vec![0; permutation.len()];
    for (place, &number) in permutation.iter().enumerate() {
        places[number] = place;
    }
    places
}
