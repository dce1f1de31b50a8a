//! Affine squares, of order p^k.
//!
//! A cell's index n·row + column and its entry, counted from 0, are both vectors of 2k digits in
//! base p. The entry is an affine function of the index exactly when raising one digit of the
//! index always adds the same vector. Every index is reached from a smaller one by raising its top
//! digit, so one comparison a cell is enough.

use crate::witness::{Verdict, Witness};
use crate::{Analysis, Property};

/// How the entries of an affine square follow from their positions.
///
/// Write a cell's row and then its column, both counted from 0, as 2k digits in base p. The matrix times
/// those digits, plus the offset, gives the digits of the entry, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AffineMap {
    /// The prime p.
    pub prime: usize,
    /// One row for each digit of the entry, the most significant first.
    pub matrix: Vec<Vec<usize>>,
    /// The digits of the entry at the top left.
    pub offset: Vec<usize>,
}

impl Analysis<'_> {
    /// The matrix of the square over GF(p), if it is [affine](Property::Affine).
    pub fn affine_map(&self) -> Option<AffineMap> {
        let vectors = self.holds(Property::Affine).then(|| self.vectors().ok())??;
        let prime = vectors.prime;
        let places = self.grid.entries().len().ilog(prime);
        let units = || (0..places).rev().map(|place| prime.pow(place));
        let step = |unit| vectors.number(vectors.subtract(vectors.at(unit), vectors.at(0)));
        let row = |digit| units().map(|unit| step(unit) as usize / digit % prime).collect();
        let corner = vectors.number(vectors.at(0)) as usize;
        Some(AffineMap {
            prime,
            matrix: units().map(row).collect(),
            offset: units().map(|digit| corner / digit % prime).collect(),
        })
    }

    pub(crate) fn affine(&self) -> Verdict {
        let (vectors, cells) = (self.vectors()?, self.grid.entries().len());
        let prime = vectors.prime;
        let units = std::iter::successors(Some(1), |unit| Some(unit * prime));
        for unit in units.take_while(|&unit| unit < cells) {
            let step = vectors.subtract(vectors.at(unit), vectors.at(0));
            for index in unit + 1..unit * prime {
                let expected = vectors.add(vectors.at(index - unit), step);
                if vectors.at(index) != expected {
                    let (cell, origin) = (self.cell(index), self.normal()? as u32);
                    let (expected, prime) = (vectors.number(expected) + origin, prime as u32);
                    return Err(Witness::Affine { cell, entry: self.grid[cell], expected, prime });
                }
            }
        }
        Ok(())
    }
}
