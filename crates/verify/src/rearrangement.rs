//! Squares that are affine once their rows and columns are put in the right order.
//!
//! Read the entries as vectors of base-p digits. An affine square is f(row) + g(column), where f and
//! g run through cosets of two subspaces. Neither fact depends on the order of the lines, and given
//! both, a basis of each subspace numbers the lines so that f and g are affine.

use bimagic_grid::Line;

use crate::Analysis;
use crate::witness::{Verdict, Witness};

impl Analysis<'_> {
    /// It takes time proportional to the number of cells.
    pub(crate) fn affine_rearrangement(&self) -> Verdict {
        let (order, vectors) = (self.order(), self.vectors()?);
        let add = |x: usize, y: usize| vectors.add(vectors.at(x), vectors.at(y));
        for start in (1..order).map(|row| row * order) {
            if let Some(column) = (1..order).find(|&it| add(0, start + it) != add(start, it)) {
                return Err(Witness::Rectangle(self.cell(start + column), vectors.prime));
            }
        }
        // The n entries of a line are a coset when their differences from the corner span only n vectors.
        for (line, stride) in [(Line::Row(0), 1), (Line::Column(0), order)] {
            let mut span = Vec::with_capacity(order);
            span.push(0);
            for place in 1..order {
                let step = vectors.subtract(vectors.at(place * stride), vectors.at(0));
                if span.contains(&step) {
                    continue;
                }
                if span.len() == order {
                    return Err(Witness::NoCoset(line, vectors.prime));
                }
                for index in 0..span.len() * (vectors.prime - 1) {
                    span.push(vectors.add(span[index], step));
                }
            }
        }
        Ok(())
    }
}
