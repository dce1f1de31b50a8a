//! Which method gives the most squares at each order.
//!
//! Every method builds on smaller orders. So the recipe goes up from order 2, and at each order asks every method
//! whether it can beat the best so far. A tie goes to the earlier method.
//!
//! Write N(n) for the number of squares that are built at order n.
//!
//! | Method | Order | Squares |
//! |---|---|---|
//! | The finite field | A prime power t | t-1, a complete set |
//! | MacNeish's product, and Wilson's construction | m·t + u, with u ≤ t | The least of N(m), N(m+1), N(u) and N(t)-1. With u = 0, the lesser of N(m) and N(t) |
//! | Wilson's construction with two truncated groups | m·t + u + v | The least of N(m), N(m+1), N(m+2), N(u), N(v) and N(t)-2 |
//! | The same with three groups that *thwart* each other | m·t + u + v + w, with t a prime | The same with N(w) and N(t)-3, if u + v + w ≤ t + 1. If u + v + w ≥ 2t - 1, N(m+3) replaces N(m) |
//! | The same with a *spike* | m·t + u, with t a prime power | The least of N(m), N(m+1), N(m+u) and N(t)-u |
//! | A pairwise balanced design: a plane less an arc of up to 7 points | Such as 66, 68, 69, 74 and 76 | The least of N(k)-1 over the sizes k of the design's lines. If the shortest lines seldom meet, they count as N(k) |
//! | A V(m, t) vector | (m+1)t + 1, with mt + 1 a prime | The lesser of m and N(t) |

use itertools::Itertools;

use super::design::TransversalDesign;
use super::differences::{Matrix, PUBLISHED};
use super::planes::{self, Plane};
use super::truncation::{self, Truncation};
use super::vectors;
use crate::field::Field;
use crate::square::Square;

pub struct Recipe {
    /// For each order from 0, the number of squares. At orders 0 and 1 there is no end to them.
    counts: Vec<usize>,
    methods: Vec<Basis>,
}

#[derive(Clone)]
enum Basis {
    /// Orders 0 and 1, where a square is orthogonal to itself.
    Trivial,
    Field(Field),
    Matrix(Matrix),
    Truncation(Truncation),
    Plane(Plane),
}

impl Recipe {
    /// The largest sets, up to this order.
    pub fn largest(order: usize) -> Self {
        Self::new(order, usize::MAX)
    }

    /// A recipe that seeks no more than `enough` squares at any order, which is far quicker to make.
    pub fn new(order: usize, enough: usize) -> Self {
        let mut recipe =
            Self { counts: vec![0; order + 2], methods: vec![Basis::Trivial; order + 2] };
        recipe.counts[..2].fill(usize::MAX);
        for n in 2..=order {
            match Field::new(n) {
                Some(field) => recipe.offer(n, n - 1, Basis::Field(field)),
                None => recipe.offer_all(n, enough),
            }
        }
        recipe
    }

    fn offer_all(&mut self, n: usize, enough: usize) {
        if let Some(matrix) = PUBLISHED.iter().find(|matrix| matrix.order == n) {
            self.offer_matrix(matrix.clone());
        }
        if let Some((count, way)) = truncation::best(n, self.counts[n], enough, &self.counts) {
            self.offer(n, count, Basis::Truncation(way));
        }
        if self.counts[n] >= enough {
            return;
        }
        if let Some((count, plane)) = planes::best(n, self.counts[n], &self.counts) {
            self.offer(n, count, Basis::Plane(plane));
        }
        for m in (2..=vectors::LONGEST).rev().filter(|m| (n - 1).is_multiple_of(m + 1)) {
            let t = (n - 1) / (m + 1);
            let may_lead = t > 1 && m.min(self.counts[t]) > self.counts[n];
            if may_lead && let Some(matrix) = vectors::matrix(m, t) {
                self.offer_matrix(matrix);
            }
        }
    }

    fn offer_matrix(&mut self, matrix: Matrix) {
        let count = (matrix.rows.len() - 2).min(self.counts[matrix.hole()]);
        self.offer(matrix.order, count, Basis::Matrix(matrix));
    }

    fn offer(&mut self, order: usize, count: usize, method: Basis) {
        if count > self.counts[order] {
            (self.counts[order], self.methods[order]) = (count, method);
        }
    }

    pub fn count(&self, order: usize) -> usize {
        self.counts[order]
    }

    /// The design of `width - 2` squares, which must be no more than the count.
    pub fn design(&self, order: usize, width: usize) -> TransversalDesign {
        let smaller = |order, width| self.design(order, width);
        match &self.methods[order] {
            Basis::Trivial => {
                TransversalDesign::of_squares(order, width, |_| Square::zeros((order, order)))
            }
            Basis::Field(field) => TransversalDesign::of_field(*field, width),
            Basis::Matrix(matrix) => matrix.design(&smaller(matrix.hole(), width)),
            Basis::Truncation(way) => way.design(width, &smaller),
            Basis::Plane(plane) => plane.design(width, &smaller),
        }
    }

    /// The method of an order, and then a line for each order that is used on the way.
    pub fn describe(&self, order: usize) -> String {
        let (mut lines, mut fields) = (Vec::new(), Vec::new());
        let method = |n: usize| match &self.methods[n] {
            Basis::Trivial => ("repeating the only square".into(), Vec::new()),
            Basis::Field(_) => ("the finite field".into(), Vec::new()),
            Basis::Matrix(matrix) => (matrix.description.clone(), vec![matrix.hole()]),
            Basis::Truncation(way) => way.describe(),
            Basis::Plane(plane) => plane.describe(),
        };
        for (n, words) in methods_used(order, &method) {
            match n {
                _ if n == order => lines.push(words),
                _ if Field::new(n).is_some() => fields.insert(0, n),
                _ => lines.push(format!("order {n} by {words}")),
            }
        }
        lines.extend(match fields.len() {
            0 => None,
            1 => Some(format!("order {} by its finite field", fields.iter().join(""))),
            _ => Some(format!("orders {} by their finite fields", fields.iter().join(", "))),
        });
        lines.join("\n")
    }
}

/// The method of an order, and then those of the orders above 1 that are used on the way, from the greatest down.
/// `method` gives the words for one order, and the smaller orders that it uses.
pub fn methods_used(
    order: usize,
    method: &dyn Fn(usize) -> (String, Vec<usize>),
) -> Vec<(usize, String)> {
    let (mut methods, mut is_used) = (Vec::new(), vec![false; order + 1]);
    for n in (1..=order).rev() {
        if n == order || n > 1 && is_used[n] {
            let (words, parts) = method(n);
            parts.into_iter().for_each(|part| is_used[part] = true);
            methods.push((n, words));
        }
    }
    methods
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_but_two_and_six_has_a_quick_plan_for_a_pair() {
        let recipe = Recipe::new(bimagic_grid::MAX_ORDER, 2);
        assert!((1..=bimagic_grid::MAX_ORDER).filter(|&n| recipe.count(n) < 2).eq([2, 6]));
    }
}
