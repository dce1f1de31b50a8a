//! Bimagic pairs of orders 17 and 19: a symmetric orthogonal pair first, and its labels after.
//!
//! Count both digits from their middle, so that a cell is a *point* (a, b) with coordinates from -k to k,
//! where n = 2k + 1. A line is then bimagic when its products a·b sum to 0. A symmetry of the square of
//! points keeps or negates every product, so in a symmetric pair a few *base rows* decide all lines.
//!
//! Symmetric pairs are easy to find if the sums are ignored. Each then has millions of *labellings*: new
//! values for its coordinates that keep the symmetry. Few pairs have one that gives every base row the
//! sum 0, but all the labellings of a pair can be judged in a few milliseconds.
//!
//! | Module | Job |
//! |---|---|
//! | `lifts` | Lists the ways to settle one more bit of the labels |
//! | `rotations` | Order 17: pairs with all eight symmetries, and one labelling for both digits |
//! | `stored` | Order 19: a net that a longer search of this kind has found |

mod lifts;
mod rotations;
mod stored;

use std::sync::atomic::AtomicBool;

use bimagic_balance::Effort;
use bimagic_grid::{Grid, Random};

use crate::square::to_grid;
use crate::{Digits, Error};

/// The two digits of a cell, counted from their middle.
type Point = [i8; 2];

/// The search for a pair of one of the two orders. It goes on until it has one.
#[derive(Clone, Copy)]
pub enum Relabelling {
    /// A pair of order 17, in seconds. A diagonal one takes several times as long.
    Seventeen {
        /// Whether its diagonals are Latin.
        is_diagonal: bool,
    },
    /// A pair of order 19, whose diagonals need not be Latin, from a stored net.
    Nineteen,
}

impl Relabelling {
    /// The search that meets this request, if one does.
    pub fn new(order: usize, digits: Digits) -> Option<Self> {
        match order {
            _ if digits.sudoku.is_some() => None,
            17 => Some(Self::Seventeen { is_diagonal: digits.diagonal }),
            19 if !digits.diagonal => Some(Self::Nineteen),
            _ => None,
        }
    }

    /// The method in words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Seventeen { .. } => "relabelling symmetric pairs",
            Self::Nineteen => "arranging a stored net, which an earlier search found",
        }
    }

    /// Whether it uses stored data, which its user should be told.
    pub fn is_stored(self) -> bool {
        matches!(self, Self::Nineteen)
    }

    /// A square, unless `stop` becomes true first.
    pub fn square(self, random: Random, stop: &AtomicBool) -> Result<Grid, Error> {
        let effort = &mut Effort::new(random, stop);
        let square = match self {
            Self::Seventeen { is_diagonal } => rotations::square(is_diagonal, effort),
            Self::Nineteen => stored::square(effort),
        };
        to_grid(&square.ok_or(Error::Stopped)?)
    }
}

/// The number, from 0, that a point stands for.
fn number(point: Point, order: usize) -> usize {
    let [a, b] = point.map(|it| (order / 2).wrapping_add_signed(it.into()));
    order * a + b
}
