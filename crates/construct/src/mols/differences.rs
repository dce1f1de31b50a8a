//! Designs from difference and quasi-difference matrices.
//!
//! The columns of such a matrix are *base blocks* over an abelian group, and the differences between any two of
//! its rows cover the group once. Adding each element of the group to each base block then gives a design.
//!
//! In a quasi-difference matrix each row has u empty cells. They stand for u more points, which the group fixes,
//! and a design of order u joins those to each other. A difference matrix has none, and gains one more row
//! whose cells are all empty. A *relative* matrix lacks the differences in a subgroup. Each coset of that, with
//! one more point that they all share, then gets a design of its own.

use std::sync::LazyLock;

use itertools::Itertools;

use super::design::TransversalDesign;
use crate::data::{data_lines, data_numbers};

/// The published matrices, each for another order.
pub static PUBLISHED: LazyLock<Vec<Matrix>> = LazyLock::new(read);

#[derive(Clone)]
pub struct Matrix {
    /// The order of its squares.
    pub order: usize,
    /// The orders of the group's cyclic factors.
    pub factors: Vec<usize>,
    pub rows: Vec<Vec<Option<usize>>>,
    /// Whether it is relative to the last of those factors.
    pub is_relative: bool,
    /// What it is and where it is from.
    pub description: String,
}

impl Matrix {
    /// The order of the design that joins the points which its blocks leave apart.
    pub fn hole(&self) -> usize {
        match self.factors.last() {
            Some(subgroup) if self.is_relative => subgroup + 1,
            _ => self.rows[0].iter().filter(|cell| cell.is_none()).count(),
        }
    }

    /// The design of its first rows. `hole` is one of the same width, and of [that order](Self::hole).
    pub fn design(&self, hole: &TransversalDesign) -> TransversalDesign {
        let (rows, mut design) =
            (&self.rows[..hole.width], TransversalDesign::empty(self.order, hole.width));
        // The empty cells of each row stand for its last points, from the end.
        let mut fixed = vec![self.order; rows.len()];
        for column in 0..rows[0].len() {
            rows.iter().positions(|row| row[column].is_none()).for_each(|row| fixed[row] -= 1);
            for shift in 0..self.factors.iter().product() {
                let cells = rows.iter().map(|row| row[column]).zip(&fixed);
                design
                    .push(cells.map(|(cell, &fixed)| cell.map_or(fixed, |it| self.add(it, shift))));
            }
        }
        if self.is_relative {
            let (piece, coset, shared) = (hole.with_holes(1), hole.order - 1, self.order - 1);
            for start in (0..shared).step_by(coset) {
                design.paste(&piece, |_, own| if own < coset { start + own } else { shared });
            }
            design.push(vec![shared; hole.width]);
        } else {
            design.paste(hole, |_, point| self.order - hole.order + point);
        }
        design
    }

    /// Adds every multiple of a vector to every column. For each row, `steps` has the element of the group that
    /// is added in each orbit, or one for all. Their order is that of the last factor, a prime.
    fn lift(&mut self, steps: &[Vec<usize>]) {
        let (size, columns) = (self.factors.iter().product::<usize>(), self.rows[0].len());
        let prime = self.factors[self.factors.len() - 1];
        for (row, steps) in steps.iter().enumerate() {
            for column in 0..(prime - 1) * columns {
                let point = self.rows[row][column];
                let next = point.map(|it| self.add(it, steps[it / size % steps.len()]));
                self.rows[row].push(next);
            }
        }
    }

    /// Adds an element of the group to a point, which stays in its orbit.
    fn add(&self, point: usize, element: usize) -> usize {
        let (mut sum, mut place) = (0, 1);
        for factor in self.factors.iter().rev() {
            sum += (point / place + element / place) % factor * place;
            place *= factor;
        }
        sum + point / place * place
    }
}

fn read() -> Vec<Matrix> {
    let mut lines =
        data_lines(include_str!("../../data/difference-matrices.txt")).into_iter().peekable();
    let (value, mut matrices) =
        (|line: &'static str| line.split_once(' ').map_or("", |it| it.1), Vec::new());
    while let Some((order, group, source)) = lines.next_tuple() {
        let is_relative = lines.next_if_eq(&"relative").is_some();
        let lifts = lines.peeking_take_while(|line| line.starts_with("lift")).collect_vec();
        let rows = lines.peeking_take_while(|line| !line.starts_with("order"));
        let rows = rows.map(|line| line.split(' ').map(|word| word.parse().ok()).collect());
        let (order, factors) = (data_numbers(value(order))[0], data_numbers(value(group)));
        let mut matrix = Matrix {
            order,
            factors,
            rows: rows.collect(),
            is_relative,
            description: String::new(),
        };
        for lift in lifts {
            let steps = value(lift).split(' ').map(|it| data_numbers(&it.replace('/', " ")));
            matrix.lift(&steps.collect_vec());
        }
        let columns = matrix.rows[0].len();
        let name = if is_relative {
            "a relative difference matrix"
        } else if matrix.rows[0].contains(&None) {
            "a quasi-difference matrix"
        } else if columns == order {
            matrix.rows.push(vec![None; order]);
            "a difference matrix"
        } else if columns == order * order {
            matrix.factors.clear();
            "a published design"
        } else {
            "published base blocks"
        };
        matrices.push(Matrix { description: format!("{name} ({})", value(source)), ..matrix });
    }
    matrices
}
