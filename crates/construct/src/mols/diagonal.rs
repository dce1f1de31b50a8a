//! Diagonal squares from any set, at the cost of a square or two.
//!
//! The cells that hold one symbol of one square are a transversal of all the others. Take two such transversals.
//! Going along a row from the first to the second, and then along that column back to the first, permutes the rows.
//! If that exchanges them in pairs, then the rows and the columns can be put in an order that makes the two
//! transversals the diagonals. At an even order they are of one square. At an odd order they share the centre, so
//! they are of two. Any two groups of the design may serve as the rows and the columns.

use itertools::{Itertools, iproduct};

use super::Set;
use super::design::TransversalDesign;
use super::recipe::Recipe;
use crate::square::{Square, facing, inverse};

/// Up to this order the search takes a moment, even if it fails.
const LARGEST: usize = 300;

/// The diagonal squares that the largest set gives, if they are more than `floor`.
pub fn set(order: usize, floor: usize) -> Option<Set> {
    let recipe = (order <= LARGEST).then(|| Recipe::largest(order))?;
    let count = recipe.count(order);
    if count <= floor + cost(order) {
        return None;
    }
    let (squares, parts) = (squares(&recipe.design(order, count + 2))?, recipe.describe(order));
    let method = format!("making two transversals the diagonals, in {count} squares from {parts}");
    Some(Set::of(squares.len(), method, move |index| squares[index].clone()))
}

/// The squares that a set loses.
fn cost(order: usize) -> usize {
    1 + order % 2
}

/// The other squares of a design, if two of its transversals can be made their diagonals.
fn squares(design: &TransversalDesign) -> Option<Vec<Square>> {
    let (order, width) = (design.order, design.width);
    for (rows, columns) in (0..width).tuple_combinations() {
        let others = (0..width).filter(|&group| group != rows && group != columns).collect_vec();
        // For each symbol of each other group, the column of its cell in each row, and the reverse.
        let mut across = vec![vec![vec![0; order]; order]; width];
        let mut down = across.clone();
        for (block, &group) in iproduct!(design.blocks(), &others) {
            let [row, column, symbol] = [rows, columns, group].map(|it| usize::from(block[it]));
            (across[group][symbol][row], down[group][symbol][column]) = (column, row);
        }
        for spent in others.iter().copied().combinations(cost(order)) {
            let (mains, antis) = (&across[spent[0]], &down[spent[spent.len() - 1]]);
            let Some([row_places, column_places]) =
                iproduct!(mains, antis).find_map(|(main, anti)| places(main, anti))
            else {
                continue;
            };
            let square = |&group: &usize| {
                let mut square = Square::zeros((order, order));
                for block in design.blocks() {
                    let [row, column, symbol] =
                        [rows, columns, group].map(|it| usize::from(block[it]));
                    square[(row_places[row], column_places[column])] = symbol;
                }
                square
            };
            return Some(others.iter().filter(|it| !spent.contains(it)).map(square).collect());
        }
    }
    None
}

/// The new places of the rows and of the columns, if there are any that suit. `main` has the column of each
/// row's cell in one transversal, and `anti` the row of each column's cell in the other.
fn places(main: &[usize], anti: &[usize]) -> Option<[Vec<usize>; 2]> {
    let (order, partner) = (main.len(), |row: usize| anti[main[row]]);
    if (0..order).any(|row| partner(partner(row)) != row)
        || (0..order).filter(|&row| partner(row) == row).count() > 1
    {
        return None;
    }
    let (rows, mut columns) =
        (inverse(&facing(&(0..order).map(partner).collect_vec())), vec![0; order]);
    (0..order).for_each(|row| columns[main[row]] = rows[row]);
    Some([rows, columns])
}
