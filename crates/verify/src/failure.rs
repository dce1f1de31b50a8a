//! Checking a property, and the failure that says why it does not hold.

use std::fmt;

use bimagic_grid::{Cell, Grid, Line};

use crate::place::Place;
use crate::witness::{Sentence, Witness};
use crate::{Analysis, Property};

impl Analysis<'_> {
    /// Checks a property, and names a witness if it fails.
    pub fn check(&self, property: Property) -> Result<(), Failure> {
        let verdict = self.asking_why(true, || property.decide(self));
        verdict.map_err(|witness| Failure {
            property,
            witness: witness.into(),
            order: self.order(),
        })
    }
}

impl Property {
    /// Checks one grid. To ask several things of it, or to fix the boxes, use [`Analysis`].
    pub fn check(self, grid: &Grid) -> Result<(), Failure> {
        Analysis::new(grid).check(self)
    }
}

/// Why a grid lacks a property. It reads like
/// `not bimagic: the squares in column 4 sum to 20067, not 20049`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub(crate) property: Property,
    pub(crate) witness: Box<Witness>,
    pub(crate) order: usize,
}

impl Failure {
    /// The property that fails.
    pub fn property(&self) -> Property {
        self.property
    }

    /// The row, column or main diagonal at fault, if the witness is one.
    pub fn line(&self) -> Option<Line> {
        match self.place()? {
            Place::Line(line) => Some(line),
            _ => None,
        }
    }

    /// The cells at fault; none if the order itself rules the property out.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.place().iter().flat_map(|at| at.cells(self.order)).collect();
        cells.dedup();
        cells
    }

    fn place(&self) -> Option<Place> {
        self.witness.place()
    }

    /// The witness alone, without `not bimagic:` before it.
    pub fn witness(&self) -> impl fmt::Display {
        Sentence(&self.witness, self.order)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if matches!(self.property, Property::Not(_)) { "fails" } else { "not" };
        write!(f, "{verb} {}: {}", self.property, self.witness())
    }
}

impl std::error::Error for Failure {}
