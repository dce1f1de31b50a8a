//! Diagonal Latin squares that are orthogonal to their transposes, at every order but 2, 3 and 6.
//!
//! The main diagonal of a self-orthogonal square is always Latin, since it holds all the pairs (x, x). So only
//! the antidiagonal needs care.

mod starter;

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use super::Set;
use super::recipe::methods_used;
use crate::data::{data_lines, data_numbers};
use crate::field::Field;
use crate::field_squares::product;
use crate::square::{Square, from_entries, set_corner};

/// The order of a block in Wilson's construction.
const BLOCK: usize = 4;

/// The orders at which the search finds nothing, and the square that is kept for each.
const STORED: [(usize, &str); 2] = [
    (10, "a published self-orthogonal square (Vatutin, OEIS A287761)"),
    (12, "a stored self-orthogonal square (computed here, over the group Z2 x Z6)"),
];

enum Way {
    /// Orders 0 and 1.
    Trivial,
    Field(Field),
    Product(usize, usize),
    /// The order is 4 times that of the field, plus this.
    Wilson(Field, usize),
    Stored(&'static str),
    Starter,
}

/// Whether this order has such a square.
pub fn exists(order: usize) -> bool {
    ![2, 3, 6].contains(&order)
}

/// A square and its transpose.
pub fn pair(order: usize) -> Set {
    if !exists(order) {
        return Set::none();
    }
    let mut lines = Vec::new();
    for (n, words) in methods_used(order, &describe) {
        lines.push(if n == order {
            format!("{words}, and transposing")
        } else {
            format!("order {n} by {words}")
        });
    }
    let built = OnceLock::new();
    Set::of(2, lines.join("\n"), move |index| {
        let square = built.get_or_init(|| square(order)).clone();
        if index == 0 { square } else { square.reversed_axes() }
    })
}

fn method(n: usize) -> Way {
    let product = || (2..=n.isqrt()).find(|&m| n.is_multiple_of(m) && exists(m) && exists(n / m));
    let masters =
        (n.div_ceil(BLOCK + 1).max(BLOCK)..=n / BLOCK).rev().filter(|t| exists(n - BLOCK * t));
    let wilson = || masters.filter_map(Field::new).next();
    let stored = STORED.iter().find(|it| it.0 == n).map(|it| Way::Stored(it.1));
    ((n < 2).then_some(Way::Trivial).or(stored))
        .or_else(|| Field::new(n).map(Way::Field))
        .or_else(|| product().map(|m| Way::Product(m, n / m)))
        .or_else(|| wilson().map(|field| Way::Wilson(field, n - BLOCK * field.order)))
        .unwrap_or(Way::Starter)
}

/// The method in words, and the orders that it uses.
fn describe(n: usize) -> (String, Vec<usize>) {
    match method(n) {
        Way::Trivial | Way::Field(_) => {
            ("a self-orthogonal square over the finite field".into(), Vec::new())
        }
        Way::Product(a, b) => {
            (format!("a product of self-orthogonal squares, as {a}·{b}"), vec![a, b])
        }
        Way::Wilson(Field { order: t, .. }, u) => (
            format!("Wilson's construction on self-orthogonal squares, as {BLOCK}·{t} + {u}"),
            vec![t, u],
        ),
        Way::Stored(words) => (words.into(), Vec::new()),
        Way::Starter => {
            let fixed = starter::fixed_points(n);
            let words = format!(
                "a short search for a self-orthogonal square with a cyclic group of order {}",
                n - fixed
            );
            (words, vec![fixed])
        }
    }
}

fn square(n: usize) -> Square {
    match method(n) {
        Way::Trivial => Square::zeros((n, n)),
        Way::Field(field) => of_field(field),
        Way::Product(a, b) => product(&square(a), &square(b), [b, b]),
        Way::Wilson(field, u) => wilson(field, &square(u)),
        Way::Stored(_) => {
            let rows = data_lines(include_str!("../../../data/self-orthogonal.txt"));
            let rows = rows.into_iter().map(data_numbers).filter(|row| row.len() == n);
            from_entries(rows.collect_vec().concat())
        }
        Way::Starter => starter::square(n, &square(starter::fixed_points(n))),
    }
}

/// The square y + λ(x - y), for a λ other than 0, 1 and ½. On the antidiagonal x + y is constant, so the entry
/// there is (2λ - 1)x plus a constant.
fn of_field(field: Field) -> Square {
    let mut multiples = (1..).map(|exponent| field.times_power(exponent));
    let times = multiples.find(|times| field.add(times[1], 1, times[1]) != 1).unwrap_or_default();
    Square::from_shape_fn((field.order, field.order), |(x, y)| {
        field.add(y, 1, times[field.subtract(x, y)])
    })
}

/// Blows each cell (x, y) of the field's square up into the square of order 4. Where x - y is one of u chosen
/// differences, it takes that of order 5, less its centre, whose middle row, column and symbol are new ones.
///
/// Transposing negates the difference. So the chosen ones come with their negatives, and a block's new column
/// is that of the negative. The new lines go in the middle, where both diagonals cross the `corner` of order u.
fn wilson(field: Field, corner: &Square) -> Square {
    let (t, u, master) = (field.order, corner.nrows(), of_field(field));
    let with_negatives = (1..t).flat_map(|it| [it, field.subtract(0, it)]).unique();
    let zero = (u % 2 == 1 || u == t).then_some(0);
    let differences = zero.into_iter().chain(with_negatives).take(u).collect_vec();
    let (middle, [plain, bordered]) = (BLOCK * t / 2, [BLOCK, BLOCK + 1].map(square));
    let mut square = Square::zeros((BLOCK * t + u, BLOCK * t + u));
    for (x, y) in iproduct!(0..t, 0..t) {
        let new = |difference| differences.iter().position(|&it| it == difference);
        let (new_row, new_column) = (new(field.subtract(x, y)), new(field.subtract(y, x)));
        let place = |outer: usize, inner: usize, new: Option<usize>| match new {
            Some(new) if inner == BLOCK / 2 => middle + new,
            _ => {
                let place = BLOCK * outer + inner - usize::from(new.is_some() && inner > BLOCK / 2);
                if place < middle { place } else { place + u }
            }
        };
        for ((i, j), &symbol) in if new_row.is_some() { &bordered } else { &plain }.indexed_iter() {
            square[(place(x, i, new_row), place(y, j, new_column))] =
                place(master[(x, y)], symbol, new_row);
        }
    }
    set_corner(&mut square, middle, corner);
    square
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The search grows quickly with the order.
    #[test]
    fn only_small_orders_need_a_search() {
        let orders = (1..=bimagic_grid::MAX_ORDER)
            .filter(|&n| exists(n) && matches!(method(n), Way::Starter));
        assert_eq!(orders.collect_vec(), [14, 15, 18, 22, 26, 30, 34, 38, 42, 46, 58, 66]);
    }
}
