//! Takes one option from each of several lists, so that they sum to a target. An option is a short
//! vector of integers.
//!
//! Use it through the `bimagic` crate; its own interface may change in any release.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use bimagic_balance::{Effort, Step};
//! use bimagic_grid::Random;
//!
//! // One number from each row, with the sum 15 and the sum of squares 83.
//! let mut step = Step::new([15, 83]);
//! for row in [[1, 2, 3], [4, 5, 6], [7, 8, 9]] {
//!     step.push(row.map(|x| [x, x * x]));
//! }
//! let stop = AtomicBool::new(false);
//! let mut effort = Effort::new(Random::new(0, 0), &stop);
//! assert_eq!(step.solve(&mut effort), Some(vec![2, 1, 0]));
//! ```
//!
//! Two numbers decide how hard a step is. Its *freedom* is the logarithm to base 2 of the number of
//! choices. Its *rarity* is that of the number of random choices that it takes to hit the target
//! once. About 2^(freedom - rarity) solutions exist, and the more freedom there is to spare, the
//! faster one is found:
//!
//! 1. `spread` estimates the rarity, by treating the sum of a random choice as normally distributed.
//! 2. `narrow` gets near the target, and then allows only the smallest changes. Their sums are less
//!    spread out, so the target is less rare among them.
//! 3. `scheme` chooses how many changes to allow, and how to combine them.
//! 4. `tree` merges lists of sums two at a time until four are left, as in Wagner's generalised
//!    birthday algorithm, and `meet` matches those four, as in Schroeppel and Shamir's. Both work on
//!    a linear hash of the vectors, and each match is then confirmed exactly.
//!
//! Every decision depends on the seed and on counted work alone, never on a clock or on the number
//! of threads. Floating point is used only in operations that IEEE 754 defines exactly.

mod bits;
mod buckets;
mod effort;
mod filter;
mod lattice;
mod meet;
mod narrow;
mod scheme;
mod solutions;
mod spread;
mod step;
mod threads;
mod tree;
mod vector;

pub use bits::{exp2, log2};
pub use effort::Effort;
pub use solutions::Solutions;
pub use step::{Choice, Forecast, Step};
pub use vector::{Vector, sum};
