//! Numbers for a square to choose from.

use bimagic_grid::Entry;

/// More numbers than a square has cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pool {
    /// The primes.
    Primes,
    /// The positive integers.
    Positive,
    /// These distinct integers.
    Numbers(Vec<Entry>),
}

impl Pool {
    /// The pools that a word names.
    pub const NAMED: &[(&str, Self)] = &[("primes", Self::Primes), ("positive", Self::Positive)];

    /// The pool that a word names: `primes` or `positive`.
    pub fn named(word: &str) -> Option<Self> {
        Self::NAMED.iter().find(|it| it.0 == word).map(|it| it.1.clone())
    }
}
